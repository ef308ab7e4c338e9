"""Covering ground. Every move of one's own passes through here, and so meets interception."""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple, Protocol

from bot.rules.actions.book import athletics, moving
from bot.rules.actions.parts import courses, reach, rolls, shortfall
from bot.rules.actions.parts.action import Act
from bot.rules.core import flight, fog, movement, moves, paces, prepared, routes, states, threats
from bot.rules.core.play import Play
from bot.rules.core.threats import Chance
from bot.rules.ground.floods import Route
from bot.rules.ground.ground import STEP_HEIGHT
from bot.rules.harm import hazards, lingering, traps
from bot.rules.model import conditions as c
from bot.rules.model import limits, squares
from bot.rules.model.character import UNARMED, Character
from bot.rules.model.events import Began, Gait, Offered
from bot.rules.model.order import Circumstances, Order
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.tags import Tag, tags
from bot.rules.rounds import chase

_MOST_FEET = 400
_MOST_LEGS = 10
"""In fog, how far a move that no pace limits goes, and how often it is planned afresh."""
_OF_A_TEST = {"tn", "skill", *Circumstances.model_fields}
_RESPONSES = (StandingOrder.ATTACK, StandingOrder.BLOCK, StandingOrder.TRIP, StandingOrder.GRAB)


class Reactions(Protocol):
    """How an interception is carried out, which is the business of the layer above."""

    def is_possible(self, order: Order) -> bool: ...

    def take(self, order: Order, *, prompts: bool) -> None: ...


def is_on_foot(act: Act) -> bool:
    """Whether it is a walk, a run or a swim to a square."""
    by_a_route = Tag.ON_FOOT in act.action.tags or act.action in athletics.SWIMS
    return bool(by_a_route and act.order.to and act.actor.at and not act.actor.runner)


def foreseen(act: Act) -> list[Chance]:
    """The interceptions that an action's movement would draw, as far as its actor can tell."""
    play, mover = act.play, act.actor
    if closing := reach.approach(act):
        route: Route | None = closing[1]
    elif is_on_foot(act) and act.order.to:
        whole = routes.toward(play, mover, act.order.to).route
        left = paces.feet_left(play, mover, moving.pace_of(act))
        route = whole and routes.within_budget(play, mover, whole, left)
    else:
        route = courses.of(act)
    return threats.foreseen(play, mover, route) if route else []


def go(act: Act, reactions: Reactions) -> None:
    """As far toward the order's square as the pace allows."""
    play, mover, goal = act.play, act.actor, act.order.to
    assert goal
    assert mover.fighter
    pace = mover.fighter.stride.pace
    is_roaming = _is_roaming(act)
    allowance = _MOST_FEET if is_roaming else math.inf
    legs: list[Route] = []

    def rest_of_the_way() -> Route | None:
        route = routes.toward(play, mover, goal).route
        if not (route and route.goes_anywhere):
            return None
        left = math.inf if act.order.force else paces.feet_left(play, mover, pace)
        route = routes.within_budget(
            play, mover, route, min(left, allowance - sum(leg.feet for leg in legs))
        )
        return None if is_roaming and len(legs) == _MOST_LEGS else route

    def cover(leg: Route) -> None:
        legs.append(leg)
        gait = flight.gait(play, mover, moves.GAITS.get(pace, Gait.WALK))
        _cover(act, leg, gait, within_the_pace=True)

    if _travel(act, rest_of_the_way, cover, reactions, can_wait=True):
        shortfall.tell_of_any(play, mover, goal)


def sets_off(act: Act, reactions: Reactions) -> bool:
    """Settle the interceptions that meet a dive or a jump where it starts, before it is paid for.

    Returns whether it can begin.
    """
    while route := courses.of(act):
        met = threats.chances(act.play, act.actor, route)
        if not met or met[0].steps:
            break
        if not _goes_on(act, met[0], route, reactions, can_wait=True):
            return False
    return True


def follow(act: Act, goes: courses.Goes, reactions: Reactions) -> None:
    """Cover the fixed course of a dive, a jump or a climb."""
    play, mover = act.play, act.actor
    course = goes.course(act)
    if course is None:
        goes.in_place(act)
        return
    if goes.within_the_pace and play.turns_of(mover):
        pace = paces.free_for(play, mover, course.feet)
        if pace and pace is not mover.pace:
            chase.set_pace(play, mover, pace)

    def cover(leg: Route) -> None:
        _cover(act, leg, goes.gait, within_the_pace=goes.within_the_pace)

    _travel(act, lambda: course.onward_from(mover.at), cover, reactions, can_wait=False)
    if goes.gait is not Gait.CLIMB and mover.at != course.start:
        is_a_dive = goes.gait is Gait.DIVE and mover.swims
        hazards.come_down(play, mover, unhurt_to=limits.HEIGHT_FEET if is_a_dive else STEP_HEIGHT)
    if goes.on_arrival and mover.at == course.end and not mover.down:
        goes.on_arrival(act)


