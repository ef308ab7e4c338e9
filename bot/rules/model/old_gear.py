"""Formats 1 and 2 marked gear as ready or dropped, and did not say what was in which hand."""

from typing import Any

_MARKS = ("ready", "dropped", "lies_at")


def unmarked(gear: Any) -> Any:  # noqa: ANN401
    """A weapon's or a shield's fields, without those marks."""
    if isinstance(gear, dict) and any(mark in gear for mark in _MARKS):
        return {key: value for key, value in gear.items() if key not in _MARKS}
    return gear


def _listed(sheet: dict[str, Any], key: str) -> list[Any]:
    return sheet[key] if isinstance(sheet.get(key), list) else []


def not_ready(sheet: dict[str, Any]) -> list[object]:
    """The names of the gear that a sheet marks as stowed or dropped."""
    gear = [*_listed(sheet, "weapons"), *_listed(sheet, "armor")]
    return [
        piece.get("name")
        for piece in gear
        if isinstance(piece, dict) and (piece.get("dropped") or not piece.get("ready", True))
    ]


def with_dropped_apart(sheet: dict[str, Any]) -> dict[str, Any]:
    """A fighter's dropped weapons go to the ground. Anyone else has gathered theirs."""
    weapons = _listed(sheet, "weapons") if sheet.get("fighter") else []
    fallen = [weapon for weapon in weapons if isinstance(weapon, dict) and weapon.get("dropped")]
    if not fallen:
        return sheet
    lying = [
        {
            "item": {"name": weapon.get("name"), "weapon": weapon},
            "at": weapon.get("lies_at"),
            "owner": sheet.get("id"),
            "place": weapons.index(weapon),
        }
        for weapon in fallen
    ]
    kept = [weapon for weapon in weapons if weapon not in fallen]
    return sheet | {"weapons": kept, "dropped": lying}
