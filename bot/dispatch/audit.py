"""Reading every stored document as play would, to find any that cannot be read."""

import json
from collections.abc import Callable, Iterable

from pydantic import ValidationError

from bot.formats import tables_toml, uploads
from bot.rules.model.belongings import Party
from bot.rules.model.character import Character, Scene
from bot.rules.model.maps import Layout
from bot.rules.model.visits import Site
from bot.store.errors import UNREADABLE
from bot.store.health import Stored
from bot.store.settings import Settings
from bot.views.journal_entry import IMAGES, Entry


def _before_images(text: str) -> None:
    for image in IMAGES.validate_json(text):
        for doc in filter(None, (image.before, image.written)):
            _READERS[image.kind](doc)


_READERS: dict[str, Callable[[str], object]] = {
    "settings": Settings.model_validate_json,
    "tables": lambda text: tables_toml.checked(json.loads(text)),
    "character": Character.model_validate_json,
    "scene": Scene.model_validate_json,
    "site": Site.model_validate_json,
    "party": Party.model_validate_json,
    "map": lambda text: text and Layout.model_validate_json(text),
    "link": int,
    "entry": Entry.model_validate_json,
    "before-images": _before_images,
}


def fault(kind: str, text: str) -> str | None:
    """What is wrong with a document, if anything."""
    try:
        _READERS[kind](text)
    except UNREADABLE as error:
        return uploads.faults(error) if isinstance(error, ValidationError) else str(error)
    return None


def read_all(documents: Iterable[Stored]) -> tuple[int, list[str]]:
    """How many there are, and what is wrong with each one that cannot be read."""
    count, faults = 0, []
    for stored in documents:
        count += 1
        if (why := fault(stored.kind, stored.text)) is not None:
            campaign = f", campaign {stored.campaign}" if stored.campaign else ""
            faults.append(f"server {stored.server}{campaign}, {stored.kind} {stored.id}: {why}")
    return count, faults


def unreadable(documents: Iterable[Stored]) -> list[Stored]:
    return [stored for stored in documents if fault(stored.kind, stored.text) is not None]
