"""A siege engine, which belongs to the ground that it stands on."""

from enum import StrEnum

from pydantic import Field

from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Document


class EngineKind(StrEnum):
    """Each is named after its row in the table of weapons."""

    BALLISTA = "Ballista"
    CATAPULT = "Catapult"


class Engine(Document):
    kind: EngineKind
    at: Square | None = None
    """None where it has no place, and the GM is trusted with who is beside it."""
    loaded: bool = False
    reloads_done: int = Field(default=0, ge=0, le=20)
    wrecked: bool = False
