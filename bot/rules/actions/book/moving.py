"""Pace and stance."""

from bot.rules.actions.book import intercepting, mounting
from bot.rules.actions.parts import body, courses, defenses, needs
from bot.rules.actions.parts.action import (
    Act,
    Action,
    Does,
    Need,
    Options,
    effect,
)
from bot.rules.actions.parts.effects import gain, tell
from bot.rules.actions.parts.footing import in_time_for
from bot.rules.actions.parts.rolls import Realism
from bot.rules.core import distance, movement, moves, paces, routes, states, support
from bot.rules.core.movement import NoSprint
from bot.rules.ground.floods import AROUND, Route
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.events import Gait
from bot.rules.model.order import Part
from bot.rules.model.outcomes import Outcome
from bot.rules.model.squares import Square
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
    """With a square, the same pace goes on to somewhere, or is raised."""
    mover = act.actor
    pace = PACE_SET_BY[act.action.label]
    if mover.fighter and mover.at and not mover.runner and act.play.turns_of(mover):
        is_news = act.order.to or pace is not mover.fighter.stride.pace
        return is_news and pace in paces.still_open(mover)
    return mover.runner or NO_PACE_YET.holds(act)


def pace_of(act: Act) -> Pace:
    """The pace at which an action goes to a square."""
    if act.action.label in PACE_SET_BY:
        return PACE_SET_BY[act.action.label]
    if Tag.RUNNING in act.action.tags:
        return Pace.DOUBLE_TIME
    return Pace.WALK if act.actor.swims or act.actor.pace is Pace.STILL else act.actor.pace


def _is_a_way(act: Act) -> bool:
    play, mover, goal = act.play, act.actor, act.order.to
    if not goal:
        return True
    route = routes.toward(play, mover, goal).route if mover.at and not mover.runner else None
    left = paces.feet_left(play, mover, pace_of(act)) if route else 0
    return bool(
        route
        and routes.within_budget(play, mover, route, left).steps
        and not routes.is_barred(mover, route)
    )


def _hindrance(act: Act) -> NoSprint | None:
    return movement.sprint_hindrance(act.actor, act.play.tables, legs=act.play.mount_of(act.actor))


A_WAY = Need(
    "a way there, and yards left",
    _is_a_way,
    "{actor} can get no farther that way this turn.",
)
ON_LAND = Need(
    "dry land, on a map",
    lambda act: act.actor.runner or not moves.is_in_water(act.play, act.actor),
    "{actor} is in the water.",
    advice="/move swims, for 4 AP.",
)
_MAY_SET_PACE = Need(NO_PACE_YET.text, _may_set_pace, NO_PACE_YET.refusal)
_LIGHT_ENOUGH = Need(
    "less than a Heavy load",
    lambda act: _hindrance(act) is not NoSprint.HEAVY,
    "{actor} carries too much to Sprint.",
    advice="Drop some of it with /chase drop.",
)
_FAST_ENOUGH = Need(
    "the Speed and the legs for it",
    lambda act: _hindrance(act) in {None, NoSprint.HEAVY},
    "{actor} is too slow for a Sprint, which costs 4 AP.",
    advice="Choose Double-Time.",
)
_HANDS_OFF = Need(
    "no hold on anyone",
    lambda act: not states.held_by(act.play, act.actor),
    "{actor} cannot Sprint while holding someone.",
    remedy="Release",
)


def cover_ground(act: Act, pace: Pace) -> None:
    """Say how far a pace goes, where no square is named."""
    if act.order.to:
        return
    movement.lean_on_movement(act.play, act.actor)
    yards = paces.yards(act.play, act.actor, pace)
    if act.actor.at:
        act.play.note(f"{act.actor} may cover {yards} yd.", Outcome.DECLARED, amount=yards)
    else:
        act.play.note(f"{act.actor} covers up to {yards} yd.", Outcome.MOVED, amount=yards)


