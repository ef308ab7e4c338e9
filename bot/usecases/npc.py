"""/npc: the GM's cast, its templates and its staged encounters."""

import re
from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.journal_entry import Heard
from bot.context.request import Number, Request, Text, Voice
from bot.context.views.reports import Page, SheetReport
from bot.formats import sheet_json, statline
from bot.rules import scenes
from bot.rules.core import states
from bot.rules.model import limits
from bot.rules.model.character import PARTY, Character, Scene
from bot.rules.model.sheet import Sheet
from bot.rules.model.vocabulary import Name, Note
from bot.store.records import Listing
from bot.text.names import Index, fold, index_of, quoted, series
from bot.text.refusal import Refusal
from bot.usecases.scene import SceneName, Staging, open_scene
from bot.usecases.sheet import adopt, check_name, dismiss, report

TerrorLevel = Annotated[int, Field(ge=0, le=20)]
_WEAR_AND_TEAR = (
    *("physical_trauma", "mental_trauma", "conditions"),
    *("status", "owed", "marked_for_death", "epitaph"),
)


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
            return sheet_json.portable(await lookup.load_one(desk, entry))
    sheet = Sheet(name=name)
    statline.apply(sheet, statline.ready_made("foes")[name]["stats"], desk.tables)
    return sheet


def _numbered(desk: Desk, name: str, count: int) -> list[str]:
    """Names for copies, carrying on from the highest number in use."""
    pattern = re.compile(re.escape(fold(name)) + r"([0-9]{0,6})")
    matches = (pattern.fullmatch(fold(entry.name)) for entry in lookup.known(desk))
    numbers = [int(match[1] or 1) for match in matches if match]
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{name[: limits.NAME - 8]} {number}" for number in range(first, first + count)]


def _unless_none(text: str | None) -> str | None:
    """Discord cannot send an empty option, so the word "none" clears one."""
    return None if text is None or fold(text) == "none" else text


def _named(desk: Desk, text: str) -> list[Listing]:
    """A staged encounter's members, or else whoever the text names."""
    staged = encounters(desk).exact(text)
    members = [entry for entry in desk.roster.values() if entry.encounter in staged]
    return members or lookup.find_many(desk, text)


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
        sheet, scene = await self._sheet(desk), await self._scene(desk)
        made = [self._copy(desk, sheet, name) for name in _numbered(desk, sheet.name, self.count)]
        for npc in made:
            npc.extra = bool(scene or npc.encounter) and not self.keep
        desk.play.begin(f"Enter {made[0]}" if len(made) == 1 else "New arrivals")
        desk.intent.discreet = True  # The options spell out a closed sheet.
        if scene:
            for npc in made:
                scenes.join(desk.play, scene, npc, self.initiative)
            return None
        desk.intent.heard = Heard.NOTHING
        staged = made[0].encounter
        way = f"/npc launch brings on {staged}." if staged else "/scene add brings them in."
        return Page(f"Added {series([npc.name for npc in made])}", [way])

    async def _sheet(self, desk: Desk) -> Sheet:
        if self.template:
            sheet = await _from_template(desk, self.template)
            sheet.name = self.name
        elif self.stats:
            sheet = Sheet(name=self.name)
        else:
            sheet = await _from_template(desk, self._template_by_name(desk))
        statline.apply(sheet, self.stats, desk.tables)
        if self.terror_level is not None:
            sheet.terror_level = self.terror_level
        return sheet

    def _template_by_name(self, desk: Desk) -> str:
        """Only an exact name counts, since any other may be meant for someone new."""
        index = templates(desk)
        if found := index.exact(self.name):
            return found[0]
        near = (index.candidates(self.name) or index.suggestions(self.name))[:3]
        raise Refusal(
            f"No template is called {quoted(self.name)}. "
            + f"Did you mean {series(near, 'or')}? " * bool(near)
            + "For someone new, add stats, such as “ppp 1, armed combat 1, club”."
        )

    async def _scene(self, desk: Desk) -> Scene | None:
        scene_id = desk.here or desk.only_scene
        if scene_id and not self.encounter:
            return await lookup.scene(desk, scene_id)
        if self.initiative is not None:
            raise Refusal("Initiative is set on entering a scene. Leave it out until /scene add.")
        return None

    def _copy(self, desk: Desk, sheet: Sheet, name: str) -> Character:
        npc = adopt(desk, sheet.model_copy(update={"name": name}), None)
        npc.hidden, npc.leader, npc.gm_note = self.hidden, self.leader, self.gm_note
        npc.side = sheet_json.side_named(self.side)
        npc.group = _unless_none(self.group or (sheet.name if self.count > 1 else None))
        if self.encounter:
            npc.encounter = next(iter(encounters(desk).exact(self.encounter)), self.encounter)
        return npc


