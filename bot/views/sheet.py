"""Working out what a character sheet says."""

from collections.abc import Iterable
from itertools import groupby

from bot.rules.core import belongings, movement, tracks
from bot.rules.harm import damage, healing, horror
from bot.rules.model.bodies import Body
from bot.rules.model.character import Character
from bot.rules.model.gear import Armor, BadassItem, Weapon
from bot.rules.model.sheet import HorrorRecord, Spell, Wound, spirit_lost
from bot.rules.model.stats import Group
from bot.rules.model.tables import Tables, nearest_row
from bot.rules.model.vocabulary import DamageType, Location, Pace, Track
from bot.text.numbers import counted, signed
from bot.views import fighters, hands, medical_record, reference
from bot.views.sheet_view import Protection, Sections, SheetView

_PAIRS = {"Feet": {1, 2}, "Legs": {3, 4}, "Hands": {5, 6}, "Arms": {7, 8}, "Torso": {9, 10}}


def view(character: Character, tables: Tables) -> SheetView:
    """All that `character` says. Whatever the viewer may not know must be taken out first."""
    wounds = (*character.physical_trauma, *character.mental_trauma)
    faced = [met for met in character.horrors if met.exposures or met.fractured or met.badge]
    return SheetView(
        name=character.name,
        role=_role(character),
        state=fighters.state(character),
        record=medical_record.view(character, tables),
        ap=_ap(character, tables),
        paces=_paces(character, tables),
        load_and_mount=_load_and_mount(character, tables),
        abilities={
            **_ratings(character, tables),
            "Weapons": [_weapon(character, weapon, tables) for weapon in character.weapons],
            "Spells": [f"{spell.name}: {spell_line(spell)}" for spell in character.spells],
            "Items": _on_one_line(map(belongings.label, character.items)),
        },
        details={
            "Armor": _armor(character),
            "Wounds": [_wound(wound, character) for wound in wounds],
            "Scars": _scars(character),
            "Horrors": [_horror(met) for met in sorted(faced, key=lambda met: met.horror)],
            "Notes": _notes(character, tables),
        },
        stand_ins=_stand_ins(character, tables),
    )


def _on_one_line(parts: Iterable[str]) -> list[str]:
    line = ", ".join(parts)
    return [line] if line else []


def _role(character: Character) -> str:
    role = "template" if character.template else "NPC" * character.npc
    shape = [part for part in (character.size, character.body) if part != "human"]
    return ", ".join(filter(None, [role, *shape]))


def _ap(character: Character, tables: Tables) -> str:
    left = f"{character.fighter.ap} of " if character.fighter and character.fighter.ap else ""
    return f"{left}{movement.most_ap(character, tables)} AP"


def _paces(character: Character, tables: Tables) -> str:
    walk, jog, sprint = (movement.yards(character, pace, tables) for pace in list(Pace)[1:])
    fastest = "no Sprint" if movement.sprint_hindrance(character, tables) else f"Sprint {sprint} yd"
    return f"Walk {walk}, Double-Time {jog}, {fastest}"


def _load_and_mount(character: Character, tables: Tables) -> list[str]:
    lines = [hands.in_hand(character), *hands.on_the_ground(character.dropped)]
    if character.carried:
        tier, _ = movement.load_tier(character, tables)
        speed = signed(movement.effective_speed(character, tables))
        lines.append(
            f"Load {character.carried:,.10g} of {movement.capacity(character, tables)} lb: "
            f"{tier.title()}, Speed {speed}"
        )
    lines += [f"Alight: {item.name}" for item in character.items if item.is_lit]
    if character.sees_in_dark:
        lines.append("Sees in the dark")
    if character.mount:
        lines.append(f"Riding {character.mount.name}, Speed {signed(character.mount.speed)}")
    return lines


def _ratings(character: Character, tables: Tables) -> Sections:
    found = {}
    for group, heading in zip(Group, ("PRISMs", "Attributes", "Skills"), strict=True):
        # Spirit may be unwritten, yet lowered by Cyborg Condition.
        keys = [*getattr(character, group), *(["spirit"] if group is Group.ATTRIBUTES else [])]
        found[heading] = [
            f"{tables.stats.short_label(key)} {signed(character.rating(key))}"
            for key in dict.fromkeys(keys)
            if character.rating(key)
        ]
    counters = {
        "Favor": character.favor,
        "TAB": character.tab,
        "Terror Level": character.terror_level,
    }
    found["Attributes"] += [f"{name} {count}" for name, count in counters.items() if count]
    return {heading: _on_one_line(ratings) for heading, ratings in found.items()}


def _weapon(character: Character, weapon: Weapon, tables: Tables) -> str:
    states = {
        "stowed": weapon.hands_needed and weapon.name not in character.held.values(),
        "loaded" if weapon.loaded else "not loaded": weapon.shoots,
        f"{weapon.ammunition} left": weapon.ammunition is not None,
        f"coated with {weapon.coating}": weapon.coating,
    }
    noted = "".join(f" · {state}" for state, applies in states.items() if applies)
    return f"{weapon.name}: {reference.weapon_line(weapon, tables)}{noted}"


def _wear(character: Character, piece: Armor) -> str:
    states = {
        f"on the {piece.side}": piece.is_shield,
        "slung": piece.is_shield and piece.name not in character.held.values(),
        "Compromised": piece.compromised,
        "Broken" if piece.whole_broken else "partly Broken": piece.broken,
    }
    noted = ", ".join(state for state, applies in states.items() if applies)
    return f"{piece.name} ({noted})" if noted else piece.name


