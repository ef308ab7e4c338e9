"""/undo, and the Undo button."""

from bot.context import secrecy
from bot.context.context import Context
from bot.context.journal_entry import IMAGES, Entry, Heard, Image
from bot.context.request import Request, Voice
from bot.rules.actions import resolve
from bot.rules.model import events as ev
from bot.store import journal
from bot.text.refusal import Refusal
from bot.usecases.log import SEARCHED


class Undo(Request):
    voice = Voice.SCENE

    this: bool = False
    """On a card's button: only that card's command may be undone."""

    async def run(self, ctx: Context) -> None:
        row = await self._newest(ctx)
        if row is None:
            raise Refusal("There is nothing to undo here.")
        command = row.command
        if self.this and ctx.pressed and command != ctx.pressed.row.command:
            raise Refusal("Something has changed since. /undo goes back one command at a time.")
        ctx.response.scene = row.scene or None
        restored: list[Image] = []
        while True:
            entry = Entry.model_validate_json(row.doc)
            self._check_authority(ctx, row, entry)
            for image in await images_of(ctx, row.id):
                await _restore(ctx, image)
                restored.append(image)
            await journal.mark_undone(ctx.work.store, row)
            # Only a button's step can have more of its command beneath it.
            earlier = row.root and await _top(ctx, row.scene)
            if not earlier or earlier.command != command:
                break
            row = earlier
        _announce(ctx, await _as_last_told(ctx, row, entry), whole=row.id == command)
        _ask_again(ctx, restored)

    async def _newest(self, ctx: Context) -> journal.Row | None:
        caller = ctx.caller
        if self.this and ctx.pressed:
            stacks, channel = (ctx.pressed.row.scene,) * 2, None
        elif caller.in_dm:
            stacks, channel = (ctx.asker.current_scene or 0, 0), caller.channel
        else:
            stacks, channel = (ctx.asker.latest_scene or 0,) * 2, caller.channel
        row = await journal.newest_undoable(ctx.work.store, stacks, channel)
        # A command made here may belong to a scene's stack, which only unwinds from its top.
        return await _top(ctx, row.scene) if row and row.scene not in stacks else row

    def _check_authority(self, ctx: Context, row: journal.Row, entry: Entry) -> None:
        if ctx.asker.is_gm:
            return
        # Someone who has stopped being a GM has no more say over what they did as one.
        gms_own = entry.heard is Heard.NOTHING or ctx.caller.in_dm
        if row.user != ctx.caller.user or gms_own:
            raise Refusal(
                "You can undo only your own latest command, until someone else changes "
                "something. Ask the GM to go further."
            )
        if entry.rolled:
            raise Refusal("Dice were rolled for that, so only the GM can undo it.")


async def _top(ctx: Context, stack: int) -> journal.Row | None:
    return await journal.newest_undoable(ctx.work.store, (stack, stack))


async def images_of(ctx: Context, entry_id: int) -> list[Image]:
    """The before-images of an entry, if it changed anything and they are still kept."""
    changes = await journal.changes(ctx.work.store, entry_id)
    return IMAGES.validate_json(changes) if changes.startswith("[") else []


async def _as_last_told(ctx: Context, row: journal.Row, entry: Entry) -> Entry:
    """A secret that has since been revealed is undone as openly as it was told."""
    if entry.heard is Heard.ALL:
        return entry
    rows = await journal.latest(ctx.work.store, row.scene, SEARCHED)
    steps = (Entry.model_validate_json(step.doc) for step in rows if step.root == row.id)
    return next((step for step in steps if step.events[:1] == entry.events[:1]), entry)


async def _restore(ctx: Context, image: Image) -> None:
    if image.kind == "scene":
        await ctx.work.load_scene(image.id)
    else:
        await ctx.work.load([image.id])
    if not ctx.work.is_as_left(image):
        raise Refusal(
            "That cannot be undone, because something that it changed has since been changed "
            "from elsewhere. Undo that first if you can, or correct it with /heal or /gm set."
        )
    ctx.work.restore(image)


def _announce(ctx: Context, undone: Entry, *, whole: bool) -> None:
    """The notice is heard by those who heard the command, and tells them no more than it did."""
    play = ctx.play
    heard = secrecy.audible(undone.events, undone.veils, undone.heard)
    secret = undone.heard is Heard.NOTHING or not heard
    beats = [e for e in (undone.events if secret else heard) if isinstance(e, ev.Began)]
    what = next((beat.text for beat in beats if not beat.aside), "the passing of a turn")
    ctx.response.heard = Heard.NOTHING if secret else Heard.ALL
    ctx.response.veils = undone.veils
    play.begin(f"Undone: {what}" if whole else f"Undone: the last step of {what}")
    play.note(f"{ctx.caller.name} took it back, and everything stands as it did before.")


def _ask_again(ctx: Context, restored: list[Image]) -> None:
    """The buttons for a choice or a R.A.D. that is open once more were used up."""
    play = ctx.play
    for character in map(
        play.find, sorted({one.id for one in restored if one.kind == "character"})
    ):
        if character and character.pending:
            resolve.ask_again(play, character)
        if character and character.owed:
            play.emit(ev.Owed(who=str(character), table=character.owed[0]))
