"""Runs a request: authorize, load, apply the rules, save and journal, in one transaction."""

import asyncio
import json
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace

from bot.context.caller import NO_SERVER, Caller
from bot.context.context import Context, Pressed
from bot.context.request import Concealable, FormAnswer, Request, Step, Upload
from bot.context.unit_of_work import MapNotReady, Saved, make_ready
from bot.dispatch import audience, damage, notices
from bot.dispatch.cards import Cards
from bot.dispatch.dm_servers import DmServers
from bot.dispatch.outcome import Outcome, Press, Telling
from bot.dispatch.places import Places
from bot.dispatch.turn_cards import TurnCards
from bot.rules.core import fog
from bot.rules.model.dice import Dice
from bot.rules.model.events import Began, Noted
from bot.store import journal, records, seats
from bot.store.database import Database
from bot.store.errors import Damaged, StoreUnavailable
from bot.store.records import Place
from bot.store.sql import Scope
from bot.text.refusal import Refusal
from bot.usecases.rewind import voiding_key
from bot.views import secrecy, tracker
from bot.views.journal_entry import IMAGES, Entry, Image
from bot.views.reports import Later, Tracker

_FILES_AT_ONCE = 2
_SECONDS_FOR_EXTRAS = 1
FOR_GMS_ONLY = (
    "In a DM, a player can use /sheet show, /roll, /help, /rules and /privacy. Play happens in "
    "your server, and only its GMs can run it from here. If you are one, use any command in the "
    "server once."
)


