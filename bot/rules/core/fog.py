"""What the party has seen of a map, and which NPCs it can see now."""

from functools import reduce
from operator import or_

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
    seen = seen_in(play, scene)
    in_sight = 0 if seen is None else reduce(or_, map(ground.seen_from, eyes), 0)
    for fighter in present:
        assert fighter.fighter
        can_hide = seen is not None and fighter.npc and fighter.team != PARTY and not fighter.runner
        at = fighter.at if can_hide else None
        in_fog = at is not None and not ground.has_seen(in_sight, at)
        if in_fog != fighter.fighter.in_fog:
            fighter.fighter.in_fog = in_fog
            play.showed_a_foe |= not fighter.unseen
    if seen is not None:
        scene.map.seen = f"{seen | in_sight:x}"


def known_to(play: Play, mover: Character) -> Ground:
    """The ground that a route is planned on. Only the party is ever lost."""
    seen, ground = seen_in(play, play.scene_of(mover)), play.ground_of(mover)
    return ground if seen is None or not _looks_out(mover) else ground.as_known(seen)


def steps_before_news(play: Play, mover: Character, path: list[Square]) -> int | None:
    """How much of a route is taken before it must be planned again, if it must.

    That is at the edge of the fog, or where the party and a foe come in sight of each other.
    """
    scene = play.scene_of(mover)
    ground = play.map_of(scene)
    if (seen := seen_in(play, scene)) is None or not (ground and mover.fighter):
        return None
    present = play.fighters(scene)
    if _looks_out(mover):
        others = [x.at for x in present if x.at and x.fighter and x.fighter.in_fog and x.alive]
    else:
        others = [x.at for x in present if x.at and _looks_out(x) and mover.fighter.in_fog]
    before = len(path)
    if _looks_out(mover):
        unseen = (n for n, square in enumerate(path) if n and not ground.has_seen(seen, square))
        before = next(unseen, before)
    for other in others:
        if (sighted := ground.first_in_sight(path[: before - 1], other)) is not None:
            before = sighted + 1
    return before if before < len(path) else None


def knows_where(knower: Character, other: Character) -> bool:
    """The fog hides the party's foes from the party, and not from each other."""
    return not other.unseen or not (_looks_out(knower) or is_hiding(other))


def is_hiding(character: Character) -> bool:
    """Whether it is an NPC that the party would not see even in plain view."""
    return character.kept_secret or (character.npc and character.has(HIDDEN))
