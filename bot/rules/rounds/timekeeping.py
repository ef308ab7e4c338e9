"""The minutes that exploring takes. A scene counts them until they make an hour."""

from bot.rules.core import flames
from bot.rules.core.flames import HOUR
from bot.rules.core.play import Play
from bot.rules.model.character import Scene
from bot.rules.rounds import downtime


def seconds_past_the_hour(play: Play) -> int:
    """By the campaign's clock, with the scene that has gone on longest."""
    running = (scene.seconds for scene in play.scenes.values())
    return min(HOUR - 1, play.party.seconds + max(running, default=0))


def spend(play: Play, scene: Scene, seconds: int) -> None:
    """Time passes for everyone in a scene, and for their lights."""
    flames.burn(play, play.fighters(scene), [scene], seconds)
    count(play, scene, seconds)


def count(play: Play, scene: Scene, seconds: int) -> None:
    """Put time on the clock. The campaign's record changes only by whole hours, to spare undo."""
    scene.seconds += seconds
    hours, rest = divmod(play.party.seconds + scene.seconds, HOUR)
    if hours:
        play.party.hours += hours
        play.party.seconds = 0
        scene.seconds = rest
        downtime.grow_older(play, [x for x in play.fighters(scene) if x.is_of_the_party], hours)


def close(play: Play, scene: Scene) -> None:
    """A scene that is over hands its minutes to the campaign."""
    count(play, scene, 0)
    play.party.seconds += scene.seconds
    scene.seconds = 0
