"""Chase Scenes: who runs after whom, at what pace, past which hazards, and how it ends."""

from collections.abc import Iterator
from enum import StrEnum

from bot.rules.core import contests, litter, movement, moves, paces, space, states
from bot.rules.core import distance as apart
from bot.rules.core.play import Play
from bot.rules.core.visibility import chase_yards
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import Character, Scene
from bot.rules.model.dice import Term
from bot.rules.model.events import Spent
from bot.rules.model.motion import Chase, Runner
from bot.rules.model.order import Circumstances
from bot.rules.model.outcomes import Outcome
from bot.rules.model.squares import Square
from bot.rules.model.stats import Pool
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase_routes, placing
from bot.text.refusal import Refusal

VISIBILITY = {
    "tight tunnels": 10,
    "dense forest or market": 20,
    "city streets or ruins": 30,
    "sparse woodland or hills": 60,
    "open ground": None,
}
TACKLE_AP = 2
_STUMBLE_YARDS = 3


class Grade(StrEnum):
    MINOR = "minor"
    SERIOUS = "serious"
    EXTREME = "extreme"


def runners(play: Play, scene: Scene) -> Iterator[tuple[Character, Runner]]:
    """The quarries, then the pursuers from the nearest back."""
    found = [(fighter, fighter.runner) for fighter in play.fighters(scene) if fighter.runner]
    return iter(sorted(found, key=lambda pair: (not pair[1].quarry, pair[1].gap, pair[0].id)))


def quarry_of(play: Play, scene: Scene) -> Character | None:
    running = runners(play, scene) if scene.chase else ()
    return next((character for character, runner in running if runner.quarry), None)


def quarries(play: Play, scene: Scene) -> list[Character]:
    return [character for character, runner in runners(play, scene) if runner.quarry]


def pursuers_of(play: Play, quarry: Character) -> list[tuple[Character, Runner]]:
    scene = play.scene_of(quarry)
    running = runners(play, scene) if scene else ()
    return [(one, r) for one, r in running if not r.quarry and apart.quarry_of(play, one) is quarry]


def runner_of(character: Character) -> Runner:
    if character.runner is None:
        raise Refusal(f"{character} is not in a chase. A GM begins one with /chase start.")
    return character.runner


def start(play: Play, scene: Scene, quarry: Character, visibility: int | None) -> None:
    """Begin a chase, or add a quarry to the one that is under way."""
    if quarry.runner:
        raise Refusal("A chase is under way here. Add to it with /chase join, or use /chase end.")
    scene.chase = scene.chase or Chase(visibility=visibility)
    join(play, quarry, 0, quarry=True)


def join(
    play: Play,
    character: Character,
    gap: int,
    *,
    quarry: bool = False,
    follows: Character | None = None,
) -> None:
    assert character.fighter
    if character.runner and character.runner.quarry:
        raise Refusal(f"{character} is the quarry, and cannot also pursue.")
    if character.down:
        raise Refusal(f"{character} is down, and cannot run.")
    if rider := play.rider_of(character):
        raise Refusal(f"{character} runs with its rider. Name {rider} instead.")
    if not character.runner:
        _set_off(play, character, quarry=quarry)
    runner = runner_of(character)
    runner.gap, runner.follows = gap, follows.id if follows else runner.follows
    _take_a_place_on_the_map(play, character)
    gap = runner.gap
    whom = f" {follows}" if follows else ""
    play.note(f"{character} flees." if quarry else f"{character} is {gap} yd behind{whom}.")
    states.tidy(play)


def _set_off(play: Play, character: Character, *, quarry: bool) -> None:
    """What they have done this round still binds them."""
    fighter = character.fighter
    assert fighter
    pace = Pace.DOUBLE_TIME if character.pace is Pace.STILL else character.pace
    is_too_late = paces.is_too_late_for(character, paces.CONDITION_OF[pace])
    stopped = fighter.acted and fighter.stride.stopped
    fighter.runner = Runner(quarry=quarry, pace=pace, sprints=fighter.sprints, stopped=stopped)
    is_standing = character.pace is Pace.STILL and not is_stuck(play, character)
    if play.is_turn_of(character) and is_standing and not (stopped or is_too_late):
        set_pace(play, character, pace)


