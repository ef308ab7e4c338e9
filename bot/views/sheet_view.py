"""A character sheet as one viewer may see it. Its text is plain, with no Markdown."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.views.medical_record import MedicalRecord


class Protection(NamedTuple):
    """A line of the Armor section, as in "Head, Torso" and "blades 2, blunt 1"."""

    places: str
    ratings: str


Sections = dict[str, Sequence[str | Protection]]
"""Lines by their heading. A section may be empty."""


class SheetView(NamedTuple):
    name: str
    role: str
    """Either NPC or template. Empty for a player's character."""
    state: str
    record: MedicalRecord
    ap: str
    paces: str
    load_and_mount: list[str]
    abilities: Sections
    """What the Medical Record's card leaves out."""
    details: Sections
    stand_ins: list[str]
