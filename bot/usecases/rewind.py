"""From any card, a GM can rewind to before it, or void its wounds and conditions alone."""

from bot.context import reversal
from bot.context.context import Context
from bot.context.request import Request, Voice
from bot.rules.harm import voiding
from bot.rules.model import limits
from bot.store import journal
from bot.store.offer import Offer, Tone
from bot.text.mentions import spell_out
from bot.text.names import first_few, series
from bot.text.refusal import Refusal
from bot.views import history, secrecy
from bot.views.journal_entry import Entry
from bot.views.reports import Fact, Page, Section

_LISTED = 30
_SINCE = 500
"""How many later commands a void looks through, for harm like its own."""


async def made_by(ctx: Context, rows: list[journal.Row]) -> list[str]:
    """The names of the characters that these entries, the newest first, made."""
    images = [image for row in rows for image in await reversal.images_of(ctx, row.id)]
    at_first = {image.id: image.before for image in images if image.kind == "character"}
    made = (one for one, before in at_first.items() if not before)
    return [ctx.work.roster[one].name for one in made if one in ctx.work.roster]


class Correcting(Request):
    gm_only = True
    voice = Voice.SCENE

    command: int

    async def steps(self, ctx: Context) -> list[journal.Row]:
        rows = [row for row in await journal.steps(ctx.work.store, self.command) if not row.undone]
        if not rows or rows[0].id != self.command:
            raise Refusal("That has been undone already, or is too old.")
        reversal.require_recent(rows[0])
        ctx.response.scene = rows[0].scene or None
        return rows


def corrections(command: int, entries: list[Entry]) -> list[Offer]:
    offers = [Offer.of("Rewind to before this…", Rewind(command=command))]
    if any(voiding.can_void(entry.events) for entry in entries):
        offers.append(
            Offer.of("Void its wounds and conditions", Void(command=command), Tone.DANGER)
        )
    return offers


class Correct(Correcting):
    """The two ways, for a card whose Undo came too late."""

    async def run(self, ctx: Context) -> Page:
        entries = [Entry.read(row.doc) for row in await self.steps(ctx)]
        ctx.response.private_offers += corrections(self.command, entries)
        return Page(
            spell_out(reversal.title(entries[0], whole=True)),
            [
                Fact("Rewind", "takes back this and everything after it. You see the list first."),
                Fact("Void", "takes back only its wounds and conditions. Later play stands."),
            ],
        )


class Rewind(Correcting):
    upto: int | None = None
    """The newest entry of the list that the GM has agreed to."""

    async def run(self, ctx: Context) -> Page | None:
        first, *_ = await self.steps(ctx)
        if await journal.predates_migration(ctx.work.store, first.id):
            raise Refusal("A rewind cannot go back past the bot's upgrade. Void that card instead.")
        rows = await journal.undoable_since(
            ctx.work.store, first.scene, first.id, limits.REWOUND + 1
        )
        if not rows:
            raise Refusal("Nothing has changed since before that, so there is nothing to rewind.")
        if len(rows) > limits.REWOUND:
            raise Refusal(f"A rewind goes back {limits.REWOUND} commands. Void that card instead.")
        if self.upto != rows[0].id:
            return await self._preview(ctx, rows)
        told = await reversal.as_last_told(ctx, first)
        restored = await reversal.restore(ctx, rows)
        await reversal.withdraw(ctx, [*rows, first])
        ctx.play.begin(f"Rewound to before: {reversal.speak_of(ctx, told)}")
        ctx.play.note(f"{ctx.caller.name} took back that and all since. /redo puts it all back.")
        reversal.ask_again(ctx, restored)
        return None

    async def _preview(self, ctx: Context, rows: list[journal.Row]) -> Page:
        entries = (Entry.read(row.doc) for row in reversed(rows))
        going = [Fact(one.by, spell_out(reversal.title(one, whole=True))) for one in entries]
        names = await made_by(ctx, rows)
        sure = Rewind(command=self.command, upto=rows[0].id)
        ctx.response.private_offers.append(Offer.of("Rewind", sure, Tone.DANGER))
        return Page(
            "Rewind?",
            [f"It would delete {series(first_few(names, 12))}."] if names else [],
            [Section(f"What would go ({len(going)})", first_few(going, _LISTED))],
        )


class Void(Correcting):
    offers_undo = True

    async def run(self, ctx: Context) -> None:
        steps = await self.steps(ctx)
        if await journal.was_pressed(ctx.work.store, voiding_key(self.command)):
            raise Refusal("That has been voided already.")
        entries = [Entry.read(row.doc) for row in steps]
        # A Reveal repeats the events of the step that it reveals.
        once = {repr(entry.events[:2]): entry for entry in reversed(entries)}
        events = [event for entry in reversed(once.values()) for event in entry.events]
        await ctx.work.load(secrecy.everyone_in(events))
        what = reversal.speak_of(ctx, await reversal.as_last_told(ctx, steps[0]))
        ctx.play.begin(f"Voided: {what}")
        since = history.as_they_stand(
            await journal.after(ctx.work.store, self.command, _SINCE), gm=True
        )
        voiding.void(ctx.play, events, (e for row in since for e in Entry.read(row.doc).events))
        if len(ctx.play.events) == 1:
            raise Refusal(
                "None of that card's wounds or conditions is left as it was dealt. See /heal."
            )
        ctx.response.voids = self.command
        ctx.response.struck = {row.id: f"Voided by {ctx.caller.name}" for row in steps}


def voiding_key(command: int) -> str:
    return f"{command}:void"