class Dispatcher:
    """The way in to the game, for Discord, the command line and any other program."""

    def __init__(self, database: Database, dice: Dice) -> None:
        self.database, self.dice = database, dice
        self.dm_servers, self.places = DmServers(database), Places(database, dice)
        self.cards, self.turn_cards = Cards(), TurnCards(database, dice)
        self._reading_files = asyncio.Semaphore(_FILES_AT_ONCE)

    async def handle(self, caller: Caller, asked: Request | Press) -> Outcome:
        """Never raises a Refusal: that is an outcome too."""
        swept: dict[int, list[int]] = {}
        unready: MapNotReady | None = None
        while True:
            try:
                if unready:
                    waited_for, unready = unready, None
                    await make_ready(*waited_for.args)
                outcome = await self._handle(caller, asked, swept)
            except MapNotReady as error:
                unready = error
            except Damaged as error:
                if error.campaign in swept:
                    raise
                swept[error.campaign] = await damage.sweep(self.database, error.campaign, self.dice)
            else:
                outcome.trackers += [(key, scene) for key in swept for scene in swept[key]]
                for telling in outcome.tellings:
                    if isinstance(telling.report, Later):
                        telling.report = await telling.report.make(self.database)
                return outcome

    async def _handle(
        self, caller: Caller, asked: Request | Press, swept: Container[int]
    ) -> Outcome:
        reading = isinstance(asked, Request) and not asked.writes
        request = asked if isinstance(asked, Request) else None
        ctx, away_from_home = None, False
        if isinstance(asked, Press):
            caller = replace(caller, campaign=asked.server)
        try:
            step = None
            if isinstance(asked, Upload):
                ctx = await self._look(caller)
                _authorize(ctx, asked)
                async with self._reading_files:
                    step = await asyncio.to_thread(asked.read, ctx.work)
            async with self.database.read() if reading else self.database.write() as sql:
                ctx = await Context.open(sql, caller, self.dice)
                if ctx.repeated:
                    raise Refusal("That was received twice, and has been done once.")
                request = request or await self._pressed(ctx, asked)
                if (other := await request.elsewhere(ctx)) not in {None, ctx.campaign}:
                    assert other
                    ctx, away_from_home = await ctx.in_campaign(other), True
                ctx.work.holds_the_lock = not reading
                _authorize(ctx, request)
                if request.checks_every_record and ctx.campaign not in swept:
                    # It is swept outside the lock, and then tried again.
                    raise Damaged(ctx.campaign)
                if ctx.campaign in swept:
                    await notices.tell_gms_of_damage(ctx)
                outcome, unsaved = await self._run(ctx, request, asked, step or request.run)
            if unsaved:
                # A reading never waits long for a writer. It would sooner go without its buttons.
                with suppress(StoreUnavailable, TimeoutError):
                    async with asyncio.timeout(_SECONDS_FOR_EXTRAS):
                        await self._keep_offers(ctx, unsaved, outcome)
        except Refusal as refusal:
            if ctx is None:
                return Outcome(caller.server, private=Telling(refusal=str(refusal)))
            outcome = await self._refuse(ctx, request, refusal)
        # The outcome stands whatever happens here, and the next command will try again.
        with suppress(StoreUnavailable, TimeoutError):
            if not (away_from_home or (ctx.pressed and ctx.asker.last_channel)):
                async with asyncio.timeout(_SECONDS_FOR_EXTRAS):
                    await self._remember_gm(ctx)
        outcome.warning = notices.of_damage(ctx)
        return outcome

    async def close(self) -> None:
        with suppress(StoreUnavailable):
            async with self.database.write() as sql:
                await self.cards.save(sql)

    async def _look(self, caller: Caller) -> Context:
        """The game as it stands, outside any transaction: no record can be loaded through it."""
        async with self.database.read() as sql:
            return await Context.open(sql, caller, self.dice)

    async def _pressed(self, ctx: Context, press: Request | Press) -> Request:
        assert isinstance(press, Press)
        row = await journal.entry(ctx.work.store, press.entry)
        entry = row and Entry.read(row.doc)
        if not (row and entry and press.offer < len(entry.offers)):
            raise Refusal("That button is too old to work. Use the command instead.")
        if row.undone:
            raise Refusal("That was undone, so its buttons no longer apply.")
        if await journal.was_pressed(ctx.work.store, _key(press, entry)):
            raise Refusal("That has been answered already.")
        ctx.pressed = Pressed(row, entry)
        request = entry.offers[press.offer].request
        assert isinstance(request, Request)
        if isinstance(request, FormAnswer):
            request.draft = press.draft or {}
        return request

    async def _run(
        self, ctx: Context, request: Request, asked: Request | Press, step: Step
    ) -> tuple[Outcome, Entry | None]:
        """With the outcome comes any entry that a mere reading needs stored, for its buttons."""
        caller = ctx.caller
        ctx.play.secret = isinstance(request, Concealable) and request.secret
        ctx.play.secret |= caller.in_dm and ctx.asker.is_gm
        # A player's DM changes nothing, and leaves no trace.
        aside = caller.in_dm and request.in_a_players_dm and not ctx.asker.is_gm
        writes, ctx.response.journaled = request.writes and not aside, not aside
        if ctx.pressed and request.continues:
            ctx.play.command = ctx.pressed.row.command
        report = await step(ctx)
        _add_remarks(ctx, request)
        for scene in ctx.play.scenes.values() if writes else ():
            fog.lift(ctx.play, scene)
        saved = await ctx.work.save() if writes else Saved([], set())
        ctx.response.stale_trackers += [(ctx.campaign, scene) for scene in sorted(saved.scenes)]
        # A command that turned out to change nothing is still the one that /undo means.
        began = any(isinstance(event, Began) for event in ctx.play.events)
        undoable = bool(saved.images) or (request.offers_undo and began)
        undoable = (undoable and ctx.response.on_the_stack) or ctx.response.undoes is not None
        entry, outcome = await audience.tell(ctx, request, report, changed=undoable)
        if any(image.kind == "character" for image in saved.images):
            notices.say_whose(ctx, outcome)
        press = None
        if (
            isinstance(asked, Press)
            and ctx.pressed
            and request.writes
            and not (ctx.response.reusable or ctx.pressed.entry.offers[asked.offer].reusable)
        ):
            source = ctx.pressed.entry
            press = _key(asked, source)
            beside = (asked._replace(offer=n) for n in range(len(source.offers)))
            outcome.spent = [other for other in beside if _key(other, source) == press]
        if writes and ctx.response.journaled:
            press = voiding_key(ctx.response.voids) if ctx.response.voids else press
            continued = ctx.pressed.row.command if ctx.pressed and request.continues else None
            outcome.entry = await _append(
                ctx,
                entry,
                saved.images if undoable else None,
                press,
                ctx.response.continues or continued,
            )
            await self.cards.save(ctx.work.store.unscoped)
            outcome.redrawn = await self.cards.redrawn(ctx)
        return outcome, entry if entry.offers and not writes and not aside else None

    async def _refuse(self, ctx: Context, request: Request | None, refusal: Refusal) -> Outcome:
        entry, outcome = audience.refuse(ctx, request, refusal)
        if entry.offers:
            await self._keep_offers(ctx, entry, outcome)
        return outcome

    async def _keep_offers(self, ctx: Context, entry: Entry, outcome: Outcome) -> None:
        async with self.database.write() as sql:
            # The lock was let go, so a repeat of this interaction may have got here first.
            afresh = await Context.open(sql, replace(ctx.caller, campaign=ctx.campaign), self.dice)
            afresh.response.scene = ctx.response.scene
            if not afresh.repeated:
                outcome.entry = await _append(afresh, entry)

    async def _remember_gm(self, ctx: Context) -> None:
        """Remember where a GM plays, and forget it once a DM finds that they no longer are one."""
        caller, last_channel = ctx.caller, ctx.asker.last_channel
        home = caller.text_channel
        if caller.server == NO_SERVER or not ctx.response.journaled:
            return
        if ctx.asker.is_gm and not caller.in_dm and last_channel != home:
            async with self.database.write() as sql:
                await seats.remember(Scope(sql, ctx.campaign), caller.user, ctx.asker.seat)
        elif last_channel is not None and not ctx.asker.is_gm:
            await self.dm_servers.forget(caller.user, ctx.campaign)

    async def is_gm(self, caller: Caller) -> bool:
        return (await self._look(caller)).asker.is_gm

    async def tracker(
        self, server: int, scene_id: int
    ) -> tuple[Place | None, Tracker | None, bool]:
        """Where a scene's tracker is, what players see in it now, and whether in plain text.

        `server` is a campaign's id.
        """
        async with self.database.read() as sql:
            work = (await Context.open(sql, Caller(0, server, campaign=server), self.dice)).work
            scene = await work.load_scene(scene_id)
            place = work.places.get(scene_id) or await records.place(work.store, scene_id)
        return place, tracker.tracker(work.play, scene) if scene else None, work.settings.plain_text


