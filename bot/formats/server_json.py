"""A whole server as a JSON file."""

from typing import Any, Literal

from pydantic import Field, field_serializer, field_validator

from bot.formats import sheet_json, tables_toml, uploads
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.sheet import FORMAT
from bot.rules.model.tables import Replacements, Tables
from bot.rules.model.vocabulary import Document, Name, Note
from bot.text.names import fold, quoted
from bot.text.refusal import Refusal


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
    format: Literal[1, 2] = FORMAT
    house_rules: HouseRules = Field(default_factory=HouseRules)
    tables: Replacements = {}
    characters: list[Member] = Field(max_length=limits.CHARACTERS)
    """Each player's active character comes after their others."""


def is_server_file(text: str) -> bool:
    return text.lstrip().startswith("{")


def read_server(text: str) -> tuple[ServerFile, Tables, list[Character]]:
    data = uploads.read_json(text)
    if "name" in data and "characters" not in data:
        raise Refusal("That is one sheet, not a whole server. Read it with /sheet import.")
    with uploads.located("That file"):
        server = ServerFile.model_validate(uploads.check_format(data))
    server.tables = tables_toml.amended({}, tables_toml.from_data(server.tables), only_if_new=False)
    tables, characters, seen = tables_toml.checked(server.tables), [], set[str]()
    for number, member in enumerate(server.characters, 1):
        where = f"Character {number}"
        sheet, _ = sheet_json.from_data(member.sheet, tables, where)
        role = member.model_dump(exclude={"sheet"}) | {"side": sheet_json.side_named(member.side)}
        character = Character.from_sheet(sheet, 0).model_copy(update=role)
        if character.player and character.secret:
            raise Refusal(f"{where}: a player's character cannot be hidden, staged or a template.")
        # Namesakes can arise in play, when a hidden NPC is shown, but never between players.
        if character.player and fold(sheet.name) in seen:
            raise Refusal(f"{where}: {quoted(sheet.name)} is in the file twice. Rename one.")
        seen |= {fold(sheet.name)} if character.player else set()
        characters.append(character)
    return server, tables, characters
