"""/gm export: the whole server, its roster, or a template for one."""

import json
from enum import StrEnum

from bot.context.desk import Desk
from bot.context.request import Reading
from bot.context.views.reports import File, Page
from bot.formats import roster, sheet_json
from bot.formats.server_json import Member, Role, ServerFile
from bot.rules.model.character import Character
from bot.rules.model.house_rules import HouseRules


def house_rules_of(desk: Desk) -> HouseRules:
    return HouseRules(**desk.settings.model_dump(include=set(HouseRules.model_fields)))


def counted(characters: list[Character]) -> str:
    return f"{len(characters)} character{'s' * (len(characters) != 1)}"


class What(StrEnum):
    SERVER = "server"
    ROSTER = "roster"
    TEMPLATE = "template"


class Export(Reading):
    gm_only = True

    what: What = What.SERVER

    async def run(self, desk: Desk) -> Page:
        if self.what is What.TEMPLATE:
            text = "Fill in a row for each character, save as CSV, and send it with /gm import."
            return Page(
                "Roster template",
                [text],
                files=[File("roster.csv", roster.template(desk.tables))],
            )
        everyone = sorted(await desk.load(desk.roster), key=lambda one: one.chosen)
        if self.what is What.ROSTER:
            content = roster.write((one for one in everyone if not one.template), desk.tables)
            text = "Ratings and catalog gear, hidden NPCs included. what:server saves everything."
            return Page("Roster", [text], files=[File("roster.csv", content)])
        server = ServerFile(
            house_rules=house_rules_of(desk),
            tables=desk.replacements,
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
