"""A site as the players know it: the part of `projection` that is about its plan."""

from bot.rules.core import fog, prepared
from bot.rules.core.play import Play
from bot.rules.model.character import Scene
from bot.rules.model.sites import Container, Foe, Lock, Plan, Room, Stairs, Topic, Trap
from bot.rules.model.squares import Square
from bot.rules.model.visits import Progress, Remains, Site


def being_visited(play: Play) -> dict[int, Site]:
    """Each is built afresh from what is listed here, so a new part of a plan is kept from them."""
    return {
        site.id: Site.model_construct(
            id=site.id, plan=_plan(play, scene, site.plan), remains=_as_seen(scene)
        )
        for scene in play.scenes.values()
        if (site := play.sites.get(scene.site or 0)) and play.map_of(scene)
    }


def _as_seen(scene: Scene) -> Remains:
    """During a visit, they are the scene's."""
    assert scene.map
    return Remains(map=scene.map)


def _plan(play: Play, scene: Scene, plan: Plan) -> Plan:
    done, rooms = prepared.progress_of(scene), prepared.rooms_of(play, scene)
    entered, found = set(done.entered), set(done.found_traps)
    containers = prepared.plain_containers(play, scene)
    return Plan.model_construct(
        name=scene.name,
        rooms=tuple(
            Room(at=room.at, name=room.name, text=room.text)
            for room in plan.rooms
            if rooms.at(room.at) in entered
        ),
        foes=tuple(_person(foe) for foe in plan.foes if foe.at in _roles(play, done).values()),
        traps=tuple(
            Trap.model_construct(at=trap.at, name=trap.name, find=trap.find)
            for trap in plan.traps
            if trap.at in found
        ),
        containers=tuple(
            _container(box, done) for box in containers if fog.has_seen(play, scene, box.at)
        ),
        stairs=tuple(
            Stairs(at=stairs.at, name=stairs.name)
            for stairs in plan.stairs
            if fog.has_seen(play, scene, stairs.at)
        ),
    )


def _roles(play: Play, done: Progress) -> dict[int, Square]:
    """Of those in sight who can be talked to."""
    in_sight = (x for x in map(play.find, done.roles) if x and x.fighter and not x.offstage)
    roles = ((npc.id, prepared.role_of(play, npc)) for npc in in_sight)
    return {who: role.at for who, role in roles if role and role.topics}


def _person(foe: Foe) -> Foe:
    questions = tuple(Topic(ask=topic.ask, answer="", tn=topic.tn) for topic in foe.topics)
    return Foe(at=foe.at, name="Someone", template="Someone", topics=questions)


def _container(box: Container, done: Progress) -> Container:
    lock = Lock(tn=box.lock.tn) if box.lock and box.at in done.tried_locks else None
    items = box.items if box.at in done.opened else ()
    return Container(at=box.at, name=box.name, lock=lock, items=items)


def progress(play: Play, scene: Scene) -> Progress | None:
    if not (done := scene.progress):
        return None
    found = set(done.found_traps)
    spent = [at for at in done.spent_traps if at in found]
    as_known = {"woken": [], "resting": {}, "spent_traps": spent, "roles": _roles(play, done)}
    as_known["at_peace"] = []
    return done.model_copy(update=as_known)
