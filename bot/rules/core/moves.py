"""The one way to move a character, whether they walk, dive, or are pushed, thrown or dragged."""

from bot.rules.core import distance, fog, heights, prepared, riding, space, states
from bot.rules.core.play import Play
from bot.rules.ground.ground import Ground
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.events import Gait, Leaned, Moved
from bot.rules.model.squares import Point, Square
from bot.rules.model.vocabulary import Pace
from bot.text.refusal import Refusal

GAITS = {Pace.WALK: Gait.WALK, Pace.DOUBLE_TIME: Gait.DOUBLE_TIME, Pace.SPRINT: Gait.SPRINT}
_ON_FOOT = {Gait.WALK, Gait.DOUBLE_TIME}
_ONE_STEP = 7.5
"""In feet, enough for a diagonal."""


def free_square(ground: Ground, near: Square, busy: set[Square]) -> Square:
    """The nearest square that is not busy. A full map is refused, since no two share a square."""
    if square := ground.free_near(near, busy):
        return square
    raise Refusal(
        "This map has no free square left. Bring in fewer, take someone out with /scene remove, "
        "or lay a larger map."
    )


def step_aside(play: Play, mover: Character, came_from: Square, foe: Character | None) -> None:
    """Get off the square of someone who was being passed, staying in reach of a foe if possible."""
    here = mover.at
    busy = space.taken_by_anyone(play, mover)
    if not (here and mover.alive and here in busy):
        return
    ground = play.ground_of(mover)
    posts = foe.squares if foe else []
    steps_away = min(map(here.steps_to, posts), default=0)

    def merit(square: Square) -> tuple[bool, float]:
        is_in_reach = any(post.steps_to(square) <= steps_away for post in posts)
        return not is_in_reach, squares.feet_between(came_from, square)

    near = ground.reachable(here, _ONE_STEP, posts).keys() - busy
    back = came_from if came_from not in busy else free_square(ground, came_from, busy)
    move(play, mover, min(sorted(near), key=merit, default=back), Gait.PLACED, 0)


def move(
    play: Play,
    mover: Character,
    to: Square | None,
    gait: Gait,
    feet: float,
    *,
    quietly: bool = False,
) -> None:
    """`to` is None where they have no square. Whoever they hold on foot comes along."""
    mover = play.rider_of(mover) or mover
    fighter, came_from, was_in_water = mover.fighter, mover.at, is_in_water(play, mover)
    if fighter and to:
        if to != came_from:
            fighter.height = heights.on_arrival(play, mover, to, gait)
            fighter.blundered = _blunders(play, mover, to, gait)
        space.stand(play, mover, to)
        space.make_room(play, mover)
        riding.carry(play, mover)
        fog.lift(play, play.scene_of(mover))
        if gait is not Gait.PLACED and not quietly:
            _report(play, mover, gait, feet)
        wet_or_dry(play, mover, was_in_water=was_in_water)
    for held in _taken_along(play, mover, gait):
        if to and came_from and held.fighter and held.at and held is not play.mount_of(mover):
            states.unhorse(play, play.rider_of(held) or held)
            behind = squares.nearest(
                squares.ahead(to, squares.heading(to, came_from), squares.FEET)
            )
            ground, busy = play.ground_of(mover), space.taken(play, held)
            fits = ground.can_step(to, behind) and behind not in busy
            was_wet = is_in_water(play, held)
            space.stand(play, held, behind if fits else free_square(ground, to, busy | {to}))
            space.make_room(play, held)
            _report(play, held, Gait.DRAGGED, feet)
            wet_or_dry(play, held, was_in_water=was_wet)
    states.unsettle(play, mover, parts=gait not in _ON_FOOT and gait is not Gait.PLACED)


def _blunders(play: Play, mover: Character, to: Square, gait: Gait) -> bool:
    """Whether they come onto a trap. One who knows of it steps with care, unless forced there."""
    if gait in {Gait.PUSHED, Gait.THROWN}:
        return any(trap.at == to for trap in prepared.armed_traps(play, play.scene_of(mover)))
    return gait is not Gait.PLACED and to in prepared.traps_unknown_to(play, mover)


def _taken_along(play: Play, mover: Character, gait: Gait) -> list[Character]:
    if gait is Gait.SWIM:
        return [x for x in play.characters.values() if x.has(c.HELD_AFLOAT, other=mover)]
    return states.held_by(play, mover) if gait in _ON_FOOT else []


