"""/chase. A chase runs inside a scene, and opens one if it must."""

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Number, Reading, Request, Rolling, Text, Voice, Yards
from bot.context.views import fighters
from bot.context.views.chase import ChaseView
from bot.rules import scenes
from bot.rules.core import movement
from bot.rules.model.character import Character, Scene
from bot.rules.model.sheet import Mount
from bot.rules.model.vocabulary import PACES, Name, Rating
from bot.rules.rounds import chase
from bot.rules.rounds.chase import Grade
from bot.text.names import index_of
from bot.text.refusal import Refusal
from bot.usecases.scene import Staging, open_scene
from bot.usecases.scene_next import after_turns

TERRAINS = index_of("terrain", chase.VISIBILITY)


async def _chase_scene(desk: Desk) -> Scene:
    scene = await lookup.scene(desk)
    if scene.chase is None:
        raise Refusal("There is no chase in this scene. A GM begins one with /chase start.")
    return scene


def _enter(desk: Desk, scene: Scene, characters: list[Character]) -> None:
    for character in characters:
        if desk.play.scene_of(character) is not scene:
            scenes.join(desk.play, scene, character)


def _picture(desk: Desk, scene: Scene) -> ChaseView | None:
    view = fighters.chase_view(desk.play, scene, gm=False)
    desk.intent.public_report = bool(view and view.runners)
    return view if desk.intent.public_report else None


class StartChase(Staging):
    quarry: Text
    pursuers: Text = ""
    gap: Yards = 10
    terrain: Text = "open ground"
    visibility: Yards | None = None
    dice: Text = ""

    async def run(self, desk: Desk) -> ChaseView | None:
        quarry = await lookup.actor(desk, self.quarry)
        named = lookup.find_many(
            desk, self.pursuers or "enemies", quarry.team, anywhere=bool(self.pursuers)
        )
        pursuers = [one for one in await desk.load(e.id for e in named) if one is not quarry]
        if not (pursuers := [one for one in pursuers if self.pursuers or not one.down]):
            raise Refusal("A chase needs someone to give chase. Name them with pursuers.")
        visibility = chase.VISIBILITY[TERRAINS.pick(self.terrain)]
        desk.take_dice(self.dice, None)
        joined = next((one.fighter.scene for one in (quarry, *pursuers) if one.fighter), desk.here)
        scene = await lookup.scene(desk, joined) if joined else open_scene(desk, "The chase")
        desk.play.begin("The chase is on")
        _enter(desk, scene, [quarry, *pursuers])
        chase.start(
            desk.play, scene, quarry, visibility if self.visibility is None else self.visibility
        )
        for pursuer in pursuers:
            chase.join(desk.play, pursuer, self.gap)
        desk.play.note("Set paces with /chase pace or the tracker. All move when the round ends.")
        return _picture(desk, scene)


class JoinChase(Staging):
    pursuers: Text
    gap: Yards = 10

    async def run(self, desk: Desk) -> None:
        scene = await _chase_scene(desk)
        named = lookup.find_many(desk, self.pursuers, anywhere=True)
        pursuers = await desk.load(entry.id for entry in named)
        desk.play.begin("The pursuit")
        _enter(desk, scene, pursuers)
        for pursuer in pursuers:
            chase.join(desk.play, pursuer, self.gap)


class DeclarePace(Request):
    voice = Voice.STAGE

    pace: Text
    character: Text = ""

    async def run(self, desk: Desk) -> None:
        pace, runners = PACES.pick(self.pace), await lookup.subjects(desk, self.character)
        for runner in runners:
            desk.play.begin(f"{runner}: {pace.title()}", runner)
            chase.declare(desk.play, runner, pace)


class FinishRound(Staging):
    dice: Text = ""

    async def run(self, desk: Desk) -> ChaseView | None:
        scene = await _chase_scene(desk)
        desk.take_dice(self.dice, None)
        desk.play.begin("The chase runs on")
        scenes.end_round(desk.play, scene)
        after_turns(desk, scene)
        return _picture(desk, scene)


class FaceHazard(Rolling):
    gm_only = True
    voice = Voice.STAGE
    offers_undo = True

    tn: Number
    grade: Grade = Grade.MINOR
    test: Text = "infantry athletics"
    targets: Text = ""

    async def run(self, desk: Desk) -> None:
        scene, pool = await _chase_scene(desk), desk.tables.stats.read_pool(self.test)
        everyone = [one for one, _ in chase.runners(desk.play, scene) if not one.down]
        targets = await lookup.many(desk, self.targets) or everyone
        desk.take_dice(self.dice, None)
        desk.play.begin(f"{self.grade.title()} Hazard", cause=True)
        for target in targets:
            chase.face_hazard(desk.play, target, self.grade, pool, self.tn, self.given)


class SetMount(Request):
    voice = Voice.STAGE

    character: Text = ""
    speed: Rating | None = None
    stamina: Rating = 0
    name: Name = "Mount"

    async def run(self, desk: Desk) -> None:
        riders = await lookup.subjects(desk, self.character)
        desk.play.begin("Mounts")
        for rider in riders:
            if self.speed is None and not rider.mount:
                raise Refusal(f"{rider} is on foot. Give the mount's speed to ride one.")
            rider.mount = None
            if self.speed is not None:
                rider.mount = Mount(name=self.name, speed=self.speed, stamina=self.stamina)
            desk.play.note(f"{rider} rides {self.name}." if rider.mount else f"{rider} dismounts.")


class DropLoad(Request):
    voice = Voice.STAGE

    character: Text = ""
    pounds: Yards | None = None

    async def run(self, desk: Desk) -> None:
        one = await lookup.actor(desk, self.character)
        if not one.load:
            raise Refusal(
                f"{one} has no load on the sheet. Record one with /sheet edit stats:load 60"
            )
        dropped = one.load if self.pounds is None else min(one.load, self.pounds)
        one.load -= dropped
        desk.play.begin(f"{one} drops {dropped} lb", one)
        movement.lean_on_movement(desk.play, one)
        speed = movement.effective_speed(one, desk.tables)
        desk.play.note_on_sheet(
            one, f"{one.load} lb are left, for an effective Speed of {speed:+}."
        )


class GiveUp(Request):
    voice = Voice.STAGE

    character: Text = ""

    async def run(self, desk: Desk) -> None:
        runners = await lookup.subjects(desk, self.character)
        chase.runner_of(runners[0])
        desk.play.begin("Out of the running")
        for one in runners:
            if one.runner and (scene := desk.play.scene_of(one)):
                chase.drop_out(desk.play, scene, one)


class EndChase(Staging):
    async def run(self, desk: Desk) -> None:
        scene = await _chase_scene(desk)
        desk.play.begin("The chase ends")
        chase.end(desk.play, scene, "The GM calls it.", "")


class ShowChase(Reading):
    async def run(self, desk: Desk) -> ChaseView | None:
        return fighters.chase_view(desk.play, await _chase_scene(desk), gm=desk.is_gm)
