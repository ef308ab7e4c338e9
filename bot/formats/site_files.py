"""A site from any file that holds one: its own TOML, a generated dungeon, or a bare map."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from bot.formats import map_files, map_grid, one_page_dungeon, site_toml, site_toml_writer, uploads
from bot.formats.map_files import MapFile
from bot.formats.site_toml import Unplaced
from bot.rules.ground import cache
from bot.rules.ground.floor_plan import FloorPlan
from bot.rules.model import limits
from bot.rules.model.maps import DoorState, Layout
from bot.rules.model.sites import Fitting, Foe, Lock, Plan, Room
from bot.rules.model.squares import Square
from bot.rules.model.tables import Tables, stock_tables
from bot.rules.sites import stocking
from bot.text.names import tidy
from bot.text.refusal import Refusal

_MOST_BYTES = 4 * limits.FILE_BYTES
"""Of TOML: enough for the download of a site whose every room has all the text that it can."""
# A heading, or a key with a letter that no text map has.
_TOML = re.compile(r'^[ \t]*+(?:\[|"?[otiv]*+[a-z]\w*+"?[ \t]*+=)', re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class SiteFile:
    """With a map, its plan is whole and checked. With only a map's name, `on_map` makes it so."""

    plan: Plan
    map: MapFile | None
    map_name: str = ""
    remarks: list[str] = field(default_factory=list)
    """For the GM."""
    unplaced: list[Unplaced] = field(default_factory=list)
    rooms_of_foes: list[tuple[Foe, Square]] = field(default_factory=list)


def read(
    content: bytes, tables: Tables, name: str, columns: int | None = None, rows: int | None = None
) -> SiteFile:
    """`name` is for a file that gives none. `columns` and `rows` are for a picture."""
    if not (columns or rows or map_files.is_picture(content)):
        if one_page_dungeon.is_export(content):
            return _from_dungeon(one_page_dungeon.read(content), tables, name)
        if text := _toml_in(content):
            return _from_toml(text, tables, name)
    return of_map(map_files.read(content, columns, rows), tables, name)


def write(plan: Plan, layout: Layout, map_name: str, tables: Tables | None = None) -> bytes:
    """A text map is drawn in the file, and any other is named. `tables` are the campaign's."""
    return site_toml_writer.write(plan, layout, map_name, tables or stock_tables()).encode()


def of_map(file: MapFile, tables: Tables, name: str) -> SiteFile:
    """An empty site on a map, but for the doors that are drawn secret or locked."""
    return on_map(SiteFile(Plan(name=_as_a_name(name)), None), file, tables)


def on_map(site: SiteFile, file: MapFile, tables: Tables) -> SiteFile:
    """The second step, for a file that only names its map: the site, whole and checked."""
    site = _with_drawn_doors(site, file, tables)
    assert site.map
    plan = placed(site, cache.floor_plan(site.map.layout))
    return SiteFile(plan, site.map, site.map_name, site.remarks)


def placed(site: SiteFile, floor: FloorPlan) -> Plan:
    """Its plan with every foe on a square. Refuses one that does not fit the map."""
    plan = site.plan
    with uploads.located("That site"):
        stocking.check(plan, floor)
        for foe, room in site.rooms_of_foes:
            if stocking.room_of(foe.name, foe.at, floor) != stocking.room_of("", room, floor):
                raise Refusal(
                    f"{foe.name} at {foe.at.name} is not in the room that lists it, which is at "
                    f"{room.name}. Correct its square."
                )
        by_room: dict[int, list[Foe]] = defaultdict(list)
        for foe, count in site.unplaced:
            by_room[stocking.room_of(foe.name, foe.at, floor)] += [foe] * count
        for number, waiting in by_room.items():
            squares = stocking.free_squares(plan, floor, number, len(waiting))
            foes = [x.model_copy(update={"at": at}) for x, at in zip(waiting, squares, strict=True)]
            plan = plan.model_copy(update={"foes": (*plan.foes, *foes)})
    return plan


def _as_a_name(text: str) -> str:
    return tidy(text)[: limits.NAME].strip() or "Site"


def _toml_in(content: bytes) -> str | None:
    if map_files.is_json(content):
        return None
    text = uploads.decode(content, _MOST_BYTES)
    return text if _TOML.search(text) and not text.lstrip().startswith("{") else None


def _from_toml(text: str, tables: Tables, name: str) -> SiteFile:
    found = site_toml.read(text, tables, _as_a_name(name))
    site = SiteFile(found.plan, None, found.map_name, [], found.unplaced, found.rooms_of_foes)
    if found.map_name:
        return site
    with uploads.located("That site's grid"):
        file = MapFile.of(map_grid.read(found.grid))
    return on_map(site, file, tables)


def _from_dungeon(dungeon: one_page_dungeon.Dungeon, tables: Tables, name: str) -> SiteFile:
    file = MapFile.of(dungeon.layout)
    floor = cache.floor_plan(file.layout)
    notes: dict[int, list[tuple[Square, str]]] = defaultdict(list)
    with uploads.located("That dungeon"):
        for at, text in dungeon.notes:
            notes[stocking.room_of("A note", at, floor)].append((at, text))
        plan = Plan(
            name=_as_a_name(dungeon.title or name),
            story=dungeon.story,
            rooms=tuple(
                Room(at=notes[room][0][0], gm_note="\n".join(text for _, text in notes[room]))
                for room in sorted(notes)
            ),
            stairs=tuple(dungeon.stairs),
        )
    return on_map(SiteFile(plan, None, remarks=dungeon.remarks), file, tables)


def _with_drawn_doors(site: SiteFile, file: MapFile, tables: Tables) -> SiteFile:
    """Doors that the map draws secret or locked become so in the plan, where they can be edited."""
    floor = cache.floor_plan(file.layout)
    layout = floor.layout.model_copy(deep=True)
    fittings = list(site.plan.doors)
    places = {stocking.leaves_at(floor, fitting.at): n for n, fitting in enumerate(fittings)}
    numbers = tables.numbers
    stand_ins = set()
    for index, door in enumerate(layout.doors):
        if door.state not in {DoorState.SECRET, DoorState.LOCKED}:
            continue
        at = stocking.square_of(floor, index) or floor.door_squares[index][0]
        place = places.setdefault(stocking.leaves_at(floor, at), len(fittings))
        if place == len(fittings):
            fittings.append(Fitting(at=at))
        fitting = fittings[place]
        if door.state is DoorState.SECRET and not fitting.secret:
            fittings[place] = fitting.model_copy(update={"secret": numbers.secret_tn})
            stand_ins.add("secret_tn")
        elif door.state is DoorState.LOCKED and not fitting.lock:
            fittings[place] = fitting.model_copy(update={"lock": Lock(tn=numbers.lock_tn)})
            stand_ins.add("lock_tn")
        door.state = DoorState.CLOSED
    if layout == floor.layout:
        return replace(site, map=file)
    said = {"secret_tn": "Its secret doors are found", "lock_tn": "Its locked doors are picked"}
    remarks = [
        f"{words} at TN {getattr(numbers, key)}{'†' * tables.is_stand_in('numbers', key)}."
        for key, words in said.items()
        if key in stand_ins
    ]
    return replace(
        site,
        plan=site.plan.model_copy(update={"doors": tuple(fittings)}),
        map=MapFile.of(layout, file.picture),
        remarks=[*site.remarks, *remarks],
    )
