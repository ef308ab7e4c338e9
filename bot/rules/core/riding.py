"""Riders and mounts. The Mounted condition says who rides what, and the rest follows from it.

The rider is the one who takes turns, moves and runs in a chase. `states.tidy` keeps the mount
under them.
"""

from bot.rules.core import distance, movement, space, support
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.bodies import Body, Size
from bot.rules.model.character import BYSTANDERS, Character
from bot.rules.model.motion import Stride
from bot.rules.model.sheet import Condition, Mount

_FIERCE = 2
"""The Unarmed Combat that tells a bear from a horse."""


def is_tame(creature: Character) -> bool:
    """Whether it is a beast of burden that has shown no fight."""
    has_attacked = creature.fighter is not None and creature.fighter.last_target is not None
    is_a_beast = creature.body is Body.FOUR_LEGGED and creature.size is Size.LARGE
    is_fierce = creature.terror_level or creature.rating("unarmed_combat") >= _FIERCE
    return is_a_beast and not (has_attacked or is_fierce)


def is_willing(mount: Character, rider: Character) -> bool:
    return mount.bystander or mount.team == rider.team


def is_free(mount: Character) -> bool:
    """Whether it is an NPC that neither carries nor rides anyone."""
    return mount.npc and not (mount.ridden or mount.has(c.MOUNTED))


def is_on_its_feet(character: Character) -> bool:
    return not (character.down or character.has(c.PRONE))


def movers(play: Play, named: list[Character]) -> list[Character]:
    """A mount goes with its rider, so to name it is to name them. Nobody is listed twice."""
    riders = (play.rider_of(character) or character for character in named)
    return list({rider.id: rider for rider in riders}.values())


def unseated(play: Play) -> list[Character]:
    """The riders who have just lost their seat, or whose mount has just gone down."""
    return [
        rider
        for rider in play.characters.values()
        if (mount := play.mount_of(rider)) and not (is_on_its_feet(rider) and is_on_its_feet(mount))
    ]


def follow(play: Play) -> None:
    """Part the pairs that have ended, and seat the new ones."""
    fighters = [character for character in play.characters.values() if character.fighter]
    for rider in fighters:
        if rider.fighter and rider.fighter.rides not in {None, _mounted_on(rider)}:
            _part(play, rider)
    for mount in fighters:
        if mount.ridden and play.mount_of(play.rider_of(mount) or mount) is not mount:
            _turn_loose(mount)
    for rider in fighters:
        if rider.has(c.MOUNTED) and not play.mount_of(rider):
            _seat(play, rider)


def call_back(play: Play, rider: Character, restored: Condition) -> None:
    """When a void gives a seat back, a mount that has run off returns to its rider."""
    mount = play.find(restored.other) if restored.is_a(c.MOUNTED) else None
    if not (mount and mount.fighter and rider.at and is_free(mount) and is_on_its_feet(mount)):
        return
    if not distance.within(play, rider, mount, distance.reach(play)):
        mount.fighter.at = rider.at
        mount.fighter.spread = []


def _mounted_on(rider: Character) -> int | None:
    seat = rider.condition(c.MOUNTED)
    return seat.other if seat else None


def _seat(play: Play, rider: Character) -> None:
    """A seat that the GM or a void has given is dropped again if nobody could take it."""
    assert rider.fighter
    mount = play.find(_mounted_on(rider))
    is_here = mount is not None and play.scene_of(mount) is play.scene_of(rider)
    is_possible = mount and is_here and is_free(mount) and is_on_its_feet(mount)
    if not (mount and mount.fighter and is_possible) or rider.ridden or rider.down:
        rider.conditions = [old for old in rider.conditions if not old.is_a(c.MOUNTED)]
        return
    rider.fighter.rides = mount.id
    mount.fighter.rider = rider.id
    mount.fighter.runner = None
    mount.fighter.ap = 0
    mount.fighter.holds_turn = False
    if mount.at and not (rider.runner and not rider.runner.on_map):
        rider.fighter.at = mount.at
        rider.fighter.spread = list(mount.fighter.spread)
    scene = play.scene_of(rider)
    assert scene
    for turn in (scene.current, *scene.suspended):
        if mount.id in turn and len(turn) > 1:
            turn.remove(mount.id)


def carry(play: Play, rider: Character) -> None:
    """Give a rider their mount's legs, and the mount its rider's place, pace, side and secrecy."""
    mount = play.mount_of(rider)
    if not (mount and mount.fighter and rider.fighter):
        return
    mount.in_tow = support.in_tow(play, mount)
    speed = movement.effective_speed(mount, play.tables, moving=True)
    rider.mount = Mount.model_construct(
        name=mount.name, speed=speed, stamina=mount.rating("stamina")
    )
    mount.fighter.at = distance.square_of(rider)
    mount.fighter.spread = list(rider.fighter.spread)
    mount.fighter.height = rider.fighter.height
    mount.fighter.acted = rider.fighter.acted
    mount.fighter.stride = rider.fighter.stride.model_copy()
    mount.fighter.in_the_wings = rider.fighter.in_the_wings
    mount.hidden = rider.hidden
    if mount.team != rider.team:
        mount.side = rider.team
    shared = (*c.PACE_OF, c.HIDDEN) if rider.npc else tuple(c.PACE_OF)
    own = [old for old in mount.conditions if not old.is_a(*shared)]
    mount.conditions = own + [x.model_copy(deep=True) for x in rider.conditions if x.is_a(*shared)]


def _part(play: Play, rider: Character) -> None:
    """The mount stays where it is, and the rider comes down beside it."""
    fighter = rider.fighter
    assert fighter
    mount = play.mount_of(rider)
    fighter.rides = None
    rider.mount = None
    if not (mount and mount.fighter):
        return
    _turn_loose(mount)
    if not rider.at:
        return
    mount.fighter.at = rider.at
    mount.fighter.spread = fighter.spread
    fighter.spread = []
    ground = play.ground_of(rider)
    busy = space.taken(play, rider)
    holder = play.find(hold.other) if (hold := rider.condition(*c.HOLDS)) else None
    near = (holder and holder.at) or rider.at
    free = sorted(space.beside(ground, mount.squares) - busy)
    nearest = min(free, key=lambda square: squares.feet_between(near, square), default=None)
    fighter.at = nearest or ground.free_near(rider.at, busy)
    if fighter.at:
        space.make_room(play, rider)


def _turn_loose(mount: Character) -> None:
    """A tame beast with no rider takes no part, so that it keeps no fight going."""
    assert mount.fighter
    mount.fighter.rider = None
    mount.fighter.stride = Stride()
    mount.conditions = [old for old in mount.conditions if not old.is_a(*c.PACE_OF)]
    if is_tame(mount):
        mount.side = BYSTANDERS
