"""/npc: the GM's cast, its templates and its staged encounters."""

from typing import Annotated

from pydantic import Field

from bot.context import introductions, lookup
from bot.context.context import Context
from bot.context.posts import Post, To, reply
from bot.context.request import Number, Request, Sender, Text, Voice, Who, Whom
from bot.formats import head_counts, sheet_json, statline
from bot.rules import scenes
from bot.rules.core import fog, states
from bot.rules.model import limits
from bot.rules.model.character import BYSTANDERS, PARTY, Character, Scene
from bot.rules.model.events import Noted
from bot.rules.model.sheet import Sheet, Tactic
from bot.rules.model.vocabulary import Name, Note
from bot.rules.rounds import placing
from bot.store.offer import Offer
from bot.store.records import Listing
from bot.text.names import Index, fold, index_of, quoted, series
from bot.text.refusal import Refusal
from bot.usecases import map_library, move, unused
from bot.usecases.forecast import request as forecast
from bot.usecases.scene import Apart, SceneName, Staging, bring_on, open_scene
from bot.usecases.sheet import adopt, dismiss, edits_since, report
from bot.usecases.sheet_absence import Lend
from bot.usecases.templates import sheet_of, templates
from bot.views.journal_entry import Heard
from bot.views.reports import Page, SheetReport

TerrorLevel = Annotated[int, Field(ge=0, le=20)]
_IN_THE_WINGS = (
    "With no place given, the party does not see them until a turn begins, or you use /scene place."
)
_WEAR_AND_TEAR = (
    *("physical_trauma", "mental_trauma", "conditions"),
    *("status", "owed", "marked_for_death", "epitaph"),
)


def encounters(ctx: Context) -> Index[str]:
    names = {entry.encounter for entry in ctx.work.roster.values() if entry.encounter}
    return index_of("staged encounter", sorted(names), "Stage one with /npc add encounter:…")


def _numbered(ctx: Context, name: str, count: int) -> list[str]:
    """Names for copies, carrying on from the highest number in use."""
    found = (introductions.number_in(entry.name, name) for entry in lookup.known(ctx))
    numbers = list(filter(None, found))
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    return [introductions.numbered(name, number) for number in range(first, first + count)]


def _unless_none(text: str | None) -> str | None:
    """Discord cannot send an empty option, so the word "none" clears one."""
    return None if text is None or fold(text) == "none" else text


def _named(ctx: Context, whom: Whom) -> list[Listing]:
    """A staged encounter's members, or else whoever the text names."""
    staged = encounters(ctx).exact(whom) if isinstance(whom, str) else []
    members = [entry for entry in ctx.work.roster.values() if entry.encounter in staged]
    return members or lookup.find_many(ctx, whom)


