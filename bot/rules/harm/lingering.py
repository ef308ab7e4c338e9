"""Smoke and fire that stay on squares for some rounds."""

from collections.abc import Collection
from collections.abc import Set as AbstractSet
from functools import reduce

from bot.rules.core import distance, fog, states
from bot.rules.core.play import Play
from bot.rules.ground.ground import OPEN
from bot.rules.harm import hazards
from bot.rules.model import causes, limits, squares
from bot.rules.model import conditions as c
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Gait
from bot.rules.model.light import Lingering, Patch
from bot.rules.model.sheet import Hazard
from bot.rules.model.squares import FEET, Point, Square
from bot.rules.model.vocabulary import DamageType, Level

_FIRE = Hazard(name="Fire", physical=Level.MINOR, type=DamageType.FIRE)
_OVERHEAD = {Gait.LEAP, Gait.FLY, Gait.THROWN}


def put_down(play: Play, scene: Scene, kind: Lingering, area: list[Square], middle: Point) -> None:
    """Cover those of the squares that can hold it. Past the limit, the oldest patch gives way."""
    ground = play.map_of(scene) or OPEN
    fit = [at for at in area if ground.holds(at) or (kind is Lingering.SMOKE and ground.drop(at))]
    if kind is Lingering.FIRE:
        fit = [at for at in fit if not ground.is_water(at)]
    if fit:
        fit.sort(key=lambda at: squares.feet_between(middle, at))
        rounds = play.number("lingering_rounds")
        patch = Patch(
            kind=kind, squares=fit[: limits.PATCH_SQUARES], rounds=rounds, cause=play.cause()
        )
        scene.patches = [*scene.patches, patch][-limits.PATCHES :]
        fog.lift(play, scene)


def burst(play: Play, scene: Scene, kind: Lingering, center: Point) -> None:
    """From a vessel: as far as a blast is whole, and not through walls."""
    ground = play.map_of(scene) or OPEN
    yards = play.number("blast_yards")
    radius = min(3 * yards, limits.LIGHT_FEET) // FEET + 1
    x, y = squares.nearest(center)
    offsets = range(-radius, radius + 1)
    around = (Square(x + across, y + down) for down in offsets for across in offsets)
    near = (at for at in around if squares.yards(squares.feet_between(center, at)) <= yards)
    put_down(play, scene, kind, [at for at in near if ground.is_clear(center, at)], center)


def clear(scene: Scene, area: Collection[Square]) -> None:
    for patch in scene.patches:
        patch.squares[:] = [at for at in patch.squares if at not in area]
    scene.patches = [patch for patch in scene.patches if patch.squares]


def cross(play: Play, mover: Character, gait: Gait, path: Collection[Square] = ()) -> None:
    """Fire burns someone who has come this way, with any mount and anyone whom they drag.

    Through the air, only where they land counts.
    """
    scene = play.scene_of(mover)
    if not (scene and scene.patches):
        return
    for victim in filter(None, (mover, play.mount_of(mover), *states.held_by(play, mover))):
        _burn(play, scene, victim, {*(() if gait in _OVERHEAD else path), *victim.squares})


def _burn(play: Play, scene: Scene, victim: Character, touched: AbstractSet[Square]) -> None:
    """At most once a round."""
    in_rounds = play.turns_of(victim) is not None
    if victim.incorporeal or not victim.alive or (in_rounds and victim.has(c.SCORCHED)):
        return
    fires = [
        x for x in scene.patches if x.kind is Lingering.FIRE and not touched.isdisjoint(x.squares)
    ]
    if not fires:
        return
    if in_rounds:
        states.gain(play, victim, c.SCORCHED)
    play.note(f"{victim} is in the fire.")
    with play.following(reduce(causes.either, (fire.cause for fire in fires))):
        hazards.expose(play, victim, _FIRE)


def end_round(play: Play, scene: Scene) -> None:
    """Fire burns whoever stands in it, and then every patch is a round older."""
    for victim in play.fighters(scene):
        if scene.patches and distance.square_of(victim):
            _burn(play, scene, victim, {*victim.squares})
        states.lose(play, victim, c.SCORCHED)
    scene.patches = [
        patch.model_copy(update={"rounds": patch.rounds - 1})
        for patch in scene.patches
        if patch.rounds > 1
    ]
