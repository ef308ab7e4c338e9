"""What a scene's turn cards should show, and a record of those that are posted."""

from typing import NamedTuple

from bot.context.caller import Caller
from bot.context.context import Context
from bot.rules.model.dice import Dice
from bot.store import campaigns, journal, records, turn_cards
from bot.store.database import Database
from bot.store.records import Place
from bot.store.sql import Scope
from bot.store.turn_cards import Posted, Waiting
from bot.usecases import map_library
from bot.usecases.turn_card import LINES
from bot.views import history
from bot.views import turn as turn_view
from bot.views.map_view import MapView
from bot.views.reports import Control, Turn
from bot.views.turn_controls import Verb


class Due(NamedTuple):
    place: Place | None
    edits: list[tuple[Posted, Turn]]
    """Each card as it should now be recorded and shown."""
    new: Turn | None
    last_entry: int
    plain_text: bool
    to_record: list[Posted]
    has_a_picture: bool


class TurnCards:
    def __init__(self, database: Database, dice: Dice) -> None:
        self._database, self._dice = database, dice
        self.deadlines_moved = False
        """Whether a scene that has reminders has changed since they were planned."""

    async def due(
        self, campaign: int, scene_id: int, struck: list[int], now: int, *, may_share: bool
    ) -> Due:
        async with self._database.read() as sql:
            work = (
                await Context.open(sql, Caller(0, campaign, campaign=campaign), self._dice)
            ).work
            store, scene = work.store, await work.load_scene(scene_id)
            place = work.places.get(scene_id) or await records.place(store, scene_id)
            new = turn_view.card(work.play, scene) if scene and scene.current else None
            self.deadlines_moved |= bool(scene and (scene.remind_hours or scene.pass_hours))
            edits, to_record = [], []
            if (card := await turn_cards.latest(store, scene_id)) and not card.closed:
                # One NPC's turn after another's calls nobody, so they share a card.
                goes_on = (
                    may_share and new and card.for_npcs and new.for_npcs and card.turn < new.number
                )
                if new and (goes_on or card.turn == new.number):
                    moved = (
                        card._replace(turn=new.number, at=now, reminded=False) if goes_on else card
                    )
                    view, new = new, None
                else:
                    moved, view = card._replace(closed=True), _closed(card, scene_id)
                edits.append((moved, view))
                to_record = [moved] if moved != card else []
            for entry in struck[:LINES]:
                older = await turn_cards.showing(store, scene_id, entry)
                if older and all(older.message != one.message for one, _ in edits):
                    edits.append((older, _closed(older, scene_id)))
            for one, view in edits:
                await _fill(store, one, view)
            last = await journal.last_id(store) if new else 0
        plain = work.settings.plain_text
        # Runners are off the map, and a chase has a picture of its own.
        pictured = bool(scene and scene.map and not (plain or scene.chase))
        return Due(place, edits, new, last, plain, to_record, pictured)

    async def picture(self, campaign: int, scene_id: int) -> tuple[Place, int, MapView] | None:
        """The open card of a scene that is on a map, and what players see of that."""
        async with self._database.read() as sql:
            ctx = await Context.open(sql, Caller(0, campaign, campaign=campaign), self._dice)
            card = await turn_cards.latest(ctx.work.store, scene_id)
            scene = await ctx.work.load_scene(scene_id)
            if not (card and scene and ctx.play.map_of(scene)) or card.closed:
                return None
            view = await map_library.seen_by(ctx, scene, gm=False)
        return ctx.work.places[scene_id], card.message, view

    async def record(self, campaign: int, scene_id: int, cards: list[Posted]) -> None:
        if cards:
            async with self._database.write() as sql:
                for card in cards:
                    await turn_cards.save(Scope(sql, campaign), scene_id, card)

    async def waiting(self) -> list[tuple[Waiting, int]]:
        """Each with its server."""
        self.deadlines_moved = False
        async with self._database.read() as sql:
            found = await turn_cards.waiting(sql)
            return [(one, await campaigns.server_of(sql, one.campaign)) for one in found]

    async def remind(self, waiting: Waiting) -> tuple[Place, dict[int, str]] | None:
        """Where, and whom. It is noted first, so that no restart sends a reminder twice."""
        async with self._database.write() as sql:
            caller = Caller(0, waiting.campaign, campaign=waiting.campaign)
            work = (await Context.open(sql, caller, self._dice)).work
            card, scene = (
                await turn_cards.latest(work.store, waiting.scene),
                await work.load_scene(waiting.scene),
            )
            if not (card and scene and scene.turn == waiting.turn):
                return None
            await turn_cards.save(work.store, scene.id, card._replace(reminded=True))
        pings = turn_view.card(work.play, scene).pings
        for_the_gm = {scene.gm: "it is the GM's turn"} if scene.gm else {}
        return work.places[scene.id], pings or for_the_gm


def _closed(card: Posted, scene_id: int) -> Turn:
    return Turn(scene_id, card.turn, card.title)


async def _fill(store: Scope, card: Posted, view: Turn) -> None:
    following = await turn_cards.following(store, view.scene, card) if card.closed else None
    until = following.since if following else None
    view.lines = history.lines(
        await journal.on_card(store, view.scene, card.since, until, LINES), gm=False
    )
    if view.lines and all(control.verb != Verb.DETAILS for control in view.controls):
        view.controls.append(Control(Verb.DETAILS, "Details"))