class AddNpcs(Staging):
    name: Name
    stats: Text = ""
    template: Text = ""
    count: Annotated[int, Field(ge=1, le=limits.COPIES)] = 1
    side: Name | None = None
    group: Name | None = None
    hidden: bool = False
    bystander: bool = False
    leader: bool = False
    tactic: Tactic | None = None
    merciless: bool = False
    terror_level: TerrorLevel | None = None
    encounter: Name | None = None
    initiative: Number | None = None
    yards: Apart | None = None
    at: Who = ""
    keep: bool = False
    gm_note: Note = ""

    async def run(self, ctx: Context) -> Post | None:
        if self.bystander:
            unused.refuse(ctx, self, "side", why="a bystander is on no side")
        given = self.count if "count" in self.model_fields_set else None
        self.name, self.count = head_counts.settle(self.name, given)
        sheet, scene = await self._sheet(ctx), await self._scene(ctx)
        remarks = statline.apply(sheet, self.stats, ctx.tables).remarks
        if self.terror_level is not None:
            sheet.terror_level = self.terror_level
        made = [self._copy(ctx, sheet, name) for name in _numbered(ctx, sheet.name, self.count)]
        for npc in made:
            npc.stem = sheet.name
            npc.made_from = templates(ctx).pick(self.template) if self.template else sheet.name
            if npc.side is None and (self.template or not self.stats):
                npc.side = statline.starter_npcs().get(npc.made_from, {}).get("side")
            npc.extra = bool(scene or npc.encounter) and not self.keep
        ctx.play.begin(f"Enter {made[0]}" if len(made) == 1 else "New arrivals")
        ctx.response.discreet = True  # The options spell out a closed sheet.
        if scene:
            ctx.response.scene = scene.id
            for npc in made:
                scenes.join(ctx.play, scene, npc, self.initiative)
            if self.at:
                at = await move.where(ctx, scene, self.at, None)
                placing.place(ctx.play, scene, made, at, self.yards)
            else:
                bring_on(ctx, scene, made, self.yards)
            if any(npc.fighter and npc.fighter.in_the_wings for npc in made):
                remarks.append(_IN_THE_WINGS)
            ctx.play.events += [Noted(text=remark, gm_only=True) for remark in remarks]
            return None
        ctx.response.heard = Heard.NOTHING
        await introductions.introduce(ctx)
        staged = made[0].encounter
        way = f"/npc launch brings on {staged}." if staged else "/scene add brings them in."
        page = Page(f"Added {series([npc.name for npc in made])}", [way, *remarks])
        return reply(page, forecast.offer(staged)) if staged else reply(page)

    async def _sheet(self, ctx: Context) -> Sheet:
        if self.template:
            sheet = await sheet_of(ctx, self.template)
            sheet.name = self.name
        elif self.stats:
            sheet = Sheet(name=self.name)
        else:
            sheet = await sheet_of(ctx, self._template_by_name(ctx))
        return sheet

    def _template_by_name(self, ctx: Context) -> str:
        """Only an exact name counts, since any other may be meant for someone new."""
        index = templates(ctx)
        if found := index.exact(self.name):
            return found[0]
        near = (index.candidates(self.name) or index.suggestions(self.name))[:3]
        raise Refusal(
            f"No template is called {quoted(self.name)}. "
            + (f"Did you mean {series(near, 'or')}? " if near else "")
            + "For someone new, add stats, such as “ppp 1, armed combat 1, club”."
        )

    async def _scene(self, ctx: Context) -> Scene | None:
        scene_id = lookup.nearest_scene(ctx)
        if scene_id and not self.encounter:
            return await lookup.scene(ctx, scene_id)
        if self.initiative is not None:
            raise Refusal("Initiative is set on entering a scene. Leave it out until /scene add.")
        if self.yards is not None:
            raise Refusal("A distance is set on entering a scene. Give yards to /npc launch.")
        if self.at:
            raise Refusal("A place is given on entering a scene. Leave at out until then.")
        return None

    def _copy(self, ctx: Context, sheet: Sheet, name: str) -> Character:
        npc = adopt(ctx, sheet.model_copy(update={"name": name}), None)
        npc.hidden, npc.leader, npc.gm_note = self.hidden, self.leader, self.gm_note
        npc.tactic = self.tactic or npc.tactic
        npc.merciless |= self.merciless
        npc.side = BYSTANDERS if self.bystander else sheet_json.side_named(self.side)
        npc.group = _unless_none(self.group or (sheet.name if self.count > 1 else None))
        if self.encounter:
            npc.encounter = next(iter(encounters(ctx).exact(self.encounter)), self.encounter)
        return npc


class SaveTemplate(Request):
    sender = Sender.GM
    voice = Voice.GM

    name: Name
    stats: Text = ""
    copy_of: Who = ""

    async def run(self, ctx: Context) -> SheetReport:
        if not (self.stats or self.copy_of):
            raise Refusal("Give a stat line, or a character to copy.")
        if fold(self.name) in (fold(e.name) for e in ctx.work.roster.values() if e.template):
            raise Refusal(f"There is a template called {self.name}. Change it with /sheet edit.")
        kept = {}
        if self.copy_of:
            original = sheet_json.portable(await lookup.one(ctx, self.copy_of))
            kept = original.model_dump(exclude={"name", *_WEAR_AND_TEAR})
        sheet = Sheet(name=self.name, **kept)
        remarks = statline.apply(sheet, self.stats, ctx.tables).remarks
        template = ctx.work.add(Character.from_sheet(sheet, 0))
        template.template = True
        ctx.play.begin(f"The template {template} is saved", template)
        return report(ctx, template, "Use it with /npc add.", *remarks)


