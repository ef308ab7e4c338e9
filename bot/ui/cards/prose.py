"""Deeds as short sentences, in plain text. Nothing is invented: the story is the table's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, zip_longest
from typing import NamedTuple, assert_never

from bot.rules.model import events as ev
from bot.rules.model.events import Occasion
from bot.rules.model.vocabulary import Fate, Track
from bot.rules.sites.places import the
from bot.text.names import series
from bot.ui.cards import groups, moments
from bot.views import deeds
from bot.views.deeds import Deed
from bot.views.journal_entry import Cue, Part
from bot.views.moments import Kind, Moment
from bot.views.reports import Told

_THE_PARTY = "The party "
_LISTED = 8
_SENTENCES_TO_A_PARAGRAPH = 4
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LEADS = {
    Occasion.SPEECH: "{}",
    Occasion.MOMENT: "{}",
    Occasion.LAST_WORDS: "The last words of {}",
    Occasion.CONDITION: "What changed in {}",
}
_WEIGHTY = {Kind.DEATH, Kind.FRACTURE, Kind.BADGE, Kind.FIGHT_OVER}


class Look(StrEnum):
    PLAIN = "plain"
    WEIGHTY = "weighty"
    QUOTE = "quote"
    SCENERY = "scenery"
    """What the GM wrote to be read out."""


class Paragraph(NamedTuple):
    text: str
    look: Look = Look.PLAIN
    secret: bool = False
    speaker: str = ""
    opens: bool = False
    """Whether it is never run on from the one before."""


@dataclass
class _Sentence:
    """Deeds that are told together, such as all of one hero's kills in a fight."""

    alike: list[Deed]
    secret: bool


def paragraphs(story: list[Told], *, with_scenery: bool = False) -> list[Paragraph]:
    """One chapter."""
    said = (
        paragraph._replace(secret=sentence.secret)
        for sentence in _gathered(_pruned(story))
        for paragraph in _worded(sentence.alike, with_scenery=with_scenery)
    )
    runs: list[list[Paragraph]] = []
    for paragraph in said:
        if runs and _runs_on(runs[-1][0], paragraph):
            runs[-1].append(paragraph)
        else:
            runs.append([paragraph])
    found = []
    for run in runs:
        texts = list(dict.fromkeys(paragraph.text for paragraph in run))
        texts = _run_together(texts) if texts[1:] else texts
        for start in range(0, len(texts), _SENTENCES_TO_A_PARAGRAPH):
            text = " ".join(texts[start : start + _SENTENCES_TO_A_PARAGRAPH])
            found.append(run[0]._replace(text=text))
    return found


def _runs_on(first: Paragraph, second: Paragraph) -> bool:
    are_plain = first.look is second.look is Look.PLAIN
    return are_plain and first.secret == second.secret and not second.opens


def _run_together(sentences: list[str]) -> list[str]:
    """Two things that the party does, one after the other, share a sentence."""
    found = []
    for is_the_partys, run in groupby(sentences, lambda text: text.startswith(_THE_PARTY)):
        alike = list(run)
        if not is_the_partys:
            found += alike
            continue
        for first, second in zip_longest(alike[::2], alike[1::2]):
            also = f", and {second.removeprefix(_THE_PARTY)}" if second else "."
            found.append(first.removesuffix(".") + also)
    return found


def _pruned(story: list[Told]) -> list[Told]:
    """Each meeting and find once, one die of each kind, and no death that did not last."""
    kept: dict[object, Told] = {}
    in_containers: set[str] = set()
    for number, told in enumerate(story):
        key: object = number
        match deed := told.deed:
            case ev.Entered(again=True) if not _happens_here(story[number + 1 : number + 2]):
                continue
            case Cue(part=Part.REVIVED):
                kept.pop(("death", deed.name), None)
            case Cue(part=Part.MET | Part.JOINED):
                key = deed.who, deed.unseen
            case Moment(kind=Kind.DEATH, turning_point=ev.Fated(of_a_hero=True)):
                key = "death", deed.star
            case Moment() if deed.kind in deeds.DICE:
                key = deed.kind, told.secret
                if key in kept and _total(deed) > _total(kept[key].deed):
                    del kept[key]
            case deeds.Found() if deed.source:
                in_containers |= set(deed.things)
            case deeds.Found():
                rest = tuple(thing for thing in deed.things if thing not in in_containers)
                in_containers -= set(deed.things)
                kept[key] = told._replace(deed=deeds.Found(rest, ""))
        kept.setdefault(key, told)
    return list(kept.values())


def _happens_here(rest: list[Told]) -> bool:
    """Whether the story goes on in the room that the party has just come to."""
    return bool(rest) and not isinstance(rest[0].deed, ev.Entered)


def _total(deed: Deed) -> int:
    point = deed.turning_point if isinstance(deed, Moment) else None
    return point.check.roll.total if isinstance(point, ev.Rolled) else 0


