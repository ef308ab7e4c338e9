"""/sheet import and /sheet export."""

from collections.abc import Callable
from functools import partial

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Reading, Sender, Upload, UseCase, Voice, Who
from bot.context.unit_of_work import UnitOfWork
from bot.formats import roster, sheet_json, uploads
from bot.formats.arrivals import Arrival
from bot.rules.core import belongings, equipment, litter, states
from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet
from bot.store import media
from bot.text.names import first_few, words
from bot.text.refusal import Refusal
from bot.usecases import unused
from bot.usecases.sheet import adopt, as_seen, edits_since, report
from bot.views.journal_entry import Heard
from bot.views.reports import File, Page, SheetReport

REMARKS_SHOWN = 60


class ImportSheet(Upload):
    sender = Sender.PLAYER
    voice = Voice.QUIET
    offers_undo = True

    replace: bool = False
    npc: bool = False

    def read(self, work: UnitOfWork) -> UseCase:
        tables = work.play.tables
        if uploads.is_json(self.content):
            sheet, remarks, portrait = sheet_json.read_whole(self.content, tables)
            return partial(self._take, sheet, partial(overwrite, sheet=sheet), remarks, portrait)
        found = roster.read_roster(self.content, tables)
        if len(found.arrivals) > 1:
            raise Refusal(
                f"That file holds {len(found.arrivals)} characters. A GM reads it with /gm import."
            )
        [arrival] = found.arrivals
        sheet = sheet_json.portable(arrival.character)
        return partial(self._take, sheet, partial(amend, arrival=arrival), found.remarks, b"")

    async def _take(
        self,
        sheet: Sheet,
        write_over: Callable[[Context, Character], None],
        remarks: list[str],
        portrait: bytes,
        ctx: Context,
    ) -> SheetReport:
        if self.npc:
            ctx.asker.require_gm("Importing an NPC")
        namesake = next(iter(lookup.namesakes(sheet.name, lookup.known(ctx))), None)
        if namesake and not self.replace:
            raise Refusal(
                f"There is already a character called {namesake.name}, and nothing was changed. "
                "Rename one of them, or add replace:True to overwrite it."
            )
        if namesake:
            character = await lookup.actor(ctx, namesake.id)
            if not character.npc:
                unused.refuse(ctx, self, "npc", why=f"{character} stays a player's character")
            if character.player != ctx.caller.user:
                ctx.asker.require_gm("Overwriting another's character")
            if character.marked_for_death:
                ctx.asker.require_gm("Overwriting someone who is Marked for Death")
            if character.fighter and not ctx.asker.is_gm:
                raise Refusal(f"{character} is in a scene, so only the GM can overwrite the sheet.")
        else:
            character = adopt(ctx, sheet, None if self.npc else ctx.caller.user)
        if portrait:
            await media.keep(ctx.work.store, portrait)
        ctx.response.in_scene_of(character)
        ctx.response.heard = Heard.NOTHING if character.npc else None
        ctx.play.begin(f"{character} is imported", character)
        if namesake:
            before = character.model_copy(deep=True)
            write_over(ctx, character)
            states.tidy(ctx.play)
            remarks = [*edits_since(ctx, before, character), *remarks]
        return report(ctx, character, *first_few(remarks, REMARKS_SHOWN))


def overwrite(ctx: Context, character: Character, sheet: Sheet) -> None:
    """Write what differs from the caller's own export. That keeps what a file cannot hold."""
    concealed = [] if ctx.asker.is_gm else [x for x in character.conditions if x.is_concealed]
    exported = sheet_json.portable(litter.with_own(ctx.play, as_seen(ctx, character)))
    sheet.portrait = sheet.portrait or character.portrait
    for key, value in sheet_json.portable(sheet):
        if value != getattr(exported, key):
            if key == "weapons":  # The file lists those on the ground too.
                litter.forget_weapons(ctx.play, character)
            setattr(character, key, value + concealed if key == "conditions" else value)
            character.pending = None


def amend(ctx: Context, character: Character, arrival: Arrival) -> None:
    """Write only what a roster or a stat block has a place for."""
    given, stats = arrival.character, ctx.tables.stats
    for key in sorted(arrival.holds):
        if key in stats.groups:
            ratings = getattr(character, stats.groups[key])
            if rating := getattr(given, stats.groups[key]).get(key):
                ratings[key] = rating
            else:
                ratings.pop(key, None)
        elif key == "gear":
            equipment.restock(character, given)
            for item in given.items:
                belongings.write(character, item)
        elif ctx.asker.is_gm or key in Sheet.model_fields:
            setattr(character, key, getattr(given, key))


def file_name(name: str, suffix: str) -> str:
    return ("-".join(filter(str.isascii, filter(str.isalnum, words(name)))) or "kingsmark") + suffix


class ExportSheet(Reading):
    sender = Sender.PLAYER_EVEN_IN_A_DM

    character: Who = ""

    async def run(self, ctx: Context) -> Page:
        character = await lookup.actor(ctx, self.character, templates=True)
        whole = litter.with_own(ctx.play, as_seen(ctx, character))
        dropped = {w.name for w in whole.weapons} - {w.name for w in character.weapons}
        portrait = await media.find(ctx.work.store, character.portrait)
        content = sheet_json.write(whole, dropped, portrait)
        export = File(file_name(character.name, ".json"), content)
        return Page(
            character.name, ["/sheet import reads this file, on any server."], files=[export]
        )
