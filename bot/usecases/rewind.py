"""From any card, a GM can rewind to before it, or void its harm alone."""

from bot.context import cast, reversal
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Request, Sender, Voice
from bot.rules.harm import voiding
from bot.rules.model import limits
from bot.store import journal, records
from bot.store.offer import Offer, Tone
from bot.text.mentions import spell_out
from bot.text.names import first_few, series
from bot.text.refusal import Refusal
from bot.views.journal_entry import Entry, digest
from bot.views.reports import Fact, Page, Section

_LISTED = 30
_BY_HAND = "Correct the sheet with /heal or /gm set."


async def made_by(ctx: Context, rows: list[journal.Row]) -> list[str]:
    """The names of the characters that these entries, the newest first, made."""
    images = [image for row in rows for image in await reversal.images_of(ctx, row.id)]
    at_first = {image.id: image.before for image in images if image.kind == "character"}
    made = (one for one, before in at_first.items() if not before)
    listed = filter(None, map(ctx.work.roster.get, made))
    return [entry.name for entry in listed if ctx.asker.is_gm or not entry.secret]


class Correcting(Request):
    sender = Sender.GM
    voice = Voice.SCENE

    command: int

    async def steps(self, ctx: Context) -> list[journal.Row]:
        rows = [row for row in await journal.steps(ctx.work.store, self.command) if not row.undone]
        if not rows or rows[0].id != self.command:
            raise Refusal("That has been undone already, or is too old.")
        reversal.require_recent(rows[0])
        ctx.response.scene = rows[0].scene or None
        return rows


async def corrections(ctx: Context, command: int) -> list[Offer]:
    """Rewind, and Void for a command that did any harm."""
    offers = [Offer.of("Rewind to before this…", Rewind(command=command))]
    steps = await journal.steps(ctx.work.store, command)
    events = (event for row in steps for event in Entry.of(row).events)
    if any(map(voiding.is_harm, events)) or await records.marked_by(ctx.work.store, command):
        offers.append(
            Offer.of("Void its wounds and conditions", Void(command=command), Tone.DANGER)
        )
    return offers


class Correct(Correcting):
    """The two ways, for a card whose Undo came too late."""

    async def run(self, ctx: Context) -> Post:
        first, *_ = await self.steps(ctx)
        page = Page(
            spell_out(reversal.title(Entry.of(first), whole=True)),
            [
                Fact("Rewind", "takes back this and everything after it. You see the list first."),
                Fact("Void", "takes back only its harm, and what followed from that."),
            ],
        )
        return reply(page, *await corrections(ctx, self.command))


class Rewind(Correcting):
    upto: int | None = None
    """The newest entry of the list that the GM has agreed to."""

    async def run(self, ctx: Context) -> Post | None:
        first, *_ = await self.steps(ctx)
        if await journal.predates_migration(ctx.work.store, first.id):
            raise Refusal(f"A rewind cannot go back past the bot's upgrade. {_BY_HAND}")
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

    async def _preview(self, ctx: Context, rows: list[journal.Row]) -> Post:
        entries = (Entry.of(row) for row in reversed(rows))
        going = [Fact(one.by, spell_out(reversal.title(one, whole=True))) for one in entries]
        names = await made_by(ctx, rows)
        sure = Rewind(command=self.command, upto=rows[0].id)
        page = Page(
            "Rewind?",
            [f"It would delete {series(first_few(names, 12))}."] if names else [],
            [Section(f"What would go ({len(going)})", first_few(going, _LISTED))],
        )
        return reply(page, Offer.of("Rewind", sure, Tone.DANGER))


class Void(Correcting):
    offers_undo = True

    agreed: str | None = None
    """A digest of the list that the GM has agreed to."""

    async def run(self, ctx: Context) -> Post | None:
        steps = await self.steps(ctx)
        going = await self._going(ctx)
        listed = digest("\n".join(going))
        if self.agreed is None:
            sure = Void(command=self.command, agreed=listed)
            lines = first_few([spell_out(line) for line in going], _LISTED)
            page = Page("Void?", [], [Section(f"What would change ({len(going)})", lines)])
            return reply(page, Offer.of("Void", sure, Tone.DANGER))
        if self.agreed != listed:
            raise Refusal(
                "That list has changed since you saw it.",
                remedy=Offer.of("Show the list again", Void(command=self.command)),
            )
        what = reversal.speak_of(ctx, await reversal.as_last_told(ctx, steps[0]))
        ctx.play.begin(f"Voided: {what}")
        with cast.noting_what_is_lifted(ctx):
            voiding.void(ctx.play, self.command)
        ctx.response.correction.voids = self.command
        ctx.response.correction.struck = {row.id: f"Voided by {ctx.caller.name}" for row in steps}
        return None

    async def _going(self, ctx: Context) -> list[str]:
        """Load those whom the command harmed, and list what a void would change for them."""
        store = ctx.work.store
        if await journal.was_pressed(store, voiding_key(self.command)):
            raise Refusal("That has been voided already.")
        if await journal.predates_migration(store, self.command):
            raise Refusal(f"A void cannot go back past the bot's upgrade. {_BY_HAND}")
        await ctx.work.load(await records.marked_by(store, self.command))
        if ctx.response.scene:  # For any smoke or fire that it left.
            await ctx.work.load_scene(ctx.response.scene)
        going = voiding.preview(ctx.play, self.command)
        if not going:
            raise Refusal(f"None of that card's own harm is left to take back. {_BY_HAND}")
        return going


def voiding_key(command: int) -> str:
    return f"{command}:void"
