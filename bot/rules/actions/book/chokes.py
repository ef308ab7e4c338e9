"""Holds that end in unconsciousness if they last."""

from bot.rules.actions.book.control import CONTROL, seize
from bot.rules.actions.parts import body, needs
from bot.rules.actions.parts.action import Act, Action, Does, Need, Options
from bot.rules.actions.parts.rolls import Varies, control
from bot.rules.core import states
from bot.rules.model import conditions as c
from bot.rules.model.conditions import Grip
from bot.text.refusal import Refusal


def _slow_rounds(act: Act) -> int:
    chosen = act.order.amount
    if chosen is not None and not (act.order.by_gm and 6 <= chosen <= 12):
        raise Refusal("Only the GM picks a slow choke's length, from 6 to 12 rounds.")
    return chosen or act.play.number("slow_choke_rounds")


def choke(act: Act, grip: Grip | None = None, *, rounds: int | None = None) -> None:
    """Start a countdown. The round in which the choke is secured is its first."""
    timer = states.turns_of_own(act.play, act.actor, max(1, (rounds or _slow_rounds(act)) - 1))
    choked = states.gain(
        act.play, act.target, c.CHOKED, act.actor, note=act.action.label, timer=timer
    )
    if act.action.body.hands is body.Hands.BOTH and act.option != body.ONE_ARM:
        choked.hands = max(1, act.actor.hands)
    seize(act, grip)


SLOW_CHOKE = "the rounds that it takes, from 6 to 12 (GM)"
_BOTH_ARMS = "both arms"
_ARMS = Options(
    "how many arms are used",
    (_BOTH_ARMS, body.ONE_ARM),
    default=lambda act: _BOTH_ARMS if act.actor.hands > 1 else body.ONE_ARM,
)
_HAS_THE_ARMS = Need(
    "two arms, to use both",
    lambda act: act.option == body.ONE_ARM or act.actor.hands > 1,
    "That takes two arms, and {actor} has one.",
)
_BY_ARMS = Varies("3, or 5 with one arm", lambda act: 5 if act.option == body.ONE_ARM else 3)
_slow_choke = Does(
    "The target is Grappled, and falls unconscious if the hold lasts 6 to 12 rounds.", choke
)
_NOT_CHOKING = Need(
    "the actor is not already choking the target",
    lambda act: not act.target.has(c.CHOKED, other=act.actor),
    "{actor} is already choking {target}, and keeping it up is free.",
)
# A bad length is refused before the dice, or a failure would stand and a success would not.
FOR_A_SLOW_CHOKE = (Need("any length given is the GM's", _slow_rounds, ""), _NOT_CHOKING)

ACTIONS = (
    Action(
        "Crush Windpipe (Frontal)",
        ap=4,
        body=body.CHOKING,
        aliases=("Crush Windpipe",),
        amount=SLOW_CHOKE,
        options=_ARMS,
        test=control(_BY_ARMS),
        needs=(*FOR_A_SLOW_CHOKE, _HAS_THE_ARMS),
        then=(_slow_choke,),
        tags=CONTROL,
        targets=needs.THE_HELD,
    ),
    Action(
        "Suffocate",
        ap=4,
        body=body.CHOKING,
        amount=SLOW_CHOKE,
        test=control(2),
        needs=(*FOR_A_SLOW_CHOKE, _HAS_THE_ARMS),
        then=(_slow_choke,),
        tags=CONTROL,
        targets=needs.THE_HELD,
    ),
    Action(
        "Rear Choke",
        ap=4,
        body=body.CHOKING,
        options=_ARMS,
        test=control(_BY_ARMS),
        needs=(needs.BEHIND, _NOT_CHOKING, _HAS_THE_ARMS),
        then=(
            Does(
                "The target is Grappled, and falls unconscious when the actor's next turn ends.",
                lambda act: choke(act, Grip.REAR, rounds=2),
            ),
        ),
        tags=CONTROL,
        targets=needs.THE_HELD,
    ),
)
