"""/sheet: gear, spells and prosthetics."""

from typing import Annotated, Any, TypeVar, cast

from pydantic import Field

from bot.context.context import Context
from bot.context.request import Number, Positive, Text
from bot.formats import statline
from bot.rules.core import belongings, equipment, hands
from bot.rules.harm import injuries
from bot.rules.harm.hazards import level_on
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.gear import SUNGLASSES, Armor, BadassItem, Weapon
from bot.rules.model.sheet import Prosthetic, Sheet, Spell, spirit_lost
from bot.rules.model.vocabulary import (
    DAMAGE_TYPES,
    LEVELS,
    DamageType,
    Name,
    Note,
    Side,
    Track,
)
from bot.store.offer import Offer
from bot.text.names import fold, index_of, series
from bot.text.refusal import Refusal
from bot.usecases import unused
from bot.usecases.gear_options import ArmorOptions, WeaponOptions, assumptions, with_a_skill
from bot.usecases.sheet import Editing, ShowSheet
from bot.views.reports import Page, Report

Item = TypeVar("Item", bound=Weapon | Armor | BadassItem | Spell)


_SUNGLASSES = {fold(SUNGLASSES.name), "coolasssunglasses"}


def _warnings(character: Sheet) -> list[str]:
    excess = equipment.excess_layers(character)
    if not excess:
        return []
    return [
        f"{series(excess)} doubles a layer: only the best counts, and the GM may add a penalty."
    ]


class GearEdit(Editing):
    doing = "gear changes"

    def show(self, ctx: Context, character: Character, changes: list[str]) -> Report:
        """It answers with the changes alone."""
        return Page(f"{character.name}'s {self.doing}", changes)

    def offers(self, character: Character) -> list[Offer]:
        return [Offer.of("Show sheet", ShowSheet(character=character.id))]


class ItemEdit(GearEdit):
    """Defines an item, or changes only what is given of the one that has its name."""

    name: Name
    rename: Name | None = None

    def existing(self, items: list[Item]) -> Item | None:
        found = next((item for item in items if fold(item.name) == fold(self.name)), None)
        if self.rename and not found:
            known = index_of("item of that kind", (item.name for item in items)).pick(self.name)
            raise Refusal(f"To rename the {known}, give its name in full.")
        others = (fold(item.name) for item in items if item is not found)
        if self.rename and fold(self.rename) in others:
            raise Refusal(f"That sheet has a {self.rename} already. Choose another name.")
        return found

    def write(self, items: list[Item], kind: type[Item], changes: dict[str, Any]) -> Item:
        old = self.existing(items)
        fields = (dict(old) if old else {"name": self.name}) | changes
        if self.rename:
            fields["name"] = self.rename
        item = cast("Item", kind.model_validate(fields))
        if old:
            items[items.index(old)] = item
        else:
            equipment.require_room(items)
            items.append(item)
        return item


class Equip(GearEdit):
    items: Text
    side: Side = Side.LEFT

    def edit(self, ctx: Context, character: Character) -> list[str]:
        wanted = statline.gear_list(self.items, ctx.tables)
        pieces, labels = [], []
        for name in dict.fromkeys(wanted.gear):
            pieces += equipment.equip(character, name, ctx.tables, self.side)
        if not any(piece.is_shield and piece.name in pieces for piece in character.armor):
            unused.refuse(ctx, self, "side", why="none of that is a shield")
        for name, count in wanted.counts.items():
            had = belongings.find(character, name) if name in belongings.AMMUNITION else None
            belongings.stock_up(character, name, count + (had.count if had else 0), ctx.tables)
            labels.append(name if count == 1 else f"{name} ×{count:,}")
        labels[:0] = [piece for piece in pieces if piece not in wanted.counts]
        return [f"Equipped: {series(labels)}.", *wanted.remarks, *_warnings(character)]


