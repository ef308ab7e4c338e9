"""/gm import and /gm export: many characters from a spreadsheet, or a whole server."""

import json
from enum import StrEnum
from typing import Any, Literal

from pydantic import Field

from bot.rules import exchange, files, limits, retabling, roster_csv
from bot.rules.character import Character
from bot.rules.names import fold, quoted, series
from bot.rules.refusal import Refusal
from bot.rules.tables import Replacements, Tables
from bot.rules.vocabulary import Document, Name, Note
from bot.table import casting
from bot.table.caller import HouseRules
from bot.table.desk import Desk
from bot.table.reports import File, Page
from bot.table.request import Reading, Request, Voice
from bot.table.uses import sheets


class Role(Document):
    """A character's place in its server, apart from any scene."""

    player: int | None = Field(default=None, ge=1, lt=2**63)
    side: Name | None = None
    group: Name | None = None
    leader: bool = False
    hidden: bool = False
    open_sheet: bool = False
    extra: bool = False
    encounter: Name | None = None
    template: bool = False
    gm_note: Note = ""


class Member(Role):
    sheet: dict[str, Any]


class ServerFile(Document):
    format: Literal[1] = 1
    house_rules: HouseRules = HouseRules()
    tables: Replacements = {}
    characters: list[Member] = Field(max_length=limits.CHARACTERS)
    """Each player's active character comes after their others."""


def is_server_file(text: str) -> bool:
    return text.lstrip().startswith("{")


def read_server(text: str) -> tuple[ServerFile, Tables, list[Character]]:
    with files.located("That file"):
        server = ServerFile.model_validate(files.read_json(text))
    tables, characters = retabling.checked(server.tables), []
    for number, member in enumerate(server.characters, 1):
        sheet, _ = exchange.from_data(member.sheet, tables, f"Character {number}")
        role = member.model_dump(exclude={"sheet"})
        characters.append(Character.from_sheet(sheet, 0).model_copy(update=role))
    return server, tables, characters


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
                files=[File("roster.csv", roster_csv.template(desk.tables))],
            )
        everyone = sorted(await desk.load(desk.roster), key=lambda one: one.chosen)
        if self.what is What.ROSTER:
            content = roster_csv.write((one for one in everyone if not one.template), desk.tables)
            text = "Ratings and catalog gear only. what:server saves everything."
            return Page("Roster", [text], files=[File("roster.csv", content)])
        server = ServerFile(
            house_rules=HouseRules(
                **desk.settings.model_dump(include=set(HouseRules.model_fields))
            ),
            tables=desk.replacements,
            characters=[
                Member(
                    sheet=exchange.portable(one).model_dump(mode="json"),
                    **one.model_dump(include=set(Role.model_fields)),
                )
                for one in everyone
            ],
        )
        content = json.dumps(server.model_dump(mode="json"), ensure_ascii=False).encode()
        text = f"{len(everyone)} characters, with the tables, house rules and GM's secrets."
        return Page("Server export", [text], files=[File("kingsmark-server.json", content)])


class Import(Request):
    gm_only = True
    voice = Voice.GM

    content: bytes
    replace: bool = False
    hidden: bool = False

    async def run(self, desk: Desk) -> Page:
        text, lines = files.decode(self.content, limits.SERVER_FILE_BYTES), []
        whole_server = is_server_file(text)
        if whole_server:
            server, _, arrivals = read_server(text)
            lines = self._take_settings(desk, server)
        else:
            arrivals = roster_csv.read(self.content, desk.tables)
        here = {(fold(e.name), e.template): e for e in casting.known(desk, templates=True)}
        clashes = [one.name for one in arrivals if (fold(one.name), one.template) in here]
        if clashes and not self.replace:
            names = series([quoted(name) for name in clashes[:8]] + ["more"] * (len(clashes) > 8))
            raise Refusal(
                f"This server already has {names}, so nothing was imported. Rename them in the "
                "file, or add replace:True to overwrite them."
            )
        for arrival in arrivals:
            sheets.check_name(arrival.name)
            arrival.hidden |= self.hidden and arrival.npc
            if old := here.pop((fold(arrival.name), arrival.template), None):
                kept = await casting.load_one(desk, old)
                sheets.overwrite(desk, kept, arrival)
                for key in Role.model_fields if whole_server else ("side", "group"):
                    setattr(kept, key, getattr(arrival, key))
            else:
                desk.add(arrival).chosen = arrival.id
        desk.play.begin("Characters are imported")
        lines += [] if whole_server else ["New ones are NPCs. /npc assign gives one to a player."]
        return Page(
            f"Imported {len(arrivals)} characters, {len(clashes)} of them over old ones", lines
        )

    def _take_settings(self, desk: Desk, server: ServerFile) -> list[str]:
        rules, defaults = server.house_rules, HouseRules()
        ours = HouseRules(**desk.settings.model_dump(include=set(HouseRules.model_fields)))
        differs = (desk.replacements and desk.replacements != server.tables) or ours not in (
            defaults,
            rules,
        )
        if differs and not self.replace:
            raise Refusal(
                "This server has its own tables or house rules, and the file's differ, so nothing "
                "was imported. Add replace:True to overwrite them."
            )
        desk.replace_tables(server.tables)
        desk.settings = desk.settings.model_copy(update=dict(rules))
        desk.save_settings()
        return ["Its tables and house rules are now in use. /undo takes back only the characters."]
