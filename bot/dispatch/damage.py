"""Setting damaged documents aside, so that each costs only itself.

A campaign cannot go on without its settings, tables, party or scenes, so those fall back on their
last good versions. A character leaves play until a GM restores it.
"""

import asyncio
import logging
from contextlib import suppress

from bot.context.caller import Caller
from bot.context.context import Context
from bot.dispatch import audit
from bot.rules.model.character import Character, Fighter, Scene
from bot.rules.model.dice import Dice
from bot.store import overview, set_aside, sites
from bot.store.database import Database
from bot.store.health import Stored
from bot.store.records import Listing
from bot.store.sql import Scope
from bot.usecases import sheet
from bot.views.journal_entry import IMAGES, Entry, digest

log = logging.getLogger(__name__)

_NAMES = {
    "settings": "The settings",
    "tables": "The tables",
    "party": "The party's clock, store and notes",
    "scene": "A scene",
    "site": "A site",
    "map": "A map",
    "entry": "An entry in the log",
    "before-images": "A step that could be undone",
}
_BLANK = {"map": "", "entry": Entry(by="Nobody").model_dump_json(), "before-images": None}


async def sweep(database: Database, campaign: int, dice: Dice) -> list[int]:
    """Returns the scenes that are running, if anything was set aside."""
    async with database.read() as sql:
        documents = await set_aside.documents(Scope(sql, campaign))
    if not (found := await asyncio.to_thread(audit.unreadable, documents)):
        return []
    async with database.write() as sql:
        store = Scope(sql, campaign)
        seen = await overview.read(sql, overview.Whence(campaign, campaign, 0, "", 0, None, None))
        taken = [one for one in found if await _set_aside(store, one, seen)]
        ctx = await Context.open(sql, Caller(0, campaign, campaign=campaign), dice)
        leaving = await ctx.work.load(one.id for one in taken if one.kind == "character")
        for scene_id in ctx.work.running:
            if scene := await ctx.work.load_scene(scene_id):
                _fit_to_its_fighters(ctx, scene)
        for character in leaving:
            sheet.dismiss(ctx, character)
        await ctx.work.save()
    log.warning("Set aside %d damaged records of campaign %d", len(taken), campaign)
    return ctx.work.running


async def _set_aside(store: Scope, stored: Stored, seen: overview.Overview) -> bool:
    good, name, player = await _last_good(store, stored), _NAMES.get(stored.kind, ""), None
    substitute = _BLANK.get(stored.kind, good or "{}")
    if stored.kind == "character":
        listed = seen.roster[stored.id]
        name, player, substitute = listed.name, listed.player, _to_dismiss(listed)
    elif stored.kind == "scene":
        blank = Scene(id=stored.id, name="Action Scene", incident=stored.id)
        scene = Scene.model_validate_json(good) if good else blank
        scene.ended = stored.id not in seen.scenes
        substitute = scene.model_dump_json()
    if replaced := await set_aside.replace(store, stored, substitute):
        await set_aside.keep(store, stored, name, player, good)
        if stored.kind == "site" and not good:
            await sites.delete(store, stored.id)
    return replaced


async def _last_good(store: Scope, stored: Stored) -> str | None:
    """The version that was last written if the journal has it, and otherwise the one before."""
    key = stored.kind, stored.id if stored.kind in {"character", "scene", "site"} else 0
    images = []
    for changes in await set_aside.changes_to(store, *key):
        with suppress(ValueError):
            images += [image for image in IMAGES.validate_json(changes) if image.key == key]
    versions = [doc for image in images for doc in (image.written, image.before) if doc]
    versions.sort(key=lambda doc: digest(doc) != images[0].after)
    return next((doc for doc in versions if audit.fault(stored.kind, doc) is None), None)


def _to_dismiss(listed: Listing) -> str:
    """Enough of a character for the rules to take out of its scene."""
    fighter = Fighter(scene=listed.scene, initiative=0) if listed.scene else None
    return Character(id=listed.id, name="Damaged", fighter=fighter).model_dump_json()


def _fit_to_its_fighters(ctx: Context, scene: Scene) -> None:
    """An earlier version of a scene may name a turn or a chase that is no more."""
    if scene.site not in ctx.play.sites:
        scene.site = None
    present = {one.id: one for one in ctx.play.fighters(scene)}
    for turn in (scene.current, *scene.suspended):
        turn[:] = [member for member in turn if member in present]
    runners = {key: one.runner for key, one in present.items() if one.runner}
    if {runner.quarry for runner in runners.values()} != {True, False}:
        scene.chase = None
    for one in present.values():
        if one.fighter and not scene.chase:
            one.fighter.runner = None
        elif one.runner and one.runner.follows not in runners:
            one.runner.follows = None
