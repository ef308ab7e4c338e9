"""Pace and stance."""

from bot.rules.actions.book import intercepting
from bot.rules.actions.parts import defenses, needs
from bot.rules.actions.parts.action import (
    Act,
    Action,
    Does,
    Need,
    Options,
    effect,
)
from bot.rules.actions.parts.effects import gain, tell
from bot.rules.actions.parts.rolls import Realism
from bot.rules.core import movement, moves, routes, states
from bot.rules.core.movement import NoSprint
from bot.rules.model import conditions as c
from bot.rules.model import limits, squares
from bot.rules.model.events import Gait
from bot.rules.model.order import Part
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase

MOVING = tags(Tag.MOVE, Tag.ON_FOOT, Tag.STEADY)
PACE_SET_BY = {
    "Do Nothing": Pace.STILL,
    "Walk": Pace.WALK,
    "Double-Time": Pace.DOUBLE_TIME,
    "Sprint": Pace.SPRINT,
}
_DIVE_YARDS = 3
_ATHLETICS = ((defenses.ATHLETICS,),)

NO_PACE_YET = Need(
    "no other pace this round",
    lambda act: (
        not (act.actor.fighter and act.play.turns_of(act.actor))
        or (act.actor.pace is Pace.STILL and act.actor.fighter.stride.pace is Pace.STILL)
        or (act.actor.runner and not act.actor.has(c.SPRINTING))
    ),
    "{actor} has already chosen a pace this round.",
)


def _may_set_pace(act: Act) -> object:
    """With somewhere to go, the same pace goes on, or is raised."""
    if act.order.to and act.actor.at and act.play.turns_of(act.actor):
        return PACE_SET_BY[act.action.label] in routes.open_paces(act.actor)
    return act.actor.runner or NO_PACE_YET.holds(act)


def _is_a_way(act: Act) -> bool:
    play, mover, goal = act.play, act.actor, act.order.to
    if not goal:
        return True
    route = routes.to_square(play, mover, goal) if mover.at and not mover.runner else None
    left = routes.feet_left(play, mover, PACE_SET_BY[act.action.label]) if route else 0
    return bool(
        route
        and routes.within_budget(play, mover, route, left).steps
        and not routes.is_barred(mover, route)
    )


_A_WAY = Need(
    "a way there, and yards left",
    _is_a_way,
    "{actor} can get no farther that way this turn.",
)
_ON_LAND = Need(
    "dry land, on a map",
    lambda act: act.actor.runner or not moves.is_in_water(act.play, act.actor),
    "{actor} is in the water.",
    advice="/move swims, for 4 AP.",
)
_MAY_SET_PACE = Need(NO_PACE_YET.text, _may_set_pace, NO_PACE_YET.refusal)
_LIGHT_ENOUGH = Need(
    "less than a Heavy load",
    lambda act: movement.sprint_hindrance(act.actor, act.play.tables) is not NoSprint.HEAVY,
    "{actor} carries too much to Sprint.",
    advice="Drop some of it with /chase drop.",
)
_FAST_ENOUGH = Need(
    "the Speed and the legs for it",
    lambda act: movement.sprint_hindrance(act.actor, act.play.tables) in {None, NoSprint.HEAVY},
    "{actor} is too slow for a Sprint, which costs 4 AP.",
    advice="Choose Double-Time.",
)
_HANDS_OFF = Need(
    "no hold on anyone",
    lambda act: not states.held_by(act.play, act.actor),
    "{actor} cannot Sprint while holding someone.",
    remedy="Release",
)


