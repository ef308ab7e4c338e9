"""/sheet: gear, spells and prosthetics."""

import re
from typing import Annotated, Any

from pydantic import Field

from bot.context.context import Context
from bot.context.request import Number, Positive, Request, Text
from bot.context.views.reports import SheetReport
from bot.rules.core import equipment
from bot.rules.harm import injuries
from bot.rules.harm.hazards import level_on
from bot.rules.model import limits
from bot.rules.model.gear import Armor, BadassItem, CriticalThreshold, Trait, Weapon
from bot.rules.model.sheet import Prosthetic, Sheet, Spell
from bot.rules.model.vocabulary import (
    DAMAGE_TYPES,
    LAYERS,
    LEVELS,
    LOCATIONS,
    DamageType,
    Location,
    Name,
    Note,
    Side,
    Track,
)
from bot.text.names import Index, fold, index_of, plain_signs, quoted, series, split_list
from bot.text.refusal import Refusal
from bot.usecases.sheet import Editing, report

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
            found += _BODY.get(fold(part)) or [LOCATIONS.pick(part)]
    return sorted(set(map(Location, found)))


def _ratings(text: str) -> dict[DamageType, int]:
    ratings = {}
    for part in split_list(re.sub(r"(?<=\d)\s+(?=[^\W\d])", ",", plain_signs(text))):
        if not (match := _RATING.fullmatch(part)):
            raise Refusal(f"I cannot read {quoted(part)}. Write ratings like: blades 2, fire 1")
        ratings[DAMAGE_TYPES.pick(match[1])] = int(match[2])
    return ratings


class WeaponOptions(Request):
    """The statistics that were given. A sheet's weapon and a table's row are typed alike."""

    name: Name
    skill: Text = ""
    damage: Text = ""
    type: Text = ""
    critical_threshold: CriticalThreshold | None = None
    traits: Text = ""
    reloads: Annotated[int, Field(ge=0, le=20)] | None = None
    blast_value: Positive | None = None

    def stats(self, ctx: Context) -> dict[str, Any]:
        numbers = {"critical_threshold", "reloads", "blast_value"}
        stats = self.model_dump(include=numbers, exclude_none=True)
        if self.skill:
            stats["skill"] = ctx.tables.stats.skills.pick(self.skill)
        if self.damage:
            stats["damage"] = LEVELS.pick(self.damage)
        if self.type:
            stats["type"] = DAMAGE_TYPES.pick(self.type)
        if self.traits:
            stats["traits"] = [] if fold(self.traits) == "none" else _TRAITS.pick_many(self.traits)
        return stats


class ArmorOptions(Request):
    name: Name
    layer: Text = ""
    covers: Text = ""
    ratings: Text = ""
    partial: bool | None = None

    def stats(self, *, is_new: bool) -> dict[str, Any]:
        if is_new and not (self.covers and self.ratings):
            raise Refusal(
                "New armor needs covers, such as “torso, 7, 8”, and ratings, such as “blades 2”."
            )
        stats: dict[str, Any] = self.model_dump(include={"partial"}, exclude_none=True)
        if self.layer or (is_new and re.search("shield|buckler", fold(self.name))):
            stats["layer"] = LAYERS.pick(self.layer or "shield")
        if self.covers:
            stats["covers"] = _covers(self.covers)
        if self.ratings:
            stats["ratings"] = _ratings(self.ratings)
        return stats


def _warnings(character: Sheet) -> list[str]:
    excess = equipment.excess_layers(character)
    if not excess:
        return []
    return [
        f"{series(excess)} doubles a layer: only the best counts, and the GM may add a penalty."
    ]


class Equip(Editing):
    items: Text
    side: Side = Side.LEFT

    async def run(self, ctx: Context) -> SheetReport:
        character, added = await self.open(ctx, "gear changes"), []
        for name in equipment.catalog(ctx.tables).pick_many(self.items):
            added += equipment.equip(character, name, ctx.tables, self.side)
        return report(ctx, character, f"Equipped: {series(added)}.", *_warnings(character))


