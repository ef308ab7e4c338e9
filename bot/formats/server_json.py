"""A whole server as a JSON file."""

import itertools
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import Field, field_serializer, field_validator

from bot.formats import map_files, pictures, sheet_json, tables_toml, uploads
from bot.formats.map_files import MapFile
from bot.rules.core import hands
from bot.rules.model import limits, old_gear
from bot.rules.model.belongings import Lying, Party
from bot.rules.model.character import Character, Fighter, Scene
from bot.rules.model.handouts import MediaKey
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.maps import Layout
from bot.rules.model.order import Choice
from bot.rules.model.sheet import FORMAT, Sheet
from bot.rules.model.situations import SITUATIONS
from bot.rules.model.tables import Replacements, Tables
from bot.rules.model.visits import Site
from bot.rules.model.vocabulary import Document, Name, Note, Side
from bot.text.names import fold, quoted
from bot.text.refusal import Refusal


class Role(Document):
    """A character's place in its server, apart from any scene."""

    player: int | None = Field(default=None, ge=1, lt=2**63)
    lent_to: int | None = Field(default=None, ge=1, lt=2**63)
    away: bool = False
    side: Name | None = None
    group: Name | None = None
    leader: bool = False
    hidden: bool = False
    unknown: bool = False
    met: bool = False
    stem: Name | None = None
    made_from: Name | None = None
    open_sheet: bool = False
    extra: bool = False
    encounter: Name | None = None
    template: bool = False
    gm_note: Note = ""

    @field_validator("player", "lent_to", mode="before")
    @classmethod
    def _not_rounded(cls, player: object) -> object:
        if isinstance(player, float):
            raise ValueError("has lost digits: write the id in quotes")
        return player

    @field_serializer("player", "lent_to", when_used="json-unless-none")
    def _as_text(self, player: int) -> str:
        """Many tools round a number as long as a Discord id."""
        return str(player)


class InPlay(Document):
    """What a character is in the middle of."""

    fighter: Fighter | None = None
    pending: Choice | None = None
    last_weapon: str | None = None
    gripping: list[Side] = Field(default=[], max_length=2)
    threatens_with: Name | None = None
    dropped: list[Lying] = Field(default=[], max_length=limits.LYING)
    last_action: str | None = None
    recent: list[Name] = Field(default=[], max_length=10)
    situation: list[str] = []
    reprieve_open: bool = False


class Member(Role):
    id: int | None = Field(default=None, ge=1, lt=2**31)
    """What the rest of the file knows it by."""
    sheet: dict[str, Any]
    in_play: InPlay = Field(default_factory=InPlay)


class SavedMap(Document):
    layout: str
    picture: str = ""
    """In base64."""

    def checked(self) -> MapFile:
        with uploads.located("A map in that file"):
            Layout.model_validate_json(self.layout)
        return MapFile(self.layout, map_files.decoded(self.picture))


class ServerFile(Document):
    format: Literal[1, 2, 3] = FORMAT
    house_rules: HouseRules = Field(default_factory=HouseRules)
    tables: Replacements = {}
    party: Party = Field(default_factory=Party)
    characters: list[Member] = Field(max_length=limits.CHARACTERS, fail_fast=True)
    """Each player's active character comes after their others."""
    scenes: list[Scene] = Field(default=[], max_length=limits.SCENES, fail_fast=True)
    """Those that are running."""
    sites: list[Site] = Field(default=[], max_length=limits.SITES, fail_fast=True)
    maps: list[SavedMap] = Field(default=[], max_length=limits.MAPS + limits.SCENES + limits.SITES)
    pictures: dict[MediaKey, str] = Field(
        default={}, max_length=limits.CHARACTERS + limits.HANDOUTS, exclude_if=lambda x: not x
    )
    """Of portraits and handouts, in base64."""
    texts: dict[MediaKey, Annotated[str, Field(max_length=limits.TEXT)]] = Field(
        default={}, max_length=limits.HANDOUTS, exclude_if=lambda x: not x
    )
    """Of handouts."""

    def checked_media(self) -> dict[str, bytes]:
        """Its pictures and texts, as they are to be stored."""
        found = {key: text.encode() for key, text in self.texts.items()}
        for key, written in self.pictures.items():
            with uploads.located(f"The picture {key}"):
                found[key] = pictures.handout(map_files.decoded(written))
        return found


