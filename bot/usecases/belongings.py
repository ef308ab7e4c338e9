"""/sheet item, /sheet note, /give and /party."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Positive, Request, Sender, Text, Voice, Who, Whom
from bot.formats import item_counts
from bot.rules.core import belongings, distance, states
from bot.rules.core.belongings import Holder
from bot.rules.model import clock, limits
from bot.rules.model.belongings import Item
from bot.rules.model.character import PARTY, Character
from bot.rules.model.events import Edited, Noted
from bot.rules.model.gear import Pounds
from bot.rules.model.vocabulary import Name, Note
from bot.rules.rounds import timekeeping
from bot.rules.sites import spoils
from bot.store.offer import Offer
from bot.text.names import fold, series
from bot.text.refusal import Refusal
from bot.usecases import handouts, unused
from bot.usecases.sheet import Editing
from bot.views import secrecy
from bot.views.journal_entry import Heard
from bot.views.reports import Fact, Page, Section

Change = Annotated[int, Field(ge=-limits.ITEM_COUNT, le=limits.ITEM_COUNT)]
STORE = "party store"
_NAMED = 4


def names_the_store(ctx: Context, who: Whom) -> bool:
    known = isinstance(who, str) and fold(who) in {"party", "store", "partystore", "thepartystore"}
    return known and not lookup.namesakes(str(who), lookup.known(ctx))


def _as_it_stands(item: Item | None) -> str:
    if not (item and item.count):
        return ""
    return f"{item.count:,}" + (f" at {item.weight:g} lb" if item.weight else "")


class SetItem(Request):
    sender = Sender.PLAYER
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
            if fold(str(self.character)) == PARTY:
                raise Refusal(
                    f"For each of the party, add each:True. For what they share, name the {STORE}."
                )
            return [ctx.play.party]
        if self.each and (not self.character or fold(str(self.character)) == PARTY):
            return [one for one in await lookup.subjects(ctx, PARTY) if not one.npc]
        if self.each or (isinstance(self.character, str) and "," in self.character):
            return [*await lookup.subjects(ctx, self.character)]
        assert not isinstance(self.character, list)
        return [await lookup.actor(ctx, self.character, templates=True)]

    async def run(self, ctx: Context) -> Page:
        if self.add and self.count is not None:
            raise Refusal("Give count to set the number, or add to change it, but not both.")
        if self.count == 0:
            unused.refuse(ctx, self, "weight", why="a count of 0 removes the item")
        if not (holders := await self._holders(ctx)):
            raise Refusal("No player has a character here. Name someone in character.")
        characters = [one for one in holders if isinstance(one, Character)]
        ctx.response.in_scene_of(*characters)
        ctx.response.heard = Heard.NOTHING if any(one.npc for one in characters) else None
        edits = [self._write(holder) for holder in holders]
        ctx.play.begin(f"{self.name}, for {len(edits)}" if edits[1:] else str(edits[0]))
        ctx.play.events += edits
        first, *rest = (secrecy.text(str(edit), {}) for edit in edits)
        return Page(self.name, [first, *rest]) if rest else Page(first)

    def _write(self, holder: Holder) -> Edited:
        old = belongings.find(holder, self.name)
        if not old and min(self.add, self.count or 0) < 0:
            old = belongings.find(holder, belongings.index(holder).pick(self.name))
        elif not (old or self.count or self.add) and (counted := item_counts.split(self.name))[1]:
            raise Refusal(
                f"Give the number apart, as name:{counted[0]} count:{counted[1]}. If it is part "
                "of the name, add count:1."
            )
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
    sender = Sender.PLAYER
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
        wanted = self._wanted(ctx, giver)
        if not ctx.asker.is_gm and isinstance(giver, Character) and ctx.play.turns_of(giver):
            _check_in_a_fight(ctx, giver, taker, wanted)
        given = Counter[str]()
        for name, count in wanted:
            item = belongings.take(giver, name, count)
            belongings.receive(taker, item)
            given[item.name] += item.count
        states.tidy(ctx.play)
        labels = [belongings.label(Item(name=name, count=n)) for name, n in given.items()]
        what = series(labels if len(labels) <= _NAMED else [f"{len(labels)} things"])
        if giver is party:
            ctx.play.begin(f"{taker} takes {what} from {party}", characters[0])
        else:
            ctx.play.begin(f"{giver} gives {what} to {taker}", characters[0])

    def _wanted(self, ctx: Context, giver: Holder) -> list[tuple[str, int]]:
        index = belongings.index(giver)
        if fold(self.item) in {"all", "everything"} and not index.exact(self.item):
            unused.refuse(ctx, self, "count", why="everything is given")
            everything = belongings.loot_of(giver) if isinstance(giver, Character) else giver.items
            if not everything:
                raise Refusal("There is nothing to give. /sheet item adds anything by hand.")
            return [(item.name, item.count) for item in everything[::-1]]
        if item := belongings.find(giver, self.item):
            return [(next(iter(index.exact(self.item)), item.name), self.count)]
        return [(name, self.count) for name in index.pick_many(self.item)]


def _check_in_a_fight(
    ctx: Context, giver: Character, taker: Holder, wanted: list[tuple[str, int]]
) -> None:
    worn = {piece.name for piece in giver.armor if not piece.is_shield}
    if any(name in worn and not belongings.find(giver, name) for name, _ in wanted):
        raise Refusal("Armor cannot be taken off in the middle of a fight. Ask the GM.")
    reach = distance.reach(ctx.play)
    if isinstance(taker, Character) and not distance.within(ctx.play, giver, taker, reach):
        raise Refusal(f"{taker} is out of {giver}'s reach. Move up to them first.")


async def sharers(ctx: Context, scene: int | None = None) -> list[Character]:
    """The players' characters of a scene, or else of the whole party."""
    party = lookup.collectives(ctx, lookup.Viewpoint(scene))[PARTY]
    return await ctx.work.load(entry.id for entry in party if entry.player)


class ShareOut(Request):
    sender = Sender.PLAYER
    offers_undo = True

    item: Name

    async def run(self, ctx: Context) -> None:
        party, among = ctx.play.party, await sharers(ctx, ctx.asker.current_scene)
        item = belongings.find(party, self.item)
        if not (item and among and spoils.divides(item, len(among))):
            raise Refusal("The store has too few of those for everyone to have one. Use /give.")
        ctx.response.in_scene_of(*among)
        ctx.play.begin(f"{belongings.label(item)} is shared out")
        spoils.stow(ctx.play, [belongings.take(party, item.name, item.count)], among, is_new=False)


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
    sender = Sender.PLAYER
    voice = Voice.QUIET
    offers_undo = True

    note: Note = ""
    remove_note: Positive | None = None
    gm_only_note: bool = False

    async def run(self, ctx: Context) -> Page | Post:
        party = ctx.play.party
        if self.gm_only_note:
            ctx.asker.require_gm("A secret note")
            ctx.response.heard = Heard.NOTHING
        if not (self.note or self.remove_note):
            unused.refuse(ctx, self, "gm_only_note", why="no note is added or removed")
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
        now = clock.date(party.hours, timekeeping.seconds_past_the_hour(ctx.play) // 60)
        shares = [
            Offer.of(belongings.label(item), ShareOut(item=item.name)).listed_in(
                "Share out evenly…"
            )
            for item in party.items
            if spoils.divides(item, 2)
        ]
        page = Page("The party", [f"It is {now} of the campaign."], sections)
        return reply(page, *shares, *handouts.offers(ctx))
