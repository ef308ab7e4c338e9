"""Whether an action carries as far as its target, and closing in when it does not."""

from bot.rules.actions.parts import weapons
from bot.rules.actions.parts.action import Act, Carries
from bot.rules.core import distance, movement, paces, routes, sight, states, threats
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route
from bot.rules.model import conditions as c
from bot.rules.model import situations, squares
from bot.rules.model.character import Character
from bot.rules.model.order import Order, Remedy
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase
from bot.text.refusal import Refusal


def _carries(act: Act) -> Carries:
    if act.action.carries:
        return act.action.carries
    return (
        Carries.WEAPON
        if act.own_tags & {Tag.MELEE, Tag.RANGED} or act.own_tags >= {Tag.CONTROL, Tag.ATTACK}
        else Carries.ANYWHERE
    )


def _is_a_shot(act: Act) -> bool:
    return bool(act.weapon) and (
        Tag.RANGED in act.own_tags or (act.tool.shoots and Tag.MELEE not in act.own_tags)
    )


def _reach(act: Act) -> int:
    is_an_interception = Tag.INTERRUPTING in act.own_tags and not act.action.wields
    if is_an_interception and Tag.HANDS not in act.own_tags:
        return threats.reach_of(act.play, act.actor)  # A spear blocks and trips at its length.
    armed = _carries(act) is Carries.WEAPON and act.weapon and act.weapon.melee
    return distance.reach(act.play, act.weapon if armed else None)


def situations_of(act: Act) -> list[str]:
    """A shot's range, and any cover that the ground gives."""
    actor, target = act.actor, act.maybe_target
    apart = _feet(act) if _is_a_shot(act) else None
    if apart is None:
        return []
    found = [distance.band(act.play, act.tool, apart) or situations.LONG_RANGE]
    if not (target and distance.square_of(actor) and distance.square_of(target)):
        return found
    if act.play.ground_of(actor).gives_cover(*distance.facing(act.play, actor, target)):
        found.append(situations.PARTIAL_COVER.name)
    return found


def _feet(act: Act) -> float | None:
    if (target := act.maybe_target) and not (act.order.to and act.action.targets.around):
        return distance.feet(act.play, act.actor, target)
    mark = act.order.to
    if not (mark and act.actor.at):
        return None
    return min(squares.feet_between(at, mark) for at in act.actor.squares)


def is_unnoticed(act: Act) -> str | None:
    """Why a cry or a display is lost on the target."""
    carries = _carries(act)
    if carries not in {Carries.VOICE, Carries.SIGHT}:
        return None
    if distance.perceives(act.play, act.target, act.actor, by_eye=carries is Carries.SIGHT):
        return None
    return f"{act.target} cannot {'see' if carries is Carries.SIGHT else 'hear'} it."


def dropped_at(act: Act) -> Square | None:
    """Where the weapon lies that Pick Up is after."""
    if not (act.action.fetches and distance.square_of(act.actor)):
        return None
    lying = weapons.to_pick_up(act)
    return lying.at if lying else None


def _out_of_reach(act: Act) -> bool:
    play, actor = act.play, act.actor
    if (lying := dropped_at(act)) and actor.at:
        return not distance.bodies_touch(play, actor, actor.squares, [lying], distance.reach(play))
    if (
        not act.maybe_target
        or _carries(act) not in {Carries.TOUCH, Carries.WEAPON}
        or _is_a_shot(act)
    ):
        return False
    hold = act.target.condition(*c.HOLDS, other=actor)
    # A whip keeps hold from afar, but hands cannot be laid on from there.
    held = hold and not act.action.wields and not (hold.by_whip and Tag.HANDS in act.own_tags)
    return not (held or distance.within(play, actor, act.target, _reach(act)))


def _route_in(act: Act) -> Route | None:
    play, actor = act.play, act.actor
    target = act.maybe_target
    goal = target.squares if target and distance.square_of(target) else []
    if lying := dropped_at(act):
        goal = [lying]
    off_turn = act.action.reaction or (play.turns_of(actor) and not play.is_turn_of(actor))
    stuck = states.forbidding(play.rulebook, actor, tags(Tag.MOVE, Tag.RUNNING)) or actor.swims
    if (
        not (goal and actor.at)
        or actor.runner
        or actor.ridden
        or off_turn
        or stuck
        or act.attempt.check
    ):
        return None
    route = routes.up_to(play, actor, goal, _reach(act))
    return None if route is None or routes.is_barred(actor, route) else route


