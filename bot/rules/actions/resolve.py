"""The one path that every action takes: pay, then defend, roll, choose and apply for each target.

A step either finishes or returns a question. A question is stored on the actor with the numbers
so far, and answering it runs the same step again.
"""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.actions import planning, travel
from bot.rules.actions.book import catalog, melee
from bot.rules.actions.parts import courses, defenses, effects, reach, weapons, wounding
from bot.rules.actions.parts.action import Act, Resistance, rulebook_of
from bot.rules.actions.parts.wounding import WeaponDamage
from bot.rules.core import contests, movement, paces, states
from bot.rules.core.play import Play
from bot.rules.harm import injuries, unhorsing
from bot.rules.model import causes
from bot.rules.model import conditions as c
from bot.rules.model.character import Character, Scene
from bot.rules.model.dice import Hand, total
from bot.rules.model.events import Asked, Began, Noted, Spent
from bot.rules.model.order import Choice, Order, Step
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, is_a_blow
from bot.rules.rounds import chase, turns
from bot.text.names import index_of, series
from bot.text.refusal import Refusal

_RECENT = 6


class Question(NamedTuple):
    chooser: Character | None
    prompt: str
    options: list[str]
    default: str
    outcome: Outcome


def perform(play: Play, order: Order, *, aside: bool = False) -> None:
    actor = play.characters[order.actor]
    take_default(play, actor)
    if not actor.alive:
        raise Refusal(f"{actor} is {actor.status}. /sheet create makes someone new.")
    act = planning.plan(play, order)
    obstacle = next(planning.obstacles(act), None)
    if obstacle and not order.force:
        raise obstacle
    carry_out(act, obstacle, aside=aside)


def carry_out(act: Act, obstacle: Refusal | None = None, *, aside: bool = False) -> None:
    """Take an action that has been planned and checked. Any `obstacle` is one that was forced."""
    play, actor, order = act.play, act.actor, act.order
    if not obstacle and not _gets_under_way(act):
        _begin(act)
        play.note("No AP are spent. It can be tried again after the move.", Outcome.HELD_UP)
        return
    # Only an action that really was forced is excused from the recheck after a pause.
    act.order.force = order.force and (obstacle is not None or act.action.ruling is None)
    _begin(act, aside=aside)
    if obstacle:
        play.note("The GM forces it.")
    _pay(act)
    if not act.hostile:
        _end_what_it_disturbs(act)
    if act.action.test:
        paces.commit(play, actor, act.tags)
    if actor.fighter and play.turns_of(actor):
        actor.fighter.stride.settled |= act.action.body.posture.rules_out_a_sprint
    scene = play.turns_of(actor)
    was_up = scene is not None and actor.id in scene.current
    _run(act)
    if travel.is_on_foot(act) and _succeeded(act):
        travel.go(act, _Reactions(play))
    if scene and was_up and not scene.current:  # The action has set the turn aside.
        call_next(play, scene)


def call_next(play: Play, scene: Scene) -> None:
    """Call whoever is next, by way of a chase's movement if the round is over."""
    turns.advance(play, scene, travel.InAChase(play, _Reactions(play)))


def _leave_the_spot(act: Act) -> None:
    """After the roll, so that a boost over a wall still counts."""
    actor, tags = act.actor, act.own_tags
    # With a square, a pace moves nobody until its yards are spent.
    if Tag.MOVE in tags and not (actor.at and Tag.ON_FOOT in tags) and not courses.of(act):
        far = tags & {Tag.SPRINT, Tag.JUMPING, Tag.EXERTION}
        states.unsettle(act.play, actor, parts=bool(far))


def _gets_under_way(act: Act) -> bool:
    """Make any move that comes first. Returns whether the action can still be taken."""
    play, actor = act.play, act.actor
    was_prone = actor.has(c.PRONE)
    closing = reach.approach(act)
    # Dice that were entered are for the action, and not for an interception on the way to it.
    hand = play.hand
    play.hand = Hand()
    try:
        if closing:
            pace, route = closing
            perform(play, reach.move_order(actor, pace, route.end), aside=True)
        elif not travel.sets_off(act, _Reactions(play)):
            return False
    finally:
        play.hand = hand
    if not (closing or courses.of(act)):
        return True
    if (actor.has(c.PRONE) and not was_prone) or reach.approach(act):
        return False
    return next(planning.obstacles(act), None) is None


