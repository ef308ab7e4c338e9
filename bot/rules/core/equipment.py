"""Gear from the catalog: equipping it, and keeping it in step with the server's tables."""

from collections.abc import Sized
from copy import copy
from typing import TypeVar

from bot.rules.core import hands
from bot.rules.model import limits
from bot.rules.model.engines import EngineKind
from bot.rules.model.gear import Armor, ArmorStats, Weapon, WeaponStats
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import Tables
from bot.rules.model.vocabulary import Side
from bot.text.names import Index, fold, index_of
from bot.text.refusal import Refusal

Item = TypeVar("Item", Weapon, Armor)

_SHORT_FORMS = {"mail": "Mail Hauberk", "shield": "Medium Shield", "plate": "Breastplate"}
_SHORT_FORMS |= {"dagger": "Fighting Knife", "spear": "Short Spear", "axe": "Wood Axe"}


def catalog(tables: Tables) -> Index[str]:
    names = [*tables.kits, *tables.weapons, *tables.armor]
    return Index(
        "weapon, armor or kit",
        [*((name, name) for name in names), *_SHORT_FORMS.items()],
        "/rules topic:weapons and topic:armor list them; /sheet weapon defines your own.",
    )


def carried(sheet: Sheet) -> Index[str]:
    lists = (sheet.weapons, sheet.armor, sheet.badass_armor, sheet.spells, sheet.prosthetics)
    names = (item.name for items in (*lists, sheet.items) for item in items)
    return index_of("item on that sheet", dict.fromkeys(names))


def stock_weapon(name: str, tables: Tables) -> Weapon:
    weight = tables.weights.get(name, 0)
    return Weapon(name=name, stock=name, weight=weight, **tables.weapons[name].model_dump())


def weapon_like(name: str, tables: Tables) -> str | None:
    """The catalog weapon that a name ends in, as Longbow does in Bow."""
    endings = [stock for stock in tables.weapons if fold(name).endswith(fold(stock))]
    return max(endings, key=len, default=None)


def give(sheet: Sheet, item: Weapon | Armor) -> None:
    """Add an item, in place of any of its kind that has its name, and in hand if that suits."""
    if isinstance(item, Weapon):
        _put(sheet.weapons, item)
    else:
        _put(sheet.armor, item)
    hands.mend(sheet)
    hands.offer(sheet, item)


def require_room(items: Sized) -> None:
    if len(items) >= limits.GEAR:
        raise Refusal(
            f"A sheet holds {limits.GEAR} weapons, and as many of each other kind of item. "
            "Make room with /sheet remove."
        )


def _put(items: list[Item], item: Item) -> None:
    # In the same place, because the first weapon listed is the default.
    place = next(
        (n for n, old in enumerate(items) if fold(old.name) == fold(item.name)), len(items)
    )
    if place == len(items):
        require_room(items)
    items[place : place + 1] = [item]


def restock(sheet: Sheet, wanted: Sheet) -> None:
    """Carry the catalog gear that `wanted` does. What stays keeps its wear, and own gear stays."""
    named: list[Weapon | Armor] = [*wanted.weapons, *wanted.armor]
    stock = {None, *(item.stock for item in named)}
    sheet.weapons = [weapon for weapon in sheet.weapons if weapon.stock in stock]
    sheet.armor = [piece for piece in sheet.armor if piece.stock in stock]
    kept: list[Weapon | Armor] = [*sheet.weapons, *sheet.armor]
    had = {name for item in kept for name in (item.name, item.stock)}
    for item in named:
        if item.name not in had or not item.stock:
            give(sheet, item)


def take_away(sheet: Sheet, name: str) -> None:
    lists = (sheet.weapons, sheet.armor, sheet.badass_armor, sheet.spells, sheet.prosthetics)
    for items in (*lists, sheet.items):
        for index in reversed(range(len(items))):
            if fold(items[index].name) == fold(name):
                del items[index]
    hands.mend(sheet)


def equip(sheet: Sheet, name: str, tables: Tables, side: Side = Side.LEFT) -> list[str]:
    """Add a piece or a kit by its catalog name, and list the pieces."""
    pieces = tables.kits.get(name, [name])
    if engine := next((kind for kind in EngineKind if kind in pieces), None):
        raise Refusal(
            f"A {engine} stands on the ground, and nobody carries it. A GM puts one down with "
            f"/scene place engine:{engine.lower()}."
        )
    for piece in pieces:
        borne = (x for x in sheet.armor if x.is_shield and x.name == piece and x.side is not side)
        if shield := next(borne, None):
            shield.move_to(side)
            hands.offer(sheet, shield)
        elif piece in tables.weapons:
            give(sheet, stock_weapon(piece, tables))
        else:
            stats = tables.armor[piece].model_dump()
            weight = tables.weights.get(piece, 0)
            give(sheet, Armor(name=piece, stock=piece, side=side, weight=weight, **stats))
    return pieces


def excess_layers(sheet: Sheet) -> list[str]:
    """Worn pieces that overlap an earlier one of the same layer."""
    worn = [piece for piece in sheet.armor if not piece.is_shield]
    return [
        piece.name
        for n, piece in enumerate(worn)
        if any(o.layer is piece.layer and set(o.covers) & set(piece.covers) for o in worn[:n])
    ]


def _stock_pairs(
    sheet: Sheet, tables: Tables
) -> list[tuple[Weapon | Armor, WeaponStats | ArmorStats | None]]:
    return [
        *((weapon, tables.weapons.get(weapon.stock)) for weapon in sheet.weapons if weapon.stock),
        *((piece, tables.armor.get(piece.stock)) for piece in sheet.armor if piece.stock),
    ]


def follow_catalog(sheet: Sheet, tables: Tables) -> None:
    """Bring catalog gear up to date, so that a replaced row reaches every sheet."""
    for item, stats in _stock_pairs(sheet, tables):
        item.weight = tables.weights.get(item.stock or "", item.weight)
        if stats and not vars(stats).items() <= vars(item).items():
            # Copies, or an edit to one sheet's gear would change the catalog for everyone.
            vars(item).update({key: copy(value) for key, value in vars(stats).items()})


def detach_altered(sheet: Sheet, tables: Tables) -> None:
    """Gear that was edited in a file is the owner's own, and must not be overwritten."""
    for item, stats in _stock_pairs(sheet, tables):
        if stats is None or any(getattr(item, key) != value for key, value in stats):
            item.stock = None