def is_in_water(play: Play, character: Character) -> bool:
    return character.at is not None and play.ground_of(character).is_water(character.at)


def wet_or_dry(play: Play, character: Character, *, was_in_water: bool) -> None:
    """A swim that the map never called for is the GM's, and is left alone."""
    if not is_in_water(play, character):
        if was_in_water:
            states.lose(play, character, c.SWIMMING, c.UNDERWATER)
    elif not character.swims:
        states.gain(play, character, c.SWIMMING)
        states.gain(play, character, c.AFLOAT)


def _report(play: Play, mover: Character, gait: Gait, feet: float) -> None:
    """A move that was planned again on the way reads as one."""
    last = next((e for e in reversed(play.events) if not isinstance(e, Leaned)), None)
    if isinstance(last, Moved) and (last.subject, last.gait) == (mover.id, gait):
        last.feet, last.gm_only = last.feet + round(feet), mover.unseen
    else:
        play.emit(Moved(who=str(mover), gait=gait, feet=round(feet), gm_only=mover.unseen))


def along(play: Play, mover: Character, way: Point, feet: float) -> Square | None:
    """How far a straight line takes them, short of any wall or anyone who is in the way."""
    end, busy = mover.at, space.taken(play, mover)
    for square in play.ground_of(mover).straight(end, way, feet) if end else ():
        if square in busy:
            break
        end = square
    return end


def force(
    play: Play,
    victim: Character,
    by: Character,
    feet: int,
    gait: Gait,
    toward: Square | None = None,
) -> int | None:
    """Drive someone away. Returns the feet that they went, if that is known.

    A rider is driven off their mount, and a mount takes its rider along.
    """
    if play.mount_of(victim):
        _force_from_the_saddle(play, victim, by)
    victim = play.rider_of(victim) or victim
    is_on_the_ground = distance.square_of(victim) and distance.square_of(by)
    in_a_chase = victim.runner and by.runner and not is_on_the_ground
    if in_a_chase and distance.feet(play, victim, by) is not None:
        _open_the_gap(play, victim, by, squares.yards(feet))
    elif (start := victim.at) and by.at:
        away = squares.heading(squares.middle(by.squares), squares.middle(victim.squares))
        way = squares.heading(start, toward) if toward else away
        end = _slide(play, victim, way, feet)
        move(play, victim, end, gait, squares.feet_between(start, end))
        return round(squares.feet_between(start, end))
    move(play, victim, None, gait, feet)
    return None


def _force_from_the_saddle(play: Play, rider: Character, by: Character) -> None:
    """They come down on the far side of the mount, so that it does not stop them."""
    mount = play.mount_of(rider)
    states.unhorse(play, rider)
    if not (mount and mount.at and distance.square_of(rider) and by.at):
        return
    way = squares.heading(squares.middle(by.squares), squares.middle(mount.squares))
    beyond = squares.ahead(
        squares.middle(mount.squares), way, squares.FEET * space.side(play, mount)
    )
    free = sorted(space.beside(play.ground_of(rider), mount.squares) - space.taken(play, rider))
    if free:
        space.stand(play, rider, min(free, key=lambda at: squares.feet_between(beyond, at)))


def _slide(play: Play, victim: Character, way: Point, feet: float) -> Square:
    """As `along`, for a whole body: it stops when any part of it meets a wall or someone else."""
    assert victim.fighter
    assert victim.at
    end = victim.at
    ground = play.ground_of(victim)
    busy = space.taken(play, victim)
    for square in ground.straight(end, way, feet):
        parts = [(end.plus(offset), square.plus(offset)) for offset in victim.fighter.spread]
        is_stopped = any(
            to in busy or not (ground.is_passable(at, to) and (ground.holds(to) or ground.drop(to)))
            for at, to in parts
        )
        if square in busy or is_stopped:
            break
        end = square
    return end


def _open_the_gap(play: Play, victim: Character, by: Character, yards: int) -> None:
    assert victim.runner
    assert by.runner
    if not victim.runner.quarry:
        ahead = victim.runner.gap < by.runner.gap
        victim.runner.gap = max(0, victim.runner.gap + (-yards if ahead else yards))
        return
    victim.runner.ran += yards
    for one in play.fighters(play.scene_of(victim)):
        if one is not victim and one.runner and distance.quarry_of(play, one) is victim:
            one.runner.gap += yards
