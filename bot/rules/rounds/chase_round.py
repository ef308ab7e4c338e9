"""The end of a chase's round: everyone moves at once, then come contact and Stamina."""

import math

from bot.rules.core import contests, heights, movement, moves, paces, states
from bot.rules.core import distance as apart
from bot.rules.core.play import Play
from bot.rules.ground.floods import SLACK
from bot.rules.model import conditions as c
from bot.rules.model.character import Character, Scene
from bot.rules.model.dice import Term
from bot.rules.model.events import Gait, Offered
from bot.rules.model.motion import Runner
from bot.rules.model.order import Order
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase, chase_routes
from bot.rules.rounds.chase_threats import Interceptions, Running

FREE_SPRINTS = 3


def new_gap(gap: int, quarry_moved: int, pursuer_moved: int) -> int:
    return max(0, gap + quarry_moved - pursuer_moved)


def stamina_tn(sprints: int) -> int | None:
    """The TN at the end of this many Sprints in a row, if a test is due."""
    return 6 + sprints - (FREE_SPRINTS + 1) if sprints > FREE_SPRINTS else None


def distance(play: Play, character: Character, runner: Runner) -> int:
    """The yards that this round's movement will cover."""
    if runner.stopped or chase.is_stuck(play, character) or heights.is_clinging(character):
        return runner.dived
    pace = runner.pace.slowed(runner.paces_lost)
    if character.swims and pace.is_faster_than(Pace.WALK):
        pace = Pace.WALK
    fighter = character.fighter
    assert fighter
    while fighter.acted and pace is not Pace.STILL:
        if not paces.is_too_late_for(character, paces.CONDITION_OF[pace]):
            break
        pace = pace.slowed(1)
    spent = math.ceil(fighter.stride.feet / 3 - SLACK) if fighter.acted else 0
    return max(0, paces.yards(play, character, pace) + runner.yards - spent) + runner.dived


def move(play: Play, scene: Scene, interceptions: Interceptions) -> bool:
    """Apply everyone's movement at once. Returns whether a pursuer may now act at contact."""
    chase.check_stopped(play, scene)
    allowed = {
        mover.id: distance(play, mover, runner) for mover, runner in chase.runners(play, scene)
    }
    running = Running(play, interceptions, allowed)
    # An interception can end the chase, so each is asked again whether they are in it.
    for character, runner in chase.runners(play, scene):
        if character.runner and not runner.on_map and not running.breaks_away(character):
            allowed[character.id] = runner.dived
    quarries = chase.quarries(play, scene)
    contact = [_close_on(running, quarry) for quarry in quarries if quarry.runner]
    for character, runner in chase.runners(play, scene):
        movement.lean_on_movement(play, character)
        if allowed[character.id] > runner.dived and not runner.on_map:
            gait = moves.GAITS.get(runner.pace, Gait.WALK)
            moves.move(play, character, None, gait, 3 * allowed[character.id])
        runner.paces_lost, runner.yards, runner.dived = 0, 0, 0
        runner.stopped = runner.took_shortcut = False
    for quarry in chase.quarries(play, scene):
        if chase.out_of_sight(play, scene, quarry):
            play.note(f"{quarry} is out of sight, and may try to escape.")
            order = Order(action="Disappear from Sight", actor=quarry.id)
            play.emit(Offered(who=str(quarry), label="Disappear from Sight", order=order))
    return any(contact) and scene.chase is not None


def _cover(running: Running, character: Character, quarry: Character) -> int:
    """Make one runner's move. Returns the yards covered, which a map can cut short."""
    play = running.play
    yards = running.allowed[character.id]
    fighter = character.fighter
    assert fighter
    runner = chase.runner_of(character)
    if not runner.on_map:
        runner.ran += yards
    elif character is quarry:
        pursuers = [pursuer for pursuer, _ in chase.pursuers_of(play, quarry) if not pursuer.down]
        yards = chase_routes.flee(running, quarry, pursuers)
    elif apart.last_square(quarry):
        yards = chase_routes.pursue(running, character, quarry)
    fighter.stride.feet += 3 * yards
    return yards


def _close_on(running: Running, quarry: Character) -> bool:
    play = running.play
    fled = _cover(running, quarry, quarry)
    play.note(f"{quarry} covers {fled} yd.")
    may_act = False
    for character, runner in chase.pursuers_of(play, quarry):
        was_on_map = runner.on_map
        covered = _cover(running, character, quarry)
        if not quarry.runner:
            return False
        if runner.on_map:
            runner.gap = chase_routes.gap(play, character, quarry) or 0
        elif was_on_map:
            runner.gap = chase.runner_of(quarry).ran - runner.ran
        else:
            runner.gap = new_gap(runner.gap, fled, covered)
        where = f"is {runner.gap} yd behind" if runner.gap else f"reaches {quarry}"
        text = f"{character} covers {covered} yd and {where}."
        play.note(text, None if runner.gap else Outcome.CONTACT)
        may_act |= _offer_contact(play, character, runner, quarry)
    return may_act


def _offer_contact(play: Play, pursuer: Character, runner: Runner, quarry: Character) -> bool:
    if runner.gap or pursuer.down:
        return False
    if runner.reserved < chase.TACKLE_AP:
        play.note(f"{pursuer} has no AP in reserve: close pursuit, but no catch yet.")
        return False
    for action in ("Tackle", "Grapple", "Strike"):
        order = Order(action=action, actor=pursuer.id, targets=[quarry.id])
        play.emit(Offered(who=str(pursuer), label=action, order=order))
    return True


def test_stamina(play: Play, character: Character, *, was_winded: bool) -> None:
    """Keep the count of Sprints at the end of a round, in a chase or out of one."""
    assert character.fighter
    runner = character.runner or character.fighter
    pace = character.runner.pace if character.runner else character.fighter.stride.pace
    if was_winded or pace in {Pace.STILL, Pace.WALK}:
        runner.sprints = 0
    elif pace is Pace.SPRINT and not character.down:
        runner.sprints += 1
        if (tn := stamina_tn(runner.sprints)) is None:
            return
        terms = [Term(f"Sprint {runner.sprints}", tn)]
        if mount := character.mount:
            legs = contests.Roller(
                character, "Stamina", [Term(mount.name, mount.stamina, character.id)]
            )
            contest = contests.Contest(legs, terms)
        else:
            strain = {Tag.RUNNING, Tag.EXERTION}
            contest = contests.gather(play, character, ("stamina",), terms, roll_tags=strain)
        if not contests.make(play, contest).passed:
            states.gain(play, character, c.WINDED)
