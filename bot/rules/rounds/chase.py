"""Chase Scenes: paces, simultaneous movement, gaps, contact, hazards and Stamina."""

from collections.abc import Iterator
from enum import StrEnum

from bot.rules.core import contests, movement, moves, states
from bot.rules.core import distance as apart
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import Character, Scene
from bot.rules.model.dice import Term
from bot.rules.model.events import Gait, Offered, Spent
from bot.rules.model.motion import Chase, Runner
from bot.rules.model.order import Circumstances, Order
from bot.rules.model.outcomes import Outcome
from bot.rules.model.stats import Pool
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import placing
from bot.text.refusal import Refusal

VISIBILITY = {
    "tight tunnels": 10,
    "dense forest or market": 20,
    "city streets or ruins": 30,
    "sparse woodland or hills": 60,
    "open ground": None,
}
FREE_SPRINTS = 3
TACKLE_AP = 2
_STUMBLE_YARDS = 3
GAITS = {Pace.WALK: Gait.WALK, Pace.DOUBLE_TIME: Gait.DOUBLE_TIME, Pace.SPRINT: Gait.SPRINT}
_CONDITION_OF = {Pace.WALK: c.WALKING, Pace.DOUBLE_TIME: c.DOUBLE_TIME, Pace.SPRINT: c.SPRINTING}


class Grade(StrEnum):
    MINOR = "minor"
    SERIOUS = "serious"
    EXTREME = "extreme"


def new_gap(gap: int, quarry_moved: int, pursuer_moved: int) -> int:
    return max(0, gap + quarry_moved - pursuer_moved)


def stamina_tn(sprints: int) -> int | None:
    """The TN at the end of this many Sprints in a row, if a test is due."""
    return 6 + sprints - (FREE_SPRINTS + 1) if sprints > FREE_SPRINTS else None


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
    if not character.runner:
        pace = Pace.DOUBLE_TIME if character.pace is Pace.STILL else character.pace
        character.fighter.runner = Runner(
            quarry=quarry, pace=pace, sprints=character.fighter.sprints
        )
    runner = runner_of(character)
    runner.gap, runner.follows = gap, follows.id if follows else runner.follows
    whom = f" {follows}" if follows else ""
    play.note(f"{character} flees." if quarry else f"{character} is {gap} yd behind{whom}.")
    states.tidy(play)


def follow(play: Play, pursuer: Character, quarry: Character) -> None:
    """Switching leaves them as far behind as before, and more if this one is farther off."""
    runner, old = runner_of(pursuer), apart.quarry_of(play, pursuer)
    if not (old and old.runner and quarry.runner and quarry.runner.quarry) or runner.quarry:
        raise Refusal(f"{pursuer} must be a pursuer, and {quarry} a quarry. See /chase show.")
    if quarry is old:
        raise Refusal(f"{pursuer} follows {quarry} already.")
    lead = max(0, quarry.runner.ran - old.runner.ran)
    began = (
        squares.yards(squares.feet_between(pursuer.at, quarry.at))
        if pursuer.at and quarry.at
        else 0
    )
    on_the_ground = began + quarry.runner.ran - runner.ran if began else 0
    join(play, pursuer, max(1, runner.gap + lead, on_the_ground), follows=quarry)


def _stop(play: Play, quarry: Character, stopping: list[Character]) -> None:
    """Those who have squares come to rest as far apart as the chase left them."""
    behind = next((one.at for one, _ in pursuers_of(play, quarry) if one.at), None)
    ran, lead, ground = runner_of(quarry).ran, quarry.at, play.ground_of(quarry)
    way = squares.heading(behind, lead) if behind and lead else (1.0, 0.0)
    if lead:
        lead = (lead, *(at for at in ground.straight(lead, way, 3 * ran) if ground.holds(at)))[-1]
    for one in stopping:
        assert one.fighter
        runner = runner_of(one)
        one.fighter.sprints, one.fighter.runner = runner.sprints, None
        if lead and one.at and (ran or runner.ran or _was_given_a_gap(play, one, quarry, runner)):
            one.fighter.at = (
                lead if one is quarry else placing.behind(play, one, lead, way, runner.gap)
            )
    states.tidy(play)


def _was_given_a_gap(play: Play, one: Character, quarry: Character, runner: Runner) -> bool:
    return one is not quarry and runner.gap != placing.gap_on_the_ground(play, one, quarry)


def end(play: Play, scene: Scene, why: str, outcome: Outcome | None) -> None:
    for quarry in quarries(play, scene):
        _stop(play, quarry, [quarry, *(one for one, _ in pursuers_of(play, quarry))])
    scene.chase = None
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
    return movement.sprint_hindrance(character, play.tables)


