"""How far apart two characters are. Where that is unknown, the GM is trusted."""

import math
from collections.abc import Collection
from itertools import product

from bot.rules.core import heights, sight
from bot.rules.core.play import Play
from bot.rules.model import situations, squares
from bot.rules.model.character import Character
from bot.rules.model.conditions import BEACON
from bot.rules.model.gear import Weapon
from bot.rules.model.light import Sight
from bot.rules.model.squares import FEET, Point, Square


def quarry_of(play: Play, character: Character) -> Character | None:
    """Whom a runner's gap is measured from. A quarry's is itself."""
    if not (runner := character.runner) or runner.quarry:
        return character if runner else None
    present = play.fighters(play.scene_of(character))
    quarries = [one for one in present if one.runner and one.runner.quarry]
    return min(quarries, key=lambda one: one.id != runner.follows, default=None)


def square_of(character: Character) -> Square | None:
    """Where someone stands. A runner leaves its square behind, unless it runs on a map."""
    runner = character.runner
    return None if runner and not runner.on_map else character.at


def last_square(character: Character) -> Square | None:
    """Where someone stands, or else where their run took them off the ground."""
    return character.at or (character.runner.left_by if character.runner else None)


def _body(character: Character) -> list[Square]:
    """The squares that someone fills, or else the one where their run left the ground."""
    last = last_square(character)
    return character.squares or ([last] if last else [])


def _movers(play: Play, a: Character, b: Character) -> tuple[Character, Character]:
    """A mount is wherever its rider is."""
    return play.rider_of(a) or a, play.rider_of(b) or b


def exposed_to(play: Play, character: Character, point: Point) -> Square:
    """The nearest of someone's squares with a clear line to a point, or else just the nearest."""
    nearest, *farther = sorted(character.squares, key=lambda at: math.dist(at, point))
    if not farther:
        return nearest
    ground = play.ground_of(character)
    return next((at for at in (nearest, *farther) if ground.is_clear(point, at)), nearest)


def facing(play: Play, a: Character, b: Character) -> tuple[Square, Square]:
    """The nearest squares of two bodies with a clear line between, or else just the nearest."""
    nearest, *farther = sorted(product(_body(a), _body(b)), key=lambda pair: math.dist(*pair))
    if not farther:
        return nearest
    ground = play.ground_of(a)
    return next((pair for pair in (nearest, *farther) if ground.is_clear(*pair)), nearest)


def _yards_from_square(character: Character) -> int:
    runner = character.runner
    return runner.ran if runner and not runner.on_map else 0


def along_the_chase(play: Play, character: Character) -> int | None:
    """For a runner who is on no map: the yards along the quarry's way that they have come."""
    runner = character.runner
    quarry = quarry_of(play, character)
    if not (runner and quarry and quarry.runner) or runner.on_map:
        return None
    return quarry.runner.ran - runner.gap


def _goes_by_gaps(play: Play, a: Character, b: Character) -> bool:
    if not (a.runner and b.runner) or (a.runner.on_map and b.runner.on_map):
        return False
    return quarry_of(play, a) is quarry_of(play, b)


def feet(play: Play, a: Character, b: Character) -> float | None:
    """From their nearest squares, or from the gaps of a chase that is on no map."""
    a, b = _movers(play, a, b)
    if a is b:
        return 0 if a.at or a.runner else None
    if not (a.fighter and b.fighter and a.fighter.scene == b.fighter.scene):
        return None
    if a.runner and b.runner and _goes_by_gaps(play, a, b):
        return 3 * abs(a.runner.gap - b.runner.gap)
    gaps = [squares.feet_between(*pair) for pair in product(_body(a), _body(b))]
    if not gaps:
        return None
    return min(gaps) + 3 * (_yards_from_square(a) + _yards_from_square(b))


def appeal(play: Play, attacker: Character, foe: Character) -> float:
    """For sorting targets: the nearest first, and a Beacon before any that are comparable."""
    apart = 0 if foe.unseen else feet(play, attacker, foe) or 0
    apart += foe.ridden  # A rider comes before their mount.
    return apart / 2 - FEET if foe.has(BEACON) else apart


def reach(play: Play, weapon: Weapon | None = None) -> int:
    if weapon and weapon.reach:
        return weapon.reach
    numbers = play.tables.numbers
    return numbers.long_reach_feet if weapon and weapon.is_long else numbers.reach_feet


def touches(play: Play, character: Character, here: Square, there: Square, most: int) -> bool:
    """A reach of 5 ft takes in the diagonals too."""
    if here.steps_to(there) * FEET > most:
        return False
    ground = play.ground_of(character)
    return heights.between(play, character, here, there) <= most and ground.is_passable(here, there)


def bodies_touch(
    play: Play, character: Character, here: Collection[Square], there: Collection[Square], most: int
) -> bool:
    """Whether any square of one body is within reach of any of another's."""
    return any(touches(play, character, *pair, most) for pair in product(here, there))


def within(play: Play, a: Character, b: Character, most: int) -> bool:
    a, b = _movers(play, a, b)
    if (apart := feet(play, a, b)) is None:
        return True
    if a.at and b.at and not (_yards_from_square(a) or _yards_from_square(b)):
        if _goes_by_gaps(play, a, b):
            return apart <= most
        return bodies_touch(play, a, a.squares, b.squares, most)
    return apart <= most and in_sight(play, a, b)


def in_sight(play: Play, a: Character, b: Character) -> bool:
    """Whether the first sees the second. Walls count while either of them is on the map."""
    a, b = _movers(play, a, b)
    if square_of(a) and square_of(b):
        return any(sight.of_square(play, a, square) > Sight.NOTHING for square in b.squares)
    here = last_square(a)
    there = last_square(b)
    if not (here and there) or (_yards_from_square(a) and _yards_from_square(b)):
        return True
    return play.ground_of(a).is_clear(*facing(play, a, b))


def perceives(play: Play, onlooker: Character, actor: Character, *, by_eye: bool) -> bool:
    """Whether a cry or a display carries that far."""
    if (apart := feet(play, onlooker, actor)) is None:
        return True
    near = squares.yards(apart) <= play.number("display_yards")
    return near and (not by_eye or in_sight(play, onlooker, actor))


def ranges(play: Play, weapon: Weapon) -> list[int]:
    """The yards at which Close, Effective and Long Range end."""
    if weapon.ranges:
        return weapon.ranges
    kind = "bow" if weapon.shoots else "thrown"
    names = [f"{kind}_{band}_yards" for band in ("close", "effective", "long")]
    for name in names:
        play.lean("numbers", name, "range bands")
    return [getattr(play.tables.numbers, name) for name in names]


def band(play: Play, weapon: Weapon, apart: float) -> str | None:
    """The range, as a situation. None is past the longest."""
    yards, (close, effective, long) = squares.yards(apart), ranges(play, weapon)
    if yards < close:
        return situations.CLOSE_RANGE
    if yards <= effective:
        return situations.EFFECTIVE_RANGE
    return situations.LONG_RANGE if yards <= long else None
