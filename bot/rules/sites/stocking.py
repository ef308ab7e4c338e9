"""Fitting a site's plan to its map: where things go, and whether they can be there."""

import math
from collections.abc import Sequence

from bot.rules.core import belongings, equipment
from bot.rules.ground import rooms
from bot.rules.ground.floods import AROUND, straight_steps
from bot.rules.ground.floor_plan import CODES, FloorPlan
from bot.rules.model import limits
from bot.rules.model.belongings import Item
from bot.rules.model.maps import DoorState, Terrain
from bot.rules.model.sheet import Sheet
from bot.rules.model.sites import Container, Foe, Plan, Stairs, Trap
from bot.rules.model.squares import Square
from bot.rules.model.tables import Tables
from bot.text.names import fold, singulars
from bot.text.refusal import Refusal

Thing = Foe | Trap | Container | Stairs

_SIDES = [Square(x, y) for x, y in AROUND if not (x and y)]
_FOOTING = {
    CODES[Terrain.FLOOR]: 0,
    CODES[Terrain.ROUGH]: 1,
    CODES[Terrain.RAISED]: 1,
    CODES[Terrain.WATER]: 2,
}
"""Where things are put, the best first. Water is for a room whose dry squares have run out."""


def free_squares(
    plan: Plan, floor: FloorPlan, room: int, count: int, *, by_a_wall: bool = False
) -> list[Square]:
    """Squares for new things in a room: spread about its middle, or along its far walls.

    None holds anything else, or is a doorway or the way in. Refuses if there are too few.
    """
    found = rooms.of(floor)
    way_in = plan.start or found.entrance
    things: list[Thing] = [*plan.foes, *plan.traps, *plan.containers, *plan.stairs]
    taken = {way_in, *(thing.at for thing in things)}
    free = [
        at
        for at in found.squares(room)
        if at not in taken
        and not found.doorways[at.y, at.x]
        and floor.terrain.item(at.y, at.x) in _FOOTING
    ]
    middle = found.middle(room)
    if len(free) < count:
        raise Refusal(
            f"The room at {middle.name} has space for {len(free)} more, and not for {count}. "
            "Put fewer there, or use another room."
        )
    ways = found.ways_out(room)
    in_the_way = {*(way.here for way in ways), *_around(way_in)}
    front = way_in if found.at(way_in) == room or not ways else ways[0].here

    def drawbacks(at: Square) -> tuple[int, bool, bool]:
        in_the_open = by_a_wall and all(found.at(at.plus(side)) == room for side in _SIDES)
        return _FOOTING[floor.terrain.item(at.y, at.x)], at in in_the_way, in_the_open

    ranks = {at: drawbacks(at) for at in free}
    if by_a_wall:
        return sorted(free, key=lambda at: (ranks[at], -math.dist(at, front)))[:count]
    free.sort(key=lambda at: (ranks[at], math.dist(at, middle)))
    best = [at for at in free if ranks[at] == ranks[free[0]]]
    apart = _apart(best, [foe.at for foe in plan.foes], count)
    return list(dict.fromkeys([*apart, *free]))[:count]


def underfoot(plan: Plan, floor: FloorPlan, room: int) -> Square:
    """Where a new trap goes: on the way from a room's first door to its middle."""
    found = rooms.of(floor)
    ways, middle = found.ways_out(room), found.middle(room)
    front = min(ways, key=lambda way: way.room).here if ways else middle
    taken = {trap.at for trap in plan.traps} | {plan.start or found.entrance}
    on_the_way = [step.square for step in straight_steps(front, middle)][1:]
    fit = (at for at in on_the_way if found.at(at) == room and found.holds(at) and at not in taken)
    return next(fit, None) or free_squares(plan, floor, room, 1)[0]


def _around(square: Square) -> list[Square]:
    return [square.plus(Square(*way)) for way in AROUND]


def _apart(choices: list[Square], others: list[Square], count: int) -> list[Square]:
    """The first few that are next to none of the others, nor to each other."""
    crowded = {at for other in others for at in _around(other)}
    chosen: list[Square] = []
    for at in choices:
        if len(chosen) < count and at not in crowded:
            chosen.append(at)
            crowded.update(_around(at))
    return chosen


def square_of(floor: FloorPlan, door: int) -> Square | None:
    """The square to name a door by. None if every square beside it names another."""
    return next((at for at in floor.door_squares[door] if rooms.door_at(floor, at) == door), None)


def leaves_at(floor: FloorPlan, square: Square) -> tuple[int, ...]:
    """The door that a square names, with the other leaf if it is a double door."""
    door = rooms.door_at(floor, square)
    return () if door is None else rooms.of(floor).leaves(door)


def fitted(plan: Plan, floor: FloorPlan) -> dict[int, DoorState]:
    """The doors that start secret or locked. Both leaves of a double door do."""
    return {
        door: DoorState.SECRET if fitting.secret else DoorState.LOCKED
        for fitting in plan.doors
        if fitting.secret or fitting.lock
        for door in leaves_at(floor, fitting.at)
    }


