"""The log, and a scene's recap with its transcript."""

from collections import Counter

from bot.context.views.reports import File, Log, Logged, Recap
from bot.rules.harm import horror
from bot.rules.model import events as ev
from bot.rules.model.events import Event
from bot.rules.model.vocabulary import Level
from bot.text.names import first_few
from bot.ui.cards import story, text
from bot.ui.cards.card import Card, Color
from bot.ui.cards.text import bold, plain

_NOTABLE = 5
_EDITS = 12


def log(view: Log) -> Card:
    lines = []
    for entry in view.entries:
        headline = plain(story.title(story.beats(entry.events))[0])
        marks = {" (secret)": entry.secret, " (undone)": entry.undone}
        headline += "".join(mark for mark, applies in marks.items() if applies)
        lines.append(f"<t:{entry.at}:t> {bold(entry.by)}: {headline}")
        edits = [str(event) for event in entry.events if isinstance(event, ev.Edited)]
        lines += [f"> {plain(line)}" for line in first_few(edits, _EDITS)]
    return Card(plain(view.title), lines or ["Nothing has happened yet."])


def _wounds(events: list[Event]) -> list[str]:
    taken: dict[str, Counter[Level]] = {}
    for event in events:
        if isinstance(event, ev.Wounded):
            taken.setdefault(event.who, Counter())[event.level] += 1
    return [
        f"{plain(who)}: "
        + ", ".join(f"{levels[level]} {level.title()}" for level in Level if levels[level])
        for who, levels in taken.items()
    ]


def _horrors(events: list[Event]) -> list[str]:
    faced: dict[int, dict[str, None]] = {}
    milestones = []
    for event in events:
        if isinstance(event, ev.Horrified):
            faced.setdefault(event.horror, {})[event.who] = None
            milestones += [plain(f"{event.who} {event.text}")] * event.milestone
    lines = [f"{horror.ALL[n - 1].name}: {plain(', '.join(who))}" for n, who in faced.items()]
    return lines + milestones


def _notable_dice(events: list[Event]) -> list[str]:
    rolls = [event for event in events if isinstance(event, ev.Rolled)]
    best = sorted(rolls, key=lambda rolled: -rolled.check.roll.total)[:_NOTABLE]
    lines = [
        f"{plain(rolled.who)} rolled {rolled.check.roll.total}" + " on an exploding 12" * exploded
        for place, rolled in enumerate(best)
        if (exploded := len(rolled.check.roll.faces) > 1) or not place
    ]
    blunders = Counter(rolled.who for rolled in rolls if rolled.check.epic_failure)
    return lines + [
        f"{plain(who)}: {text.counted(n, 'Epic Failure')}"
        for who, n in blunders.most_common(_NOTABLE)
    ]


def transcript(name: str, entries: list[Logged]) -> str:
    lines = [f"# {plain(name)}"]
    for entry in entries:
        card = story.card(entry.events, plain_text=True)
        lines += ["", f"## {card.title}", "", f"By {plain(entry.by)}.", ""]
        lines += [f"- {line}" for line in (*card.body, plain(card.footer)) if line]
    return "\n".join(lines) + "\n"


def recap(view: Recap) -> Card:
    events = [event for entry in view.entries for event in entry.events]
    card = Card(
        f"Recap: {plain(view.name)}", [f"{text.counted(view.rounds, 'round')}."], color=Color.INFO
    )
    card.section("Wounds", _wounds(events))
    card.section("Horrors", _horrors(events))
    fates = {event.who: event for event in events if isinstance(event, ev.Fated)}
    card.section(
        "Deaths and close calls", [plain(f"{who}: {f.fate.label}") for who, f in fates.items()]
    )
    card.section("Notable dice", _notable_dice(events))
    card.files = [File("transcript.md", transcript(view.name, view.entries).encode())]
    return card
