"""A character sheet, and its Medical Record."""

from itertools import groupby

from bot.rules.core import belongings, movement, tracks
from bot.rules.harm import damage, healing, horror
from bot.rules.model.character import Character
from bot.rules.model.gear import Armor, BadassItem, Weapon
from bot.rules.model.sheet import HorrorRecord, Spell, Wound, spirit_lost
from bot.rules.model.stats import Group
from bot.rules.model.tables import Tables, nearest_row
from bot.rules.model.vocabulary import DamageType, Location, Pace, Track
from bot.ui.cards import text
from bot.ui.cards.card import GAP, Card, Color
from bot.ui.cards.text import plain, signed
from bot.views import fighters, reference
from bot.views.reports import SheetReport

_PAIRS = {"Feet": {1, 2}, "Legs": {3, 4}, "Hands": {5, 6}, "Arms": {7, 8}, "Torso": {9, 10}}


def _tracks(one: Character, tables: Tables, *, plain_text: bool) -> list[str]:
    lines = []
    for track, name in ((Track.PHYSICAL, "Body"), (Track.MENTAL, "Mind")):
        if one.incorporeal and track is Track.PHYSICAL:
            lines.append("**Body** none: incorporeal")
            continue
        standing = tracks.standing(one, track, tables)
        lines.append(f"**{name}** {text.track(standing, plain_text=True)}")
        lines += [] if plain_text else [text.boxes(standing)]
    return lines


def _pace(one: Character, tables: Tables) -> list[str]:
    walk, jog, sprint = (movement.yards(one, pace, tables) for pace in list(Pace)[1:])
    most = movement.most_ap(one, tables)
    left = f"{one.fighter.ap} of " if one.fighter and one.fighter.ap else ""
    lines = [
        f"**{left}{most} AP** · Walk {walk}, Double-Time {jog}, "
        + ("no Sprint" if movement.sprint_hindrance(one, tables) else f"Sprint {sprint} yd")
    ]
    if one.carried:
        tier, _ = movement.load_tier(one, tables)
        speed = signed(movement.effective_speed(one, tables))
        lines.append(
            f"Load {one.carried:,.10g} of {movement.capacity(one, tables)} lb: "
            f"{tier.title()}, Speed {speed}"
        )
    if one.mount:
        lines.append(f"Riding {plain(one.mount.name)}, Speed {signed(one.mount.speed)}")
    return lines


def _ratings(one: Character, tables: Tables) -> dict[str, list[str]]:
    found = {}
    for group, heading in zip(Group, ("PRISMs", "Attributes", "Skills"), strict=True):
        # Spirit may be unwritten, yet lowered by Cyborg Condition.
        keys = [*getattr(one, group), *(["spirit"] if group is Group.ATTRIBUTES else [])]
        found[heading] = [
            f"{plain(tables.stats.short_label(key))} {signed(one.rating(key))}"
            for key in dict.fromkeys(keys)
            if one.rating(key)
        ]
    counters = {"Favor": one.favor, "TAB": one.tab, "Terror Level": one.terror_level}
    found["Attributes"] += [f"{name} {count}" for name, count in counters.items() if count]
    return found


def _weapon(weapon: Weapon, tables: Tables) -> str:
    states = {
        "dropped": weapon.dropped,
        "stowed": not (weapon.ready or weapon.dropped),
        "loaded" if weapon.loaded else "not loaded": weapon.shoots,
        f"{weapon.ammunition} left": weapon.ammunition is not None,
        f"coated with {weapon.coating}": weapon.coating,
    }
    noted = "".join(f" · {state}" for state, applies in states.items() if applies)
    return plain(f"{weapon.name}: {reference.weapon_line(weapon, tables)}{noted}")


def _wear(piece: Armor) -> str:
    states = {
        f"on the {piece.side}": piece.is_shield,
        "slung": piece.is_shield and not piece.ready,
        "Compromised": piece.compromised,
        "Broken" if piece.whole_broken else "partly Broken": piece.broken,
    }
    noted = ", ".join(state for state, applies in states.items() if applies)
    return plain(f"{piece.name} ({noted})" if noted else piece.name)


def _protection(one: Character) -> list[str]:
    """What worn armor adds up to, with alike locations together; then the shield."""

    def worn(place: Location) -> dict[DamageType, int]:
        return {
            kind: sum(n for _, n in damage.worn_protection(one.armor, place, kind))
            for kind in DamageType
        }

    def rows(ratings: dict[Location, dict[DamageType, int]], prefix: str = "") -> list[str]:
        said = {
            place: ", ".join(f"{kind} {n}" for kind, n in by_kind.items() if n)
            for place, by_kind in ratings.items()
        }
        order = list(dict.fromkeys(said.values()))
        alike = groupby(
            sorted(said, key=lambda place: order.index(said[place])), key=said.__getitem__
        )
        return [f"*{prefix}{_places(list(places))}*: {words}" for words, places in alike if words]

    lines = rows({place: worn(place) for place in reversed(Location)})
    if shield := one.shield:
        by_place = {p: {k: shield.rating(p, k) for k in DamageType} for p in reversed(Location)}
        lines += rows(by_place, "Shield at ")
    return lines


def _places(places: list[Location]) -> str:
    labels = []
    for place in places:
        both = next((name for name, pair in _PAIRS.items() if place in pair <= set(places)), None)
        labels.append(both or place.name.replace("_", " ").title())
    return ", ".join(dict.fromkeys(labels))


