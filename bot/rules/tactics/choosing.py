"""A fighter's next step: what any fighter sees to first, and then its own tactic."""

from bot.rules.actions import menu, planning
from bot.rules.core import movement
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.order import Order
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase
from bot.rules.tactics import attacks, nerve, styles, walking
from bot.rules.tactics.knowledge import Outlook
from bot.rules.tactics.steps import Step, Steps


def choose(view: Outlook) -> Step | None:
    """The best step that the rules allow, or None once its turn is done. It changes nothing."""
    allowed = (checked(view.play, step) for step in _steps(view))
    return next(filter(None, allowed), None)


def is_spent(actor: Character) -> bool:
    """Whether it has attacked, and has no AP left. To move then would only draw a free blow."""
    fighter = actor.fighter
    assert fighter
    return fighter.stride.struck and not (fighter.ap or actor.runner)


def checked(play: Play, step: Step) -> Step | None:
    """The step with its plan, or None if it would be refused."""
    if not isinstance(step.deed, Order):
        return step
    way = menu.attempt(play, step.deed)
    return step._replace(way=way) if isinstance(way, menu.Way) else None


def _steps(view: Outlook) -> Steps:
    actor = view.actor
    if actor.helpless or actor.unaware or actor.has(c.FLED, c.SURRENDERED):
        return
    if actor.runner:
        yield from _in_a_chase(view)
        return
    is_beaten = actor.has(c.FLEEING) or (actor.npc and nerve.is_broken(actor))
    if not is_beaten:
        yield from nerve.morale(view)
    yield from _getting_free(view)
    if is_beaten:
        yield from nerve.flight(view)
        return
    yield from attacks.rearming(view)
    yield from styles.TACTICS[styles.tactic_of(actor)](view)


def _getting_free(view: Outlook) -> Steps:
    """One who is only Grappled tries once, and then fights on from there."""
    actor = view.actor
    for condition in actor.conditions:
        way_out = planning.WAYS_OUT.get(condition.name)
        if way_out and not (condition.is_a(c.GRAPPLED) and view.fighter.actions_taken):
            yield Step(way_out.lower(), Order(action=way_out, actor=actor.id))
    if actor.has(c.UNDERWATER):
        yield Step("come up", Order(action="Surface Swim", actor=actor.id))
    yield from walking.climbing_out(view)


def _in_a_chase(view: Outlook) -> Steps:
    """Everyone runs as fast as they can, and a pursuer brings its quarry down at contact."""
    actor = view.actor
    assert actor.runner
    for foe in view.enemies:
        if chase.at_contact(view.play, actor, [foe.id]):
            for action in ("Tackle", "Trip"):
                order = Order(action=action, actor=actor.id, targets=[foe.id])
                yield Step(f"bring down {foe}", order)
    if not view.play.is_turn_of(actor):
        return
    yield from _getting_free(view)
    if actor.runner.quarry and not view.fighter.actions_taken:
        yield Step("slip away", Order(action="Disappear from Sight", actor=actor.id))
    can_pay = actor.mount or actor.has(c.SPRINTING) or view.fighter.ap >= movement.SPRINT_AP
    sprints = can_pay and not (chase.why_no_sprint(view.play, actor) or view.fighter.stride.struck)
    pace = Pace.SPRINT if sprints else Pace.DOUBLE_TIME
    if pace.is_faster_than(actor.runner.pace):
        yield Step("run", Order(action=pace.title(), actor=actor.id))
