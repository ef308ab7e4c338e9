"""Where a command's story belongs, and how much of it the table hears."""

from dataclasses import dataclass, field

from bot.rules.model.character import Character
from bot.views.journal_entry import Cue, Heard, Veil


@dataclass
class Correction:
    """What a command does to earlier entries of the journal."""

    undoes: list[int] | None = None
    voids: int | None = None
    reveals: int | None = None
    struck: dict[int, str] = field(default_factory=dict)
    """Entries whose cards are to be struck out, each with why. An empty reason restores one."""
    is_final: bool = False
    """Whether undo may not reach what it changed, as for a redo."""


@dataclass
class Response:
    scene: int | None = None
    """The scene whose thread, log and undo stack the story goes to."""
    heard: Heard | None = None
    """Overrides what the request's voice implies."""
    stays_here: bool | None = None
    """Whether a channel with fewer readers keeps it from its scene. By default the voice says."""
    discreet: bool = False
    """Whether the options typed must not be seen. Discord shows them on a public reply."""
    veils: dict[int, Veil] = field(default_factory=dict)
    """For speaking of an earlier entry: the veils that it was made under."""
    cast: list[Cue] = field(default_factory=list)
    correction: Correction = field(default_factory=Correction)

    def in_scene_of(self, *characters: Character) -> None:
        """The story belongs to the scene of the first of these who is in one."""
        scenes = (character.fighter.scene for character in characters if character.fighter)
        self.scene = next(scenes, None)
