"""The story so far, as one reader may know it.

Where a page ends depends only on what that reader is told, so no count hints at a secret.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bot.rules.model import events as ev
from bot.rules.model.events import Event, Occasion
from bot.store.chronicle import Stage
from bot.store.journal import Row
from bot.text.mentions import names_in
from bot.views import deeds, secrecy
from bot.views.deeds import Deed, Opened
from bot.views.journal_entry import Cue, Entry, Heard, Part, Veil
from bot.views.moments import Kind, Moment
from bot.views.reports import Chapter, Told

FULL_PAGE = 1400
"""In letters, roughly: a screen or two of a phone."""
_SENTENCE = 50
_NAME = 10


def is_notable(events: list[Event], cast: list[Cue]) -> bool:
    """Whether anyone's recap could have something of a command."""
    return bool(cast) or next(deeds.of(events), None) is not None


class Voids:
    """What the GM has taken back: whole commands, and what followed from them later."""

    def __init__(self, rows: list[Row]) -> None:
        self.commands: set[int] = set()
        self._lifted: dict[tuple[int, str], list[range]] = {}
        for row in rows:
            entry = Entry.of(row)
            self.commands.add(entry.voids or 0)
            lifted = [(x.who, x.name if x.part is Part.MENDED else "") for x in entry.cast]
            if entry.is_of_an_earlier_format:
                lifted = [(who, "") for who in secrecy.everyone_in(entry.events)]
            for key in lifted:
                self._lifted.setdefault(key, []).append(range(entry.voids or 0, row.id))

    def standing(self, row: Row, events: list[Event]) -> list[Event]:
        if row.command in self.commands:
            return [event for event in events if isinstance(event, ev.Entered)]
        return [event for event in events if not self._is_lifted(row, event)]

    def _is_lifted(self, row: Row, event: Event) -> bool:
        match event:
            case ev.Fated() | ev.Owed() | ev.Said(occasion=Occasion.LAST_WORDS):
                injury = ""
            case ev.Noted() if event.injury:
                injury = event.injury
            case _:
                return False
        return any(row.id in span for span in self._lifted.get((event.subject or 0, injury), ()))


@dataclass
class Reader:
    is_gm: bool
    can_read: Callable[[int], bool]
    """Whether they may read a channel."""
    voids: Voids
    stages: dict[int, Stage]

    def passages(self, rows: list[Row], reveals: list[Row]) -> list[Chapter]:
        """A chapter of one entry, for each of these that tells them anything."""
        found = []
        for row in rows:
            stage = self.stages.get(row.scene)
            entry = Entry.of(row)
            retellings = [(x, Entry.of(x)) for x in reveals if x.reveals == row.id]
            if not (told := self._told([(row, entry), *retellings], stage)):
                continue
            # They may have heard something that was kept apart from a scene they cannot read.
            if stage and (self.is_gm or self._watches(row, entry, stage)):
                found.append(Chapter(row.id, row.scene, stage.name, row.at, told))
            else:
                found.append(Chapter(row.id, 0, "", row.at, told))
        return found

    def _told(self, tellings: list[tuple[Row, Entry]], stage: Stage | None) -> list[Told]:
        """`tellings` are an entry and its reveals. The fullest that reached them counts."""
        row, entry = tellings[0]
        heard, events = list[Deed](), entry.events
        for telling, version in tellings:
            if version.heard is not Heard.NOTHING and self._reaches(telling, version, stage):
                found = self._deeds(row, version.events, version, whole=False)
                if len(found) >= len(heard):
                    heard, events = found, version.events
        opening: list[Deed] = [Opened()] if stage and stage.first_entry == row.id else []
        # Whoever is in a scene is on its tracker, wherever and however the command was typed.
        is_seen = self._watches(row, entry, stage) if stage else self._reaches(row, entry, stage)
        if is_seen:
            cast = [cue for cue in _cast(row, entry, whole=False) if not cue.unseen]
            heard = _in_order(opening, cast, heard)
        if not self.is_gm:
            return [Told(deed) for deed in heard]
        known = [deeds.likeness(deed) for deed in heard]
        whole = self._deeds(row, events, entry, whole=True)
        everything = _in_order(opening, _cast(row, entry, whole=True), whole)
        return [Told(deed, secret=deeds.likeness(deed) not in known) for deed in everything]

    def _deeds(self, row: Row, events: list[Event], entry: Entry, *, whole: bool) -> list[Deed]:
        if row.reverses or row.reveals or entry.voids:
            return []
        events = self.voids.standing(row, events)
        if entry.is_of_an_earlier_format:
            events = list(map(_with_its_quote, events))
        if not whole:
            events = secrecy.audible(events, entry.veils, entry.heard)
        if not is_notable(events, []):
            return []
        veils = None if whole else entry.veils
        subjects = {event.who for event in events if event.subject in entry.veils}
        npcs = {secrecy.text(who, veils) for who in subjects}
        return list(deeds.of(secrecy.named(events, veils), npcs))

    def _reaches(self, row: Row, entry: Entry, stage: Stage | None) -> bool:
        """Whether it was told where they could read it. For a GM, where the table could."""
        if stage and not entry.apart:
            return self._watches(row, entry, stage)
        return not entry.apart if self.is_gm else self.can_read(entry.place or row.channel)

    def _watches(self, row: Row, entry: Entry, stage: Stage) -> bool:
        place = stage.place
        if self.is_gm:
            return not place.private
        # Format 1 did not record whether a thread was private. One that the bot made never is.
        may_be_private = not entry.place and stage.began_in == place.thread
        audience = (may_be_private and place.thread) or place.audience
        # Discord does not say who is in a private thread, but whoever played there has read it.
        return self.can_read(audience) or row.id <= (stage.last_visit or 0)


