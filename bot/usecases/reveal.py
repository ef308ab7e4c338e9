"""The buttons that open what was private: Reveal, and Read where DMs are closed."""

from bot.context.context import Context
from bot.context.request import Reading, Request, Sender, Text
from bot.rules.model import events as ev
from bot.store import journal, records
from bot.text.refusal import Refusal
from bot.views import history, secrecy
from bot.views.journal_entry import Entry, Heard, Veil
from bot.views.reports import Page
from bot.views.viewer import TABLE


class Reveal(Request):
    sender = Sender.PLAYER
    continues = True

    heard: Heard
    by_gm: bool = False
    """Whether it is a GM's secret, which is no longer theirs to tell once they are not one."""

    async def run(self, ctx: Context) -> None:
        row, entry = ctx.require_source()
        if self.by_gm or row.user != ctx.caller.user:
            ctx.asker.require_gm("Revealing that")
        veils = await _veils_now(ctx, entry)
        events = entry.retold({who: known.name for who, known in ctx.play.characters.items()})
        if await self._is_old_news(ctx, row, secrecy.view(events, veils, self.heard)):
            raise Refusal("That has been revealed already.")
        if not secrecy.audible(events, veils, self.heard):
            raise Refusal("That concerns only hidden NPCs. Show them with /npc set hidden:False.")
        if self.heard is Heard.ALL and not secrecy.hidden_in(veils):
            await _disclose_on_sheets(ctx, row.command)
        for character in ctx.play.characters.values():
            if self.by_gm and veils.get(character.id) is not Veil.HIDDEN:
                secrecy.disclose_milestones(character, events)
        ctx.play.events += events
        ctx.response.scene = row.scene or None
        ctx.response.heard = self.heard
        ctx.response.veils = veils
        ctx.response.correction.reveals = row.id

    async def _is_old_news(self, ctx: Context, row: journal.Row, story: list[ev.Event]) -> bool:
        """There is more to tell once a hidden name has been shown, or after the outcome alone."""
        steps = await journal.steps(ctx.work.store, row.command)
        reveals = [Entry.of(step) for step in steps if step.reveals == row.id and not step.undone]
        if self.heard is Heard.OUTCOME and any(told.heard is Heard.ALL for told in reveals):
            return True
        return any(history.story(told, TABLE) == story for told in reveals)


async def _veils_now(ctx: Context, entry: Entry) -> dict[int, Veil]:
    """An NPC may have been shown or hidden since. One that is gone stays as it was."""
    present = await ctx.work.load(secrecy.everyone_in(entry.events))
    gone = {who: veil for who, veil in entry.veils.items() if who not in ctx.work.roster}
    # The GM chooses to tell of it, so being out of sight just now is no bar.
    return gone | secrecy.veils_of(present, seen=ctx.work.roster)


async def _disclose_on_sheets(ctx: Context, command: int) -> None:
    for character in await ctx.work.load(await records.marked_by(ctx.work.store, command)):
        secrecy.disclose(character, command)


class ReadNudges(Reading):
    sender = Sender.GM

    whole: bool = False

    async def run(self, ctx: Context) -> None:
        events = ctx.require_source().entry.events
        ctx.play.events += [e for e in events if self.whole or isinstance(e, ev.Nudged)]


class ReadWhisper(Reading):
    sender = Sender.PLAYER

    to: int
    text: Text
    title: str = "The GM whispers"

    async def run(self, ctx: Context) -> Page:
        if ctx.caller.user != self.to:
            ctx.asker.require_gm("Reading another's whisper")
        return Page(self.title, [self.text])
