"""Setting out: each party gets a fresh copy of the site, in a scene of its own."""

from dataclasses import replace
from importlib import resources

from bot.context.context import Context
from bot.formats import site_files
from bot.rules import scenes
from bot.rules.core import belongings
from bot.rules.model.belongings import Item
from bot.rules.model.character import Character
from bot.rules.model.sites import Plan
from bot.rules.sites import visiting
from bot.usecases.scene import open_scene
from bot.usecases.sites import managing
from bot.usecases.visits import library

_TORCHES = 2
_FERRYWOMEN = ("Odda", "Berit", "Gunn", "Tove", "Ylva")


def site_file() -> bytes:
    return resources.files("bot.rules").joinpath("data", "adventure.toml").read_bytes()


def _with_a_free_ferrywoman(ctx: Context, plan: Plan) -> Plan:
    """Every party meets her at once, and a second in the campaign would be given a number."""
    taken = {entry.name for entry in ctx.work.listings.values()}
    usual = _FERRYWOMEN[0]
    name = next((name for name in _FERRYWOMEN if name not in taken), usual)
    foes = (x.model_copy(update={"name": name}) if x.name == usual else x for x in plan.foes)
    return plan.model_copy(update={"foes": tuple(foes)})


async def set_out(ctx: Context, hero: Character) -> None:
    play = ctx.play
    file = site_files.read(site_file(), ctx.tables, "")
    file = replace(file, plan=_with_a_free_ferrywoman(ctx, file.plan))
    scene = await open_scene(ctx, file.plan.name, or_beside=True)
    scene.gm = None
    scene.auto = scene.talk = True
    ctx.response.scene = scene.id
    site = await managing.add(ctx, file, await library.free_name(ctx, file.plan.name))
    scenes.join(play.unheard(), scene, hero)
    visiting.arrive(play, scene, site)
    play.note(f"{hero} sets out. No GM is needed: the foes play themselves.")
    torches = belongings.find(hero, "Torch")
    if lacking := max(0, _TORCHES - (torches.count if torches else 0)):
        belongings.receive(hero, Item(name="Torch", count=lacking))
        play.note(f"{hero} has brought {_TORCHES} torches.")
