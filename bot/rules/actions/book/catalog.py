"""The book's rulebook: every action by family, and every condition."""

from bot.rules.actions.book import (
    athletics,
    chokes,
    control,
    crafts,
    general,
    lethal,
    melee,
    moving,
    psychological,
    ranged,
    spiritual,
    stealth,
    whips,
)
from bot.rules.actions.book.spells import COINCIDENTAL, POWERFUL, known_spell
from bot.rules.actions.parts import weapons
from bot.rules.actions.parts.action import Action
from bot.rules.model.character import Character
from bot.rules.model.conditions import DECLARED
from bot.rules.model.gear import Trait
from bot.rules.model.order import Order
from bot.rules.model.rulebook import Named, Rulebook
from bot.text.names import fold

CONTROL = "Control"
_FAMILIES = {
    "Melee": melee.ACTIONS,
    "Movement": moving.ACTIONS,
    CONTROL: (*control.ACTIONS, *chokes.ACTIONS),
    "Lethal": lethal.ACTIONS,
    "Ranged": ranged.ACTIONS,
    "Whips and nunchaku": whips.ACTIONS,
    "Athletics and swimming": athletics.ACTIONS,
    "Cloak & Dagger": stealth.ACTIONS,
    "Psychological Warfare": psychological.ACTIONS,
    "Spiritual Practices": spiritual.ACTIONS,
    "Crafts": crafts.ACTIONS,
    "General": general.ACTIONS,
}

BOOK = Rulebook(_FAMILIES, DECLARED, everyday_names={"Attack": melee.STRIKE, "Cast": COINCIDENTAL})


def meant(order: Order, actor: Character, rulebook: Rulebook[Action]) -> Named[Action]:
    """The action named. "strike" suits itself to the weapon, and "cast" to the spell."""
    word = fold(order.action)
    if word in {"strike", "attack"}:
        weapon = weapons.named(actor, order.weapon) if order.weapon else weapons.habitual(actor)
        if weapon and not weapon.melee:
            thrown = ranged.POTION if weapon.has(Trait.EXPLOSIVE) else ranged.THROW
            return Named(ranged.LOOSE if weapon.shoots else thrown)
    if word == "cast":
        spells = [known_spell(actor, order.option)] if order.option else actor.spells
        if order.amount or (spells and all(spell.power for spell in spells)):
            return Named(POWERFUL)
    return rulebook.action(order.action)
