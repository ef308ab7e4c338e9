"""Keeping count of items, and handing them over."""

from bot.rules.core import equipment, hands
from bot.rules.model import limits
from bot.rules.model.belongings import Item, Party
from bot.rules.model.character import Character
from bot.rules.model.gear import Armor, Weapon
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import Tables
from bot.text.names import Index, fold, index_of, is_same_noun
from bot.text.refusal import Refusal

Holder = Character | Party
AMMUNITION = {"Arrows": ("Arrow",), "Bolts": ("Bolt", "Crossbow Bolt", "Quarrel")}
"""The items that shots use up, each with what one of them may be called."""


def ammunition_named(text: str) -> str | None:
    key = fold(text).removesuffix("s")
    return next((item for item, names in AMMUNITION.items() if key in map(fold, names)), None)


def find(holder: Sheet | Party, name: str) -> Item | None:
    """Torch and Torches are one item."""
    alike = [item for item in holder.items if is_same_noun(item.name, name)]
    return min(alike, key=lambda item: fold(item.name) != fold(name), default=None)


def _gear(holder: Holder) -> list[Weapon | Armor]:
    return [*holder.weapons, *holder.armor] if isinstance(holder, Character) else []


def index(holder: Holder) -> Index[str]:
    names = [*(item.name for item in holder.items), *(piece.name for piece in _gear(holder))]
    return index_of("item there", dict.fromkeys(names), "/sheet show and /party list them.")


def spares_for(character: Character, weapon: Weapon) -> Item | None:
    """The item that a shot or a throw uses up, if they carry one."""
    if weapon.melee:
        return None
    missile = "Bolt" if weapon.reloads else "Arrow"
    return find(character, missile if weapon.shoots else weapon.name)


def supply(character: Character, weapon: Weapon) -> int | None:
    """How many shots or throws are left. None if nothing counts them."""
    spares = spares_for(character, weapon)
    if spares is None:
        return weapon.ammunition
    return _at_hand(weapon, spares) + spares.count


def _at_hand(weapon: Weapon, spares: Item | None) -> int:
    """A weapon that came with its spares is one of them."""
    if weapon.ammunition is not None:
        return weapon.ammunition
    return int(weapon.thrown and spares is not None and spares.weapon is not None)


def use_one_up(character: Character, weapon: Weapon) -> None:
    spares = spares_for(character, weapon)
    if spares is None and weapon.ammunition is None:
        return
    at_hand = _at_hand(weapon, spares)
    weapon.ammunition = max(0, at_hand - 1)  # So that it is still counted once the spares are gone.
    if spares and not at_hand:
        write(character, spares.model_copy(update={"count": max(0, spares.count - 1)}))


def label(item: Item) -> str:
    return item.name if item.count == 1 else f"{item.name} ×{item.count:,}"


def write(holder: Sheet | Party, item: Item) -> None:
    """In place of any that has its name. With a count of 0 it is gone."""
    if item.count > limits.ITEM_COUNT:
        raise Refusal(f"An item counts up to {limits.ITEM_COUNT:,}. Record the rest as another.")
    old = find(holder, item.name)
    most = limits.STORED_ITEMS if isinstance(holder, Party) else limits.ITEMS
    if not old and len(holder.items) >= most:
        raise Refusal(f"That list holds {most} items. Make room with /sheet item count:0.")
    place = holder.items.index(old) if old else len(holder.items)
    holder.items[place : place + 1] = [item] if item.count else []


def stock_up(sheet: Sheet, name: str, count: int, tables: Tables) -> None:
    """Have this many of some ammunition, or of equipped catalog gear. One of the gear is in use."""
    if name in AMMUNITION:
        old = find(sheet, name) or Item(name=name)
        write(sheet, old.model_copy(update={"count": count}))
        return
    pieces = tables.kits.get(name, [name])
    in_use: list[Weapon | Armor] = [*sheet.weapons, *sheet.armor]
    for piece in in_use:
        if piece.name in pieces:
            write(sheet, _packed(piece).model_copy(update={"count": count - 1}, deep=True))


def _packed(piece: Weapon | Armor) -> Item:
    if isinstance(piece, Armor):
        return Item(name=piece.name, armor=piece.model_copy())
    return Item(name=piece.name, weapon=piece.model_copy())


