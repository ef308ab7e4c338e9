"""What the GM has prepared on a scene's map, as it stands now."""

from collections.abc import Iterator

from bot.rules.core.play import Play
from bot.rules.ground import rooms
from bot.rules.ground.mapped import Mapped
from bot.rules.ground.rooms import Rooms
from bot.rules.model.character import Character, Scene
from bot.rules.model.sites import Container, Fitting, Foe, Plan, Room, Trap
from bot.rules.model.squares import Square
from bot.rules.model.visits import Progress


def plan_of(play: Play, scene: Scene | None) -> Plan:
    """A plain map's is empty."""
    site = play.sites.get(scene.site or 0) if scene else None
    return site.plan if site else Plan.model_construct(name="")


def progress_of(scene: Scene | None) -> Progress:
    """For a scene that is not being explored, a blank that is not kept."""
    return scene.progress if scene and scene.progress else Progress()


def rooms_of(play: Play, scene: Scene) -> Rooms:
    ground = play.map_of(scene)
    assert ground
    return rooms.of(ground.plan)


def described_rooms(play: Play, scene: Scene) -> dict[int, Room]:
    """Those that the GM has said anything of, by number."""
    found = rooms_of(play, scene)
    return {number: room for room in plan_of(play, scene).rooms if (number := found.at(room.at))}


def unwoken(play: Play, scene: Scene) -> list[Foe]:
    woken = set(progress_of(scene).woken)
    return [foe for foe in plan_of(play, scene).foes if foe.at not in woken]


def role_of(play: Play, npc: Character) -> Foe | None:
    """What the plan says of an NPC who has come out of it with a part to play."""
    scene = play.scene_of(npc)
    at = progress_of(scene).roles.get(npc.id)
    return next((foe for foe in plan_of(play, scene).foes if foe.at == at), None) if at else None


def sleepers(play: Play, scene: Scene | None) -> list[Square]:
    """Where those stand who are not in the scene, and whom a walker would stop for."""
    if not (scene and scene.progress):
        return []
    resting = (berth.at for berth in scene.progress.resting.values() if not berth.unremarkable)
    return [*(foe.at for foe in unwoken(play, scene)), *resting]


def armed_traps(play: Play, scene: Scene | None) -> Iterator[Trap]:
    spent = set(progress_of(scene).spent_traps) if scene and scene.site else ()
    return (trap for trap in plan_of(play, scene).traps if trap.at not in spent)


def traps_known_to(play: Play, walker: Character) -> list[Trap]:
    """The armed ones. A site's own people know them all."""
    scene = play.scene_of(walker)
    if not (scene and scene.site and scene.progress):
        return []
    found = set(scene.progress.found_traps)
    return [x for x in armed_traps(play, scene) if x.at in found or not walker.is_of_the_party]


def traps_unknown_to(play: Play, walker: Character) -> set[Square]:
    scene = play.scene_of(walker)
    if not (scene and scene.site and scene.progress and walker.is_of_the_party):
        return set()
    return {trap.at for trap in armed_traps(play, scene)} - set(scene.progress.found_traps)


def plain_containers(play: Play, scene: Scene | None) -> Iterator[Container]:
    """All but those that are hidden still."""
    found = progress_of(scene).found_containers
    return (x for x in plan_of(play, scene).containers if not x.secret or x.at in found)


def fitting_of(plan: Plan, ground: Mapped, door: int) -> Fitting | None:
    if not plan.doors:
        return None
    leaves = rooms.of(ground.plan).leaves(door)
    return next((x for x in plan.doors if rooms.door_at(ground.plan, x.at) in leaves), None)
