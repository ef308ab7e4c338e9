"""/map."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from typing import Annotated, ClassVar

from pydantic import Field

from bot.context import introductions, lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To, reply
from bot.context.request import Reading, Request, Sender, Text, Upload, UseCase, Voice, Who
from bot.context.unit_of_work import UnitOfWork
from bot.formats import map_files, map_grid
from bot.formats.map_files import MapFile
from bot.rules.core import fog
from bot.rules.core.play import Play
from bot.rules.ground import cache
from bot.rules.model import limits
from bot.rules.model.character import Scene
from bot.rules.model.light import Light, Lingering
from bot.rules.model.maps import DoorState, Height, Terrain
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Name
from bot.rules.rounds import battle_map, locks, painted_light
from bot.store import maps
from bot.store.offer import Offer
from bot.text.names import fold, index_of, quoted
from bot.text.refusal import Refusal
from bot.usecases import encounters, looking, map_library, unused
from bot.usecases.forecast import request as forecast
from bot.usecases.scene import Staging, bring_on, open_scene
from bot.views import site_pages
from bot.views.journal_entry import Heard
from bot.views.map_view import MapView
from bot.views.reports import Page
from bot.views.viewer import GM, TABLE

Across = Annotated[int, Field(ge=1, le=limits.MAP_SQUARES)]


def _square(text: str) -> Square:
    if not (square := Square.named(text)):
        raise Refusal(f"{quoted(text)} is not a square. Name one like C3, as /map show does.")
    return square


def _how_it_was_read(file: MapFile) -> list[str]:
    """What the GM should know of a file that can mean two things."""
    doors = cache.floor_plan(file.layout).layout.doors
    if not (windows := sum(door.state is DoorState.WINDOW for door in doors)):
        return []
    read = "1 open portal was read as a window"
    if windows > 1:
        read = f"{windows} open portals were read as windows"
    return [f"{read}: sight passes, and walkers do not. /map door state:open makes one a door."]


class SaveMap(Upload):
    sender = Sender.GM
    voice = Voice.GM
    offers_undo = True
    most_bytes: ClassVar[int] = limits.MAP_BYTES

    content: bytes = b""
    grid: Text = ""
    name: Name | None = None
    columns: Across | None = None
    rows: Across | None = None

    def read(self, work: UnitOfWork) -> UseCase:
        if self.content and self.grid:
            raise Refusal("That gives both a file and a grid. Leave one out.")
        if (self.columns or self.rows) and not self.content:
            raise Refusal("Only a picture takes columns and rows. Send one, or leave them out.")
        file = None
        if self.content:
            file = map_files.read(self.content, self.columns, self.rows)
        elif self.grid:
            file = MapFile.of(map_grid.read(re.sub(r"[ |]+", "\n", self.grid)))
        if file:
            cache.floor_plan(file.layout)
        return partial(self.take, file)

    async def keep(self, file: MapFile, ctx: Context, name: str | None) -> str:
        saved = ctx.play.party.maps
        if name is None:
            numbered = (f"Map {n}" for n in range(1, limits.MAPS + 2) if f"Map {n}" not in saved)
            name = next((old for old, key in saved.items() if key == file.key), next(numbered))
        name = next((old for old in saved if fold(old) == fold(name)), name)
        if saved.get(name, file.key) != file.key:
            raise Refusal(f"A map is saved as {name}. Choose another name, or use /map delete.")
        if name not in saved and len(saved) >= limits.MAPS:
            raise Refusal(f"A campaign keeps {limits.MAPS} maps. Make room with /map delete.")
        saved[name] = file.key
        await maps.save(ctx.work.store, file.key, *file)
        return name

    async def take(self, file: MapFile | None, ctx: Context) -> Posts:
        if not file:
            raise Refusal("Send a file, or type a grid.")
        name = await self.keep(file, ctx, self.name)
        ctx.play.begin(f"The map {name} is saved")
        advice = "Use it with /scene start, /map start or /map stage."
        return Page(f"{name} is saved", [advice, *_how_it_was_read(file)])


class StartMap(SaveMap):
    voice = Voice.SCENE

    map: Text = ""

    async def take(self, file: MapFile | None, ctx: Context) -> Posts:
        if not (file or self.map):
            raise Refusal("Name a map, such as Bridge, or send one as the file.")
        name = self.map
        if file:
            name = await self.keep(file, ctx, self.name or self.map[: limits.NAME] or None)
        has_one = lookup.nearest_scene(ctx) or ctx.work.running
        scene = await lookup.scene(ctx) if has_one else await open_scene(ctx, "Action Scene")
        # The file, and the map's name, are the GM's alone.
        ctx.response.scene, ctx.response.discreet = scene.id, True
        ctx.play.begin_for_all("A map is laid")
        await map_library.lay(ctx, scene, name)
        bring_on(ctx, scene, ctx.play.fighters(scene))
        if not all(one.at for one in ctx.play.fighters(scene)):
            ctx.play.note("The GM puts fighters on its squares with /scene place.")
        view = await map_library.seen_by(ctx, scene, GM)
        remarks = _how_it_was_read(file) if file else []
        view = view._replace(ground=[*remarks, *view.ground])
        return Post(To.GM, view.whole(), ShowMap(scene=scene.id).ways_to_look(view.whole()))


class ShowMap(Reading):
    sender = Sender.PLAYER

    scene: int | None = None
    public: bool = False
    mover: int = 0
    """For a panel's Map: whose ranges and choices are drawn."""
    look: looking.Look | None = None
    """By default, a GM sees the whole map and a player the action."""

    async def run(self, ctx: Context) -> Post:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        if self.public:
            return Post(To.TABLE, await map_library.seen_by(ctx, scene, TABLE))
        view = await map_library.seen_by(ctx, scene, ctx.viewer, self.mover)
        view = (self.look or looking.Look(whole=ctx.asker.is_gm)).at(view)
        offers = self.model_copy(update={"scene": scene.id}).ways_to_look(view)
        if ctx.asker.is_gm and scene.progress:
            offers += self._rooms(ctx, scene)
        return reply(view, *offers, replaces=self.look is not None)

    def _rooms(self, ctx: Context, scene: Scene) -> Iterator[Offer]:
        for number, label in site_pages.room_labels(ctx.play, scene).items():
            look = looking.Look(corners=site_pages.around_room(ctx.play, scene, number))
            closer = self.model_copy(update={"scene": scene.id, "look": look})
            yield Offer.of(label, closer).listed_in("Look at a room…")

    def ways_to_look(self, view: MapView) -> list[Offer]:
        return looking.offers(view, lambda look: self.model_copy(update={"look": look}))


