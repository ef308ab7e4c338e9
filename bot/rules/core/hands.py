"""Taking things in hand and putting them away. Each hand holds one thing, or one grip."""

from bot.rules.model.character import Character
from bot.rules.model.gear import Armor, Weapon
from bot.rules.model.sheet import Sheet
from bot.rules.model.vocabulary import Side

DRAW_AP = 1


def weapon_called(sheet: Sheet, name: str) -> Weapon | None:
    return next((weapon for weapon in sheet.weapons if weapon.name == name), None)


def _shield_called(sheet: Sheet, name: str) -> Armor | None:
    return next((piece for piece in sheet.armor if piece.is_shield and piece.name == name), None)


def empty(sheet: Sheet) -> list[Side]:
    return [side for side in sheet.free_arms if side not in sheet.held]


def put_away(sheet: Sheet, name: str) -> None:
    """A bow that leaves the hand loses the arrow on its string."""
    weapon = weapon_called(sheet, name)
    if weapon and name in sheet.held.values() and not weapon.reloads:
        weapon.loaded = False
    sheet.held = {side: thing for side, thing in sheet.held.items() if thing != name}


def in_the_way(sheet: Sheet, count: int, *, for_a_weapon: bool = False) -> list[str]:
    """What must leave the hands so that `count` are empty.

    A weapon takes the place of a weapon, and anything else that of a shield. A carried item,
    which may be the only light, goes last.
    """

    def worth(name: str) -> tuple[int, bool]:
        in_use = sheet.held_weapon is not None and sheet.held_weapon.name == name
        if weapon_called(sheet, name):
            return (0 if for_a_weapon else 2), in_use
        return (1 if _shield_called(sheet, name) else 3), in_use

    filled = [sheet.held[side] for side in sheet.free_arms if side in sheet.held]
    lacking = count - len(empty(sheet))
    leaving = []
    for name in sorted(dict.fromkeys(filled), key=worth):
        if lacking > 0:
            leaving.append(name)
            lacking -= filled.count(name)
    return leaving


def take(sheet: Sheet, name: str) -> list[str]:
    """Take a weapon, a shield or an item in hand, if there are arms enough for it.

    Returns what was put away to make room.
    """
    weapon = weapon_called(sheet, name)
    shield = None if weapon else _shield_called(sheet, name)
    count = weapon.hands_needed if weapon else 1
    if not (sheet.has_hands and 0 < count <= len(sheet.free_arms)):
        return []
    sheet.held = {side: thing for side, thing in sheet.held.items() if thing != name}
    others = [thing for thing in sheet.held.values() if shield and _shield_called(sheet, thing)]
    for thing in others:
        put_away(sheet, thing)
    leaving = in_the_way(sheet, count, for_a_weapon=weapon is not None or shield is not None)
    for thing in leaving:
        put_away(sheet, thing)
    if shield:
        _strap_on(sheet, shield)
    else:
        sheet.held |= dict.fromkeys(empty(sheet)[:count], name)
    return others + leaving


def _strap_on(sheet: Sheet, shield: Armor) -> None:
    """It goes on its own side if that arm is free to take it, and what was there changes hands."""
    spare = empty(sheet)[0]
    if shield.side not in sheet.free_arms:
        shield.move_to(spare)
    elif shield.side in sheet.held:
        sheet.held[spare] = sheet.held[shield.side]
    sheet.held[shield.side] = shield.name


def ready_shield(sheet: Sheet) -> Armor | None:
    """Bring a carried shield up, if none is held and a hand is empty."""
    shields = [piece for piece in sheet.armor if piece.is_shield and not piece.whole_broken]
    if not (shields and empty(sheet)) or any(x.name in sheet.held.values() for x in shields):
        return None
    take(sheet, shields[0].name)
    return shields[0]


def offer(sheet: Sheet, gear: Weapon | Armor) -> None:
    """New gear goes in hand where that makes a sensible pair: one weapon, and a shield."""
    if isinstance(gear, Weapon):
        is_unarmed = not any(weapon_called(sheet, thing) for thing in sheet.held.values())
        is_first = sheet.weapons[0] is gear
        if is_unarmed and (is_first or gear.hands_needed <= len(empty(sheet))):
            take(sheet, gear.name)
    elif gear.is_shield:
        replaces = any(_shield_called(sheet, thing) for thing in sheet.held.values())
        if replaces or empty(sheet):
            take(sheet, gear.name)


def fill(sheet: Sheet) -> None:
    """Take up the usual weapon and a shield again, as far as there are empty hands for them."""
    if not sheet.weapon_to_lose:
        fitting = (x for x in sheet.weapons_by_habit if 0 < x.hands_needed <= len(empty(sheet)))
        if weapon := next(fitting, None):
            take(sheet, weapon.name)
    ready_shield(sheet)


def rename(sheet: Sheet, old: str, new: str) -> None:
    sheet.held = {side: new if thing == old else thing for side, thing in sheet.held.items()}


def mend(sheet: Sheet) -> None:
    """Empty each hand that is gone, or whose thing is gone or no longer fits it."""
    arms = sheet.arms
    if not sheet.has_hands:
        sheet.held = {}
    for name in dict.fromkeys(sheet.held.values()):
        sides = [side for side in arms if sheet.held.get(side) == name]
        weapon = weapon_called(sheet, name)
        if weapon:
            wanted = weapon.hands_needed
        elif shield := _shield_called(sheet, name):
            wanted = int(not shield.whole_broken)
        else:
            wanted = int(any(item.name == name for item in sheet.items))
        if len(sides) != wanted or list(sheet.held.values()).count(name) != wanted:
            put_away(sheet, name)
            if wanted and sides and wanted <= len(empty(sheet)):
                take(sheet, name)


def grip_with(holder: Character, count: int) -> list[str]:
    """Have this many hands on other people. Returns what was put away for that."""
    holder.gripping = [side for side in holder.gripping if side in holder.usable_arms][:count]
    lacking = count - len(holder.gripping)
    if not lacking:
        return []
    leaving = in_the_way(holder, lacking)
    for thing in leaving:
        put_away(holder, thing)
    holder.gripping += empty(holder)[::-1][:lacking]
    return leaving