def _travel(
    act: Act,
    rest_of_the_way: Callable[[], Route | None],
    cover: Callable[[Route], None],
    reactions: Reactions,
    *,
    can_wait: bool,
) -> bool:
    """Go leg by leg, each as far as the next interception or the next thing that fog hid.

    Args:
        act: The action that moves its actor.
        rest_of_the_way: What is left of the move, from where the mover now stands.
        cover: Takes the mover over one leg.
        reactions: Carries out an interception.
        can_wait: Whether it can stop partway for an answer, as a walk can and a jump cannot.

    Returns:
        Whether it went as far as it could, and was not stopped by a foe.
    """
    play, mover = act.play, act.actor
    came_from = mover.at
    assert came_from
    in_view = {other.id for other in play.fighters(play.scene_of(mover)) if not other.unseen}
    last_foe = None
    was_down = mover.down
    is_stopped = False
    while (route := rest_of_the_way()) and route.goes_anywhere:
        route = _as_far_as_any_trap(play, mover, route) if can_wait else route
        met = next(iter(threats.chances(play, mover, route)), None)
        if is_stopped := can_wait and _stops_for_a_warning(act, route, in_view):
            break
        path = [step.square for step in route.steps]
        news = routes.steps_before_news(play, mover, path) if can_wait else None
        if met and news and met.steps <= news:
            news = None
        stop = news or (met.steps if met else None)
        cover(route if stop is None else route.up_to(stop))
        if is_stopped := traps.spring_underfoot(play) or (mover.down and not was_down):
            break
        if news:
            continue
        if met is None:
            if can_wait and _is_roaming(act):
                continue
            break
        last_foe = met.foe
        reported = len(play.events)
        if is_stopped := not _goes_on(act, met, route, reactions, can_wait=can_wait):
            break
        if mover.at != route.end and len(play.events) > reported:
            play.emit(Began(who=str(mover), text=f"{mover} goes on", aside=True))
    moves.step_aside(play, mover, came_from, last_foe)
    return not is_stopped


def _as_far_as_any_trap(play: Play, mover: Character, route: Route) -> Route:
    if flight.flies(play, mover):
        return route
    unfound = prepared.traps_unknown_to(play, mover)
    onto = (n for n, step in enumerate(route.steps, 1) if step.square in unfound) if unfound else ()
    return next(map(route.up_to, onto), route)


def _is_roaming(act: Act) -> bool:
    """Whether it is a move through fog that no pace limits. In a maze, that could take minutes."""
    play, mover = act.play, act.actor
    is_unlimited = act.order.force or not play.turns_of(mover)
    return is_unlimited and fog.seen_in(play, play.scene_of(mover)) is not None


def _cover(act: Act, leg: Route, gait: Gait, *, within_the_pace: bool) -> None:
    play, mover = act.play, act.actor
    assert mover.fighter
    if not leg.steps:
        return
    if within_the_pace and play.turns_of(mover):
        movement.lean_on_movement(play, mover)
        mover.fighter.stride.feet += leg.feet
    moves.move(play, mover, leg.end, gait, leg.feet)
    lingering.cross(play, mover, gait, [step.square for step in leg.steps])


def _stops_for_a_warning(act: Act, route: Route, in_view: set[int]) -> bool:
    """A foe who comes into sight on the way was in no warning, so the mover chooses again."""
    play, mover = act.play, act.actor
    ahead = threats.foreseen(play, mover, route)
    foe = next((chance.foe for chance in ahead if chance.foe.id not in in_view), None)
    if foe is None or act.order.force:
        return False
    play.note(f"{mover} stops short: {foe} is in sight now, and can intercept.")
    _offer_to_go_on(act)
    return True


def _offer_to_go_on(act: Act) -> None:
    kept = {"action", "actor", "to", "option"}
    if rolls.in_use(act, act.action.test):
        kept |= _OF_A_TEST
    onward = Order(**act.order.model_dump(include=kept))
    if is_on_foot(act):
        pace = moving.pace_of(act)
        assert act.order.to
        onward = reach.move_order(act.actor, pace, act.order.to)
    act.play.emit(Offered(who=str(act.actor), label="Go on", order=onward))