class SetDoor(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE
    offers_undo = True

    at: Text
    state: DoorState = DoorState.OPEN
    character: Who = ""
    door: int | None = None

    async def run(self, ctx: Context) -> Posts:
        play, by_hand = ctx.play, bool(self.character) or not ctx.asker.is_gm
        opener = await lookup.actor(ctx, self.character, acting=True) if by_hand else None
        ctx.response.in_scene_of(*filter(None, [opener]))
        scene = await lookup.scene(ctx, ctx.response.scene)
        ctx.response.scene, (_, ground) = scene.id, battle_map.require(play, scene)
        if self.door is None:
            doors = ground.doors_at(_square(self.at), secret_too=True)
        else:
            doors = [self.door]
        if opener:
            doors = [door for door in doors if door in battle_map.doors_beside(play, opener)]
        if not doors:
            whose = f" within {opener}'s reach" if opener else ""
            raise Refusal(f"There is no door{whose} at {quoted(self.at)}. /map show lists them.")
        door = next((one for one in doors if ground.doors[one] is not self.state), None)
        if door is None:
            raise Refusal(f"That door is {self.state} already.")
        name = battle_map.door_name(ground, door)
        if opener:
            verb = "opens" if self.state is DoorState.OPEN else "closes"
            play.begin(f"{opener} {verb} the {name[0].lower()}{name[1:]}", opener)
            if locked := self.state is DoorState.OPEN and locks.on_door(play, scene, door):
                locks.try_keys(play, opener, locked)
            battle_map.work_door(play, opener, door, self.state)
        else:
            play.begin_for_all(f"{name}: {self.state}")
            battle_map.set_door(play, scene, door, self.state)
            unseen = not any(fog.has_seen(play, scene, at) for at in ground.squares_of(door))
            is_secret = DoorState.SECRET in {self.state, ground.doors[door]}
            if unseen or is_secret or self.state is DoorState.LOCKED:
                ctx.response.heard = Heard.NOTHING
                return await introductions.introduce_aloud(ctx)
        return None


class Brush(StrEnum):
    """Each terrain, and what can lie over it."""

    FLOOR = Terrain.FLOOR.value
    ROUGH = Terrain.ROUGH.value
    WATER = Terrain.WATER.value
    DROP = Terrain.DROP.value
    LOW = Terrain.LOW.value
    WALL = Terrain.WALL.value
    RAISED = Terrain.RAISED.value
    GOOD_LIGHT = "good light"
    DIM_LIGHT = "dim light"
    DARKNESS = "darkness"
    SCENES_LIGHT = "the scene's light"
    CAMPFIRE = "campfire"
    SMOKE = "smoke"
    FIRE = "fire"
    CLEAR_AIR = "clear air"


_OVER_TERRAIN: dict[Brush, Callable[[Play, Scene, tuple[Square, Square]], None]] = {
    Brush.GOOD_LIGHT: partial(painted_light.set_light, light=Light.GOOD),
    Brush.DIM_LIGHT: partial(painted_light.set_light, light=Light.DIM),
    Brush.DARKNESS: partial(painted_light.set_light, light=Light.DARK),
    Brush.SCENES_LIGHT: partial(painted_light.set_light, light=None),
    Brush.CAMPFIRE: painted_light.add_campfire,
    Brush.SMOKE: partial(painted_light.add_patch, kind=Lingering.SMOKE),
    Brush.FIRE: partial(painted_light.add_patch, kind=Lingering.FIRE),
    Brush.CLEAR_AIR: painted_light.clear_air,
}


class Paint(Staging):
    voice = Voice.GM
    offers_undo = True

    terrain: Brush
    at: Text
    feet: Height | None = None

    async def run(self, ctx: Context) -> list[Post]:
        scene = await lookup.scene(ctx)
        ctx.response.scene = scene.id
        first, *rest = re.split(r"\s*(?:[:–-]|\bto\b)\s*", self.at, maxsplit=1)
        ctx.play.begin(f"{self.at} is painted: {self.terrain}")
        corners = _square(first), _square(rest[0] if rest else first)
        if paint := _OVER_TERRAIN.get(self.terrain):
            unused.refuse(ctx, self, "feet", why="only raised ground has a height")
            paint(ctx.play, scene, corners)
        else:
            battle_map.paint(ctx.play, scene, corners, Terrain(self.terrain), self.feet or 0)
        news = await introductions.introduce_aloud(ctx)
        view = (await map_library.seen_by(ctx, scene, GM)).whole()
        return [*news, reply(view, *ShowMap(scene=scene.id).ways_to_look(view))]


class Fog(StrEnum):
    ON = "on"
    OFF = "off"
    RESET = "reset"


class SetFog(Staging):
    offers_undo = True

    state: Fog

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx)
        ctx.response.scene = scene.id
        ctx.play.begin_for_all(f"The fog is {self.state}")
        battle_map.set_fog(
            ctx.play, scene, on=self.state is not Fog.OFF, forget=self.state is Fog.RESET
        )


