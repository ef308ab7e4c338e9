"""Running a scene: who is in it, passing the turn, surprise, and bringing it to an end."""

from functools import partial

from bot.rules.actions import resolve
from bot.rules.actions.book import stealth
from bot.rules.core import contests, fog, hands, litter, states
from bot.rules.core.play import Play
from bot.rules.harm import drowning, injuries
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.character import Character, Fighter, Scene
from bot.rules.model.dice import Term
from bot.rules.model.events import RoundEnded, Spent, TurnBegan
from bot.rules.model.order import Circumstances
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sheet import Condition, Edge
from bot.rules.model.tags import Tag
from bot.rules.rounds import chase, countdowns, timekeeping, turns
from bot.rules.rounds.initiative import roll_initiative
from bot.text.names import series
from bot.text.refusal import Refusal


def join(play: Play, scene: Scene, character: Character, initiative: int | None = None) -> None:
    """Add a character, or give a new Initiative to one who is already here."""
    elsewhere = play.scene_of(character)
    if elsewhere and elsewhere is not scene:
        raise Refusal(f"{character} is in another scene. Use /scene remove there first.")
    if elsewhere and initiative is None:
        raise Refusal(f"{character} is already in this scene. Give initiative to change places.")
    if not character.alive:
        raise Refusal(f"{character} is {character.status}, and cannot join.")
    if not elsewhere and len(play.fighters(scene)) >= limits.FIGHTERS:
        raise Refusal(f"A scene holds {limits.FIGHTERS} fighters. Make room with /scene remove.")
    how, in_order = "", initiative is not None or not (scene.talk or character.bystander)
    if not in_order:
        initiative = 0
    elif initiative is None and character.id in scene.initiatives:
        initiative = scene.initiatives[character.id]
    elif initiative is None:
        initiative, how = roll_initiative(play, scene, character)
    assert initiative is not None
    if character.fighter:
        character.fighter.initiative = initiative
    else:
        litter.gather_own(play, character)
        character.fighter = Fighter(scene=scene.id, initiative=initiative)
        fog.come_in(play, scene, character)
    character.encounter = None
    score = f", at Initiative {initiative}{'' if character.npc else how}" if in_order else ""
    play.note(f"{character} is in{score}.")
    if character.down:
        play.note(f"{character} is down, and takes no turns. See /rest, /heal wake and /rad.")
    for fallen in [play.characters[member] for member in scene.current]:
        if character.player and fallen.player == character.player and not fallen.alive:
            end_turn(play, scene, [fallen])


def excuse(play: Play, character: Character) -> None:
    """Its player is away. A turn that is under way passes."""
    character.away, character.lent_to = True, None
    scene = play.turns_of(character)
    if scene and character.id in scene.current and not scene.paused:
        end_turn(play, scene, [character])


def leave(play: Play, character: Character) -> None:
    """Take a character out, with everything that it kept up or that its turns were timing."""
    scene = play.scene_of(character)
    assert scene
    resolve.take_default(play, character)
    if character.runner:
        chase.drop_out(play, scene, character)
    if (rider := play.rider_of(character) or character).mount:
        states.dismount(play, rider)
    for other in play.fighters(scene):
        if other is not character:
            states.remove(play, other, partial(_depends_on, character))
    _shed_the_scene(play, character)
    states.let_go(play, character)
    had_the_turn = scene.current == [character.id]
    for turn in (scene.current, *scene.suspended):
        turn[:] = [other for other in turn if other != character.id]
    assert character.fighter
    if not (scene.talk or character.bystander):
        scene.initiatives[character.id] = character.fighter.initiative
    character.fighter, character.situation = None, []
    if character.id not in scene.left:
        scene.left = [*scene.left[-limits.CHARACTERS :], character.id]
    states.tidy(play)
    if had_the_turn and play.fighters(scene):
        resolve.call_next(play, scene)


def _shed_the_scene(play: Play, character: Character) -> None:
    fog.go_out(character)
    character.mount = None
    states.remove(play, character, lambda condition: condition.other is not None, quietly=True)
    countdowns.pass_edge(play, [character], Edge.SCENE_END)


def _depends_on(leaver: Character, condition: Condition) -> bool:
    return leaver.id in {condition.other, condition.timer and condition.timer.whose}


def require_unpaused(scene: Scene) -> None:
    if scene.paused:
        raise Refusal("This scene is paused. A GM continues it with /scene resume.")


def end_turn(play: Play, scene: Scene, whose: list[Character] | None = None) -> None:
    """End the turn, or only the part of a shared turn that `whose` have."""
    if not play.fighters(scene):
        raise Refusal("Nobody is in this scene yet. Use /scene join or /scene add.")
    require_unpaused(scene)
    fog.leave_the_wings(play.fighters(scene))
    fog.lift(play, scene)
    if scene.talk:
        _come_to_blows(play, scene)
    acting = [play.characters[member] for member in scene.current]
    ending = [character for character in whose or acting if character.id in scene.current]
    if acting and whose and not ending:
        raise Refusal(f"It is not {whose[0]}'s turn. The tracker shows who is up.")
    # Reactions are settled with the turn that drew them. An interrupted action waits its turn.
    on_hold = {member for turn in scene.suspended for member in turn}
    for character in play.fighters(scene) if len(ending) == len(acting) else ending:
        if character.id not in on_hold:
            resolve.take_default(play, character)
    for character in ending:
        turns.finish(play, scene, character)
    if not scene.current:
        resolve.call_next(play, scene)
        return
    still = [play.characters[member] for member in scene.current]
    play.begin(f"{series([str(one) for one in ending])} has finished")
    if seen := [str(one) for one in still if not one.secret]:
        play.note(f"Still to act: {series(seen)}.")


