"""The buttons that open what was private: Reveal, and Read where DMs are closed."""

from bot.context import secrecy
from bot.context.desk import Desk
from bot.context.journal_entry import Entry, Heard, Veil, digest
from bot.context.request import Reading, Request, Text, Voice
from bot.context.views.reports import Page
from bot.rules.model import events as ev
from bot.rules.model.character import Character
from bot.store import journal
from bot.text.refusal import Refusal
from bot.usecases import undo


class Reveal(Request):
    continues = True

    heard: Heard
    by_gm: bool = False
    """Whether it is a GM's secret, which is no longer theirs to tell once they are not one."""

    async def run(self, desk: Desk) -> None:
        assert desk.pressed
        row, entry = desk.pressed
        if self.by_gm or row.user != desk.caller.user:
            desk.require_gm("Revealing that")
        veils = await _veils_now(desk, entry)
        summons = ev.Nudged | ev.Asked | ev.Offered | ev.TurnBegan
        events: list[ev.Event] = [e for e in entry.events if not isinstance(e, summons)]
        if not secrecy.audible(events, veils, self.heard):
            raise Refusal("That concerns only hidden NPCs. Show them with /npc set hidden:False.")
        if self.heard is Heard.ALL and not secrecy.hidden_in(veils):
            await _disclose_on_sheets(desk, row.command)
        desk.play.events += events
        desk.intent.stage = row.scene or None
        desk.intent.heard, desk.intent.veils, desk.intent.echo = self.heard, veils, True


async def _veils_now(desk: Desk, entry: Entry) -> dict[int, Veil]:
    """An NPC may have been shown or hidden since. One that is gone stays as it was."""
    cast = await desk.load(secrecy.cast_of(entry.events))
    gone = {who: veil for who, veil in entry.veils.items() if who not in desk.roster}
    return gone | secrecy.veils_of(cast)


async def _disclose_on_sheets(desk: Desk, command: int) -> None:
    """A sheet that has changed again keeps its secrets, since a later one may be among them."""
    if not await journal.entry(desk.sql, desk.caller.server, command):
        return  # It has been pruned, and only a later step is left.
    for image in await undo.images_of(desk, command):
        character = desk.play.find(image.id) if image.kind == "character" else None
        if character and image.before and digest(desk.stored(image.key)) == image.after:
            secrecy.disclose(character, Character.model_validate_json(image.before))


class ReadNudges(Request):
    gm_only = True
    voice = Voice.GM

    async def run(self, desk: Desk) -> None:
        assert desk.pressed
        desk.play.events += [e for e in desk.pressed[1].events if isinstance(e, ev.Nudged)]


class ReadWhisper(Reading):
    to: int
    text: Text

    async def run(self, desk: Desk) -> Page:
        if desk.caller.user != self.to:
            desk.require_gm("Reading another's whisper")
        return Page("The GM whispers", [self.text])
