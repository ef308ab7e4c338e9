"""Doors, walls and the like, each with ten boxes of Barrier Durability."""

from bot.rules.core.play import Play
from bot.rules.model import limits
from bot.rules.model.character import Scene
from bot.rules.model.maps import DoorState
from bot.rules.model.outcomes import Outcome
from bot.rules.rounds import battle_map
from bot.text.names import fold
from bot.text.refusal import Refusal

BARRIER_BOXES = 10


def mark_barrier(play: Play, scene: Scene, name: str, boxes: int) -> None:
    """Mark boxes on a barrier, new or known. A negative number repairs it."""
    door, ground = battle_map.door_named(play, scene, name), play.map_of(scene)
    if ground and door is not None:
        name = battle_map.door_name(ground, door)
    name = next(
        (known for known in scene.barriers if fold(known) == fold(name)), name[: limits.NAME]
    )
    if name not in scene.barriers and len(scene.barriers) >= limits.BARRIERS:
        raise Refusal(f"A scene tracks {limits.BARRIERS} barriers. Bring one down first.")
    marked = max(0, min(BARRIER_BOXES, scene.barriers.get(name, 0) + boxes))
    if marked == BARRIER_BOXES:
        scene.barriers.pop(name, None)
        if door is not None:
            battle_map.set_door(play, scene, door, DoorState.BROKEN)
        play.note(f"{name} gives way, and the passage is open.", Outcome.DESTROYED)
    else:
        scene.barriers[name] = marked
        text = f"{name} has {marked} of {BARRIER_BOXES} boxes marked."
        play.note(text, Outcome.BARRIER_MARKED, amount=marked)
