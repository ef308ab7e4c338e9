"""/sheet: making, showing, choosing and deleting characters."""

import re

from bot.context import lookup, secrecy
from bot.context.desk import Desk
from bot.context.journal_entry import Heard, Offer, Tone
from bot.context.request import Reading, Request, Text, Voice
from bot.context.views import fighters
from bot.context.views.reports import Page, Screen, Section, SheetReport
from bot.formats import statline
from bot.rules import scenes
from bot.rules.core import states
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet
from bot.rules.model.vocabulary import Name
from bot.text.names import fold, quoted
from bot.text.refusal import Refusal


def as_seen(desk: Desk, character: Character, *, by_players: bool = False) -> Character:
    return character if desk.is_gm and not by_players else secrecy.sheet(character)


def report(desk: Desk, character: Character, *remarks: str, public: bool = False) -> SheetReport:
    seen = as_seen(desk, character, by_players=public)
    veils = fighters.veils_for(desk.play, gm=seen is character)
    return SheetReport(
        seen,
        desk.tables,
        fighters.conditions(desk.play, seen, veils, gm=seen is character),
        list(remarks),
    )


def check_name(name: str) -> str:
    if re.search(r"#\d+$", name):
        raise Refusal(f"{quoted(name)} ends like a character's number. Leave out the #.")
    return name


def adopt(desk: Desk, sheet: Sheet, player: int | None) -> Character:
    """Add a sheet to the server. A player's new character becomes their active one."""
    lookup.require_free(desk, [check_name(sheet.name)])
    if player and len(lookup.own(desk)) >= limits.CHARACTERS_PER_PLAYER:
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


class Editing(Request):
    voice = Voice.QUIET

    character: Text = ""

    async def open(self, desk: Desk, doing: str = "sheet is edited") -> Character:
        character = await lookup.actor(desk, self.character, templates=True)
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
            character = await lookup.one(desk, self.character)
        else:
            character = await lookup.actor(desk, self.character, templates=True)
        veils = fighters.veils_for(desk.play, gm=False)
        if self.public and character.secret:
            raise Refusal(f"{character} is hidden. Show it with /npc set hidden:False first.")
        desk.intent.public_report = self.public
        if character.id in veils and (self.public or not desk.is_gm):
            return Screen(
                character.name, [], [fighters.glance(desk.play, character, veils, gm=False)]
            )
        sheet = report(desk, character, public=self.public)
        sheet.medical_record = self.medical_record
        return sheet


class SwitchSheet(Request):
    voice = Voice.QUIET

    character: Text

    async def run(self, desk: Desk) -> Page:
        character = await lookup.actor(desk, self.character)
        if character.player != desk.caller.user:
            raise Refusal(f"{character} is not yours. As a GM, use the character option instead.")
        character.chosen = desk.play.new_id()
        desk.play.begin(f"{character} is made active", character)
        return Page(
            f"You are now {character.name}", ["In a scene's thread you stay whoever joined it."]
        )


class ListSheets(Reading):
    async def run(self, desk: Desk) -> Page:
        mine, lines = lookup.own(desk), dict[str, list[str]]()
        for entry in sorted(lookup.known(desk, templates=True), key=lambda entry: fold(entry.name)):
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
        heroes = [entry.id for entry in lookup.known(desk) if entry.player and not entry.alive]
        fallen = [f"{one.name}: {one.epitaph or one.status}" for one in await desk.load(heroes)]
        desk.intent.public_report = not desk.caller.in_dm
        return Page("The fallen", fallen or ["Nobody has fallen yet."])


class DeleteSheet(Editing):
    confirmed: bool = False

    async def run(self, desk: Desk) -> Page:
        character = await self.open(desk, "sheet is deleted")
        if not self.confirmed:
            desk.play.events.clear()
            sure = DeleteSheet(character=lookup.reference(character), confirmed=True)
            desk.intent.private_offers.append(
                Offer.of(f"Delete {character.name}", sure, Tone.DANGER)
            )
            return Page(f"Delete {character.name}?", ["/sheet export saves a copy first."])
        dismiss(desk, character)
        return Page(f"{character.name} is deleted", ["/undo brings the sheet back."])
