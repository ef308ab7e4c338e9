"""A site's parts as the boxes of a form. They are read as the same entry of its file would be."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from bot.formats import item_counts, site_toml
from bot.rules.core import belongings
from bot.rules.model.light import Light
from bot.rules.model.sites import Container, Fitting, Part, Room, Stairs, Trap
from bot.rules.model.squares import Square
from bot.rules.model.tables import Tables
from bot.rules.model.vocabulary import LEVELS
from bot.text.names import fold, tidy


class Kind(StrEnum):
    """Each value is the part's key, in a plan and in its file."""

    ROOM = "rooms"
    FOE = "foes"
    DOOR = "doors"
    TRAP = "traps"
    CONTAINER = "containers"
    STAIRS = "stairs"


class Box(NamedTuple):
    key: str
    label: str
    is_long: bool = False


_LOCK = (
    Box("locked", "Locked: the TN to pick it, yes, or barred"),
    Box("key", "The item that is its key, if any"),
)
BOXES = {
    Kind.ROOM: (
        Box("name", "Name"),
        Box("text", "Read out when they first come in", is_long=True),
        Box("gm_note", "Your own note", is_long=True),
        Box("light", "Light: good, dim or dark, if not the site's"),
        Box("horror", "Horror, such as: Loss of Faith, shaken"),
    ),
    Kind.DOOR: (Box("secret", "Secret: the TN to find it, or yes"), *_LOCK),
    Kind.TRAP: (
        Box("name", "Name"),
        Box("find", "The TN to find it"),
        Box("fall", "A fall, in feet"),
        Box("wound", "Or a wound, such as: moderate blades"),
        Box("poison", "Or a poison, such as: Henbane"),
    ),
    Kind.CONTAINER: (
        Box("name", "Name"),
        Box("items", "What is in it, such as: 40 Gold, Sword", is_long=True),
        *_LOCK,
        Box("secret", "Hidden: the TN to find it, or yes"),
    ),
    Kind.STAIRS: (
        Box("name", "Name"),
        Box("to", "The site they lead to. With none, out"),
    ),
}
_YES = {"yes", "y", "true"}
_NO = {"no", "n", "false", "none", "0"}


def shown(part: Part | None) -> dict[str, str]:
    """What each box holds when the form opens."""
    boxes: dict[str, object] = dict(part or {})
    if isinstance(part, Room):
        boxes["light"] = None if part.light is None else part.light.name.lower()
        boxes["horror"] = part.horror and f"{part.horror.horror}, {part.horror.level}"
    if isinstance(part, Fitting | Container) and part.lock:
        boxes["locked"] = part.lock.tn or (None if part.lock.key else "barred")
        boxes["key"] = part.lock.key
    if isinstance(part, Container):
        boxes["items"] = "\n".join(map(belongings.label, part.items))
    if isinstance(part, Trap):
        boxes["wound"] = " ".join(filter(None, (part.wound, part.type)))
    return {key: str(value or "") for key, value in boxes.items()}


def read(
    kind: Kind, draft: Mapping[str, str], at: Square, old: Part | None, tables: Tables
) -> Part:
    """`old` is the part that is being changed. What its form has no box for is kept."""
    typed = {box.key: draft.get(box.key, "").strip() for box in BOXES[kind]}
    entry: dict[str, Any] = {"at": at.name, **typed}
    for key in typed.keys() & {"secret", "locked", "find"}:
        entry[key] = (
            True if fold(typed[key]) in _YES else "" if fold(typed[key]) in _NO else typed[key]
        )
    if fold(typed.get("locked", "")) == "barred":
        entry |= {"locked": "", "barred": True}
    if fall := typed.get("fall"):
        entry["fall"] = fall.lower().removesuffix("feet").removesuffix("ft").strip()
    if wound := typed.get("wound"):
        entry["wound"], _, entry["type"] = tidy(wound.replace(",", " ")).partition(" ")
    if horror := typed.get("horror"):
        entry["horror"] = _horror(horror)
    if "items" in typed:
        entry["items"] = _items(typed["items"], old)
    if isinstance(old, Stairs) and old.arrive and fold(typed["to"]) == fold(old.to or ""):
        entry["arrive"] = old.arrive.name
    return site_toml.read_part(kind, entry, tables)


def _horror(text: str) -> dict[str, str]:
    """A horror's name may hold commas, so only a last word that is a level is taken for one."""
    name, _, last = tidy(text).rpartition(" ")
    return {"horror": name.rstrip(","), "level": last} if LEVELS.exact(last) else {"horror": text}


def _items(text: str, old: Part | None) -> list[dict[str, Any]]:
    """An item that is listed again keeps its weight and its statistics."""
    kept = {item.name: item for item in old.items} if isinstance(old, Container) else {}
    return [
        (kept[name].model_dump(mode="json") | {"gear": False} if name in kept else {})
        | {"name": name, "count": count}
        for name, count in item_counts.listed(text)
    ]


def light_named(text: str) -> Light:
    return site_toml.LIGHTS.pick(text)
