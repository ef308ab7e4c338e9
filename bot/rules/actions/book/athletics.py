"""Infantry Athletics and Swimming."""

from bot.rules.actions.book.melee import reposition
from bot.rules.actions.book.moving import MOVING, NO_PACE_YET, cover_ground, special_pace
from bot.rules.actions.parts import needs
from bot.rules.actions.parts.action import Act, Action, Options, effect
from bot.rules.actions.parts.defenses import ATHLETICS
from bot.rules.actions.parts.effects import case, gain, tell
from bot.rules.actions.parts.rolls import Either, Realism, Varies
from bot.rules.core import moves, states
from bot.rules.model import conditions as c
from bot.rules.model.events import Gait
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase, turns

_POOL = ((ATHLETICS,),)
_STRENUOUS = tags(Tag.MOVE, Tag.EXERTION)
_IF_ROUGH = Realism((("swimming",),), on_request=True, any_skill=True)
_TIED = case("hands or feet are tied", lambda act: act.actor.has(c.BOUND))
_FLOUNDERS = (tell("{actor} flounders, and the GM says what follows."),)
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
    if act.actor.runner or act.order.to:
        chase.set_pace(act.play, act.actor, Pace.WALK)
    if not act.order.to:
        cover_ground(act, Pace.WALK)


@effect("From the foot of a map's drop, that is the way out.")
def _climb_out(act: Act) -> None:
    play, climber = act.play, act.actor
    if climber.at and not climber.runner and play.ground_of(climber).drop(climber.at):
        rim = play.ground_of(climber).free_near(climber.at, moves.taken(play, climber))
        moves.move(play, climber, rim, Gait.PLACED, 0)


def _swim(name: str, state: c.Kind) -> Action:
    return Action(
        name,
        ap=4,
        test=_IF_ROUGH,
        then=(_stroke,),
        otherwise=_FLOUNDERS,
        always=(gain(state), _stay_afloat),
        tags=_STRENUOUS,
    )


SWIMS = (_swim("Surface Swim", c.SWIMMING), _swim("Underwater Swim", c.UNDERWATER))

ACTIONS = (
    Action(
        "Tactical Movement / Boxer's Footwork",
        ap=2,
        aliases=("Tactical Movement", "Boxer's Footwork"),
        needs=(needs.rating(ATHLETICS, 1), NO_PACE_YET),
        then=(special_pace(c.TACTICAL_MOVEMENT),),
        tags=MOVING | {Tag.RUNNING},
    ),
    Action(
        "Climb",
        ap=4,
        test=Realism(_POOL, only_if_it_can_fail=True),
        then=(tell("{actor} climbs 10 to 12 ft.", Outcome.CLIMBS), _climb_out),
        otherwise=(tell("{actor} gains no height, and may slip."),),
        tags=_STRENUOUS | {Tag.CLIMBING},
    ),
    reposition("Infantry Athletics", (ATHLETICS,), 3),
    Action(
        "Parkour (Badass / Breathtaking)",
        ap=2,
        price=_complexity,
        aliases=("Parkour",),
        options=Options(
            "two points of contact for 2 AP, or four for 4 AP",
            ("badass", "breathtaking"),
            shorthands={"Badass Parkour": "badass", "Breathtaking Parkour": "breathtaking"},
        ),
        test=Realism(_POOL, surcharge=Varies("2, or 4 if Breathtaking", _complexity)),
        then=(tell("{actor} clears the whole sequence."),),
        otherwise=(tell("{actor} slips or falls short, as the GM says."),),
        tags=_STRENUOUS | {Tag.RUNNING, Tag.JUMPING, Tag.DEPTH},
    ),
    Action(
        "Jump or Leap",
        ap=2,
        aliases=("Jump", "Leap"),
        options=Options("the kind of jump", ("across", "overhead")),
        test=Realism(
            _POOL,
            surcharge=Varies("3 to catch hold overhead", lambda a: 3 * (a.option == "overhead")),
        ),
        then=(tell("{actor} makes it."),),
        otherwise=(tell("{actor} stumbles or falls short, as the GM says."),),
        tags=tags(Tag.MOVE, Tag.JUMPING, Tag.DEPTH),
    ),
    Action("Take a Deep Breath", ap=1, then=(_breathe,), tags=tags(Tag.STEADY)),
    *SWIMS,
    Action(
        "Diving",
        ap=0,
        test=_IF_ROUGH,
        otherwise=(tell("{actor} enters badly, and the GM says what follows."),),
        always=(gain(c.UNDERWATER), _stay_afloat),
        tags=tags(Tag.MOVE),
    ),
    Action(
        "Tread Water / Stay Still Underwater",
        ap=turns.TREAD_WATER_AP,
        aliases=("Tread Water", "Stay Still Underwater"),
        test=Either(_TIED, Realism((("discipline",),)), _IF_ROUGH),
        always=(_stay_afloat,),
        then=(tell("{actor} holds position in the water."),),
        otherwise=_FLOUNDERS,
    ),
)
