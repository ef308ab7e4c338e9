"""/gm export: the whole server, its roster, or a template for one."""

import json
from enum import StrEnum

from bot.context.context import Context
from bot.context.request import Reading
from bot.context.views.reports import File, Page
from bot.formats import roster, sheet_json
from bot.formats.server_json import Member, Role, ServerFile
from bot.rules.model.character import Character


def counted(characters: list[Character]) -> str:
    return f"{len(characters)} character{'s' * (len(characters) != 1)}"


class What(StrEnum):
    SERVER = "server"
    ROSTER = "roster"
    TEMPLATE = "template"


class Export(Reading):
    gm_only = True

    what: What = What.SERVER

    async def run(self, ctx: Context) -> Page:
        if self.what is What.TEMPLATE:
            text = "Fill in a row for each character, save as CSV, and send it with /gm import."
            return Page(
                "Roster template",
                [text],
                files=[File("roster.csv", roster.template(ctx.tables))],
            )
        everyone = sorted(await ctx.work.load(ctx.work.roster), key=lambda one: one.chosen)
        if self.what is What.ROSTER:
            content = roster.write((one for one in everyone if not one.template), ctx.tables)
            text = "Ratings and catalog gear, hidden NPCs included. what:server saves everything."
            return Page("Roster", [text], files=[File("roster.csv", content)])
        server = ServerFile(
            house_rules=ctx.work.settings.house_rules,
            tables=ctx.work.replacements,
            characters=[
                Member(
                    sheet=sheet_json.portable(one).model_dump(mode="json"),
                    **one.model_dump(include=set(Role.model_fields)),
                )
                for one in everyone
            ],
        )
        content = json.dumps(server.model_dump(mode="json"), ensure_ascii=False).encode()
        text = f"{counted(everyone)}, with the tables, house rules and GM's secrets."
        return Page("Server export", [text], files=[File("kingsmark-server.json", content)])
