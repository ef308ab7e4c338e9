"""/sheet: making, reading, editing and moving characters."""

import re
from typing import Self

from pydantic import TypeAdapter, ValidationError

from bot.rules import exchange, files, limits, scenes, states, statline
from bot.rules.actions import defenses
from bot.rules.character import Character
from bot.rules.names import fold, quoted, split_numbers, words
from bot.rules.refusal import Refusal
from bot.rules.sheet import Sheet
from bot.rules.stats import Group
from bot.rules.tables import Thresholds
from bot.rules.vocabulary import BUILT_ON_USE, Name, Note, Track
from bot.table import casting, glances, secrecy
from bot.table.desk import Desk
from bot.table.entries import Heard, Offer, SecondChance, Tone
from bot.table.reports import File, Form, FormField, Page, Screen, Section, SheetReport
from bot.table.request import Reading, Request, Text, Voice

_THRESHOLDS = TypeAdapter(Thresholds, config=BUILT_ON_USE)


def as_seen(desk: Desk, character: Character, *, by_players: bool = False) -> Character:
    return character if desk.is_gm and not by_players else secrecy.sheet(character)


def report(desk: Desk, character: Character, *remarks: str, public: bool = False) -> SheetReport:
    seen = as_seen(desk, character, by_players=public)
    veils = glances.veils_for(desk.play, gm=seen is character)
    return SheetReport(
        seen,
        desk.tables,
        glances.conditions(desk.play, seen, veils, gm=seen is character),
        list(remarks),
    )


def check_name(name: str) -> str:
    if re.search(r"#\d+$", name):
        raise Refusal(f"{quoted(name)} ends like a character's number. Leave out the #.")
    return name


def adopt(desk: Desk, sheet: Sheet, player: int | None) -> Character:
    """Add a sheet to the server. A player's new character becomes their active one."""
    casting.require_free(desk, [check_name(sheet.name)])
    if player and len(casting.own(desk)) >= limits.CHARACTERS_PER_PLAYER:
        raise Refusal(f"You have {limits.CHARACTERS_PER_PLAYER} characters. Use /sheet delete.")
    character = desk.add(Character.from_sheet(sheet, 0, player))
    character.chosen = character.id
    return character


def dismiss(desk: Desk, character: Character) -> None:
    character.pending = None  # Its default would land a blow that no card shows.
    if character.fighter:
        scenes.leave(desk.play, character)
    desk.remove(character)
    states.tidy(desk.play)


def read_thresholds(text: str) -> list[int]:
    try:
        return _THRESHOLDS.validate_python(split_numbers(text))
    except ValidationError:
        raise Refusal(
            "Thresholds are twelve numbers from 0 to 9, one a box: 0 0 0 1 0 0 1 0 0 1 1 1"
        ) from None


class Editing(Request):
    voice = Voice.QUIET

    character: Text = ""

    async def open(self, desk: Desk, doing: str = "sheet is edited") -> Character:
        character = await casting.actor(desk, self.character, templates=True)
        desk.play.begin(f"{character}'s {doing}", character)
        if character.npc:
            desk.intent.heard = Heard.NOTHING
        return character


class CreateSheet(Request):
    voice = Voice.QUIET

    name: Name
    stats: Text = ""
    hero: Text = ""

    async def run(self, desk: Desk) -> SheetReport:
        sheet = Sheet(name=self.name)
        if self.hero:
            hero = statline.ready_made("heroes")[statline.heroes().pick(self.hero)]
            statline.apply(sheet, hero["stats"], desk.tables)
        statline.apply(sheet, self.stats, desk.tables)
        character = adopt(desk, sheet, desk.caller.user)
        desk.play.begin(f"{character} is created", character)
        hint = (
            "Try /roll, or /sheet equip."
            if self.hero or self.stats
            else "Fill it in with /sheet edit."
        )
        return report(desk, character, f"This is now your active character. {hint}")


