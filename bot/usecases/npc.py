"""/npc: the GM's cast, and its templates."""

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
from bot.rules.model.character import BYSTANDERS, Character, Scene
from bot.rules.model.events import Noted
from bot.rules.model.sheet import Sheet, Tactic
from bot.rules.model.vocabulary import Name, Note
from bot.rules.rounds import placing
from bot.store.offer import Offer
from bot.store.records import Listing
from bot.text.names import fold, quoted, series
from bot.text.refusal import Refusal
from bot.usecases import encounters, move, unused
from bot.usecases.encounters import Launch
from bot.usecases.forecast import request as forecast
from bot.usecases.scene import Apart, Staging, bring_on
from bot.usecases.sheet import adopt, dismiss, edits_since, report
from bot.usecases.sheet_absence import Lend
from bot.usecases.templates import sheet_of, templates
from bot.views.journal_entry import Heard
from bot.views.reports import Page, SheetReport

TerrorLevel = Annotated[int, Field(ge=0, le=20)]
_IN_THE_WINGS = (
    "With no place given, the party does not see them until a turn begins, or you use /scene place."
)
_ORDINARY = "No template has that name, so this is an ordinary person: 0 in everything, unarmed."
_A_LIKELY_TYPO = 80
"""How alike a name and a template's must be, out of 100, to be asked about."""
_WEAR_AND_TEAR = (
    *("physical_trauma", "mental_trauma", "conditions"),
    *("status", "owed", "marked_for_death", "epitaph"),
)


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
    staged = encounters.index(ctx).exact(whom) if isinstance(whom, str) else []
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
    ordinary: bool = False
    """Whether the name is known not to mean a template."""

    async def run(self, ctx: Context) -> Post:
        if self.bystander:
            unused.refuse(ctx, self, "side", why="a bystander is on no side")
        given = self.count if "count" in self.model_fields_set else None
        typed = self.model_copy()
        self.name, self.count = head_counts.settle(self.name, given)
        template = self._template(ctx, typed)
        sheet = await sheet_of(ctx, template) if template else Sheet(name=self.name)
        if self.template:
            sheet.name = self.name
        scene = await self._scene(ctx)
        remarks = statline.apply(sheet, self.stats, ctx.tables).remarks
        if not (template or self.stats):
            remarks.append(_ORDINARY)
        if self.terror_level is not None:
            sheet.terror_level = self.terror_level
        made = [self._copy(ctx, sheet, name) for name in _numbered(ctx, sheet.name, self.count)]
        for npc in made:
            npc.stem = sheet.name
            npc.made_from = template or sheet.name
            if npc.side is None and template:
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
            return reply(None, *_next_steps(made))
        ctx.response.heard = Heard.NOTHING
        await introductions.introduce(ctx)
        staged = made[0].encounter
        way = f"/npc launch brings on {staged}." if staged else "/scene add brings them in."
        page = Page(f"Added {series([npc.name for npc in made])}", [way, *remarks])
        return reply(page, *_next_steps(made))

    def _template(self, ctx: Context, typed: "AddNpcs") -> str | None:
        """The one named, or else the one with the NPC's very name. A near miss is asked about."""
        index = templates(ctx)
        if self.template:
            return index.pick(self.template)
        if self.stats or self.ordinary:
            return None
        if found := index.exact(self.name):
            return found[0]
        near = (index.candidates(self.name) or index.suggestions(self.name, _A_LIKELY_TYPO))[:3]
        if not near:
            return None
        ways = {name: typed.model_copy(update={"name": name, "count": self.count}) for name in near}
        ways["An ordinary person"] = typed.model_copy(update={"ordinary": True})
        raise Refusal(
            f"No template is called {quoted(self.name)}. Did you mean {series(near, 'or')}? "
            "For someone new, add stats, such as “ppp 1, armed combat 1, club”.",
            remedy=[Offer.of(label, way, group="meant") for label, way in ways.items()],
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
            npc.encounter = next(iter(encounters.index(ctx).exact(self.encounter)), self.encounter)
        return npc


def _next_steps(made: list[Character]) -> list[Offer]:
    """For those whom the party cannot see yet."""
    first = made[0]
    if first.encounter:
        return [
            Offer.of("Bring them on", Launch(encounter=first.encounter)),
            forecast.offer(first.encounter),
        ]
    if first.hidden:
        return [showing([npc.id for npc in made])]
    return []


def showing(hidden: list[int]) -> Offer:
    return Offer.of("Show to the players", SetNpcs(target=hidden, hidden=False))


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

    async def run(self, ctx: Context) -> Post:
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
        page = Page(f"Changed {series([one.name for one in targets])}", lines)
        return reply(page, showing([npc.id for npc in targets])) if self.hidden else reply(page)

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
