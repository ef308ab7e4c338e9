"""The buttons that open what was private: Reveal, and Read where DMs are closed."""

from bot.context.context import Context
from bot.context.request import Reading, Request, Text, Voice
from bot.rules.model import events as ev
from bot.store import records
from bot.text.refusal import Refusal
from bot.views import secrecy
from bot.views.journal_entry import Entry, Heard, Veil
from bot.views.reports import Page


class Reveal(Request):
    continues = True

    heard: Heard
    by_gm: bool = False
    """Whether it is a GM's secret, which is no longer theirs to tell once they are not one."""

    async def run(self, ctx: Context) -> None:
        assert ctx.pressed
        row, entry = ctx.pressed
        if self.by_gm or row.user != ctx.caller.user:
            ctx.asker.require_gm("Revealing that")
        veils = await _veils_now(ctx, entry)
        summons = ev.Nudged | ev.Asked | ev.Offered | ev.TurnBegan
        events: list[ev.Event] = [e for e in entry.events if not isinstance(e, summons)]
        if not secrecy.audible(events, veils, self.heard):
            raise Refusal("That concerns only hidden NPCs. Show them with /npc set hidden:False.")
        if self.heard is Heard.ALL and not secrecy.hidden_in(veils):
            await _disclose_on_sheets(ctx, row.command)
        for character in ctx.play.characters.values():
            if self.by_gm and veils.get(character.id) is not Veil.HIDDEN:
                secrecy.disclose_milestones(character, events)
        # While a name is still hidden, there is more to reveal later.
        ctx.response.reusable = bool(secrecy.hidden_in(veils) & secrecy.everyone_in(events))
        ctx.play.events += events
        ctx.response.scene = row.scene or None
        ctx.response.heard, ctx.response.veils, ctx.response.echo = self.heard, veils, True


async def _veils_now(ctx: Context, entry: Entry) -> dict[int, Veil]:
    """An NPC may have been shown or hidden since. One that is gone stays as it was."""
    present = await ctx.work.load(secrecy.everyone_in(entry.events))
    gone = {who: veil for who, veil in entry.veils.items() if who not in ctx.work.roster}
    return gone | secrecy.veils_of(present)


async def _disclose_on_sheets(ctx: Context, command: int) -> None:
    for character in await ctx.work.load(await records.marked_by(ctx.work.store, command)):
        secrecy.disclose(character, command)


class ReadNudges(Request):
    gm_only = True
    voice = Voice.GM
    continues = True

    whole: bool = False

    async def run(self, ctx: Context) -> None:
        assert ctx.pressed
        events = ctx.pressed.entry.events
        ctx.play.events += [e for e in events if self.whole or isinstance(e, ev.Nudged)]


class ReadWhisper(Reading):
    to: int
    text: Text
    title: str = "The GM whispers"

    async def run(self, ctx: Context) -> Page:
        if ctx.caller.user != self.to:
            ctx.asker.require_gm("Reading another's whisper")
        return Page(self.title, [self.text])
