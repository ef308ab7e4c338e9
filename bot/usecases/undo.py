"""/undo, and the Undo button."""

from bot.context import reversal
from bot.context.context import Context
from bot.context.posts import Posts, reply
from bot.context.request import Request, Sender, Voice
from bot.rules.model import limits
from bot.store import journal
from bot.store.offer import Offer, Tone
from bot.text.names import first_few, series
from bot.text.refusal import Refusal
from bot.usecases import rewind
from bot.views import secrecy
from bot.views.journal_entry import Entry, Heard
from bot.views.reports import Page


def home_stack(ctx: Context) -> int | None:
    """A scene's, or 0 for the campaign's own. A DM with no scene has none."""
    return ctx.asker.current_scene if ctx.caller.in_dm else ctx.asker.latest_scene or 0


def stack_name(ctx: Context, stack: int) -> str:
    scene = ctx.play.scenes.get(stack)
    return f"in {scene.name}" if scene else "in another scene" if stack else "outside any scene"


class Undo(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE
    when_archived = True

    this: bool = False
    """On a card's button: only that card's command may be undone."""
    stack: int | None = None
    """From a turn card: its scene."""
    confirmed: int | None = None
    """The entry that the caller was asked about."""

    async def run(self, ctx: Context) -> Posts:
        top, crosses = await self._top(ctx)
        ctx.response.scene = top.scene or None
        since = await journal.undoable_since(ctx.work.store, top.scene, top.command, limits.REWOUND)
        # Only the steps that nothing else came between.
        since = [row for row in since if row.id <= top.id]
        others = next((n for n, row in enumerate(since) if row.command != top.command), None)
        rows = since[:others]
        for row in rows:
            _check_authority(ctx, row)
        told = await reversal.as_last_told(ctx, rows[-1])
        if not (self.this or self.confirmed) and (doubts := await _doubts(ctx, rows, crosses)):
            sure = Offer.of("Undo it", Undo(confirmed=top.id), Tone.DANGER)
            what = reversal.title(told, whole=ctx.asker.is_gm)
            named = secrecy.text(what, None if ctx.asker.is_gm else told.veils)
            return reply(Page(f"Undo “{named}”?", doubts), sure)
        restored = await reversal.restore(ctx, rows)
        await reversal.withdraw(ctx, rows)
        what, whole = reversal.speak_of(ctx, told), rows[-1].id == top.command
        ctx.play.begin(f"Undone: {what}" if whole else f"Undone: the last step of {what}")
        ctx.play.note(f"{ctx.caller.name} took it back. /redo puts it back again.")
        reversal.ask_again(ctx, restored)
        return None

    async def _top(self, ctx: Context) -> tuple[journal.Row, bool]:
        """The entry to undo, and whether it is on another stack than the caller has in mind."""
        store, channel = ctx.work.store, ctx.caller.channel
        if self.this or self.confirmed:
            return await self._pressed(ctx), False
        home, channel = (self.stack, 0) if self.stack else (home_stack(ctx), channel)
        row = await journal.newest_undoable(store, home, channel, _player(ctx))
        if row is None:
            raise Refusal("There is nothing to undo here.")
        # A command made here may belong to a scene's stack, which only unwinds from its top.
        top = await journal.newest_undoable(store, row.scene, player=_player(ctx))
        last = await journal.newest_change(store, home, channel)
        assert top
        assert last
        if last.reverses and last.channel == channel:
            return top, top.scene != last.scene
        return top, top.id != row.id

    async def _pressed(self, ctx: Context) -> journal.Row:
        store = ctx.work.store
        asked = await journal.entry(store, self.confirmed) if self.confirmed else None
        asked = asked or ctx.require_source().row
        reversal.require_recent(asked)
        top = await journal.newest_undoable(store, asked.scene, player=_player(ctx))
        if top and (top.id == asked.id or (self.this and top.command == asked.command)):
            return top
        further = ctx.asker.is_gm and self.this
        raise Refusal(
            "Something has changed since. /undo goes back one command at a time.",
            remedy=Offer.of("Rewind or void…", rewind.Correct(command=asked.command))
            if further
            else None,
        )


def _player(ctx: Context) -> int | None:
    """A player's undo passes over the GM's secrets, since a refusal would tell of them."""
    return None if ctx.asker.is_gm else ctx.caller.user


def _check_authority(ctx: Context, row: journal.Row) -> None:
    if ctx.asker.is_gm:
        return
    entry = Entry.of(row)
    # Someone who has stopped being a GM has no more say over what they did as one.
    gms_own = (entry.heard is Heard.NOTHING and not ctx.caller.manages_server) or ctx.caller.in_dm
    if row.user != ctx.caller.user or gms_own:
        raise Refusal(
            "You can undo only your own latest command, until someone else changes "
            "something. Ask the GM to go further."
        )
    if entry.rolled:
        raise Refusal("Dice were rolled for that, so only the GM can undo it.")
    if entry.showed_a_foe:
        raise Refusal("That brought a foe into sight, so only the GM can undo it.")
    if entry.showed_a_secret:
        raise Refusal("That brought something hidden to light, so only the GM can undo it.")


async def _doubts(ctx: Context, rows: list[journal.Row], crosses: bool) -> list[str]:
    doubts = [f"That was done {stack_name(ctx, rows[0].scene)}."] if crosses else []
    if names := await rewind.made_by(ctx, rows):
        doubts.append(f"It would delete {series(first_few(names, 12))}.")
    return doubts