class _Reactions(NamedTuple):
    """Carries out the interceptions that a move draws."""

    play: Play

    def is_possible(self, order: Order) -> bool:
        return planning.first_obstacle(self.play, order) is None

    def take(self, order: Order, *, prompts: bool) -> None:
        """Without `prompts`, a mover who would be asked for a defense makes the usual one."""
        act = planning.plan(self.play.unheard(), order)
        resistance = act.action.test.resistance(act) if act.action.test else None
        options = defenses.to_ask(act, resistance, Step.DEFEND) if resistance else []
        if options and not prompts:
            order = order.model_copy(update={"defense": options[0].key})
        perform(self.play, order, aside=True)


def answer(play: Play, actor: Character, option: str, *, aside: bool = False) -> None:
    """Resume a paused action against the state as it is now."""
    choice, actor.pending = actor.pending, None
    assert choice
    attempt = choice.attempt
    attempt.answers[attempt.step] = option
    act = Act(play, catalog.of_order(play, attempt.order).action, attempt)
    if attempt.step is Step.MANEUVER:
        act.action = rulebook_of(play).action(option).action
    _begin(act, aside=aside)
    if lapsed := _why_lapsed(act):
        play.note(f"It comes to nothing. {lapsed}", Outcome.COMES_TO_NOTHING)
        return
    hand, play.hand = play.hand, choice.hand
    try:
        # A default is taken in passing by some later command, which has no part in the harm.
        with play.following(causes.of(choice.command), alone=aside):
            _run(act)
    finally:
        play.hand = hand


def take_default(play: Play, actor: Character) -> None:
    while actor.pending:
        try:
            answer(play, actor, actor.pending.default, aside=True)
        except Refusal as refusal:
            # Refusing here would bring the choice back, and block every later command.
            play.note(f"It goes no further. {refusal.text}", Outcome.COMES_TO_NOTHING)


def _why_lapsed(act: Act) -> str | None:
    if act.attempt.queue[act.attempt.index] is not None and act.maybe_target is None:
        return "The target is no longer there."
    try:
        act.weapon = weapons.choose(act)
    except Refusal:
        return "The weapon is no longer there."
    unmet = None if act.order.force or act.attempt.index else next(planning.unmet_needs(act), None)
    return unmet.cause if unmet else None


def _begin(act: Act, *, aside: bool = False) -> None:
    action, names = act.action, [str(target) for target in act.targets]
    whom = series(names) if len(names) <= 3 and not action.targets.one_roll else ""
    if action.verb and whom:
        text = f"{act.actor} {action.verb} {whom}"
    elif whom:
        text = f"{act.actor}: {action.label} on {whom}"
    else:
        text = f"{act.actor}: {action.label}"
    act.play.emit(Began(who=str(act.actor), text=text, aside=aside, action=action.id))


def _pay(act: Act) -> None:
    actor, costs, purse = act.actor, planning.costs(act), planning.purse(act)
    left = None if purse is None else max(0, purse - total(costs))
    if actor.fighter and left is not None:
        if actor.fighter.runner and act.at_contact:
            actor.fighter.runner.reserved = left
        else:
            actor.fighter.ap = left
        actor.fighter.actions_taken += bool(costs)
    if costs:
        most = None if left is None else movement.most_ap(actor, act.play.tables)
        act.play.emit(Spent(who=str(actor), costs=costs, left=left, most=most))
    weapons.prepare(act)
    if (
        act.weapon
        and act.hostile
        and act.action.wields is not weapons.BARE
        and not (act.action.wields and act.action.wields.standing)
        and not act.action.reaction
    ):
        actor.last_weapon = act.weapon.name


