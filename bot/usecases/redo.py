"""/redo."""

import json

from bot.context import reversal
from bot.context.context import Context
from bot.context.request import Request, Sender, Voice
from bot.store import journal
from bot.text.refusal import Refusal
from bot.usecases.undo import home_stack


class Redo(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE

    async def run(self, ctx: Context) -> None:
        store = ctx.work.store
        undo = await journal.newest_change(store, home_stack(ctx), ctx.caller.channel)
        if not (undo and undo.reverses and undo == await journal.newest_change(store, undo.scene)):
            raise Refusal("There is nothing to redo here. It follows an undo, until play goes on.")
        if undo.user != ctx.caller.user:
            ctx.asker.require_gm("Redoing what another took back")
        found = [await journal.entry(store, entry_id) for entry_id in json.loads(undo.reverses)]
        rows = sorted(filter(None, found))
        if len(rows) < len(found):
            raise Refusal("Part of that has been erased since, so it cannot be put back.")
        ctx.response.scene = undo.scene or None
        ctx.response.correction.is_final = True
        restored = await reversal.restore(ctx, [undo])
        await journal.mark(store, [undo.id], undone=True)
        await journal.mark(store, [row.id for row in rows], undone=False)
        await reversal.redraw(ctx, rows, undone=False)
        what = reversal.speak_of(ctx, await reversal.as_last_told(ctx, rows[0]))
        several = len({row.command for row in rows}) > 1
        ctx.play.begin(f"Redone: {what}, and what followed" if several else f"Redone: {what}")
        ctx.play.note(f"{ctx.caller.name} put it back, with the same dice.")
        reversal.ask_again(ctx, restored)
