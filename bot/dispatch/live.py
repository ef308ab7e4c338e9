"""What a scene's live messages should show now: its tracker, its turn cards and their picture."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from bot.context import portraits
from bot.context.caller import Caller
from bot.context.context import Context
from bot.dispatch import choices
from bot.dispatch.outcome import Button, Stirred, Style, Table, Telling
from bot.rules.model.character import Scene
from bot.rules.model.dice import Dice
from bot.store import campaigns, drawings, journal, records, turn_cards
from bot.store.database import Database
from bot.store.drawings import Drawing
from bot.store.offer import Offer
from bot.store.records import Place
from bot.store.sql import Scope
from bot.store.turn_cards import Posted, Waiting
from bot.usecases import map_library, own_words, turn_card, turn_choices
from bot.usecases.exploring import choices as site_choices
from bot.usecases.newcomer import first_steps
from bot.views import exploring, tracker, turn
from bot.views.faces import Face
from bot.views.map_view import MapView
from bot.views.projection import Known
from bot.views.reports import Page, Report, Turn
from bot.views.viewer import TABLE

TRACKER, PICTURE = "tracker", "picture"
_NO_PICTURE = "none"


@dataclass
class Due:
    """A live message that does not show what it should."""

    place: Place
    telling: Telling
    style: Style
    drawing: Drawing
    digest: str
    message: int | None
    """None for one that is yet to be posted."""
    is_open: bool = True
    """Whether it is still wanted, so that one which has been deleted is posted again."""
    card: Posted | None = None
    """For a turn card: its record, to be kept once Discord has taken it."""


class _Cards(NamedTuple):
    changed: list[Posted]
    """Those that are posted, as they should now be recorded."""
    new: Posted | None = None


@dataclass
class _Look:
    """One reading of a scene, and the drawings that it has made."""

    ctx: Context
    stirred: Stirred
    scene: Scene | None
    place: Place | None
    unsaved: list[Drawing] = field(default_factory=list)

    @cached_property
    def known(self) -> Known:
        """A live message is everyone's, so it shows what the whole table knows."""
        return self.ctx.known(TABLE)

    async def due(
        self, name: str, message: int | None, report: Report | None, offers: list[Offer], seen: str
    ) -> Due | None:
        """None if the message shows just this already. `seen` stands for what the report shows."""
        assert self.place
        drawing, is_new = await choices.redraw(self.ctx, self.stirred.scene, name, offers)
        self.unsaved += [drawing] if is_new else []
        style = Style(self.ctx.work.settings.plain_text)
        digest = blake2b(f"{style} {seen}".encode(), digest_size=12).hexdigest()
        if message and digest == drawing.shown and name != self.stirred.pressed:
            return None
        telling = Telling(Table(), report=report, buttons=choices.buttons(drawing, drawing.offers))
        return Due(self.place, telling, style, drawing, digest, message)


