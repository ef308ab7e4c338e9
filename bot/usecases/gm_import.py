"""/gm import: many characters from a spreadsheet, or a whole server."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Request, Voice
from bot.context.views.reports import Page
from bot.formats import roster, uploads
from bot.formats.server_json import Role, ServerFile, is_server_file, read_server
from bot.rules.model import limits
from bot.rules.model.house_rules import HouseRules
from bot.text.names import fold, quoted, series
from bot.text.refusal import Refusal
from bot.usecases import sheet, sheet_import
from bot.usecases.gm_export import counted


class Import(Request):
    gm_only = True
    voice = Voice.GM

    content: bytes
    replace: bool = False
    hidden: bool = False

    async def run(self, ctx: Context) -> Page:
        text, lines = uploads.decode(self.content, limits.SERVER_FILE_BYTES), []
        whole_server = is_server_file(text)
        if whole_server:
            server, _, arrivals = read_server(text)
            lines = self._take_settings(ctx, server)
        else:
            arrivals = roster.read(self.content, ctx.tables)
        here = {(fold(e.name), e.template): e for e in lookup.known(ctx, templates=True)}
        clashes = [one.name for one in arrivals if (fold(one.name), one.template) in here]
        if clashes and not self.replace:
            names = series([quoted(name) for name in clashes[:8]] + ["more"] * (len(clashes) > 8))
            raise Refusal(
                f"This server already has {names}, so nothing was imported. Rename them in the "
                "file, or add replace:True to overwrite them."
            )
        taken = Role.model_fields if whole_server else ("side", "group")
        for arrival in arrivals:
            sheet.check_name(arrival.name)
            if old := here.pop((fold(arrival.name), arrival.template), None):
                character = await lookup.load_one(ctx, old)
                sheet_import.overwrite(ctx, character, arrival)
                for key in taken:
                    setattr(character, key, getattr(arrival, key))
            else:
                character = ctx.work.add(arrival)
                character.chosen = character.id
            character.hidden |= self.hidden and character.npc
        ctx.play.begin("Characters are imported")
        lines += [f"Overwritten: {series(clashes)}."] * bool(clashes)
        lines += [] if whole_server else ["New ones are NPCs. /npc assign gives one to a player."]
        return Page(f"Imported {counted(arrivals)}", lines)

    def _take_settings(self, ctx: Context, server: ServerFile) -> list[str]:
        rules = server.house_rules
        differs = ctx.work.replacements not in ({}, server.tables)
        differs |= ctx.work.settings.house_rules not in (HouseRules(), rules)
        if differs and not self.replace:
            raise Refusal(
                "This server has its own tables or house rules, and the file's differ, so nothing "
                "was imported. Add replace:True to overwrite them."
            )
        ctx.work.replace_tables(server.tables)
        ctx.work.settings = ctx.work.settings.model_copy(update=dict(rules))
        return ["Its tables and house rules are now in use. /undo takes back only the characters."]