class SetNpcs(Staging):
    target: Whom
    hidden: bool | None = None
    open_sheet: bool | None = None
    bystander: bool | None = None
    leader: bool | None = None
    tactic: Tactic | None = None
    merciless: bool | None = None
    side: Name | None = None
    group: Name | None = None
    terror_level: TerrorLevel | None = None
    keep: bool | None = None
    gm_note: Note | None = None

    async def run(self, ctx: Context) -> Page:
        if not (changes := self._changes()):
            raise Refusal("Give something to change, such as hidden:False.")
        if self.bystander:
            unused.refuse(ctx, self, "side", why="a bystander is on no side")
        targets = await ctx.work.load(entry.id for entry in _named(ctx, self.target))
        ctx.response.in_scene_of(*targets)
        unseen = [one for one in targets if one.secret]
        were = [one.model_copy() for one in targets]
        for one in targets:
            if not one.npc and changes.keys() - {"side", "group", "gm_note"}:
                raise Refusal(f"{one} is a player's character. Only side, group and gm_note apply.")
            if self.hidden is False and one.unknown:
                _let_be_seen(ctx, one)
            for key, value in changes.items():
                setattr(one, key, value)
        ctx.game.settle()
        appearing = [one for one in unseen if not one.secret]
        ctx.response.heard = Heard.ALL if appearing else Heard.NOTHING
        ctx.play.begin("Out of hiding" if appearing else "The cast is changed")
        for one in appearing:
            ctx.play.note(f"{one} is revealed.")
        await introductions.introduce(ctx)
        edited = (edits_since(ctx, *pair) for pair in zip(were, targets, strict=True))
        lines = list(dict.fromkeys(line for each in edited for line in each))
        if self.hidden is False and any(one.encounter for one in targets):
            lines.append("Those who are staged stay unseen until /npc launch.")
        return Page(f"Changed {series([one.name for one in targets])}", lines)

    def _changes(self) -> dict[str, object]:
        stored = {
            "side": ("side", sheet_json.side_named(self.side)),
            "group": ("group", _unless_none(self.group)),
            "gm_note": ("gm_note", _unless_none(self.gm_note) or ""),
            "bystander": ("side", BYSTANDERS if self.bystander else None),
            "keep": ("extra", not self.keep),
        }
        given = self.model_dump(exclude={"target"}, exclude_none=True)
        return dict(stored.get(option, (option, value)) for option, value in given.items())


def _let_be_seen(ctx: Context, npc: Character) -> None:
    """One that was hidden is left to the fog. One that only the fog hid is made known."""
    if npc.hidden and npc.fighter:
        fog.leave_the_wings([npc])
    else:
        fog.show(ctx.play, npc)


class RemoveNpcs(Staging):
    target: Whom

    async def run(self, ctx: Context) -> None:
        ctx.response.discreet = True  # It may be named by a group or a side that only the GM knows.
        ctx.play.begin("The cast thins")
        named = await ctx.work.load(entry.id for entry in _named(ctx, self.target))
        ctx.response.in_scene_of(*named)
        for npc in named:
            if not npc.npc:
                raise Refusal(
                    f"{npc} is a player's character. /sheet delete asks before it deletes."
                )
            ctx.play.note(f"{npc} is gone.")
            dismiss(ctx, npc)