def _take_a_place_on_the_map(play: Play, character: Character) -> None:
    """A runner with a square on a map stays on it. A gap that the GM gives moves the pursuer."""
    runner = runner_of(character)
    quarry = apart.quarry_of(play, character)
    if not (character.at and quarry and play.map_of(play.scene_of(character))):
        return
    if quarry is character:
        runner.on_map = True
        return
    runner.on_map = runner_of(quarry).on_map or runner_of(quarry).left_by is not None
    if runner.on_map:
        if quarry.at and runner.gap != chase_routes.gap(play, character, quarry):
            chase_routes.set_back(play, character, quarry, runner.gap)
        runner.gap = chase_routes.gap(play, character, quarry) or 0


def measure(play: Play, scene: Scene) -> None:
    """Read the gaps off the map again, after anything that may have moved a runner."""
    for character, runner in runners(play, scene):
        quarry = apart.quarry_of(play, character)
        if runner.on_map and quarry and quarry is not character:
            gap = chase_routes.gap(play, character, quarry)
            # The yard that a failed catch costs is less than a square.
            if gap is not None and (gap, runner.gap) != (0, 1):
                runner.gap = gap


def head_for(play: Play, character: Character, goal: Square) -> None:
    """Choose where a runner on a map goes when the round ends."""
    runner = runner_of(character)
    ground = play.map_of(play.scene_of(character))
    if not (runner.on_map and ground):
        raise Refusal(f"{character} is in a chase, where everyone moves together. Use /chase pace.")
    if goal not in ground.layout:
        raise Refusal(f"{goal.name} is off the map. Name a square at its edge to run off it.")
    runner.bound_for = goal
    play.begin(f"{character} heads for {goal.name}", character)
    play.note("Everyone moves when the round ends.")


def follow(play: Play, pursuer: Character, quarry: Character) -> None:
    """Switching leaves them as far behind as before, and more if this one is farther off."""
    runner, old = runner_of(pursuer), apart.quarry_of(play, pursuer)
    if not (old and old.runner and quarry.runner and quarry.runner.quarry) or runner.quarry:
        raise Refusal(f"{pursuer} must be a pursuer, and {quarry} a quarry. See /chase show.")
    if quarry is old:
        raise Refusal(f"{pursuer} follows {quarry} already.")
    if runner.on_map and (gap := chase_routes.gap(play, pursuer, quarry)) is not None:
        join(play, pursuer, gap, follows=quarry)
        return
    lead = max(0, quarry.runner.ran - old.runner.ran)
    began = (
        squares.yards(squares.feet_between(pursuer.at, quarry.at))
        if pursuer.at and quarry.at
        else 0
    )
    on_the_ground = began + quarry.runner.ran - runner.ran if began else 0
    join(play, pursuer, max(1, runner.gap + lead, on_the_ground), follows=quarry)


def _stop(play: Play, quarry: Character, stopping: list[Character]) -> None:
    """On a map, each is where they ran to already. On open ground, they are put there now."""
    lead = _where_it_ran(play, quarry)
    has_run = runner_of(quarry).ran > 0
    to_place = [
        character
        for character in stopping
        if character.at
        and not runner_of(character).on_map
        and (has_run or runner_of(character).ran or _was_given_a_gap(play, character, quarry))
    ]
    for character in stopping:
        fighter = character.fighter
        assert fighter
        runner = runner_of(character)
        fighter.sprints = runner.sprints
        fighter.runner = None
        if lead and any(character is other for other in to_place):
            if character is quarry:
                ground = play.ground_of(quarry)
                square = moves.free_square(ground, lead, space.taken(play, quarry))
                lead = square
            else:
                square = placing.behind(play, character, lead, runner.gap)
            space.stand(play, character, square)
            space.make_room(play, character)
    states.tidy(play)


def _where_it_ran(play: Play, quarry: Character) -> Square | None:
    """With no map to follow, a quarry runs straight away from its nearest pursuer."""
    runner = runner_of(quarry)
    start = quarry.at
    if runner.on_map or not start:
        return start
    ground = play.ground_of(quarry)
    behind = next((pursuer.at for pursuer, _ in pursuers_of(play, quarry) if pursuer.at), start)
    line = ground.straight(start, squares.heading(behind, start), 3 * runner.ran)
    return (start, *filter(ground.holds, line))[-1]


def _was_given_a_gap(play: Play, pursuer: Character, quarry: Character) -> bool:
    real = chase_routes.gap(play, pursuer, quarry)
    return pursuer is not quarry and runner_of(pursuer).gap != real


