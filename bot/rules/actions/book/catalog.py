"""The book's rulebook: every action by family, and every condition."""

from enum import StrEnum

from bot.rules.actions.book import (
    athletics,
    chokes,
    control,
    crafts,
    delving,
    general,
    house,
    lethal,
    lights,
    melee,
    moving,
    psychological,
    ranged,
    siege,
    spiritual,
    stealth,
    whips,
)
from bot.rules.actions.book.spells import COINCIDENTAL, POWERFUL, known_spell
from bot.rules.actions.parts import weapons
from bot.rules.actions.parts.action import Action, rulebook_of
from bot.rules.core import litter
from bot.rules.core.play import Play
from bot.rules.model.conditions import DECLARED
from bot.rules.model.gear import Trait
from bot.rules.model.order import Order
from bot.rules.model.rulebook import Named, Rulebook
from bot.rules.model.tables import Tables
from bot.rules.model.tags import is_a_blow
from bot.text.names import Index, fold

CONTROL = "Control"
_FAMILIES = {
    "Melee": melee.ACTIONS,
    "Movement": moving.ACTIONS,
    CONTROL: (*control.ACTIONS, *chokes.ACTIONS),
    "Lethal": lethal.ACTIONS,
    "Ranged": (*ranged.ACTIONS, *siege.ACTIONS),
    "Whips and nunchaku": whips.ACTIONS,
    "Athletics and swimming": athletics.ACTIONS,
    "Cloak & Dagger": stealth.ACTIONS,
    "Psychological Warfare": psychological.ACTIONS,
    "Spiritual Practices": spiritual.ACTIONS,
    "Crafts": (*crafts.ACTIONS, *delving.ACTIONS),
    "General": (*general.ACTIONS, *lights.ACTIONS),
}

BOOK = Rulebook(_FAMILIES, DECLARED, everyday_names={"Attack": melee.STRIKE, "Cast": COINCIDENTAL})


class Among(StrEnum):
    """The actions that a command is for."""

    ALL = "all"
    BLOWS = "blows"
    HOLDS = "holds"


def actions_among(rulebook: Rulebook[Action], among: Among) -> Index[Named[Action]]:
    index = rulebook.action_index
    match among:
        case Among.BLOWS:
            return index.among(lambda named: is_a_blow(named.action.tags))
        case Among.HOLDS:
            return index.among(lambda named: named.action in rulebook.families[CONTROL])
    return index


def narrowed(text: str, rulebook: Rulebook[Action], among: Among) -> str:
    """A short name means one of the command's own actions first. A full name means itself."""
    key = fold(text)
    if any(fold(action.name) == key for action in rulebook.actions):
        return text
    own = actions_among(rulebook, among)
    if own.exact(text):
        return text
    # It is given in full, since the game's own rulebook may hold powers that this one does not.
    index = own if own.candidates(text) else rulebook.action_index
    return text if index.exact(text) else index.label(index.pick(text))


def meant(play: Play, order: Order) -> Named[Action]:
    """The action named. "strike" suits itself to the weapon, and "cast" to the spell."""
    actor = play.characters[order.actor]
    if at_an_engine := siege.meant(play, order):
        return Named(at_an_engine)
    word = fold(order.action)
    if word in {"strike", "attack"}:
        if order.weapon:
            weapon = weapons.named(actor, order.weapon, weapons.lying_weapons(play, actor))
        else:
            weapon = weapons.habitual(actor, lying=litter.own_weapons(play, actor))
        if weapon and not weapon.melee:
            thrown = ranged.POTION if weapon.has(Trait.EXPLOSIVE) else ranged.THROW
            return Named(ranged.LOOSE if weapon.shoots else thrown)
    if word == "cast":
        spells = [known_spell(actor, order.option)] if order.option else actor.spells
        if order.amount or (spells and all(spell.power for spell in spells)):
            return Named(POWERFUL)
    return rulebook_of(play).action(order.action)


def of_order(play: Play, order: Order) -> Named[Action]:
    """What `meant` finds, unless it is an Improvise that was given a test and an effect."""
    rulebook = rulebook_of(play)
    action, option = meant(play, order)
    if order.improvised:
        stats = play.tables.stats
        action = house.improvised(action, order.improvised, rulebook.condition_index, stats)
    return Named(action, option)


def rulebook_for(tables: Tables) -> Rulebook[Action]:
    return house.added_to(BOOK, tables)