class ShowSheet(Reading):
    character: Text = ""
    public: bool = False
    medical_record: bool = False

    async def run(self, desk: Desk) -> SheetReport | Screen:
        if self.character and not desk.is_gm:
            character = await casting.one(desk, self.character)
        else:
            character = await casting.actor(desk, self.character, templates=True)
        veils = glances.veils_for(desk.play, gm=False)
        if self.public and character.secret:
            raise Refusal(f"{character} is hidden. Show it with /npc set hidden:False first.")
        desk.intent.public_report = self.public
        if character.id in veils and (self.public or not desk.is_gm):
            return Screen(
                character.name, [], [glances.glance(desk.play, character, veils, gm=False)]
            )
        sheet = report(desk, character, public=self.public)
        sheet.medical_record = self.medical_record
        return sheet


class EditSheet(Editing):
    stats: Text = ""
    name: Name | None = None
    defense: Text = ""
    always_strike: bool | None = None
    notes: Note | None = None
    incorporeal: bool | None = None
    physical_thresholds: Text = ""
    mental_thresholds: Text = ""

    async def run(self, desk: Desk) -> SheetReport | Form:
        character = await self.open(desk)
        if not self.model_dump(exclude_defaults=True).keys() - {"character"}:
            desk.intent.journaled = False
            return form_for(desk, character)
        statline.apply(character, self.stats, desk.tables)
        if self.name:
            casting.require_free(desk, [check_name(self.name)], but=character.id)
        if self.incorporeal is not None:
            desk.require_gm("Making an entity incorporeal")
        given = {"name", "always_strike", "notes", "incorporeal"}
        for key, value in self.model_dump(include=given, exclude_none=True).items():
            setattr(character, key, value)
        if self.defense:
            usual = fold(self.defense) in {"default", "best"}
            choice = None if usual else defenses.index(desk.tables, ask=True).pick(self.defense)
            character.defense = None if choice == defenses.NONE else choice
        for track in Track:
            if text := getattr(self, f"{track}_thresholds"):
                own = None if fold(text) == "default" else read_thresholds(text)
                setattr(character, f"{track}_thresholds", own)
        return report(desk, character)


def form_for(desk: Desk, character: Character, draft: dict[str, str] | None = None) -> Form:
    fields = [FormField("name", "Name", character.name, long=False)]
    fields += [
        FormField(
            group,
            group.title().replace("Prisms", "PRISMs"),
            statline.write(character, group, desk.tables),
        )
        for group in Group
    ]
    fields.append(FormField("notes", "Notes", character.notes))
    typed = [field._replace(text=(draft or {}).get(field.key, field.text)) for field in fields]
    return Form(f"Edit {character.name}", character.id, typed)


class ReopenForm(Reading):
    character: int
    draft: dict[str, str] | None = None

    async def run(self, desk: Desk) -> Form:
        return form_for(
            desk, await casting.actor(desk, f"#{self.character}", templates=True), self.draft
        )


class SubmitForm(Editing):
    draft: dict[str, str]

    @classmethod
    def of(cls, character: int, draft: dict[str, str]) -> Self:
        return cls(character=f"#{character}", draft=draft)

    async def run(self, desk: Desk) -> SheetReport:
        character = await self.open(desk)
        stats = desk.tables.stats
        try:
            with files.located("That form"):
                edit = EditSheet(name=self.draft.get("name", ""), notes=self.draft.get("notes", ""))
            assert edit.name
            casting.require_free(desk, [check_name(edit.name)], but=character.id)
            character.name, character.notes = edit.name, edit.notes or ""
            for group in Group:
                # The form lists the ratings in full, so one that was deleted goes back to 0.
                kept = {k: n for k, n in getattr(character, group).items() if k not in stats.names}
                setattr(character, group, kept)
            for group in Group:
                statline.apply(character, self.draft.get(group, ""), desk.tables)
        except Refusal as refusal:
            again = Offer.of(
                "Fix it", ReopenForm(character=character.id, draft=self.draft), Tone.PRIMARY
            )
            raise SecondChance(f"{refusal.text} What you typed is kept.", again) from None
        return report(desk, character)


class SwitchSheet(Request):
    voice = Voice.QUIET

    character: Text

    async def run(self, desk: Desk) -> Page:
        character = await casting.actor(desk, self.character)
        if character.player != desk.caller.user:
            raise Refusal(f"{character} is not yours. As a GM, use the character option instead.")
        character.chosen = desk.play.new_id()
        desk.play.begin(f"{character} is made active", character)
        return Page(
            f"You are now {character.name}", ["In a scene's thread you stay whoever joined it."]
        )


