"""/scene: opening, running and closing a scene."""

from functools import partial
from typing import Annotated

from pydantic import Field

from bot.context import lookup, several
from bot.context.context import Context
from bot.context.posts import Post, To, posts_of
from bot.context.request import Number, Reading, Request, Rolling, Sender, Text, Voice, Who, Whom
from bot.rules import scenes
from bot.rules.core import flames, sight
from bot.rules.model import limits, situations
from bot.rules.model.character import PARTY, Character, Scene
from bot.rules.model.conditions import UNIMPRESSED
from bot.rules.model.events import Noted
from bot.rules.model.outcomes import Outcome
from bot.rules.model.situations import SITUATIONS
from bot.rules.model.vocabulary import Name
from bot.rules.rounds import placing
from bot.rules.rounds.barriers import mark_barrier
from bot.rules.sites import visiting
from bot.store import seats
from bot.store.offer import Offer
from bot.store.records import Listing, Place
from bot.text.names import fold, series
from bot.text.refusal import Refusal
from bot.usecases import map_library, recap, unused
from bot.usecases.belongings import SetItem
from bot.usecases.scene_next import after_turns, pass_turn
from bot.usecases.visits import library, stirring
from bot.usecases.visits.library import Which
from bot.views import tracker, turn
from bot.views.reports import Page, Tracker
from bot.views.viewer import TABLE

Apart = Annotated[int, Field(ge=0, le=limits.YARDS_APART)]
Hours = Annotated[int, Field(ge=0, le=limits.HOURS_IDLE)]
SceneName = Annotated[str, Field(min_length=1, max_length=limits.SCENE_NAME)]


class Staging(Request):
    sender = Sender.GM
    voice = Voice.SCENE


async def open_scene(ctx: Context, name: str) -> Scene:
    caller, play = ctx.caller, ctx.play
    if not caller.in_dm and ctx.asker.current_scene:
        raise Refusal(
            "A scene is running here. Use /scene end first, or start one from the channel."
        )
    scene = Scene(id=play.new_id(), name=name, gm=caller.user, incident=play.new_id())
    home = ctx.asker.require_home()
    thread = caller.channel if caller.in_thread else None
    await ctx.work.add_scene(scene, Place(scene.id, home, thread, private=caller.private_thread))
    if caller.in_dm:
        await seats.pick(ctx.work.store.unscoped, caller.user, ctx.campaign, scene.id)
    play.begin(f"Scene: {name}")
    return scene


def bring_on(
    ctx: Context, scene: Scene, newcomers: list[Character], yards: int | None = None
) -> None:
    """Place them a side at a time, the party first, if the scene has positions or is given some."""
    for team in sorted({one.team for one in newcomers}, key=lambda team: (team != PARTY, team)):
        side = [one for one in newcomers if one.team == team and not one.at]
        with_others = team == PARTY and len(side) < len(newcomers)
        if scene.site and team == PARTY and not any(x.at for x in _the_party(ctx, scene)):
            placing.put(ctx.play, side, visiting.meeting_place(ctx.play, scene))
            continue
        placing.arrive(ctx.play, scene, side, None if with_others else yards)


def _the_party(ctx: Context, scene: Scene) -> list[Character]:
    return [member for member in ctx.play.fighters(scene) if member.is_of_the_party]


class StartScene(Staging):
    name: SceneName = "Action Scene"
    fighters: Whom = ""
    talk: bool = False
    map: Text = ""
    yards: Apart | None = None
    site: Which = ""

    async def run(self, ctx: Context) -> list[Post]:
        entries = lookup.find_many(ctx, self.fighters) if self.fighters else []
        if self.site != "":
            return posts_of(await self._visit(ctx, entries)) + await recap.previously(ctx)
        scene = await open_scene(ctx, self.name)
        ctx.response.scene, scene.talk = scene.id, self.talk
        fighters = await ctx.work.load(entry.id for entry in entries)
        if self.map:
            await map_library.lay(ctx, scene, self.map)
        for character in fighters:
            scenes.join(ctx.play, scene, character)
        scene.opening_yards = self.yards
        bring_on(ctx, scene, ctx.play.fighters(scene))
        ctx.play.note("Players come in by the tracker's Join, or /scene join.")
        return await recap.previously(ctx)

    async def _visit(self, ctx: Context, entries: list[Listing]) -> Post | None:
        """Unless others are named, all of the party who are free come along."""
        unused.refuse(ctx, self, "map", "yards", why="a site has its own map")
        site = await library.find(ctx, self.site)
        library.require_unvisited(ctx, site)
        scene = await open_scene(ctx, self.name if "name" in self.model_fields_set else site.name)
        ctx.response.scene = scene.id
        ctx.response.discreet = scene.name != site.name
        ctx.play.secret = False
        scene.talk = True
        party = lookup.collectives(ctx, lookup.ANYWHERE)[PARTY]
        entries = entries or [entry for entry in party if not (entry.scene or entry.secret)]
        for character in await ctx.work.load(entry.id for entry in entries):
            scenes.join(ctx.play.unheard(), scene, character)
        visiting.arrive(ctx.play, scene, site)
        names = [str(member) for member in ctx.play.fighters(scene)]
        ctx.play.note(f"Here: {series(names)}." if names else "Players come in by Join.")
        return _for_want_of_a_light(ctx, scene)


