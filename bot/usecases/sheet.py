"""/sheet: making, showing, choosing and deleting characters."""

from typing import ClassVar

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To, reply
from bot.context.request import Reading, Request, Sender, Text, Voice, Who
from bot.formats import statline
from bot.rules import scenes
from bot.rules.core import states
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet
from bot.rules.model.vocabulary import Name
from bot.store.offer import Offer, Tone
from bot.text.names import first_few, fold
from bot.text.refusal import Refusal
from bot.views import edits, fighters, projection
from bot.views import sheet as sheet_views
from bot.views.journal_entry import Heard
from bot.views.reports import Fact, Page, Report, Screen, Section, SheetReport
from bot.views.viewer import TABLE

_EDITS_SHOWN = 40


def as_seen(ctx: Context, character: Character) -> Character:
    return projection.sheet(character, ctx.viewer)


def report(ctx: Context, character: Character, *remarks: str, public: bool = False) -> SheetReport:
    known = ctx.known(TABLE if public else None)
    seen = known.play.characters[character.id]
    return SheetReport(
        seen.id,
        sheet_views.view(seen, ctx.tables),
        fighters.conditions(known, seen),
        list(remarks),
    )


def adopt(ctx: Context, sheet: Sheet, player: int | None) -> Character:
    """Add a sheet to the campaign. A player's new character becomes their active one."""
    lookup.require_free(ctx, [sheet.name])
    if player and len(lookup.own(ctx)) >= limits.CHARACTERS_PER_PLAYER:
        raise Refusal(f"You have {limits.CHARACTERS_PER_PLAYER} characters. Use /sheet delete.")
    character = ctx.work.add(Character.from_sheet(sheet, 0, player))
    character.chosen = character.id
    return character


def dismiss(ctx: Context, character: Character) -> None:
    character.pending = None  # Its default would land a blow that no card shows.
    if character.fighter:
        scenes.leave(ctx.play, character)
    ctx.work.remove(character)
    states.tidy(ctx.play)


def edits_since(ctx: Context, before: Character, character: Character) -> list[str]:
    """Log what has changed, and word as much of it as the caller may see."""
    ctx.play.events += edits.between(before, character, ctx.tables)
    seen = edits.between(as_seen(ctx, before), as_seen(ctx, character), ctx.tables)
    return first_few([str(edit) for edit in seen], _EDITS_SHOWN)


class Editing(Request):
    """The frame of every change to a sheet. It shows before → after."""

    sender = Sender.PLAYER
    voice = Voice.QUIET
    offers_undo = True
    doing: ClassVar[str] = "sheet is edited"

    character: Who = ""

    def edit(self, ctx: Context, character: Character) -> list[str]:
        """Make the change, and return any remarks."""
        raise NotImplementedError

    async def open(self, ctx: Context) -> Character:
        character = await lookup.actor(ctx, self.character, templates=True)
        ctx.response.in_scene_of(character)
        if character.npc:
            ctx.response.heard = Heard.NOTHING
        return character

    def offers(self, character: Character) -> list[Offer]:
        """Any choices to go with the result."""
        return []

    def show(self, ctx: Context, character: Character, changes: list[str]) -> Report:
        return report(ctx, character, *changes)

    async def run(self, ctx: Context) -> Posts:
        character = await self.open(ctx)
        before = character.model_copy(deep=True)
        ctx.play.begin(f"{character}'s {self.doing}", character)
        remarks = self.edit(ctx, character)
        changed = edits_since(ctx, before, character) or ["The sheet said that already."]
        return reply(self.show(ctx, character, [*changed, *remarks]), *self.offers(character))


class CreateSheet(Request):
    sender = Sender.PLAYER
    voice = Voice.QUIET

    name: Name
    stats: Text = ""
    hero: Text = ""

    async def run(self, ctx: Context) -> SheetReport:
        return create(ctx, self.name, hero=self.hero, stats=self.stats)


def create(ctx: Context, name: str, *, hero: str = "", stats: str = "") -> SheetReport:
    """Make the caller a character, from a ready-made hero, a stat line, both or neither."""
    sheet = Sheet(name=name)
    if hero:
        ready_made = statline.ready_made("heroes")[statline.heroes().pick(hero)]
        statline.apply(sheet, ready_made["stats"], ctx.tables)
    remarks = statline.apply(sheet, stats, ctx.tables).remarks
    character = adopt(ctx, sheet, ctx.caller.user)
    ctx.play.begin(f"{character} is created", character)
    hint = "Try /roll, or /sheet equip." if hero or stats else "Fill it in with /sheet edit."
    return report(ctx, character, hint, *remarks)