class ListSheets(Reading):
    async def run(self, desk: Desk) -> Page:
        mine, lines = casting.own(desk), dict[str, list[str]]()
        for entry in sorted(
            casting.known(desk, templates=True), key=lambda entry: fold(entry.name)
        ):
            marks = {
                "active": entry in mine[:1],
                "fallen": not entry.alive,
                "hidden": entry.secret and not (entry.template or entry.encounter),
                f"staged in {entry.encounter}": entry.encounter,
                "in a scene": entry.scene,
            }
            noted = ", ".join(mark for mark, applies in marks.items() if applies)
            others = "Templates" if entry.template else "Other players'" if entry.player else "NPCs"
            heading = "Yours" if entry in mine else others
            lines.setdefault(heading, []).append(f"{entry.name} ({noted})" if noted else entry.name)
        order = ("Yours", "Other players'", "NPCs", "Templates")
        sections = [Section(heading, lines[heading]) for heading in order if heading in lines]
        return Page("Characters", [] if sections else ["Nobody yet. Try /sheet create."], sections)


class Memorial(Reading):
    async def run(self, desk: Desk) -> Page:
        heroes = [entry.id for entry in casting.known(desk) if entry.player and not entry.alive]
        fallen = [f"{one.name}: {one.epitaph or one.status}" for one in await desk.load(heroes)]
        desk.intent.public_report = not desk.caller.in_dm
        return Page("The fallen", fallen or ["Nobody has fallen yet."])


class DeleteSheet(Editing):
    confirmed: bool = False

    async def run(self, desk: Desk) -> Page:
        character = await self.open(desk, "sheet is deleted")
        if not self.confirmed:
            desk.play.events.clear()
            sure = DeleteSheet(character=casting.reference(character), confirmed=True)
            desk.intent.private_offers.append(
                Offer.of(f"Delete {character.name}", sure, Tone.DANGER)
            )
            return Page(f"Delete {character.name}?", ["/sheet export saves a copy first."])
        dismiss(desk, character)
        return Page(f"{character.name} is deleted", ["/undo brings the sheet back."])


class ImportSheet(Request):
    voice = Voice.QUIET

    content: bytes
    replace: bool = False
    npc: bool = False

    async def run(self, desk: Desk) -> SheetReport:
        if self.npc:
            desk.require_gm("Importing an NPC")
        sheet, remarks = exchange.read(self.content, desk.tables)
        namesake = next(iter(casting.namesakes(sheet.name, casting.known(desk))), None)
        if namesake and not self.replace:
            raise Refusal(
                f"There is already a character called {namesake.name}, and nothing was changed. "
                "Rename one of them, or add replace:True to overwrite it."
            )
        if namesake:
            character = await casting.actor(desk, casting.reference(namesake))
            overwrite(desk, character, sheet)
        else:
            character = adopt(desk, sheet, None if self.npc else desk.caller.user)
        desk.play.begin(f"{character} is imported", character)
        desk.intent.heard = Heard.NOTHING if character.npc else None
        return report(desk, character, *remarks)


def overwrite(desk: Desk, character: Character, sheet: Sheet) -> None:
    if character.fighter and not desk.is_gm:
        raise Refusal(f"{character} is in a scene, so only the GM can overwrite the sheet now.")
    character.pending = None
    for key in Sheet.model_fields:
        setattr(character, key, getattr(sheet, key))
    states.tidy(desk.play)


def file_name(name: str, suffix: str) -> str:
    return ("-".join(filter(str.isascii, filter(str.isalnum, words(name)))) or "kingsmark") + suffix


class ExportSheet(Reading):
    character: Text = ""

    async def run(self, desk: Desk) -> Page:
        character = await casting.actor(desk, self.character, templates=True)
        export = File(file_name(character.name, ".json"), exchange.write(as_seen(desk, character)))
        return Page(
            character.name, ["/sheet import reads this file, on any server."], files=[export]
        )
