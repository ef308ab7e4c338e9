"""The log, and a scene's recap with its transcript."""

from collections import Counter
from heapq import nlargest

from bot.rules.harm import horror
from bot.rules.model import events as ev
from bot.rules.model.vocabulary import Level
from bot.text.names import first_few
from bot.ui.cards import chronicle, groups, prose, story, text
from bot.ui.cards.card import Card, Color
from bot.ui.cards.text import bold, plain
from bot.views import deeds
from bot.views.moments import Kind, Moment
from bot.views.reports import Log, Logged, Recap, Told

_NOTABLE = 5
_EDITS = 12
_PARAGRAPHS = 10


def log(view: Log) -> Card:
    lines = []
    for entry in view.entries:
        beats = story.beats(entry.events)
        title, spoken_for = story.title(beats)
        headline = plain(title)
        marks = {" (secret)": entry.secret, " (undone)": entry.undone}
        headline += "".join(mark for mark, applies in marks.items() if applies)
        lines.append(f"<t:{entry.at}:t> {bold(entry.by)}: {headline}")
        edits = [str(event) for event in entry.events if isinstance(event, ev.Edited)]
        told = (beat for beat in beats if beat.is_main or beat.is_a_rolled_aside)
        others = [beat.headline for beat in told if all(beat is not x for x in spoken_for)]
        others += [f"“{event.text}”" for event in entry.events if isinstance(event, ev.Said)]
        lines += [f"> {plain(line)}" for line in first_few(others + edits, _EDITS)]
    return Card(plain(view.title), lines or ["Nothing has happened yet."])


def _by_group(states: dict[str, str]) -> list[str]:
    """A line for each character, or for several of a kind of whom the same is said."""
    alike: dict[tuple[str, str], list[str]] = {}
    for who, state in states.items():
        alike.setdefault((groups.stem(who), state), []).append(who)
    return [plain(f"{groups.named(names)}: {state}") for (_, state), names in alike.items()]


def _tally(taken: list[Level]) -> str:
    return ", ".join(f"{taken.count(level)} {level.title()}" for level in Level if level in taken)


def _horrors(events: list[ev.Horrified]) -> list[str]:
    faced: dict[int, list[str]] = {}
    for event in events:
        faced.setdefault(event.horror, []).append(event.who)
    lines = [f"{horror.ALL[n - 1].name}: {groups.named(who)}" for n, who in faced.items()]
    return list(map(plain, lines))


class _Dice:
    """The best of the dice that exploded, and who failed worst."""

    def __init__(self) -> None:
        self._best: list[ev.Rolled] = []
        self._blunders = Counter[str]()

    def add(self, rolls: list[ev.Rolled]) -> None:
        exploded = [rolled for rolled in rolls if rolled.check.roll.faces[1:]]
        self._best = nlargest(_NOTABLE, self._best + exploded, lambda x: x.check.roll.total)
        self._blunders.update(rolled.who for rolled in rolls if rolled.check.epic_failure)

    def lines(self) -> list[str]:
        lines = [
            f"{plain(rolled.who)} rolled {rolled.check.roll.total} on an exploding 12"
            for rolled in self._best
        ]
        worst = self._blunders.most_common(_NOTABLE)
        blunders = _by_group({who: text.counted(n, "Epic Failure") for who, n in worst})
        return [*dict.fromkeys(lines), *blunders]


def _is_told(deed: deeds.Deed, *, is_a_journey: bool) -> bool:
    """The rest of a scene's recap has the wounds, the deaths and the dice."""
    if isinstance(deed, Moment) and deed.kind is Kind.FIGHT_OVER:
        return is_a_journey  # It says which room each fight was in.
    if isinstance(deed, Moment):
        return deed.kind in {Kind.FRACTURE, Kind.BADGE}
    return not isinstance(deed, deeds.Hurt)


def _transcribed(entry: Logged) -> str:
    card = story.card(entry.events, plain_text=True)
    lines = ["", f"## {card.title}", "", f"By {plain(entry.by)}.", ""]
    lines += [f"- {line}" for line in (*card.body, plain(card.footer)) if line]
    return "\n".join(lines) + "\n"


def recap(view: Recap) -> Card:
    horrors = list[ev.Horrified]()
    told = list[Told]()
    is_a_journey = False
    dice = _Dice()
    transcript = [f"# {plain(view.name)}\n"]
    for entry in view.entries():
        horrors += [event for event in entry.events if isinstance(event, ev.Horrified)]
        for deed in deeds.of(entry.events):
            is_a_journey = is_a_journey or isinstance(deed, ev.Entered)
            told += [Told(deed)] if _is_told(deed, is_a_journey=is_a_journey) else []
        dice.add([event for event in entry.events if isinstance(event, ev.Rolled)])
        transcript.append(_transcribed(entry))
    heading = "The GM's recap" if view.whole else "Recap"
    card = Card(f"{heading}: {plain(view.name)}", color=Color.INFO)
    card.lines = [f"{text.counted(view.rounds, 'round')}." if view.rounds else "The scene is over."]
    paragraphs = prose.paragraphs(told)
    if paragraphs[_PARAGRAPHS:]:
        card.lines.append("This is how it ended. /recap has all of it.")
    card.lines += map(chronicle.markdown, paragraphs[-_PARAGRAPHS:])
    card.lines += map(plain, view.remarks)
    card.section("Wounds", _by_group({who: _tally(taken) for who, taken in view.wounds.items()}))
    card.section("Horrors", _horrors(horrors))
    fates = {who: fate.label for who, fate in view.fates.items()}
    card.section("Deaths and close calls", _by_group(fates))
    card.section("Cleared away", [plain(groups.named(view.gone))] if view.gone else [])
    card.section("Notable dice", dice.lines())
    name = "transcript-gm.md" if view.whole else "transcript.md"
    card.files = [chronicle.attached(name, "".join(transcript))]
    return card
