"""The beginning and end of turns and rounds."""

from functools import partial

from bot.rules.core import movement, states, stowing
from bot.rules.core.play import Play
from bot.rules.harm import drowning
from bot.rules.model import conditions as c
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Call, Nudged, Offered, RoundEnded, TurnBegan
from bot.rules.model.motion import Stride
from bot.rules.model.order import Order
from bot.rules.model.sheet import Condition, Edge
from bot.rules.rounds import chase, chase_round, countdowns
from bot.rules.rounds.chase_threats import Interceptions
from bot.rules.rounds.initiative import next_up
from bot.text.names import first_few, series

TREAD_WATER_AP = 2


def _pass_turn_edge(play: Play, scene: Scene, edge: Edge, whose: Character) -> None:
    """A rider's turn is their mount's too."""
    for sharer in filter(None, (whose, play.mount_of(whose))):
        countdowns.pass_edge(play, play.fighters(scene), edge, sharer)


def _keep_the_rear(play: Play, scene: Scene, character: Character) -> None:
    """Someone who cannot turn leaves whoever is behind them there for another round."""
    if character.helpless or character.has(c.RESTRAINED):
        for other in play.fighters(scene):
            if (rear := other.condition(c.REAR_POSITION, other=character)) and rear.timer:
                rear.timer.count = 2


def _has_left_the_fight(character: Character) -> bool:
    """One who gave up out of sight keeps its turn, since to skip it would tell the table."""
    if not character.has(c.FLED, c.SURRENDERED) or character.runner:
        return False
    fighter = character.fighter
    if not (fighter and fighter.in_fog and fighter.last_seen) or character.secret:
        return True
    return fighter.last_seen.gave_up


def _begin(play: Play, scene: Scene, character: Character) -> bool:
    """Start a turn. Returns False, with the turn already over, if it cannot be taken."""
    fighter = character.fighter
    assert fighter
    fighter.acted, fighter.stride = True, Stride()
    if states.lose(play, character, c.WAITING, quietly=True) or fighter.holds_turn:
        fighter.ap = 0
        fighter.holds_turn = False
        _pass_turn_edge(play, scene, Edge.TURN_END, character)
    _keep_the_rear(play, scene, character)
    _pass_turn_edge(play, scene, Edge.TURN_START, character)
    if character.fell_unseen:
        # To skip its turn would tell the table that it has fallen.
        scene.current.append(character.id)
        play.emit(TurnBegan(who=str(character), round=scene.round, ap=0))
        return True
    is_dormant = character.secret and character.unaware
    sits_out = character.down or character.away or is_dormant or _has_left_the_fight(character)
    if sits_out or character.has(c.SURPRISED):
        if not sits_out:
            play.note(f"{character} is Surprised, and loses this turn.")
        states.lose(play, character, c.SURPRISED, quietly=True)
        states.halt(play, character)
        finish(play, scene, character)
        return False
    fighter.ap = movement.most_ap(character, play.tables)
    fighter.actions_taken = 0
    if character.secret:
        # A turn of its own would tell the table that someone is there.
        fighter.holds_turn = True
        _tell_of_held_turn(play, character)
    else:
        scene.current.append(character.id)
        play.emit(TurnBegan(who=str(character), round=scene.round, ap=fighter.ap))
    chase.keep_pace(play, character)
    return True


def holders(play: Play, scene: Scene) -> list[Character]:
    """The unknown NPCs whose turns wait for the GM to use them."""
    present = play.fighters(scene)
    return [npc for npc in present if npc.fighter and npc.fighter.holds_turn and not npc.down]


def _tell_of_held_turn(play: Play, holder: Character) -> None:
    """One word to the GM names all who come to hold a turn in one command."""
    told = [e for e in play.events if isinstance(e, Nudged) and e.call is Call.HELD_TURN]
    if not told:
        told.append(Nudged(call=Call.HELD_TURN, text="", targets=[]))
        play.emit(told[0])
    _name_holders(play, told[0], list(dict.fromkeys([*told[0].targets, holder.id])))


def _name_holders(play: Play, word: Nudged, ids: list[int]) -> None:
    names = first_few([str(play.characters[member]) for member in ids], 8)
    word.targets = ids
    word.text = f"Unknown to the party, and holding a turn until you use it: {series(names)}."


def forget_held_turn(play: Play, holder: Character) -> None:
    """Take one whose turn has been played out of this command's word to the GM."""
    for word in [e for e in play.events if isinstance(e, Nudged) and e.call is Call.HELD_TURN]:
        if others := [member for member in word.targets if member != holder.id]:
            _name_holders(play, word, others)
        else:
            play.events.remove(word)


def finish(play: Play, scene: Scene, character: Character) -> None:
    """End one character's turn. What a pursuer has not spent is reserved for contact."""
    fighter = character.fighter
    assert fighter
    fighter.holds_turn = False
    fighter.handed_over = False
    if character.id in scene.current:
        scene.current.remove(character.id)
    if character.has(c.WAITING):
        # Countdowns wait for the rest of the turn. What was for this turn alone does not.
        for other in play.fighters(scene):
            states.remove(play, other, partial(_is_for_the_turn_of, play, character), quietly=True)
        return
    _stay_afloat(play, character)
    stowing.bring_the_shield_up(play, character)
    _drop_an_unused_pace(play, character)
    if fighter.runner:
        fighter.runner.reserved = fighter.ap
    fighter.ap = 0
    _pass_turn_edge(play, scene, Edge.TURN_END, character)