def _at(pace: Pace, text: str) -> Does:
    def apply(act: Act) -> None:
        if act.actor.runner:
            chase.declare(act.play, act.actor, pace)
        elif pace is not Pace.STILL:
            if act.actor.pace is not pace:
                chase.set_pace(act.play, act.actor, pace)
            cover_ground(act, pace)

    return Does(text, apply)


def special_pace(kind: c.Kind) -> Does:
    def apply(act: Act) -> None:
        chase.set_pace(act.play, act.actor, c.PACE_OF[kind])
        states.lose(act.play, act.actor, *c.PACE_OF, quietly=True)
        states.gain(act.play, act.actor, kind)
        cover_ground(act, c.PACE_OF[kind])

    return Does(kind.summary, apply)


@effect("Stand, crouch or lie Prone.")
def _change_stance(act: Act) -> None:
    if act.option == "standing":
        states.lose(act.play, act.actor, c.PRONE, c.CROUCHING, quietly=True)
        act.play.note(f"{act.actor} stands.", Outcome.STANDING)
    else:
        states.gain(act.play, act.actor, c.PRONE if act.option == "prone" else c.CROUCHING)
    for other in act.play.characters.values():
        if not support.cannot_turn(act.actor, other):
            states.remove(
                act.play, other, lambda x: x.is_a(c.REAR_POSITION) and x.other == act.actor.id
            )