def _in_order(opening: list[Deed], cast: list[Cue], story: list[Deed]) -> list[Deed]:
    """The party is there first, and meets whoever is in a room once it has come into it."""
    rooms = [at for at, deed in enumerate(story, 1) if isinstance(deed, ev.Entered)]
    inside = max(rooms, default=0)
    heroes = [cue for cue in cast if cue.part is Part.JOINED]
    others = [cue for cue in cast if cue.part is not Part.JOINED]
    return [*opening, *heroes, *story[:inside], *others, *story[inside:]]


def _cast(row: Row, entry: Entry, *, whole: bool) -> list[Cue]:
    if not entry.is_of_an_earlier_format:
        return [] if entry.voids else entry.cast
    # Those kept no cast, so an NPC counts as met where a scene names it with no dice or deed.
    if (
        entry.apart
        or not row.scene
        or not all(isinstance(x, ev.Began | ev.Noted | ev.Leaned) for x in entry.events)
    ):
        return []
    events = entry.events if whole else secrecy.audible(entry.events, entry.veils, entry.heard)
    names = names_in(" ".join(event.text for event in events if isinstance(event, ev.Noted)))
    return [
        Cue(Part.MET, who, name, unseen=entry.veils[who] is not Veil.CLOSED)
        for who, name in names.items()
        if who in entry.veils
    ]


def _with_its_quote(event: Event) -> Event:
    """Formats 1 and 2 marked a player's note only by its quotation marks."""
    if isinstance(event, ev.Noted) and event.text.startswith("“") and event.text.endswith("”"):
        return replace(event, quote=event.text[1:-1])
    return event


def page_length(passages: list[Chapter]) -> int | None:
    """How many of these, newest first, make a page. None if they do not fill one."""
    letters = 0
    for count, passage in enumerate(passages, 1):
        letters += sum(_letters(told.deed) for told in passage.told)
        opens_a_scene = isinstance(passage.told[0].deed, Opened)
        if letters >= (FULL_PAGE // 2 if opens_a_scene else FULL_PAGE):
            return count
    return None


def _letters(deed: Deed) -> int:
    match deed:
        case deeds.Quoted():
            return _SENTENCE + len(deed.text)
        case Cue() | Moment(kind=Kind.KILL | Kind.EXPLODING_DIE | Kind.NATURAL_ONE):
            return _NAME  # These are gathered into one sentence, or only the best is told.
    return _SENTENCE


def chapters(passages: Iterable[Chapter]) -> list[Chapter]:
    """Gather passages, oldest first, by scene. What falls between scenes is a chapter too."""
    found: list[Chapter] = []
    by_scene: dict[int, Chapter] = {}
    for passage in passages:
        if passage.scene not in by_scene:
            by_scene.pop(0, None)
            by_scene[passage.scene] = passage._replace(told=[])
            found.append(by_scene[passage.scene])
        by_scene[passage.scene].told.extend(passage.told)
    return found
