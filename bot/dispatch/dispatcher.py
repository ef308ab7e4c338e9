"""Runs a request in one transaction. docs/architecture.md numbers the steps."""

import asyncio
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.context import cast, introductions, verdicts
from bot.context.caller import NO_SERVER, Caller
from bot.context.context import Context
from bot.context.posts import Post, posts_of
from bot.context.request import Request, Sender, Upload, UseCase
from bot.context.unit_of_work import MapNotReady, make_ready
from bot.dispatch import audience, choices, damage, hearing, journaling, notices, remarks
from bot.dispatch.cards import Cards
from bot.dispatch.choices import Board, Stale
from bot.dispatch.dm_servers import DmServers
from bot.dispatch.forecasts import Forecasts
from bot.dispatch.live import LiveViews
from bot.dispatch.outcome import Outcome, Press, Pressed, Stirred, Telling
from bot.dispatch.places import Places
from bot.rules.model.dice import Dice
from bot.store import drawings, seats
from bot.store.database import Database
from bot.store.drawings import Drawing
from bot.store.errors import Damaged, StoreUnavailable
from bot.store.sql import Scope
from bot.text.refusal import Refusal
from bot.usecases import autoplay, mounts
from bot.usecases.adventure import refereeing
from bot.usecases.current_card import ShowCurrentCard
from bot.usecases.visits import stirring
from bot.views.journal_entry import Heard
from bot.views.reports import Later, WithChoices

_FILES_AT_ONCE = 2
_SECONDS_FOR_EXTRAS = 1
FOR_GMS_ONLY = (
    "In a DM, a player can use /sheet show, /roll, /help, /rules and /privacy. Play happens in "
    "your server, and only its GMs can run it from here. If you are one, use any command in the "
    "server once."
)
OUT_OF_DATE = "That card is out of date. This is how things stand now."


