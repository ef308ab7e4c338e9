"""One pace a round: which paces are still open, and how much ground each has left."""

import math

from bot.rules.core import movement, states
from bot.rules.core.play import Play
from bot.rules.ground.floods import SLACK
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.tags import Tag, Tags, tags
from bot.rules.model.vocabulary import Pace

CONDITION_OF = {Pace.WALK: c.WALKING, Pace.DOUBLE_TIME: c.DOUBLE_TIME, Pace.SPRINT: c.SPRINTING}


def commit(play: Play, actor: Character, roll_tags: Tags) -> None:
    """Record that a roll was judged at the pace that the actor has now."""
    if actor.fighter and play.turns_of(actor):
        stride = actor.fighter.stride
        stride.committed |= bool(roll_tags & {Tag.RANGED, Tag.SPELL})
        stride.struck |= Tag.ATTACK in roll_tags


def _penalty(kind: c.Kind | None, tag: Tag) -> int:
    modifiers = kind.modifiers if kind else ()
    return sum(int(m.amount) for m in modifiers if m.on is c.On.OWN_TN and tag in m.when)


def is_too_late_for(mover: Character, kind: c.Kind) -> bool:
    """Whether moving in this way would have added to the TN of a roll that is already made."""
    if not mover.fighter:
        return False
    stride = mover.fighter.stride
    if stride.settled and kind is c.SPRINTING:
        return True
    current = CONDITION_OF.get(stride.pace)
    made = {Tag.RANGED: stride.committed, Tag.ATTACK: stride.struck}
    return any(_penalty(kind, tag) > _penalty(current, tag) for tag in made if made[tag])


def still_open(mover: Character) -> list[Pace]:
    """The round's pace and any that it can still be raised to, the slowest first."""
    assert mover.fighter
    current = mover.fighter.stride.pace
    if mover.swims:
        candidates = [Pace.WALK]
    elif mover.has(c.CAREFUL_STEP, c.TACTICAL_MOVEMENT) and current is not Pace.STILL:
        candidates = [current]
    else:
        candidates = [pace for pace in CONDITION_OF if not current.is_faster_than(pace)]
    return [pace for pace in candidates if not is_too_late_for(mover, CONDITION_OF[pace])]


def free(mover: Character) -> list[Pace]:
    """The open paces that cost no more AP. That is a Sprint too, once it is paid for."""
    assert mover.fighter
    has_paid = mover.fighter.stride.pace is Pace.SPRINT
    return [pace for pace in still_open(mover) if pace is not Pace.SPRINT or has_paid]


def fastest_free(mover: Character) -> Pace:
    """Stationary, for someone who has shot from a stand."""
    return (Pace.STILL, *free(mover))[-1]


def yards(play: Play, mover: Character, pace: Pace) -> int:
    """A whole round's ground. A Careful Step covers half, rounded up."""
    mount = play.mount_of(mover)
    if mount and states.forbidding(play.rulebook, mount, tags(Tag.MOVE)):
        return 0
    # The rider's sheet has the mount's Speed, even for a viewer to whom the mount's is closed.
    whole = movement.yards(mover, pace, play.tables, legs=mount)
    return math.ceil(whole / 2) if mover.has(c.CAREFUL_STEP) else whole


def feet_left(play: Play, mover: Character, pace: Pace) -> float:
    """Infinity where there are no turns."""
    assert mover.fighter
    if not play.turns_of(mover):
        return math.inf
    stride = mover.fighter.stride
    return 0 if stride.stopped else max(0, 3 * yards(play, mover, pace) - stride.feet)


def slowest_for(play: Play, mover: Character, feet: float) -> Pace | None:
    """The slowest open pace that has this much ground left."""
    enough = (pace for pace in still_open(mover) if feet <= feet_left(play, mover, pace) + SLACK)
    return next(enough, None)


def free_for(play: Play, mover: Character, feet: float) -> Pace | None:
    """The same, unless it would take a Sprint that has not been paid for."""
    pace = slowest_for(play, mover, feet)
    return pace if pace in free(mover) else None
