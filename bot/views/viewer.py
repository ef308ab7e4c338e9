"""Who is looking."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Viewer:
    """A person, or everyone who can read a place."""

    is_gm: bool = False
    user: int | None = None
    """None for a whole table, which may know only what each of its players may."""


GM = Viewer(is_gm=True)
TABLE = Viewer()
