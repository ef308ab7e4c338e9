"""What the party has seen of a map, and which NPCs it can see now."""

from functools import reduce
from operator import or_

from bot.rules.core.play import Play
from bot.rules.ground.ground import Ground
from bot.rules.model.character import PARTY, Character, Glimpse, Scene
from bot.rules.model.conditions import HIDDEN
from bot.rules.model.squares import Square


def _looks_out(character: Character) -> bool:
    return (not character.npc or character.team == PARTY) and not character.kept_secret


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
    in_sight = 0
    if ground and scene.map and seen is not None:
        party = [fighter for fighter in present if _looks_out(fighter)]
        eyes = [fighter for fighter in party if not fighter.down] or party
        in_sight = reduce(or_, (ground.seen_from(at) for eye in eyes for at in eye.squares), 0)
        scene.map.seen = f"{seen | in_sight:x}"
    for npc in present:
        assert npc.fighter
        in_fog = False
        if ground and seen is not None and can_be_missed(npc) and not npc.runner:
            shows = any(ground.has_seen(in_sight, at) for at in npc.squares)
            is_out_of_sight = npc.at is not None and not shows
            in_fog = npc.fighter.in_the_wings or is_out_of_sight
        _set_in_fog(play, npc, in_fog=in_fog)


def can_be_missed(character: Character) -> bool:
    """Whether fog can hide it. The party knows where its own are."""
    return character.npc and character.team != PARTY


def _set_in_fog(play: Play, character: Character, *, in_fog: bool) -> None:
    fighter = character.fighter
    assert fighter
    if in_fog and not fighter.in_fog and not character.secret:
        wounds = (*character.physical_trauma, *character.mental_trauma)
        fighter.last_seen = Glimpse(
            status=character.status, down=character.down, wounds=[wound.level for wound in wounds]
        )
        play.lost_from_sight.add(character.id)
    if in_fog != fighter.in_fog:
        fighter.in_fog = in_fog
        play.showed_a_foe |= not in_fog and not is_hiding(character)
    if not in_fog and (character.unknown or not character.met) and not is_hiding(character):
        fighter.in_the_wings = False
        character.unknown = False
        character.met = True


def come_in(play: Play, scene: Scene, newcomer: Character) -> None:
    """On a fogged map, an NPC is unknown until it has been given a place and seen there."""
    assert newcomer.fighter
    newcomer.unknown = can_be_missed(newcomer) and seen_in(play, scene) is not None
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
        others = [foe.at for foe in present if foe.at and _could_come_into_sight(foe)]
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


def _could_come_into_sight(foe: Character) -> bool:
    assert foe.fighter
    return foe.fighter.in_fog and foe.alive and not (foe.fighter.in_the_wings or is_hiding(foe))


def knows_where(knower: Character, other: Character) -> bool:
    """The fog hides the party's foes from the party, and not from each other."""
    return not other.unseen or not (_looks_out(knower) or is_hiding(other))


def is_hiding(character: Character) -> bool:
    """Whether it is an NPC that the party would not see even in plain view."""
    return character.kept_secret or (character.npc and character.has(HIDDEN))
