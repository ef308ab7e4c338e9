"""/npc: the GM's cast, its templates and its staged encounters."""

import re
from typing import Annotated

from pydantic import Field

from bot.rules import exchange, limits, scenes, states, statline
from bot.rules.character import Character
from bot.rules.names import Index, fold, index_of, series
from bot.rules.refusal import Refusal
from bot.rules.sheet import Sheet
from bot.rules.vocabulary import Name, Note
from bot.table import casting
from bot.table.desk import Desk
from bot.table.entries import Heard
from bot.table.reports import Page, SheetReport
from bot.table.request import Number, Request, Text, Voice
from bot.table.uses import sheets
from bot.table.uses.staging import Staging, open_scene

TerrorLevel = Annotated[int, Field(ge=0, le=20)]


def templates(desk: Desk) -> Index[str]:
    saved = [entry.name for entry in desk.roster.values() if entry.template]
    shadowed = {fold(name) for name in saved}
    stock = [name for name in statline.ready_made("foes") if fold(name) not in shadowed]
    return index_of("template", [*saved, *stock])


def encounters(desk: Desk) -> Index[str]:
    names = {entry.encounter for entry in desk.roster.values() if entry.encounter}
    return index_of("staged encounter", sorted(names), "Stage one with /npc add encounter:…")


async def _from_template(desk: Desk, text: str) -> Sheet:
    name = templates(desk).pick(text)
    for entry in desk.roster.values():
        if entry.template and entry.name == name:
            return exchange.portable(await casting.load_one(desk, entry))
    sheet = Sheet(name=name)
    statline.apply(sheet, statline.ready_made("foes")[name]["stats"], desk.tables)
    return sheet


def _numbered(desk: Desk, name: str, count: int) -> list[str]:
    """Names for copies, carrying on from the highest number in use."""
    pattern = re.compile(re.escape(fold(name)) + r"([0-9]{0,6})")
    matches = (pattern.fullmatch(fold(entry.name)) for entry in casting.known(desk))
    numbers = [int(match[1] or 1) for match in matches if match]
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{name[: limits.NAME - 8]} {number}" for number in range(first, first + count)]


class AddNpcs(Staging):
    name: Name
    stats: Text = ""
    template: Text = ""
    count: Annotated[int, Field(ge=1, le=limits.COPIES)] = 1
    side: Name | None = None
    group: Name | None = None
    hidden: bool = False
    leader: bool = False
    terror_level: TerrorLevel | None = None
    encounter: Name | None = None
    initiative: Number | None = None
    keep: bool = False
    gm_note: Note = ""

    async def run(self, desk: Desk) -> Page | None:
        sheet, play = await self._sheet(desk), desk.play
        scene_id = desk.here or (desk.running[0] if len(desk.running) == 1 else None)
        scene = await casting.scene(desk, scene_id) if scene_id and not self.encounter else None
        staged = encounters(desk).exact(self.encounter or "")
        made = []
        for name in _numbered(desk, sheet.name, self.count):
            npc = sheets.adopt(desk, sheet.model_copy(update={"name": name}), None)
            npc.side, npc.hidden, npc.leader, npc.gm_note = (
                side_named(self.side),
                self.hidden,
                self.leader,
                self.gm_note,
            )
            npc.group = (
                None
                if fold(self.group or "") == "none"
                else self.group or (sheet.name if self.count > 1 else None)
            )
            npc.encounter = staged[0] if staged else self.encounter
            npc.extra = bool(scene or self.encounter) and not self.keep
            made.append(npc)
        play.begin(f"Enter {made[0]}" if len(made) == 1 else "New arrivals")
        # The options spell out a closed sheet.
        desk.intent.discreet = True
        for npc in made if scene else ():
            assert scene
            scenes.join(play, scene, npc, self.initiative)
        if scene:
            return None
        desk.intent.heard = Heard.NOTHING
        way = (
            f"/npc launch brings on {self.encounter}."
            if self.encounter
            else "/scene add brings them into a scene."
        )
        return Page(f"Added {series([npc.name for npc in made])}", [way])

    async def _sheet(self, desk: Desk) -> Sheet:
        template = self.template or (
            self.name if not self.stats and templates(desk).exact(self.name) else ""
        )
        if not (template or self.stats):
            raise Refusal("Give a stat line, such as “ppp 1, armed combat 1, club”, or a template.")
        sheet = await _from_template(desk, template) if template else Sheet(name=self.name)
        sheet.name = self.name if self.template or self.stats else sheet.name
        statline.apply(sheet, self.stats, desk.tables)
        if self.terror_level is not None:
            sheet.terror_level = self.terror_level
        return sheet


