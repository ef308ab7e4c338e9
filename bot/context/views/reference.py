"""Short reference entries, drawn from the same data that play uses."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bot.rules.actions.book import catalog
from bot.rules.actions.parts.action import Action, Effect
from bot.rules.core.movement import action_points
from bot.rules.harm import damage, hazards, horror, injuries
from bot.rules.model import situations
from bot.rules.model.conditions import CONDITIONS, Kind
from bot.rules.model.gear import ArmorStats, Trait, WeaponStats
from bot.rules.model.stats import Group
from bot.rules.model.tables import Tables
from bot.rules.model.vocabulary import DamageType, Level, Location, RadTable, Track
from bot.rules.rounds import chase
from bot.text.names import Index, fold, series


class Entry(NamedTuple):
    title: str
    lines: list[str]

    @property
    def stand_in(self) -> bool:
        return any("†" in line for line in self.lines)


Topic = Callable[[Tables], Entry]


def _dagger(tables: Tables, section: str, row: object) -> str:
    return " †" * tables.is_stand_in(section, row)


def _number(tables: Tables, number: int | str, form: str = "") -> str:
    if isinstance(number, int):
        return format(number, form)
    return format(getattr(tables.numbers, number), form) + _dagger(tables, "numbers", number)


def cost(action: Action, tables: Tables) -> str:
    if isinstance(action.ap, str):
        return f"{getattr(tables.numbers, action.ap)} AP{_dagger(tables, 'numbers', action.ap)}"
    return f"{action.ap} AP" if action.ap else "Free"


def _effects(effects: tuple[Effect, ...]) -> str:
    return " ".join(effect.text for effect in effects if effect.text)


def action_facts(action: Action, tables: Tables) -> dict[str, str]:
    wields = [action.wields.text] if action.wields else []
    options = action.options
    variants = f" ({series(options.names, 'or')})" if options and options.names else ""
    facts = {
        "Cost": cost(action, tables) + ", on anyone's turn" * action.reaction,
        "Roll": action.test.text if action.test else "",
        "Needs": "; ".join([*wields, *(need.text for need in action.needs)]),
        "On success" if action.test else "Effect": _effects(action.then),
        "On failure": _effects((*action.on_a_miss, *action.otherwise)),
        "Either way" if action.test else "Also": _effects((*action.always, *action.afterward)),
        "option": options.text + variants if options else "",
        "amount": action.amount,
        "Also called": ", ".join(
            name
            for name in (*action.aliases, *(options.shorthands if options else ()))
            if name != action.name
        ),
    }
    return {heading: text for heading, text in facts.items() if text}


def _action(action: Action, tables: Tables) -> Entry:
    return Entry(action.name, [f"{k}: {text}" for k, text in action_facts(action, tables).items()])


def _condition(kind: Kind, tables: Tables) -> Entry:
    numbers = [
        f"{m.amount.replace('_', ' ').capitalize()}: {_number(tables, m.amount, '+')}"
        for m in kind.modifiers
        if isinstance(m.amount, str)
    ]
    if rounds := getattr(tables.numbers, row := f"{kind.name.replace(' ', '_')}_rounds", None):
        numbers.append(f"Rounds: {rounds}{_dagger(tables, 'numbers', row)}")
    return Entry(kind.label, [kind.summary, f"Lasts {kind.lasts.value}.", *numbers])


def _horror(one: horror.Horror, _: Tables) -> Entry:
    steps = [
        f"{Level.of(Track.MENTAL, rank).title()} (TN {damage.MENTAL_TN[rank]}): {example}"
        for rank, example in enumerate(one.scale.split("; "), 1)
    ]
    return Entry(f"{one.number}. {one.name}", [*steps, f"Immunity Badge: {one.badge}"])


def _substance(one: hazards.Substance, _: Tables) -> Entry:
    dose = f"each full {one.measure}" if one.measure else "each dose after the first"
    lines = [f"Body: {one.physical and one.physical.title()}, resisted by Stamina at TN {one.tn}"]
    lines += [f"+{one.scaling} TN for {dose}"] * bool(one.scaling)
    lines += [f"Mind: {one.mental.title()}, resisted by Mental Performance"] if one.mental else []
    lines += [f"−1 {series([key.title() for key in one.penalties])} while it has hold"] * bool(
        one.penalties
    )
    return Entry(one.name, [*lines, one.remark] if one.remark else lines)


def _injury(one: injuries.Description, tables: Tables) -> Entry:
    def on(tags: list[str]) -> str:
        return series([tables.stats.label(tag).lower() for tag in tags])

    lines = [f"Lasting: {p.amount:+} TN on {on(p.applies_to)}" for p in one.penalties]
    lines += [f"Movement: {one.pace}%"] * (one.pace < 100)
    lines += [
        f"At once: {effect.amount:+} TN on {on(effect.applies_to)}" for effect in one.immediate
    ]
    lines.append(
        "Mind: " + ", then ".join(f"{level.title()} for {n} months" for level, n in one.recovery)
    )
    return Entry(one.name, [*lines, one.remark] if one.remark else lines)


def weapon_line(weapon: WeaponStats, tables: Tables) -> str:
    explodes = Trait.EXPLOSIVE in weapon.traits
    gate = f"Blast Value {weapon.blast_value}" if explodes else f"CT {weapon.critical_threshold}"
    return (
        f"{weapon.damage.title()} {weapon.type.label}, {gate}, {tables.stats.label(weapon.skill)}"
    )


def armor_line(armor: ArmorStats, covers: list[Location] | None = None) -> str:
    ratings = ", ".join(f"{kind} {rating}" for kind, rating in armor.ratings.items() if rating)
    places = " ".join(str(int(place)) for place in sorted(covers or armor.covers))
    return f"{armor.layer}, on {places or 'nothing'}: {ratings or 'no rating'}"


def _weapon(name: str, tables: Tables) -> Entry:
    return Entry(
        name, [weapon_line(tables.weapons[name], tables) + _dagger(tables, "weapons", name)]
    )


def _armor(name: str, tables: Tables) -> Entry:
    return Entry(name, [armor_line(tables.armor[name]) + _dagger(tables, "armor", name)])


def _rad(table: RadTable, tables: Tables) -> Entry:
    dagger = _dagger(tables, "rad", table)
    rows = [f"{span}: {fate.label}{dagger}" for span, fate in tables.rad[table].items()]
    return Entry(table.label, ["A bare d12, due when box 12 fills.", *rows])


def _thresholds(tables: Tables) -> Iterator[str]:
    yield "Six Minor boxes, three Moderate, two Severe, one Critical. A full level overflows."
    yield "Pain and Distress add to every TN and come off Initiative."
    for track in Track:
        section = f"{track}_thresholds"
        for prism, row in sorted(getattr(tables, section).items()):
            boxes = ", ".join(f"{box}" + f" (+{n})" * (n > 1) for box, n in enumerate(row, 1) if n)
            dagger = _dagger(tables, section, prism)
            yield f"{track.modifier} at PRISM {prism:+}: boxes {boxes}{dagger}"


def _stats(tables: Tables) -> Iterator[str]:
    stats = tables.stats
    for group in (Group.PRISMS, Group.ATTRIBUTES):
        names = [stats.label(key) for key, of in stats.groups.items() if of is group]
        yield f"{'PRISMs' if group is Group.PRISMS else 'Attributes'}: {', '.join(names)}"
    for key, prism in stats.usual_prism.items():
        name = stats.label(key)
        yield f"{name}: with {stats.label(prism)}" + _dagger(tables, "skills", name) * (
            name in tables.skills
        )


def _falls(_: Tables) -> Iterator[str]:
    for span, feet in (("5 to 10", 5), ("11 to 20", 11), ("21 to 40", 21), ("41 to 80", 41)):
        rank, tn = damage.fall(feet)
        yield f"{span} ft: {Level.of(Track.PHYSICAL, rank).title()}, TN {tn}"
    yield "Infantry Athletics takes one level off, or two at 3 over the TN. Armor does not count."


_LISTS: dict[tuple[str, ...], Callable[[Tables], Iterator[str]]] = {
    ("Actions",): lambda _: (
        f"{family}: {', '.join(action.label for action in actions)}"
        for family, actions in catalog.FAMILIES.items()
    ),
    ("Conditions",): lambda _: iter([", ".join(kind.label for kind in CONDITIONS.search(""))]),
    ("Twelve Horrors", "Horrors", "Horror", "Immunity Badges"): lambda _: iter(
        [
            "Mental Performance takes a level off at the TN, and one more for each point over.",
            "Three incidents at Impaired or better earn a badge. Unstable or worse fractures.",
            *(f"{one.number}. {one.name}" for one in horror.ALL),
        ]
    ),
    ("Substances", "Poisons"): lambda _: iter(hazards.substances()),
    ("Permanent Injuries", "Injuries"): lambda _: iter(injuries.catalog()),
    ("Weapons",): lambda t: (f"{name}: {_weapon(name, t).lines[0]}" for name in t.weapons),
    ("Armor", "Shields"): lambda t: (f"{name}: {_armor(name, t).lines[0]}" for name in t.armor),
    ("Kits",): lambda t: (
        f"{kit}: {', '.join(pieces)}{_dagger(t, 'kits', kit)}" for kit, pieces in t.kits.items()
    ),
    ("Trauma Thresholds", "Thresholds", "Pain", "Distress", "Overflow"): _thresholds,
    ("Stats", "Skills", "Attributes", "PRISMs"): _stats,
    ("Falling", "Falls"): _falls,
    ("Hit Locations", "Locations"): lambda _: (
        f"{int(place)}: {place.label}" for place in reversed(Location)
    ),
    ("Damage Types",): lambda _: (kind.label for kind in DamageType),
    ("Attack Sequence", "Critical Threshold", "Damage"): lambda _: iter(
        [
            "1. The weapon's base level, plus one for each point over the TN.",
            "2. At most Severe, unless the total reaches the Critical Threshold.",
            "3. Against a missile, the target's Defense Roll takes levels off. †",
            "4. A d12 gives the Hit Location.",
            "5. A shield, then worn armor, take off their ratings there.",
        ]
    ),
    ("Movement", "Speed", "Action Points"): lambda t: (
        f"Speed {speed:+}: {action_points(speed)} AP; "
        f"Walk {walk}, Double-Time {jog}, Sprint {sprint} yd{_dagger(t, 'movement', speed)}"
        for speed, (walk, jog, sprint) in sorted(t.movement.items())
    ),
    ("Encumbrance", "Load"): lambda t: (
        f"{name.title()}, {f'up to {load.up_to}% of capacity' if load.up_to else 'past that'}: "
        f"Speed {load.speed:+}{_dagger(t, 'encumbrance', name)}"
        for name, load in t.encumbrance.items()
    ),
    ("Unarmed Damage", "Fists"): lambda t: (
        f"Strength {strength:+}: {row.damage.title()}, CT {row.critical_threshold}"
        + _dagger(t, "unarmed", strength)
        for strength, row in sorted(t.unarmed.items())
    ),
    ("Situations", "Ranged Modifiers", "Cover", "Range"): lambda t: (
        f"{one.name}: "
        + (
            "marks the roll, for injuries and effects"
            if one.tag
            else f"TN {_number(t, one.amount, '+')}"
        )
        for one in situations.BY_NAME.values()
    ),
    ("Chases", "Visibility Distance"): lambda _: iter(
        [
            "All move at once when the round ends. A pursuer's unspent AP are kept for contact.",
            "From the fourth Sprint in a row: Stamina at TN 6, rising by 1, or be Winded.",
            *(
                f"{name.capitalize()}: {f'{yards} yd' if yards else 'no limit'}"
                for name, yards in chase.VISIBILITY.items()
            ),
        ]
    ),
    ("Stand-ins", "Numbers", "Initiative"): lambda t: (
        f"{name.replace('_', ' ').capitalize()}: {_number(t, name)}"
        for name in type(t.numbers).model_fields
    ),
}


def _listing(title: str, lines: Callable[[Tables], Iterator[str]], tables: Tables) -> Entry:
    return Entry(title, list(lines(tables)))


def index(tables: Tables) -> Index[Topic]:
    """Where two topics share a name, the first keeps it."""
    topics: list[tuple[tuple[str, ...], Topic]] = [
        *((names, partial(_listing, names[0], lines)) for names, lines in _LISTS.items()),
        *(((*a.aliases, a.name), partial(_action, a)) for a in catalog.ALL),
        *(((t.label, *["R.A.D."] * (t is RadTable.DEATH)), partial(_rad, t)) for t in RadTable),
        *(((kind.label,), partial(_condition, kind)) for kind in CONDITIONS.search("")),
        *(((one.name, one.badge), partial(_horror, one)) for one in horror.ALL),
        *(
            ((one.name, *one.aliases), partial(_substance, one))
            for one in hazards.substances().values()
        ),
        *(((one.name,), partial(_injury, one)) for one in injuries.catalog().values()),
        *(((name,), partial(_weapon, name)) for name in tables.weapons),
        *(((name,), partial(_armor, name)) for name in tables.armor),
    ]
    by_name: dict[str, tuple[str, Topic]] = {}
    for names, topic in topics:
        for name in names:
            by_name.setdefault(fold(name), (name, topic))
    return Index(
        "rule", by_name.values(), "Try actions, conditions, horrors, substances or weapons."
    )
