"""/sheet import and /sheet export."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.journal_entry import Heard
from bot.context.request import Reading, Request, Voice, Who
from bot.context.views.reports import File, Page, SheetReport
from bot.formats import sheet_json
from bot.rules.core import states
from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet
from bot.text.names import words
from bot.text.refusal import Refusal
from bot.usecases.sheet import adopt, as_seen, report


class ImportSheet(Request):
    voice = Voice.QUIET

    content: bytes
    replace: bool = False
    npc: bool = False

    async def run(self, ctx: Context) -> SheetReport:
        if self.npc:
            ctx.asker.require_gm("Importing an NPC")
        sheet, remarks = sheet_json.read(self.content, ctx.tables)
        namesake = next(iter(lookup.namesakes(sheet.name, lookup.known(ctx))), None)
        if namesake and not self.replace:
            raise Refusal(
                f"There is already a character called {namesake.name}, and nothing was changed. "
                "Rename one of them, or add replace:True to overwrite it."
            )
        if namesake:
            character = await lookup.actor(ctx, namesake.id)
            ctx.response.in_scene_of(character)
            overwrite(ctx, character, sheet)
        else:
            character = adopt(ctx, sheet, None if self.npc else ctx.caller.user)
        ctx.play.begin(f"{character} is imported", character)
        ctx.response.heard = Heard.NOTHING if character.npc else None
        return report(ctx, character, *remarks)


def overwrite(ctx: Context, character: Character, sheet: Sheet) -> None:
    if character.fighter and not ctx.asker.is_gm:
        raise Refusal(f"{character} is in a scene, so only the GM can overwrite the sheet now.")
    character.pending = None
    for key in Sheet.model_fields:
        setattr(character, key, getattr(sheet, key))
    states.tidy(ctx.play)


def file_name(name: str, suffix: str) -> str:
    return ("-".join(filter(str.isascii, filter(str.isalnum, words(name)))) or "kingsmark") + suffix


class ExportSheet(Reading):
    character: Who = ""

    async def run(self, ctx: Context) -> Page:
        character = await lookup.actor(ctx, self.character, templates=True)
        export = File(file_name(character.name, ".json"), sheet_json.write(as_seen(ctx, character)))
        return Page(
            character.name, ["/sheet import reads this file, on any server."], files=[export]
        )
