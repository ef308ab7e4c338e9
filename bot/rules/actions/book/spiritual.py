"""Prayer and the other Spiritual Practices."""

from bot.rules.actions.book.spells import COINCIDENTAL, POOL, POWERFUL
from bot.rules.actions.parts import body, needs
from bot.rules.actions.parts.action import (
    ONE,
    Act,
    Action,
    Carries,
    Need,
    Resistance,
    Ruling,
    effect,
)
from bot.rules.actions.parts.effects import gain, inflict
from bot.rules.actions.parts.rolls import Opposed
from bot.rules.core import states
from bot.rules.harm import trauma
from bot.rules.model import conditions as c
from bot.rules.model.outcomes import INTERVENTIONS, Outcome
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Level
from bot.text.refusal import Refusal

_GRANT, _DECLINE = "Grant", "Decline"


def _favor(act: Act) -> int:
    favor = 1 if act.order.amount is None else act.order.amount
    if favor not in INTERVENTIONS:
        raise Refusal("A prayer burns 1, 2 or 3 Favor. Give one of those as the amount.")
    return favor


@effect("If the GM agrees, 1, 2 or 3 Favor burn for a Modest, Substantial or Extraordinary help.")
def _pray(act: Act) -> None:
    if act.ruled != _GRANT:
        act.play.note("No intervention comes, and no Favor is burned.", Outcome.UNANSWERED)
        return
    favor = _favor(act)
    act.actor.favor = max(0, act.actor.favor - favor)
    text = f"{act.actor} burns {favor} Favor: {INTERVENTIONS[favor]} Intervention."
    act.play.note(text, Outcome.INTERVENTION, amount=favor)
    act.play.note_on_sheet(act.actor, f"{act.actor.favor} Favor left.")


@effect(f"One Shaken is removed. {c.FOCUSED.summary}")
def _focus(act: Act) -> None:
    actor = act.actor
    if shaken := [wound for wound in actor.mental_trauma if wound.level is Level.SHAKEN]:
        trauma.erase(act.play, actor, shaken[-1:], "sheds one Shaken")
    if not actor.has(c.FOCUSED) or actor.last_action == act.action.name:
        gain(c.FOCUSED)(act)


@effect("It works on a target once a scene.")
def _mark_invoked(act: Act) -> None:
    if act.play.scene_of(act.target):
        states.gain(act.play, act.target, c.INVOKED)


ACTIONS = (
    Action(
        "Pray",
        ap=2,
        body=body.UNHANDED,
        amount="the Favor to burn, from 1 to 3",
        needs=(
            Need(
                "enough Favor",
                lambda act: act.actor.favor >= _favor(act),
                "{actor} has too little Favor.",
                advice="A prayer that asks for nothing is free.",
            ),
        ),
        ruling=Ruling("Can this prayer be answered?", (_GRANT, _DECLINE), implied_by_gm=_GRANT),
        then=(_pray,),
    ),
    COINCIDENTAL,
    POWERFUL,
    Action(
        "Focus",
        ap=4,
        body=body.Demand(body.Hands.NONE, body.Posture.SETTLED, moves=False),
        needs=(needs.rating("spirit", 2),),
        then=(_focus, gain(c.CENTERED)),
    ),
    Action(
        "Invoke Name of Power / Chant of Judgment",
        ap=1,
        body=body.UNHANDED,
        aliases=("Invoke Name of Power", "Chant of Judgment"),
        test=Opposed(POOL, Resistance(pool=("spirituality",), of_the_mind=True)),
        needs=(
            Need(
                "the target has not been affected this scene",
                lambda act: not act.target.has(c.INVOKED),
                "{target} has been checked by an invocation once this scene.",
            ),
        ),
        then=(inflict(c.REBUKED), _mark_invoked),
        tags=tags(Tag.HOSTILE, Tag.SPEECH),
        carries=Carries.VOICE,
        targets=ONE,
    ),
    Action(
        "Channel Aura / Become a Beacon",
        ap=2,
        body=body.UNHANDED,
        aliases=("Channel Aura", "Become a Beacon"),
        needs=(needs.rating("spirit", 1),),
        then=(gain(c.BEACON),),
    ),
)