def end_held_turns(play: Play, holders: list[Character]) -> None:
    """End the turns that these are holding. Whoever is up goes on."""
    for holder in holders:
        if (scene := play.turns_of(holder)) and holder.fighter and holder.fighter.holds_turn:
            resolve.take_default(play, holder)
            turns.finish(play, scene, holder)


def _come_to_blows(play: Play, scene: Scene) -> None:
    scene.talk = False
    fighters = [(x, x.fighter) for x in play.fighters(scene) if x.alive and not x.bystander]
    for one, _ in fighters:
        one.fighter = None  # So that a group shares the first roll made for it.
    play.begin("Roll for Initiative")
    for one, fighter in fighters:
        assert fighter
        fighter.initiative = fighter.initiative or roll_initiative(play, scene, one)[0]
        one.fighter = fighter
        play.note(f"{one}: Initiative {fighter.initiative}.")


def end_rounds(play: Play, scene: Scene) -> None:
    """The fight is over, and the scene goes on with no turns. The next has new Initiative."""
    fighters = play.fighters(scene)
    for character in fighters:
        resolve.take_default(play, character)
    if scene.chase:
        chase.end(play, scene, "Nobody runs on.", Outcome.CHASE_OVER)
    for character in fighters:
        assert character.fighter
        states.halt(play, character)
        states.remove(play, character, partial(_is_timed_by_turns, play, character), quietly=True)
        character.fighter = character.fighter.out_of_rounds()
        if scene.round:
            injuries.tire(play, character)
        if character.has(*countdowns.LEFT_TO_THE_GM) and not character.extra:
            play.note(
                f"{character} still needs help. No rounds pass now: see /heal and /scene skip."
            )
    if scene.progress:
        timekeeping.count(play, scene, scene.round * play.tables.numbers.round_seconds)
    scene.past_rounds += scene.round
    scene.current, scene.suspended, scene.initiatives = [], [], {}
    scene.round = 0
    scene.round_closed = scene.decided = False
    scene.talk = True
    scene.turn = play.new_id()
    states.tidy(play)


def _is_timed_by_turns(play: Play, bearer: Character, condition: Condition) -> bool:
    timer = states.timer_of(play, bearer, condition)
    is_brief = timer and timer.edge in {Edge.TURN_START, Edge.TURN_END, Edge.ROUND_END}
    return bool(is_brief) and not condition.is_a(*countdowns.LEFT_TO_THE_GM)


def end_round(play: Play, scene: Scene) -> None:
    """Pass every turn that is left in this round. Runners keep their paces."""
    reported = len(play.events)
    if not scene.round or scene.round_closed:
        end_turn(play, scene)
    started = scene.round
    while scene.round == started and not scene.round_closed:
        end_turn(play, scene)
    # Nobody is called to a turn that is already over.
    told = play.events[reported:]
    close = max((n for n, event in enumerate(told) if isinstance(event, RoundEnded)), default=0)
    kept = [event for event in told[:close] if not isinstance(event, TurnBegan | Spent)]
    play.events[reported:] = kept + told[close:]


def put_aside(play: Play, character: Character) -> None:
    """Drop all that tied a character to a scene which is over."""
    _shed_the_scene(play, character)
    states.let_go(play, character)
    character.fighter, character.situation = None, []
    litter.gather_own(play, character)


def end(play: Play, scene: Scene) -> None:
    fighters = play.fighters(scene)
    for character in fighters:
        resolve.take_default(play, character)
    litter.gather(play, scene)
    for character in fighters:
        put_aside(play, character)
        if scene.round:
            injuries.tire(play, character)
        if character.lent_to:
            character.lent_to = None
            play.note(f"The loan of {character} is over.")
        if character.has(*countdowns.LEFT_TO_THE_GM) and not character.extra:
            play.note(
                f"{character} still needs help. No rounds pass now: see /heal and /scene skip."
            )
    scene.current, scene.suspended, scene.chase, scene.ended = [], [], None, True
    timekeeping.close(play, scene)
    states.tidy(play)
    for character in fighters:
        if not character.down:
            hands.fill(character)


def spring_ambush(
    play: Play,
    targets: list[Character],
    hider: Character | None,
    tn: int | None,
    given: Circumstances,
) -> None:
    """Each target tries to spot what is coming, and is Surprised on a failure."""
    if tn is None:
        if hider is None:
            raise Refusal("Name who is hiding with by, or give the tn to spot them.")
        hiding = hider.condition(c.HIDDEN)
        if hiding and hiding.amount:
            tn = hiding.amount
        else:
            tn = contests.make(
                play, contests.gather(play, hider, ("cloak_and_dagger",), None)
            ).roll.total
    for target in targets:
        if target is hider or target.down:
            continue
        terms = [Term("to spot", tn)]
        contest = contests.gather(
            play, target, stealth.SPOTTING, terms, roll_tags={Tag.SIGHT}, given=given
        )
        if not contests.make(play, contest).passed:
            states.gain(play, target, c.SURPRISED)
        else:
            play.note(f"{target} is not Surprised.")


def skip_ahead(play: Play, target: Character) -> None:
    """Run a choke or Fatal Bleeding to its end, or else bring on the next harm that is due."""
    drowning.sink_if_senseless(play, target)
    for kind in (*countdowns.COUNTDOWNS, c.HOLDING_BREATH):
        if condition := target.condition(kind):
            countdowns.run_out(play, target, condition)
            return
    raise Refusal(f"{target} has no choke, bleeding or exposure to skip ahead.")


def shift(play: Play, scene: Scene | None, characters: list[Character]) -> None:
    """Things have changed: taunts work again, and the next horror is a new incident."""
    if scene:
        scene.incident = play.new_id()
    for character in characters:
        states.lose(play, character, c.UNIMPRESSED)
