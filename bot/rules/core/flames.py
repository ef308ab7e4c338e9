"""Torches and lanterns: lighting one, putting it out, and burning it down."""

from bot.rules.core import belongings, litter
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.belongings import Item
from bot.rules.model.character import Character, Scene
from bot.rules.model.light import Flame
from bot.rules.model.tables import Tables
from bot.text.names import words

HOUR = 3600
"""In seconds."""
TORCH = "torch"
LANTERN = "lantern"
_KINDS = {"torch": TORCH, "torches": TORCH, "lantern": LANTERN, "lanterns": LANTERN}


def kind_of(item: Item) -> str | None:
    """By its name. A Hooded Lantern is a lantern, and Lantern Oil is no light."""
    said = words(item.name)
    return None if "oil" in said[-1:] else next(filter(None, map(_KINDS.get, said)), None)


def carried_by(character: Character) -> list[Item]:
    """Their torches and lanterns, those in hand first."""
    lights = (item for item in character.items if kind_of(item))
    return sorted(lights, key=lambda item: item.name not in character.held.values())


def seconds_left(item: Item, tables: Tables) -> int:
    hours = tables.numbers.torch_hours if kind_of(item) == TORCH else tables.numbers.lantern_hours
    return max(0, hours * HOUR - (item.flame.seconds if item.flame else 0))


def light(play: Play, item: Item) -> None:
    for name in ("light_feet", "torch_hours" if kind_of(item) == TORCH else "lantern_hours"):
        play.number(name)  # For its †.
    item.flame = Flame(seconds=item.flame.seconds if item.flame else 0)


def put_out(item: Item | None) -> None:
    """What is left of it is kept for next time."""
    if item and item.flame:
        item.flame = Flame(lit=False, seconds=item.flame.seconds)


def _burns_out(play: Play, item: Item, seconds: int) -> bool:
    if not (item.flame and item.is_lit):
        return False
    is_spent = seconds >= seconds_left(item, play.tables)
    item.flame = None if is_spent else Flame(seconds=item.flame.seconds + seconds)
    return is_spent


def burn(play: Play, bearers: list[Character], scenes: list[Scene], seconds: int) -> None:
    """Time passes for these people's lights, and for those that lie in these scenes.

    A torch that burns out is gone. A lantern stays, and is filled when it is next lit.
    """
    for bearer in bearers:
        for item in [item for item in bearer.items if _burns_out(play, item, seconds)]:
            _tell(play, bearer, f"{bearer}'s {item.name} burns out.")
            if kind_of(item) == TORCH:
                belongings.take(bearer, item.name, 1)
    for heap in [*(scene.lying for scene in scenes), *(bearer.dropped for bearer in bearers)]:
        for lying in list(heap):
            if _burns_out(play, lying.item, seconds) and kind_of(lying.item) == TORCH:
                heap[:] = [other for other in heap if other is not lying]


def tend(play: Play) -> None:
    """A light burns only in a hand or on the ground, and never under water."""
    for item in play.party.items:
        put_out(item)
    for bearer in play.characters.values():
        for item in [item for item in bearer.items if item.is_lit]:
            is_held = item.name in bearer.held.values()
            if bearer.fighter and not is_held and not bearer.swims:
                _tell(play, bearer, f"The {item.name} is alight, so {bearer} sets it down.")
                litter.let_fall(play, bearer, item.name, bearer.at)
            elif not is_held or bearer.has(c.UNDERWATER):
                _tell(play, bearer, f"{bearer}'s {item.name} goes out.")
                put_out(item)
    for scene in play.scenes.values():
        for lying in scene.lying:
            ground = play.map_of(scene) if lying.item.is_lit else None
            if ground and lying.at and ground.is_water(lying.at):
                put_out(lying.item)


def _tell(play: Play, bearer: Character, text: str) -> None:
    play.note(text)
    play.events[-1].gm_only = bearer.offstage or (bearer.npc and not bearer.fighter)