class LiveViews:
    def __init__(self, database: Database, dice: Dice) -> None:
        self._database = database
        self._dice = dice
        self.deadlines_moved = False
        """Whether a scene that has reminders has changed since they were planned."""

    @asynccontextmanager
    async def _looking_at(self, stirred: Stirred) -> AsyncIterator[_Look]:
        """Its choices are stored on the way out, before any message can show them."""
        caller = Caller(0, stirred.campaign, campaign=stirred.campaign)
        async with self._database.read() as sql:
            ctx = await Context.open(sql, caller, self._dice)
            scene = await ctx.work.load_scene(stirred.scene)
            place = ctx.work.places.get(stirred.scene)
            place = place or await records.place(ctx.work.store, stirred.scene)
            look = _Look(ctx, stirred, scene, place if place and place.thread else None)
            yield look
        if look.unsaved:
            async with self._database.write() as sql:
                await drawings.save(sql, look.unsaved)

    async def tracker(self, stirred: Stirred) -> Due | None:
        async with self._looking_at(stirred) as look:
            if not look.place:
                return None
            report: Report = Page("This scene was undone")
            offers = []
            if look.scene:
                report = tracker.tracker(look.known, look.scene)
                offers = turn_choices.for_tracker(look.scene)
            message = None if stirred.new_tracker else look.place.tracker
            if due := await look.due(TRACKER, message, report, offers, repr(report)):
                due.is_open = look.scene is not None and not look.scene.ended
            return due

    async def cards(self, stirred: Stirred, now: int, *, may_share: bool) -> list[Due]:
        """With `may_share`, one NPC's turn after another's goes on in the same card."""
        async with self._looking_at(stirred) as look:
            if not look.place:
                return []
            scene = look.scene
            self.deadlines_moved |= bool(scene and (scene.remind_hours or scene.pass_hours))
            cards = await _cards_to_draw(look, now, may_share=may_share)
            found = [
                await _card(look, card, cards.new) for card in (*cards.changed, cards.new) if card
            ]
            return [due for due in found if due]

    async def _may_need_a_picture(self, stirred: Stirred) -> bool:
        """Most scenes have no map, and this is asked without reading their fighters."""
        async with self._database.read() as sql:
            store = Scope(sql, stirred.campaign)
            has_one = await drawings.live(store, stirred.scene, PICTURE) is not None
            return has_one or await records.has_a_map(store, stirred.scene)

    async def picture(self, stirred: Stirred) -> Due | None:
        """The open card's. Its report is None where the picture is to be taken off."""
        if not await self._may_need_a_picture(stirred):
            return None
        async with self._looking_at(stirred) as look:
            ctx, scene = look.ctx, look.scene
            card = await turn_cards.latest(ctx.work.store, stirred.scene)
            if not (card and scene and look.place) or card.closed:
                return None
            view: MapView | None = None
            # Runners are off the map, and a chase has a picture of its own.
            if ctx.play.map_of(scene) and not (ctx.work.settings.plain_text or scene.chase):
                view = await map_library.seen_by(ctx, scene, TABLE)
            elif not await drawings.live(ctx.work.store, scene.id, PICTURE):
                return None
            # A change of face clears the card's attachments, so the picture is then due again.
            seen = f"{card.message} {card.face} {view.digest.hex()}" if view else _NO_PICTURE
            due = await look.due(PICTURE, card.message, view, [], seen)
            if due and card.face:
                due.telling.faces = await _face_of_the_turn(ctx, look.known, scene)
            return due

    async def record(self, stirred: Stirred, delivered: list[Due]) -> None:
        """Note what Discord has taken, so that it is not sent again."""
        if not delivered:
            return
        async with self._database.write() as sql:
            store = Scope(sql, stirred.campaign)
            for due in delivered:
                await drawings.mark_shown(sql, due.drawing.id, due.digest)
                if due.card:
                    await turn_cards.save(store, stirred.scene, due.card)

    async def running(self) -> list[tuple[Stirred, int]]:
        """Every running scene, with its server."""
        async with self._database.read() as sql:
            found = await records.running_scenes(sql)
            return [(Stirred(*key), await campaigns.server_of(sql, key[0])) for key in found]

    async def greeting(self, server: int) -> list[Button]:
        """Its choices, which never age."""
        drawing = Drawing(first_steps(), server, live="greeting")
        async with self._database.write() as sql:
            await drawings.save(sql, [drawing])
        shown = choices.buttons(drawing, drawing.offers)
        return [Button(press._replace(campaign=None), offer) for press, offer in shown]

    async def waiting(self) -> list[tuple[Waiting, int]]:
        """The open turns that have deadlines, each with its server."""
        self.deadlines_moved = False
        async with self._database.read() as sql:
            found = await turn_cards.waiting(sql)
            return [(card, await campaigns.server_of(sql, card.campaign)) for card in found]

    async def remind(self, waiting: Waiting) -> tuple[Place, dict[int, str]] | None:
        """Where, and whom. It is noted first, so that no restart sends a reminder twice."""
        async with self._database.write() as sql:
            caller = Caller(0, waiting.campaign, campaign=waiting.campaign)
            ctx = await Context.open(sql, caller, self._dice)
            card = await turn_cards.latest(ctx.work.store, waiting.scene)
            scene = await ctx.work.load_scene(waiting.scene)
            if not (card and scene and scene.turn == waiting.turn):
                return None
            await turn_cards.save(ctx.work.store, scene.id, card._replace(reminded=True))
        for_the_gm = {scene.gm: "it is the GM's turn"} if scene.gm else {}
        return ctx.work.places[scene.id], turn.calls(ctx.known(TABLE), scene) or for_the_gm


