"""What the party has seen of a map, and which NPCs it can see now."""

from bot.rules.core.play import Play
from bot.rules.ground.ground import Ground
from bot.rules.model.character import PARTY, Character, Scene
from bot.rules.model.conditions import HIDDEN
from bot.rules.model.squares import Square


def _looks_out(character: Character) -> bool:
    return (not character.npc or character.team == PARTY) and not character.kept_secret


def seen_in(play: Play, scene: Scene | None) -> int | None:
    """None where there is no fog."""
    has_fog = scene and scene.map and scene.map.fog and play.map_of(scene)
    return int(scene.map.seen, 16) if has_fog and scene and scene.map else None


def lift(play: Play, scene: Scene | None) -> None:
    if not (scene and scene.map and (ground := play.map_of(scene))):
        return
    present = play.fighters(scene)
    party = [one for one in present if _looks_out(one)]
    eyes = [one.at for one in [x for x in party if not x.down] or party if one.at]
    if (seen := seen_in(play, scene)) is not None:
        for eye in eyes:
            seen = ground.looked_at(seen, eye)
    for one in present:
        assert one.fighter
        can_hide = seen is not None and one.npc and one.team != PARTY and not one.runner
        at = one.at if can_hide else None
        in_fog = at is not None and not any(ground.is_clear(eye, at) for eye in eyes)
        was_unseen, one.fighter.in_fog = one.unseen, in_fog
        play.showed_a_foe |= was_unseen and not one.unseen
        if seen is not None and at and not one.unseen:
            seen = ground.with_square(seen, at)
    if seen is not None:
        scene.map.seen = f"{seen:x}"


def known_to(play: Play, mover: Character) -> Ground:
    """The ground that a route is planned on. Only the party is ever lost."""
    seen, ground = seen_in(play, play.scene_of(mover)), play.ground_of(mover)
    return ground if seen is None or not _looks_out(mover) else ground.as_known(seen)


def steps_before_news(play: Play, mover: Character, path: list[Square]) -> int | None:
    """How much of a route is taken before it must be planned again, if it must.

    That is at the edge of the fog, or where the party and a foe come in sight of each other.
    """
    scene, ground = play.scene_of(mover), play.ground_of(mover)
    if (seen := seen_in(play, scene)) is None or not mover.fighter:
        return None
    present = play.fighters(scene)
    if _looks_out(mover):
        others = [x.at for x in present if x.at and x.fighter and x.fighter.in_fog and x.alive]
    else:
        others = [x.at for x in present if x.at and _looks_out(x) and mover.fighter.in_fog]
    for taken, square in enumerate(path[:-1], 1):
        lost = _looks_out(mover) and not ground.has_seen(seen, square)
        if lost or any(ground.is_clear(square, other) for other in others):
            return taken
    return None


def knows_where(knower: Character, other: Character) -> bool:
    """The fog hides the party's foes from the party, and not from each other."""
    return not other.unseen or not (_looks_out(knower) or other.kept_secret or other.has(HIDDEN))
