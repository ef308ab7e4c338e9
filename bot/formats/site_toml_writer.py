"""Writing a site as the TOML that `site_toml` reads back."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.formats import map_grid
from bot.formats.toml_text import inline
from bot.rules.model.belongings import Item
from bot.rules.model.maps import Layout
from bot.rules.model.sites import Container, Ending, Fitting, Foe, Plan, Room, Stairs, Trap
from bot.rules.model.tables import Tables
from bot.rules.sites import stocking

Table = dict[str, Any]


def write(plan: Plan, layout: Layout, map_name: str, tables: Tables) -> str:
    import tomlkit  # noqa: PLC0415 - rarely needed, and slow to import

    def keys(table: Table) -> str:
        return tomlkit.dumps({key: inline(value) for key, value in _given(table).items()})

    head = {
        "name": plan.name,
        "story": plan.story,
        "light": plan.light.name.lower(),
        "start": plan.start and plan.start.name,
    }
    if layout.rows:
        # A literal string, since brush is drawn with double quotes.
        parts = [f"{keys(head)}grid = '''\n{map_grid.write(layout)}'''\n"]
    else:
        parts = [keys(head | {"map": map_name})]
    if _have_their_own_names(plan.rooms):
        for room in plan.rooms:
            heading = tomlkit.key(str(room.name)).as_string()
            parts.append(f"[rooms.{heading}]\n{keys(_room(room))}")
    else:
        parts += [f"[[rooms]]\n{keys({'name': room.name} | _room(room))}" for room in plan.rooms]
    lists = {
        "foes": _foes(plan.foes, tables),
        "doors": [_closable(door) for door in plan.doors],
        "traps": [_trap(trap) for trap in plan.traps],
        "containers": [_container(box, tables) for box in plan.containers],
        "stairs": [_stairs(stairs) for stairs in plan.stairs],
    }
    parts += [f"[[{key}]]\n{keys(table)}" for key, entries in lists.items() for table in entries]
    return "\n".join(parts)


def _given(table: Table) -> Table:
    return {key: value for key, value in table.items() if value not in (None, "", {}, [])}


def _have_their_own_names(things: Sequence[Room | Item]) -> bool:
    """Whether their names can be the keys of a table."""
    return len({thing.name for thing in things} - {None}) == len(things)


def _room(room: Room) -> Table:
    return {
        "at": room.at.name,
        "light": None if room.light is None else room.light.name.lower(),
        "text": room.text,
        "gm_note": room.gm_note,
        "horror": room.horror and room.horror.model_dump(mode="json"),
    }


def _other_than_usual(part: Foe | Ending, *but: str) -> Table:
    return part.model_dump(mode="json", exclude_defaults=True, exclude=set(but))


def _foes(foes: Sequence[Foe], tables: Tables) -> list[Table]:
    """Each is given its square, so that none has moved when the file is read back."""
    entries = []
    for _, run in groupby(foes, lambda foe: _other_than_usual(foe, "at")):
        first, *others = run
        squares = [foe.at.name for foe in (first, *others)]
        spelled_out = {
            "template": None if first.template == first.name else first.template,
            "at": squares if others else squares[0],
            "pinned": None if first.pinned else False,
            "items": _items(first.items, tables),
        }
        entries.append(_other_than_usual(first, "at") | spelled_out)
    return entries


def _closable(thing: Fitting | Container) -> Table:
    table: Table = {"at": thing.at.name, "secret": thing.secret}
    if lock := thing.lock:
        table |= _given({"locked": lock.tn, "key": lock.key}) or {"barred": True}
    return table


def _trap(trap: Trap) -> Table:
    return trap.model_dump(mode="json") | {"at": trap.at.name}


def _container(box: Container, tables: Tables) -> Table:
    return {"name": box.name} | _closable(box) | {"items": _items(box.items, tables)}


def _items(items: Sequence[Item], tables: Tables) -> object:
    described = [(item.name, _item(item, tables)) for item in items]
    if _have_their_own_names(items):
        return {name: keys if len(keys) > 1 else keys["count"] for name, keys in described}
    return [{"name": name} | keys for name, keys in described]


def _item(item: Item, tables: Tables) -> Table:
    """Gear is written out only where its name alone would not give it."""
    keys = item.model_dump(mode="json", exclude_none=True, exclude={"name"})
    if not item.weight:
        del keys["weight"]
    bare = item.model_copy(update={"weight": 0, "flame": None})
    if stocking.items_named(item.name, item.count, tables) == [bare]:
        return {key: value for key, value in keys.items() if key not in {"weapon", "armor"}}
    return keys if item.weapon or item.armor else keys | {"gear": False}


def _stairs(stairs: Stairs) -> Table:
    return {
        "at": stairs.at.name,
        "name": stairs.name,
        "to": stairs.to,
        "arrive": stairs.arrive and stairs.arrive.name,
        "endings": list(map(_other_than_usual, stairs.endings)),
    }