async def _cards_to_draw(look: _Look, now: int, *, may_share: bool) -> _Cards:
    store, scene, scene_id = look.ctx.work.store, look.scene, look.stirred.scene
    new = None
    if scene and scene.current:
        for_npcs = all(fighter.npc for fighter in look.ctx.game.up(scene))
        title = turn.title_afterward(look.known, scene)
        new = Posted(0, await journal.last_id(store), scene.turn, for_npcs, title, now)
    card = await turn_cards.latest(store, scene_id)
    if scene and scene.exploring:
        # It tells of the walk that led there, so that a room's text is beside its controls.
        since = max(await journal.last_id(store) - 1, card.since + 1 if card else 0)
        title = exploring.title_afterward(look.known, scene)
        new = Posted(0, since, scene.turn, False, title, now, exploring=True)
    changed = []
    if card and not card.closed:
        if new and card.turn == new.turn:
            new = None
        elif new and new.exploring and card.exploring and new.since == await journal.last_id(store):
            # The last card has told nothing yet, and it is the one that this walk's lines are on.
            card = card._replace(turn=new.turn, title=new.title)
            new = None
        elif new and may_share and card.for_npcs and new.for_npcs and card.turn < new.turn:
            card = card._replace(turn=new.turn, at=now, reminded=False)
            new = None
        else:
            card = card._replace(closed=True)
        changed.append(card)
    for entry in look.stirred.struck[: turn_card.LINES]:
        older = await turn_cards.showing(store, scene_id, entry)
        if older and all(older.message != card.message for card in changed):
            changed.append(older._replace(closed=True))
    return _Cards(changed, new)


async def _face_of_the_turn(ctx: Context, known: Known, scene: Scene) -> list[Face]:
    """Of whoever is up, unless several share the turn."""
    up = known.up(scene)
    return [] if up[1:] else list((await portraits.of(ctx, up)).values())


async def _card(look: _Look, card: Posted, new: Posted | None) -> Due | None:
    ctx, scene_id = look.ctx, look.stirred.scene
    view, offers, pings = Turn(card.title), list[Offer](), dict[int, str]()
    view.in_full = card.exploring
    faces: list[Face] = []
    if look.scene and not card.closed and card.exploring:
        known = look.known
        view, offers = exploring.card(known, look.scene), site_choices.for_card(known, look.scene)
    elif look.scene and not card.closed:
        known = look.known
        view, pings = turn.card(known, look.scene), turn.calls(known, look.scene)
        offers = turn_choices.for_card(known, look.scene, card.since)
        faces = await _face_of_the_turn(ctx, known, look.scene)
    if card.message or card.exploring:
        view.lines = await turn_card.lines(ctx, scene_id, card, new)
    if look.scene and not card.closed:
        offers += own_words.for_lines(view.lines, ctx.game.up(look.scene))
    details = turn_choices.details(scene_id, card.since)
    offers += [details] if view.lines and details not in offers else []
    name = f"card:{card.since}"
    seen = f"{card.turn} {view} {pings} {faces}"
    due = await look.due(name, card.message or None, view, offers, seen)
    if due:
        due.telling.faces = faces
        due.telling.pings, due.card, due.is_open = pings, card, not card.closed
    return due
