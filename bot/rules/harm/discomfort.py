"""What armor costs its wearer: Armor Discomfort, and the penalty for wearing too much."""

from bot.rules.core.play import Play
from bot.rules.harm import blows
from bot.rules.model.character import Character
from bot.rules.model.order import Circumstances
from bot.rules.model.vocabulary import DamageType, Track

NAME = "Armor Discomfort"


def endure(play: Play, wearer: Character, rank: int, given: Circumstances, note: str = "") -> None:
    """It is never one of the Twelve Horrors, so it counts toward no badge."""
    threat = blows.Threat(rank, DamageType.MENTAL, NAME, note)
    blows.resist_in_mind(play, wearer, threat, given)
    blows.land(play, wearer, threat, Track.MENTAL)


def encumber(play: Play, wearer: Character, penalty: int | None, speed_loss: int | None) -> None:
    """The GM's ruling on excess armor. None leaves a value as it was."""
    if penalty is not None:
        wearer.armor_penalty = penalty
    if speed_loss is not None:
        wearer.armor_speed_loss = speed_loss
    play.note(
        f"{wearer}'s armor costs +{wearer.armor_penalty} TN on Physical and Reflexes tests, "
        f"and {wearer.armor_speed_loss} Speed."
    )