class Launch(Staging):
    encounter: Text
    party: bool = True
    map: Text = ""
    yards: Apart | None = None
    name: SceneName = "Action Scene"
    """For a new scene. The encounter's own name is the GM's, and could give it away."""
    keeps_the_map: bool = False
    """Whether the GM has been asked, and leaves the scene on the map that it has."""

    async def run(self, ctx: Context) -> Post | None:
        if ctx.asker.current_scene:
            of_a_new_scene = ("name", "party") if self.party else ("name",)
            unused.refuse(ctx, self, *of_a_new_scene, why="a scene is running here already")
        encounter = encounters(ctx).pick(self.encounter)
        entering = [entry for entry in ctx.work.roster.values() if entry.encounter == encounter]
        party = [e for e in lookup.collectives(ctx, lookup.ANYWHERE)[PARTY] if not e.secret]
        if self.party and not ctx.asker.current_scene:
            entering = [entry for entry in party if entry.scene is None] + entering
        scene = (
            await lookup.scene(ctx) if ctx.asker.current_scene else await open_scene(ctx, self.name)
        )
        ctx.response.scene = scene.id
        ctx.response.discreet = True
        if question := self._which_map(ctx, scene, encounter):
            return question
        ctx.play.begin("To arms")
        staged = ctx.play.party.staged_maps.pop(encounter, "")
        if self.map or (staged and not scene.map):
            await map_library.lay(ctx, scene, self.map or staged)
            bring_on(ctx, scene, ctx.play.fighters(scene))
        arrivals = await ctx.work.load(entry.id for entry in entering)
        for one in arrivals:
            scenes.join(ctx.play, scene, one)
        bring_on(ctx, scene, arrivals, self.yards)
        busy = [entry for entry in party if entry.scene not in {None, scene.id}]
        if self.party and busy and not ctx.asker.current_scene:
            names = series([entry.name for entry in busy])
            ctx.play.emit(Noted(text=f"Left out, being in another scene: {names}.", gm_only=True))
            bring_over = BringOver(characters=[entry.id for entry in busy], scene=scene.id)
            return reply(None, Offer.of("Move them here", bring_over))
        return None

    def _which_map(self, ctx: Context, scene: Scene, encounter: str) -> Post | None:
        """The question to ask first, if it was staged on one map and the scene is on another."""
        party = ctx.play.party
        staged = party.staged_maps.get(encounter)
        if not (staged and scene.map) or self.map or self.keeps_the_map:
            return None
        is_saved = staged in party.maps
        if party.maps[staged] == scene.map.key if is_saved else staged == scene.map.name:
            return None
        here = scene.map.name
        lines = [
            f"{encounter} is staged on {staged}, and this scene is on {here}.",
            f"Changing places everyone afresh, and drops the fog, doors and paint of {here}.",
        ]
        change = Launch(encounter=encounter, yards=self.yards, map=staged)
        stay = Launch(encounter=encounter, yards=self.yards, keeps_the_map=True)
        return reply(
            Page("Which map?", lines),
            Offer.of(f"Change to {staged}", change, group="map"),
            Offer.of(f"Stay on {here}", stay, group="map"),
        )


class BringOver(Staging):
    characters: list[int]
    scene: int

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        ctx.play.begin("Joining the scene")
        for one in await ctx.work.load(self.characters):
            if one.fighter and one.fighter.scene != scene.id:
                scenes.leave(ctx.play.unheard(), one)
            if one.alive and not one.fighter:
                scenes.join(ctx.play, scene, one)
                bring_on(ctx, scene, [one])


class Assign(Request):
    sender = Sender.GM

    character: Who
    player: int | None = None

    async def run(self, ctx: Context) -> list[Post]:
        character = await lookup.actor(ctx, self.character)
        ctx.response.in_scene_of(character)
        if character.player == self.player:
            whose = "that player's" if self.player else "an NPC. Name a player to give it to"
            raise Refusal(f"{character} is already {whose}.")
        posts = []
        if self.player is None:
            character.side = character.team  # A hero whose player is away does not turn enemy.
        elif character.player:
            loan = Lend(character=character.id, to=self.player, owner=character.player)
            page = Page("Is the player only absent?", ["A loan ends by itself."])
            posts.append(Post(To.GM, page, [Offer.of("Make it only a loan", loan)]))
        character.player, character.chosen = self.player, ctx.play.new_id()
        character.lent_to, character.away = None, False
        character.on_auto = False
        if self.player:
            lookup.require_free(ctx, [character.name], but=character.id)
            character.hidden, character.extra, character.encounter = False, False, None
            character.group, character.unknown, character.stem = None, False, None
            posts.append(Post(To.TABLE, pings={self.player: f"{character.name} is yours"}))
        ctx.response.heard = Heard.ALL
        ctx.play.begin(f"{character} {'has a new player' if self.player else 'is now an NPC'}")
        states.tidy(ctx.play)
        return posts
