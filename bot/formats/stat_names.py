"""What the words in a stat line, a stat block or a roster's heading can mean."""

import re
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.core import belongings, equipment
from bot.rules.model import limits
from bot.rules.model.tables import Tables
from bot.text.names import Index, fold, plain_signs, quoted, singulars, words
from bot.text.refusal import Refusal


class Counter(NamedTuple):
    label: str
    least: int
    most: int


COUNTERS = {
    "tab": Counter("TAB", -limits.RATING, limits.RATING),
    "favor": Counter("Favor", 0, limits.NUMBER),
    "load": Counter("Load", 0, 100_000),
    "terror_level": Counter("Terror Level", 0, 20),
}
SHORT_FORMS = {
    "physical": ("Phys", "Phys Perf", "Physical Perf"),
    "mental": ("Ment", "Ment Perf", "Mental Perf"),
    "reflexes": ("Refl", "Reflex"),
    "influence": ("Inf", "Infl", "Allure"),
    "stamina": ("Stam", "Stm"),
    "agility": ("Agil", "Agl"),
    "discipline": ("Disc",),
    "attractiveness": ("Attract",),
    "armed_combat": ("Armed",),
    "unarmed_combat": ("Unarmed",),
    "throwing_weapons": ("Throwing",),
    "social_skills": ("Social",),
    "terror_level": ("Terror",),
}
"""Those of written sheets, beside the ones that every command takes."""


class Section(Enum):
    RATINGS = auto()
    GEAR = auto()
    NOTES = auto()


_HEADINGS = {
    Section.RATINGS: (
        "prism prisms attribute attributes attr attrs skill skills stat stats statistics rating "
        "ratings ability abilities combat core base main key primary secondary other block value "
        "score scores rank ranks"
    ),
    Section.GEAR: "gear equipment weapon weapons armor armour inventory items kit possessions",
    Section.NOTES: (
        "note notes description desc background personality appearance tactics motive motivation "
        "special quote mount horse steed pet companion"
    ),
}
_SECTION_OF = {word: section for section, text in _HEADINGS.items() for word in text.split()}
_KINDS = {"prism", "skill", "attribute"}
# Gear that ends in one of these is a kind of it: a Longbow, a rusty sword.
_GENERIC_GEAR = ("crossbow", "bow", "sword", "axe", "spear", "knife", "dagger", "club", "mace")
_GENERIC_GEAR_TO_WEAR = ("mail", "shield", "plate", "helmet")


def index(tables: Tables) -> Index[str]:
    stats = tables.stats
    names = [(name, key) for key, names in stats.names.items() for name in (*names, key)]
    counters = [(counter.label, key) for key, counter in COUNTERS.items()]
    return Index("rating", [*names, *counters], stats.index.hint)


def whole_number(key: str, digits: str, tables: Tables) -> int:
    """The value of a rating or a counter, if it is one that it can have."""
    rating = Counter(tables.stats.label(key), -limits.RATING, limits.RATING)
    label, least, most = COUNTERS.get(key, rating)
    digits = plain_signs(digits).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,7}", digits) or not least <= int(digits) <= most:
        raise Refusal(
            f"{label} must be a whole number from {least} to {most}, not {quoted(digits)}."
        )
    return int(digits)


def section_headed(text: str) -> Section | None:
    """The section that these words open, if they are all words of a heading."""
    found = [_SECTION_OF.get(word) for word in words(text)]
    if None in found:
        return None
    return next(one for one in (Section.NOTES, Section.GEAR, Section.RATINGS) if one in found)


class StatNames:
    """Exact look-ups in one set of tables. Make one for a whole file."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.ratings, self.catalog = index(tables), equipment.catalog(tables)
        short = {fold(name): key for key, names in SHORT_FORMS.items() for name in names}
        self._ratings = short | self.ratings.folded()
        self._gear = self.catalog.folded()

    def rating(self, text: str) -> str | None:
        """With or without the book's PRISM, Skill or Attribute after it."""
        said = words(text)
        bare = said[:-1] if said[-1] in _KINDS else said
        return self._ratings.get("".join(said)) or self._ratings.get("".join(bare))

    def gear(self, text: str) -> str | None:
        return self._gear.get(fold(text))

    def gear_in_plural(self, text: str) -> str | None:
        """The item that "daggers", "throwing knives" or "longbows" are several of."""
        if self.gear(text):
            return None
        found = (self._gear.get(key) or self._generic(key, text) for key in singulars(text))
        return next(filter(None, found), None)

    def _generic(self, key: str, text: str) -> str | None:
        """Only of one word, since the others may be gear too, as in "sword daggers"."""
        return None if " " in text else self.gear_like(key)

    def gear_like(self, text: str) -> str | None:
        """The catalog item that a fuller name, or a plural, describes."""
        if {"no", "not", "without", "or"}.intersection(words(text)):
            return None
        if belongings.ammunition_named(text):
            return None
        name = re.sub(r"(armou?r|s)$", "", fold(text))
        generic = (one for one in (*_GENERIC_GEAR, *_GENERIC_GEAR_TO_WEAR) if name.endswith(one))
        return self._gear.get(name) or self._gear.get(next(generic, ""))

    def did_you_mean(self, text: str) -> str:
        near = self.ratings.candidates(text) or self.ratings.suggestions(text, likeness=80)
        return f" Did you mean {self.ratings.label(near[0])}?" if near else ""
