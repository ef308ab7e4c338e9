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
from bot.rules.actions.parts import body, climbing, courses, needs
from bot.rules.actions.parts.action import (
    ONE,
    Act,
    Action,
    Carries,
    Does,
    Need,
    Options,
    Ruling,
    effect,
)
from bot.rules.actions.parts.defenses import ATHLETICS
from bot.rules.actions.parts.effects import case, described, gain, tell
from bot.rules.actions.parts.footing import in_time_for
from bot.rules.actions.parts.rolls import Either, Realism, Varies
from bot.rules.core import distance, moves, space, states
from bot.rules.ground.floods import AROUND, Route
from bot.rules.harm import drowning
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
_ONE_STEP = 1.5 * FEET


def _complexity(act: Act) -> int:
    return 4 if act.option == "breathtaking" else 2


@effect("The breath lasts from under a minute at Swimming 0 to over five at +4.")
def _breathe(act: Act) -> None:
    drowning.take_a_breath(act.play, act.actor)


@effect("")
def _stay_afloat(act: Act) -> None:
    """Whoever goes under holds their breath, and whoever comes up lets it go."""
    if act.play.turns_of(act.actor):
        states.gain(act.play, act.actor, c.AFLOAT)
    if act.actor.has(c.SWIMMING):
        states.lose(act.play, act.actor, c.HOLDING_BREATH)
    drowning.hold_breath(act.play, act.actor)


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


_FALLS_SHORT = "Falls short"
_FALLS_PRONE = "Falls Prone"


def _shortfall(act: Act) -> Route | None:
    course = courses.of(act)
    return course and courses.short_of(act, course)


_WHAT_A_FAILURE_COSTS = Ruling(
    "The leap fails. Into the gap, or stopped at its edge?",
    (_FALLS_SHORT, _FALLS_PRONE, "Stumbles"),
    is_due=lambda act: bool(act.attempt.check and not act.check.passed and _shortfall(act)),
)


def _failed_leap(text: str) -> courses.Goes:
    """`text` is for where the ground does not show what there is to fall into."""

    def in_place(act: Act) -> None:
        act.play.note(f"{act.actor} stops at the edge." if act.ruled else act.fill(text))
        if act.ruled == _FALLS_PRONE:
            states.knock_down(act.play, act.actor)

    return courses.Goes(
        "The actor stumbles, falls Prone, or falls short into any gap, as the GM rules.",
        Gait.LEAP,
        lambda act: _shortfall(act) if act.ruled == _FALLS_SHORT else None,
        Does("", in_place),
        within_the_pace=True,
    )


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


def _bank(act: Act) -> Square | None:
    """A free, dry square beside the rescuer."""
    ground = act.play.ground_of(act.actor)
    here = distance.square_of(act.actor)
    if not (here and act.target.at and moves.is_in_water(act.play, act.target)):
        return None
    near = (Square(here.x + x, here.y + y) for x, y in AROUND)
    dry = {at for at in near if ground.can_step(here, at) and not ground.is_water(at)}
    free = dry - space.taken(act.play, act.target, dry)
    return min(sorted(free), key=act.target.at.steps_to, default=None)


@effect("The target is pulled out of the water, or with no bank at hand, is Held Afloat.")
def _rescue(act: Act) -> None:
    play = act.play
    saved = act.target
    if act.actor.swims:
        states.gain(play, act.actor, c.SWIMMING, quietly=act.actor.has(c.SWIMMING))
        _stay_afloat(act)
    states.lose(play, saved, c.HOLDING_BREATH)
    if bank := _bank(act):
        moves.move(play, saved, bank, Gait.PLACED, 0)
    elif act.actor.swims or moves.is_in_water(play, saved):
        states.gain(play, saved, c.SWIMMING)
        states.gain(play, saved, c.HELD_AFLOAT, act.actor)
        play.note(f"{saved} is brought up, and can breathe.", Outcome.SUCCEEDS)
        return
    states.lose(play, saved, c.SWIMMING, c.UNDERWATER, c.HELD_AFLOAT)
    play.note(f"{saved} is out of the water.", Outcome.SUCCEEDS)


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
                "a free square at the top or the foot of a face, if one is named or needed",
                climbing.has_a_way,
                "{actor} has no free square to climb to there.",
                advice="Name a square at the rim of the drop or the raised ground with at.",
            ),
        ),
        then=(climbing.CLIMBS, _count_the_climb),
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
        otherwise=(_failed_leap("{actor} slips or falls short, as the GM says."),),
        ruling=_WHAT_A_FAILURE_COSTS,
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
        otherwise=(_failed_leap("{actor} stumbles or falls short, as the GM says."),),
        ruling=_WHAT_A_FAILURE_COSTS,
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
        "Rescue",
        ap=_SWIM_AP,
        body=body.UNHANDED,
        test=_IF_ROUGH,
        needs=(
            Need(
                "the target is in the water",
                lambda act: act.target.swims,
                "{target} is not in the water.",
            ),
        ),
        then=(_rescue,),
        otherwise=_FLOUNDERS,
        tags=tags(Tag.HANDS, Tag.EXERTION),
        targets=ONE,
        carries=Carries.TOUCH,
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
