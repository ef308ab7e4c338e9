"""The PRISMs, attributes and skills that a sheet can rate, and what they are called."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property

from bot.rules.model import limits
from bot.rules.model.tags import Tag
from bot.text.names import Index, fold, words
from bot.text.refusal import Refusal

Pool = tuple[str, ...]
"""The keys of the ratings that are added to a die."""

PRISMS = {
    "physical": ("Physical Performance", "ppp"),
    "mental": ("Mental Performance", "mpp"),
    "reflexes": ("Reflexes", "ref"),
    "influence": ("Influence & Allure", "i&a"),
    "spirituality": ("Spirituality",),
}
_ATTRIBUTES = {
    "strength": ("Strength", "str"),
    "speed": ("Speed", "spd"),
    "stamina": ("Stamina", "sta"),
    "agility": ("Agility", "agi"),
    "dexterity": ("Dexterity", "dex"),
    "discipline": ("Discipline", "dis"),
    "spirit": ("Spirit",),
    "attractiveness": ("Attractiveness",),
}
# The skills whose PRISM the book states. The others are stand-ins.
_SKILLS = {
    "armed_combat": ("physical", "Armed Combat"),
    "unarmed_combat": ("physical", "Unarmed Combat"),
    "shield_combat": ("physical", "Shield Combat"),
    "infantry_athletics": ("physical", "Infantry Athletics", "athletics"),
    "swimming": ("physical", "Swimming"),
    "throwing_weapons": ("reflexes", "Throwing Weapons"),
    "cloak_and_dagger": ("reflexes", "Cloak & Dagger", "c&d", "stealth"),
    "medicine": ("mental", "Medicine"),
    "social_skills": ("influence", "Social Skills"),
    "deceit": ("influence", "Deceit"),
    "spiritual_practices": ("spirituality", "Spiritual Practices"),
}


_NOT_ROLLS = {Tag.STEADY, Tag.DEFENDED, Tag.RESISTING, Tag.CONTACT}


class Group(StrEnum):
    """Each value is also the sheet's key for that group."""

    PRISMS = "prisms"
    ATTRIBUTES = "attributes"
    SKILLS = "skills"


def key_for(name: str) -> str:
    return "_".join(words(name))


class Stats:
    """The book's ratings plus those in a server's tables."""

    def __init__(self, skills: Mapping[str, str], attributes: Mapping[str, str]) -> None:
        self.names: dict[str, tuple[str, ...]] = {**PRISMS, **_ATTRIBUTES}
        self.groups = dict.fromkeys(PRISMS, Group.PRISMS)
        self.groups |= dict.fromkeys(_ATTRIBUTES, Group.ATTRIBUTES)
        self.usual_prism: dict[str, str] = {}
        for key, (prism, *names) in _SKILLS.items():
            self.usual_prism[self._add(Group.SKILLS, key, *names)] = prism
        for name, prism in skills.items():
            self.usual_prism[self._add(Group.SKILLS, key_for(name), name)] = prism
        for name, short in attributes.items():
            self._add(Group.ATTRIBUTES, key_for(name), *filter(None, (name, short)))
        self.index = self._index("skill, attribute or PRISM", list(self.names))
        self.skills = self._index("skill", list(self.usual_prism))

    def _add(self, group: Group, key: str, *names: str) -> str:
        key = next((known for known in self.names if fold(known) == fold(key)), key)
        if self.groups.setdefault(key, group) is not group:
            raise ValueError(f"{names[0]} is already among the {self.groups[key]}")
        self.names.setdefault(key, names)
        return key

    def _index(self, what: str, keys: list[str]) -> Index[str]:
        entries = ((name, key) for key in keys for name in (*self.names[key], key))
        return Index(what, entries, "/rules topic:stats lists them; a GM can add more.")

    @cached_property
    def kinds_of_test(self) -> Index[str]:
        ratings = [(name, key) for key, names in self.names.items() for name in names]
        kinds = [(tag.value.capitalize(), tag.value) for tag in Tag if tag not in _NOT_ROLLS]
        return Index(
            "skill or kind of test", [*kinds, *ratings], "Try a skill, melee, or all tests."
        )

    def label(self, key: str) -> str:
        # A sheet keeps a rating that its server has since dropped from the tables.
        return self.names[key][0] if key in self.names else key.replace("_", " ").title()

    def short_label(self, key: str) -> str:
        if key == "tab":
            return "TAB"
        return key.title() if key in PRISMS else self.label(key)

    def complete(self, pool: Pool) -> Pool:
        """Add a skill's usual PRISM, unless the pool names one."""
        if not PRISMS.keys().isdisjoint(pool):
            return pool
        usual = [self.usual_prism[key] for key in pool if key in self.usual_prism]
        return (*usual[:1], *pool)

    def read_pool(self, text: str) -> Pool:
        """Read "archery", "stamina" or "mpp + cloak & dagger"."""
        parts = [part for part in re.split(r"[+,]", text[: limits.NOTE]) if part.strip()]
        pool = tuple(dict.fromkeys(self.index.pick(part) for part in parts or [text]))
        groups = [self.groups[key] for key in pool]
        if len(set(groups)) < len(groups):
            raise Refusal("A test adds at most one PRISM, one skill and one attribute.")
        return pool


BOOK = Stats({}, {})
"""For naming a rating where no server's tables are at hand."""
