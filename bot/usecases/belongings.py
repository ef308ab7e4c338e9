"""/sheet item, /sheet note, /give and /party."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup, secrecy
from bot.context.context import Context
from bot.context.journal_entry import Heard
from bot.context.request import Positive, Request, Text, Voice, Who, Whom
from bot.context.views.reports import Fact, Page, Section
from bot.rules.core import belongings, states
from bot.rules.core.belongings import Holder
from bot.rules.model import clock, limits
from bot.rules.model.belongings import Item, Pounds
from bot.rules.model.character import Character
from bot.rules.model.events import Edited, Noted
from bot.rules.model.vocabulary import Name, Note
from bot.text.names import fold
from bot.text.refusal import Refusal
from bot.usecases.sheet import Editing

Change = Annotated[int, Field(ge=-limits.ITEM_COUNT, le=limits.ITEM_COUNT)]
STORE = "party store"


def names_the_store(ctx: Context, who: Whom) -> bool:
    known = isinstance(who, str) and fold(who) in {"party", "store", "partystore", "thepartystore"}
    return known and not lookup.namesakes(str(who), lookup.known(ctx))


def _as_it_stands(item: Item | None) -> str:
    if not (item and item.count):
        return ""
    return f"{item.count:,}" + (f" at {item.weight:g} lb" if item.weight else "")


class SetItem(Request):
    voice = Voice.QUIET
    offers_undo = True

    name: Name
    count: Change | None = None
    add: Change = 0
    weight: Pounds | None = None
    character: Whom = ""
    each: bool = False

    async def _holders(self, ctx: Context) -> list[Holder]:
        if names_the_store(ctx, self.character) and not self.each:
            return [ctx.play.party]
        if self.each or (isinstance(self.character, str) and "," in self.character):
            return [*await lookup.subjects(ctx, self.character or "party")]
        assert not isinstance(self.character, list)
        return [await lookup.actor(ctx, self.character, templates=True)]

    async def run(self, ctx: Context) -> Page:
        if self.add and self.count is not None:
            raise Refusal("Give count to set the number, or add to change it, but not both.")
        holders = await self._holders(ctx)
        characters = [one for one in holders if isinstance(one, Character)]
        ctx.response.in_scene_of(*characters)
        ctx.response.heard = Heard.NOTHING if any(one.npc for one in characters) else None
        ctx.play.begin(f"{self.name} is counted")
        edits = [self._write(holder) for holder in holders]
        ctx.play.events += edits
        first, *rest = (secrecy.text(str(edit), {}) for edit in edits)
        return Page(self.name, [first, *rest]) if rest else Page(first)

    def _write(self, holder: Holder) -> Edited:
        old = belongings.find(holder, self.name)
        had = old.count if old else 0
        if self.add or (self.count or 0) < 0:
            count = had + (self.add or self.count or 0)
        else:
            count = (had or 1) if self.count is None else self.count
        if count < 0:
            raise Refusal(f"That takes away {had - count:,}, and {holder} has {had:,}.")
        changes = {"count": count} | ({} if self.weight is None else {"weight": self.weight})
        item = (old or Item(name=self.name)).model_copy(update=changes)
        belongings.write(holder, item)
        who = str(holder) if isinstance(holder, Character) else ""
        what = f"{who or 'Party store'}, {item.name}"
        return Edited(who=who, what=what, before=_as_it_stands(old), after=_as_it_stands(item))


class Give(Request):
    offers_undo = True

    item: Text
    to: Who
    count: Annotated[int, Field(ge=1, le=limits.ITEM_COUNT)] = 1
    character: Who = ""

    async def run(self, ctx: Context) -> None:
        party = ctx.play.party
        giver = (
            party
            if names_the_store(ctx, self.character)
            else await lookup.actor(ctx, self.character)
        )
        taker = party if names_the_store(ctx, self.to) else await lookup.one(ctx, self.to)
        if giver is taker:
            raise Refusal("That would go nowhere. Name someone else in to.")
        characters = [one for one in (giver, taker) if isinstance(one, Character)]
        ctx.response.in_scene_of(*characters)
        item = belongings.take(giver, belongings.index(giver).pick(self.item), self.count)
        belongings.receive(taker, item)
        states.tidy(ctx.play)
        what = belongings.label(item)
        if giver is party:
            ctx.play.begin(f"{taker} takes {what} from {party}", characters[0])
        else:
            ctx.play.begin(f"{giver} gives {what} to {taker}", characters[0])


class WriteNote(Editing):
    doing = "notes change"

    text: Note = ""
    remove: Positive | None = None

    async def run(self, ctx: Context) -> Page:
        character = await self.open(ctx)
        if not (self.text or self.remove):
            return Page(f"{character.name}'s notes", numbered(character.notebook) or ["None yet."])
        lines = belongings.note_down(character.notebook, self.text, self.remove)
        ctx.play.begin(f"{character}'s {self.doing}", character)
        ctx.play.events += [Noted(text=line, gm_only=True) for line in lines]
        return Page(f"{character.name}'s notes", lines)


def numbered(notes: list[str]) -> list[str]:
    return [Fact(str(number), note) for number, note in enumerate(notes, 1)]


class ShowParty(Request):
    voice = Voice.QUIET
    offers_undo = True

    note: Note = ""
    remove_note: Positive | None = None
    gm_only_note: bool = False

    async def run(self, ctx: Context) -> Page:
        party = ctx.play.party
        if self.gm_only_note:
            ctx.asker.require_gm("A secret note")
            ctx.response.heard = Heard.NOTHING
        notebook = party.gm_notebook if self.gm_only_note else party.notebook
        if lines := belongings.note_down(notebook, self.note, self.remove_note):
            ctx.play.begin("The party's notes change")
            ctx.play.events += [Noted(text=line, gm_only=self.gm_only_note) for line in lines]
            return Page("The party's notes", lines)
        sections = [
            Section("Store", [belongings.label(item) for item in party.items] or ["Nothing yet."]),
            Section("Notes", numbered(party.notebook)),
            Section("The GM's notes", numbered(party.gm_notebook) if ctx.asker.is_gm else []),
        ]
        return Page("The party", [f"It is {clock.date(party.hours)} of the campaign."], sections)
