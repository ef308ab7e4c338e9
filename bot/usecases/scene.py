"""/scene: opening, running and closing a scene."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Number, Reading, Request, Rolling, Text, Voice
from bot.context.views import tracker
from bot.context.views.reports import Recap, Tracker
from bot.rules import scenes
from bot.rules.model import limits, situations
from bot.rules.model.character import Character, Scene
from bot.rules.model.conditions import UNIMPRESSED
from bot.rules.model.situations import SITUATIONS
from bot.rules.model.vocabulary import Name
from bot.rules.rounds.barriers import mark_barrier
from bot.store import journal, seats
from bot.store.records import Place
from bot.text.names import fold
from bot.text.refusal import Refusal
from bot.usecases import log
from bot.usecases.scene_next import after_turns

_RECAPPED = 3000
SceneName = Annotated[str, Field(min_length=1, max_length=100)]


class Staging(Request):
    gm_only = True
    voice = Voice.STAGE


def open_scene(desk: Desk, name: str) -> Scene:
    caller, play = desk.caller, desk.play
    if not caller.in_dm and desk.here:
        raise Refusal(
            "A scene is running here. Use /scene end first, or start one from the channel."
        )
    if len(desk.running) >= limits.SCENES:
        raise Refusal(f"A server runs {limits.SCENES} scenes at once. End one with /scene end.")
    scene = Scene(id=play.new_id(), name=name, gm=caller.user, incident=play.new_id())
    home = desk.home
    assert home
    desk.add_scene(scene, Place(scene.id, home, caller.channel if caller.in_thread else None))
    if caller.in_dm:
        seats.pick(desk.sql, caller.user, caller.server, scene.id)
    desk.intent.stage = scene.id
    play.begin(f"Scene: {name}")
    return scene


class StartScene(Staging):
    name: SceneName = "Action Scene"
    fighters: Text = ""

    async def run(self, desk: Desk) -> None:
        entries = lookup.find_many(desk, self.fighters) if self.fighters else []
        scene = open_scene(desk, self.name)
        for character in await desk.load(entry.id for entry in entries):
            scenes.join(desk.play, scene, character)
        desk.play.note(
            "Players come in with /scene join. The GM's /scene next calls the first turn."
        )


class JoinScene(Request):
    voice = Voice.STAGE

    character: Text = ""
    initiative: Number | None = None
    dice: Text = ""
    scene: int | None = None

    async def run(self, desk: Desk) -> None:
        joining = await self._joining(desk)
        scene = await lookup.scene(desk, self.scene)
        if self.initiative is not None and not desk.settings.player_dice:
            desk.require_gm("Setting Initiative")
        if not desk.is_gm and (fighter := joining[0].fighter):
            if fighter.scene == scene.id:
                raise Refusal(f"{joining[0]} is already in this scene. Wait for your turn.")
            raise Refusal(f"{joining[0]} is already in a scene. Leave it with /scene remove.")
        desk.take_dice(self.dice, joining[0])
        desk.play.begin(f"{joining[0]} joins" if len(joining) == 1 else "Joining the scene")
        for character in joining:
            scenes.join(desk.play, scene, character, self.initiative)

    async def _joining(self, desk: Desk) -> list[Character]:
        if desk.is_gm and self.character:
            # Read with no scene in view, since "party" here means those who are not in yet.
            entries = lookup.find_many(desk, self.character, anywhere=True)
            fresh = [entry for entry in entries if entry.scene is None]
            return await desk.load(entry.id for entry in (fresh or entries))
        if self.character:
            return [await lookup.actor(desk, self.character)]
        mine = lookup.own(desk)
        if not mine:
            raise Refusal(lookup.NO_CHARACTER)
        free = next((entry for entry in mine if entry.alive and entry.scene is None), mine[0])
        here = lookup.scene_in_view(desk) if self.scene is None else self.scene
        return [
            await lookup.load_one(
                desk, next((e for e in mine if e.alive and e.scene == here), free)
            )
        ]


class LeaveScene(Request):
    voice = Voice.STAGE

    character: Text = ""

    async def run(self, desk: Desk) -> None:
        leaving = await lookup.subjects(desk, self.character)
        desk.play.begin(f"{leaving[0]} leaves" if len(leaving) == 1 else "Leaving the scene")
        for character in leaving:
            if not (scene := desk.play.scene_of(character)):
                raise Refusal(f"{character} is in no scene.")
            desk.play.note(f"{character} is out of the scene.")
            scenes.leave(desk.play, character)
        assert scene
        after_turns(desk, scene)


class EndScene(Staging):
    async def run(self, desk: Desk) -> Recap:
        scene = await lookup.scene(desk)
        rows = await journal.latest(desk.sql, desk.caller.server, scene.id, _RECAPPED)
        fighters = desk.play.fighters(scene)
        desk.play.begin(f"The end of {scene.name}")
        scenes.end(desk.play, scene)
        for character in fighters:
            if character.extra:
                desk.remove(character)
        desk.intent.public_report = True
        told = log.logged([row for row in reversed(rows) if not row.undone], gm=False)
        return Recap(scene.name, scene.round, told)


class ShowScene(Reading):
    async def run(self, desk: Desk) -> Tracker:
        return tracker.tracker(desk.play, await lookup.scene(desk), gm=desk.is_gm)


class SetScene(Staging):
    paused: bool | None = None
    by_side: bool | None = None
    by_post: bool | None = None

    async def run(self, desk: Desk) -> None:
        scene, play = await lookup.scene(desk), desk.play
        if (self.paused, self.by_side, self.by_post) == (None, None, None):
            raise Refusal("Give by_side, by_post, or both.")
        play.begin(scene.name)
        if self.paused is not None:
            if self.paused == scene.paused:
                raise Refusal(f"This scene is {'already' if scene.paused else 'not'} paused.")
            scene.paused = self.paused
            desk.intent.repost = not self.paused
            if self.paused:
                play.note("Turns and actions wait for /scene resume.", "paused")
            else:
                play.note("Play goes on.", "resumed")
            up = [] if self.paused else [play.characters[member] for member in scene.current]
            desk.intent.pings = {one.player: f"{one.name} is up" for one in up if one.player}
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


class SetSituation(Staging):
    situation: Text
    target: Text = ""

    async def run(self, desk: Desk) -> None:
        clearing = fold(self.situation) in {"none", "clear"}
        names = [] if clearing else SITUATIONS.pick_many(self.situation)
        holders: list[Character | Scene] = [*await lookup.many(desk, self.target)]
        desk.play.begin("The situation changes")
        for holder in holders or [await lookup.scene(desk)]:
            latest = {situations.BY_NAME[n].group or n: n for n in [*holder.situation, *names]}
            holder.situation = [] if clearing else list(latest.values())
            whom = f"Against {holder}" if isinstance(holder, Character) else "For everyone"
            desk.play.note(f"{whom}: {', '.join(holder.situation) or 'nothing special'}.")


class Surprise(Rolling):
    gm_only = True
    offers_undo = True

    targets: Text = "party"
    by: Text = ""
    tn: Number | None = None

    async def run(self, desk: Desk) -> None:
        targets = await lookup.many(desk, self.targets)
        hider = await lookup.one(desk, self.by) if self.by else None
        desk.take_dice(self.dice, None)
        desk.play.begin("Surprise Test", cause=True)
        scenes.spring_ambush(desk.play, targets, hider, self.tn, self.given)


class SkipAhead(Staging):
    offers_undo = True

    target: Text
    dice: Text = ""

    async def run(self, desk: Desk) -> None:
        targets = await lookup.many(desk, self.target)
        desk.take_dice(self.dice, None)
        desk.play.begin("Time passes")
        for target in targets:
            scenes.skip_ahead(desk.play, target)


class Shift(Staging):
    async def run(self, desk: Desk) -> None:
        scene = await lookup.scene(desk) if lookup.scene_in_view(desk) else None
        outside = (
            entry.id for entry in desk.roster.values() if entry.links and entry.scene is None
        )
        affected = desk.play.fighters(scene) + await desk.load(outside)
        desk.play.begin("Things have changed")
        scenes.shift(desk.play, scene, [one for one in affected if one.has(UNIMPRESSED)])
        desk.play.note("Old taunts can work again, and the next horror is a new incident.")


class MarkBarrier(Staging):
    name: Name
    boxes: Annotated[int, Field(ge=-10, le=10)] = 1

    async def run(self, desk: Desk) -> None:
        scene = await lookup.scene(desk)
        desk.play.begin(self.name)
        mark_barrier(desk.play, scene, self.name, self.boxes)