class Dispatcher:
    """The way in to the game, for Discord, the command line and any other program."""

    def __init__(self, database: Database, dice: Dice) -> None:
        self.database = database
        self.dice = dice
        self.dm_servers = DmServers(database)
        self.places = Places(database, dice)
        self.live = LiveViews(database, dice)
        self.cards = Cards()
        self.forecasts = Forecasts()
        self._reading_files = asyncio.Semaphore(_FILES_AT_ONCE)

    async def handle(self, caller: Caller, asked: Request | Press) -> Outcome:
        """Never raises a Refusal: that is an outcome too."""
        swept: dict[int, list[int]] = {}
        unready: list[MapNotReady] = []
        while True:
            try:
                while unready:
                    await make_ready(*unready.pop().args)
                outcome = await self._attempt(caller, asked, swept)
                break
            except MapNotReady as error:
                unready.append(error)
            except Stale:
                return await self._current_card(caller)
            except Damaged as error:
                if error.campaign in swept:
                    raise
                swept[error.campaign] = await damage.sweep(self.database, error.campaign, self.dice)
        outcome.scenes += [Stirred(key, scene) for key in swept for scene in swept[key]]
        for telling in outcome.tellings:
            if isinstance(telling.report, Later):
                await self._make_later(caller, telling.report, telling, outcome)
        return outcome

    async def _make_later(
        self, caller: Caller, later: Later, telling: Telling, outcome: Outcome
    ) -> None:
        made = await later.make(self.database)
        if not isinstance(made, WithChoices):
            telling.report = made
            return
        board = Board(Drawing([], outcome.campaign, user=caller.user))
        telling.report = made.report
        telling.buttons = board.show(made.offers)
        await self._keep_drawings(board.unsaved, outcome)

    async def _current_card(self, caller: Caller) -> Outcome:
        """The answer to a stale press. Its message may be from a campaign that is no more."""
        here = caller if caller.in_dm else replace(caller, campaign=None)
        outcome = await self.handle(here, ShowCurrentCard())
        if outcome.private:
            outcome.private.refusal = OUT_OF_DATE
        if place := outcome.venue.place:
            outcome.scenes.append(Stirred(outcome.campaign, place.scene))
        return outcome

    async def _attempt(
        self, caller: Caller, asked: Request | Press, swept: Container[int]
    ) -> Outcome:
        press = asked if isinstance(asked, Press) else None
        request = asked if isinstance(asked, Request) else None
        if press:
            caller = replace(caller, campaign=press.campaign)
        is_reading = request is not None and not request.writes
        ctx = home = None
        try:
            use_case = None
            if isinstance(request, Upload):
                ctx = home = await self._look(caller)
                _authorize(ctx, request)
                async with self._reading_files:
                    use_case = await asyncio.to_thread(request.read, ctx.work)
            async with self.database.read() if is_reading else self.database.write() as sql:
                ctx = home = await Context.open(sql, caller, self.dice)
                if ctx.repeated:
                    raise Refusal("That was received twice, and has been done once.")
                if press:
                    request = await choices.pick(ctx, press)
                assert request
                if (other := await request.elsewhere(ctx)) and other != ctx.campaign:
                    ctx = await ctx.in_campaign(other)
                ctx.work.holds_the_lock = not is_reading
                outcome, board = await self._run(
                    ctx, request, use_case or request.run, press, swept
                )
            unsaved = board.unsaved if is_reading else []
        except Refusal as refusal:
            if ctx is None:
                return Outcome(caller.server, [Telling(refusal=str(refusal))])
            board = Board.of(ctx)
            outcome, unsaved = audience.refuse(ctx, request, refusal, board), board.unsaved
            _redraw_what_was_pressed(ctx, press, outcome, spent=False)
        await self._keep_drawings(unsaved, outcome)
        if ctx is home and not (request and request.erases):
            await self._remember_gm(ctx)
        outcome.tellings += notices.of_damage(ctx)
        return outcome

    async def _run(
        self,
        ctx: Context,
        request: Request,
        use_case: UseCase,
        press: Press | None,
        swept: Container[int],
    ) -> tuple[Outcome, Board]:
        # 1. Authorize.
        _authorize(ctx, request)
        posts = await _mind_damage(ctx, request, swept)

        # 2. Run the use case, which calls the rules.
        command = journaling.begin(ctx, request)
        posts += posts_of(await use_case(ctx))
        remarks.add(ctx, request)

        # 3. Play the turns that play themselves, and settle what the party now sees and knows.
        if command.writes:
            await ctx.work.load_company()
            mounts.bring_in(ctx)
            ctx.game.settle()
        if command.writes and not command.restores(ctx):
            is_heard = hearing.is_told_to_its_scene(ctx, request)
            await stirring.settle(ctx, is_heard=is_heard)
            if is_heard and hearing.heard(ctx, request) is Heard.ALL:
                refereeing.face_horrors(ctx)
                posts = await autoplay.play_on(ctx, posts)
            await introductions.introduce(ctx)
            if is_heard:
                verdicts.announce(ctx)
            cast.take_note(ctx)
            introductions.learn_powers(ctx, partial(hearing.audible, ctx, request))

        # 4. Save the records that changed.
        await command.save(ctx)

        # 5. Decide who is told what.
        board = Board.of(ctx)
        entry, outcome = await audience.tell(ctx, request, posts, command, board)

        # 6. Journal it, and use up the choice that was picked.
        spent = False
        if command.is_journaled(ctx):
            used = await _use_up(ctx, press)
            outcome.entry = await command.append(ctx, entry, used)
            spent = used is not None
            await self.cards.save(ctx.work.store.unscoped)
            outcome.tellings += await self.cards.redrawn(ctx)
        _redraw_what_was_pressed(ctx, press, outcome, spent=spent)

        # 7. Store the choices that it offers.
        board.shared.entry = outcome.entry or None
        if ctx.pressed and request.continues and not outcome.entry:
            board.shared.entry, board.shared.turn = ctx.pressed.entry, ctx.pressed.turn
        if ctx.work.holds_the_lock:
            await drawings.save(ctx.work.store.unscoped, board.unsaved)
        return outcome, board

    async def _keep_drawings(self, unsaved: list[Drawing], outcome: Outcome) -> None:
        """A look-up or a refusal never waits long for a writer. It goes without its buttons."""
        if not unsaved:
            return
        try:
            async with asyncio.timeout(_SECONDS_FOR_EXTRAS), self.database.write() as sql:
                await drawings.save(sql, unsaved)
        except (StoreUnavailable, TimeoutError):
            for telling in outcome.tellings:
                telling.buttons = []

    async def _remember_gm(self, ctx: Context) -> None:
        """Remember where a GM plays, and forget it once a DM finds that they no longer are one."""
        caller, last_channel = ctx.caller, ctx.asker.last_channel
        if caller.server == NO_SERVER or (ctx.pressed and last_channel):
            return
        # The outcome stands whatever happens here, and the next command will try again.
        with suppress(StoreUnavailable, TimeoutError):
            async with asyncio.timeout(_SECONDS_FOR_EXTRAS):
                if ctx.asker.is_gm and not caller.in_dm and last_channel != caller.text_channel:
                    async with self.database.write() as sql:
                        await seats.remember(Scope(sql, ctx.campaign), caller.user, ctx.asker.seat)
                elif last_channel is not None and not ctx.asker.is_gm:
                    await self.dm_servers.forget(caller.user, ctx.campaign)

    async def _look(self, caller: Caller) -> Context:
        """The game as it stands, outside any transaction: no record can be loaded through it."""
        async with self.database.read() as sql:
            return await Context.open(sql, caller, self.dice)

    async def is_gm(self, caller: Caller) -> bool:
        return (await self._look(caller)).asker.is_gm

    async def close(self) -> None:
        with suppress(StoreUnavailable):
            async with self.database.write() as sql:
                await self.cards.save(sql)


