"""/chase. A chase runs inside a scene, and opens one if it must."""

import math
from functools import partial

from bot.context import lookup, several
from bot.context.context import Context
from bot.context.posts import Post, Posts, To
from bot.context.request import (
    Number,
    Reading,
    Request,
    Rolling,
    Sender,
    Text,
    Voice,
    Who,
    Whom,
    Yards,
)
from bot.rules import scenes
from bot.rules.core import distance, movement, riding, states
from bot.rules.model import squares
from bot.rules.model.character import Character, Scene
from bot.rules.model.sheet import Mount
from bot.rules.model.vocabulary import PACES, Name, Pace, Rating
from bot.rules.rounds import chase, chase_routes
from bot.rules.rounds.chase import Grade
from bot.text.names import index_of
from bot.text.refusal import Refusal
from bot.usecases import mounts, unused
from bot.usecases.scene import Staging, open_scene
from bot.usecases.scene_next import after_turns
from bot.views import fighters
from bot.views.chase import ChaseView
from bot.views.viewer import TABLE

_USUAL_GAP = 10
TERRAINS = index_of("terrain", chase.VISIBILITY)


async def _chase_scene(ctx: Context) -> Scene:
    scene = await lookup.scene(ctx)
    if scene.chase is None:
        raise Refusal("There is no chase in this scene. A GM begins one with /chase start.")
    return scene


def _enter(ctx: Context, scene: Scene, characters: list[Character]) -> None:
    for character in characters:
        if ctx.play.scene_of(character) is not scene:
            scenes.join(ctx.play, scene, character)


def _gaps(
    ctx: Context, pursuers: list[Character], quarries: list[Character], gap: int | None
) -> list[tuple[Character, Character, int]]:
    """Each pursuer's quarry and gap: the nearest and the real one, or else shared out in turn."""
    found = []
    for number, pursuer in enumerate(riding.movers(ctx.play, pursuers)):
        shared = number % len(quarries)
        known = [
            (distance.feet(ctx.play, pursuer, one), one) for one in quarries[shared:] + quarries
        ]
        feet, quarry = min(known, key=lambda pair: math.inf if pair[0] is None else pair[0])
        real = _USUAL_GAP if feet is None else squares.yards(feet)
        if distance.square_of(pursuer) and distance.square_of(quarry):
            real = chase_routes.gap(ctx.play, pursuer, quarry) or 0
        found.append((pursuer, quarry, real if gap is None else gap))
    return found


def _pursue(ctx: Context, scene: Scene, gaps: list[tuple[Character, Character, int]]) -> None:
    one_of_several = len(chase.quarries(ctx.play, scene)) > 1
    for pursuer, quarry, gap in gaps:
        chase.join(ctx.play, pursuer, gap, follows=quarry if one_of_several else None)
        chase.runner_of(pursuer).follows = quarry.id


def set_off(
    ctx: Context,
    scene: Scene,
    quarries: list[Character],
    pursuers: list[Character],
    visibility: int | None,
    gap: int | None = None,
) -> None:
    """Start a chase among those who are in the scene."""
    gaps = _gaps(ctx, pursuers, quarries, gap)
    for quarry in quarries:
        chase.start(ctx.play, scene, quarry, visibility)
    _pursue(ctx, scene, gaps)


def _picture(ctx: Context, scene: Scene) -> Post:
    ctx.game.settle()  # Whoever runs is out of the fog.
    return Post(To.TABLE, fighters.chase_view(ctx.known(TABLE), scene))


class StartChase(Staging):
    quarry: Whom
    pursuers: Whom = ""
    gap: Yards | None = None
    terrain: Text = "open ground"
    visibility: Yards | None = None
    dice: Text = ""

    async def run(self, ctx: Context) -> Post:
        quarry, *_ = quarries = riding.movers(ctx.play, await lookup.many(ctx, self.quarry))
        named = await lookup.many(
            ctx,
            self.pursuers or "enemies",
            lookup.viewpoint(ctx, quarry, anywhere=bool(self.pursuers)),
        )
        named = riding.movers(ctx.play, named)
        pursuers = [one for one in named if all(one is not other for other in quarries)]
        if not (
            pursuers := [one for one in pursuers if self.pursuers or not (one.down or one.offstage)]
        ):
            raise Refusal("A chase needs someone to give chase. Name them with pursuers.")
        if self.visibility is not None:
            unused.refuse(ctx, self, "terrain", why="visibility takes its place")
        visibility = chase.VISIBILITY[TERRAINS.pick(self.terrain)]
        ctx.take_dice(self.dice, None)
        joined = next(
            (one.fighter.scene for one in (quarry, *pursuers) if one.fighter),
            ctx.asker.current_scene,
        )
        scene = await lookup.scene(ctx, joined) if joined else await open_scene(ctx, "The chase")
        ctx.response.scene = scene.id
        ctx.play.begin("The chase is on")
        _enter(ctx, scene, [*quarries, *pursuers])
        fresh = [x for x in pursuers if self.pursuers or not x.runner]
        visibility = visibility if self.visibility is None else self.visibility
        set_off(ctx, scene, quarries, fresh, visibility, self.gap)
        ctx.play.note("Set paces with /chase pace or the tracker. All move when the round ends.")
        return _picture(ctx, scene)