def _gathered(story: list[Told]) -> list[_Sentence]:
    """Like deeds share a sentence, until something happens that they must not be told before."""
    found: list[_Sentence] = []
    still_open: dict[object, _Sentence] = {}
    for told in story:
        topic = _topic(told.deed)
        key = topic, told.secret
        if key in still_open:
            still_open[key].alike.append(told.deed)
            continue
        found.append(_Sentence([told.deed], told.secret))
        if not _is_in_passing(told.deed):
            still_open = {
                key: sentence
                for key, sentence in still_open.items()
                # Arrivals and blows keep their order, so that nobody dies before being met.
                if topic and isinstance(sentence.alike[0], Cue) == isinstance(told.deed, Cue)
            }
        if topic:
            still_open[key] = found[-1]
    return found


def _topic(deed: Deed) -> object:
    match deed:
        case Cue():
            return deed.part, deed.unseen
        case deeds.Hurt():
            return "hurt", deed.who, deed.level.track
        case Moment(kind=Kind.KILL):
            return deed.kind, deed.star
        case Moment(
            kind=Kind.DEATH | Kind.SURVIVAL, turning_point=ev.Fated(of_a_hero=False) as end
        ):
            return end.fate
    return None


def _is_in_passing(deed: Deed) -> bool:
    return isinstance(deed, Moment) and deed.kind in deeds.DICE


def _worded(alike: list[Deed], *, with_scenery: bool) -> Iterator[Paragraph]:
    match first := alike[0]:
        case Cue():
            yield Paragraph(_entrance(first, [x.name for x in alike if isinstance(x, Cue)]))
        case ev.Entered(is_the_end=True):
            yield Paragraph(first.text, Look.SCENERY)
        case ev.Entered():
            verb = "goes back" if first.again else "comes"
            yield Paragraph(f"The party {verb} to {the(first.place)}.", opens=True)
            if with_scenery and first.text:
                yield Paragraph(first.text, Look.SCENERY)
        case deeds.Found():
            yield Paragraph(_find(first))
        case deeds.Hurt():
            yield Paragraph(_hurt([x for x in alike if isinstance(x, deeds.Hurt)]))
        case deeds.Maimed():
            yield Paragraph(f"{first.who} is marked for life: {first.injury}.")
        case deeds.Quoted():
            yield Paragraph(
                first.text, Look.QUOTE, speaker=_LEADS[first.occasion].format(first.who)
            )
        case deeds.Retold():
            yield Paragraph(first.text)
        case Moment():
            yield _high_point([x for x in alike if isinstance(x, Moment)])
        case deeds.Opened():
            pass  # It is the chapter's heading.
        case _:
            assert_never(first)


def _few(things: list[str]) -> str:
    more = len(things) - _LISTED
    return series([*things[:_LISTED], f"{more:,} more"] if more > 1 else things)


def _counted(names: list[str]) -> str:
    """As in "Marta and ten Monks"."""
    names = list(dict.fromkeys(names))
    kinds = Counter(map(groups.stem, names))
    parts = []
    for name in names:
        stem = groups.stem(name)
        number = _NUMBERS[kinds[stem] - 2] if kinds[stem] - 2 < len(_NUMBERS) else kinds[stem]
        parts.append(name if kinds[stem] == 1 else f"{number} {groups.plural(stem)}")
    return _few(list(dict.fromkeys(parts)))


def _are(names: list[str], state: str) -> str:
    sentence = f"{_counted(names)} {'are' if len(set(names)) > 1 else 'is'} {state}."
    return sentence if sentence.startswith(names[0]) else sentence[0].upper() + sentence[1:]


def _entrance(cue: Cue, names: list[str]) -> str:
    match cue.part:
        case Part.MET | Part.JOINED if cue.unseen:
            return _are(names, "near, unseen")
        case Part.JOINED:
            return _are(names, "here")
        case Part.MET:
            return f"The party meets {_counted(names)}."
        case Part.REVIVED:
            return _are(names, "taken for dead, and alive after all")
    return _are(names, "gone for good")


def _find(found: deeds.Found) -> str:
    things = _few(list(found.things))
    if found.source:
        return f"The party finds {things} in {the(found.source)}."
    return f"The party takes {things or 'it all'}."


def _hurt(wounds: list[deeds.Hurt]) -> str:
    worst = max(wounds, key=lambda wound: wound.level.rank)
    level = worst.level.title()
    if worst.level.track is Track.MENTAL:
        return f"{worst.who} is left {level}."
    where = f" to the {worst.where.lower()}" if worst.where else ""
    if wounds[1:]:
        return f"{worst.who} is badly hurt, worst of all by a {level} wound{where}."
    return f"{worst.who} takes a {level} wound{where}."


def _high_point(alike: list[Moment]) -> Paragraph:
    first = alike[0]
    points = [moment.turning_point for moment in alike]
    text = moments.words(first._replace(beat=points))
    match first.turning_point:
        case ev.Fated(fate=fate, of_a_hero=False) if first.kind is not Kind.KILL:
            state = "lost" if fate is Fate.LOST else fate.label
            return Paragraph(_are([point.who for point in points], state))
        case ev.Horrified(mark=ev.Mark.FRACTURE):
            return Paragraph(f"{text}. {moments.gist(first)}", Look.WEIGHTY)
        case ev.Rolled(check=check) if first.kind is Kind.EXPLODING_DIE:
            roll = f"{check.roll.label} roll".strip()
            text = f"{first.star}'s {roll} explodes, and comes to {check.roll.total}"
    return Paragraph(f"{text}.", Look.WEIGHTY if first.kind in _WEIGHTY else Look.PLAIN)
