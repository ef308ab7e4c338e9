"""What is put away to make room in a hand, and bringing a shield back up afterward."""

from bot.rules.core import hands
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.events import Noted
from bot.rules.model.sheet import Condition


def tell_of(play: Play, owner: Character, things: list[str], *, gm_only: bool = False) -> None:
    """Report what had to be put away. A shield among it is one that its owner wants back."""
    for thing in things:
        is_alight = any(item.name == thing and item.is_lit for item in owner.items)
        text = f"{owner} {'lets go of' if is_alight else 'puts away'} the {thing}."
        play.emit(Noted(text=text, in_passing=True, gm_only=gm_only))
    has_slung = any(piece.is_shield and piece.name in things for piece in owner.armor)
    if has_slung and play.turns_of(owner) and not owner.has(c.SLUNG):
        owner.conditions.append(Condition(name=c.SLUNG.id))


def forget_the_shield(owner: Character) -> None:
    owner.conditions = [old for old in owner.conditions if not old.is_a(c.SLUNG)]


def bring_the_shield_up(play: Play, owner: Character) -> None:
    """As a turn ends, for a Draw's AP, if they are left and a hand is empty again."""
    fighter = owner.fighter
    if not (fighter and owner.has(c.SLUNG)):
        return
    is_able = not (owner.helpless or owner.has(c.RESTRAINED, c.BOUND, c.FEIGNING) or owner.swims)
    # A pursuer's AP are kept for contact.
    can_pay = fighter.ap >= hands.DRAW_AP and not fighter.runner
    if is_able and can_pay and (shield := hands.ready_shield(owner)):
        fighter.ap -= hands.DRAW_AP
        text = f"{owner} brings the {shield.name} back up, for {hands.DRAW_AP} AP."
        play.emit(Noted(text=text, gm_only=owner.offstage))
    if owner.shield:
        forget_the_shield(owner)