class EndMap(Staging):
    offers_undo = True

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx)
        ctx.response.scene = scene.id
        battle_map.require(ctx.play, scene)
        ctx.play.begin_for_all("The map is put away, and the ground is open")
        battle_map.lay(ctx.play, scene, None)


class StageMap(Staging):
    voice = Voice.GM
    offers_undo = True

    encounter: Text
    map: Text

    async def run(self, ctx: Context) -> Post:
        encounter, name = (
            encounters.index(ctx).pick(self.encounter),
            map_library.index(ctx).pick(self.map),
        )
        staged = ctx.play.party.staged_maps
        waiting = encounters.index(ctx).search("")
        ctx.play.party.staged_maps = {k: v for k, v in staged.items() if k in waiting} | {
            encounter: name
        }
        ctx.play.begin(f"{encounter} is staged on {name}")
        page = Page(f"{encounter} is staged on {name}", ["/npc launch lays the map."])
        return Post(To.CALLER, page, [forecast.offer(encounter)])


class DeleteMap(Staging):
    voice = Voice.GM
    offers_undo = True

    map: Text

    async def run(self, ctx: Context) -> Page:
        party = ctx.play.party
        name = index_of("saved map", party.maps).pick(self.map)
        del party.maps[name]
        party.staged_maps = {key: one for key, one in party.staged_maps.items() if one != name}
        ctx.play.begin(f"The map {name} is deleted")
        return Page(f"{name} is deleted", ["A scene that is on it keeps it."])
