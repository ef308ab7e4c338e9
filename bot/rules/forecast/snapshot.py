"""All that a forecast needs of a campaign, as one document that can go to another process."""

from typing import Any

from bot.rules.model.character import Character, Scene
from bot.rules.model.visits import Site
from bot.rules.model.vocabulary import Document


class Snapshot(Document):
    scene: Scene
    """With the map and the situation. Unless its rounds have begun, each fight rolls Initiative."""
    fighters: list[Character]
    """One that has a square keeps it. Before the rounds begin, the rest join their side."""
    layout: str = ""
    """Of the scene's map, as it is stored."""
    site: Site | None = None
    """Of a scene in one: only the light in its rooms."""
    replacements: dict[str, dict[str, Any]] = {}
    """The campaign's own tables."""
    margin_beats_armor: bool = False
    reinforces: int | None = None
    """The foe of whom there are to be `copies` more."""
    copies: int = 0