def _authorize(ctx: Context, request: Request) -> None:
    """The one check of who may send what, whether it was typed or picked."""
    caller, sender = ctx.caller, request.sender
    if sender is Sender.BOT and caller.user:
        raise Refusal("Only the bot itself does that.")
    open_in_a_dm = sender is Sender.ANYONE or ctx.asker.is_gm or ctx.pressed
    if sender is Sender.PLAYER_EVEN_IN_A_DM and caller.server != NO_SERVER:
        open_in_a_dm = True
    if caller.in_dm and not open_in_a_dm:
        raise Refusal(FOR_GMS_ONLY)
    if ctx.work.settings.archived and not request.when_archived:
        raise Refusal(
            "This campaign is archived. Its GM can use /campaign archive archived:False, and a "
            "server manager /campaign create."
        )
    if sender is Sender.GM or (sender is Sender.GM_OR_A_PARTY_WITH_NONE and not _has_no_gm(ctx)):
        ctx.asker.require_gm()


def _has_no_gm(ctx: Context) -> bool:
    """Whether the caller is playing, here, in a scene that runs itself."""
    scene = ctx.play.scenes.get(ctx.asker.current_scene or 0)
    theirs = (entry for entry in ctx.work.roster.values() if ctx.asker.plays(entry))
    return bool(scene and scene.runs_itself and any(x.scene == scene.id for x in theirs))


async def _mind_damage(ctx: Context, request: Request, swept: Container[int]) -> list[Post]:
    """Word to the GMs, if this command is being tried again after damage was set aside."""
    if ctx.campaign in swept:
        return await notices.to_gms_of_damage(ctx)
    if request.checks_every_record:
        raise Damaged(ctx.campaign)  # It is swept outside the lock, and then tried again.
    return []


async def _use_up(ctx: Context, press: Press | None) -> str | None:
    """Returns what the journal is to record, if the choice cannot be picked again."""
    drawing = ctx.pressed
    if not (press and drawing) or drawing.offers[press.offer].reusable:
        return None
    if drawing.live:  # It is about to be drawn afresh, so a second tap is stale.
        await drawings.retire(ctx.work.store.unscoped, drawing.id)
    return choices.key(drawing, press.offer)


def _redraw_what_was_pressed(
    ctx: Context, press: Press | None, outcome: Outcome, *, spent: bool
) -> None:
    """A spent button is taken off its message, and a select is made to forget its pick."""
    drawing = ctx.pressed
    if not (press and drawing and (spent or drawing.offers[press.offer].menu)):
        return
    if drawing.live and drawing.scene:
        outcome.scenes.append(Stirred(drawing.campaign, drawing.scene, pressed=drawing.live))
    else:
        gone = choices.spent_with(drawing, press.offer) if spent else []
        outcome.tellings.append(Telling(Pressed(gone)))