def end(play: Play, scene: Scene, why: str, outcome: Outcome | None) -> None:
    for quarry in quarries(play, scene):
        _stop(play, quarry, [quarry, *(one for one, _ in pursuers_of(play, quarry))])
    scene.chase = None
    litter.forget_the_chase(play, scene)
    play.note(f"{why} The chase is over, and the scene goes on.", outcome)


def end_for(play: Play, scene: Scene, quarry: Character, why: str, outcome: Outcome) -> None:
    """One quarry's part. The chase goes on if there is another."""
    if len(quarries(play, scene)) == 1:
        end(play, scene, why, outcome)
        return
    _stop(play, quarry, [quarry, *(one for one, _ in pursuers_of(play, quarry))])
    play.note(f"{why} The rest of the chase goes on.", outcome)


def drop_out(play: Play, scene: Scene, character: Character) -> None:
    runner_of(character)
    quarry = apart.quarry_of(play, character) or character
    if quarry is character:
        end_for(play, scene, quarry, f"{character} stops running.", Outcome.CHASE_OVER)
    elif sum(not runner.quarry for _, runner in runners(play, scene)) == 1:
        end(play, scene, "The last pursuer gives up.", Outcome.ESCAPED)
    else:
        _stop(play, quarry, [character])
        play.note(f"{character} gives up the chase.")


def why_no_sprint(play: Play, character: Character) -> str | None:
    if hindrance := states.forbidding(play.rulebook, character, tags(Tag.SPRINT, Tag.MOVE)):
        return hindrance.reads
    if states.held_by(play, character):
        return "has hold of someone"
    return movement.sprint_hindrance(character, play.tables, legs=play.mount_of(character))


def set_pace(play: Play, character: Character, pace: Pace) -> None:
    """Move at a pace from now on. A Sprint's AP are paid elsewhere."""
    states.lose(play, character, *c.PACE_OF, quietly=True)
    if pace is not Pace.STILL:
        states.gain(play, character, paces.CONDITION_OF[pace], quietly=True)
    if character.fighter:
        character.fighter.stride.pace = pace
    if character.runner:
        character.runner.pace = pace


def warn_if_short(play: Play, character: Character) -> None:
    runner, fighter = character.runner, character.fighter
    if not (runner and fighter) or runner.quarry or not play.is_turn_of(character):
        return
    if runner.pace is Pace.SPRINT and fighter.ap < TACKLE_AP:
        text = f"Sprinting leaves {character} {fighter.ap} AP, too few to tackle at contact."
        play.note_on_sheet(character, text)


def keep_pace(play: Play, character: Character) -> None:
    """Begin a runner's turn at last round's pace, paying for a Sprint again."""
    runner, fighter = character.runner, character.fighter
    if not (runner and fighter):
        return
    runner.reserved = 0
    if runner.pace is Pace.SPRINT and (why := why_no_sprint(play, character)):
        runner.pace = Pace.DOUBLE_TIME
        play.note(f"{character} {why}, and drops to Double-Time.")
    if runner.pace is Pace.SPRINT and not character.mount:
        most, fighter.ap = fighter.ap, fighter.ap - movement.SPRINT_AP
        costs = [Term("Sprint", movement.SPRINT_AP)]
        play.emit(Spent(who=str(character), costs=costs, left=fighter.ap, most=most))
    if not is_stuck(play, character):
        set_pace(play, character, runner.pace)
    warn_if_short(play, character)


def declare(play: Play, character: Character, pace: Pace) -> None:
    """Choose a runner's pace: for its coming turn, or at once if this is its turn."""
    runner, fighter = runner_of(character), character.fighter
    assert fighter
    if pace is Pace.SPRINT and (why := why_no_sprint(play, character)):
        raise Refusal(f"{character} {why}, and cannot Sprint. Choose Double-Time.")
    on_turn = play.is_turn_of(character)
    if fighter.acted and not on_turn:
        raise Refusal(f"{character}'s turn is over. Change pace when the next round begins.")
    kind = paces.CONDITION_OF.get(pace)
    if on_turn and kind and paces.is_too_late_for(character, kind):
        raise Refusal(
            f"{character} has already attacked or cast at this pace. Speed up next round."
        )
    if on_turn and not character.mount:
        paid = character.has(c.SPRINTING)
        if paid != (pace is Pace.SPRINT):
            _pay_or_refund_sprint(play, character, refund=paid)
    runner.pace = pace
    if on_turn:
        set_pace(play, character, pace)
    if pace is not Pace.STILL:
        states.lose(play, character, c.BRACED)
    movement.lean_on_movement(play, character)
    play.note_on_sheet(character, f"{paces.yards(play, character, pace)} yd a round.")
    warn_if_short(play, character)


