"""Changing a site's plan, while what the party has done there stands."""

from collections.abc import Iterable

from bot.rules.core import prepared
from bot.rules.core.play import Play
from bot.rules.ground.floor_plan import FloorPlan
from bot.rules.model.character import Scene
from bot.rules.model.maps import DoorState, SceneMap
from bot.rules.model.sites import Part, Plan
from bot.rules.model.squares import Square
from bot.rules.model.visits import Remains, Site
from bot.rules.rounds import battle_map
from bot.rules.sites import stocking, visiting


def untouched(plan: Plan, floor: FloorPlan, drawn: SceneMap) -> Remains:
    """A site on this map, as it is before anyone comes."""
    doors = stocking.fitted(plan, floor)
    return Remains(map=SceneMap(key=drawn.key, name=drawn.name, doors=doors, fog=floor.layout.fog))


def replan(play: Play, site: Site, plan: Plan) -> Site:
    """What is new or changed in the plan starts afresh, and all else stays as it was left."""
    scene = visiting.as_it_stands(play, site)
    _, ground = battle_map.require(play, scene)
    stocking.check(plan, ground.plan)
    _forget_what_changed(scene, site.plan, plan)
    before, after = (stocking.fitted(x, ground.plan) for x in (site.plan, plan))
    was_locked, is_locked = (_locked_doors(x, ground.plan) for x in (site.plan, plan))
    play.sites[site.id] = site.model_copy(update={"plan": plan})
    for door in sorted({*before, *after}):
        now = after.get(door, DoorState.CLOSED)
        if before.get(door) is not after.get(door):
            battle_map.set_door(play, scene, door, now)
        elif (door in was_locked) != (door in is_locked) and ground.doors[door] is not now:
            found = DoorState.LOCKED if door in is_locked else DoorState.CLOSED
            battle_map.set_door(play, scene, door, found)
    if plan.light is not site.plan.light:
        visiting.set_light(scene, plan.light)
    if not visiting.visitor_of(play, site):
        play.sites[site.id] = Site(id=site.id, plan=plan, remains=visiting.remains_in(scene))
    return play.sites[site.id]


def _locked_doors(plan: Plan, floor: FloorPlan) -> set[int]:
    return {door for x in plan.doors if x.lock for door in stocking.leaves_at(floor, x.at)}


def _forget_what_changed(scene: Scene, old: Plan, new: Plan) -> None:
    progress = prepared.progress_of(scene)
    for marks, was, now, fields in (
        (progress.woken, old.foes, new.foes, {"template"}),
        (progress.found_traps, old.traps, new.traps, set()),
        (progress.spent_traps, old.traps, new.traps, {"fall", "wound", "poison"}),
        (progress.found_containers, old.containers, new.containers, set()),
        (progress.unlocked, old.containers, new.containers, {"lock"}),
        (progress.opened, old.containers, new.containers, {"items"}),
        (progress.emptied, old.containers, new.containers, {"items"}),
    ):
        same = _by_square(was, fields) & _by_square(now, fields)
        marks[:] = [at for at in marks if at in {square for square, _ in same}]


def _by_square(parts: Iterable[Part], fields: set[str]) -> set[tuple[Square, str]]:
    return {(part.at, part.model_dump_json(include=fields)) for part in parts}
