"""Gaining and losing conditions, and ending those that no longer make sense."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot.rules.core import distance, hands, riding, space, support
from bot.rules.core.play import Play
from bot.rules.model import causes, clock, limits
from bot.rules.model import conditions as c
from bot.rules.model.bodies import Body, Size
from bot.rules.model.character import Character
from bot.rules.model.conditions import Grip, Kind, Lasts, Limbs, Rests
from bot.rules.model.events import Changed
from bot.rules.model.rulebook import Rulebook
from bot.rules.model.sheet import Condition, Edge, Timer
from bot.rules.model.tags import Tags
from bot.rules.model.vocabulary import Location, Pace
from bot.text.refusal import Refusal

_BY_THE_TURN = {Lasts.OWN_END, Lasts.TURN}
_REPLACEMENTS_KEPT = 4
_WIDE = {Size.LARGE, Size.HUGE}


def turns_of_own(play: Play, character: Character, count: int) -> Timer:
    """Runs through `count` more of a character's turns, not counting the one under way."""
    under_way = _is_mid_turn(play, character)
    return Timer(edge=Edge.TURN_END, whose=character.id, count=count + under_way)


def _is_mid_turn(play: Play, character: Character) -> bool:
    """Whether a turn has begun and has yet to end, even one that is on hold."""
    scene = play.scene_of(character)
    if not (scene and scene.round):
        return False
    begun = any(character.id in turn for turn in (scene.current, *scene.suspended))
    return begun or character.has(c.WAITING) or play.is_turn_of(character)


def _timer(play: Play, kind: Kind, bearer: Character, other: Character | None) -> Timer | None:
    match kind.lasts:
        case Lasts.OWN_START:
            return Timer(edge=Edge.TURN_START, whose=bearer.id)
        case Lasts.OWN_END:
            return turns_of_own(play, bearer, 1)
        case Lasts.OTHER_START:
            return Timer(edge=Edge.TURN_START, whose=(other or bearer).id)
        case Lasts.TURN:
            scene = play.turns_of(bearer)
            acting = scene.current if scene and scene.current else [bearer.id]
            whose = other.id if other and other.id in acting else acting[0]
            return Timer(edge=Edge.TURN_END, whose=whose)
        case Lasts.ROUND:
            return Timer(edge=Edge.ROUND_END)
        case Lasts.SCENE:
            return Timer(edge=Edge.SCENE_END)
        case Lasts.REST:
            return Timer(edge=Edge.REST)
    if kind.hours:
        return Timer(edge=Edge.HOUR, count=play.unheard().amount(kind.hours))
    return turns_of_own(play, bearer, play.amount(kind.rounds)) if kind.rounds else None


def timer_of(play: Play, bearer: Character, condition: Condition) -> Timer | None:
    """One that was written on a sheet by hand, or by an earlier version, has its kind's."""
    kind = play.kind(condition)
    if condition.timer or not kind:
        return condition.timer
    return _timer(play.unheard(), kind, bearer, play.find(condition.other))


def is_outdone(bearer: Character, kind: Kind) -> bool:
    return bool(kind.yields_to) and any(one.name == kind.yields_to for one in bearer.conditions)


def gain(
    play: Play,
    bearer: Character,
    kind: Kind,
    other: Character | None = None,
    *,
    amount: int = 0,
    note: str = "",
    timer: Timer | None = None,
    quietly: bool = False,
    limbs: Limbs | None = None,
    grip: Grip | None = None,
    location: Location | None = None,
    tactic: str | None = None,
) -> Condition:
    """Give a condition, replacing its earlier instance and the rest of its group."""
    other_id = other.id if other else None

    def replaced(old: Condition) -> bool:
        same_link = not kind.link or old.other in {other_id, None}
        old_kind = play.kind(old)
        if kind.group and old_kind and old_kind.group == kind.group:
            return same_link or kind not in c.HOLDS  # Several can have hold of one character.
        return old_kind is kind and same_link and old.tactic == tactic

    condition = Condition(
        name=kind.id,
        other=other_id,
        amount=amount,
        note=note[: limits.NOTE],
        timer=timer or _timer(play, kind, bearer, other),
        secret=play.secret,
        limbs=limbs,
        grip=grip,
        location=location,
        tactic=tactic,
    )
    return add(play, bearer, condition, replacing=replaced, quietly=quietly or kind.bookkeeping)


def sustain(play: Play, bearer: Character, kind: Kind, *, quietly: bool = False) -> None:
    """Give a condition. One that is borne already keeps its timer, and has a second cause."""
    if borne := bearer.condition(kind):
        borne.cause = causes.either(borne.cause, play.cause())
    else:
        gain(play, bearer, kind, quietly=quietly)


