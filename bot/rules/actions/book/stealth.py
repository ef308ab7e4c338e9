"""Cloak & Dagger and Deceit: hiding, spotting, slipping free and seeming otherwise."""

import math

from bot.rules.actions.book import delving
from bot.rules.actions.book.control import ORDINARY_BINDING
from bot.rules.actions.book.melee import reposition
from bot.rules.actions.book.moving import MOVING, NEVER_FREE, named_price
from bot.rules.actions.parts import body, footing, lines, needs
from bot.rules.actions.parts.action import (
    MAYBE_ONE,
    ONE,
    Act,
    Action,
    Carries,
    Does,
    Need,
    Options,
    Resistance,
    effect,
)
from bot.rules.actions.parts.effects import When, case, described, tell
from bot.rules.actions.parts.rolls import Open, Opposed, Realism, Varies
from bot.rules.core import sight, states, visibility
from bot.rules.model import conditions as c
from bot.rules.model import limits, situations
from bot.rules.model.character import Character
from bot.rules.model.dice import BASE_TN
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, Tags, tags
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase, searching
from bot.text.names import series

_SKILL = "cloak_and_dagger"
_POOL = ((_SKILL,),)
SPOTTING = ("mental", _SKILL)
PRETENSES = (c.HIDDEN, c.FEIGNING, c.RETREATING, c.DISGUISED)


def concealment(character: Character) -> int:
    """The total to reach in order to see through a character's hiding or pretense."""
    pretense = character.condition(*PRETENSES)
    return (pretense.amount if pretense else 0) or BASE_TN


def _is_quarry(act: Act) -> bool:
    return act.actor.runner is not None and act.actor.runner.quarry


def _has_a_lead(act: Act) -> bool:
    scene = act.play.scene_of(act.actor)
    return not (scene and _is_quarry(act)) or chase.out_of_sight(act.play, scene, act.actor)


def _pretend(kind: c.Kind) -> Does:
    def apply(act: Act) -> None:
        states.gain(
            act.play, act.actor, kind, amount=max(1, min(limits.NUMBER, act.check.roll.total))
        )

    return Does(f"The actor gains {described(kind)}", apply)


@effect("In a chase, the quarry escapes.")
def _escape(act: Act) -> None:
    if _is_quarry(act) and (scene := act.play.scene_of(act.actor)):
        chase.end_for(act.play, scene, act.actor, f"{act.actor} is gone.", Outcome.ESCAPED)


@effect(f"The actor Walks unless already moving, and gains {described(c.EVADING)}")
def _evade(act: Act) -> None:
    if act.actor.pace is Pace.STILL:
        chase.set_pace(act.play, act.actor, Pace.WALK)
    states.gain(act.play, act.actor, c.EVADING)


def _tn_to_find(act: Act, hider: Character) -> float:
    """A search that names nobody was rolled by the searcher's light, and a hider's may differ."""
    play = act.play
    searcher = act.actor
    if situations.light_among(act.order.situation) is not None:
        return concealment(hider)
    if searcher.at and hider.at and not sight.of_square(play, searcher, hider.at, walls=False):
        return math.inf
    here = visibility.as_seen_by(play, searcher, searcher)
    there = visibility.as_seen_by(play, searcher, hider)
    if here is there:
        return concealment(hider)
    allowed_for = play.amount(situations.HINDRANCES[here].amount)
    return concealment(hider) + play.amount(situations.HINDRANCES[there].amount) - allowed_for


def _highest_tn_met(act: Act) -> int:
    # Counting from the margin lets Pain and Disadvantage weigh on each hidden thing's TN too.
    return act.margin + (BASE_TN if act.order.tn is None else act.order.tn)


@effect("The actor finds what can be found from there: in a site, each secret whose TN is met.")
def _turn_up(act: Act) -> None:
    play, scene = act.play, act.play.scene_of(act.actor)
    if act.targets or not (scene and scene.progress):
        play.note(f"{act.actor} finds whatever can be found from here.")
    elif found := searching.search(play, act.actor, _highest_tn_met(act)):
        play.note(f"{act.actor} finds {series(found)}.", Outcome.FOUND)
    elif scene.site:
        play.note(f"{act.actor} finds nothing. What is well hidden takes a higher total.")
    else:
        play.note(f"{act.actor} finds whatever can be found from here.")


@effect("The target is seen through. With none named, so is each Hidden enemy whose total is met.")
def _spot(act: Act) -> None:
    reach = _highest_tn_met(act)
    hiders = (foe for foe in act.play.enemies_of(act.actor) if foe.has(c.HIDDEN))
    in_reach = [foe for foe in ([] if act.targets else hiders) if _tn_to_find(act, foe) <= reach]
    for found in act.targets or in_reach:
        states.lose(act.play, found, *(PRETENSES if act.targets else (c.HIDDEN,)))


@effect("One try at each target a round.")
def _mark_looked(act: Act) -> None:
    if act.play.turns_of(act.actor):
        states.gain(act.play, act.actor, c.LOOKED, act.target)


def _slip(kind: c.Kind) -> Does:
    def apply(act: Act) -> None:
        states.lose(act.play, act.subject, kind)

    return Does(f"No longer {kind.label}.", apply)


def _is(kind: c.Kind, refusal: str) -> Need:
    return Need(
        f"the actor, or the friend named, is {kind.label}",
        lambda act: act.subject.has(kind),
        refusal,
    )


