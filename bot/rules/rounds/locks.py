"""Locks on doors and containers: finding one locked, and opening it."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.core import belongings, distance, prepared
from bot.rules.core.play import Play
from bot.rules.model.character import Character, Scene
from bot.rules.model.maps import DoorState
from bot.rules.model.sites import Container, Lock
from bot.rules.model.squares import Square
from bot.rules.rounds import battle_map


class Locked(NamedTuple):
    """A door or a container that is locked now."""

    name: str
    at: Square
    lock: Lock
    door: int | None = None


def on_door(play: Play, scene: Scene, door: int) -> Locked | None:
    """A door that the GM locked by hand has an ordinary lock, and no key."""
    _, ground = battle_map.require(play, scene)
    if ground.doors[door] is not DoorState.LOCKED:
        return None
    fitting = prepared.fitting_of(prepared.plan_of(play, scene), ground, door)
    lock = (fitting and fitting.lock) or Lock(tn=play.tables.numbers.lock_tn)
    first_leaf = prepared.rooms_of(play, scene).leaves(door)[0]
    return Locked("door", ground.squares_of(first_leaf)[0], lock, door)


def on_container(scene: Scene, container: Container) -> Locked | None:
    if not container.lock or container.at in prepared.progress_of(scene).unlocked:
        return None
    return Locked(container.name, container.at, container.lock)


def within_reach(play: Play, character: Character) -> Iterator[Locked]:
    """The one that was tried last comes first."""
    scene, here = play.scene_of(character), distance.square_of(character)
    if not (scene and here and play.map_of(scene)):
        return
    found = [on_door(play, scene, door) for door in battle_map.doors_beside(play, character)]
    found += [
        on_container(scene, container)
        for container in prepared.plain_containers(play, scene)
        if distance.touches(play, character, here, container.at, distance.reach(play))
    ]
    tried = {at: place for place, at in enumerate(prepared.progress_of(scene).tried_locks)}
    yield from sorted(filter(None, found), key=lambda locked: -tried.get(locked.at, -1))


def try_keys(play: Play, opener: Character, locked: Locked) -> bool:
    """Open it with its key, or else remember that it is locked. Returns whether it opened.

    Outside a fight, a key that anyone of the party has, or that is in its store, is at hand.
    """
    scene = play.scene_of(opener)
    assert scene
    holders: list[belongings.Holder] = [opener]
    if opener.is_of_the_party and not scene.round:
        holders += [*(x for x in play.fighters(scene) if x.is_of_the_party), play.party]
    key = locked.lock.key
    if key and any(belongings.find(holder, key) for holder in holders):
        play.note(f"{opener} unlocks the {locked.name} with the {key}.")
        release(play, scene, locked)
        return True
    if opener.is_of_the_party and scene.progress:
        earlier = (at for at in scene.progress.tried_locks if at != locked.at)
        scene.progress.tried_locks = [*earlier, locked.at]
    return False


def release(play: Play, scene: Scene, locked: Locked, state: DoorState = DoorState.CLOSED) -> None:
    """`state` is what a door is left in."""
    if locked.door is None:
        prepared.progress_of(scene).unlocked.append(locked.at)
        return
    for leaf in prepared.rooms_of(play, scene).leaves(locked.door):
        battle_map.set_door(play, scene, leaf, state)