def add(
    play: Play,
    bearer: Character,
    condition: Condition,
    *,
    replacing: Callable[[Condition], bool] | None = None,
    quietly: bool = False,
) -> Condition:
    """The one way for a condition to begin, so that each records its cause."""
    replaced = remove(play, bearer, replacing, quietly=True) if replacing else []
    # A void gives back no AP and no movement, so what keeps count of those stays too.
    if not (condition.bookkeeping or condition.kind in c.PACE_OF):
        condition.cause = play.cause()
    if condition.cause:
        condition.replaced = _recent(replaced, _REPLACEMENTS_KEPT)
    shown = [old for old in bearer.conditions if not old.bookkeeping]
    if play.kind(condition) is None and len(shown) >= limits.CONDITIONS:
        raise Refusal(f"{bearer} has {len(shown)} conditions. Clear one with /heal condition.")
    bearer.conditions.append(condition)
    if not quietly:
        _report(play, bearer, condition, gained=True)
    return condition


def _recent(replaced: list[Condition], depth: int) -> list[Condition]:
    """Cut a line of replacements short, so that it cannot grow without end."""
    for condition in replaced:
        condition.replaced = _recent(condition.replaced, depth - 1) if depth > 1 else []
    return replaced


def restore(play: Play, bearer: Character, condition: Condition) -> None:
    """Put back a condition that voided harm had ended, with the cause that it had."""
    bearer.conditions.append(condition)
    _report(play, bearer, condition, gained=True)


def _report(play: Play, bearer: Character, condition: Condition, *, gained: bool) -> None:
    label, detail = play.label(condition), describe(play, condition) if gained else ""
    play.emit(
        Changed(who=str(bearer), id=condition.name, condition=label, gained=gained, detail=detail)
    )


def describe(play: Play, condition: Condition) -> str:
    """What sets this instance apart, such as "by Kael (rear)"."""
    kind, other = play.kind(condition), play.find(condition.other)
    parts = [f"{kind.link} {other}"] if kind and kind.link and other else []
    if kind and kind.stacks_to and condition.amount > 1:
        parts.append(f"×{condition.amount}")
    details = (
        condition.limbs,
        condition.grip,
        condition.location and (other.body if other else Body.HUMAN).name_of(condition.location),
        "" if condition.secret else condition.note,
    )
    asides = list(dict.fromkeys(str(detail) for detail in details if detail))
    if condition.applies_to:
        where = ", ".join(play.tables.stats.label(tag) for tag in condition.applies_to)
        asides.append(f"{condition.amount:+} {'to' if condition.on_total else 'TN on'} {where}")
    asides += _ending(play, condition)
    return " ".join([*parts, f"({'; '.join(asides)})"] if asides else parts)


def _ending(play: Play, condition: Condition) -> list[str]:
    """What ends it, unless its kind says all there is to say."""
    kind, timer = play.kind(condition), condition.timer
    if timer is None:
        return ["until treated"] if condition.until_treated else []
    if timer.edge is Edge.HOUR and not condition.is_a(c.UNCONSCIOUS, c.COLLAPSED):
        return [f"for {clock.span(timer.count)}"]
    if timer.edge is Edge.SCENE_END and not kind:
        return [Lasts.SCENE.value]
    routine = kind is not None and (kind is c.BLEEDING or kind.lasts in _BY_THE_TURN)
    if timer.edge is not Edge.TURN_END or routine:
        return []
    whose = play.find(timer.whose)
    left = timer.count - bool(whose and _is_mid_turn(play, whose))
    return [f"{left} more round{'' if left == 1 else 's'}" if left else "ends this turn"]


def remove(
    play: Play, bearer: Character, ends: Callable[[Condition], bool], *, quietly: bool = False
) -> list[Condition]:
    gone = [condition for condition in bearer.conditions if ends(condition)]
    if gone:
        bearer.conditions = [old for old in bearer.conditions if all(old is not g for g in gone)]
    for condition in gone:
        if not quietly and not condition.bookkeeping:
            _report(play, bearer, condition, gained=False)
            play.events[-1].gm_only = condition.is_concealed
    return gone


def lose(
    play: Play,
    bearer: Character,
    *kinds: Kind,
    other: Character | None = None,
    quietly: bool = False,
) -> list[Condition]:
    def ends(condition: Condition) -> bool:
        return condition.is_a(*kinds) and (other is None or condition.other in {other.id, None})

    return remove(play, bearer, ends, quietly=quietly)


def held_by(play: Play, holder: Character) -> list[Character]:
    return [
        character
        for character in play.characters.values()
        if character.conditions
        and any(hold.other == holder.id and hold.is_a(*c.HOLDS) for hold in character.conditions)
    ]


def let_go(play: Play, holder: Character, kinds: tuple[Kind, ...] = (*c.HOLDS, c.HOSTAGE)) -> None:
    """End the holds and Execution Positions that a character keeps up."""
    for character in play.characters.values():
        remove(play, character, lambda x: x.is_a(*kinds) and x.other == holder.id)


def impose(
    play: Play,
    bearer: Character,
    kind: Kind,
    other: Character | None,
    **details: Any,  # noqa: ANN401
) -> None:
    """The GM sets a condition directly. `details` are as for `gain`."""
    if other is bearer:
        raise Refusal(f"{bearer} cannot be both ends of that. Name someone else in by.")
    if kind is c.PRONE:
        let_go(play, bearer)
    gain(play, bearer, kind, other, **details)


