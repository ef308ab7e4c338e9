"""A move that does not get where it was bound."""

from bot.rules.core import fog, routes
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.events import Began, Noted
from bot.rules.model.squares import Square
from bot.rules.rounds import battle_map


def gets_anywhere(play: Play, mover: Character, route: Route | None) -> bool:
    """Whether there is a free square on it to stop at."""
    return bool(route and routes.within_budget(play, mover, route, route.feet).goes_anywhere)


def _name_of(play: Play, mover: Character, door: int) -> str:
    ground = play.map_of(play.scene_of(mover))
    assert ground
    return battle_map.door_name(ground, door).replace("Door", "the door")


def behind_a_door(play: Play, mover: Character, goal: Square, door: int) -> str:
    return f"The way to {goal.name} is through {_name_of(play, mover, door)}, which is shut."


def tell_of_any(play: Play, mover: Character, goal: Square) -> None:
    """After a move, say so if it fell short. Where a foe was bound is the GM's to know."""
    if mover.at == goal or not mover.at:
        return
    route, door = routes.toward(play, mover, goal)
    stop = "stops short"
    if route and gets_anywhere(play, mover, route):
        end = goal.name if door is None else _name_of(play, mover, door)
        text = f"There are {squares.yards(route.feet)} yd to go to {end}."
        if not play.turns_of(mover):
            stop = "stops for bearings"
    elif door is not None:
        text = behind_a_door(play, mover, goal, door)
    elif route:
        return  # Someone stands there, and this is as near as it gets.
    else:
        text = f"There is no way on to {goal.name}."
    is_a_foe = fog.can_be_missed(mover)
    play.emit(Began(who=str(mover), text=f"{mover} {stop}", aside=True, gm_only=is_a_foe))
    play.emit(Noted(text=text, gm_only=is_a_foe))