_NOT_HELD_STILL = Need(
    "not Restrained or Helpless",
    lambda act: not act.actor.has(c.RESTRAINED, c.HELPLESS),
    "{actor} is Restrained, or Helpless.",
    remedy="Break Hold",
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


def _shelters(act: Act, square: Square) -> int:
    """From how many foes a square has cover. With none in view, whether anything is beside it."""
    ground = act.play.ground_of(act.actor)
    if foes := courses.foes_squares(act):
        return sum(ground.gives_cover(at, square) or not ground.is_clear(at, square) for at in foes)
    beside = (Square(square.x + x, square.y + y) for x, y in AROUND)
    return any(ground.is_low(at) or not ground.is_clear(square, at) for at in beside)


def _dive_course(act: Act) -> Route | None:
    """To the square named, or else to the best cover, and then away from the nearest foe."""

    def merit(route: Route) -> tuple[int, float]:
        return _shelters(act, route.end), courses.feet_from_foes(act, route.end)

    lines = courses.lines_around(act, 3 * _DIVE_YARDS)
    best = max((x for x in lines if not routes.is_barred(act.actor, x)), key=merit, default=None)
    if best and not act.order.to and _shelters(act, best.start) > _shelters(act, best.end):
        return None
    return best


@effect("")
def _take_cover(act: Act) -> None:
    """With no map, the table is trusted that there is something to get behind."""
    diver = act.actor
    square = distance.square_of(diver)
    if square and not act.play.ground_of(diver).is_endless and not _shelters(act, square):
        act.play.note(f"There is no cover here for {diver}.")
    else:
        states.gain(act.play, diver, c.IN_COVER)


@effect("")
def _dive_in_place(act: Act) -> None:
    diver = act.actor
    if not distance.square_of(diver):
        act.play.note(f"{diver} dives up to {_DIVE_YARDS} yd.")
    if diver.runner and not diver.runner.on_map:
        diver.runner.dived += _DIVE_YARDS
    _take_cover(act)


_DIVE = courses.Goes(
    "The actor dives up to 3 yd, beyond the round's pace, and is In Cover unless a map shows none.",
    Gait.DIVE,
    _dive_course,
    _dive_in_place,
    _take_cover,
)


def named_price(act: Act) -> int:
    return act.play.number("unpriced_ap") if act.order.amount is None else max(0, act.order.amount)


ACTIONS = (
    Action(
        "Do Nothing / Maintain Non-Defensive Stance",
        ap=0,
        body=body.UNHANDED,
        aliases=("Do Nothing",),
        test=Realism((("agility",),), on_request=True, any_skill=True),
        then=(_at(Pace.STILL, "No benefit. In a chase, the runner stands still."),),
        tags=tags(Tag.STEADY),
    ),
    Action(
        "Walk",
        ap=0,
        body=body.CRAWLING,
        needs=(ON_LAND, in_time_for(c.WALKING), _MAY_SET_PACE, A_WAY),
        then=(_at(Pace.WALK, f"Cover the Walking distance. {c.WALKING.summary}"),),
        tags=MOVING,
    ),
    Action(
        "Double-Time",
        ap=0,
        body=body.FOOTWORK,
        aliases=("Double-Time", "Jog"),
        needs=(ON_LAND, in_time_for(c.DOUBLE_TIME), _MAY_SET_PACE, A_WAY),
        then=(_at(Pace.DOUBLE_TIME, f"Cover the Double-Time distance. {c.DOUBLE_TIME.summary}"),),
        tags=MOVING | {Tag.RUNNING},
    ),
    Action(
        "Sprint",
        ap=movement.SPRINT_AP,
        body=body.FOOTWORK,
        # In a chase, declaring the pace pays for it. A mount does its own running.
        price=lambda act: 0 if _sprints_for_free(act) else movement.SPRINT_AP,
        needs=(
            ON_LAND,
            in_time_for(c.SPRINTING),
            _MAY_SET_PACE,
            _LIGHT_ENOUGH,
            _FAST_ENOUGH,
            _HANDS_OFF,
            A_WAY,
        ),
        then=(_at(Pace.SPRINT, f"Cover the Sprinting distance. {c.SPRINTING.summary}"),),
        tags=tags(Tag.MOVE, Tag.ON_FOOT, Tag.SPRINT),
    ),
    Action(
        "Careful Step",
        ap=2,
        body=body.CRAWLING,
        test=Realism((("agility",),), on_request=True, any_skill=True),
        needs=(ON_LAND, in_time_for(c.CAREFUL_STEP), NO_PACE_YET, A_WAY),
        then=(special_pace(c.CAREFUL_STEP),),
        tags=MOVING | {Tag.BALANCE},
    ),
    Action(
        "Change Stance",
        ap=2,
        body=body.UNHANDED,
        options=Options(
            "the new stance",
            ("standing", "crouching", "prone"),
            default=lambda act: "crouching" if _stance(act) == "standing" else "standing",
            shorthands={"Stand Up": "standing", "Crouch": "crouching"},
        ),
        needs=(
            mounting.ON_FOOT,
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
            _NOT_HELD_STILL,
        ),
        then=(_change_stance,),
        tags=tags(Tag.STEADY),
        more_tags=lambda act: tags() if act.option == "prone" else tags(Tag.STIR),
    ),
    Action(
        "Drop Prone",
        ap=1,
        body=body.UNHANDED,
        needs=(mounting.ON_FOOT, needs.not_being(c.PRONE), _NOT_HELD_STILL),
        then=(gain(c.PRONE),),
        tags=tags(Tag.STEADY),
    ),
    Action(
        "Dive for Cover",
        ap=2,
        body=body.FOOTWORK,
        test=Realism(_ATHLETICS, on_request=True),
        needs=(mounting.ON_FOOT, ON_LAND, courses.OPEN),
        then=(_DIVE,),
        otherwise=(tell("{actor} lands short of cover. The GM may add a Minor wound."),),
        always=(gain(c.PRONE),),
        tags=tags(Tag.MOVE, Tag.JUMPING),
        reads=(Part.SQUARE,),
    ),
    *intercepting.ACTIONS,
    *mounting.ACTIONS,
    Action(
        "Shortcut (chase)",
        ap="unpriced_ap",
        body=body.FOOTWORK,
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
        body=body.UNHANDED,
        test=Realism((("riding",),), any_skill=True),
        then=(tell("{actor} keeps control."),),
        otherwise=(tell("{actor} loses control, and the GM says what follows."),),
    ),
)
