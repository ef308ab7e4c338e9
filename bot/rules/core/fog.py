"""What the party has seen of a map, and which NPCs it can see now."""

from collections.abc import Collection
from functools import reduce
from operator import or_

import numpy as np

from bot.rules.core import prepared, sight
from bot.rules.core.play import Play
from bot.rules.ground import bitmaps, lighting
from bot.rules.ground.ground import Ground
from bot.rules.ground.lighting import Eye, Lighting
from bot.rules.ground.mapped import Mapped
from bot.rules.model.character import PARTY, Character, Glimpse, Scene
from bot.rules.model.conditions import HIDDEN
from bot.rules.model.light import Light
from bot.rules.model.squares import Square


def seen_in(play: Play, scene: Scene | None) -> int | None:
    """None where there is no fog."""
    has_fog = scene and scene.map and scene.map.fog and play.map_of(scene)
    return int(scene.map.seen, 16) if has_fog and scene and scene.map else None


def has_seen(play: Play, scene: Scene, square: Square) -> bool:
    """Whether the party has seen a square, as it has any where there is no fog."""
    seen, ground = seen_in(play, scene), play.map_of(scene)
    return seen is None or ground is None or ground.has_seen(seen, square)


def lift(play: Play, scene: Scene | None) -> None:
    """Bring up to date what the party has seen of a scene, and whom it sees and knows."""
    if not scene:
        return
    present = play.fighters(scene)
    ground, seen = play.map_of(scene), seen_in(play, scene)
    shown = 0
    can_hide = _can_hide(play, scene)
    if ground and can_hide:
        shown = _seen_by(ground, sight.lighting_of(play, scene), _eyes(play, scene))
    if scene.map and seen is not None:
        scene.map.seen = f"{seen | shown:x}"
        if shown & ~seen:
            scene.map.uncovered_on = scene.turn
    if ground and scene.map and scene.map.doors_as_last_seen:
        scene.map.doors_as_last_seen = {
            door: state
            for door, state in scene.map.doors_as_last_seen.items()
            if can_hide and not any(ground.has_seen(shown, at) for at in ground.squares_of(door))
        }
    for npc in present:
        assert npc.fighter
        in_fog = False
        if ground and can_hide and can_be_missed(npc) and not npc.runner:
            shows = any(ground.has_seen(shown, at) for at in npc.squares)
            is_out_of_sight = npc.at is not None and not shows
            if is_out_of_sight and npc.at and seen is None:  # With no fog, walls hide nobody.
                is_out_of_sight = _is_shrouded(play, scene, npc.at)
            in_fog = npc.fighter.in_the_wings or is_out_of_sight
        _set_in_fog(play, npc, in_fog=in_fog)


def is_in_sight(play: Play, scene: Scene, square: Square) -> bool:
    """Whether the party sees a square now, as it does any where nothing can be hidden."""
    if not (play.map_of(scene) and _can_hide(play, scene)):
        return True
    if seen_in(play, scene) is None:  # With no fog, walls hide nothing.
        return not _is_shrouded(play, scene, square)
    return bool(in_sight(play, scene, [square]))


def in_sight(play: Play, scene: Scene, squares: Collection[Square]) -> set[Square]:
    """Those of a map's squares that someone of the party can see, fog or no fog."""
    ground = play.map_of(scene)
    if not (ground and squares):
        return set()
    seen = _seen_by(ground, sight.lighting_of(play, scene), _eyes(play, scene))
    return {square for square in squares if ground.has_seen(seen, square)}


def _can_hide(play: Play, scene: Scene | None) -> bool:
    """Whether the scene's map has fog, darkness or smoke for a foe to be lost in."""
    if not (scene and play.map_of(scene)):
        return False
    if seen_in(play, scene) is not None:
        return True
    lit = sight.lighting_of(play, scene)
    return lit.has_darkness


def _is_shrouded(play: Play, scene: Scene, square: Square) -> bool:
    """Whether the party would miss a square even if there were no walls."""
    ground = play.map_of(scene)
    assert ground
    lit = sight.lighting_of(play, scene)
    eyes = _eyes(play, scene)
    if not eyes:
        return sight.light_on(play, scene, square) is Light.DARK
    there = np.array([square])
    return not any(lighting.sees(ground, lit, eye, there, walls=False)[0] for eye in eyes)


def _eyes(play: Play, scene: Scene) -> list[Eye]:
    party = [fighter for fighter in play.fighters(scene) if fighter.is_of_the_party]
    awake = [fighter for fighter in party if not fighter.down] or party
    return [sight.eye_of(fighter) for fighter in awake if fighter.at]


def _seen_by(ground: Mapped, lit: Lighting, eyes: list[Eye]) -> int:
    return reduce(or_, (lighting.field_of_view(ground, lit, eye) for eye in eyes), 0)


