"""Short reference entries, drawn from the same data that play uses."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bot.rules.actions.book import house, melee
from bot.rules.actions.book.gists import gist
from bot.rules.actions.parts.action import Action, Effect
from bot.rules.core.movement import action_points
from bot.rules.harm import damage, hazards, horror, injuries
from bot.rules.model import situations
from bot.rules.model.bodies import Body
from bot.rules.model.conditions import Kind
from bot.rules.model.gear import ArmorStats, Trait, WeaponStats
from bot.rules.model.rulebook import Rulebook
from bot.rules.model.stats import Group
from bot.rules.model.tables import Tables, stock_tables
from bot.rules.model.vocabulary import DamageType, Level, Location, RadTable, Track
from bot.rules.rounds import chase
from bot.text.names import Index, fold, series
from bot.views.glossary import Terms, controls, harm, play, ratings
from bot.views.reports import Fact


class Entry(NamedTuple):
    title: str
    lines: list[str]

    @property
    def stand_in(self) -> bool:
        return any(line.stand_in for line in self.lines if isinstance(line, Fact))


Topic = Callable[[Tables], Entry]
Topics = tuple[Topic, ...]
"""All that one name means, the likeliest first."""

_AS_A_MANEUVER = "A maneuver: a free choice after you hit in melee, in place of the plain wound."
_KIND_OF_RATING = {
    Group.PRISMS: "A PRISM",
    Group.ATTRIBUTES: "An attribute",
    Group.SKILLS: "A skill",
}
_WHEN_DUE = {
    RadTable.DEATH: "R.A.D. for short: the roll to live or die, when the last Physical box fills.",
    RadTable.DISSOLUTION: "The roll to keep your mind, when the last Mental box fills.",
    RadTable.SPELL_CASTERS_FATE: "The roll that is due when Drain fills the last Mental box.",
}


def _row(lead: str, text: str, tables: Tables, section: str, row: object) -> Fact:
    """A row that is partly replaced says which of its values the † is for."""
    left = tables.stand_ins(section, row)
    if left and left != stock_tables().stand_ins(section, row):
        text += f"; not yet replaced: {', '.join(left).replace('_', ' ')}"
    return Fact(lead, text, stand_in=bool(left))


def _number(lead: str, number: int | str, tables: Tables, form: str = "{}") -> Fact:
    if isinstance(number, int):
        return Fact(lead, form.format(number))
    return _row(lead, form.format(getattr(tables.numbers, number)), tables, "numbers", number)


def cost(action: Action, tables: Tables) -> str:
    return _number("", action.ap, tables, "{} AP") if action.ap else "Free"


def _effects(effects: tuple[Effect, ...]) -> str:
    return " ".join(effect.text for effect in effects if effect.text)


def action_facts(action: Action, tables: Tables) -> dict[str, str]:
    return {fact.lead: fact.text for fact in _action_facts(action, tables)}


def _action_facts(action: Action, tables: Tables) -> list[Fact]:
    own = {action.name, action.name.removesuffix(" (house)")}
    wields = [action.wields.text] if action.wields else []
    wields += filter(None, (action.body.hands.value, action.body.posture.value))
    options = action.options
    variants = f" ({series(options.names, 'or')})" if options and options.names else ""
    price = ("{} AP" if action.ap else "Free") + (", on anyone's turn" if action.reaction else "")
    if _is_a_maneuver(action):
        price = "Nothing more than the attack's {} AP"
    facts = {
        "Roll": action.test.text if action.test else "",
        "Needs": "; ".join([*wields, *(need.text for need in action.needs if need.text)]),
        "Catches": action.targets.text,
        "On success" if action.test else "Effect": _effects(action.then),
        "On failure": _effects((*action.on_a_miss, *action.otherwise)),
        "Either way" if action.test else "Also": _effects((*action.always, *action.afterward)),
        "option": options.text + variants if options else "",
        "amount": action.amount,
        "Also called": ", ".join(name for name in action.names if name not in own),
    }
    rest = [Fact(lead, text) for lead, text in facts.items() if text]
    return [_number("Cost", action.ap, tables, price), *rest]


def _is_a_maneuver(action: Action) -> bool:
    return action.is_house_maneuver or (action in melee.MANEUVERS and action is not melee.STRIKE)


def _action(action: Action, tables: Tables) -> Entry:
    facts = _action_facts(action, tables)
    if _is_a_maneuver(action):
        return Entry(action.name, [_AS_A_MANEUVER, *facts])
    summary = gist(action)
    is_said = action is melee.STRIKE or any(summary in fact for fact in facts)
    return Entry(action.name, [*facts] if is_said else [f"{summary.rstrip('.')}.", *facts])


def _family(name: str, actions: tuple[Action, ...], _: Tables) -> Entry:
    return Entry(f"{name} actions", [", ".join(action.label for action in actions)])


def _condition(kind: Kind, tables: Tables) -> Entry:
    numbers = [
        _number(_heading(modifier.amount), modifier.amount, tables, "{:+}")
        for modifier in kind.modifiers
        if isinstance(modifier.amount, str)
    ]
    counts = {"Rounds": kind.rounds, "Hours": kind.hours}
    numbers += [_number(unit, count, tables) for unit, count in counts.items() if count]
    return Entry(kind.label, [kind.summary, f"Lasts {kind.duration}.", *numbers])


def of_the_house(tables: Tables, rulebook: Rulebook[Action]) -> dict[tuple[str, str], Topic]:
    """By their sections and keys in the tables."""
    actions = rulebook.families.get(house.FAMILY, ())
    kinds = (kind for kind in rulebook.kinds if kind.label in tables.conditions)
    return {
        **{("actions", action.label): partial(_action, action) for action in actions},
        **{("conditions", kind.label): partial(_condition, kind) for kind in kinds},
    }


def _heading(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _horror(one: horror.Horror, _: Tables) -> Entry:
    steps = [
        Fact(f"{Level.of(Track.MENTAL, rank).title()} (TN {damage.MENTAL_TN[rank]})", example)
        for rank, example in enumerate(one.scale, 1)
    ]
    return Entry(f"{one.number}. {one.name}", [*steps, Fact("Immunity Badge", one.badge)])


def _substance(one: hazards.Substance, _: Tables) -> Entry:
    level = one.physical and one.physical.title()
    lines: list[str] = [Fact("Body", f"{level}, resisted by Stamina at TN {one.tn}")]
    if one.scaling:
        dose = f"each full {one.measure}" if one.measure else "each dose after the first"
        lines.append(f"+{one.scaling} TN for {dose}")
    if one.mental:
        lines.append(Fact("Mind", f"{one.mental.title()}, resisted by Mental Performance"))
    if one.penalties:
        lines.append(f"−1 {series([key.title() for key in one.penalties])} while it has hold")
    return Entry(one.name, [*lines, one.remark] if one.remark else lines)


def _injury(one: injuries.Description, tables: Tables) -> Entry:
    def penalty(lead: str, amount: int, tags: list[str]) -> str:
        tests = series([tables.stats.label(tag).lower() for tag in tags])
        return Fact(lead, f"{amount:+} TN on {tests}")

    lines = [penalty("Lasting", each.amount, each.applies_to) for each in one.penalties]
    if one.pace < 100:
        lines.append(Fact("Movement", f"{one.pace}%"))
    lines += [penalty("At once", each.amount, each.applies_to) for each in one.immediate]
    stages = (f"{level.title()} for {months} months" for level, months in one.recovery)
    lines.append(Fact("Mind", ", then ".join(stages)))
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


def _weapon(lead: str, name: str, tables: Tables) -> Fact:
    return _row(lead, weapon_line(tables.weapons[name], tables), tables, "weapons", name)


def _armor(lead: str, name: str, tables: Tables) -> Fact:
    return _row(lead, armor_line(tables.armor[name]), tables, "armor", name)


def _gear(fact: Callable[[str, str, Tables], Fact], name: str, tables: Tables) -> Entry:
    return Entry(name, [fact("", name, tables)])


def _rad(table: RadTable, tables: Tables) -> Entry:
    rows = [
        Fact(span, fate.label, stand_in=stand_in)
        for span, (fate, stand_in) in tables.rad_spans(table).items()
    ]
    return Entry(table.label, [f"{_WHEN_DUE[table]} It is a bare d12.", *rows])


def _rating(key: str, tables: Tables) -> Entry:
    stats, use = tables.stats, ratings.USES.get(key)
    kind = _KIND_OF_RATING[stats.groups[key]]
    lines = [f"{kind}, for {use}." if use else f"{kind} that this campaign has added."]
    if prism := stats.usual_prism.get(key):
        name = stats.label(key)
        stand_in = name in tables.skills and tables.is_stand_in("skills", name)
        lines.append(Fact("Roll", f"d12 + {stats.label(prism)} + {name}", stand_in=stand_in))
    return Entry(stats.label(key), lines)


def _location(name: str, place: Location, _: Tables) -> Entry:
    where = f"A Hit Location: where a blow lands on a {place.value} of the d12."
    return Entry(name, [where, "Only armor that covers it counts. Aim lets you pick it."])


def _damage_type(kind: DamageType, _: Tables) -> Entry:
    what = f"A damage type: {harm.DAMAGE_TYPES[kind]}."
    return Entry(kind.label, [what, "Each piece of armor has its own rating against it."])


def _situation(situation: situations.Situation, tables: Tables) -> Entry:
    lines = ["A situation: a circumstance that bears on a roll.", *_effect_of(situation, tables)]
    return Entry(situation.name.capitalize(), lines)


def _kit(name: str, tables: Tables) -> Entry:
    return Entry(name, [_row("A set of gear", ", ".join(tables.kits[name]), tables, "kits", name)])


def _thresholds(tables: Tables) -> Iterator[str]:
    yield "Six Minor boxes, three Moderate, two Severe, one Critical. A full level overflows."
    yield "Pain and Distress add to every TN and come off Initiative."
    for track in Track:
        section = f"{track}_thresholds"
        for prism, row in sorted(getattr(tables, section).items()):
            boxes = ", ".join(
                f"{box} (+{n})" if n > 1 else str(box) for box, n in enumerate(row, 1) if n
            )
            lead = f"{track.modifier} at PRISM {prism:+}"
            yield _row(lead, f"boxes {boxes}", tables, section, prism)


def _stats(tables: Tables) -> Iterator[str]:
    stats = tables.stats

    def with_short_forms(key: str) -> str:
        name, *short = stats.names[key]
        return f"{name} ({', '.join(short)})" if short else name

    for group, heading in ((Group.PRISMS, "PRISMs"), (Group.ATTRIBUTES, "Attributes")):
        names = [with_short_forms(key) for key, of in stats.groups.items() if of is group]
        yield Fact(heading, ", ".join(names))
    for key, prism in stats.usual_prism.items():
        name = stats.label(key)
        stand_in = name in tables.skills and tables.is_stand_in("skills", name)
        yield Fact(with_short_forms(key), f"with {stats.label(prism)}", stand_in=stand_in)


def _falls(_: Tables) -> Iterator[str]:
    for span, feet in (("5 to 10", 5), ("11 to 20", 11), ("21 to 40", 21), ("41 to 80", 41)):
        rank, tn = damage.fall(feet)
        yield Fact(f"{span} ft", f"{Level.of(Track.PHYSICAL, rank).title()}, TN {tn}")
    yield "Infantry Athletics takes one level off, or two at 3 over the TN. Armor does not count."


def _movement(tables: Tables) -> Iterator[str]:
    for speed, (walk, jog, sprint) in sorted(tables.movement.items()):
        text = f"{action_points(speed)} AP; Walk {walk}, Double-Time {jog}, Sprint {sprint} yd"
        yield _row(f"Speed {speed:+}", text, tables, "movement", speed)


def _encumbrance(tables: Tables) -> Iterator[str]:
    for name, load in tables.encumbrance.items():
        share = f"up to {load.up_to}% of capacity" if load.up_to else "past that"
        yield _row(name.title(), f"{share}, Speed {load.speed:+}", tables, "encumbrance", name)


def _unarmed(tables: Tables) -> Iterator[str]:
    for strength, row in sorted(tables.unarmed.items()):
        text = f"{row.damage.title()}, CT {row.critical_threshold}"
        yield _row(f"Strength {strength:+}", text, tables, "unarmed", strength)


def _effect_of(situation: situations.Situation, tables: Tables) -> Iterator[str]:
    name, light = situation.name, situation.light
    if situation.tag:
        yield Fact(name, "marks the roll, for injuries and effects")
    elif light is not None and (cover := situations.for_a_hider(light, [name])):
        yield _number(f"{name}, to hide", cover.amount, tables, "TN {:+}")
        hindrance = situations.HINDRANCES[light]
        yield _number(f"{name}, to shoot or search", hindrance.amount, tables, "TN {:+}")
    else:
        yield _number(name, situation.amount, tables, "TN {:+}")


def _situations(tables: Tables) -> Iterator[str]:
    for situation in situations.BY_NAME.values():
        yield from _effect_of(situation, tables)


def _actions(rulebook: Rulebook[Action], _: Tables) -> Iterator[str]:
    for family, actions in rulebook.families.items():
        yield Fact(family, ", ".join(action.label for action in actions))


def _conditions(rulebook: Rulebook[Action], _: Tables) -> Iterator[str]:
    yield ", ".join(kind.label for kind in rulebook.condition_index.search(""))


_LISTS: dict[tuple[str, ...], Callable[[Tables], Iterator[str]]] = {
    ("Twelve Horrors", "Horrors"): lambda _: iter(
        [
            "Mental Performance takes a level off at the TN, and one more for each point over.",
            "Three incidents at Impaired or better earn a badge. Unstable or worse fractures.",
            *(f"{one.number}. {one.name}" for one in horror.ALL),
        ]
    ),
    ("Substances", "Poisons"): lambda _: iter(hazards.substances()),
    ("Permanent Injuries", "Injuries"): lambda _: iter(injuries.catalog()),
    ("Weapons", "Gear"): lambda t: (_weapon(name, name, t) for name in t.weapons),
    ("Armor", "Shields"): lambda t: (_armor(name, name, t) for name in t.armor),
    ("Kits",): lambda t: (
        _row(kit, ", ".join(pieces), t, "kits", kit) for kit, pieces in t.kits.items()
    ),
    ("Trauma Thresholds", "Thresholds"): _thresholds,
    ("Stats", "Skills", "Attributes", "Ratings"): _stats,
    ("Falling", "Falls"): _falls,
    ("Hit Locations", "Locations"): lambda _: (
        Fact(str(place.value), place.label) for place in reversed(Location)
    ),
    ("Damage Types",): lambda _: (Fact(kind.label, harm.DAMAGE_TYPES[kind]) for kind in DamageType),
    ("Attack Sequence", "Damage"): lambda _: iter(
        [
            "1. The weapon's base level, plus one for each point over the TN.",
            "2. At most Severe, unless the total reaches the Critical Threshold.",
            Fact(
                "",
                "3. Against a missile, the target's Defense Roll takes levels off.",
                stand_in=True,
            ),
            "4. A d12 gives the Hit Location.",
            "5. A shield, then worn armor, take off their ratings there.",
        ]
    ),
    ("Movement", "Speed"): _movement,
    ("Encumbrance", "Load"): _encumbrance,
    ("Unarmed Damage", "Fists"): _unarmed,
    ("Situations", "Ranged Modifiers", "Cover", "Range"): _situations,
    ("Chases", "Visibility Distance"): lambda _: iter(
        [
            "All move at once when the round ends. A pursuer's unspent AP are kept for contact.",
            "From the fourth Sprint in a row: Stamina at TN 6, rising by 1, or be Winded.",
            *(
                Fact(name.capitalize(), f"{yards} yd" if yards else "no limit")
                for name, yards in chase.VISIBILITY.items()
            ),
        ]
    ),
    ("Numbers", "Stand-in numbers"): lambda t: (
        _number(_heading(name), name, t) for name in type(t.numbers).model_fields
    ),
}


def _basic(title: str, lines: tuple[str, ...], _: Tables) -> Entry:
    facts = (Fact("", line.removesuffix(" †"), stand_in=line.endswith("†")) for line in lines)
    return Entry(title, list(facts))


def _listing(title: str, lines: Callable[[Tables], Iterator[str]], tables: Tables) -> Entry:
    return Entry(title, list(lines(tables)))


_Named = tuple[tuple[str, ...], Topic]


def _terms(terms: Terms) -> Iterator[_Named]:
    return ((names, partial(_basic, names[0], lines)) for names, lines in terms.items())


def _of_the_rulebook(rulebook: Rulebook[Action]) -> Iterator[_Named]:
    lists: dict[tuple[str, ...], Callable[[Tables], Iterator[str]]] = {
        ("Actions",): partial(_actions, rulebook),
        ("Conditions",): partial(_conditions, rulebook),
        **_LISTS,
    }
    for names, lines in lists.items():
        yield names, partial(_listing, names[0], lines)
    for action in rulebook.actions:
        everyday = ("Attack",) if action is melee.STRIKE else ()
        yield (*action.names, *everyday), partial(_action, action)
    for table in RadTable:
        short = ("R.A.D.",) if table is RadTable.DEATH else (table.title(),)
        yield (table.label, *short), partial(_rad, table)
    for kind in rulebook.condition_index.search(""):
        yield (kind.label,), partial(_condition, kind)
    for family, actions in rulebook.families.items():
        yield (family,), partial(_family, family, tuple(actions))


def _of_harm() -> Iterator[_Named]:
    for faced in horror.ALL:
        yield (faced.name, faced.badge), partial(_horror, faced)
    for substance in hazards.substances().values():
        yield (substance.name, *substance.aliases), partial(_substance, substance)
    for injury in injuries.catalog().values():
        yield (injury.name,), partial(_injury, injury)
    for kind in DamageType:
        if kind is not DamageType.MENTAL:
            yield (kind.label, kind.title()), partial(_damage_type, kind)
    places = {body.name_of(place): place for body in reversed(Body) for place in Location}
    for name, place in places.items():
        yield (name, name.replace("Shoulder & ", "")), partial(_location, name, place)


def _of_the_tables(tables: Tables) -> Iterator[_Named]:
    for key, names in tables.stats.names.items():
        yield (*names, tables.stats.short_label(key)), partial(_rating, key)
    for name in tables.weapons:
        yield (name,), partial(_gear, _weapon, name)
    for name in tables.armor:
        yield (name,), partial(_gear, _armor, name)
    for name in tables.kits:
        yield (name,), partial(_kit, name)
    for name, situation in situations.BY_NAME.items():
        yield (name.capitalize(),), partial(_situation, situation)


def index(tables: Tables, rulebook: Rulebook[Action]) -> Index[Topics]:
    """Where topics share a name, it finds them all. A control's label yields to any other."""
    named = (
        *_terms(play.TERMS | harm.TERMS),
        *_of_the_rulebook(rulebook),
        *_of_the_tables(tables),
        *_of_harm(),
    )
    spellings: dict[str, str] = {}
    meanings: dict[str, dict[Topic, None]] = {}
    for names, topic in named:
        for name in names:
            spellings.setdefault(fold(name), name)
            meanings.setdefault(fold(name), {})[topic] = None
    for names, topic in _terms(controls.TERMS):
        for name in names:
            spellings.setdefault(fold(name), name)
            meanings.setdefault(fold(name), {topic: None})
    return Index("rule", ((name, tuple(meanings[key])) for key, name in spellings.items()))
