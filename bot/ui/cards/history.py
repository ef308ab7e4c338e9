"""The log, and a scene's recap with its transcript."""

import gzip
from collections import Counter

from bot.context.views.reports import File, Log, Logged, Recap
from bot.rules.harm import horror
from bot.rules.model import events as ev
from bot.rules.model import limits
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


def _wounds(view: Recap) -> list[str]:
    return [
        f"{plain(who)}: "
        + ", ".join(f"{taken.count(level)} {level.title()}" for level in Level if level in taken)
        for who, taken in view.wounds.items()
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
    heading = "The GM's recap" if view.whole else "Recap"
    card = Card(
        f"{heading}: {plain(view.name)}",
        [f"{text.counted(view.rounds, 'round')}."],
        color=Color.INFO,
    )
    card.lines += map(plain, view.remarks)
    card.section("Wounds", _wounds(view))
    card.section("Horrors", _horrors(events))
    fates = [plain(f"{who}: {fate.label}") for who, fate in view.fates.items()]
    card.section("Deaths and close calls", fates)
    card.section("Cleared away", [plain(", ".join(view.gone))] if view.gone else [])
    card.section("Notable dice", _notable_dice(events))
    name = "transcript-gm.md" if view.whole else "transcript.md"
    written = transcript(view.name, view.entries).encode()
    if len(written) > limits.SERVER_FILE_BYTES:
        card.files = [File(f"{name}.gz", gzip.compress(written))]
    else:
        card.files = [File(name, written)]
    return card