class ShowSheet(Reading):
    sender = Sender.PLAYER_EVEN_IN_A_DM

    character: Who = ""
    public: bool = False
    medical_record: bool = False

    async def run(self, ctx: Context) -> Post:
        if self.character and not ctx.asker.is_gm:
            character = await lookup.one(ctx, self.character)
        else:
            character = await lookup.actor(ctx, self.character, templates=True)
        ctx.response.in_scene_of(character)
        known = ctx.known(TABLE if self.public else None)
        if not (seen := known.play.find(character.id)):
            raise Refusal(f"{character} is hidden. Show it with /npc set hidden:False first.")
        is_public = self.public and (ctx.asker.is_gm or not ctx.caller.in_dm)
        to = To.TABLE if is_public else To.CALLER
        if known.is_closed(seen):
            return Post(to, Screen(seen.name, [], [fighters.glance(known, seen)], about=[seen.id]))
        sheet = report(ctx, character, public=self.public)
        sheet.medical_record = self.medical_record
        return Post(to, sheet)


class SwitchSheet(Request):
    sender = Sender.PLAYER
    voice = Voice.QUIET

    character: Who

    async def run(self, ctx: Context) -> Page:
        character = await lookup.actor(ctx, self.character)
        ctx.response.in_scene_of(character)
        if character.player != ctx.caller.user:
            raise Refusal(f"{character} is not yours. As a GM, use the character option instead.")
        character.chosen = ctx.play.new_id()
        ctx.play.begin(f"{character} is made active", character)
        return Page(
            f"{character.name} is chosen", ["In a scene's thread you stay whoever joined it."]
        )


class ListSheets(Reading):
    sender = Sender.PLAYER_EVEN_IN_A_DM

    async def run(self, ctx: Context) -> Page:
        mine, lines = lookup.own(ctx), dict[str, list[str]]()
        for entry in sorted(lookup.known(ctx, templates=True), key=lambda entry: fold(entry.name)):
            marks = {
                "active": entry in mine[:1],
                "fallen": not entry.alive,
                "hidden": entry.secret and not (entry.template or entry.encounter),
                f"staged in {entry.encounter}": entry.encounter,
                "in a scene": entry.scene,
                "lent": entry.lent_to,
                "away": entry.away,
            }
            noted = ", ".join(mark for mark, applies in marks.items() if applies)
            others = "Templates" if entry.template else "Other players'" if entry.player else "NPCs"
            heading = "Yours" if entry in mine else others
            lines.setdefault(heading, []).append(f"{entry.name} ({noted})" if noted else entry.name)
        order = ("Yours", "Other players'", "NPCs", "Templates")
        sections = [Section(heading, lines[heading]) for heading in order if heading in lines]
        return Page("Characters", [] if sections else ["Nobody yet. Try /sheet create."], sections)


class Memorial(Reading):
    sender = Sender.PLAYER

    async def run(self, ctx: Context) -> Post:
        heroes = [entry.id for entry in lookup.known(ctx) if entry.player and not entry.alive]
        fallen: list[str] = [
            Fact(one.name, one.epitaph or one.status) for one in await ctx.work.load(heroes)
        ]
        page = Page("The fallen", fallen or ["Nobody has fallen yet."], about=heroes)
        return Post(To.CALLER if ctx.caller.in_dm else To.TABLE, page)


class DeleteSheet(Editing):
    confirmed: bool = False

    async def run(self, ctx: Context) -> Posts:
        character = await self.open(ctx)
        if character.player != ctx.caller.user:
            ctx.asker.require_gm("Deleting another's character")
        if not self.confirmed:
            sure = DeleteSheet(character=character.id, confirmed=True)
            warning = Page(f"Delete {character.name}?", ["/sheet export saves a copy first."])
            return reply(warning, Offer.of(f"Delete {character.name}", sure, Tone.DANGER))
        ctx.play.begin(f"{character}'s sheet is deleted", character)
        dismiss(ctx, character)
        return Page(f"{character.name} is deleted", ["Undo brings the sheet back."])