def _protection(character: Character) -> list[Protection]:
    """What worn armor adds up to, with alike locations together; then the shield."""

    def worn(place: Location) -> dict[DamageType, int]:
        return {
            kind: sum(n for _, n in damage.worn_protection(character.armor, place, kind))
            for kind in DamageType
        }

    def rows(ratings: dict[Location, dict[DamageType, int]], prefix: str = "") -> list[Protection]:
        said = {
            place: ", ".join(f"{kind} {n}" for kind, n in by_kind.items() if n)
            for place, by_kind in ratings.items()
        }
        order = list(dict.fromkeys(said.values()))
        alike = groupby(
            sorted(said, key=lambda place: order.index(said[place])), key=said.__getitem__
        )
        return [
            Protection(prefix + _places(list(places), character.body), words)
            for words, places in alike
            if words
        ]

    lines = rows({place: worn(place) for place in reversed(Location)})
    if shield := character.shield:
        by_place = {p: {k: shield.rating(p, k) for k in DamageType} for p in reversed(Location)}
        lines += rows(by_place, "Shield at ")
    return lines


def _places(places: list[Location], body: Body) -> str:
    if body is not Body.HUMAN:
        return "All over" if len(places) == len(Location) else ", ".join(map(body.name_of, places))
    labels = []
    for place in places:
        both = next((name for name, pair in _PAIRS.items() if place in pair <= set(places)), None)
        labels.append(both or place.name.replace("_", " ").title())
    return ", ".join(dict.fromkeys(labels))


def _wound(wound: Wound, bearer: Character) -> str:
    kind = wound.type.label if wound.type and wound.level.track is Track.PHYSICAL else ""
    healing_in = f"eases in {counted(wound.recovery[0].months, 'month')}" if wound.recovery else ""
    return _joined(
        " · ", healing.wound_label(wound, bearer), kind, wound.source, wound.note, healing_in
    )


def _joined(separator: str, *parts: str | None) -> str:
    return separator.join(filter(None, parts))


def spell_line(spell: Spell) -> str:
    harm = f", {spell.level.title()} {spell.type.label}" if spell.level else ""
    harm += f", heals {spell.heals.title()}" if spell.heals else ""
    drain = f", Drain {spell.drain.title()}" if spell.drain else ""
    return _joined(" · ", f"Power {spell.power}{harm}{drain}", spell.note)


def _horror(record: HorrorRecord) -> str:
    faced = horror.ALL[record.horror - 1]
    if record.badge:
        state = f"badge, {faced.badge}"
    elif record.fractured:
        state = _joined(", ", "fractured", record.condition)
        state += " (resolved)" if record.resolved else ""
    else:
        state = f"{record.exposures} of {horror.EXPOSURES_FOR_BADGE} exposures"
    return f"{faced.name}: {state}"


def _scars(character: Character) -> list[str]:
    lines = [_joined(" · ", f"{injury.name} (P)", injury.note) for injury in character.injuries]
    for part in character.prosthetics:
        cost = f"cost {part.cost:.1f}" if part.cost else ""
        lines.append(_joined(", ", part.name, part.injury and f"for {part.injury}", cost))
    if character.cyborg_cost:
        lost = spirit_lost(character.cyborg_tenths)
        lines.append(f"Cyborg Condition {character.cyborg_cost}: Spirit {signed(-lost)}")
    return lines


def _badass(item: BadassItem) -> str:
    left = {None: "", 0: "broken"}.get(item.points, f"{item.points} points left")
    return _joined(", ", f"{item.name}: Badass Armor {item.rating}", left)


def _armor(character: Character) -> list[str | Protection]:
    lines: list[str | Protection] = [
        *_on_one_line(_wear(character, piece) for piece in character.armor),
        *_protection(character),
        *map(_badass, character.badass_armor),
    ]
    if character.armor_penalty or character.armor_speed_loss:
        speed = signed(-character.armor_speed_loss)
        lines.append(f"Excess armor: TN +{character.armor_penalty}, Speed {speed}")
    return lines


def _stand_ins(character: Character, tables: Tables) -> list[str]:
    speed = nearest_row(tables.movement, movement.effective_speed(character, tables))
    used = {
        "trauma thresholds": any(tracks.are_stand_ins(character, track, tables) for track in Track),
        "movement": tables.is_stand_in("movement", speed),
        "encumbrance": any(
            tables.is_stand_in(*row) for row in movement.encumbrance_rows(character, tables)
        ),
        "weights": any(
            gear.stock and gear.weight and tables.is_stand_in("weights", gear.stock)
            for gear in (*character.weapons, *character.armor)
        ),
    }
    names = [name for name, applies in used.items() if applies]
    names += [
        w.name for w in character.weapons if w.stock and tables.is_stand_in("weapons", w.stock)
    ]
    return names + [
        p.name for p in character.armor if p.stock and tables.is_stand_in("armor", p.stock)
    ]


def _notes(character: Character, tables: Tables) -> list[str]:
    notes = [
        character.defense and f"Defense: {tables.stats.label(character.defense)}",
        "Always strikes" if character.always_strike else "",
        character.notes,
        *character.notebook,
        character.epitaph,
        character.gm_note and f"GM: {character.gm_note}",
    ]
    return [note for note in notes if note]
