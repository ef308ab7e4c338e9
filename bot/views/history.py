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
from bot.views.projection import Known
from bot.views.reports import Line, Logged, Recap
from bot.views.viewer import Viewer

Admits = Callable[[journal.Row, Entry], bool]
"""Whether a player could see the place where an entry was told."""


def story(entry: Entry, viewer: Viewer) -> list[ev.Event]:
    """An entry's events, as this viewer may hear them."""
    return secrecy.view(entry.events, None if viewer.is_gm else entry.veils, entry.heard)


def logged(
    rows: list[journal.Row], viewer: Viewer, admits: Admits = lambda *_: True
) -> list[Logged]:
    """In the order given."""
    return list(_logged(rows, viewer, admits))


def _logged(rows: list[journal.Row], viewer: Viewer, admits: Admits) -> Iterator[Logged]:
    for row in rows:
        entry = Entry.of(row)
        if not viewer.is_gm and (entry.heard is Heard.NOTHING or not admits(row, entry)):
            continue
        events = story(entry, viewer)
        if any(isinstance(event, ev.Began | ev.TurnBegan) for event in events):
            secret = entry.heard is not Heard.ALL
            yield Logged(entry.by, row.at, events, bool(row.undone), secret, row.command)


def lines(rows: list[journal.Row], viewer: Viewer) -> list[Line]:
    """A line for each command. One that took several steps is told as its last, with its roll."""
    entries = [(row, Entry.of(row)) for row in rows]
    voided = {entry.voids for row, entry in entries if not row.undone}
    found: dict[int, Line] = {}
    for row, entry in entries:
        events = story(entry, viewer)
        if earlier := found.get(row.command):
            if row.undone and not earlier.undone:
                continue
            rolls = [event for event in earlier.events if isinstance(event, ev.Rolled)]
            events = [*events[:1], *rolls, *events[1:]]
        if events:
            found[row.command] = Line(events, bool(row.undone) or row.command in voided)
    return list(found.values())


class Ending(NamedTuple):
    """What one viewer's recap is made from."""

    viewer: Viewer
    scene: Scene
    everyone: list[Character]
    """All whom they know to have taken part, as the scene left them."""
    closed: set[int]
    gone: set[int]
    """The NPCs that were cleared away."""
    remarks: list[str] = []


def ending(before: Known, after: Known, scene: Scene, cast: list[Character]) -> Ending:
    """The end of a scene makes nobody known, and brings nobody into sight."""
    everyone = []
    for member in cast:
        earlier, later = before.play.find(member.id), after.play.find(member.id)
        if earlier and (earlier.offstage or not later):
            everyone.append(earlier if not before.viewer.is_gm else member)
        elif earlier and later:
            everyone.append(later)
    closed = {member.id for member in everyone if before.is_closed(member)}
    gone = {member.id for member in cast if member.extra and member.id not in scene.left}
    gone -= {member.id for member in cast if member.encounter or scene.runs_itself}
    return Ending(before.viewer, scene, everyone, closed, gone)


def recap(ending: Ending, rows: list[journal.Row]) -> Recap:
    """Wounds and deaths are read from the sheets, so no later correction can leave it behind."""
    viewer = ending.viewer
    entries = partial(_logged, _as_they_stand(rows, viewer), viewer, lambda _, x: not x.apart)
    last_fates, told = dict[str, Fate](), set[tuple[str, Level]]()
    for event in (event for entry in entries() for event in entry.events):
        if isinstance(event, ev.Fated):
            last_fates[event.who] = event.fate
        elif isinstance(event, ev.Wounded):
            told.add((event.who, event.level))
    seen = ending.everyone
    fates = {member.name: _fate(member, last_fates.get(member.name)) for member in seen}
    if ending.scene.past_rounds:  # The dead of a fight that the party has walked on from.
        fates = {name: fate for name, fate in last_fates.items() if fate is Fate.DEAD} | fates
    # Of an NPC who fell, that is all there is to say.
    hurt = [member for member in seen if not (member.npc and fates[member.name])]
    wounds = {member.name: _wounds(member, ending, told) for member in hurt}
    gone = [member.name for member in seen if member.id in ending.gone]
    remarks = [f"{x.name} still owes a roll, {x.owed[0].label}: use /rad." for x in seen if x.owed]
    remarks += ending.remarks
    if len(rows) == limits.RECAPPED:
        remarks.append(f"Dice and the transcript cover its last {limits.RECAPPED:,} commands.")
    return Recap(
        ending.scene.name,
        ending.scene.past_rounds + ending.scene.round,
        entries,
        {name: levels for name, levels in wounds.items() if levels},
        {name: fate for name, fate in fates.items() if fate},
        [name for name in gone if not (fates[name] or wounds.get(name))],
        remarks,
        whole=viewer.is_gm,
    )


def _as_they_stand(rows: list[journal.Row], viewer: Viewer) -> list[journal.Row]:
    """Without what was undone or voided. Of a secret and its reveals, the fullest telling."""
    voided = set()
    kept: dict[int, tuple[journal.Row, Heard]] = {}
    for row in (row for row in rows if not row.undone):
        entry = Entry.of(row)
        voided.add(entry.voids)
        key = row.reveals or row.id
        fuller = key in kept and (kept[key][1] is not Heard.ALL or entry.heard is Heard.ALL)
        if key not in kept or (fuller and not viewer.is_gm):
            kept[key] = row, entry.heard
    return [row for row, _ in kept.values() if row.command not in voided]


def _wounds(member: Character, ending: Ending, told: set[tuple[str, Level]]) -> list[Level]:
    """Of a closed sheet, players know only the wounds that they saw dealt."""
    wounds = (*member.physical_trauma, *member.mental_trauma)
    if member.id in ending.closed:
        return [wound.level for wound in wounds if (member.name, wound.level) in told]
    return [wound.level for wound in wounds if wound.scene == ending.scene.id]


def _fate(one: Character, last_told: Fate | None) -> Fate | None:
    if not one.alive:
        return Fate(one.status)
    return None if last_told in {Fate.DEAD, Fate.LOST} else last_told