class JoinChase(Staging):
    pursuers: Whom
    gap: Yards | None = None
    quarry: Who = ""

    async def run(self, ctx: Context) -> None:
        scene = await _chase_scene(ctx)
        ctx.response.scene = scene.id
        pursuers = await lookup.many(ctx, self.pursuers, lookup.ANYWHERE)
        ctx.play.begin("The pursuit")
        _enter(ctx, scene, pursuers)
        named = [await lookup.one(ctx, self.quarry)] if self.quarry else []
        if any(not (one.runner and one.runner.quarry) for one in named):
            raise Refusal(f"{named[0]} is not a quarry. /chase start makes another one.")
        _pursue(
            ctx, scene, _gaps(ctx, pursuers, named or chase.quarries(ctx.play, scene), self.gap)
        )


class Follow(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE
    offers_undo = True

    quarry: Who
    character: Whom = ""

    async def run(self, ctx: Context) -> Posts:
        pursuers = await lookup.subjects(ctx, self.character)
        quarry = await lookup.one(ctx, self.quarry, pursuers[0])
        ctx.response.in_scene_of(*pursuers)
        ctx.play.begin(f"After {quarry}")
        several.to_each(ctx.play, pursuers, lambda one: chase.follow(ctx.play, one, quarry))
        return None


class DeclarePace(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE

    pace: Text
    character: Whom = ""

    async def run(self, ctx: Context) -> None:
        pace, runners = PACES.pick(self.pace), await lookup.subjects(ctx, self.character)
        ctx.response.in_scene_of(*runners)
        for runner in runners:
            declare_pace(ctx, runner, pace)


def declare_pace(ctx: Context, runner: Character, pace: Pace) -> None:
    ctx.play.begin(f"{runner}: {pace.title()}", runner)
    chase.declare(ctx.play, runner, pace)


class FinishRound(Staging):
    dice: Text = ""

    async def run(self, ctx: Context) -> list[Post]:
        scene = await _chase_scene(ctx)
        ctx.response.scene = scene.id
        ctx.take_dice(self.dice, None)
        ctx.play.begin("The chase runs on")
        scenes.end_round(ctx.play, scene)
        return [*after_turns(ctx, scene), _picture(ctx, scene)]


class FaceHazard(Rolling):
    sender = Sender.GM
    voice = Voice.SCENE
    offers_undo = True

    tn: Number
    grade: Grade = Grade.MINOR
    test: Text = "infantry athletics"
    targets: Whom = ""

    async def run(self, ctx: Context) -> None:
        scene, pool = await _chase_scene(ctx), ctx.tables.stats.read_pool(self.test)
        ctx.response.scene = scene.id
        everyone = [one for one, _ in chase.runners(ctx.play, scene) if not one.down]
        targets = await lookup.many(ctx, self.targets, lookup.Viewpoint(scene.id)) or everyone
        ctx.take_dice(self.dice, None)
        ctx.play.begin(f"{self.grade.title()} Hazard", cause=True)
        for target in targets:
            chase.face_hazard(ctx.play, target, self.grade, pool, self.tn, self.given)


class SetMount(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE

    character: Whom = ""
    speed: Rating | None = None
    stamina: Rating = 0
    name: Name = "Mount"

    async def run(self, ctx: Context) -> None:
        riders = await lookup.subjects(ctx, self.character)
        ctx.response.in_scene_of(*riders)
        ctx.play.begin("Mounts")
        several.to_each(ctx.play, riders, partial(self._seat, ctx))

    def _seat(self, ctx: Context, rider: Character) -> None:
        if self.speed is None and not rider.mount:
            raise Refusal(f"{rider} is on foot. Give the mount's speed to ride one.")
        if self.speed is None:
            unused.refuse(ctx, self, "stamina", "name", why="with no speed, the rider dismounts")
        elif rider.fighter and rider.down:
            raise Refusal(f"{rider} is down, and cannot ride.")
        if rider.ridden:
            raise Refusal(f"{rider} is a mount, and rides nothing.")
        if self.speed is None:
            states.dismount(ctx.play.unheard(), rider)
            ctx.play.note(f"{rider} dismounts.")
            return
        mounts.saddle(ctx, rider, Mount(name=self.name, speed=self.speed, stamina=self.stamina))
        ctx.play.note(f"{rider} rides {ctx.play.mount_of(rider) or self.name}.")


class DropLoad(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE

    character: Who = ""
    pounds: Yards | None = None

    async def run(self, ctx: Context) -> None:
        one = await lookup.actor(ctx, self.character)
        ctx.response.in_scene_of(one)
        movement.drop_load(ctx.play, one, self.pounds)


class GiveUp(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE

    character: Whom = ""

    async def run(self, ctx: Context) -> None:
        runners = await lookup.subjects(ctx, self.character)
        ctx.response.in_scene_of(*runners)
        chase.runner_of(runners[0])
        ctx.play.begin("Out of the running")
        for one in runners:
            if one.runner and (scene := ctx.play.scene_of(one)):
                chase.drop_out(ctx.play, scene, one)


class EndChase(Staging):
    async def run(self, ctx: Context) -> None:
        scene = await _chase_scene(ctx)
        ctx.response.scene = scene.id
        ctx.play.begin("The chase ends")
        chase.end(ctx.play, scene, "The GM calls it.", None)


class ShowChase(Reading):
    sender = Sender.PLAYER

    async def run(self, ctx: Context) -> ChaseView | None:
        scene = await _chase_scene(ctx)
        return fighters.chase_view(ctx.known(), scene)