def _for_want_of_a_light(ctx: Context, scene: Scene) -> Post | None:
    heroes = [hero for hero in ctx.play.fighters(scene) if not hero.npc]
    can_see = any(hero.sees_in_dark or flames.carried_by(hero) for hero in heroes)
    if can_see or not (heroes and sight.lighting_of(ctx.play, scene).has_darkness):
        return None
    torches = SetItem(name="Torch", add=2, character=[hero.id for hero in heroes], each=True)
    page = Page("Nobody carries a light", ["There is darkness here."])
    return Post(To.GM, page, [Offer.of("Give each 2 torches", torches)])


class JoinScene(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE

    character: Whom = ""
    initiative: Number | None = None
    dice: Text = ""
    scene: int | None = None

    async def run(self, ctx: Context) -> None:
        joining = await self._joining(ctx)
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        if self.initiative is not None and not ctx.work.settings.player_dice:
            ctx.asker.require_gm("Setting Initiative")
        if not ctx.asker.is_gm and (fighter := joining[0].fighter):
            if fighter.scene == scene.id:
                raise Refusal(f"{joining[0]} is already in this scene. Wait for your turn.")
            raise Refusal(f"{joining[0]} is already in a scene. Leave it with /scene remove.")
        if self.initiative is not None:
            unused.refuse(ctx, self, "dice", why="initiative takes the place of the roll")
        ctx.take_dice(self.dice, joining[0])
        ctx.play.begin(f"{joining[0]} joins" if len(joining) == 1 else "Joining the scene")
        for character in joining:
            character.away &= character.player != ctx.caller.user
            scenes.join(ctx.play, scene, character, self.initiative)
        bring_on(ctx, scene, [one for one in joining if not one.at])

    async def _joining(self, ctx: Context) -> list[Character]:
        if ctx.asker.is_gm and self.character:
            # Read with no scene in view, since "party" here means those who are not in yet.
            entries = lookup.find_many(ctx, self.character, lookup.ANYWHERE)
            fresh = [entry for entry in entries if entry.scene is None]
            return await ctx.work.load(entry.id for entry in (fresh or entries))
        if self.character:
            return await lookup.subjects(ctx, self.character)
        mine = lookup.own(ctx)
        if not mine:
            raise Refusal(lookup.NO_CHARACTER)
        free = next((entry for entry in mine if entry.alive and entry.scene is None), mine[0])
        here = lookup.nearest_scene(ctx) if self.scene is None else self.scene
        return [
            await lookup.load_one(ctx, next((e for e in mine if e.alive and e.scene == here), free))
        ]


class LeaveScene(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE

    character: Whom = ""

    async def run(self, ctx: Context) -> list[Post]:
        leaving = await lookup.subjects(ctx, self.character)
        ctx.response.in_scene_of(*leaving)
        ctx.play.begin(f"{leaving[0]} leaves" if len(leaving) == 1 else "Leaving the scene")
        several.to_each(ctx.play, leaving, partial(self._leave, ctx))
        return after_turns(ctx, await lookup.scene(ctx, ctx.response.scene))

    def _leave(self, ctx: Context, character: Character) -> None:
        if not character.fighter:
            raise Refusal(f"{character} is in no scene.")
        if character.fighter.scene != ctx.response.scene:
            raise Refusal(f"{character} is in another scene. Use /scene remove there.")
        ctx.play.note(f"{character} is out of the scene.")
        scenes.leave(ctx.play, character)


class ShowScene(Reading):
    sender = Sender.PLAYER

    async def run(self, ctx: Context) -> Tracker:
        scene = await lookup.scene(ctx)
        ctx.response.scene = scene.id
        return tracker.tracker(ctx.known(), scene)


def _after(what: str, hours: int) -> str:
    if not hours:
        return f"{what} no longer."
    return f"{what} after {hours} idle hour{'' if hours == 1 else 's'}."


class SetScene(Staging):
    paused: bool | None = None
    talk: bool | None = None
    by_side: bool | None = None
    by_post: bool | None = None
    auto: bool | None = None
    remind_hours: Hours | None = None
    pass_hours: Hours | None = None

    async def run(self, ctx: Context) -> list[Post]:
        scene, play = await lookup.scene(ctx), ctx.play
        ctx.response.scene = scene.id
        if not self.model_dump(exclude_none=True):
            raise Refusal("Give auto, talk, by_side, by_post, remind_hours or pass_hours.")
        if self.talk:
            stirring.end_the_fight(ctx, scene)
        else:
            play.begin(scene.name)
        posts = self._set(ctx, scene)
        if self.talk is False and scene.round:
            raise Refusal("The rounds have begun already. talk:True ends them.")
        if self.talk is False:
            await stirring.muster(ctx, scene)
            posts += pass_turn(ctx, scene)
        return posts

    def _set(self, ctx: Context, scene: Scene) -> list[Post]:
        play = ctx.play
        if self.remind_hours is not None:
            scene.remind_hours = self.remind_hours or None
            play.note(_after("Whoever is up is reminded", self.remind_hours))
        if self.pass_hours is not None:
            scene.pass_hours = self.pass_hours or None
            play.note(_after("A player's turn is passed", self.pass_hours))
        if self.paused is not None:
            if self.paused == scene.paused:
                raise Refusal(f"This scene is {'already' if scene.paused else 'not'} paused.")
            scene.paused = self.paused
            if self.paused:
                play.note("Turns and actions wait for /scene resume.", Outcome.PAUSED)
            else:
                play.note("Play goes on.", Outcome.RESUMED)
        if self.auto is not None:
            scene.auto = self.auto
            scene.gm = scene.gm if self.auto else scene.gm or ctx.caller.user
            play.note("Foes take their turns unasked." if self.auto else "The GM runs the foes.")
        if self.by_side is not None:
            scene.by_side = self.by_side
            play.note(
                "Each side takes its turn together." if self.by_side else "Turns go one by one."
            )
        if self.by_post is not None:
            scene.by_post = self.by_post
            play.note(
                f"The tracker is {'reposted each turn' if self.by_post else 'edited in place'}."
            )
        if self.paused is not False:
            return []
        return [Post(To.TABLE, pings=turn.calls(ctx.known(TABLE), scene)), Post(To.NEW_TRACKER)]


class SetSituation(Staging):
    situation: Text
    target: Whom = ""

    async def run(self, ctx: Context) -> None:
        clearing = fold(self.situation) in {"none", "clear"}
        names = [] if clearing else SITUATIONS.pick_many(self.situation)
        holders: list[Character] | list[Scene]
        if self.target:
            holders = await lookup.many(ctx, self.target)
            ctx.response.in_scene_of(*holders)
        else:
            holders = [await lookup.scene(ctx)]
            ctx.response.scene = holders[0].id
        ctx.play.begin("The situation changes")
        for holder in holders:
            holder.situation = [] if clearing else situations.added(holder.situation, names)
            whom = f"Against {holder}" if isinstance(holder, Character) else "For everyone"
            ctx.play.note(f"{whom}: {', '.join(holder.situation) or 'nothing special'}.")


class Surprise(Rolling):
    sender = Sender.GM
    offers_undo = True

    targets: Whom = "party"
    by: Who = ""
    tn: Number | None = None

    async def run(self, ctx: Context) -> None:
        targets = await lookup.many(ctx, self.targets)
        ctx.response.in_scene_of(*targets)
        hider = await lookup.one(ctx, self.by, next(iter(targets), None)) if self.by else None
        ctx.take_dice(self.dice, None)
        ctx.play.begin("Surprise Test", cause=True)
        if hider and self.tn is not None:
            ctx.play.emit(Noted(text=f"It takes {self.tn} to spot {hider}.", gm_only=True))
        scenes.spring_ambush(ctx.play, targets, hider, self.tn, self.given)


class Shift(Staging):
    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx) if lookup.nearest_scene(ctx) else None
        ctx.response.scene = scene.id if scene else None
        outside = (
            entry.id for entry in ctx.work.roster.values() if entry.links and entry.scene is None
        )
        affected = ctx.play.fighters(scene) + await ctx.work.load(outside)
        ctx.play.begin_for_all("Things have changed")
        scenes.shift(ctx.play, scene, [one for one in affected if one.has(UNIMPRESSED)])
        ctx.play.note("Old taunts can work again, and the next horror is a new incident.")


class MarkBarrier(Staging):
    name: Name
    boxes: Annotated[int, Field(ge=-10, le=10)] = 1

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx)
        ctx.response.scene = scene.id
        ctx.play.begin(self.name)
        mark_barrier(ctx.play, scene, self.name, self.boxes)