def _hands_for_a_friend(act: Act) -> Tags:
    return tags() if act.subject is act.actor else tags(Tag.HANDS)


def _binding_tn(act: Act) -> int:
    binding = act.subject.condition(c.BOUND)
    return (binding.amount if binding else 0) or ORDINARY_BINDING


_CONCEALMENT = Varies(
    "the concealer's total, or TN 4",
    lambda act: concealment(act.target) if act.maybe_target else BASE_TN,
)

_OUT_OF_VIEW = Need(
    "cover or poor visibility",
    lines.has_somewhere_to_hide,
    "{actor} is in plain view, with nothing to hide behind.",
    advice="Get behind something first.",
)

ACTIONS = (
    Action(
        situations.HIDING,
        ap=2,
        body=body.UNHANDED,
        aliases=("Disappear from Sight", "Hide"),
        test=Realism(
            _POOL,
            Varies("a stand-in TN 4", lambda act: act.play.number("concealment_tn")),
            any_skill=True,
        ),
        needs=(
            Need(
                "in a chase, a lead past the Visibility Distance",
                _has_a_lead,
                "{actor} is still in sight.",
                advice="Get past the Visibility Distance, or have the GM allow it "
                "for complete cover.",
            ),
            _OUT_OF_VIEW,
            Need(
                "not held",
                lambda act: not act.actor.has(*c.HOLDS),
                "{actor} is held.",
                "Break Hold",
            ),
        ),
        then=(_pretend(c.HIDDEN), _escape),
    ),
    Action(
        "Surprise Test",
        ap=0,
        body=body.UNHANDED,
        aliases=("Surprise Test", "Spot"),
        test=Realism((SPOTTING,), _CONCEALMENT, any_skill=True),
        needs=(
            Need(
                "the target is hiding or pretending",
                lambda act: act.target.has(*PRETENSES),
                "{target} is in plain sight.",
            ),
            Need(
                "no earlier try this round",
                lambda act: not act.actor.has(c.LOOKED, other=act.target),
                "{actor} has already looked for {target} this round.",
                remedy="Search",
            ),
        ),
        then=(_spot,),
        always=(_mark_looked,),
        tags=tags(Tag.STEADY, Tag.SIGHT),
        targets=ONE,
        reaction=True,
        verb="looks for",
    ),
    Action(
        "Move Without Drawing Fire",
        ap=2,
        body=body.CRAWLING,
        needs=(needs.rating(_SKILL, 3), footing.in_time_for(c.WALKING)),
        then=(_evade,),
        tags=MOVING,
    ),
    reposition("Cloak & Dagger", (_SKILL,), 3),
    Action(
        "Plant an Item / Tool",
        ap=4,
        body=body.ONE_HANDED,
        aliases=("Plant an Item",),
        test=Opposed(_POOL, Resistance(pool=("reflexes", _SKILL), of_the_mind=True)),
        then=(tell("{target} does not notice.", Outcome.PLANTED),),
        otherwise=(tell("{target} notices."),),
        tags=tags(Tag.HANDS),
        carries=Carries.TOUCH,
        targets=ONE,
    ),
    Action(
        situations.SLIPPING_BONDS,
        ap=4,
        body=body.UNHANDED,
        aliases=("Escape Restraints", "Slipped Grip"),
        test=Realism(
            _POOL, Varies("the binding's TN of 6, 8, 10 or 12", _binding_tn), any_skill=True
        ),
        needs=(
            _is(c.BOUND, "There is no binding to slip. Against a living grip, use Break Hold."),
        ),
        then=(_slip(c.BOUND),),
        more_tags=_hands_for_a_friend,
        carries=Carries.TOUCH,
        targets=MAYBE_ONE,
    ),
    Action(
        "Tear Free",
        ap="unpriced_ap",
        body=body.UNHANDED,
        price=named_price,
        amount="the AP that it costs",
        players_amount=NEVER_FREE,
        test=Realism((("strength",),), any_skill=True),
        needs=(_is(c.PINNED, "Nothing is pinning them. To free a friend, name the target."),),
        then=(_slip(c.PINNED),),
        more_tags=_hands_for_a_friend,
        carries=Carries.TOUCH,
        targets=MAYBE_ONE,
    ),
    Action(
        "Search for Traps, Ambushes & Useful Dangers",
        ap=4,
        body=body.Demand(body.Hands.NONE, body.Posture.SETTLED, moves=False),
        aliases=("Search",),
        test=Realism((SPOTTING,), _CONCEALMENT),
        then=(_turn_up, _spot),
        always=(delving.takes("search_minutes"),),
        tags=tags(Tag.SIGHT),
        targets=MAYBE_ONE,
    ),
    Action(
        "Feign Retreat / Play Dead",
        ap=4,
        body=body.UNHANDED,
        aliases=("Play Dead",),
        test=Open((("deceit",),)),
        options=Options(
            "the pretense", ("dead", "retreat"), shorthands={"Feign Retreat": "retreat"}
        ),
        then=(
            When(
                case("it is a retreat", lambda act: act.option == "retreat"),
                (_pretend(c.RETREATING),),
                (_pretend(c.FEIGNING),),
            ),
        ),
    ),
    Action(
        "Switch Identities",
        ap=4,
        body=body.ONE_HANDED,
        test=Open(_POOL),
        needs=(_OUT_OF_VIEW,),
        then=(_pretend(c.DISGUISED),),
    ),
)
