"""Every action, by family and by any of its names."""

from typing import NamedTuple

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
from bot.rules.model.gear import Trait
from bot.rules.model.order import Order
from bot.text.names import Index, fold

FAMILIES = {
    "Melee": melee.ACTIONS,
    "Movement": moving.ACTIONS,
    "Control": (*control.ACTIONS, *chokes.ACTIONS),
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
ALL = tuple(action for family in FAMILIES.values() for action in family)


class Named(NamedTuple):
    """An action, with the variant that its name implied."""

    action: Action
    option: str | None = None


def _names() -> list[tuple[str, Named]]:
    names = [("Attack", Named(melee.STRIKE)), ("Cast", Named(COINCIDENTAL))]
    for action in reversed(ALL):
        shorthands = action.options.shorthands if action.options else {}
        names[:0] = [
            *((name, Named(action)) for name in (*action.aliases, action.name)),
            *((name, Named(action, option)) for name, option in shorthands.items()),
        ]
    return names


INDEX = Index("action", _names(), "/rules topic:actions lists them; Improvise covers the rest.")
_BY_NAME = {fold(name): named for name, named in _names()}


def find(text: str) -> Named:
    return _BY_NAME.get(fold(text)) or INDEX.pick(text)


def meant(order: Order, actor: Character) -> Named:
    """Like `find`, but "strike" suits itself to the weapon and "cast" to the spell."""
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
    return find(order.action)
