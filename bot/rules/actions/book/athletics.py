"""Infantry Athletics and Swimming."""

from collections.abc import Callable

from bot.rules.actions.book.melee import reposition
from bot.rules.actions.book.moving import (
    A_WAY,
    MOVING,
    NO_PACE_YET,
    ON_LAND,
    cover_ground,
    special_pace,
)
from bot.rules.actions.parts import body, courses, needs
from bot.rules.actions.parts.action import Act, Action, Does, Need, Options, effect
from bot.rules.actions.parts.defenses import ATHLETICS
from bot.rules.actions.parts.effects import case, described, gain, tell
from bot.rules.actions.parts.footing import in_time_for
from bot.rules.actions.parts.rolls import Either, Realism, Varies
from bot.rules.core import distance, moves, states
from bot.rules.ground.floods import AROUND, Route, Step
from bot.rules.model import conditions as c
from bot.rules.model.events import Gait
from bot.rules.model.order import Part
from bot.rules.model.outcomes import Outcome
from bot.rules.model.squares import FEET, Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase, turns

_POOL = ((ATHLETICS,),)
_STRENUOUS = tags(Tag.MOVE, Tag.EXERTION)
_IF_ROUGH = Realism((("swimming",),), on_request=True, any_skill=True)
_TIED = case("hands or feet are tied", lambda act: act.actor.has(c.BOUND))
_FLOUNDERS = (tell("{actor} flounders, and the GM says what follows."),)
_SWIM_AP = 4
_CLIMB_FEET = 12
_ONE_STEP = 1.5 * FEET
_BREATH_SECONDS = ((30, 60), (60, 120), (120, 180), (180, 300), (300, 420))


def _complexity(act: Act) -> int:
    return 4 if act.option == "breathtaking" else 2


