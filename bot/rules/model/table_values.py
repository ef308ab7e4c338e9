"""The separate values in a row of the tables. Each keeps its † until it is itself replaced."""

import re
from typing import Any

from bot.rules.model.dice import D12
from bot.text.names import plain_signs

CONFIRMED = "confirmed"
"""The section that lists, under "section.row", the values that a GM set to what they were."""
WHOLE = "value"
"""The name of the only value in a row that has just one."""
BY_FIELD = {"weapons", "armor", "unarmed", "encumbrance"}
"""The sections whose rows have named fields."""

_PACES = ("walk", "double_time", "sprint")
# These say what a thing is. They stand in for no number of the book's.
_DESCRIPTIVE = {"skill", "traits", "layer", "partial"}


def faces_in(span: str) -> range:
    match = re.fullmatch(r"\s*([0-9]{1,2})\s*(?:-\s*([0-9]{1,2})\s*)?", plain_signs(span))
    faces = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not faces or faces[0] < 1 or faces[-1] > D12:
        raise ValueError(f"“{span[:20]}” is not a span of d12 faces such as 1-4")
    return faces


def span_of(faces: list[int]) -> str:
    return f"{faces[0]}-{faces[-1]}" if len(faces) > 1 else str(faces[0])


def values_in(section: str, row: Any) -> dict[str, Any]:  # noqa: ANN401
    """A sound row's values by name: a face, a pace, a field, or an Armor Rating's damage type."""
    if section == "rad":
        return {str(face): fate for span, fate in row.items() for face in faces_in(span)}
    if section == "movement":
        return dict(zip(_PACES, row, strict=True))
    if section not in BY_FIELD:
        return {WHOLE: row}
    values: dict[str, Any] = row | row.get("ratings", {})
    values.pop("ratings", None)
    if "covers" in values:
        values["covers"] = sorted(values["covers"])
    return values


def unchanged(section: str, stock_row: object, row: object) -> list[str]:
    """The names of the stand-ins in `stock_row` that `row` has too."""
    values = values_in(section, row)
    return [
        name
        for name, stand_in in values_in(section, stock_row).items()
        if name not in _DESCRIPTIVE and values.get(name) == stand_in
    ]