def side_named(text: str | None) -> str | None:
    return text and (
        {"party": "party", "enemies": "enemies", "enemy": "enemies"}.get(fold(text), text)
    )


class SaveTemplate(Request):
    gm_only = True
    voice = Voice.GM

    name: Name
    stats: Text = ""
    copy_of: Text = ""

    async def run(self, desk: Desk) -> SheetReport:
        if not (self.stats or self.copy_of):
            raise Refusal("Give a stat line, or a character to copy.")
        if any(
            entry.template and fold(entry.name) == fold(self.name) for entry in desk.roster.values()
        ):
            raise Refusal(f"There is a template called {self.name}. Change it with /sheet edit.")
        sheet = (
            exchange.portable(await casting.one(desk, self.copy_of))
            if self.copy_of
            else Sheet(name=self.name)
        )
        fresh = Sheet(name=sheets.check_name(self.name))
        for key in (
            "name",
            "physical_trauma",
            "mental_trauma",
            "conditions",
            "status",
            "owed",
            "epitaph",
        ):
            setattr(sheet, key, getattr(fresh, key))
        statline.apply(sheet, self.stats, desk.tables)
        template = desk.add(Character.from_sheet(sheet, 0))
        template.template = True
        desk.play.begin(f"The template {template} is saved", template)
        return sheets.report(desk, template, "Use it with /npc add.")


class SetNpcs(Staging):
    target: Text
    hidden: bool | None = None
    open_sheet: bool | None = None
    leader: bool | None = None
    side: Name | None = None
    group: Name | None = None
    terror_level: TerrorLevel | None = None
    keep: bool | None = None
    gm_note: Note | None = None

    async def run(self, desk: Desk) -> Page:
        changes = self.model_dump(exclude={"target", "keep"}, exclude_none=True)
        changes |= {} if self.keep is None else {"extra": not self.keep}
        changes |= {"side": side_named(self.side)} if self.side else {}
        changes |= {"group": None} if fold(self.group or "") == "none" else {}
        if not changes:
            raise Refusal("Give something to change, such as hidden:False.")
        targets = await casting.many(desk, self.target)
        appearing = [
            one for one in targets if one.hidden and self.hidden is False and not one.encounter
        ]
        for one in targets:
            if not one.npc and changes.keys() - {"side", "group", "gm_note"}:
                raise Refusal(f"{one} is a player's character. Only side, group and gm_note apply.")
            for key, value in changes.items():
                setattr(one, key, value)
        desk.intent.heard = Heard.ALL if appearing else Heard.NOTHING
        desk.play.begin("Out of hiding" if appearing else "The cast is changed")
        for one in appearing:
            desk.play.note(f"{one} is revealed.")
        return Page(f"Changed {series([one.name for one in targets])}")


class RemoveNpcs(Staging):
    target: Text

    async def run(self, desk: Desk) -> None:
        staged = encounters(desk).exact(self.target)
        entries = [entry for entry in desk.roster.values() if entry.encounter in staged]
        entries = entries or casting.find_many(desk, self.target, anywhere=True)
        desk.play.begin("The cast thins")
        for entry in entries:
            npc = await casting.actor(desk, casting.reference(entry))
            if not npc.npc:
                raise Refusal(
                    f"{npc} is a player's character. /sheet delete asks before it deletes."
                )
            desk.play.note(f"{npc} is gone.")
            sheets.dismiss(desk, npc)


class Launch(Staging):
    encounter: Text
    party: bool = True

    async def run(self, desk: Desk) -> None:
        name = encounters(desk).pick(self.encounter)
        staged = await desk.load(e.id for e in desk.roster.values() if e.encounter == name)
        heroes = (
            casting.collectives(desk, anywhere=True)["party"]
            if self.party and not desk.here
            else []
        )
        # The encounter's own name is the GM's, and could give it away.
        scene = await casting.scene(desk) if desk.here else await open_scene(desk, "Action Scene")
        desk.intent.discreet = True
        desk.play.begin("To arms")
        for one in (
            *await desk.load(e.id for e in heroes if e.scene is None and not e.secret),
            *staged,
        ):
            scenes.join(desk.play, scene, one)


class Assign(Request):
    gm_only = True

    character: Text
    player: int | None = None

    async def run(self, desk: Desk) -> None:
        character = await casting.actor(desk, self.character)
        character.player, character.chosen = self.player, desk.play.new_id()
        if self.player:
            casting.require_free(desk, [character.name], but=character.id)
            character.hidden, character.extra, character.encounter = False, False, None
            character.group = None
            desk.intent.pings[self.player] = f"{character.name} is yours"
        desk.intent.heard = Heard.ALL
        desk.play.begin(f"{character} {'has a new player' if self.player else 'is now an NPC'}")
        states.tidy(desk.play)
