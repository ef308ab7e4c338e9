"""What the party calls the rooms of a map, and where it could go from one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from bot.rules.core import fog, prepared
from bot.rules.core.play import Play
from bot.rules.ground import bitmaps
from bot.rules.ground.floor_plan import beside
from bot.rules.ground.rooms import Rooms, Way
from bot.rules.model.character import Scene
from bot.rules.model.maps import DoorState, Terrain
from bot.rules.model.sites import Stairs
from bot.rules.model.squares import Square, column_name, compass, feet_between, yards
from bot.rules.model.vocabulary import Document
from bot.rules.rounds import battle_map
from bot.text.names import words

_QUARTERS = ("north", "east", "south", "west")
_A_CORNER = 5
"""In squares."""


class Goal(Document):
    """Where a walk is bound: a square, a room, or the edge of what has been seen of a room."""

    at: Square | None = None
    door: int | None = None
    """One that is to be opened on the way."""
    room: int | None = None
    quarter: str = ""
    """For the edge of what has been seen: which side of it."""


class Exit(NamedTuple):
    """A way on from a room, as far as the party can tell."""

    heading: str
    goal: Goal
    way: Way | None = None
    """None for the unseen part of the same room."""

    @property
    def words(self) -> str:
        if not self.way:
            return f"further {self.heading}"
        return f"the {self.heading} {'doorway' if self.way.door is None else 'door'}"


def told_apart(exits: list[Exit], start: Square) -> list[str]:
    """Each in words. Where several are alike, they say how they lie from that square."""
    plain = [way_on.words for way_on in exits]
    found = [
        f"{text} ({yards(feet_between(start, x.way.here))} yd {compass(start, x.way.here)})"
        if x.way and x.way.here != start and plain.count(text) > 1
        else text
        for text, x in zip(plain, exits, strict=True)
    ]
    return [
        f"{text} ({found[:place].count(text) + 1})" if found.count(text) > 1 else text
        for place, text in enumerate(found)
    ]


def names(play: Play, scene: Scene) -> dict[int, str]:
    """Those that the party has entered.

    The unnamed are lettered in that order, to hint at no other. Numbers are the GM's.
    """
    rooms, described = prepared.rooms_of(play, scene), prepared.described_rooms(play, scene)
    found = {}
    for count, number in enumerate(prepared.progress_of(scene).entered):
        own = described[number].name if number in described else None
        kind = "Passage" if rooms.is_passage(number) else "Chamber"
        found[number] = own or f"{kind} {column_name(count)}"
    return found


def the(name: str) -> str:
    """As in "the Guardroom", but "Chamber C" and "Marta's Den"."""
    is_numbered = name[-1].isdigit() or re.search(r" [A-Z]{1,2}$", name)
    stands_alone = words(name)[0] in {"the", "a", "an"} or is_numbered
    return name if stands_alone or "'s " in name.replace("’", "'") else f"the {name}"


def exits(play: Play, scene: Scene, room: int) -> list[Exit]:
    """Its doors and doorways that have been seen, and each side on which it goes on unseen."""
    _, ground = battle_map.require(play, scene)
    rooms = prepared.rooms_of(play, scene)
    found = []
    for way in rooms.ways_out(room):
        state = None if way.door is None else ground.doors[way.door]
        if state not in {DoorState.SECRET, DoorState.WINDOW} and fog.has_seen(
            play, scene, way.here
        ):
            found.append(Exit(compass(way.here, way.there), _through(rooms, way), way))
    return found + [Exit(x, Goal(room=room, quarter=x)) for x in _edges(play, scene, room)]


def _through(rooms: Rooms, way: Way) -> Goal:
    """To the first square beyond that is clear of the doorway."""
    onward = way.there.plus(Square(way.there.x - way.here.x, way.there.y - way.here.y))
    goes_on = rooms.doorways[way.there.y, way.there.x] and rooms.at(onward) == way.room
    return Goal(at=onward if goes_on and rooms.holds(onward) else way.there, door=way.door)


def unexplored_rooms(play: Play, scene: Scene) -> list[int]:
    """Those that have been entered, and may have an exit that has not been taken."""
    _, ground = battle_map.require(play, scene)
    rooms, entered = prepared.rooms_of(play, scene), prepared.progress_of(scene).entered
    partly_seen = set()
    if (seen := fog.seen_in(play, scene)) is not None:
        unseen = ground.standing_room & ~bitmaps.to_mask(seen, ground.plan.shape)
        partly_seen = set(np.unique(rooms.numbers[unseen]).tolist())
    known = set(entered)
    return [
        room
        for room in entered
        if room in partly_seen or any(way.room not in known for way in rooms.ways_out(room))
    ]


def is_unexplored(scene: Scene, way_on: Exit) -> bool:
    return way_on.way is None or way_on.way.room not in prepared.progress_of(scene).entered


def _edges(play: Play, scene: Scene, room: int) -> dict[str, list[Square]]:
    """The unseen squares of a room that are one step from a seen one, by their side of it."""
    _, ground = battle_map.require(play, scene)
    if (bits := fog.seen_in(play, scene)) is None:
        return {}
    seen = bitmaps.to_mask(bits, ground.plan.shape)
    inside = prepared.rooms_of(play, scene).numbers == room
    if not (unseen := inside & ~seen & ground.standing_room).any():
        return {}
    known = inside & seen
    rim = unseen & bitmaps.spread(known)
    rim[rim.copy()] = ((ground.effort[rim] > 0) & beside(known)[rim]).any(axis=-1)
    middle_y, middle_x = np.argwhere(known).mean(axis=0)
    found: dict[str, list[Square]] = {}
    for y, x in np.argwhere(rim).tolist():
        turns = round(2 * np.arctan2(x - middle_x, middle_y - y) / np.pi)
        found.setdefault(_QUARTERS[turns % len(_QUARTERS)], []).append(Square(x, y))
    return found


def glance_into_corners(play: Play, scene: Scene, room: int) -> None:
    """With time to look around, the few squares behind a pillar count as seen."""
    state, ground = battle_map.require(play, scene)
    if (bits := fog.seen_in(play, scene)) is None:
        return
    seen = bitmaps.to_mask(bits, ground.plan.shape)
    inside = (prepared.rooms_of(play, scene).numbers == room) & ground.standing_room
    pockets, _ = ndimage.label(inside & ~seen, np.ones((3, 3)))
    sizes = np.bincount(pockets.ravel())
    is_a_corner = (pockets > 0) & (sizes[pockets] <= _A_CORNER)
    is_a_corner &= np.isin(pockets, pockets[bitmaps.spread(inside & seen)])
    state.seen = f"{bits | bitmaps.to_bits(is_a_corner):x}"


def ends_of(play: Play, scene: Scene, goal: Goal) -> list[Square]:
    """The squares that would each do."""
    if goal.at or not goal.room:
        return [goal.at] if goal.at else []
    if goal.quarter:
        return _edges(play, scene, goal.room).get(goal.quarter, [])
    return [middle_of(play, scene, goal.room)]


def middle_of(play: Play, scene: Scene, room: int) -> Square:
    """Of as much of a room as has been seen, on dry ground if there is any."""
    _, ground = battle_map.require(play, scene)
    rooms, seen = prepared.rooms_of(play, scene), fog.seen_in(play, scene)
    inside = (rooms.numbers == room) & ground.standing_room
    if seen is not None:
        inside &= bitmaps.to_mask(seen, ground.plan.shape)
    if not inside.any():
        return rooms.middle(room)
    dry = inside & ~ground.where(Terrain.WATER) & ~rooms.doorways
    squares = np.argwhere(dry if dry.any() else inside)
    y, x = squares[np.hypot(*(squares - squares.mean(axis=0)).T).round(3).argmin()].tolist()
    return Square(x, y)


def stairs_in(play: Play, scene: Scene, room: int) -> Iterator[Stairs]:
    """Those that have been seen."""
    rooms = prepared.rooms_of(play, scene)
    for stairs in prepared.plan_of(play, scene).stairs:
        if rooms.at(stairs.at) == room and fog.has_seen(play, scene, stairs.at):
            yield stairs