def items_named(name: str, count: int, tables: Tables) -> list[Item]:
    """What a container holds by that name: catalog gear, a kit's pieces, or a plain item."""
    catalog = equipment.catalog(tables).folded()
    stock = next((catalog[key] for key in (fold(name), *singulars(name)) if key in catalog), None)
    sheet = Sheet(name=name)
    if stock and not belongings.ammunition_named(name):
        equipment.equip(sheet, stock, tables)
    gear = [
        *(Item(name=w.name, count=count, weapon=w) for w in sheet.weapons if not w.is_natural),
        *(Item(name=a.name, count=count, armor=a) for a in sheet.armor if not a.is_natural),
    ]
    return gear or [Item(name=name, count=count)]


def check(plan: Plan, floor: FloorPlan) -> None:
    """Refuse a plan that does not fit its map, naming the square and the cause."""
    found = rooms.of(floor)
    if not found.count:
        raise Refusal("That map has no floor to stand on. Draw some with a . for each square.")
    if found.count > limits.ROOMS:
        raise Refusal(
            f"That map has {found.count:,} rooms, and a site has {limits.ROOMS} at most. "
            "Split it into sites that are joined by stairs."
        )
    _check_rooms(plan, floor)
    _check_doors(plan, floor)
    walled_up = {
        floor.door_squares[door][0]
        for door, state in fitted(plan, floor).items()
        if state is DoorState.SECRET and floor.layout.rows
    }
    if plan.start:
        _check_footing("The way in", plan.start, floor, walled_up)
    kinds: list[Sequence[Thing]] = [plan.foes, plan.traps, plan.containers, plan.stairs]
    for things in kinds:
        names: dict[Square, str] = {}
        for thing in things:
            _check_footing(thing.name, thing.at, floor, walled_up)
            if thing.at in names:
                raise Refusal(
                    f"{names[thing.at]} and {thing.name} are both at {thing.at.name}. Move one."
                )
            names[thing.at] = thing.name
    for stairs in plan.stairs:
        if stairs.arrive and not stairs.to:
            raise Refusal(
                f"{stairs.name} at {stairs.at.name} has a square to arrive at, and leads to no "
                "site. Name the site."
            )


def room_of(what: str, at: Square, floor: FloorPlan) -> int:
    """The number of the room that a square is in. `what` is there, and a refusal names it."""
    if room := rooms.of(floor).at(at):
        return room
    layout = floor.layout
    if at not in layout:
        last = Square(layout.width - 1, layout.height - 1)
        cause = f"off the map, which runs from A1 to {last.name}"
    elif floor.terrain[at.y, at.x] == CODES[Terrain.WALL] or floor.masonry[at.y, at.x]:
        cause = "in a wall"
    else:
        cause = "outside every room"
    raise Refusal(f"{what} at {at.name} is {cause}. Choose a square of a room's floor.")


def _check_footing(what: str, at: Square, floor: FloorPlan, walled_up: set[Square]) -> None:
    room_of(what, at, floor)
    if at in walled_up:
        cause = "in a secret door"
    elif floor.terrain[at.y, at.x] == CODES[Terrain.DROP]:
        cause = "over a drop"
    elif not rooms.of(floor).holds(at):
        cause = "in a door"
    else:
        return
    raise Refusal(f"{what} at {at.name} is {cause}. Choose a square of a room's floor.")


def _check_rooms(plan: Plan, floor: FloorPlan) -> None:
    by_number: dict[int, str] = {}
    by_name: dict[str, Square] = {}
    for room in plan.rooms:
        what = room.name or "The room"
        number = room_of(what, room.at, floor)
        label = f"{what} at {room.at.name}"
        if number in by_number:
            raise Refusal(
                f"{by_number[number]} and {label} are one room, since no wall or door parts them. "
                "Keep one, or move one."
            )
        by_number[number] = label
        if room.name and (first := by_name.setdefault(fold(room.name), room.at)) != room.at:
            raise Refusal(
                f"The rooms at {first.name} and {room.at.name} are both called {room.name}. "
                "Rename one."
            )


def _check_doors(plan: Plan, floor: FloorPlan) -> None:
    named: dict[tuple[int, ...], Square] = {}
    for fitting in plan.doors:
        at = fitting.at
        if not (leaves := leaves_at(floor, at)):
            doors = (beside[0] for beside in floor.door_squares if beside)
            nearest = min(doors, key=lambda door: math.dist(door, at), default=None)
            advice = f"The nearest is at {nearest.name}." if nearest else "That map has none."
            raise Refusal(f"There is no door at {at.name}. {advice}")
        if leaves in named:
            raise Refusal(f"{named[leaves].name} and {at.name} name the same door. Keep one.")
        named[leaves] = at