def _wound(wound: Wound) -> str:
    kind = wound.type.label if wound.type and wound.level.track is Track.PHYSICAL else ""
    healing_in = (
        f"eases in {text.counted(wound.recovery[0].months, 'month')}" if wound.recovery else ""
    )
    return plain(
        " · ".join(
            filter(None, (healing.wound_label(wound), kind, wound.source, wound.note, healing_in))
        )
    )


def _joined(separator: str, *parts: str | None) -> str:
    return separator.join(filter(None, parts))


def _spell(spell: Spell) -> str:
    harm = f", {spell.level.title()} {spell.type.label}" if spell.level else ""
    harm += f", heals {spell.heals.title()}" if spell.heals else ""
    drain = f", Drain {spell.drain.title()}" if spell.drain else ""
    return plain(_joined(" · ", f"{spell.name}: Power {spell.power}{harm}{drain}", spell.note))


def _horror(record: HorrorRecord) -> str:
    faced = horror.ALL[record.horror - 1]
    if record.badge:
        state = f"badge, {faced.badge}"
    elif record.fractured:
        state = _joined(", ", "fractured", record.condition)
        state += " (resolved)" if record.resolved else ""
    else:
        state = f"{record.exposures} of {horror.EXPOSURES_FOR_BADGE} exposures"
    return plain(f"{faced.name}: {state}")


def _scars(one: Character) -> list[str]:
    lines = [plain(_joined(" · ", f"{injury.name} (P)", injury.note)) for injury in one.injuries]
    for part in one.prosthetics:
        cost = f"cost {part.cost:.1f}" if part.cost else ""
        lines.append(plain(_joined(", ", part.name, part.injury and f"for {part.injury}", cost)))
    if one.cyborg_cost:
        lost = spirit_lost(one.cyborg_tenths)
        lines.append(f"Cyborg Condition {one.cyborg_cost}: Spirit {signed(-lost)}")
    return lines


def _badass(item: BadassItem) -> str:
    left = {None: "", 0: "broken"}.get(item.points, f"{item.points} points left")
    return _joined(", ", plain(f"{item.name}: Badass Armor {item.rating}"), left)


def _armor(one: Character) -> list[str]:
    lines = [", ".join(map(_wear, one.armor))] if one.armor else []
    lines += [*_protection(one), *map(_badass, one.badass_armor)]
    if one.armor_penalty or one.armor_speed_loss:
        lines.append(
            f"Excess armor: TN +{one.armor_penalty}, Speed {signed(-one.armor_speed_loss)}"
        )
    return lines


def _stand_ins(one: Character, tables: Tables) -> list[str]:
    speed = nearest_row(tables.movement, movement.effective_speed(one, tables))
    used = {
        "trauma thresholds": any(tracks.are_stand_ins(one, track, tables) for track in Track),
        "movement": tables.is_stand_in("movement", speed),
        "encumbrance": any(
            tables.is_stand_in(*row) for row in movement.encumbrance_rows(one, tables)
        ),
    }
    names = [name for name, applies in used.items() if applies]
    names += [w.name for w in one.weapons if w.stock and tables.is_stand_in("weapons", w.stock)]
    return names + [p.name for p in one.armor if p.stock and tables.is_stand_in("armor", p.stock)]


def card(report: SheetReport, *, plain_text: bool) -> Card:
    one, tables = report.character, report.tables
    state = fighters.state(one)
    role = " (template)" if one.template else " (NPC)" if one.npc else ""
    record = ": Medical Record" if report.medical_record else ""
    heading = _joined(" — ", f"{one.name}{role}{record}", state)
    sheet = Card(plain(heading), footer=text.daggers(_stand_ins(one, tables)))
    sheet.color = Color.INFO if one.alive else Color.GRAVE
    sheet.lines += [*map(plain, report.remarks), GAP] if report.remarks else []
    sheet.lines += _tracks(one, tables, plain_text=plain_text)
    if report.conditions:
        sheet.lines.append(f"**Conditions** {plain(', '.join(report.conditions))}")
    if not report.medical_record:
        sheet.lines += _pace(one, tables)
        for heading, ratings in _ratings(one, tables).items():
            sheet.section(heading, [", ".join(ratings)] if ratings else [])
        sheet.section("Weapons", [_weapon(weapon, tables) for weapon in one.weapons])
        sheet.section("Spells", [_spell(spell) for spell in one.spells])
        sheet.section(
            "Items", [plain(", ".join(map(belongings.label, one.items)))] if one.items else []
        )
    sheet.section("Armor", _armor(one))
    sheet.section("Wounds", [_wound(wound) for wound in (*one.physical_trauma, *one.mental_trauma)])
    sheet.section("Scars", _scars(one))
    shown = [r for r in one.horrors if r.exposures or r.fractured or r.badge]
    sheet.section("Horrors", [_horror(record) for record in sorted(shown, key=lambda r: r.horror)])
    habits = [f"Defense: {tables.stats.label(one.defense)}"] if one.defense else []
    habits += ["Always strikes"] if one.always_strike else []
    notes = [*habits, one.notes, *one.notebook, one.epitaph, one.gm_note and f"GM: {one.gm_note}"]
    sheet.section("Notes", [plain(note) for note in notes if note])
    return sheet