def _authorize(ctx: Context, request: Request) -> None:
    as_a_player = request.in_a_players_dm and ctx.caller.server != NO_SERVER
    if ctx.caller.in_dm and not (ctx.asker.is_gm or request.anywhere or as_a_player or ctx.pressed):
        raise Refusal(FOR_GMS_ONLY)
    if ctx.work.settings.archived and not request.when_archived:
        raise Refusal(
            "This campaign is archived. Its GM can use /campaign archive archived:False, and a "
            "server manager /campaign create."
        )
    if request.gm_only:
        ctx.asker.require_gm()


def _key(press: Press, entry: Entry) -> str:
    return f"{press.entry}:{entry.offers[press.offer].group or press.offer}"


def _add_remarks(ctx: Context, request: Request) -> None:
    play = ctx.play
    if isinstance(request, Concealable) and request.note:
        lurking = any(one.secret for one in audience.actors(play))
        private = ctx.asker.is_gm and (play.secret or ctx.caller.in_dm or lurking)
        private |= audience.leaves_a_private_place(ctx, request)
        private &= request.secret or not request.note_is_public
        play.emit(Noted(text=f"“{request.note}”", gm_only=private))
    if isinstance(request, Concealable) and ctx.caller.restricted:
        for character in filter(ctx.is_away_from, play.characters.values()):
            secrecy.conceal(character, request.own_words - {""})
    if spare := play.hand.faces:
        faces = " ".join(map(str, spare[:12]))
        play.emit(Noted(text=f"Entered by hand but not needed: {faces}.", gm_only=play.secret))


async def _append(
    ctx: Context,
    entry: Entry,
    images: list[Image] | None = None,
    press: str | None = None,
    root: int | None = None,
) -> int:
    caller, undoes = ctx.caller, ctx.response.undoes
    # A before-image names its player, even one who has just lost the character.
    earlier = (ctx.work.roster.get(image.id) for image in images or ())
    players = entry.players | {one.player for one in earlier if one and one.player}
    return await journal.append(
        ctx.work.store,
        journal.New(
            scene=ctx.response.scene or (undoes is None and ctx.asker.current_scene) or 0,
            channel=caller.channel,
            user=caller.user,
            at=caller.now,
            interaction=caller.interaction,
            press=press,
            root=root,
            players=f" {' '.join(map(str, players))} ",
            doc=entry.model_dump_json(),
            changes=None if images is None else IMAGES.dump_json(images).decode(),
            reverses=None if undoes is None else json.dumps(undoes),
        ),
    )