def _drop_an_unused_pace(play: Play, character: Character) -> None:
    """Someone who never left their square is no moving target, whatever they declared."""
    assert character.fighter
    if character.at and not (character.runner or character.fighter.stride.feet):
        states.lose(play, character, *c.PACE_OF, quietly=True)


def _stay_afloat(play: Play, character: Character) -> None:
    """Whoever did not swim this turn treads water, if they have the AP and the limbs."""
    assert character.fighter
    in_water = character.swims and not (character.down or character.incorporeal)
    if not in_water or character.has(c.AFLOAT, c.HELD_AFLOAT, c.WATER_BREATHING):
        return
    if character.fighter.ap >= TREAD_WATER_AP and not character.has(c.BOUND):
        character.fighter.ap -= TREAD_WATER_AP
        play.note(f"{character} treads water, for {TREAD_WATER_AP} AP.")
    elif character.has(c.SWIMMING):
        drowning.sink(play, character)
        text = f"{character} neither swam nor trod water, and sinks."
        play.emit(Nudged(call=Call.STORY, text=text, targets=[]))


def _is_for_the_turn_of(play: Play, character: Character, condition: Condition) -> bool:
    kind, timer = play.kind(condition), condition.timer
    return bool(kind and timer and kind.lasts is c.Lasts.TURN and timer.whose == character.id)


def _resume(play: Play, scene: Scene) -> None:
    """Go back to the latest interrupted turn. It is over for anyone who has since fallen."""
    scene.current = scene.suspended.pop()
    for character in [play.characters[member] for member in scene.current]:
        assert character.fighter
        if character.down:
            finish(play, scene, character)
        else:
            play.emit(TurnBegan(who=str(character), round=scene.round, ap=character.fighter.ap))


def _close_round(play: Play, scene: Scene, interceptions: Interceptions) -> bool:
    """Returns whether the next round should wait for a pursuer at contact."""
    play.emit(RoundEnded(round=scene.round, chase=scene.chase is not None))
    fighters = play.fighters(scene)
    winded = {fighter.id for fighter in fighters if fighter.has(c.WINDED)}
    contact = chase_round.move(play, scene, interceptions)
    scene.round_closed = True
    countdowns.pass_edge(play, fighters, Edge.ROUND_END)
    for character in [one for one, _ in chase.runners(play, scene)] + [
        x for x in fighters if not (x.runner or x.ridden)
    ]:
        chase_round.test_stamina(play, character, was_winded=character.id in winded)
    return contact


def takes_turns(fighter: Character) -> bool:
    """Whether it will be called when its turn comes."""
    is_out = fighter.down or fighter.away or _has_left_the_fight(fighter)
    return not (is_out or fighter.bystander or fighter.secret or fighter.ridden)


def advance(play: Play, scene: Scene, interceptions: Interceptions) -> None:
    """Call whoever is next, once nobody holds the turn."""
    scene.turn = play.new_id()
    while scene.suspended and not scene.current:
        _resume(play, scene)
    opened_round = False
    while not scene.current:
        if scene.round and not scene.round_closed and (batch := next_up(play, scene)):
            for character in batch:
                _begin(play, scene, character)
            continue
        if opened_round and not any(map(takes_turns, play.fighters(scene))):
            play.note("Nobody is able to act. /scene next runs another round.")
            return
        if scene.round and not scene.round_closed and _close_round(play, scene, interceptions):
            return
        scene.round += 1
        scene.round_closed, opened_round = False, True
        for character in play.fighters(scene):
            assert character.fighter
            character.fighter.acted = False


def hold(play: Play, scene: Scene, character: Character) -> None:
    """Set a turn aside, with its AP, for someone Laying in Wait."""
    order = Order(action="Interrupt", actor=character.id)
    play.emit(Offered(who=str(character), label="Interrupt", order=order))
    if character.id in scene.current:
        finish(play, scene, character)


def interrupt(play: Play, scene: Scene, character: Character) -> None:
    assert character.fighter
    on_hold = (*scene.suspended, scene.current)
    scene.suspended = [[other for other in turn if other != character.id] for turn in on_hold]
    scene.current = [character.id]
    scene.turn = play.new_id()
    play.emit(TurnBegan(who=str(character), round=scene.round, ap=character.fighter.ap))


def beaten_sides(fighters: list[Character]) -> list[str]:
    """The sides that are all down or have given up, once no more than one fights on."""
    taking_part = [fighter for fighter in fighters if not fighter.bystander]
    sides = {fighter.team for fighter in taking_part}
    # A mount carries on only for as long as its rider does.
    standing = {fighter.team for fighter in taking_part if not (fighter.beaten or fighter.ridden)}
    return sorted(sides - standing) if len(standing) < 2 <= len(sides) else []
