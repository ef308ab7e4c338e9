"""Playing the turns of those who play themselves, until a person must act."""

from collections.abc import Callable
from functools import partial

from bot.rules import scenes
from bot.rules.actions import planning, resolve
from bot.rules.core import states
from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.core.play import Play
from bot.rules.game import Game
from bot.rules.harm import morale, rad
from bot.rules.model import conditions as c
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Asked, Began, Event, Noted, Offered, TurnBegan
from bot.rules.model.maps import DoorState
from bot.rules.model.order import Order
from bot.rules.rounds import battle_map, chase, turns
from bot.rules.tactics import choosing, hunting, knowledge
from bot.rules.tactics.steps import FaceFear, GiveUp, OpenDoor, Step
from bot.text.refusal import Refusal

MOST_STEPS = 16
"""In one turn. Moves and doors cost no AP, so AP alone would not end it."""
_MOST_ROUNDS = 3
"""In one go. Whoever can act is called sooner than that, even if they were Surprised."""
_INTERCEPTION = "Intercepting"
_GIVING_UP = {c.FLEEING: "turns to run", c.FLED: "gets away", c.SURRENDERED: "surrenders"}


def plays_itself(scene: Scene, character: Character) -> bool:
    """An NPC that the GM has hidden waits for the GM, even on auto."""
    if character.fighter and character.fighter.handed_over:
        return True
    return (scene.auto and not character.kept_secret) if character.npc else character.on_auto


def _is_unattended(scene: Scene, character: Character) -> bool:
    """Whether nobody is there to answer a question for it."""
    return character.away or plays_itself(scene, character)


def deciding(play: Play, scene: Scene) -> list[Character]:
    """Those who have been offered a way to cut in, and have neither taken it nor let it pass."""
    return [x for x in play.fighters(scene) if x.has(c.DECIDING) and not x.down]


def awaited(play: Play, scene: Scene) -> list[Character]:
    """The people's characters who have a question to answer before any turn is played."""
    choices = (fighter.pending for fighter in play.fighters(scene))
    choosers = [play.find(choice.chooser) for choice in choices if choice]
    asked = filter(None, (*choosers, *deciding(play, scene)))
    return [character for character in asked if not _is_unattended(scene, character)]


def stop_waiting(play: Play, scene: Scene) -> None:
    """Every open question takes its default."""
    for fighter in play.fighters(scene):
        resolve.take_default(play, fighter)
        states.lose(play, fighter, c.DECIDING)


def has_a_person(play: Play, scene: Scene) -> bool:
    """Whether play would come to rest at someone's turn. On auto, that must be a player's."""
    return any(turns.takes_turns(x) and not plays_itself(scene, x) for x in play.fighters(scene))


