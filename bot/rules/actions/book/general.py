"""Handling gear, helping someone, and anything that the catalog does not list."""

from collections.abc import Callable
from functools import partial

from bot.rules.actions.book.moving import NEVER_FREE, named_price
from bot.rules.actions.parts import body, needs, weapons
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
from bot.rules.actions.parts.effects import inflict
from bot.rules.actions.parts.rolls import Realism
from bot.rules.core import belongings, flames, hands, litter, states, stowing
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.gear import Weapon
from bot.rules.model.order import Part
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, tags
from bot.text.names import series
from bot.text.refusal import Refusal

_HANDLING = tags(Tag.STEADY, Tag.HANDS)


def _weapon_to_draw(act: Act) -> Weapon | None:
    """The one that is named. Else the usual one, unless it is only a shield that is wanting."""
    actor = act.actor
    if act.order.weapon:
        return weapons.named(actor, act.order.weapon, weapons.lying_weapons(act.play, actor))
    has_a_shield = any(piece.is_shield and not piece.whole_broken for piece in actor.armor)
    if actor.weapon_to_lose and has_a_shield and not actor.shield and hands.empty(actor):
        return None
    return next((weapon for weapon in actor.weapons_by_habit if not actor.is_ready(weapon)), None)


def _carried(act: Act) -> str | None:
    """The weapon, shield or item on the sheet that the `option` names."""
    worn = {piece.name for piece in act.actor.armor if not piece.is_shield}
    names = belongings.index(act.actor).candidates(act.option) if act.option else []
    return next((name for name in names if name not in worn), None)


def _has_the_arms_to_draw(act: Act) -> bool:
    weapon = hands.weapon_called(act.actor, _carried(act) or "")
    if not act.option:
        weapon = _weapon_to_draw(act)
    return (weapon.hands_needed if weapon else 1) <= len(act.actor.free_arms)


@effect("A weapon is in hand, and a carried shield with it. What was in the way is put away.")
def _draw(act: Act) -> None:
    actor = act.actor
    name = _carried(act)
    weapon = hands.weapon_called(actor, name or "") if act.option else _weapon_to_draw(act)
    if weapon and not hands.weapon_called(actor, weapon.name):
        raise Refusal(f"The {weapon.name} is on the ground. Use Pick Up.")
    readied = []
    if weapon or not act.option:
        readied = weapons.draw(act, weapon)
    elif name:
        weapons.tell_of_stowing(act, hands.take(actor, name))
        readied = [name]
    if weapon:
        actor.last_weapon = weapon.name
    act.play.note(f"{actor} readies {series(readied) or act.option or 'some gear'}.", Outcome.READY)


def _is_at_hand(act: Act) -> bool:
    lying = weapons.to_pick_up(act)
    return lying is None or not litter.is_left_behind(act.play, act.actor, lying)


@effect("Something that lay on the ground is in hand, whoever had it before.")
def _pick_up(act: Act) -> None:
    actor = act.actor
    if lying := weapons.to_pick_up(act):
        weapons.tell_of_stowing(act, litter.pick_up(act.play, actor, lying))
        if lying.item.weapon:
            actor.last_weapon = lying.item.name
    name = lying.item.name if lying else act.option or "it"
    act.play.note(f"{actor} picks up {name}.", Outcome.IN_HAND)


@effect("The thing that is named, or else the shield or the weapon in hand, is put away.")
def _stow(act: Act) -> None:
    actor = act.actor
    if named := act.order.weapon or act.option:
        name = belongings.index(actor).pick(named)
    else:
        gear = actor.shield or actor.weapon_to_lose
        name = gear.name if gear else next(iter(actor.held.values()), "")
    if name not in actor.held.values():
        what = f"no {name}" if name else "nothing"
        raise Refusal(f"{actor} has {what} in hand to put away.")
    hands.put_away(actor, name)
    if any(piece.name == name for piece in actor.armor):
        stowing.forget_the_shield(actor)
    flames.put_out(belongings.find(actor, name))
    act.play.note(f"{actor} puts away the {name}.")


def _price_of_stowing(act: Act) -> int:
    return act.play.number("stow_ap") if act.order.amount is None else named_price(act)


def _a_hand(holds: Callable[[Act], object]) -> Need:
    return Need("a hand for it", holds, "{actor} has no hand free for that.")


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
    """Help with a named action serves only that one, and other help any that costs no more."""
    helped = rulebook_of(act.play).action(act.option).action.name if act.option else None
    states.lose(act.play, act.target, c.ASSISTED, c.ASSISTED_CONTROL, other=act.actor, quietly=True)
    paid = min(act.ap, limits.NUMBER) if act.play.turns_of(act.actor) and not helped else 0
    note = f"with an action of up to {paid} AP" if paid else ""
    states.gain(act.play, act.target, kind, act.actor, tactic=helped, amount=paid, note=note)


def _help(name: str, kind: c.Kind, *aliases: str) -> Action:
    return Action(
        name,
        ap="unpriced_ap",
        body=body.UNHANDED,
        price=_price_of_help,
        aliases=aliases,
        amount="the AP that it costs, if no action is named",
        players_amount=NEVER_FREE,
        options=Options("the action being helped, whose cost it shares"),
        needs=(_SOMETHING_TO_HELP, needs.FREE_ARMS),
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
        ap=hands.DRAW_AP,
        body=body.UNHANDED,
        aliases=("Draw",),
        options=Options("an item that is not a weapon"),
        needs=(_a_hand(_has_the_arms_to_draw),),
        then=(_draw,),
        reads=(Part.WEAPON,),
        moot=(Moot(Part.WEAPON, lambda act: act.option, "option names what is drawn"),),
        tags=_HANDLING,
    ),
    Action(
        "Pick Up or Retrieve Accessible Item",
        ap=1,
        body=body.UNHANDED,
        aliases=("Pick Up",),
        options=Options("a thing on the ground, or any loose object"),
        needs=(
            _a_hand(lambda act: act.actor.free_arms),
            Need(
                "in a chase, it has not been left behind",
                _is_at_hand,
                "That lies out of {actor}'s reach, elsewhere along the chase.",
                advice="It is gathered when the scene ends.",
            ),
        ),
        then=(_pick_up,),
        reads=(Part.WEAPON,),
        moot=(Moot(Part.OPTION, lambda act: act.order.weapon, "weapon names what is picked up"),),
        tags=tags(Tag.HANDS),
        fetches=True,
    ),
    Action(
        "Stow",
        ap="stow_ap",
        body=body.UNHANDED,
        price=_price_of_stowing,
        options=Options("a shield or an item"),
        moot=(Moot(Part.OPTION, lambda act: act.order.weapon, "weapon names what is put away"),),
        amount="the AP that it costs",
        then=(_stow,),
        reads=(Part.WEAPON,),
    ),
    Action(
        "Improvise",
        ap="unpriced_ap",
        body=body.UNHANDED,
        price=named_price,
        aliases=("Improvise", "Something Else"),
        amount="the AP that it costs",
        options=Options("what is attempted"),
        test=Realism(on_request=True, any_skill=True),
        always=(_improvise,),
        targets=MAYBE_ONE,
    ),
)
