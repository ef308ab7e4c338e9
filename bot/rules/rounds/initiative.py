"""Initiative: rolling it, and the order that it gives."""

from bot.rules.core import tracks
from bot.rules.core.play import Play
from bot.rules.model.character import Character, Scene


def initiative(play: Play, character: Character) -> int:
    """The score as it stands, less Pain and Distress."""
    assert character.fighter
    return character.fighter.initiative - tracks.suffering(character, play.tables)


def in_order(play: Play, scene: Scene) -> list[Character]:
    return sorted(
        play.fighters(scene),
        key=lambda f: (-initiative(play, f), -f.rating("reflexes"), f.npc, f.id),
    )


def next_up(play: Play, scene: Scene) -> list[Character]:
    """The highest who has not acted, with everyone who shares that turn."""
    taking_turns = (f for f in in_order(play, scene) if not (f.bystander or f.ridden))
    waiting = [f for f in taking_turns if f.fighter and not f.fighter.acted]
    if not waiting:
        return []
    first = waiting[0]
    if first.secret:  # Nobody whom the table knows may go sooner for its sake.
        return [first]
    if scene.by_side:
        return [fighter for fighter in waiting if fighter.team == first.team]
    return [f for f in waiting if f is first or (first.group and f.group == first.group)]


def roll_initiative(play: Play, scene: Scene, character: Character) -> tuple[int, str]:
    for other in play.fighters(scene):
        if character.group and other.group == character.group and other.fighter:
            return other.fighter.initiative, ""
    sides, reflexes = play.number("initiative_die"), character.rating("reflexes")
    face, _ = play.face(sides, character)
    return (
        face + reflexes,
        f": d{sides} ({face}) {'−' if reflexes < 0 else '+'} {abs(reflexes)} Reflexes",
    )