def _pay_or_refund_sprint(play: Play, character: Character, *, refund: bool) -> None:
    fighter = character.fighter
    assert fighter
    if refund and fighter.actions_taken:
        raise Refusal(f"{character} has already acted at a Sprint. Slow down next round.")
    if not refund and fighter.ap < movement.SPRINT_AP:
        raise Refusal(f"A Sprint costs 4 AP, and {character} has too few left. Choose Double-Time.")
    cost, most = movement.SPRINT_AP, movement.most_ap(character, play.tables)
    fighter.ap = min(most, fighter.ap + cost) if refund else fighter.ap - cost
    costs = [] if refund else [Term("Sprint", cost)]
    play.emit(Spent(who=str(character), costs=costs, left=fighter.ap, most=most))


def face_hazard(
    play: Play, character: Character, grade: Grade, pool: Pool, tn: int, given: Circumstances
) -> None:
    runner = runner_of(character)
    terms = [Term("hazard", tn)]
    contest = contests.gather(play, character, pool, terms, roll_tags={Tag.RUNNING}, given=given)
    if contests.make(play, contest).passed:
        return
    yards = 0
    if grade is Grade.MINOR:
        yards = _STUMBLE_YARDS
        runner.yards -= yards
        setback, outcome = f"loses {yards} yd", Outcome.LOSES_GROUND
    elif grade is Grade.SERIOUS:
        runner.paces_lost += 1
        setback, outcome = "drops a pace", Outcome.DROPS_A_PACE
    else:
        runner.stopped = True
        setback, outcome = "covers no ground", Outcome.COVERS_NO_GROUND
    play.note(f"{character} {setback} this round.", outcome, amount=yards, whom=str(character))


def is_stuck(play: Play, character: Character) -> bool:
    bodies = filter(None, (character, play.mount_of(character)))
    held = any(states.forbidding(play.rulebook, body, tags(Tag.MOVE)) for body in bodies)
    return held or character.down or character.has(c.PRONE)


def out_of_sight(play: Play, scene: Scene, quarry: Character | None = None) -> bool:
    quarry = quarry or quarry_of(play, scene)
    if quarry is None:
        return False
    limit = chase_yards(play, scene, quarry)
    pursuers = [pair for pair in pursuers_of(play, quarry) if not pair[0].down]
    if pursuers and not any(apart.in_sight(play, pursuer, quarry) for pursuer, _ in pursuers):
        return True
    return limit is not None and all(runner.gap > limit for _, runner in pursuers)


def at_contact(play: Play, actor: Character, targets: list[int]) -> bool:
    """Whether a pursuer who has just closed the gap is acting on the quarry."""
    scene, runner = play.scene_of(actor), actor.runner
    if not (scene and runner and scene.round_closed) or runner.quarry or runner.gap:
        return False
    quarry = apart.quarry_of(play, actor)
    caught = [[body.id] for body in (quarry, quarry and play.mount_of(quarry)) if body]
    return targets in caught and not play.is_turn_of(actor)


def check_stopped(play: Play, scene: Scene) -> None:
    """A quarry is caught when it is down, or is held, floored or blocked at contact."""
    if not scene.chase:
        return
    measure(play, scene)
    for quarry in quarries(play, scene):
        cornered = is_stuck(play, quarry) or quarry.has(c.BLOCKED)
        close = any(not (runner.gap or one.down) for one, runner in pursuers_of(play, quarry))
        if quarry.down or (cornered and close):
            end_for(play, scene, quarry, f"{quarry} is stopped.", Outcome.CAUGHT)
            if quarry.has(c.WAVERING) and not quarry.down:
                states.gain(play, quarry, c.SURRENDERED)
    if scene.chase and all(runner.quarry or one.down for one, runner in runners(play, scene)):
        end(play, scene, "Nobody is left to follow.", Outcome.ESCAPED)
