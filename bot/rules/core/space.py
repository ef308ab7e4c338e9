"""The squares that a creature fills.

A large one fills a block that includes its own square. Where walls or others leave no room for the
whole block, it squeezes into part of it. So it can stand and go wherever a person can.
"""

from collections.abc import Collection, Container, Iterator
from collections.abc import Set as AbstractSet
from functools import cache

from bot.rules.core import fog
from bot.rules.core.play import Play
from bot.rules.ground.ground import Ground
from bot.rules.model.bodies import Size
from bot.rules.model.character import Character
from bot.rules.model.squares import Square

_OWN = Square(0, 0)


def side(play: Play, character: Character) -> int:
    """How many squares across it is. A rider is as wide as their mount."""
    numbers = play.tables.numbers
    sides = {Size.LARGE: numbers.large_squares, Size.HUGE: numbers.huge_squares}
    mount = play.mount_of(character) or character
    return max(sides.get(character.size, 1), sides.get(mount.size, 1))


def others(play: Play, character: Character) -> Iterator[Character]:
    """Everyone else who takes up room. A rider stands for their mount."""
    own = play.rider_of(character) or character
    for other in play.fighters(play.scene_of(character)):
        place = other.fighter
        if place and place.at and place.rider is None and other is not own and other.alive:
            yield other


def taken(play: Play, mover: Character, among: AbstractSet[Square] | None = None) -> set[Square]:
    """Where others stand, of all squares or of those `among`.

    One who is unseen takes no square, or a route would give them away.
    """
    found: set[Square] = set()
    for other in others(play, mover):
        filled = other.squares if among is None else among & {*other.squares}
        if filled and fog.knows_where(mover, other):
            found.update(filled)
    return found


def taken_by_anyone(play: Play, character: Character) -> set[Square]:
    """Where others stand, seen or not."""
    return {square for other in others(play, character) for square in other.squares}


def in_the_way(play: Play, character: Character) -> set[Square]:
    """The squares that its body cannot spread into. The unseen make room for the seen."""
    present = others(play, character)
    firm = (other for other in present if character.unseen or not other.unseen)
    return {square for other in firm for square in other.squares}


@cache
def _blocks(across: int) -> list[frozenset[Square]]:
    """Each block around a square, as offsets. The first has that square at its top left."""
    span = range(across)
    return [
        frozenset(Square(x - left, y - top) for x in span for y in span)
        for top in span
        for left in span
    ]


def _is_level_with(ground: Ground, at: Square, square: Square) -> bool:
    drop = ground.drop(square)
    is_floor = bool(drop) or ground.holds(square)
    return is_floor and ground.level(square) == ground.level(at) and ground.is_passable(at, square)


def would_fill(play: Play, mover: Character, at: Square, busy: Container[Square]) -> list[Square]:
    """The squares that it would fill from `at`, that one first. It keeps its shape if it can."""
    across = side(play, mover)
    if across == 1 or not mover.fighter:
        return [at]
    ground = play.ground_of(mover)
    shape = {_OWN, *mover.fighter.spread}
    blocks = sorted(_blocks(across), key=lambda block: -len(block & shape))
    if at == mover.at and mover.fighter.spread:
        # Standing still, it may grow into room that has opened, but it gives up none.
        blocks = [block for block in blocks if len(block & shape) == len(blocks[0] & shape)]

    @cache
    def is_open(square: Square) -> bool:
        return square not in busy and _is_level_with(ground, at, square)

    best: list[Square] = []
    for block in blocks:
        found = list(filter(is_open, sorted(at.plus(offset) for offset in block - {_OWN})))
        best = max(best, found, key=len)
        if len(best) + 1 == len(block):
            break
    return [at, *best]


def stand(play: Play, character: Character, at: Square) -> None:
    """Put a creature on a square, and spread its body from there."""
    assert character.fighter
    busy = in_the_way(play, character) if side(play, character) > 1 else ()
    _, *rest = would_fill(play, character, at, busy)
    character.fighter.at = at
    character.fighter.spread = [Square(square.x - at.x, square.y - at.y) for square in rest]


def refit(play: Play) -> None:
    """Fit every body to its size and its room, either of which may have changed."""
    for character in sorted(play.characters.values(), key=lambda body: body.unseen):
        fighter = character.fighter
        if not (fighter and fighter.at) or character.ridden:
            continue
        if fighter.spread or side(play, character) > 1:
            stand(play, character, fighter.at)
            make_room(play, character)


def beside(ground: Ground, filled: Collection[Square]) -> set[Square]:
    """The squares that are one step from a body."""
    span = (-1, 0, 1)
    steps = ((at, at.plus(Square(x, y))) for at in filled for x in span for y in span)
    return {to for at, to in steps if to not in filled and _is_level_with(ground, at, to)}


def make_room(play: Play, arrival: Character) -> None:
    """Someone unseen gives up their square, since stopping short of it would give them away."""
    filled = arrival.squares
    for other in others(play, arrival):
        if other.fighter and other.at and other.at in filled and other.unseen:
            free = play.ground_of(other).free_near(other.at, taken_by_anyone(play, other))
            other.fighter.at = free
