"""The journal as a reader may see it: the log, and a scene's recap."""

from collections.abc import Callable
from typing import NamedTuple

from bot.context import secrecy
from bot.context.journal_entry import Entry, Heard
from bot.context.views.reports import Line, Logged, Recap
from bot.rules.model import events as ev
from bot.rules.model import limits
from bot.rules.model.character import Character, Scene
from bot.rules.model.vocabulary import Fate, Level
from bot.store import journal

Admits = Callable[[journal.Row, Entry], bool]
"""Whether a player could see the place where an entry was told."""


def logged(rows: list[journal.Row], *, gm: bool, admits: Admits = lambda *_: True) -> list[Logged]:
    """In the order given."""
    return _logged([(row, Entry.read(row.doc)) for row in rows], gm, admits)


def _logged(entries: list[tuple[journal.Row, Entry]], gm: bool, admits: Admits) -> list[Logged]:
    found = []
    for row, entry in entries:
        if not gm and (entry.heard is Heard.NOTHING or not admits(row, entry)):
            continue
        events = secrecy.view(entry.events, None if gm else entry.veils, entry.heard)
        if any(isinstance(event, ev.Began | ev.TurnBegan) for event in events):
            secret = entry.heard is not Heard.ALL
            found.append(Logged(entry.by, row.at, events, bool(row.undone), secret, row.command))
    return found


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
    rows: list[journal.Row]
    """The oldest first."""


def recap(ending: Ending, *, gm: bool) -> Recap:
    """Wounds and deaths are read from the sheets, so no later correction can leave it behind."""
    entries = _logged(_as_they_stand(ending.rows, gm=gm), gm, lambda _, entry: not entry.apart)
    events = [event for entry in entries for event in entry.events]
    seen = [one for one in ending.everyone if gm or not one.secret]
    last_fates = {event.who: event.fate for event in events if isinstance(event, ev.Fated)}
    told = {(event.who, event.level) for event in events if isinstance(event, ev.Wounded)}
    wounds = {one.name: _wounds(one, ending.scene, None if gm else told) for one in seen}
    fates = {one.name: _fate(one, last_fates.get(one.name)) for one in seen}
    remarks = []
    if len(ending.rows) == limits.RECAPPED:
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


def _as_they_stand(rows: list[journal.Row], *, gm: bool) -> list[tuple[journal.Row, Entry]]:
    """Without what was undone or voided. Of a secret and its reveals, the fullest telling."""
    entries = [(row, Entry.read(row.doc)) for row in rows if not row.undone]
    voided = {entry.voids for _, entry in entries}
    kept: dict[tuple[int, str], tuple[journal.Row, Entry]] = {}
    for row, entry in entries:
        key = row.command, repr(entry.events[:2])
        fuller = key in kept and not gm and kept[key][1].heard is not Heard.ALL
        opens_up = key in kept and not gm and entry.heard is Heard.ALL
        if row.command not in voided and (key not in kept or fuller or opens_up):
            kept[key] = row, entry
    return list(kept.values())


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
