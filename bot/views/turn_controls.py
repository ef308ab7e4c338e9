"""The three selects of a turn card: attacks, other actions and moves."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial

from bot.rules.actions import destinations, menu
from bot.rules.actions.book import melee
from bot.rules.actions.menu import Way
from bot.rules.actions.parts import reach
from bot.rules.actions.parts.action import Action, rulebook_of
from bot.rules.core import distance, fog, movement, routes, states, tracks
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route
from bot.rules.model import squares
from bot.rules.model.character import Character, Scene
from bot.rules.model.maps import DoorState
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace, Track
from bot.rules.rounds import battle_map, chase
from bot.text.mentions import spell_out
from bot.text.refusal import Refusal
from bot.views import secrecy
from bot.views.reports import Control

ATTACK, _OTHER, _MOVE = "Attack…", "Other action…", "Move…"
_PACES = {
    "Walk": Pace.WALK,
    "Double-Time": Pace.DOUBLE_TIME,
    "Sprint": Pace.SPRINT,
    "Do Nothing": Pace.STILL,
}
_OPTIONS, _GOALS, _DOORS = 25, 6, 3
SQUARE = "square"


class Verb(StrEnum):
    """Posted cards carry these, so none may be renamed."""

    ATTACK = "attack"
    ALL_ATTACK = "all"
    ACTION = "action"
    MOVE = "move"
    ANSWER = "answer"
    WEAPON = "weapon"
    PANEL = "panel"
    MANEUVERS = "maneuvers"
    DETAILS = "details"
    MAP = "map"
    UNDO = "undo"
    ROLL_OWED = "rad"
    END_TURN = "next"
    END_SCENE = "end"


def attacks(play: Play, actor: Character, veils: secrecy.Veils, *, gm: bool) -> Iterator[Control]:
    for target in menu.foes(play, actor)[:_OPTIONS]:
        way = menu.attempt(play, menu.attack_on(actor, target).model_copy(update={"by_gm": gm}))
        if isinstance(way, Way):
            detail = " · ".join([way.act.tool.name, price(way), *_getting_there(way)])
        else:
            detail = f"Not now: {secrecy.text(way.cause, veils)}"
        health = tracks.outward(target, Track.PHYSICAL)
        label = f"{target.name} · {health.words}" if health.worst else target.name
        yield Control(Verb.ATTACK, label, str(target.id), ATTACK, detail)


def _getting_there(way: Way) -> Iterator[str]:
    play, actor, target = way.act.play, way.act.actor, way.act.target
    if closing := reach.approach(way.act):
        yield _stride(play, actor, *closing)
    elif (feet := distance.feet(play, actor, target)) is not None:
        shot = reach.situations_of(way.act)
        yield ", ".join([f"{squares.yards(feet)} yd", *shot]) if shot else "in reach"


def _stride(play: Play, mover: Character, pace: Pace, route: Route) -> str:
    met = routes.interception(play, mover, route)
    warning = f", and {met[1].name} can intercept" if met else ""
    return f"{reach.pace_label(mover, pace)} {squares.yards(route.feet)} yd{warning}"


def price(way: Way) -> str:
    return f"{way.cost} AP" if way.cost else "free"


def gist(action: Action) -> str:
    """What it does, in a line."""
    told = (effect.text for effect in (*action.then, *action.always))
    return melee.GISTS.get(action.label) or spell_out(next(filter(None, told), ""))


def other_actions(play: Play, actor: Character, *, gm: bool) -> list[Control]:
    families = [
        Control(Verb.ACTION, f"More: {family}", f"/{family}", _OTHER, _sample(actions))
        for family, actions in rulebook_of(play).families.items()
    ]
    handy = [
        Control(Verb.ACTION, name, name, _OTHER, f"{price(way)} · {gist(way.act.action)}")
        for name, way in menu.at_hand(play, actor, by_gm=gm).items()
    ]
    return [*handy[: _OPTIONS - len(families)], *families]


def _sample(actions: Sequence[Action]) -> str:
    return ", ".join(action.label for action in actions)


def _doors(play: Play, opener: Character) -> Iterator[Control]:
    ground = play.map_of(play.scene_of(opener))
    for door in battle_map.doors_beside(play, opener)[:_DOORS]:
        if not ground or ground.doors[door] in {DoorState.BROKEN, DoorState.WINDOW}:
            continue
        name = battle_map.door_name(ground, door).replace("Door", "the door")
        if ground.doors[door].is_shut:
            yield Control(Verb.MOVE, f"Open {name}", f"open@{door}", _MOVE, "free")
            yield Control(Verb.MOVE, f"Break {name}", f"break@{name}", _MOVE, "Sabotage · 4 AP")
        else:
            yield Control(Verb.MOVE, f"Close {name}", f"closed@{door}", _MOVE, "free")


def _landmarks(play: Play, scene: Scene, mover: Character) -> list[tuple[str, Square]]:
    """Named spots, and the nearest doors: up to a shut one, or through an open one."""
    assert mover.at
    here, ground = mover.at, play.map_of(scene)
    seen = None if mover.npc else fog.seen_in(play, scene)

    def is_known(square: Square) -> bool:
        return seen is None or ground is None or ground.has_seen(seen, square)

    spots = [(name, at) for name, at in scene.spots.items() if is_known(at)][:_GOALS]
    doors = []
    for door, state in enumerate(ground.doors) if ground else ():
        assert ground
        if state is DoorState.WINDOW:
            continue
        if sides := sorted(filter(is_known, ground.squares_of(door)), key=partial(math.dist, here)):
            name = battle_map.door_name(ground, door).replace("Door", "the door")
            doors.append((name, sides[0 if state.is_shut else -1]))
    return spots + sorted(doors, key=lambda door: math.dist(here, door[1]))[:_DOORS]


def _destinations(play: Play, mover: Character, *, gm: bool) -> Iterator[Control]:
    """Each says what it takes. One that is too far goes as far as a free pace does."""
    scene = play.scene_of(mover)
    assert scene
    others = [x for x in menu.others(play, mover, whole=False) if x.at and x.alive and not x.unseen]
    nearest = sorted(
        others, key=lambda one: (one.team == mover.team, distance.feet(play, mover, one))
    )
    goals: list[tuple[str, Character | Square | None]] = [
        (one.name, one) for one in nearest[:_GOALS]
    ]
    goals += [("", None), *_landmarks(play, scene, mover)]
    offered, draws = set(), False
    for name, goal in goals:
        for label, pace, route in _ways_to(play, mover, name, goal):
            order = reach.move_order(mover, pace, route.end).model_copy(update={"by_gm": gm})
            value = f"{order.action}@{route.end.x},{route.end.y}"
            if value not in offered and isinstance(way := menu.attempt(play, order), Way):
                offered.add(value)
                draws |= routes.interception(play, mover, route) is not None
                yield Control(
                    Verb.MOVE,
                    label,
                    value,
                    _MOVE,
                    f"{_stride(play, mover, pace, route)} · {price(way)}",
                )
    if draws and (withdraw := menu.first_way(play, mover, "Withdraw", by_gm=gm)):
        yield Control(
            Verb.MOVE,
            "Withdraw",
            "Withdraw",
            _MOVE,
            f"Get clear first, with no interception · {price(withdraw)}",
        )


def _ways_to(
    play: Play, mover: Character, name: str, goal: Character | Square | None
) -> Iterator[tuple[str, Pace, Route]]:
    try:
        route = destinations.route_to(play, mover, goal, None)
    except Refusal:
        return
    if pace := routes.slowest_pace(play, mover, route):
        yield f"To {name}" if name else "Away", pace, route
    free = routes.fastest_free_pace(mover)
    if pace in {None, Pace.SPRINT} and pace is not free:
        part = routes.within_budget(play, mover, route, routes.feet_left(play, mover, free))
        yield f"Toward {name}", free, part


def moves(play: Play, actor: Character, *, gm: bool) -> Iterator[Control]:
    if actor.at and not actor.runner:
        yield from _doors(play, actor)
        yield from _destinations(play, actor, gm=gm)
        if not states.forbidding(play.rulebook, actor, tags(Tag.MOVE)):
            yield Control(Verb.MOVE, "To a square…", SQUARE, _MOVE, "Name it, such as C3")
        return
    for quarry in (
        chase.quarries(play, play.scenes[actor.fighter.scene])
        if actor.fighter and actor.runner
        else ()
    ):
        if (
            not (actor.runner and actor.runner.quarry)
            and quarry is not distance.quarry_of(play, actor)
            and not quarry.secret
        ):
            yield Control(Verb.MOVE, f"Follow {quarry.name}", f"follow@{quarry.id}", _MOVE)
    for name, pace in _PACES.items():
        way = (pace is not Pace.STILL or actor.runner) and menu.first_way(
            play, actor, name, by_gm=gm
        )
        if way:
            ap = movement.SPRINT_AP if pace is Pace.SPRINT and not actor.mount else 0
            detail = (
                f"{movement.yards(actor, pace, play.tables)} yd · {f'{ap} AP' if ap else 'free'}"
            )
            label = "Stand still" if pace is Pace.STILL else name
            yield Control(Verb.MOVE, label, name, _MOVE, detail)
