"""Runs a request: authorize, load, apply the rules, save and journal, in one transaction."""

from contextlib import suppress

from bot.context.caller import NO_SERVER, Caller
from bot.context.desk import Desk
from bot.context.journal_entry import IMAGES, Entry, Image
from bot.context.request import Concealable, Request
from bot.context.views.reports import Tracker
from bot.context.views.tracker import tracker
from bot.dispatch import audience
from bot.dispatch.dm_servers import Seating
from bot.dispatch.outcome import Outcome, Press
from bot.dispatch.places import Places
from bot.rules.model.dice import Dice
from bot.rules.model.events import Noted
from bot.store import journal, records, seats
from bot.store.database import Database
from bot.store.errors import StoreUnavailable
from bot.store.records import Place
from bot.text.refusal import Refusal

FOR_GMS_ONLY = (
    "In a DM, anyone can use /help, /rules and /privacy. Play happens in your server, and only "
    "its GMs can run it from here. If you are one, use any command in the server once."
)


class Table:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database, self.dice = database, dice
        self.seating, self.places = Seating(database), Places(database, dice)

    async def handle(self, caller: Caller, asked: Request | Press) -> Outcome:
        """Never raises a Refusal: that is an outcome too."""
        reading = isinstance(asked, Request) and not asked.writes
        request = asked if isinstance(asked, Request) else None
        desk = None
        try:
            async with self.database.read() if reading else self.database.write() as sql:
                desk = await Desk.open(sql, caller, self.dice)
                if desk.server.repeated:
                    raise Refusal("That was received twice, and has been done once.")
                request = request or await self._pressed(desk, asked)
                outcome = await self._run(desk, request, asked)
        except Refusal as refusal:
            assert desk
            outcome = await self._refuse(desk, request, refusal)
        # The outcome stands whatever happens here, and the next command will try again.
        with suppress(StoreUnavailable):
            await self._keep_seat(desk)
        return outcome

    async def _pressed(self, desk: Desk, press: Request | Press) -> Request:
        assert isinstance(press, Press)
        row = await journal.entry(desk.sql, desk.caller.server, press.entry)
        entry = row and Entry.model_validate_json(row.doc)
        if not (row and entry and press.offer < len(entry.offers)):
            raise Refusal("That button is too old to work. Use the command instead.")
        if row.undone:
            raise Refusal("That was undone, so its buttons no longer apply.")
        if await journal.was_pressed(desk.sql, desk.caller.server, _key(press, entry)):
            raise Refusal("That has been answered already.")
        desk.pressed = row, entry
        return entry.offers[press.offer].request

    async def _run(self, desk: Desk, request: Request, asked: Request | Press) -> Outcome:
        caller = desk.caller
        if caller.in_dm and not (desk.is_gm or request.anywhere or desk.pressed):
            raise Refusal(FOR_GMS_ONLY)
        if request.gm_only:
            desk.require_gm()
        desk.play.secret = isinstance(request, Concealable) and request.secret
        desk.play.secret |= caller.in_dm and desk.is_gm
        report = await request.run(desk)
        _add_remarks(desk, request)
        images = desk.save() if request.writes else []
        entry, outcome = await audience.tell(desk, request, report, changed=bool(images))
        press = None
        if isinstance(asked, Press) and desk.pressed and request.writes:
            source = desk.pressed[1]
            press = _key(asked, source)
            beside = (asked._replace(offer=n) for n in range(len(source.offers)))
            outcome.spent = [other for other in beside if _key(other, source) == press]
        if request.writes and desk.intent.journaled:
            root = desk.pressed[0].command if desk.pressed else None
            undoable = images if desk.intent.restored is None else []
            outcome.entry = _append(
                desk, entry, undoable, press, root if request.continues else None
            )
        return outcome

    async def _refuse(self, desk: Desk, request: Request | None, refusal: Refusal) -> Outcome:
        entry, outcome = audience.refuse(desk, request, refusal)
        if entry.offers:
            async with self.database.write() as sql:
                # The lock was let go, so a repeat of this interaction may have got here first.
                afresh = await Desk.open(sql, desk.caller, self.dice)
                afresh.intent.stage = desk.at_hand
                if not afresh.server.repeated:
                    outcome.entry = _append(afresh, entry)
        return outcome

    async def _keep_seat(self, desk: Desk) -> None:
        """Remember where a GM plays, and forget it once a DM finds that they no longer are one."""
        caller, seated = desk.caller, desk.server.seat_channel
        home = caller.text_channel
        if caller.server == NO_SERVER or not desk.intent.journaled:
            return
        if desk.is_gm and not caller.in_dm and seated != home:
            async with self.database.write() as sql:
                seats.remember(sql, caller.user, caller.server, caller.server_name, home)
        elif seated is not None and not desk.is_gm:
            await self.seating.unseat(caller.user, caller.server)

    async def is_gm(self, caller: Caller) -> bool:
        async with self.database.read() as sql:
            return (await Desk.open(sql, caller, self.dice)).is_gm

    async def tracker(
        self, server: int, scene_id: int
    ) -> tuple[Place | None, Tracker | None, bool]:
        """Where a scene's tracker is, what players see in it now, and whether in plain text."""
        async with self.database.read_in_a_lull() as sql:
            desk = await Desk.open(sql, Caller(0, server), self.dice, scene=scene_id)
            plain = desk.settings.plain_text
            if scene_id not in desk.scene_rows:
                return await records.place(sql, server, scene_id), None, plain
            report = tracker(desk.play, await desk.load_scene(scene_id))
            return desk.places[scene_id], report, plain


def _key(press: Press, entry: Entry) -> str:
    return f"{press.entry}:{entry.offers[press.offer].group or press.offer}"


def _add_remarks(desk: Desk, request: Request) -> None:
    play = desk.play
    if isinstance(request, Concealable) and request.note:
        lurking = any(one.secret for one in audience.actors(play))
        private = desk.is_gm and (play.secret or desk.caller.in_dm or lurking)
        play.emit(Noted(text=f"“{request.note}”", gm_only=private))
    if spare := play.hand.faces:
        faces = " ".join(map(str, spare[:12]))
        play.emit(Noted(text=f"Entered by hand but not needed: {faces}.", gm_only=play.secret))


def _append(
    desk: Desk,
    entry: Entry,
    images: list[Image] | None = None,
    press: str | None = None,
    root: int | None = None,
) -> int:
    caller = desk.caller
    # A before-image names its player, even one who has just lost the character.
    earlier = (desk.roster.get(image.id) for image in images or ())
    players = entry.players | {one.player for one in earlier if one and one.player}
    journal.append(
        desk.sql,
        journal.New(
            id=desk.server.next_entry,
            server=caller.server,
            scene=desk.at_hand or 0,
            channel=caller.channel,
            user=caller.user,
            at=caller.now,
            interaction=caller.interaction,
            press=press,
            root=root,
            players=f" {' '.join(map(str, players))} ",
            doc=entry.model_dump_json(),
            changes=IMAGES.dump_json(images).decode() if images else None,
        ),
    )
    return desk.server.next_entry