def read_server(text: str) -> tuple[ServerFile, Tables, list[Character]]:
    """The characters keep the file's own ids, by which they and the scenes refer to each other."""
    # An export spends more bytes than this on each value, so the limit never stops one.
    uploads.check_values(text, max(limits.FILE_VALUES, len(text) // 4))
    data = uploads.read_json(text)
    if "name" in data and "characters" not in data:
        raise Refusal("That is one sheet, not a whole server. Read it with /sheet import.")
    with uploads.located("That file"):
        server = ServerFile.model_validate(uploads.check_format(data))
    server.tables = tables_toml.amended({}, tables_toml.from_data(server.tables), only_if_new=False)
    tables, characters = tables_toml.checked(server.tables), []
    unnumbered = itertools.count(2**31)
    for number, member in enumerate(server.characters, 1):
        where = f"Character {number}"
        sheet, _ = sheet_json.checked(member.sheet, tables, where)
        if server.format < 3:
            _take_up_last_weapon(sheet, member)
        if member.id is None:
            sheet = sheet_json.portable(sheet)
        role = member.model_dump(include=set(Role.model_fields))
        role["side"] = sheet_json.side_named(member.side)
        fields = dict(sheet) | role | dict(member.in_play) | {"format": FORMAT}
        character = Character(id=member.id or next(unnumbered), **fields)
        if server.format < 3 and character.fighter and character.fighter.in_fog:
            character.unknown = True  # Those formats kept no record of whom the party had seen.
        if character.player and character.secret:
            raise Refusal(f"{where}: a player's character cannot be hidden, staged or a template.")
        characters.append(character)
    with uploads.located("That file"):
        _check_repeats(server, characters)
        _check_scenes(server.scenes, characters)
        _check_sites(server, characters)
    return server, tables, characters


def _take_up_last_weapon(sheet: Sheet, member: Member) -> None:
    """Those formats did not say what was in which hand."""
    last = hands.weapon_called(sheet, member.in_play.last_weapon or "")
    stowed = old_gear.not_ready(member.sheet)
    if not last or last.name in stowed or sheet.is_ready(last):
        return
    sheet.held = {}
    hands.take(sheet, last.name)
    for piece in sheet.armor:
        if piece.name not in stowed and not sheet.shield:
            hands.offer(sheet, piece)


def _check_repeats(server: ServerFile, characters: list[Character]) -> None:
    """Namesakes can arise in play, so only a plain copy of a player's character is a mistake."""
    seen: set[object] = set()
    for member, character in zip(server.characters, characters, strict=True):
        key = member.id or (member.model_dump_json() if member.player else character.id)
        if key in seen:
            raise Refusal(f"{quoted(character.name)} is in the file twice. Delete one.")
        seen.add(key)


def _check_scenes(scenes: list[Scene], characters: list[Character]) -> None:
    advice = "Export it again, or delete “scenes” and each “in_play”."
    fighters: dict[int, set[int]] = {scene.id: set() for scene in scenes}
    for one in characters:
        if one.fighter and one.fighter.scene not in fighters:
            raise Refusal(f"{quoted(one.name)} is in a scene that is not there. {advice}")
        if not _can_go_on(one):
            raise Refusal(f"What {quoted(one.name)} is doing makes no sense. {advice}")
        if one.fighter:
            fighters[one.fighter.scene].add(one.id)
    taken = Counter(record.id for records in (scenes, characters) for record in records)
    for scene in scenes:
        up = {member for turn in (scene.current, *scene.suspended) for member in turn}
        sound = (
            taken[scene.id] == 1
            and up <= fighters[scene.id]
            and len(fighters[scene.id]) <= limits.FIGHTERS
            and 0 < len(scene.name) <= limits.SCENE_NAME
            and all(map(SITUATIONS.exact, scene.situation))
        )
        if scene.ended or not sound:
            raise Refusal(f"The scene {quoted(scene.name)} does not fit its fighters. {advice}")


def _check_sites(server: ServerFile, characters: list[Character]) -> None:
    advice = "Export it again."
    taken = Counter(x.id for records in (server.sites, server.scenes, characters) for x in records)
    names = Counter(fold(site.name) for site in server.sites)
    visits = Counter(scene.site for scene in server.scenes if scene.site)
    for site in server.sites:
        if taken[site.id] > 1 or names[fold(site.name)] > 1 or visits.pop(site.id, 0) > 1:
            raise Refusal(f"The site {quoted(site.name)} is in the file twice. {advice}")
    if visits or any(x.site and not (x.map and x.progress) for x in server.scenes):
        raise Refusal(f"A scene is in a site that is not there. {advice}")


def _can_go_on(character: Character) -> bool:
    if not all(map(SITUATIONS.exact, character.situation)):
        return False
    if not (choice := character.pending):
        return True
    attempt = choice.attempt
    return (
        attempt.order.actor == character.id
        and 0 <= attempt.index < len(attempt.queue)
        and choice.default in choice.options
    )
