"""Locks and traps. The book gives their tests (Mechanisms, or Strength) and leaves the TNs open."""

from collections.abc import Iterator

from bot.rules.actions.parts import body
from bot.rules.actions.parts.action import Act, Action, Does, Need, effect
from bot.rules.actions.parts.effects import tell
from bot.rules.actions.parts.rolls import Realism, Varies
from bot.rules.core import distance, prepared
from bot.rules.core.play import Play
from bot.rules.harm import traps
from bot.rules.model.character import Character
from bot.rules.model.maps import DoorState
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sites import Trap
from bot.rules.model.tags import Tag, tags
from bot.rules.rounds import locks, timekeeping
from bot.rules.rounds.locks import Locked

_MECHANISMS = (("mechanisms",),)


def takes(minutes: str) -> Does:
    """`minutes` names a stand-in."""

    def spend(act: Act) -> None:
        scene = act.play.scene_of(act.actor)
        if scene and scene.exploring:
            timekeeping.spend(act.play, scene, 60 * act.play.number(minutes))

    return Does("While exploring, it takes some minutes.", spend)


def _lock(act: Act) -> Locked | None:
    return next(locks.within_reach(act.play, act.actor), None)


def _lock_tn(act: Act) -> int:
    locked = _lock(act)
    usual = act.play.tables.numbers.lock_tn
    return locked.lock.tn if locked and locked.lock.tn and locked.lock.tn != usual else _usual(act)


def _usual(act: Act) -> int:
    return act.play.number("lock_tn")


def _opens(verb: str, door_is_left: DoorState) -> Does:
    def release(act: Act) -> None:
        scene = act.play.scene_of(act.actor)
        if scene and (locked := _lock(act)):
            act.play.note(f"{act.actor} {verb} the {locked.name}.", Outcome.UNLOCKED)
            locks.release(act.play, scene, locked, door_is_left)

    return Does(f"A container is unlocked, and a door is {door_is_left}.", release)


def _trap(play: Play, actor: Character) -> Trap | None:
    here, reach = distance.square_of(actor), distance.reach(play)
    known = prepared.traps_known_to(play, actor)
    return next(
        (x for x in known if here and distance.touches(play, actor, here, x.at, reach)), None
    )


def _trap_tn(act: Act) -> int:
    trap = _trap(act.play, act.actor)
    return trap.find if trap else _usual(act)


@effect("The trap is made safe.")
def _disarm(act: Act) -> None:
    if trap := _trap(act.play, act.actor):
        prepared.progress_of(act.play.scene_of(act.actor)).spent_traps.append(trap.at)
        act.play.note(f"{act.actor} makes the {trap.name} safe.", Outcome.MADE_SAFE)


@effect("An Epic Failure springs it.")
def _slip(act: Act) -> None:
    if act.check.epic_failure and (trap := _trap(act.play, act.actor)):
        traps.spring(act.play, act.actor, trap)


_A_LOCK = Need(
    "a locked door or container within reach", _lock, "{actor} has no lock within reach."
)
PICK_LOCK = Action(
    "Pick Lock",
    ap="lock_ap",
    body=body.HANDIWORK,
    test=Realism(_MECHANISMS, Varies("the lock's TN", _lock_tn)),
    needs=(
        _A_LOCK,
        Need(
            "a lock that can be picked",
            lambda act: not (locked := _lock(act)) or locked.lock.tn,
            "That lock cannot be picked. It takes its key, or force.",
            remedy="Force Lock",
        ),
    ),
    then=(_opens("unlocks", DoorState.CLOSED),),
    otherwise=(tell("The lock holds."),),
    always=(takes("lock_minutes"),),
    tags=tags(Tag.HANDS),
)
FORCE_LOCK = Action(
    "Force Lock",
    ap="lock_ap",
    body=body.Demand(body.Hands.NONE, body.Posture.UPRIGHT, moves=False),
    test=Realism(
        (("strength",),), Varies("a stand-in TN", lambda act: act.play.number("force_tn"))
    ),
    needs=(_A_LOCK,),
    then=(_opens("breaks open", DoorState.BROKEN),),
    otherwise=(tell("The lock holds."),),
    always=(takes("lock_minutes"),),
)
DISARM_TRAP = Action(
    "Make Trap Safe",
    ap="lock_ap",
    body=body.HANDIWORK,
    test=Realism(_MECHANISMS, Varies("the TN that it took to find it", _trap_tn)),
    needs=(
        Need(
            "a known trap within reach",
            lambda act: _trap(act.play, act.actor),
            "{actor} knows of no trap within reach.",
            remedy="Search",
        ),
    ),
    then=(_disarm,),
    otherwise=(_slip,),
    always=(takes("lock_minutes"),),
    tags=tags(Tag.HANDS),
)
ACTIONS = (PICK_LOCK, FORCE_LOCK, DISARM_TRAP)


def called_for(play: Play, actor: Character) -> Iterator[str]:
    """Those of these actions that a turn card offers."""
    tried = prepared.progress_of(play.scene_of(actor)).tried_locks
    if tried and any(locked.at in tried for locked in locks.within_reach(play, actor)):
        yield from (PICK_LOCK.label, FORCE_LOCK.label)
    if _trap(play, actor):
        yield DISARM_TRAP.label
