"""A creature's own powers: house actions that belong to a few, and that players may not know of."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.rules.actions.parts.action import Action, Need
from bot.rules.model.character import Character
from bot.rules.model.house import HouseAction
from bot.rules.model.rulebook import Rulebook
from bot.rules.model.tables import Tables
from bot.text.names import fold


def _names_of(name: str, made_from: str | None = None) -> set[str]:
    """“Wolf 2” answers to “Wolf” too."""
    return {fold(name), fold(re.sub(r" [0-9]+$", "", name)), fold(made_from or name)}


def belongs_to(action: Action, character: Character) -> bool:
    """Whether it is theirs to use. An action that names no owner is everyone's."""
    if not action.owners:
        return True
    return not _names_of(character.name, character.made_from).isdisjoint(map(fold, action.owners))


def families_of(rulebook: Rulebook[Action], character: Character) -> dict[str, list[Action]]:
    """The actions that are theirs to use, by family."""
    families = {
        family: [action for action in actions if belongs_to(action, character)]
        for family, actions in rulebook.families.items()
    }
    return {family: actions for family, actions in families.items() if actions}


OWNED = Need("", lambda act: belongs_to(act.action, act.actor), "{actor} has no such power.")


def as_players_know(
    rulebook: Rulebook[Action], tables: Tables, seen: Iterable[str], heroes: Iterable[str]
) -> Rulebook[Action]:
    """The rulebook less the powers that no hero has and nobody has `seen` used.

    A house condition that only those powers speak of is not listed either.
    """
    if not any(row.only for row in tables.actions.values()):
        return rulebook
    ours, known = {name for hero in heroes for name in _names_of(hero)}, set(seen)
    unknown = {
        name
        for name, row in tables.actions.items()
        if row.only and name.lower() not in known and ours.isdisjoint(map(fold, row.only))
    }
    spoken_of = {name: _conditions_in(row, rulebook) for name, row in tables.actions.items()}
    in_secret = {label for name in unknown for label in spoken_of[name]}
    in_the_open = {label for name in spoken_of.keys() - unknown for label in spoken_of[name]}
    unlisted = in_secret.intersection(tables.conditions) - in_the_open
    return _without(rulebook, frozenset(unknown), frozenset(unlisted))


def _conditions_in(row: HouseAction, rulebook: Rulebook[Action]) -> set[str]:
    named = [node.condition or node.end for node in (*row.effects, *row.on_failure)]
    named += [need.has or need.lacks for need in row.needs]
    return {rulebook.condition_index.pick(name).label for name in named if name}


@lru_cache(maxsize=64)
def _without(
    rulebook: Rulebook[Action], actions: frozenset[str], conditions: frozenset[str]
) -> Rulebook[Action]:
    return rulebook.narrowed(lambda action: action.label not in actions, unlisted=conditions)
