"""Gear's statistics as they are typed, for a sheet or for the tables."""

import re
from typing import Annotated, Any

from pydantic import Field

from bot.context.context import Context
from bot.context.request import Positive, Request, Sender, Text
from bot.rules.model.bodies import locations_named
from bot.rules.model.gear import (
    ArmorStats,
    CriticalThreshold,
    Trait,
    Weapon,
    WeaponStats,
    likely_skill,
)
from bot.rules.model.vocabulary import (
    DAMAGE_TYPES,
    LAYERS,
    LEVELS,
    LOCATIONS,
    DamageType,
    Layer,
    Location,
    Name,
)
from bot.text.names import (
    Index,
    fold,
    plain_signs,
    quoted,
    series,
    split_list,
    split_numbers,
    words,
)
from bot.text.refusal import Refusal
from bot.usecases import unused

_TRAITS = Index("trait", ((trait.value, trait) for trait in Trait))
_RATING = re.compile(r"(.+?)[\s:=]*[+-]?([0-9]{1,2})")
_BODY: dict[str, list[int]] = {
    "all": list(Location),
    "torso": [9, 10],
    "arms": [7, 8],
    "hands": [5, 6],
    "legs": [3, 4],
    "feet": [1, 2],
}


def _covers(text: str) -> list[Location]:
    found: list[int] = []
    for part in split_list(re.sub(r"(?<=\d)\s+(?=\d)", ",", plain_signs(text))):
        if span := re.fullmatch(r"(\d{1,2})\s*-\s*(\d{1,2})", part):
            low, high = sorted(LOCATIONS.pick(end) for end in span.groups())
            found += range(low, high + 1)
        else:
            found += _BODY.get(fold(part)) or locations_named(part)
    return sorted(set(map(Location, found)))


def _ratings(text: str) -> dict[DamageType, int]:
    ratings: dict[DamageType, int] = {}
    for part in split_list(re.sub(r"(?<=\d)\s+(?=[^\W\d])", ",", plain_signs(text))):
        if not (match := _RATING.fullmatch(part)):
            raise Refusal(f"I cannot read {quoted(part)}. Write ratings like: blades 2, fire 1")
        damage_type, rating = DAMAGE_TYPES.pick(match[1]), int(match[2])
        if ratings.setdefault(damage_type, rating) != rating:
            raise Refusal(f"{damage_type.label} is given twice. Keep one of the two.")
    return ratings


def _ranges(text: str) -> list[int]:
    yards = [int(part) for part in split_numbers(text) if part.isdecimal() and len(part) < 5]
    if len(split_numbers(text)) != 3 or len(yards) != 3 or yards != sorted(yards):
        raise Refusal("Ranges are three rising numbers of yards, such as: 40 60 120")
    return yards


class WeaponOptions(Request):
    """The statistics that were given. A sheet's weapon and a table's row are typed alike."""

    sender = Sender.PLAYER

    name: Name
    skill: Text = ""
    hands: int | None = None
    reach: int | None = None
    ranges: Text = ""
    damage: Text = ""
    type: Text = ""
    critical_threshold: CriticalThreshold | None = None
    traits: Text = ""
    reloads: Annotated[int, Field(ge=0, le=20)] | None = None
    blast_value: Positive | None = None

    def stats(self, ctx: Context) -> dict[str, Any]:
        numbers = {"critical_threshold", "reloads", "blast_value"}
        stats = self.model_dump(include=numbers, exclude_none=True)
        stats |= self.model_dump(include={"hands", "reach"}, exclude_none=True)
        if self.ranges:
            stats["ranges"] = _ranges(self.ranges)
        if self.skill:
            stats["skill"] = ctx.tables.stats.skills.pick(self.skill)
        if self.damage:
            stats["damage"] = LEVELS.pick(self.damage)
        if self.type:
            stats["type"] = DAMAGE_TYPES.pick(self.type)
        if self.traits:
            stats["traits"] = [] if fold(self.traits) == "none" else _TRAITS.pick_many(self.traits)
        return stats

    def refuse_unused(self, ctx: Context, weapon: WeaponStats) -> None:
        """`weapon` is as these options leave it."""
        if Trait.EXPLOSIVE not in weapon.traits:
            unused.refuse(ctx, self, "blast_value", why="its traits do not include explosive")


def with_a_skill(name: str, stats: dict[str, Any]) -> dict[str, Any]:
    """For a new weapon. Projectiles suggest Archery where the name says nothing."""
    traits = Weapon(name=name, **stats).traits
    return {"skill": likely_skill(name, stats.get("type"), traits)} | stats


def assumptions(ctx: Context, weapon: Weapon, given: dict[str, Any]) -> list[str]:
    """What a new weapon was taken to be, where its owner did not say."""
    taken = {
        "skill": ctx.tables.stats.label(weapon.skill),
        "damage": f"{weapon.damage.title()} damage",
        "type": weapon.type.label,
        "critical_threshold": f"Critical Threshold {weapon.critical_threshold}",
        "traits": " and ".join(f"{trait} rules" for trait in weapon.traits),
    }
    assumed = [text for key, text in taken.items() if text and key not in given]
    return [f"Assumed for the {weapon.name}: {series(assumed)}."] if assumed else []


class ArmorOptions(Request):
    sender = Sender.PLAYER

    name: Name
    layer: Text = ""
    covers: Text = ""
    ratings: Text = ""
    partial: bool | None = None

    @property
    def rated(self) -> dict[DamageType, int]:
        return _ratings(self.ratings)

    def laid_over(self, old: ArmorStats | None) -> tuple[dict[str, Any], list[str]]:
        """The statistics that change, and any remark. Ratings that are not named are kept."""
        if not (old or (self.covers and self.ratings)):
            raise Refusal(
                "New armor needs covers, such as “torso, 7, 8”, and ratings, such as “blades 2”."
            )
        stats: dict[str, Any] = self.model_dump(include={"partial"}, exclude_none=True)
        remarks = []
        if self.layer:
            stats["layer"] = LAYERS.pick(self.layer)
        elif not old:
            is_shield = words(self.name)[-1].endswith(("shield", "buckler"))
            stats["layer"] = Layer.SHIELD if is_shield else Layer.MAIN
            remarks.append(f"Assumed for the {self.name}: the {stats['layer']} layer.")
        if self.covers:
            stats["covers"] = _covers(self.covers)
        if self.ratings:
            ratings = (old.ratings if old else {}) | self.rated
            stats["ratings"] = {kind: rating for kind, rating in ratings.items() if rating}
        return stats, remarks