def _end_what_it_disturbs(act: Act) -> None:
    if not act.actor.conditions:
        return
    tags = act.tags

    def is_disturbed(kind: c.Kind | None) -> bool:
        if kind is None:
            return False
        return bool(kind.ended_by & tags) or (kind.kept_by is not None and not kind.kept_by & tags)

    states.remove(act.play, act.actor, lambda condition: is_disturbed(act.play.kind(condition)))


def _ask_defense(act: Act, resistance: Resistance | None, step: Step) -> Question | None:
    if not resistance or not (options := defenses.to_ask(act, resistance, step)):
        return None
    label = defenses.index(act.play.tables).label
    names = [label(option.key) for option in options]
    defender = options[0].defender
    return Question(defender, f"{defender}, choose a defense.", names, names[0], Outcome.DEFEND)


def _defend(act: Act) -> Question | None:
    test = act.action.test
    question = _ask_defense(act, test.resistance(act) if test else None, Step.DEFEND)
    if test and question:
        test.contest(act)  # A mistake in the order is refused now, and not to the defender.
    return question


def _roll(act: Act) -> None:
    play, attempt, test = act.play, act.attempt, act.action.test
    contest = test.contest(act) if test else None
    if contest is None:
        return
    if act.action.shots and len(set(attempt.queue)) > 1:
        play.note(f"At {act.target}:")
    alternatives = _other_maneuvers(act)
    check = attempt.check = contests.roll_out(play, contest, attempt.shared_roll)
    if act.action.targets.one_roll:
        attempt.shared_roll = check.roll
    contests.report(play, act.actor, check, attack=is_a_blow(act.own_tags))
    for name, other in alternatives.items():
        judged = contests.judge(play, other, check.roll, check.opposing)
        if judged.passed:
            attempt.maneuvers[name] = judged
    if not _succeeded(act):
        for effect in act.action.on_a_miss:
            effect(act)


def _other_maneuvers(act: Act) -> dict[str, contests.Contest]:
    """The terms that each maneuver would have had, gathered before anything is used up."""
    actor = act.actor
    if not act.order.open_exchange or act.action is not melee.STRIKE:
        return {}
    if (actor.npc or actor.always_strike) and not act.order.asks_maneuver:
        return {}
    return {
        other.action.label: contest
        for other in melee.open_maneuvers(act)
        if other.action.test and (contest := other.action.test.contest(other))
    }


def _succeeded(act: Act) -> bool:
    check = act.attempt.check
    return check is None or check.tn is None or check.passed


def _evade(act: Act) -> Question | None:
    wounds = any(isinstance(e, WeaponDamage) for e in effects.in_play(act, act.action.then))
    if wounds and Tag.RANGED in act.action.tags and _succeeded(act):
        return _ask_defense(act, defenses.MISSILE, Step.EVADE)
    return None


def _maneuver(act: Act) -> Question | None:
    attempt = act.attempt
    if chosen := attempt.answers.get(Step.MANEUVER):
        attempt.check = attempt.maneuvers[chosen]
        attempt.order.action = act.action.name
        rolled, tn = attempt.check.roll.total, total(attempt.check.tn or ())
        act.play.emit(Noted(text=f"{chosen}: {rolled} against TN {tn}."))
    elif attempt.maneuvers.keys() - {melee.STRIKE.label}:
        prompt, options = f"{act.actor}, choose what the hit does.", list(attempt.maneuvers)
        return Question(act.actor, prompt, options, options[0], Outcome.HIT)
    return None


def _ruling(act: Act) -> Question | None:
    ruling, answers = act.action.ruling, act.attempt.answers
    if not ruling or Step.RULING in answers or not ruling.is_due(act):
        return None
    present = act.play.fighters(act.play.scene_of(act.actor)) if ruling.interruptible else []
    waiting = [other for other in present if other.has(c.WAITING) and other is not act.actor]
    for other in waiting:
        effects.offer(act, other, "Interrupt")
    names_a_variant = act.action.options and act.action.options.names
    given = ruling.implied_by_gm or (None if names_a_variant else act.option)
    if act.order.by_gm and given and not waiting:
        answers[Step.RULING] = index_of("ruling", ruling.options).pick(given)
        return None
    return Question(None, ruling.prompt, list(ruling.options), ruling.options[-1], Outcome.GM_RULES)


