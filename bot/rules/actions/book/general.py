"""Handling gear, helping someone, and anything that the catalog does not list."""

from functools import partial

from bot.rules.actions.book.moving import NEVER_FREE, named_price
from bot.rules.actions.parts import weapons
from bot.rules.actions.parts.action import (
    MAYBE_ONE,
    ONE,
    Act,
    Action,
    Carries,
    Does,
    Moot,
    Need,
    Options,
    effect,
    rulebook_of,
)
from bot.rules.actions.parts.effects import inflict, lose_grip
from bot.rules.actions.parts.rolls import Realism
from bot.rules.core import states
from bot.rules.model import conditions as c
from bot.rules.model.gear import Weapon
from bot.rules.model.order import Part
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, tags
from bot.text.names import series
from bot.text.refusal import Refusal

_HANDLING = tags(Tag.STEADY, Tag.HANDS)


def _item(act: Act, *, on_the_ground: bool) -> Weapon | None:
    """The weapon named, else the likeliest. None if the `option` names something else."""
    if act.order.weapon:
        return weapons.named(act.actor, act.order.weapon)
    at_rest = (
        w for w in act.actor.weapons_by_habit if not w.in_hand and w.dropped == on_the_ground
    )
    return None if act.option else next(at_rest, None)


@effect("A weapon is in hand, and a carried shield with it.")
def _draw(act: Act) -> None:
    weapon = _item(act, on_the_ground=False)
    if weapon and weapon.dropped:
        raise Refusal(f"The {weapon.name} is on the ground. Use Pick Up.")
    readied = weapons.draw(act.actor, weapon) if not act.option else []
    act.actor.last_weapon = weapon.name if weapon else act.actor.last_weapon
    act.play.note(
        f"{act.actor} readies {series(readied) or act.option or 'some gear'}.", Outcome.READY
    )


@effect("A dropped weapon, or any loose object, is in hand.")
def _pick_up(act: Act) -> None:
    if weapon := _item(act, on_the_ground=True):
        weapon.dropped, weapon.ready, weapon.lies_at = False, True, None
    act.play.note(
        f"{act.actor} picks up {weapon.name if weapon else act.option or 'it'}.", Outcome.IN_HAND
    )


@effect("The weapon named, or else the shield or the weapon in hand, is put away.")
def _stow(act: Act) -> None:
    actor, named = act.actor, act.order.weapon
    item = weapons.named(actor, named) if named else actor.shield or actor.held_weapon
    if item is None:
        raise Refusal(f"{actor} has nothing in hand to put away.")
    item.ready = False
    if isinstance(item, Weapon):
        lose_grip(act, act.actor, item)
    act.play.note(f"{act.actor} puts away the {item.name}.")


@effect("The GM narrates the result. With against and effect, the bot rolls it and applies it.")
def _improvise(act: Act) -> None:
    if act.option or not act.order.improvised:
        act.play.note(f"{act.actor}: {act.option or 'something unlisted'}.")


def _price_of_help(act: Act) -> int:
    if not act.option:
        return named_price(act)
    helped, variant = rulebook_of(act.play).action(act.option)
    return act.with_order(option=variant).as_action(helped).ap


_SOMETHING_TO_HELP = Need(
    "any action that is named takes AP",
    lambda act: not act.option or act.ap,
    "That action is free, and needs no help.",
    advice="Name the one that is to be helped.",
)


def _lend_a_hand(kind: c.Kind, act: Act) -> None:
    """Help with a named action serves only that one, and one helper counts once."""
    helped = rulebook_of(act.play).action(act.option).action.name if act.option else None
    states.lose(act.play, act.target, c.ASSISTED, c.ASSISTED_CONTROL, other=act.actor, quietly=True)
    states.gain(act.play, act.target, kind, act.actor, tactic=helped)


def _help(name: str, kind: c.Kind, *aliases: str) -> Action:
    return Action(
        name,
        ap="unpriced_ap",
        price=_price_of_help,
        aliases=aliases,
        amount="the AP that it costs, if no action is named",
        players_amount=NEVER_FREE,
        options=Options("the action being helped, whose cost it shares"),
        needs=(_SOMETHING_TO_HELP,),
        moot=(Moot(Part.AMOUNT, lambda act: act.option, "help costs what the action named does"),),
        then=(Does(inflict(kind).text, partial(_lend_a_hand, kind)),),
        targets=ONE,
        verb="helps",
        carries=Carries.TOUCH,
    )


ACTIONS = (
    _help("Assist", c.ASSISTED, "Assist", "Help"),
    _help("Assisted Physical Control", c.ASSISTED_CONTROL, "Assisted Control"),
    Action(
        "Draw or Ready Carried Equipment",
        ap=weapons.DRAW_AP,
        aliases=("Draw",),
        options=Options("an item that is not a weapon"),
        then=(_draw,),
        reads=(Part.WEAPON,),
        moot=(Moot(Part.WEAPON, lambda act: act.option, "option names what is drawn"),),
        tags=_HANDLING,
    ),
    Action(
        "Pick Up or Retrieve Accessible Item",
        ap=1,
        aliases=("Pick Up",),
        options=Options("an item that is not a dropped weapon"),
        then=(_pick_up,),
        reads=(Part.WEAPON,),
        moot=(Moot(Part.OPTION, lambda act: act.order.weapon, "weapon names what is picked up"),),
        tags=tags(Tag.HANDS),
        fetches=True,
    ),
    Action(
        "Stow",
        ap="unpriced_ap",
        price=named_price,
        amount="the AP that it costs",
        then=(_stow,),
        reads=(Part.WEAPON,),
    ),
    Action(
        "Improvise",
        ap="unpriced_ap",
        price=named_price,
        aliases=("Improvise", "Something Else"),
        amount="the AP that it costs",
        options=Options("what is attempted"),
        test=Realism(on_request=True, any_skill=True),
        always=(_improvise,),
        targets=MAYBE_ONE,
    ),
)
