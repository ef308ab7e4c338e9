"""/gm import and /gm export: many characters from a spreadsheet, or a whole server."""

import json
from enum import StrEnum
from typing import Any, Literal

from pydantic import Field, field_serializer, field_validator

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

    @field_validator("player", mode="before")
    @classmethod
    def _not_rounded(cls, player: object) -> object:
        if isinstance(player, float):
            raise ValueError("has lost digits: write the id in quotes")
        return player

    @field_serializer("player", when_used="json-unless-none")
    def _as_text(self, player: int) -> str:
        """Many tools round a number as long as a Discord id."""
        return str(player)


class Member(Role):
    sheet: dict[str, Any]


class ServerFile(Document):
    format: Literal[1] = 1
    house_rules: HouseRules = Field(default_factory=HouseRules)
    tables: Replacements = {}
    characters: list[Member] = Field(max_length=limits.CHARACTERS)
    """Each player's active character comes after their others."""


def is_server_file(text: str) -> bool:
    return text.lstrip().startswith("{")


def read_server(text: str) -> tuple[ServerFile, Tables, list[Character]]:
    data = files.read_json(text)
    if "name" in data and "characters" not in data:
        raise Refusal("That is one sheet, not a whole server. Read it with /sheet import.")
    with files.located("That file"):
        server = ServerFile.model_validate(files.check_format(data))
    server.tables = retabling.amended({}, retabling.from_data(server.tables), only_if_new=False)
    tables, characters, seen = retabling.checked(server.tables), [], set[str]()
    for number, member in enumerate(server.characters, 1):
        where = f"Character {number}"
        sheet, _ = exchange.from_data(member.sheet, tables, where)
        role = member.model_dump(exclude={"sheet"}) | {"side": exchange.side_named(member.side)}
        character = Character.from_sheet(sheet, 0).model_copy(update=role)
        if character.player and character.secret:
            raise Refusal(f"{where}: a player's character cannot be hidden, staged or a template.")
        # Namesakes can arise in play, when a hidden NPC is shown, but never between players.
        if character.player and fold(sheet.name) in seen:
            raise Refusal(f"{where}: {quoted(sheet.name)} is in the file twice. Rename one.")
        seen |= {fold(sheet.name)} if character.player else set()
        characters.append(character)
    return server, tables, characters


def _house_rules(desk: Desk) -> HouseRules:
    return HouseRules(**desk.settings.model_dump(include=set(HouseRules.model_fields)))


def _counted(characters: list[Character]) -> str:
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
                files=[File("roster.csv", roster_csv.template(desk.tables))],
            )
        everyone = sorted(await desk.load(desk.roster), key=lambda one: one.chosen)
        if self.what is What.ROSTER:
            content = roster_csv.write((one for one in everyone if not one.template), desk.tables)
            text = "Ratings and catalog gear, hidden NPCs included. what:server saves everything."
            return Page("Roster", [text], files=[File("roster.csv", content)])
        server = ServerFile(
            house_rules=_house_rules(desk),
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
        text = f"{_counted(everyone)}, with the tables, house rules and GM's secrets."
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
        taken = Role.model_fields if whole_server else ("side", "group")
        for arrival in arrivals:
            sheets.check_name(arrival.name)
            if old := here.pop((fold(arrival.name), arrival.template), None):
                character = await casting.load_one(desk, old)
                sheets.overwrite(desk, character, arrival)
                for key in taken:
                    setattr(character, key, getattr(arrival, key))
            else:
                character = desk.add(arrival)
                character.chosen = character.id
            character.hidden |= self.hidden and character.npc
        desk.play.begin("Characters are imported")
        lines += [f"Overwritten: {series(clashes)}."] * bool(clashes)
        lines += [] if whole_server else ["New ones are NPCs. /npc assign gives one to a player."]
        return Page(f"Imported {_counted(arrivals)}", lines)

    def _take_settings(self, desk: Desk, server: ServerFile) -> list[str]:
        rules = server.house_rules
        differs = desk.replacements not in ({}, server.tables)
        differs |= _house_rules(desk) not in (HouseRules(), rules)
        if differs and not self.replace:
            raise Refusal(
                "This server has its own tables or house rules, and the file's differ, so nothing "
                "was imported. Add replace:True to overwrite them."
            )
        desk.replace_tables(server.tables)
        desk.settings = desk.settings.model_copy(update=dict(rules))
        desk.save_settings()
        desk.intent.trackers.update(desk.running)
        return ["Its tables and house rules are now in use. /undo takes back only the characters."]