def halt(play: Play, character: Character) -> None:
    """End a character's movement. A Sprint's AP stay spent."""
    lose(play, character, *c.PACE_OF, c.EVADING, quietly=True)
    if fighter := character.fighter:
        fighter.stride.stopped = fighter.stride.pace is not Pace.STILL
    if character.runner:
        character.runner.stopped = True


def unsettle(play: Play, mover: Character, *, parts: bool) -> None:
    """End whatever rested on where someone stood.

    `parts` is for a move that leaves others behind even where no distance is known.
    """
    along = {mover.id, *(one.id for one in held_by(play, mover) if not parts)}

    def ends(bearer: Character, condition: Condition) -> bool:
        kind, other = play.kind(condition), play.find(condition.other)
        if not kind or kind.rests is Rests.ANYWHERE:
            return False
        if kind.rests is Rests.IN_PLACE or other is None:
            return bearer is mover and (parts or kind.rests is Rests.IN_PLACE)
        if mover.id not in {bearer.id, other.id} or {bearer.id, other.id} <= along:
            return False
        unknown = distance.feet(play, bearer, other) is None
        return kind.rests is Rests.BOTH_STILL or (parts and (unknown or kind in c.HOLDS))

    for bearer in play.characters.values():
        if bearer.conditions and (bearer is mover or mover.id in bearer.links):
            remove(play, bearer, partial(ends, bearer))
    _follow_support(play)


def knock_down(play: Play, character: Character) -> None:
    halt(play, character)
    gain(play, character, c.PRONE)
    lose(play, character, c.BRACED)
    let_go(play, character)


def mount(play: Play, rider: Character, creature: Character) -> None:
    """Seat a rider. Any mount that they had is left behind."""
    if creature.secret and not rider.secret:
        raise Refusal(f"The party does not know of {creature}. Reveal it first, with /npc set.")
    gain(play, rider, c.MOUNTED, creature)
    unsettle(play, rider, parts=False)


def dismount(play: Play, rider: Character) -> None:
    """The pace was the mount's, so it ends."""
    lose(play, rider, c.MOUNTED)
    rider.mount = None
    halt(play, rider)
    unsettle(play, rider, parts=False)


def unhorse(play: Play, rider: Character) -> None:
    """Throw a rider to the ground. `unhorsing.land` deals the harm of the fall."""
    if not (rider.fighter and play.mount_of(rider)):
        return
    rider.fighter.falling = play.number("saddle_feet")
    play.note(f"{rider} is unhorsed, and falls {rider.fighter.falling} ft.")
    play.events[-1].gm_only = rider.unseen
    if rider.has(c.PRONE):
        halt(play, rider)
    else:
        knock_down(play, rider)
    lose(play, rider, c.MOUNTED, quietly=True)
    riding.follow(play)


def forbidding(
    rulebook: Rulebook[Any], character: Character, action_tags: Tags
) -> Condition | None:
    for condition in character.conditions:
        kind = rulebook.kind(condition.name)
        forbids = kind.forbids if kind and not is_outdone(character, kind) else frozenset()
        if kind is c.BOUND:
            forbids |= (condition.limbs or Limbs.HANDS).forbids
        if forbids & action_tags:
            return condition
    return None


def tidy(play: Play) -> None:
    """End every state whose support is gone, and then whatever rested on those."""
    for character in play.characters.values():
        hands.mend(character)
    _follow_support(play)
    for bearer in play.characters.values():
        if bearer.pending and bearer.down:
            bearer.pending = None
            play.note(f"{bearer} is down, so the unfinished action is lost.")


def _is_simply_placed(character: Character) -> bool:
    """Whether it fills one square at most, and has nothing to do with a saddle."""
    if not (fighter := character.fighter):
        return True
    is_paired = fighter.rides or fighter.rider or character.has(c.MOUNTED)
    return not (is_paired or fighter.spread or character.size in _WIDE)


def _keep_places(play: Play) -> None:
    if all(map(_is_simply_placed, play.characters.values())):
        return
    riding.follow(play)
    space.refit(play)
    for rider in play.characters.values():
        riding.carry(play, rider)


def _follow_support(play: Play) -> None:
    for rider in riding.unseated(play):
        unhorse(play, rider)
    _keep_places(play)
    if _end_the_unsupported(play):
        _keep_places(play)
    # A new grip may have taken the hand of a weapon that was keeping something up.
    if support.follow_holds(play) and _end_the_unsupported(play):
        support.follow_holds(play)


def _end_the_unsupported(play: Play) -> bool:
    """Returns whether anything ended."""
    ended = False
    for bearer in play.characters.values():
        if bearer.conditions:
            is_gone = partial(support.is_gone, play, bearer)
            ended |= bool(remove(play, bearer, is_gone, quietly=bearer.down))
    if ended:
        _end_the_unsupported(play)
    return ended