class InAChase(NamedTuple):
    """Interceptions at the end of a chase's round. Nobody is asked, since all move at once."""

    play: Play
    reactions: Reactions

    def along(
        self,
        runner: Character,
        route: Route,
        cover: Callable[[Route], None],
        foes: Collection[int],
    ) -> None:
        last_foe = None
        route = _as_far_as_any_trap(self.play, runner, route)
        while (rest := route.onward_from(runner.at)) and rest.goes_anywhere:
            ahead = threats.chances(self.play, runner, rest)
            met = next((chance for chance in ahead if chance.foe.id in foes), None)
            cover(rest.up_to(met.steps) if met else rest)
            if traps.spring_underfoot(self.play) or runner.down or met is None:
                break
            last_foe = met.foe
            if not self._meets(runner, met):
                break
        moves.step_aside(self.play, runner, route.start, last_foe)

    def on_parting(self, runner: Character, foe: Character) -> bool:
        met = threats.on_parting(self.play, foe, runner)
        return met is None or self._meets(runner, met)

    def _meets(self, runner: Character, met: Chance) -> bool:
        play = self.play
        reported = len(play.events)
        states.gain(play, met.foe, c.HAD_THE_CHANCE, runner)
        goes_on = _gets_past(play, runner, met, self.reactions, prompts=False)
        if runner.runner:
            runner.runner.stopped |= not goes_on
            if len(play.events) > reported:
                play.emit(Began(text="The chase goes on", aside=True))
        return goes_on and runner.runner is not None


def _interception(foe: Character, response: StandingOrder, mover: Character) -> Order:
    order = Order(action=f"Intercepting {response.title()}", actor=foe.id, targets=[mover.id])
    if response is StandingOrder.ATTACK:
        weapon = threats.weapon_at_hand(foe)
        order.weapon = weapon.name if weapon else UNARMED
    return order


def _goes_on(act: Act, met: Chance, route: Route, reactions: Reactions, *, can_wait: bool) -> bool:
    """Give a foe its chance. Returns whether the move continues at once."""
    play, mover, foe = act.play, act.actor, met.foe
    assert mover.fighter
    assert mover.at
    stride = mover.fighter.stride
    states.gain(play, foe, c.HAD_THE_CHANCE, mover)
    if not mover.has(c.BLOCKED):
        stride.barred = squares.heading(
            route.start if mover.at == route.end else mover.at, route.end
        )
    if met.response is StandingOrder.ASK and can_wait:
        play.note(f"{mover} is leaving the reach of {foe}, who may intercept.")
        orders = (_interception(foe, response, mover) for response in _RESPONSES)
        for order in filter(reactions.is_possible, orders):
            play.emit(Offered(who=str(foe), label=order.action, order=order))
        _offer_to_go_on(act)
        return False
    prompts = can_wait and met.is_parting and not met.steps
    goes_on = _gets_past(play, mover, met, reactions, prompts=prompts)
    if foe.pending:
        _offer_to_go_on(act)
    return goes_on


def _gets_past(
    play: Play, mover: Character, met: Chance, reactions: Reactions, *, prompts: bool
) -> bool:
    """The foe follows its standing order. Returns whether the move continues at once."""
    assert mover.fighter
    foe = met.foe
    stride = mover.fighter.stride
    if met.response is StandingOrder.ASK and threats.would_lose(play, foe):
        return True
    orders = {response: _interception(foe, response, mover) for response in _RESPONSES}
    if not (met.is_parting or foe.unseen):
        play.note(f"{mover} is within the reach of {foe}, who can intercept.")
    was_prone = mover.has(c.PRONE)
    was_stopped = stride.stopped
    # One who cannot do what their standing order says strikes instead.
    wanted = (orders[response] for response in (met.response, _RESPONSES[0]) if response in orders)
    if possible := next(filter(reactions.is_possible, wanted), None):
        reactions.take(possible, prompts=prompts)
    has_fallen = mover.down or (mover.has(c.PRONE) and not was_prone)
    is_held = states.forbidding(play.rulebook, mover, tags(Tag.MOVE)) is not None
    is_halted = (stride.stopped and not was_stopped) or mover.has(c.BLOCKED, other=foe)
    return not (foe.pending or has_fallen or is_held or is_halted)
