"""The log, and a scene's recap with its transcript."""

import gzip
from collections import Counter
from heapq import nlargest

from bot.rules.harm import horror
from bot.rules.model import events as ev
from bot.rules.model import limits
from bot.rules.model.vocabulary import Level
from bot.text.names import first_few
from bot.ui.cards import story, text
from bot.ui.cards.card import Card, Color
from bot.ui.cards.text import bold, plain
from bot.views.reports import File, Log, Logged, Recap

_NOTABLE = 5
_EDITS = 12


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


def _wounds(view: Recap) -> list[str]:
    return [
        f"{plain(who)}: "
        + ", ".join(f"{taken.count(level)} {level.title()}" for level in Level if level in taken)
        for who, taken in view.wounds.items()
    ]


def _horrors(events: list[ev.Horrified]) -> list[str]:
    faced: dict[int, dict[str, None]] = {}
    milestones = []
    for event in events:
        faced.setdefault(event.horror, {})[event.who] = None
        if event.milestone:
            milestones.append(plain(f"{event.who} {event.text}"))
    lines = [f"{horror.ALL[n - 1].name}: {plain(', '.join(who))}" for n, who in faced.items()]
    return lines + milestones


class _Dice:
    """The best rolls so far, and who failed worst."""

    def __init__(self) -> None:
        self._best: list[ev.Rolled] = []
        self._blunders = Counter[str]()

    def add(self, rolls: list[ev.Rolled]) -> None:
        self._best = nlargest(_NOTABLE, self._best + rolls, lambda one: one.check.roll.total)
        self._blunders.update(rolled.who for rolled in rolls if rolled.check.epic_failure)

    def lines(self) -> list[str]:
        lines = [
            f"{plain(rolled.who)} rolled {rolled.check.roll.total}"
            + (" on an exploding 12" if exploded else "")
            for place, rolled in enumerate(self._best)
            if (exploded := len(rolled.check.roll.faces) > 1) or not place
        ]
        return lines + [
            f"{plain(who)}: {text.counted(n, 'Epic Failure')}"
            for who, n in self._blunders.most_common(_NOTABLE)
        ]


def _transcribed(entry: Logged) -> str:
    card = story.card(entry.events, plain_text=True)
    lines = ["", f"## {card.title}", "", f"By {plain(entry.by)}.", ""]
    lines += [f"- {line}" for line in (*card.body, plain(card.footer)) if line]
    return "\n".join(lines) + "\n"


def recap(view: Recap) -> Card:
    horrors, dice, transcript = list[ev.Horrified](), _Dice(), [f"# {plain(view.name)}\n"]
    for entry in view.entries():
        horrors += [event for event in entry.events if isinstance(event, ev.Horrified)]
        dice.add([event for event in entry.events if isinstance(event, ev.Rolled)])
        transcript.append(_transcribed(entry))
    heading = "The GM's recap" if view.whole else "Recap"
    card = Card(
        f"{heading}: {plain(view.name)}",
        [f"{text.counted(view.rounds, 'round')}."],
        color=Color.INFO,
    )
    card.lines += map(plain, view.remarks)
    card.section("Wounds", _wounds(view))
    card.section("Horrors", _horrors(horrors))
    fates = [plain(f"{who}: {fate.label}") for who, fate in view.fates.items()]
    card.section("Deaths and close calls", fates)
    card.section("Cleared away", [plain(", ".join(view.gone))] if view.gone else [])
    card.section("Notable dice", dice.lines())
    name = "transcript-gm.md" if view.whole else "transcript.md"
    written = "".join(transcript).encode()
    if len(written) > limits.SERVER_FILE_BYTES:
        card.files = [File(f"{name}.gz", gzip.compress(written))]
    else:
        card.files = [File(name, written)]
    return card