def _apply(act: Act) -> None:
    succeeded = _succeeded(act)
    _leave_the_spot(act)
    for effect in (*(act.action.then if succeeded else act.action.otherwise), *act.action.always):
        if isinstance(effect, courses.Goes):
            travel.follow(act, effect, _Reactions(act.play))
        else:
            effect(act)
    if act.maybe_target and act.hostile:
        states.lose(act.play, act.target, c.UNAWARE)
    if act.at_contact and act.actor.runner and not succeeded:
        act.actor.runner.gap = 1
        act.play.note(f"{act.actor} falls 1 yd behind.")


_STEPS: dict[Step, Callable[[Act], Question | None]] = {
    Step.DEFEND: _defend,
    Step.ROLL: _roll,
    Step.EVADE: _evade,
    Step.MANEUVER: _maneuver,
    Step.RULING: _ruling,
    Step.APPLY: _apply,
}


def _passed_over(act: Act) -> str | None:
    if act.attempt.step is not Step.DEFEND or not act.maybe_target:
        return None
    if act.action.shots and act.action.targets.each and not act.target.alive:
        return f"{act.target} needs no more."
    if wounding.passes_through(act):
        return f"It passes through {act.target}, who has no body to wound or to hold."
    return reach.is_unnoticed(act) or (act.action.skip(act) if act.action.skip else None)


def _run(act: Act) -> None:
    attempt, steps = act.attempt, list(_STEPS)
    while True:
        if reason := _passed_over(act):
            act.play.note(reason, Outcome.NO_EFFECT if len(attempt.queue) == 1 else None)
        else:
            for attempt.step in steps[steps.index(attempt.step) :]:  # noqa: B020
                if question := _STEPS[attempt.step](act):
                    _pause(act, question)
                    return
        # An Aim, or the advantage of hiding, serves only the first of several shots.
        if act.hostile:
            _end_what_it_disturbs(act)
        if attempt.index + 1 == len(attempt.queue):
            break
        attempt.index += 1
        attempt.step, attempt.check, attempt.answers = Step.DEFEND, None, {}
        attempt.order.precision = None
    _finish(act)


def _pause(act: Act, question: Question) -> None:
    play, chooser = act.play, question.chooser
    if play.secret:  # Whatever settles the choice may be in the open.
        act.order.note = ""
    act.actor.pending = Choice(
        id=play.new_id(),
        chooser=chooser.id if chooser else None,
        prompt=question.prompt,
        options=question.options,
        default=question.default,
        attempt=act.attempt,
        hand=play.hand.model_copy(deep=True),
        command=play.command,
    )
    play.hand.faces.clear()
    if act.actor.down:  # The GM forced it, and no choice stays open for one who is down.
        take_default(play, act.actor)
    else:
        ask_again(play, act.actor, question.outcome)


def ask_again(play: Play, actor: Character, outcome: Outcome | None = None) -> None:
    """Put an actor's open choice to whoever must make it."""
    choice = actor.pending
    assert choice
    play.emit(
        Asked(
            who=str(play.find(choice.chooser) or ""),
            actor=actor.id,
            choice=choice.id,
            prompt=choice.prompt,
            options=choice.options,
            outcome=outcome or "",
        )
    )


def _finish(act: Act) -> None:
    for effect in act.action.afterward:
        effect(act)
    injuries.flare(act.play, act.actor, act.own_tags)
    act.actor.last_action = act.action.name
    if act.actor.fighter and act.hostile and act.maybe_target:
        act.actor.fighter.last_target = act.target.id
    act.actor.recent = list(dict.fromkeys([act.action.id, *act.actor.recent]))[:_RECENT]
    states.tidy(act.play)
    unhorsing.land(act.play)
    if scene := act.play.scene_of(act.actor):
        chase.check_stopped(act.play, scene)
