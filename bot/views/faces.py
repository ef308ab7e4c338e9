"""A character's portrait, as a card or a token carries it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Face:
    name: str
    """Whose it is."""
    key: str
    content: bytes = field(repr=False, compare=False)