def part_with(character: Character, weapon: Weapon) -> Item:
    """One of a weapon leaves a sheet. Where there are several, the rest stay."""
    if weapon.shoots or supply(character, weapon) is None:
        spares = find(character, weapon.name)
        if spares and spares.weapon:
            return take(character, spares.name, 1)
        character.weapons = [kept for kept in character.weapons if kept is not weapon]
        return _packed(weapon)
    use_one_up(character, weapon)
    return _packed(weapon.model_copy(update={"ammunition": None}))


def take_back(character: Character, item: Item) -> None:
    """Receive a thing from the ground. A weapon that the sheet counts adds to that count."""
    weapon = hands.weapon_called(character, item.name) if item.weapon else None
    if not weapon or weapon.shoots or supply(character, weapon) is None:
        receive(character, item)
        return
    spares = spares_for(character, weapon)
    if spares and (_at_hand(weapon, spares) or not spares.weapon):
        write(character, spares.model_copy(update={"count": spares.count + item.count}))
    else:
        weapon.ammunition = (weapon.ammunition or 0) + item.count


def take(holder: Holder, name: str, count: int) -> Item:
    """A spare goes before the weapon or armor in use."""
    item = next((one for one in holder.items if one.name == name), None)
    had = item.count if item else 1
    if count > had:
        raise Refusal(f"There {'is' if had == 1 else 'are'} only {had:,} of that. Give fewer.")
    if item:
        write(holder, item.model_copy(update={"count": had - count}))
        flame = item.flame if count == had else None  # Spares go before the one that is in use.
        return item.model_copy(update={"count": count, "flame": flame}, deep=True)
    assert isinstance(holder, Character)
    piece = next(one for one in _gear(holder) if one.name == name)
    if piece.is_natural:
        raise Refusal(f"The {name} is part of {holder}'s body, and cannot be handed over.")
    holder.weapons = [one for one in holder.weapons if one is not piece]
    holder.armor = [one for one in holder.armor if one is not piece]
    hands.mend(holder)
    return _packed(piece)


def receive(holder: Holder, item: Item) -> None:
    """A character puts the first of a weapon or armor to use, and carries the rest."""
    piece, in_use = item.weapon or item.armor, {fold(one.name) for one in _gear(holder)}
    if isinstance(holder, Character) and piece and fold(piece.name) not in in_use:
        equipment.give(holder, piece.model_copy(deep=True))
        item = item.model_copy(update={"count": item.count - 1})
    name, number = item.name, 1
    while (old := find(holder, name)) and not _is_alike(old, item):
        number += 1
        name = f"{item.name[: limits.NAME - 4]} {number}"
    changes = {"count": old.count + item.count, "weight": old.weight or item.weight} if old else {}
    old = old and old.model_copy(update={"flame": item.flame or old.flame})
    write(holder, (old or item).model_copy(update={"name": old.name if old else name, **changes}))


def _is_alike(a: Item, b: Item) -> bool:
    same_weight = a.weight == b.weight or not (a.weight and b.weight)
    return same_weight and not (a.is_lit and b.flame) and (a.weapon, a.armor) == (b.weapon, b.armor)


def loot_of(character: Character) -> list[Item]:
    """All but its claws, teeth and hide."""
    gear = [_packed(piece) for piece in _gear(character) if not piece.is_natural]
    return [*gear, *character.items]


def strip(character: Character) -> list[Item]:
    loot = loot_of(character)
    taken = {item.name for item in loot if item.weapon}
    character.weapons = [weapon for weapon in character.weapons if weapon.name not in taken]
    character.armor = [piece for piece in character.armor if piece.is_natural]
    character.items = []
    hands.mend(character)
    return loot


def note_down(notebook: list[str], text: str, remove: int | None) -> list[str]:
    """Returns a line for each change. Notes are numbered from 1."""
    lines = []
    if remove and remove > len(notebook):
        raise Refusal(f"There are only {len(notebook)} notes there. Give the number of one.")
    if remove:
        lines.append(f"Note {remove} is removed: {notebook.pop(remove - 1)}")
    if text and len(notebook) >= limits.NOTES:
        raise Refusal(f"That list holds {limits.NOTES} notes. Remove one first.")
    if text:
        notebook.append(text)
        lines.append(f"Note {len(notebook)}: {text}")
    return lines