@effect("The breath lasts from under a minute at Swimming 0 to over five at +4.")
def _breathe(act: Act) -> None:
    span = _BREATH_SECONDS[max(0, min(4, act.actor.rating("swimming")))]
    percent = min((injury.breath for injury in act.actor.injuries), default=100)
    least, most = (seconds * percent // 100 for seconds in span)
    play, note = act.play, f"{least} to {most} seconds"
    rounds = max(1, least // play.number("round_seconds")) if play.turns_of(act.actor) else 0
    timer = states.turns_of_own(play, act.actor, rounds) if rounds else None
    states.gain(play, act.actor, c.HOLDING_BREATH, note=note, timer=timer)


@effect("")
def _stay_afloat(act: Act) -> None:
    """Whoever goes under holds their breath, and whoever comes up lets it go."""
    if act.play.turns_of(act.actor):
        states.gain(act.play, act.actor, c.AFLOAT)
    if act.actor.has(c.SWIMMING):
        states.lose(act.play, act.actor, c.HOLDING_BREATH)
    elif act.actor.has(c.UNDERWATER) and not act.actor.has(c.HOLDING_BREATH):
        _breathe(act)


@effect("Swim the Walking distance.")
def _stroke(act: Act) -> None:
    swimmer = act.actor
    if _has_swum(act) and not act.order.to:
        act.play.note(f"{swimmer} has swum this round's distance already.")
        return
    if swimmer.fighter and act.play.turns_of(swimmer):
        swimmer.fighter.stride.swam = True
    if swimmer.runner or act.play.turns_of(swimmer) or act.order.to:
        chase.set_pace(act.play, swimmer, Pace.WALK)
    cover_ground(act, Pace.WALK)


def _has_swum(act: Act) -> bool:
    return bool(act.actor.fighter and act.actor.fighter.stride.swam)


def _swim(name: str, state: c.Kind) -> Action:
    return Action(
        name,
        ap=_SWIM_AP,
        body=body.Demand(body.Hands.NONE, body.Posture.SETTLED, moves=True),
        # The rest of a swim's ground is already paid for.
        price=lambda act: (
            0 if _has_swum(act) and act.order.to and act.actor.has(state) else _SWIM_AP
        ),
        test=_IF_ROUGH,
        needs=(
            in_time_for(c.WALKING),
            A_WAY,
        ),
        then=(_stroke,),
        otherwise=_FLOUNDERS,
        always=(gain(state), _stay_afloat),
        tags=_STRENUOUS,
    )


def _depth(act: Act) -> int:
    """The feet between a climber and the top of a map's drop."""
    square = distance.square_of(act.actor)
    if not (square and act.actor.fighter):
        return 0
    return max(0, act.play.ground_of(act.actor).drop(square) - act.actor.fighter.height)


def _is_downward(act: Act) -> bool:
    return bool(act.order.to and act.play.ground_of(act.actor).drop(act.order.to))


def _climb_course(act: Act) -> Route | None:
    """Over the rim of a drop: out of it from near its top, or into the square that is named."""
    start, goal = distance.square_of(act.actor), act.order.to
    if start and goal and _is_downward(act):
        is_beside = start.steps_to(goal) == 1 and act.play.ground_of(act.actor).is_passable(
            start, goal
        )
        is_free = not (_depth(act) or moves.taken(act.play, act.actor, {goal}))
        return Route.of(start, [Step(goal, FEET)]) if is_beside and is_free else None
    if not 0 < _depth(act) <= _CLIMB_FEET:
        return None
    return min(_rims(act), key=lambda route: route.feet, default=None)


def _rims(act: Act) -> list[Route]:
    """The ways out of a drop, even from the middle of a wide one."""
    near = courses.lines_around(act, _ONE_STEP) or courses.lines_around(act, 6 * FEET)
    return [route for route in near if len(route.steps) == 1]


def _can_climb_there(act: Act) -> bool:
    if _is_downward(act):
        return act.order.to == act.actor.at or _climb_course(act) is not None
    return bool(_rims(act)) if _depth(act) else act.order.to is None


@effect("")
def _climb_in_place(act: Act) -> None:
    climber = act.actor
    if not (climber.fighter and _depth(act)):
        act.play.note(f"{climber} climbs 10 to 12 ft.", Outcome.CLIMBS)
        return
    change = -_CLIMB_FEET if _is_downward(act) else _CLIMB_FEET
    climber.fighter.height = max(0, climber.fighter.height + change)
    act.play.note(f"{climber} climbs, and is {_depth(act)} ft from the top.", Outcome.CLIMBS)


@effect("")
def _over_the_rim(act: Act) -> None:
    climber = act.actor
    assert climber.fighter
    if not _is_downward(act):
        act.play.note(f"{climber} is out of the drop.", Outcome.CLIMBS)
        return
    climber.fighter.height = max(0, _depth(act) - _CLIMB_FEET)
    act.play.note(f"{climber} is {_depth(act)} ft down.", Outcome.CLIMBS)


@effect("")
def _count_the_climb(act: Act) -> None:
    if act.actor.fighter and act.play.turns_of(act.actor):
        act.actor.fighter.stride.climbed = True


def _jump_course(act: Act) -> Route | None:
    if act.option == "overhead" or not distance.square_of(act.actor):
        return None
    feet = act.play.number("jump_feet")
    return courses.leap(act, feet, feet)


def _parkour_course(act: Act) -> Route | None:
    if not distance.square_of(act.actor):
        return None
    feet = act.play.number("parkour_feet") * _complexity(act) // 2
    return courses.leap(act, feet, act.play.number("jump_feet"), through_windows=True)


def _leap(text: str, course: Callable[[Act], Route | None]) -> courses.Goes:
    def in_place(act: Act) -> None:
        act.play.note(act.fill(text))
        if distance.square_of(act.actor) and act.option != "overhead":
            act.play.note("No gap is beside that square. To land on another, name it with at.")

    about = "It crosses the gap that the actor stands at, or goes to the square in at."
    return courses.Goes(about, Gait.LEAP, course, Does("", in_place), within_the_pace=True)


def _is_at_a_drop_too_wide(act: Act) -> bool:
    start = distance.square_of(act.actor)
    if not start or act.option == "overhead" or courses.of(act):
        return False
    ground = act.play.ground_of(act.actor)
    around = (Square(start.x + x, start.y + y) for x, y in ((0, 0), *AROUND))
    return any(ground.drop(square) and ground.is_passable(start, square) for square in around)


_TO_LEAP = (
    ON_LAND,
    courses.OPEN,
    Need(
        "somewhere to land, at a drop",
        lambda act: not _is_at_a_drop_too_wide(act),
        "{actor} has nowhere to land across that drop.",
        advice="Try a narrower place, or Climb.",
    ),
    courses.FITS_THE_PACE,
)


def _plunge_course(act: Act) -> Route | None:
    ground = act.play.ground_of(act.actor)
    if moves.is_in_water(act.play, act.actor):
        return None
    wet = (route for route in courses.lines_around(act, _ONE_STEP) if ground.is_water(route.end))
    return min(wet, key=lambda route: route.feet, default=None)


@effect(f"The actor gains {described(c.UNDERWATER)}")
def _go_under(act: Act) -> None:
    """Unless they were stopped at the water's edge."""
    if _plunge_course(act) is None:
        states.gain(act.play, act.actor, c.UNDERWATER)
        _stay_afloat(act)


_PLUNGE = courses.Goes(
    "On a map, it enters the water beside the actor.",
    Gait.DIVE,
    _plunge_course,
    Does("", lambda _: None),
    within_the_pace=True,
)
SWIMS = (_swim("Surface Swim", c.SWIMMING), _swim("Underwater Swim", c.UNDERWATER))

ACTIONS = (
    Action(
        "Tactical Movement / Boxer's Footwork",
        ap=2,
        body=body.FOOTWORK,
        aliases=("Tactical Movement", "Boxer's Footwork"),
        needs=(
            needs.rating(ATHLETICS, 1),
            ON_LAND,
            in_time_for(c.TACTICAL_MOVEMENT),
            NO_PACE_YET,
            A_WAY,
        ),
        then=(special_pace(c.TACTICAL_MOVEMENT),),
        tags=MOVING | {Tag.RUNNING},
    ),
    Action(
        "Climb",
        ap=4,
        body=body.Demand(body.Hands.BOTH, body.Posture.PLANTED, moves=True),
        test=Realism(_POOL, only_if_it_can_fail=True),
        needs=(
            Need(
                "no other Climb this turn",
                lambda act: not (act.actor.fighter and act.actor.fighter.stride.climbed),
                "{actor} has climbed as far as one turn allows.",
            ),
            Need(
                "a free square at the rim of a drop, if one is named or needed",
                _can_climb_there,
                "{actor} has no free square to climb to there.",
                advice="Name a square at the rim of the drop with at.",
            ),
        ),
        then=(
            courses.Goes(
                "The actor climbs 10 to 12 ft: up a map's drop, or down into the square in at.",
                Gait.CLIMB,
                _climb_course,
                _climb_in_place,
                _over_the_rim,
            ),
            _count_the_climb,
        ),
        reads=(Part.SQUARE,),
        otherwise=(tell("{actor} gains no height, and may slip."),),
        tags=_STRENUOUS | {Tag.CLIMBING},
    ),
    reposition("Infantry Athletics", (ATHLETICS,), 3),
    Action(
        "Parkour (Badass / Breathtaking)",
        ap=2,
        body=body.FOOTWORK,
        price=_complexity,
        aliases=("Parkour",),
        options=Options(
            "two points of contact for 2 AP, or four for 4 AP",
            ("badass", "breathtaking"),
            shorthands={"Badass Parkour": "badass", "Breathtaking Parkour": "breathtaking"},
        ),
        test=Realism(_POOL, surcharge=Varies("2, or 4 if Breathtaking", _complexity)),
        needs=_TO_LEAP,
        then=(_leap("{actor} clears the whole sequence.", _parkour_course),),
        reads=(Part.SQUARE,),
        otherwise=(tell("{actor} slips or falls short, as the GM says."),),
        tags=_STRENUOUS | {Tag.RUNNING, Tag.JUMPING, Tag.DEPTH},
    ),
    Action(
        "Jump or Leap",
        ap=2,
        body=body.FOOTWORK,
        aliases=("Jump", "Leap"),
        options=Options("the kind of jump", ("across", "overhead")),
        test=Realism(
            _POOL,
            surcharge=Varies("3 to catch hold overhead", lambda a: 3 * (a.option == "overhead")),
        ),
        needs=_TO_LEAP,
        then=(_leap("{actor} makes it.", _jump_course),),
        reads=(Part.SQUARE,),
        otherwise=(tell("{actor} stumbles or falls short, as the GM says."),),
        tags=tags(Tag.MOVE, Tag.JUMPING, Tag.DEPTH),
    ),
    Action(
        "Take a Deep Breath",
        ap=1,
        body=body.UNHANDED,
        needs=(
            Need(
                "air to breathe",
                lambda act: not act.actor.has(c.UNDERWATER),
                "{actor} is under the water.",
                remedy="Surface Swim",
            ),
            Need("", lambda act: not act.actor.has(c.CHOKED), "{actor} is Choked.", "Break Hold"),
        ),
        then=(_breathe,),
        tags=tags(Tag.STEADY),
    ),
    *SWIMS,
    Action(
        "Diving",
        ap=0,
        body=body.CRAWLING,
        test=_IF_ROUGH,
        needs=(
            Need(
                "the actor is out of the water",
                lambda act: not act.actor.swims,
                "{actor} is in the water already.",
                advice="Underwater Swim goes under.",
            ),
            courses.OPEN,
            courses.FITS_THE_PACE,
        ),
        then=(_PLUNGE,),
        otherwise=(tell("{actor} enters badly, and the GM says what follows."), _PLUNGE),
        always=(_go_under,),
        reads=(Part.SQUARE,),
        tags=tags(Tag.MOVE),
    ),
    Action(
        "Tread Water / Stay Still Underwater",
        ap=turns.TREAD_WATER_AP,
        body=body.UNHANDED,
        aliases=("Tread Water", "Stay Still Underwater"),
        test=Either(_TIED, Realism((("discipline",),)), _IF_ROUGH),
        always=(_stay_afloat,),
        then=(tell("{actor} holds position in the water."),),
        otherwise=_FLOUNDERS,
    ),
)