class Autoplay:
    """Plays one scene on. In a `rehearsal` everyone plays themselves, and nothing is told."""

    def __init__(self, play: Play, scene: Scene, *, rehearsal: bool = False) -> None:
        self.play = play
        self.scene = scene
        self.rehearsal = rehearsal
        self.refusals: list[Refusal] = []
        """Each ended a turn early. There should be none."""
        self._heeded = 0
        """How many of the events have been looked through for offers."""

    def run(self) -> None:
        """Take every turn and settle every question that is due and is no person's."""
        scene = self.scene
        if not scene.round or scene.talk or scene.paused or scene.ended:
            return
        for hero in deciding(self.play, scene):
            if any(_is_an_action_of(hero, event) for event in self.play.events):
                states.lose(self.play, hero, c.DECIDING)
        self._react()
        last_round = scene.round + _MOST_ROUNDS
        while scene.round <= last_round and self.take_next_turn():
            pass

    def take_next_turn(self) -> bool:
        """Returns whether there was one to take, and it was played to its end."""
        play = self.play
        scene = self.scene
        up = [*turns.holders(play, scene), *map(play.characters.__getitem__, scene.current)]
        if not up and scene.round_closed:
            return self._close_the_chase_round()
        actor = next(filter(self._is_due, up), None)
        if actor is None or not self._act(actor):
            return False
        self._end_turn(actor)
        return True

    def _is_played(self, character: Character) -> bool:
        return self.rehearsal or plays_itself(self.scene, character)

    def _is_due(self, character: Character) -> bool:
        assert character.fighter
        if self.rehearsal or character.fighter.handed_over:
            return True
        return self._is_played(character) and has_a_person(self.play, self.scene)

    def _waits(self) -> bool:
        return not self.rehearsal and bool(awaited(self.play, self.scene))

    def _act(self, actor: Character) -> bool:
        """Take steps until there are no more. Returns False if it must wait for a person."""
        try:
            for _ in range(MOST_STEPS):
                if self._waits() or not self._step(actor):
                    break
        except Refusal as refusal:
            # To pass it on would refuse the command that set this going, each time it was tried.
            self.refusals.append(refusal)
            self.play.emit(Noted(text=f"{actor} stops. {refusal.text}", gm_only=True))
        return not self._waits()

    def _step(self, actor: Character) -> bool:
        """Returns whether there may be another."""
        if actor.down or choosing.is_spent(actor):
            return False
        view = knowledge.outlook(self.play, actor)
        step = choosing.choose(view)
        view.fighter.hunt = hunting.remembered(view)
        if step is None or self._alerts_a_watcher(actor):
            return False
        if view.play is not self.play:
            step = choosing.checked(self.play, step)
        if step is None:  # Someone whom it does not know of is in the way.
            was_stopped = view.fighter.stride.stopped
            view.fighter.stride.stopped = True
            return not was_stopped
        self._discreetly(actor, partial(_take, step, actor))
        self._react(actor)
        return True

    def _alerts_a_watcher(self, actor: Character) -> bool:
        """A person who is Laying in Wait gets one chance to interrupt each turn of an enemy."""
        if self.rehearsal or actor.offstage:
            return False
        play = self.play
        lying_in_wait = (foe for foe in play.enemies_of(actor) if foe.has(c.WAITING))
        fresh = (foe for foe in lying_in_wait if not foe.has(c.ALERTED))
        watchers = [foe for foe in fresh if not _is_unattended(self.scene, foe)]
        last = play.find(self.scene.current[-1]) if self.scene.current else actor
        for watcher in watchers:
            states.gain(play, watcher, c.ALERTED, last)
            states.gain(play, watcher, c.DECIDING, actor)
            play.begin(f"{watcher} may interrupt {actor}", watcher)
            order = Order(action="Interrupt", actor=watcher.id)
            play.emit(Offered(who=str(watcher), label="Interrupt", order=order))
        return bool(watchers)

    def _discreetly(self, actor: Character, deed: Callable[[Play], None]) -> None:
        """What is begun and ended out of sight, and touches nobody in it, is the GM's alone."""
        play = self.play
        if self.rehearsal or not actor.offstage:
            deed(play)
            return
        aside = play.unheard()
        deed(aside)
        subjects = (play.find(event.subject) for event in aside.events)
        is_witnessed = any(subject and not subject.offstage for subject in subjects)
        is_witnessed = is_witnessed or _has_a_target_in_sight(play, actor, aside.events)
        for event in aside.events:
            event.gm_only |= not is_witnessed
        play.events += aside.events
        play.rolled |= aside.rolled and is_witnessed
        play.showed_a_foe |= aside.showed_a_foe
        play.showed_a_secret |= aside.showed_a_secret

    def _end_turn(self, actor: Character) -> None:
        play = self.play
        if not self.rehearsal:
            # Nobody is called to a turn that is already over.
            play.events[:] = [_uncalled(event, actor) for event in play.events]
            play.emit(Began(text="", aside=True))
        if actor.id not in self.scene.current:
            self._discreetly(actor, lambda heard: scenes.end_held_turns(heard, [actor]))
        elif self.scene.current[1:]:
            resolve.take_default(play, actor)
            turns.finish(play, self.scene, actor)
        else:
            Game(play).end_turn(self.scene)
        self._react()
        if not self.rehearsal:
            turns.forget_held_turn(play, actor)
            self._heeded = len(play.events)

    def _close_the_chase_round(self) -> bool:
        """Pursuers at contact act. The next round waits only if one of them is a person's."""
        play = self.play
        at_contact = [
            pursuer
            for pursuer, runner in chase.runners(play, self.scene)
            if not (runner.quarry or runner.gap or pursuer.down)
        ]
        played = list(filter(self._is_played, at_contact))
        is_over = self.scene.auto and not self.scene.chase
        if not (
            (played or is_over)
            and has_a_person(self.play, self.scene)
            and all(map(self._act, played))
        ):
            return False
        if len(played) < len(at_contact):
            return False
        play.emit(Began(text="", aside=True))
        Game(play).end_turn(self.scene)
        return True

    def _react(self, mover: Character | None = None) -> None:
        """Answer what has been put to those who play themselves."""
        play = self.play
        while offers := self._new_offers():
            self._meet(offers, mover)
        for character in play.characters.values():
            while character.pending and self._is_ours_to_answer(character):
                choice = character.pending
                play.events[:] = [e for e in play.events if not _asks(e, choice.id)]
                Game(play).answer(character, choice.default)
            while self.rehearsal and character.owed:
                rad.roll(play, character)
        self._heeded = len(play.events)

    def _is_ours_to_answer(self, actor: Character) -> bool:
        """A ruling on a played fighter's action does not wait for the GM."""
        assert actor.pending
        chooser = self.play.find(actor.pending.chooser)
        if chooser and chooser.away and self._is_played(actor):
            return True
        return self._is_played(chooser or actor)

    def _new_offers(self) -> list[Offered]:
        fresh = self.play.events[self._heeded :]
        self._heeded = len(self.play.events)
        return [event for event in fresh if isinstance(event, Offered)]

    def _meet(self, offers: list[Offered], mover: Character | None) -> None:
        """A played fighter takes any interception. What a person is offered is waited for."""
        play = self.play
        ours = [x for x in offers if self._is_played(play.characters[x.order.actor])]
        play.events[:] = [event for event in play.events if all(event is not x for x in ours)]
        self._heeded = len(play.events)
        for offer in offers if mover else ():
            if offer not in ours:
                states.gain(play, play.characters[offer.order.actor], c.DECIDING, mover)
        chances = [offer for offer in ours if offer.label.startswith(_INTERCEPTION)]
        for offer in sorted(chances, key=lambda offer: not offer.label.endswith("Attack")):
            if not planning.first_obstacle(play, offer.order):
                resolve.perform(play, offer.order, aside=True)


