"""Springing a site's traps."""

from bot.rules.core import prepared
from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.core.play import Play
from bot.rules.harm import hazards, wounds
from bot.rules.harm.blows import Path, Threat
from bot.rules.model.character import Character
from bot.rules.model.sites import Trap


def spring_underfoot(play: Play) -> bool:
    """Spring each trap that someone has just blundered onto. Returns whether there was one."""
    victims = [x for x in play.characters.values() if x.fighter and x.fighter.blundered]
    for victim in victims:
        assert victim.fighter
        victim.fighter.blundered = False
        armed = prepared.armed_traps(play, play.scene_of(victim))
        if trap := next((trap for trap in armed if trap.at == victim.at), None):
            spring(play, victim, trap)
    return bool(victims)


def spring(play: Play, victim: Character, trap: Trap) -> None:
    """It is found by that. A pit stays open, and any other trap is spent."""
    progress = prepared.progress_of(play.scene_of(victim))
    if not victim.offstage and trap.at not in progress.found_traps:
        progress.found_traps.append(trap.at)
        play.showed_a_secret = True
    if not trap.fall:
        progress.spent_traps.append(trap.at)
    play.begin(f"{victim} springs a trap: {trap.name}", victim)
    if trap.fall:
        hazards.fall(play, victim, trap.fall)
    if trap.wound and victim.alive:
        threat = Threat(trap.wound.rank, trap.type, trap.name)
        path = Path(through_armor=trap.type is not None)
        wounds.inflict(play, victim, trap.wound.track, threat, path, NO_CIRCUMSTANCES)
    if trap.poison and victim.alive:
        hazards.poison(
            play, victim, hazards.substances()[hazards.substance_index().pick(trap.poison)]
        )