class DefineWeapon(WeaponOptions, Editing):
    ammunition: Annotated[int, Field(ge=-1, le=limits.NUMBER)] | None = None
    ready: bool | None = None

    async def run(self, ctx: Context) -> SheetReport:
        character, stats = await self.open(ctx, "gear changes"), self.stats(ctx)
        place = next(
            (n for n, w in enumerate(character.weapons) if fold(w.name) == fold(self.name)), None
        )
        if place is None and not {"damage", "type"} <= stats.keys():
            raise Refusal(
                "A new weapon needs damage and type. /sheet equip takes one from the catalog."
            )
        fields = {"name": self.name} if place is None else character.weapons[place].model_dump()
        weapon = Weapon.model_validate(fields | stats | ({"stock": None} if stats else {}))
        if self.ammunition is not None:
            weapon.ammunition = None if self.ammunition < 0 else self.ammunition
        if self.ready is not None:
            weapon.ready, weapon.dropped = self.ready, False
        if place is None:
            equipment.give(character, weapon)
        else:
            character.weapons[place] = weapon
        return report(ctx, character)


class DefineArmor(ArmorOptions, Editing):
    side: Side | None = None

    async def run(self, ctx: Context) -> SheetReport:
        character = await self.open(ctx, "gear changes")
        old = next(
            (piece for piece in character.armor if fold(piece.name) == fold(self.name)), None
        )
        stats = self.stats(is_new=old is None)
        fields = old.model_dump() if old else {"name": self.name}
        piece = Armor.model_validate(fields | stats | ({"stock": None} if stats else {}))
        piece.side = self.side or piece.side
        equipment.give(character, piece)
        return report(ctx, character, *_warnings(character))


class DefineBadassArmor(Editing):
    name: Name
    rating: Number = 1
    points: Positive | None = None

    async def run(self, ctx: Context) -> SheetReport:
        character = await self.open(ctx, "gear changes")
        item = BadassItem(name=self.name, rating=abs(self.rating), points=self.points)
        character.badass_armor = [
            i for i in character.badass_armor if fold(i.name) != fold(self.name)
        ]
        character.badass_armor.append(item)
        return report(ctx, character)


class DefineSpell(Editing):
    name: Name
    power: Annotated[int, Field(ge=0, le=3)] = 0
    level: Text = ""
    type: Text = "arcane"
    drain: Text = ""
    note: Note = ""

    async def run(self, ctx: Context) -> SheetReport:
        character, kind = await self.open(ctx, "spells change"), DAMAGE_TYPES.pick(self.type)
        level = LEVELS.pick(self.level) if self.level else None
        spell = Spell(
            name=self.name,
            power=self.power,
            level=level_on(Track.MENTAL, level) if kind is DamageType.MENTAL else level,
            type=kind,
            drain=level_on(Track.MENTAL, LEVELS.pick(self.drain)) if self.drain else None,
            note=self.note,
        )
        character.spells = [old for old in character.spells if fold(old.name) != fold(self.name)]
        character.spells.append(spell)
        return report(ctx, character, "Cast it with /act action:Cast and its name as the option.")


class FitProsthetic(Editing):
    name: Name
    injury: Text = ""
    cost: Annotated[float, Field(ge=0, le=10)] = 0

    async def run(self, ctx: Context) -> SheetReport:
        character = await self.open(ctx, "gear changes")
        borne = index_of("injury on that sheet", (injury.name for injury in character.injuries))
        offsets = borne.pick(self.injury) if self.injury else None
        injuries.fit(
            ctx.play,
            character,
            Prosthetic(name=self.name, injury=offsets, cost=round(self.cost, 1)),
        )
        sheet = report(ctx, character)
        sheet.medical_record = True
        return sheet


class RemoveItem(Editing):
    items: Text

    async def run(self, ctx: Context) -> SheetReport:
        character = await self.open(ctx, "gear changes")
        names = equipment.carried(character).pick_many(self.items)
        for name in names:
            equipment.take_away(character, name)
        return report(ctx, character, f"Removed: {series(names)}.")