def pace_label(mover: Character, pace: Pace) -> str:
    return "Swim" if mover.swims else pace.title()


def move_order(mover: Character, pace: Pace, to: Square) -> Order:
    swim = "Underwater Swim" if mover.has(c.UNDERWATER) else "Surface Swim"
    return Order(action=swim if mover.swims else pace.title(), actor=mover.id, to=to)


def _is_beyond_any_pace(act: Act) -> bool:
    """Whether even a straight line is too long, which spares looking for a route."""
    apart = None if dropped_at(act) else _feet(act)
    return apart is not None and apart - 2 * _reach(act) > paces.feet_left(
        act.play, act.actor, paces.fastest_free(act.actor)
    )


def approach(act: Act) -> tuple[Pace, Route] | None:
    """The free move that brings the target within reach, if one is needed and will do."""
    if not _out_of_reach(act) or _is_beyond_any_pace(act):
        return None
    route = _route_in(act)
    pace = route and paces.free_for(act.play, act.actor, route.feet)
    return (pace, route) if route and pace else None


def can_sprint(play: Play, mover: Character) -> bool:
    """Whether a Sprint is open, and can be paid for."""
    assert mover.fighter
    is_affordable = mover.mount or mover.fighter.ap >= movement.SPRINT_AP
    is_open = Pace.SPRINT in paces.still_open(mover) and not chase.why_no_sprint(play, mover)
    return bool(is_affordable and is_open)


def instead(play: Play, mover: Character, route: Route, whom: str) -> Remedy | None:
    """A Sprint that gets there, or else as far as a free pace goes, or else as a Sprint does."""
    sprints = can_sprint(play, mover)
    if sprints and paces.slowest_for(play, mover, route.feet) is Pace.SPRINT:
        return Remedy(f"Sprint to {whom}", move_order(mover, Pace.SPRINT, route.end))
    for pace in [*paces.free(mover)[-1:], *[Pace.SPRINT] * sprints]:
        part = routes.within_budget(play, mover, route, paces.feet_left(play, mover, pace))
        if part.steps:
            label = f"{pace_label(mover, pace)} {squares.yards(part.feet)} yd toward {whom}"
            return Remedy(label, move_order(mover, pace, part.end))
    return None


def obstacle(act: Act) -> Refusal | None:
    play, actor, target = act.play, act.actor, act.maybe_target
    apart = _feet(act)
    name = str(target) if target else "It"
    if (at := dropped_at(act)) and (lying := weapons.to_pick_up(act)):
        name = f"The {lying.item.name}, on {at.name},"
    where = (
        f"{name} is {squares.yards(apart)} yd away"
        if apart and not (target and target.unseen)
        else f"{name} is too far away"
    )
    if _is_a_shot(act) and apart is not None:
        if distance.band(play, act.tool, apart) is None:
            longest = distance.ranges(play, act.tool)[-1]
            return Refusal(
                f"{where}, and the {act.tool.name} carries {longest}.",
                advice="Move closer.",
                forcible=True,
            )
        seen = (
            distance.in_sight(play, actor, target)
            if target
            else play.ground_of(actor).is_clear(actor.at or (0, 0), act.order.to or (0, 0))
        )
        if not seen and target and not sight.is_walled_off(play, actor, target):
            advice = "Bring a light, or get closer."
            return Refusal(f"{name} is lost in darkness or smoke.", advice=advice, forcible=True)
        if not seen:
            return Refusal(
                "A wall is in the way.",
                advice="Move to where there is a clear line.",
                forcible=True,
            )
    if not _out_of_reach(act) or (not act.attempt.answers and approach(act)):
        return None
    route = _route_in(act) if act.wants_advice and not (target and target.unseen) else None
    remedy = instead(play, actor, route, target.name if target else "it") if route else None
    otherwise = ", or use a ranged weapon" if act.hostile else ""
    advice = f"{remedy.label}." if remedy else f"Close the gap first{otherwise}."
    return Refusal(f"{where}, out of reach.", advice=advice, forcible=True, remedy=remedy)