class SaveTemplate(Request):
    gm_only = True
    voice = Voice.GM

    name: Name
    stats: Text = ""
    copy_of: Text = ""

    async def run(self, desk: Desk) -> SheetReport:
        if not (self.stats or self.copy_of):
            raise Refusal("Give a stat line, or a character to copy.")
        if fold(self.name) in (fold(e.name) for e in desk.roster.values() if e.template):
            raise Refusal(f"There is a template called {self.name}. Change it with /sheet edit.")
        kept = {}
        if self.copy_of:
            original = sheet_json.portable(await lookup.one(desk, self.copy_of))
            kept = original.model_dump(exclude={"name", *_WEAR_AND_TEAR})
        sheet = Sheet(name=check_name(self.name), **kept)
        statline.apply(sheet, self.stats, desk.tables)
        template = desk.add(Character.from_sheet(sheet, 0))
        template.template = True
        desk.play.begin(f"The template {template} is saved", template)
        return report(desk, template, "Use it with /npc add.")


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
        if not (changes := self._changes()):
            raise Refusal("Give something to change, such as hidden:False.")
        targets = [await lookup.actor(desk, lookup.reference(e)) for e in _named(desk, self.target)]
        unseen = [one for one in targets if one.secret]
        for one in targets:
            if not one.npc and changes.keys() - {"side", "group", "gm_note"}:
                raise Refusal(f"{one} is a player's character. Only side, group and gm_note apply.")
            for key, value in changes.items():
                setattr(one, key, value)
        appearing = [one for one in unseen if not one.secret]
        desk.intent.heard = Heard.ALL if appearing else Heard.NOTHING
        desk.play.begin("Out of hiding" if appearing else "The cast is changed")
        for one in appearing:
            desk.play.note(f"{one} is revealed.")
        waiting = self.hidden is False and any(one.encounter for one in targets)
        lines = ["Those who are staged stay unseen until /npc launch."] * waiting
        return Page(f"Changed {series([one.name for one in targets])}", lines)

    def _changes(self) -> dict[str, object]:
        stored = {
            "side": ("side", sheet_json.side_named(self.side)),
            "group": ("group", _unless_none(self.group)),
            "gm_note": ("gm_note", _unless_none(self.gm_note) or ""),
            "keep": ("extra", not self.keep),
        }
        given = self.model_dump(exclude={"target"}, exclude_none=True)
        return dict(stored.get(option, (option, value)) for option, value in given.items())


class RemoveNpcs(Staging):
    target: Text

    async def run(self, desk: Desk) -> None:
        desk.intent.discreet = True  # It may be named by a group or a side that only the GM knows.
        desk.play.begin("The cast thins")
        for entry in _named(desk, self.target):
            npc = await lookup.actor(desk, lookup.reference(entry))
            if not npc.npc:
                raise Refusal(
                    f"{npc} is a player's character. /sheet delete asks before it deletes."
                )
            desk.play.note(f"{npc} is gone.")
            dismiss(desk, npc)


class Launch(Staging):
    encounter: Text
    party: bool = True
    name: SceneName = "Action Scene"
    """For a new scene. The encounter's own name is the GM's, and could give it away."""

    async def run(self, desk: Desk) -> None:
        encounter = encounters(desk).pick(self.encounter)
        entering = [entry for entry in desk.roster.values() if entry.encounter == encounter]
        if self.party and not desk.here:
            party = lookup.collectives(desk, anywhere=True)[PARTY]
            entering = [e for e in party if e.scene is None and not e.secret] + entering
        scene = await lookup.scene(desk) if desk.here else open_scene(desk, self.name)
        desk.intent.discreet = True
        desk.play.begin("To arms")
        for one in await desk.load(entry.id for entry in entering):
            scenes.join(desk.play, scene, one)


class Assign(Request):
    gm_only = True

    character: Text
    player: int | None = None

    async def run(self, desk: Desk) -> None:
        character = await lookup.actor(desk, self.character)
        if character.player == self.player:
            whose = "that player's" if self.player else "an NPC. Name a player to give it to"
            raise Refusal(f"{character} is already {whose}.")
        if self.player is None:
            character.side = character.team  # A hero whose player is away does not turn enemy.
        character.player, character.chosen = self.player, desk.play.new_id()
        if self.player:
            lookup.require_free(desk, [character.name], but=character.id)
            character.hidden, character.extra, character.encounter = False, False, None
            character.group = None
            desk.intent.pings[self.player] = f"{character.name} is yours"
        desk.intent.heard = Heard.ALL
        desk.play.begin(f"{character} {'has a new player' if self.player else 'is now an NPC'}")
        states.tidy(desk.play)