def cover_ground(act: Act, pace: Pace, share: int = 1) -> None:
    movement.lean_on_movement(act.play, act.actor)
    yards = -(-movement.yards(act.actor, pace, act.play.tables) // share)
    act.play.note(f"{act.actor} covers up to {yards} yd.", Outcome.MOVED, amount=yards)


def _at(pace: Pace, text: str) -> Does:
    def apply(act: Act) -> None:
        if act.actor.runner:
            chase.declare(act.play, act.actor, pace)
        elif pace is not Pace.STILL:
            if act.actor.pace is not pace:
                chase.set_pace(act.play, act.actor, pace)
            if not act.order.to:
                cover_ground(act, pace)

    return Does(text, apply)


def special_pace(kind: c.Kind, share: int = 1) -> Does:
    def apply(act: Act) -> None:
        chase.set_pace(act.play, act.actor, c.PACE_OF[kind])
        states.lose(act.play, act.actor, *c.PACE_OF, quietly=True)
        states.gain(act.play, act.actor, kind)
        cover_ground(act, c.PACE_OF[kind], share)

    return Does(kind.summary, apply)


@effect("Stand, crouch or lie Prone.")
def _change_stance(act: Act) -> None:
    if act.option == "standing":
        states.lose(act.play, act.actor, c.PRONE, c.CROUCHING, quietly=True)
        act.play.note(f"{act.actor} stands.", Outcome.STANDING)
    else:
        states.gain(act.play, act.actor, c.PRONE if act.option == "prone" else c.CROUCHING)
    for other in act.play.characters.values():
        states.remove(
            act.play, other, lambda x: x.is_a(c.REAR_POSITION) and x.other == act.actor.id
        )


def _stance(act: Act) -> str:
    current = act.actor.condition(c.PRONE, c.CROUCHING)
    return current.name if current else "standing"


_SHORTCUTS = {"modest": 3, "dangerous": 6, "extraordinary": 9}


def _shortcut(sign: int) -> Does:
    def apply(act: Act) -> None:
        runner, yards = chase.runner_of(act.actor), _SHORTCUTS[act.option]
        runner.yards += sign * yards
        runner.took_shortcut = True
        verb, outcome = (
            ("gains", Outcome.GAINS_GROUND) if sign > 0 else ("loses", Outcome.LOSES_GROUND)
        )
        act.play.note(f"{act.actor} {verb} {yards} yd this round.", outcome, amount=yards)

    return Does(
        "Gain 3, 6 or 9 yd this round." if sign > 0 else "Lose 3, 6 or 9 yd this round.", apply
    )


NEVER_FREE = range(1, limits.NUMBER + 1)
"""The prices that a player may name for an action that gains something."""


def _sprints_for_free(act: Act) -> bool:
    going_on = act.order.to and act.actor.has(c.SPRINTING)
    return bool(act.actor.runner or act.actor.mount or going_on)


@effect("The actor dives up to 3 yd, beyond the round's pace.")
def _dive(act: Act) -> None:
    play, diver = act.play, act.actor
    if diver.runner:
        diver.runner.dived += _DIVE_YARDS
    elif start := diver.at:
        foes = [foe.at for foe in play.enemies_of(diver) if foe.at and not foe.unseen]
        threat = min(foes, key=start.steps_to, default=start)
        way = (
            squares.heading(start, act.order.to) if act.order.to else squares.heading(threat, start)
        )
        end = moves.along(play, diver, way, 3 * _DIVE_YARDS) or start
        end = end if play.ground_of(diver).holds(end) else start
        moves.move(play, diver, end, Gait.DIVE, squares.feet_between(start, end))
        return
    play.note(f"{diver} dives up to {_DIVE_YARDS} yd.")


def named_price(act: Act) -> int:
    return act.play.number("unpriced_ap") if act.order.amount is None else max(0, act.order.amount)


ACTIONS = (
    Action(
        "Do Nothing / Maintain Non-Defensive Stance",
        ap=0,
        aliases=("Do Nothing",),
        test=Realism((("agility",),), on_request=True, any_skill=True),
        then=(_at(Pace.STILL, "No benefit. In a chase, the runner stands still."),),
        tags=tags(Tag.STEADY),
    ),
    Action(
        "Walk",
        ap=0,
        needs=(_ON_LAND, _MAY_SET_PACE, _A_WAY),
        then=(_at(Pace.WALK, f"Cover the Walking distance. {c.WALKING.summary}"),),
        tags=MOVING,
    ),
    Action(
        "Double-Time",
        ap=0,
        aliases=("Double-Time", "Jog"),
        needs=(_ON_LAND, _MAY_SET_PACE, _A_WAY),
        then=(_at(Pace.DOUBLE_TIME, f"Cover the Double-Time distance. {c.DOUBLE_TIME.summary}"),),
        tags=MOVING | {Tag.RUNNING},
    ),
    Action(
        "Sprint",
        ap=movement.SPRINT_AP,
        # In a chase, declaring the pace pays for it. A mount does its own running.
        price=lambda act: 0 if _sprints_for_free(act) else movement.SPRINT_AP,
        needs=(_ON_LAND, _MAY_SET_PACE, _LIGHT_ENOUGH, _FAST_ENOUGH, _HANDS_OFF, _A_WAY),
        then=(_at(Pace.SPRINT, f"Cover the Sprinting distance. {c.SPRINTING.summary}"),),
        tags=tags(Tag.MOVE, Tag.ON_FOOT, Tag.SPRINT),
    ),
    Action(
        "Careful Step",
        ap=2,
        test=Realism((("agility",),), on_request=True, any_skill=True),
        needs=(NO_PACE_YET,),
        then=(special_pace(c.CAREFUL_STEP, share=2),),
        tags=MOVING | {Tag.BALANCE},
    ),
    Action(
        "Change Stance",
        ap=2,
        options=Options(
            "the new stance",
            ("standing", "crouching", "prone"),
            default=lambda act: "crouching" if _stance(act) == "standing" else "standing",
            shorthands={"Stand Up": "standing", "Crouch": "crouching"},
        ),
        needs=(
            Need(
                "a new stance",
                lambda act: act.option != _stance(act),
                "{actor} is already in that stance.",
            ),
            Need(
                "help, if Immobile",
                lambda act: not act.actor.has(c.IMMOBILE) or act.actor.has(c.ASSISTED),
                "{actor} is Immobile without help.",
                advice="An ally can Assist.",
            ),
            Need(
                "not Restrained",
                lambda act: not act.actor.has(c.RESTRAINED),
                "{actor} is Restrained.",
                remedy="Break Hold",
            ),
        ),
        then=(_change_stance,),
        tags=tags(Tag.STEADY),
    ),
    Action("Drop Prone", ap=1, needs=(needs.not_being(c.PRONE),), then=(gain(c.PRONE),)),
    Action(
        "Dive for Cover",
        ap=2,
        test=Realism(_ATHLETICS, on_request=True),
        then=(_dive, gain(c.IN_COVER)),
        otherwise=(tell("{actor} lands short of cover. The GM may add a Minor wound."),),
        always=(gain(c.PRONE),),
        tags=tags(Tag.MOVE, Tag.JUMPING),
        reads=(Part.SQUARE,),
    ),
    *intercepting.ACTIONS,
    Action(
        "Shortcut (chase)",
        ap="unpriced_ap",
        price=named_price,
        amount="the AP that it costs",
        players_amount=NEVER_FREE,
        aliases=("Shortcut",),
        options=Options("how daring it is", tuple(_SHORTCUTS)),
        test=Realism(_ATHLETICS, any_skill=True),
        needs=(
            Need("a chase", lambda act: act.actor.runner, "{actor} is not in a chase."),
            Need(
                "no other shortcut this round",
                lambda act: not (act.actor.runner and act.actor.runner.took_shortcut),
                "{actor} has taken a shortcut this round.",
                advice="Only the GM can chain them as Parkour.",
            ),
        ),
        then=(_shortcut(1),),
        otherwise=(_shortcut(-1),),
        tags=tags(Tag.MOVE, Tag.RUNNING),
    ),
    Action(
        "Ride or Drive Aggressively",
        ap="aggressive_riding_ap",
        test=Realism((("riding",),), any_skill=True),
        then=(tell("{actor} keeps control."),),
        otherwise=(tell("{actor} loses control, and the GM says what follows."),),
    ),
)
