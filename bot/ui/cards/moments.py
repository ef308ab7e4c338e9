"""How each high point looks and reads. No gore is invented: the story is the table's."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.harm import horror
from bot.rules.model import events as ev
from bot.rules.model.dice import total
from bot.rules.model.vocabulary import Fate, RadTable, Track
from bot.text.names import series
from bot.ui.cards import groups, text
from bot.ui.cards.card import Color
from bot.views.moments import Kind, Moment


class Look(NamedTuple):
    icon: str
    color: Color


LOOKS = {
    Kind.DEATH: Look("🪦", Color.GRAVE),
    Kind.FRACTURE: Look("🌀", Color.MIND),
    Kind.BRINK: Look("💀", Color.WAITING),
    Kind.SURVIVAL: Look("🕯️", Color.GOOD),
    Kind.BADGE: Look("🎖️", Color.GOOD),
    Kind.KILL: Look("⚔️", Color.HURT),
    Kind.FIGHT_OVER: Look("🏁", Color.GOOD),
    Kind.EXPLODING_DIE: Look("💥", Color.GOOD),
    Kind.NATURAL_ONE: Look("🎲", Color.NEUTRAL),
}
_FATES = {
    Fate.DEAD: "{} is dead",
    Fate.LOST: "{} is lost",
    Fate.BLEEDING: "{} lives, but is bleeding",
    Fate.UNCONSCIOUS: "{} cheats death",
    Fate.COLLAPSE: "{} collapses, but is not lost",
    Fate.STANDING: "{} holds on",
}


def title(moment: Moment, *, plain_text: bool) -> str:
    return words(moment) if plain_text else f"{LOOKS[moment.kind].icon} {words(moment)}"


def color(moment: Moment) -> Color:
    point = moment.turning_point
    if isinstance(point, ev.Decided) and (point.fled or not point.beaten):
        return Color.NEUTRAL if point.fled else Color.GRAVE
    return LOOKS[moment.kind].color


def words(moment: Moment) -> str:
    """One sentence, with no full stop."""
    star = moment.star
    match moment.turning_point:
        case ev.Fated() if moment.kind is Kind.KILL:
            return _kills(moment)
        case ev.Fated(fate=fate):
            return _FATES[fate].format(star)
        case ev.Owed(table=RadTable.DEATH):
            return f"{star} falls, and must Roll Against Death"
        case ev.Owed(table=table):
            return f"{star}'s mind gives way: {table.label}"
        case ev.Horrified(mark=ev.Mark.FRACTURE):
            return f"Something in {star} breaks"
        case ev.Horrified(horror=number):
            return f"{star} earns the badge {horror.ALL[number - 1].badge}"
        case ev.Decided() as decided:
            return verdict(decided)
        case ev.Rolled(check=check) if moment.kind is Kind.EXPLODING_DIE:
            return f"{star}'s die explodes: {' + '.join(map(str, check.roll.faces[:8]))}"
    return f"{star} fumbles: a natural 1"


def verdict(decided: ev.Decided) -> str:
    """Of a fight that is over. With nobody beaten, it is the party that fell."""
    if not (beaten := decided.beaten):
        return "The party has fallen"
    kinds = Counter(map(groups.stem, beaten))
    lone = [name for name in beaten if kinds[groups.stem(name)] == 1]
    packs = [f"the {groups.plural(stem)}" for stem, count in kinds.items() if count > 1]
    names = [*lone, *packs] if len(kinds) <= 4 else ["the foes"]
    of_one, of_several = ("has fled", "have fled") if decided.fled else ("is beaten", "are beaten")
    sentence = f"{series(names)} {of_several if beaten[1:] else of_one}"
    return sentence[0].upper() + sentence[1:] if not lone or len(kinds) > 4 else sentence


def _kills(moment: Moment) -> str:
    fates = [x for x in moment.beat if isinstance(x, ev.Fated) and x.who != moment.star]
    verbs = {Fate.DEAD: "kills", Fate.LOST: "breaks"}
    deeds: dict[str, list[str]] = {}
    for fated in (x for x in fates if x.fate is not Fate.STANDING):
        deeds.setdefault(verbs.get(fated.fate, "fells"), []).append(fated.who)
    return (
        f"{moment.star} {series([f'{verb} {groups.named(whom)}' for verb, whom in deeds.items()])}"
    )


def gist(moment: Moment) -> str:
    """What its words leave out, where the moment has its own way to say it. Otherwise empty."""
    match moment.turning_point:
        case ev.Fated(who=victim) if moment.kind is Kind.KILL:
            return _the_blow(moment, victim)
        case ev.Horrified(mark=ev.Mark.FRACTURE, horror=number):
            levels = (x.level for x in _wounds(moment.beat, moment.star))
            level = next((x.title() for x in levels if x.track is Track.MENTAL), "")
            state = f"{moment.star} is {level}, and marked" if level else f"{moment.star} is marked"
            return f"{state} for good by {horror.ALL[number - 1].name}."
        case ev.Horrified(horror=number):
            return f"{horror.ALL[number - 1].name} can never touch {moment.star} again."
    return ""


def _wounds(beat: Iterable[ev.Event], victim: str) -> list[ev.Wounded]:
    """The latest first."""
    return [x for x in beat if isinstance(x, ev.Wounded) and x.who == victim][::-1]


def _the_blow(moment: Moment, victim: str) -> str:
    """As in "Sword, left hand, Critical · 27 against 12"."""
    rolls = (x for x in moment.beat if isinstance(x, ev.Rolled) and x.who == moment.star)
    check = next((x.check for x in rolls if x.passed), None)
    facts = [check.roll.label if check else ""]
    for wound in _wounds(moment.beat, victim)[:1]:
        facts += [wound.where.lower(), wound.level.title()]
    numbers = ""
    if check and check.tn is not None:
        numbers = f"{text.number(check.roll.total)} against {text.number(total(check.tn))}"
        numbers += ", on an exploding die" * bool(check.roll.faces[1:])
    blow = ", ".join(filter(None, facts))
    return " · ".join(filter(None, (blow[:1].upper() + blow[1:], numbers)))
