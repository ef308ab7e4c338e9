"""The maps that a campaign can use, and laying one or looking at one."""

from bot.context import portraits
from bot.context.context import Context
from bot.formats import map_grid
from bot.formats.map_files import MapFile
from bot.rules.ground import cache
from bot.rules.model.character import Scene
from bot.rules.model.maps import SceneMap
from bot.rules.rounds import battle_map
from bot.store import maps
from bot.text.names import Index, fold, index_of
from bot.text.refusal import Refusal
from bot.views import battle_map as map_views
from bot.views.map_view import MapView
from bot.views.viewer import Viewer


def index(ctx: Context) -> Index[str]:
    saved = ctx.play.party.maps
    stock = [name for name in map_grid.ready_made() if fold(name) not in set(map(fold, saved))]
    return index_of("map", [*saved, *stock], "/map save adds your own.")


async def stored(ctx: Context, key: str, name: str) -> MapFile:
    if not (layout := await maps.layout(ctx.work.store, key)):
        raise Refusal(
            f"The file for {name} is missing. Import the rest of its export, or resend it."
        )
    await ctx.work.admit_layout(key, layout)
    return MapFile(layout, await maps.picture(ctx.work.store, key))


async def file_of(ctx: Context, text: str) -> MapFile:
    """A saved map, or a ready-made one."""
    name = index(ctx).pick(text)
    if not (key := ctx.play.party.maps.get(name)):
        # A copy, so that no later version's drawing of it moves a wall in mid-fight.
        file = MapFile.of(map_grid.read(map_grid.ready_made()[name]))
        await maps.save(ctx.work.store, key := file.key, *file)
    return await stored(ctx, key, name)


async def lay(ctx: Context, scene: Scene, text: str) -> None:
    name, file = index(ctx).pick(text), await file_of(ctx, text)
    key = ctx.play.party.maps.get(name) or file.key
    has_fog = cache.floor_plan(file.layout).layout.fog
    battle_map.lay(ctx.play, scene, SceneMap(key=key, name=name, fog=has_fog))


async def seen_by(ctx: Context, scene: Scene, viewer: Viewer, mover: int = 0) -> MapView:
    """`mover` is whose ranges and choices are drawn. By default, it is whoever is up."""
    known = ctx.known(viewer)
    if not map_views.has_a_picture(known, scene):
        raise Refusal("Nobody has a place yet. A GM uses /scene place, or /map start.")
    picture = await maps.picture(ctx.work.store, scene.map.key) if scene.map else b""
    faces = await portraits.of(ctx, known.play.fighters(known.scene(scene)))
    return map_views.view(known, scene, picture, mover, faces)
