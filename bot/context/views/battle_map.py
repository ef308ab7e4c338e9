"""Working out what a viewer may see of a placed scene."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.context import secrecy
from bot.context.views.map_view import Board, MapView, Token
from bot.rules.core import distance, fog, routes, tracks
from bot.rules.core.play import Play
from bot.rules.ground.ground import AROUND
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import BYSTANDERS, ENEMIES, PARTY, Character, Scene
from bot.rules.model.maps import DoorState, Terrain
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Track
from bot.rules.rounds import battle_map
from bot.text.names import first_few

if TYPE_CHECKING:
    from bot.rules.ground.mapped import Mapped

_AREAS_NAMED = 12


def has_a_picture(play: Play, scene: Scene) -> bool:
    return bool(play.map_of(scene)) or any(x.at and not x.unseen for x in play.fighters(scene))


def view(play: Play, scene: Scene, picture: bytes = b"", *, gm: bool) -> MapView:
    present = [x for x in play.fighters(scene) if x.at and not x.runner and (gm or not x.unseen)]
    ground, seen = play.map_of(scene), None if gm else fog.seen_in(play, scene)
    shown = None if ground is None or seen is None else frozenset(ground.squares_in(seen))

    def shows(square: Square) -> bool:
        return shown is None or square in shown

    up = next((one for one in present if play.is_turn_of(one) and not one.down), None)
    # How far a closed NPC can go would give its Speed away.
    paces = routes.within_range(play, up) if up and (gm or not secrecy.veils_of([up])) else {}
    slowest = paces.get(up.at) if up and up.at else None
    labels = _labels(present)
    lying = [(w.name, w.lies_at) for x in present for w in x.weapons if w.dropped and w.lies_at]
    spots = {name: at for name, at in scene.spots.items() if shows(at)}
    things = [f"A dropped {name}: {at.name}" for name, at in lying if shows(at)]
    things += [f"{name}: {at.name}" for name, at in spots.items()]
    board = _board(scene, ground, picture, shown, gm=gm) if ground else None
    return MapView(
        title=scene.name,
        tokens=[_token(play, one, labels[one.id], present) for one in present],
        board=board,
        near=[at for at, pace in paces.items() if pace is slowest and shows(at)],
        far=[at for at, pace in paces.items() if pace is not slowest and shows(at)],
        weapons=[at for _, at in lying if shows(at)],
        spots=spots,
        who=[f"{labels[one.id]}, {_described(play, one, up)}" for one in present],
        ground=[*things, *(_features(ground, shown, gm=gm) if ground else ())],
    )


def _labels(present: list[Character]) -> dict[int, str]:
    """As short as tells them apart: K, G2, Br."""

    def label(name: str, letters: int) -> str:
        number = re.search(r"[0-9]{1,2}$", name)
        start = "".join(re.findall("[A-Za-z]", name)[:letters]).title() or "N"
        return start + (number[0] if number else "")

    short = Counter(label(one.name, 1) for one in present)
    found, used = {}, Counter[str]()
    for one in present:
        text = label(one.name, 1 if short[label(one.name, 1)] == 1 else 2)
        used[text] += 1
        found[one.id] = text if used[text] == 1 else f"{text[:2]}{'abcdefghijk'[used[text] % 11]}"
    return found


def _stance(one: Character) -> str:
    found = one.condition(c.PRONE, c.CROUCHING, *c.HOLDS, c.SWIMMING, c.UNDERWATER)
    return found.label if found else ""


def _token(play: Play, one: Character, label: str, present: list[Character]) -> Token:
    assert one.at
    sides = list(dict.fromkeys([PARTY, ENEMIES, BYSTANDERS, *(x.team for x in present)]))
    worst, up = tracks.outward(one, Track.PHYSICAL).worst, play.is_turn_of(one) and not one.down
    return Token(
        label, one.at, sides.index(one.team), worst, _stance(one), one.down, up, one.unseen
    )


def _described(play: Play, one: Character, up: Character | None) -> str:
    assert one.at
    health = tracks.outward(one, Track.PHYSICAL)
    facts = [
        one.at.name,
        "down" if one.down else health.words if health.worst else "",
        _stance(one),
    ]
    if one is up:
        facts.append("up")
    elif up and up.at and not one.down:
        facts.append(f"{squares.yards(squares.feet_between(up.at, one.at))} yd from {up.name}")
        if not distance.in_sight(play, up, one):
            facts.append("behind a wall")
        elif play.ground_of(up).gives_cover(up.at, one.at):
            facts.append("in cover")
    return f"{one.name}: {', '.join(filter(None, facts))}"


def known_doors(
    ground: "Mapped", shown: frozenset[Square] | None, *, gm: bool
) -> Iterator[tuple[int, DoorState]]:
    """A lock does not show."""
    for door, state in enumerate(ground.doors):
        beside = ground.squares_of(door)
        if beside and (shown is None or shown.intersection(beside)):
            yield door, DoorState.CLOSED if state is DoorState.LOCKED and not gm else state


def _board(
    scene: Scene, ground: "Mapped", picture: bytes, shown: frozenset[Square] | None, *, gm: bool
) -> Board:
    assert scene.map
    doors = [(ground.layout.doors[n].ends, state) for n, state in known_doors(ground, shown, gm=gm)]
    if shown is not None:
        # The face of a solid square is seen, though its center never is.
        around = {Square(at.x + x, at.y + y) for at in shown for x, y in AROUND} - shown
        shown |= {at for at in around if at in ground.layout and ground.terrain(at) is Terrain.WALL}
    painted = {
        at: terrain for at, terrain in ground.painted.items() if shown is None or at in shown
    }
    return Board(scene.map.key, ground.layout, picture, painted, doors, shown)


def _features(ground: "Mapped", shown: frozenset[Square] | None, *, gm: bool) -> Iterator[str]:
    doors = known_doors(ground, shown, gm=gm)
    yield from first_few([f"{battle_map.door_name(ground, n)}: {state}" for n, state in doors], 20)
    by_terrain: dict[Terrain, set[Square]] = {}
    for square in ground.marked_squares:
        if shown is None or square in shown:
            by_terrain.setdefault(ground.terrain(square), set()).add(square)
    for terrain in Terrain:
        if areas := list(_rectangles(by_terrain.get(terrain, set()))):
            yield f"{terrain.capitalize()}: {', '.join(first_few(areas, _AREAS_NAMED))}"


def _rectangles(left: set[Square]) -> Iterator[str]:
    for first in sorted(left, key=lambda at: (at.y, at.x)):
        if first not in left:
            continue
        right, bottom = first
        while Square(right + 1, first.y) in left:
            right += 1
        across = range(first.x, right + 1)
        while all(Square(x, bottom + 1) in left for x in across):
            bottom += 1
        left -= {Square(x, y) for x in across for y in range(first.y, bottom + 1)}
        last = Square(right, bottom)
        yield first.name if last == first else f"{first.name} to {last.name}"
