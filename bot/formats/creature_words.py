"""A creature as a stat block describes it: its size, its body, its natural weapons and its hide."""

import re
from typing import NamedTuple

from bot.rules.model.bodies import BODIES, SIZES, Body, Size

_LABELS = re.compile(r"(?i)\b(size|sized|body|creature|beast)\b|[:=.]")


class Shape(NamedTuple):
    size: Size | None
    body: Body | None


def shape(clause: str) -> Shape | None:
    """None unless the clause says nothing else. A bare "human" may be a people, and is left."""
    text = " ".join(_LABELS.sub(" ", clause).split())
    if not text or clause.strip().lower() == "human":
        return None
    if "body" not in clause.lower() and (sizes := SIZES.exact(text)):
        return Shape(sizes[0], None)
    if bodies := BODIES.exact(text):
        return Shape(None, bodies[0])
    first, _, rest = text.partition(" ")
    sizes, bodies = SIZES.exact(first), BODIES.exact(rest)
    return Shape(sizes[0], bodies[0]) if sizes and bodies else None