def set_pace(play: Play, character: Character, pace: Pace) -> None:
    """Move at a pace from now on. A Sprint's AP are paid elsewhere."""
    states.lose(play, character, *c.PACE_OF, quietly=True)
    if pace is not Pace.STILL:
        states.gain(play, character, _CONDITION_OF[pace], quietly=True)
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
    if not _is_stuck(play, character):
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
    paces = list(Pace)
    if on_turn and fighter.stride.committed and paces.index(pace) > paces.index(runner.pace):
        raise Refusal(f"{character} has already shot or cast at this pace. Speed up next round.")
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
    play.note_on_sheet(character, f"{movement.yards(character, pace, play.tables)} yd a round.")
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


def _is_stuck(play: Play, character: Character) -> bool:
    held = states.forbidding(play.rulebook, character, tags(Tag.MOVE)) is not None
    return held or character.down or character.has(c.PRONE)


def distance(play: Play, character: Character, runner: Runner) -> int:
    """The yards that this round's movement will cover."""
    if runner.stopped or _is_stuck(play, character):
        return runner.dived
    pace = runner.pace.slowed(runner.paces_lost)
    yards = movement.yards(character, pace, play.tables)
    if character.has(c.CAREFUL_STEP):
        yards = -(-yards // 2)
    return max(0, yards + runner.yards) + runner.dived


def move(play: Play, scene: Scene) -> bool:
    """Apply everyone's movement at once. Returns whether a pursuer may now act at contact."""
    check_stopped(play, scene)
    covered = {one.id: distance(play, one, runner) for one, runner in runners(play, scene)}
    contact = [_close_on(play, quarry, covered) for quarry in quarries(play, scene)]
    for character, runner in runners(play, scene):
        movement.lean_on_movement(play, character)
        runner.ran += covered[character.id]
        if covered[character.id] > runner.dived:
            moves.move(
                play, character, None, GAITS.get(runner.pace, Gait.WALK), 3 * covered[character.id]
            )
        runner.paces_lost, runner.yards, runner.dived = 0, 0, 0
        runner.stopped = runner.took_shortcut = False
    for quarry in quarries(play, scene):
        if out_of_sight(play, scene, quarry):
            play.note(f"{quarry} is past the Visibility Distance, and may try to escape.")
            order = Order(action="Disappear from Sight", actor=quarry.id)
            play.emit(Offered(who=str(quarry), label="Disappear from Sight", order=order))
    return any(contact)


def _close_on(play: Play, quarry: Character, covered: dict[int, int]) -> bool:
    play.note(f"{quarry} covers {covered[quarry.id]} yd.")
    may_act = False
    for character, runner in pursuers_of(play, quarry):
        runner.gap = new_gap(runner.gap, covered[quarry.id], covered[character.id])
        where = f"is {runner.gap} yd behind" if runner.gap else f"reaches {quarry}"
        text = f"{character} covers {covered[character.id]} yd and {where}."
        play.note(text, None if runner.gap else Outcome.CONTACT)
        may_act |= _offer_contact(play, character, runner, quarry)
    return may_act


def _offer_contact(play: Play, pursuer: Character, runner: Runner, quarry: Character) -> bool:
    if runner.gap or pursuer.down:
        return False
    if runner.reserved < TACKLE_AP:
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


def out_of_sight(play: Play, scene: Scene, quarry: Character | None = None) -> bool:
    limit, quarry = (
        scene.chase.visibility if scene.chase else None,
        quarry or quarry_of(play, scene),
    )
    if limit is None or quarry is None:
        return False
    gaps = [runner.gap for one, runner in pursuers_of(play, quarry) if not one.down]
    return not gaps or min(gaps) > limit


def at_contact(play: Play, actor: Character, targets: list[int]) -> bool:
    """Whether a pursuer who has just closed the gap is acting on the quarry."""
    scene, runner = play.scene_of(actor), actor.runner
    if not (scene and runner and scene.round_closed) or runner.quarry or runner.gap:
        return False
    quarry = apart.quarry_of(play, actor)
    return quarry is not None and targets == [quarry.id] and not play.is_turn_of(actor)


def check_stopped(play: Play, scene: Scene) -> None:
    """A quarry is caught when it is down, or is held, floored or blocked at contact."""
    if not scene.chase:
        return
    for quarry in quarries(play, scene):
        cornered = _is_stuck(play, quarry) or quarry.has(c.BLOCKED)
        close = any(not (runner.gap or one.down) for one, runner in pursuers_of(play, quarry))
        if quarry.down or (cornered and close):
            end_for(play, scene, quarry, f"{quarry} is stopped.", Outcome.CAUGHT)
    if scene.chase and all(runner.quarry or one.down for one, runner in runners(play, scene)):
        end(play, scene, "Nobody is left to follow.", Outcome.ESCAPED)
