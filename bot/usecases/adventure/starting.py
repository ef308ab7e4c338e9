"""Setting out: each party gets a fresh copy of the site, in a scene of its own."""

from importlib import resources

from bot.context.context import Context
from bot.formats import site_files
from bot.rules import scenes
from bot.rules.core import belongings, flames
from bot.rules.model.belongings import Item
from bot.rules.model.character import Character
from bot.rules.sites import visiting
from bot.usecases.scene import open_scene
from bot.usecases.sites import managing
from bot.usecases.visits import library

_TORCHES = 2


def site_file() -> bytes:
    return resources.files("bot.rules").joinpath("data", "adventure.toml").read_bytes()


async def set_out(ctx: Context, hero: Character) -> None:
    play = ctx.play
    file = site_files.read(site_file(), ctx.tables, "")
    scene = await open_scene(ctx, file.plan.name)
    scene.gm = None
    scene.auto = scene.talk = True
    ctx.response.scene = scene.id
    site = await managing.add(ctx, file, await library.free_name(ctx, file.plan.name))
    scenes.join(play.unheard(), scene, hero)
    visiting.arrive(play, scene, site)
    play.note(f"{hero} sets out. No GM is needed: the foes play themselves.")
    if not flames.carried_by(hero):
        belongings.receive(hero, Item(name="Torch", count=_TORCHES))
        play.note(f"{hero} has brought {_TORCHES} torches.")