def _take(step: Step, actor: Character, play: Play) -> None:
    match step.deed:
        case Order():
            assert step.way
            Game(play).follow(step.way)
        case OpenDoor(door):
            play.begin(f"{actor} opens a door", actor)
            battle_map.work_door(play, actor, door, DoorState.OPEN)
        case FaceFear(why):
            play.begin(f"{actor} tests morale, as {why}", actor)
            morale.test(play, [actor], None, NO_CIRCUMSTANCES)
        case GiveUp(state):
            play.begin(f"{actor} {_GIVING_UP[state]}", actor)
            states.let_go(play, actor)
            states.gain(play, actor, state, quietly=True)
            states.gain(play, actor, c.RESOLUTE)  # If the GM ends that state, it fights on.
            states.tidy(play)


def _has_a_target_in_sight(play: Play, actor: Character, events: list[Event]) -> bool:
    """An attack from the dark is noticed even when it misses."""
    assert actor.fighter
    target = play.find(actor.fighter.last_target)
    has_attacked = any(getattr(event, "attack", False) for event in events)
    return has_attacked and target is not None and not target.offstage


def _is_an_action_of(actor: Character, event: Event) -> bool:
    return isinstance(event, Began) and bool(event.action) and event.subject == actor.id


def _uncalled(event: Event, actor: Character) -> Event:
    is_its_call = isinstance(event, TurnBegan) and event.subject == actor.id
    return Began(text="", aside=True) if is_its_call else event


def _asks(event: Event, choice: int) -> bool:
    return isinstance(event, Asked) and event.choice == choice
