"""The journal as a reader may see it: the log, and a scene's recap."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bot.rules.model import events as ev
from bot.rules.model import limits
from bot.rules.model.character import Character, Scene
from bot.rules.model.vocabulary import Fate, Level
from bot.store import journal
from bot.views import secrecy
from bot.views.journal_entry import Entry, Heard
from bot.views.reports import Line, Logged, Recap

Admits = Callable[[journal.Row, Entry], bool]
"""Whether a player could see the place where an entry was told."""


def logged(rows: list[journal.Row], *, gm: bool, admits: Admits = lambda *_: True) -> list[Logged]:
    """In the order given."""
    return list(_logged(rows, gm, admits))


def _logged(rows: list[journal.Row], gm: bool, admits: Admits) -> Iterator[Logged]:
    for row in rows:
        entry = Entry.read(row.doc)
        if not gm and (entry.heard is Heard.NOTHING or not admits(row, entry)):
            continue
        events = secrecy.view(entry.events, None if gm else entry.veils, entry.heard)
        if any(isinstance(event, ev.Began | ev.TurnBegan) for event in events):
            secret = entry.heard is not Heard.ALL
            yield Logged(entry.by, row.at, events, bool(row.undone), secret, row.command)


def lines(rows: list[journal.Row], *, gm: bool) -> list[Line]:
    """A line for each command. One that took several steps is told as its last, with its roll."""
    entries = [(row, Entry.read(row.doc)) for row in rows]
    voided = {entry.voids for row, entry in entries if not row.undone}
    found: dict[int, Line] = {}
    for row, entry in entries:
        events = secrecy.view(entry.events, None if gm else entry.veils, entry.heard)
        if earlier := found.get(row.command):
            if row.undone and not earlier.undone:
                continue
            rolls = [event for event in earlier.events if isinstance(event, ev.Rolled)]
            events = [*events[:1], *rolls, *events[1:]]
        if events:
            found[row.command] = Line(events, bool(row.undone) or row.command in voided)
    return list(found.values())


class Ending(NamedTuple):
    """What a recap is made from."""

    scene: Scene
    everyone: list[Character]
    """All who took part, as the scene left them."""
    gone: list[Character]


def recap(ending: Ending, rows: list[journal.Row], *, gm: bool) -> Recap:
    """Wounds and deaths are read from the sheets, so no later correction can leave it behind."""
    entries = partial(_logged, as_they_stand(rows, gm=gm), gm, lambda _, x: not x.apart)
    last_fates, told = dict[str, Fate](), set[tuple[str, Level]]()
    for event in (event for entry in entries() for event in entry.events):
        if isinstance(event, ev.Fated):
            last_fates[event.who] = event.fate
        elif isinstance(event, ev.Wounded):
            told.add((event.who, event.level))
    seen = [one for one in ending.everyone if gm or not one.secret]
    wounds = {one.name: _wounds(one, ending.scene, None if gm else told) for one in seen}
    fates = {one.name: _fate(one, last_fates.get(one.name)) for one in seen}
    remarks = [f"{x.name} still owes a roll, {x.owed[0].label}: use /rad." for x in seen if x.owed]
    if len(rows) == limits.RECAPPED:
        remarks.append(f"Dice and the transcript cover its last {limits.RECAPPED:,} commands.")
    return Recap(
        ending.scene.name,
        ending.scene.round,
        entries,
        {name: levels for name, levels in wounds.items() if levels},
        {name: fate for name, fate in fates.items() if fate},
        [one.name for one in ending.gone if gm or not one.secret],
        remarks,
        whole=gm,
    )


def as_they_stand(rows: list[journal.Row], *, gm: bool) -> list[journal.Row]:
    """Without what was undone or voided. Of a secret and its reveals, the fullest telling."""
    voided = set()
    kept: dict[tuple[int, str], tuple[journal.Row, Heard]] = {}
    for row in (row for row in rows if not row.undone):
        entry = Entry.read(row.doc)
        voided.add(entry.voids)
        key = row.command, repr(entry.events[:2])
        fuller = key in kept and (kept[key][1] is not Heard.ALL or entry.heard is Heard.ALL)
        if key not in kept or (fuller and not gm):
            kept[key] = row, entry.heard
    return [row for row, _ in kept.values() if row.command not in voided]


def _wounds(one: Character, scene: Scene, told: set[tuple[str, Level]] | None) -> list[Level]:
    """Of a closed sheet, players know only the wounds that they saw dealt."""
    closed = told is not None and bool(secrecy.veils_of([one]))
    return [
        wound.level
        for wound in (*one.physical_trauma, *one.mental_trauma)
        if wound.scene == scene.id
        if not (closed and wound.secret) or (one.name, wound.level) in (told or ())
    ]


def _fate(one: Character, last_told: Fate | None) -> Fate | None:
    if not one.alive:
        return Fate(one.status)
    return None if last_told in {Fate.DEAD, Fate.LOST} else last_told