class DefineWeapon(WeaponOptions, ItemEdit):
    ammunition: Annotated[int, Field(ge=-1, le=limits.NUMBER)] | None = None
    ready: bool | None = None
    natural: bool | None = None

    def edit(self, ctx: Context, character: Character) -> list[str]:
        old, stats = self.existing(character.weapons), self.stats(ctx)
        changes = stats | {"stock": None} if stats else {}
        remarks = []
        if not (old or {"damage", "type"} <= stats.keys()):
            if not (like := equipment.weapon_like(self.name, ctx.tables)):
                raise Refusal(
                    "A new weapon needs damage and type. /sheet equip takes one from the catalog."
                )
            changes = dict(ctx.tables.weapons[like]) | {"stock": like} | changes
            changes["weight"] = ctx.tables.weights.get(like, 0)
            mark = " †" if ctx.tables.is_stand_in("weapons", like) else ""
            remarks.append(f"What you left out is taken from the catalog's {like}{mark}.")
        elif not old:
            changes |= with_a_skill(self.name, stats)
        if self.ammunition is not None:
            changes["ammunition"] = None if self.ammunition < 0 else self.ammunition
        changes |= self.model_dump(include={"natural"}, exclude_none=True)
        weapon = self.write(character.weapons, Weapon, changes)
        self.refuse_unused(ctx, weapon)
        if old:
            hands.rename(character, old.name, weapon.name)
            hands.mend(character)
        else:
            hands.offer(character, weapon)
        if self.ready:
            hands.take(character, weapon.name)
        elif self.ready is not None:
            hands.put_away(character, weapon.name)
        if old and character.last_weapon == old.name:
            character.last_weapon = weapon.name
        return [] if old else [*assumptions(ctx, weapon, stats), *remarks]


class DefineArmor(ArmorOptions, ItemEdit):
    side: Side | None = None
    natural: bool | None = None

    def edit(self, ctx: Context, character: Character) -> list[str]:
        old = self.existing(character.armor)
        stats, remarks = self.laid_over(old)
        changes = stats | {"stock": None} if stats else {}
        changes |= self.model_dump(include={"natural"}, exclude_none=True)
        piece = self.write(character.armor, Armor, changes)
        if not piece.is_shield:
            unused.refuse(ctx, self, "side", why=f"the {piece.name} is no shield")
        piece.move_to(self.side or piece.side)
        if old:
            hands.rename(character, old.name, piece.name)
        if not old or piece.name in character.held.values():
            hands.offer(character, piece)
        return [*remarks, *_warnings(character)]


class DefineBadassArmor(ItemEdit):
    rating: Number = 1
    points: Positive | None = None

    def edit(self, ctx: Context, character: Character) -> list[str]:
        changes = self.model_dump(include={"points"}, exclude_none=True)
        is_new = not self.existing(character.badass_armor)
        if is_new and fold(self.name).replace("asstm", "ass") in _SUNGLASSES:
            changes = SUNGLASSES.model_dump(exclude={"name"}) | changes
        if "rating" in self.model_fields_set or (is_new and "rating" not in changes):
            changes["rating"] = abs(self.rating)
        self.write(character.badass_armor, BadassItem, changes)
        return []


class DefineSpell(ItemEdit):
    doing = "spells change"

    power: Annotated[int, Field(ge=0, le=3)] = 0
    level: Text = ""
    type: Text = "arcane"
    drain: Text = ""
    heals: Text = ""
    note: Note = ""

    def edit(self, ctx: Context, character: Character) -> list[str]:
        changes = self.model_dump(include={"power", "note"}, exclude_unset=True)
        if "type" in self.model_fields_set:
            changes["type"] = DAMAGE_TYPES.pick(self.type)
        for key, text in (("level", self.level), ("drain", self.drain), ("heals", self.heals)):
            if text:
                changes[key] = None if fold(text) == "none" else LEVELS.pick(text)
        spell = self.write(character.spells, Spell, changes)
        if spell.type is DamageType.MENTAL:
            spell.level = level_on(Track.MENTAL, spell.level)
        spell.drain = level_on(Track.MENTAL, spell.drain)
        return ["Cast it with /act action:Cast and its name as the option."]


class FitProsthetic(GearEdit):
    name: Name
    injury: Text = ""
    cost: Annotated[float, Field(ge=0, le=10)] = 0

    def edit(self, ctx: Context, character: Character) -> list[str]:
        borne = index_of("injury on that sheet", (injury.name for injury in character.injuries))
        offsets = borne.pick(self.injury) if self.injury else None
        part = Prosthetic(name=self.name, injury=offsets, cost=self.cost)
        injuries.fit(ctx.play, character, part)
        lost = spirit_lost(character.cyborg_tenths)
        lines = [f"Cyborg Condition {character.cyborg_cost}, which costs {lost} Spirit."]
        linked = any(x.injury for x in character.prosthetics if fold(x.name) == fold(self.name))
        if character.injuries and not linked:
            lines.append("It makes up for no injury until you name one, with the injury option.")
        return lines


class RemoveItem(GearEdit):
    items: Text

    def edit(self, ctx: Context, character: Character) -> list[str]:
        for name in equipment.carried(character).pick_many(self.items):
            equipment.take_away(character, name)
        return []