def lighting_as_seen(play: Play, scene: Scene) -> Lighting:
    """A scene's lighting, with nothing in it that the party cannot tell from where it stands."""
    lit = sight.lighting_of(play, scene)
    ground = play.map_of(scene)
    has_fires = lit.fire or (scene.map and scene.map.lamps)
    if not ground or (lit.is_plain and not has_fires):
        return lit
    eyes = _eyes(play, scene)
    in_line = _seen_by(ground, lit, [eye._replace(sees_in_dark=True) for eye in eyes])
    shows = _where_smoke_shows(ground, lit, eyes, seen_in(play, scene)) if lit.smoke else 0
    return lit._replace(
        smoke=frozenset(at for at in lit.smoke if ground.has_seen(shows, at)),
        fire=frozenset(at for at in lit.fire if ground.has_seen(in_line, at)),
        known=in_line,
    )


def _where_smoke_shows(ground: Mapped, lit: Lighting, eyes: list[Eye], seen: int | None) -> int:
    """In fog, only where it borders on what is in sight, or hangs over ground that is known."""
    but_for_smoke = _seen_by(ground, lit._replace(smoke=frozenset()), eyes)
    if seen is None:
        return but_for_smoke
    shown = bitmaps.to_mask(_seen_by(ground, lit, eyes), ground.plan.shape)
    return but_for_smoke & (bitmaps.to_bits(bitmaps.spread(shown)) | seen)


def can_be_missed(character: Character) -> bool:
    """Whether fog can hide it. The party knows where its own are."""
    return character.npc and character.team != PARTY


def _set_in_fog(play: Play, character: Character, *, in_fog: bool) -> None:
    fighter = character.fighter
    assert fighter
    if in_fog and not fighter.in_fog and not character.secret:
        wounds = (*character.physical_trauma, *character.mental_trauma)
        fighter.last_seen = Glimpse(
            status=character.status,
            down=character.down,
            gave_up=character.gave_up,
            wounds=[wound.level for wound in wounds],
        )
        play.lost_from_sight.add(character.id)
    if in_fog != fighter.in_fog:
        fighter.in_fog = in_fog
        if not in_fog:
            play.came_into_sight.add(character.id)
        play.showed_a_foe |= not in_fog and not is_hiding(character)
    if not in_fog and (character.unknown or not character.met) and not is_hiding(character):
        fighter.in_the_wings = False
        character.unknown = False
        character.met = True


def come_in(play: Play, scene: Scene, newcomer: Character) -> None:
    """On a fogged or dark map, an NPC is unknown until it has been given a place and seen there."""
    assert newcomer.fighter
    newcomer.unknown = can_be_missed(newcomer) and _can_hide(play, scene)
    newcomer.fighter.in_the_wings = newcomer.fighter.in_fog = newcomer.unknown


def go_out(leaver: Character) -> None:
    """One that the party has never seen stays unknown."""
    leaver.unknown = leaver.unknown and not leaver.met


def show(play: Play, character: Character) -> None:
    """The GM lets the party know of it, wherever it stands."""
    character.unknown = False
    character.met = True
    play.lost_from_sight.add(character.id)
    leave_the_wings([character])


def leave_the_wings(characters: list[Character]) -> None:
    """From now on they are seen like anyone else, if they stand in sight."""
    for character in characters:
        if character.fighter:
            character.fighter.in_the_wings = False


def known_to(play: Play, mover: Character) -> Ground:
    """The ground that a route is planned on. Only the party is ever lost."""
    seen, ground = seen_in(play, play.scene_of(mover)), play.ground_of(mover)
    return ground if seen is None or not mover.is_of_the_party else ground.as_known(seen)


def steps_before_news(play: Play, mover: Character, path: list[Square]) -> int | None:
    """How much of a route is taken before it must be planned again, if it must.

    That is at the edge of the fog, or where the party and a foe come in sight of each other.
    """
    scene = play.scene_of(mover)
    ground = play.map_of(scene)
    seen = seen_in(play, scene)
    if not (ground and mover.fighter and _can_hide(play, scene)):
        return None
    present = play.fighters(scene)
    if mover.is_of_the_party:
        others = [sight.eye_of(foe) for foe in present if foe.at and _could_come_into_sight(foe)]
        others += map(Eye, prepared.sleepers(play, scene))
    else:
        heroes = (x for x in present if x.at and x.is_of_the_party and mover.fighter.in_fog)
        others = list(map(sight.eye_of, heroes))
    before = len(path)
    if mover.is_of_the_party and seen is not None:
        unseen = (n for n, square in enumerate(path) if n and not ground.has_seen(seen, square))
        before = next(unseen, before)
    for other in others:
        steps = path[: before - 1]
        sighted = sight.first_sighting(play, mover, steps, other, by_mover=mover.is_of_the_party)
        if sighted is not None:
            before = sighted + 1
    return before if before < len(path) else None


def _could_come_into_sight(foe: Character) -> bool:
    assert foe.fighter
    return foe.fighter.in_fog and foe.alive and not (foe.fighter.in_the_wings or is_hiding(foe))


def knows_where(knower: Character, other: Character) -> bool:
    """The fog hides the party's foes from the party, and not from each other."""
    return not other.unseen or not (knower.is_of_the_party or is_hiding(other))


def is_hiding(character: Character) -> bool:
    """Whether it is an NPC that the party would not see even in plain view."""
    return character.kept_secret or (character.npc and character.has(HIDDEN))
