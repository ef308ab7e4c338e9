"""Seeded scenes of random orders, checked after every command."""

import random

import pytest
from pydantic import TypeAdapter

from bot.rules import scenes
from bot.rules.actions import resolve
from bot.rules.actions.book import siege
from bot.rules.actions.book.catalog import BOOK
from bot.rules.core import distance, movement, states, support
from bot.rules.model import conditions as c
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Event, Offered
from bot.rules.model.order import Circumstances, Order
from bot.rules.model.sheet import Edge, Mount, Spell
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Location, Pace, Precision
from bot.rules.rounds import chase
from bot.text.refusal import Refusal
from tests.rules.actions.duel import siege_train
from tests.rules.support import Game

EVENTS = TypeAdapter(list[Event])
SEEDS, COMMANDS = range(12), 180
ARMS = ["sword", "bow", "crossbow", "whip", "throwing knife", "firepot", "shield", "gambeson"]
SKILLED = "archery 3, unarmed combat 3, cloak & dagger 3, athletics 1, spirit 2, favor 9"
SET_BY_THE_GM = [kind for kind in c.DECLARED if not kind.bookkeeping]


class Dispatcher(Game):
    def __init__(self, seed, *, placed):
        self.placed = placed
        self.random = random.Random(seed)
        super().__init__(self.random)
        # Between them, the seeds must get through the whole catalog.
        self.untried = list(BOOK.actions[seed % len(SEEDS) :: len(SEEDS)])
        self.follow_ups = []
        self.born = {}
        for _ in range(5):
            self.newcomer()
        self.open_scene()

    @property
    def fight(self):
        return next(iter(self.play.scenes.values()))

    def chance(self, probability):
        return self.random.random() < probability

    def anyone(self):
        return self.random.choice(list(self.play.characters.values()))

    def newcomer(self):
        pick = self.random.choice
        stats = [SKILLED, f"speed {pick([-3, 0, 2, 4])}", *self.random.sample(ARMS, 5)]
        character = self.add(
            "Someone",
            ", ".join(stats),
            npc=self.chance(0.5),
            defense=pick([None, "ask"]),
            group=pick([None, None, "pack"]),
            mount=pick([None, None, None, Mount(speed=3)]),
            incorporeal=self.chance(0.05),
            spells=[Spell(name="Bolt", power=pick([0, 2]), level=pick(["minor", "shaken"]))],
        )
        character.weapons[0].ammunition = pick([None, 3])
        return character

    def open_scene(self):
        scene = Scene(id=self.play.new_id(), name="Test", incident=0, by_side=self.chance(0.2))
        scene.engines = siege_train()
        self.play.scenes = {scene.id: scene}
        for character in self.play.characters.values():
            if character.alive and self.chance(0.85):
                scenes.join(self.play, scene, character)
        floor = [Square(x, y) for x in range(3) for y in range(3)]
        self.random.shuffle(floor)
        for character in self.play.fighters(scene) if self.placed else ():
            character.fighter.at = floor.pop()

    def order(self):
        pick = self.random.choice
        action = pick(self.untried if self.untried and self.chance(0.5) else BOOK.actions)
        on_turn = self.fight.current and self.chance(0.85)
        count = self.random.randint(action.targets.least, min(3, action.targets.most))
        variants = action.options.names if action.options else ()
        return Order(
            action=action.name,
            actor=pick(self.fight.current) if on_turn else self.anyone().id,
            targets=self.random.sample(list(self.play.characters), count),
            option=pick([None, *variants]),
            amount=pick([-2, 0, 2, 7, 1000]) if self.chance(0.1) else None,
            tn=pick([-5, 6, 40]) if self.chance(0.1) else None,
            skill="agility" if self.chance(0.03) else None,
            defense=pick(["none", "shield", "arrow parry"]) if self.chance(0.05) else None,
            locations=[pick(list(Location))] * self.chance(0.1),
            precision=pick(list(Precision)) if self.chance(0.03) else None,
            note="n" * 400 * self.chance(0.1),
            open_exchange=True,
            by_gm=self.chance(0.3),
            force=self.chance(0.7 if action in self.untried else 0.2),
        )

    def take_action(self):
        offered = self.follow_ups and self.chance(0.5)
        order = self.follow_ups.pop() if offered else self.order()
        resolve.perform(self.play, order)
        taken = BOOK.action(order.action).action
        self.untried = [action for action in self.untried if action is not taken]

    def answer(self):
        for character in self.play.characters.values():
            if character.pending:
                resolve.answer(self.play, character, self.random.choice(character.pending.options))

    def pass_turn(self):
        whose = [self.anyone()] if self.chance(0.2) else None
        scenes.end_turn(self.play, self.fight, whose)

    def come_or_go(self):
        character = self.anyone()
        if character.fighter:
            scenes.leave(self.play, character)
        elif character.alive:
            scenes.join(self.play, self.fight, character)
        else:
            del self.play.characters[character.id]
            self.follow_ups.clear()
            states.tidy(self.play)
            scenes.join(self.play, self.fight, self.newcomer())

    def run(self):
        present = self.play.fighters(self.fight)
        if len(present) < 2:
            return
        character, other = self.random.sample(present, 2)
        if not self.fight.chase:
            chase.start(self.play, self.fight, other, self.random.choice([None, 10]))
            chase.join(self.play, character, self.random.randint(0, 15))
        elif not character.runner:
            chase.join(self.play, character, self.random.randint(0, 15))
        elif self.chance(0.7):
            chase.declare(self.play, character, self.random.choice(list(Pace)))
        elif self.chance(0.7):
            grade = self.random.choice(list(chase.Grade))
            chase.face_hazard(self.play, character, grade, ("agility",), 7, Circumstances())
        else:
            chase.drop_out(self.play, self.fight, character)

    def meddle(self):
        character, roll = self.anyone(), self.random.random()
        if roll < 0.5:
            kind = self.random.choice(SET_BY_THE_GM)
            other = self.anyone()
            linked = kind.link and other is not character and other.fighter and character.fighter
            states.gain(self.play, character, kind, other if linked else None)
        elif roll < 0.7:
            character.physical_trauma, character.mental_trauma, character.owed = [], [], []
            states.lose(self.play, character, c.UNCONSCIOUS, c.COLLAPSED, c.HELPLESS, c.BOUND)
        elif roll < 0.8:
            scenes.skip_ahead(self.play, character)
        elif roll < 0.93:
            scenes.end_round(self.play, self.fight)
        else:
            scenes.end(self.play, self.fight)
            self.open_scene()
        states.tidy(self.play)

    def command(self):
        """Run one command as the real caller does: a Refusal discards all that it changed."""
        saved = [character.model_dump_json() for character in self.play.characters.values()]
        scene = self.fight.model_dump_json()
        commands = [self.take_action, self.answer, self.pass_turn, self.come_or_go, self.run]
        command = self.random.choices([*commands, self.meddle], [60, 8, 14, 4, 7, 7])[0]
        self.faces()
        try:
            command()
            self.settle()
            self.follow_ups = self.follow_ups[-2:] + [e.order for e in self.events(Offered)]
        except Refusal as refusal:
            self.play.characters = {x.id: x for x in map(Character.model_validate_json, saved)}
            self.play.scenes = {x.id: x for x in [Scene.model_validate_json(scene)]}
            self.follow_ups += [refusal.remedy.order] if refusal.remedy else []
            return False
        return True


def check_storage(table):
    for record in (*table.play.characters.values(), table.fight):
        stored = record.model_dump_json()
        assert type(record).model_validate_json(stored).model_dump_json() == stored
    events = table.play.events
    assert EVENTS.validate_json(EVENTS.dump_json(events, warnings="error")) == events


def check_turns(table):
    play, scene = table.play, table.fight
    present = {character.id for character in play.fighters(scene)}
    turns = [member for turn in (scene.current, *scene.suspended) for member in turn]
    assert len(turns) == len(set(turns))
    assert set(turns) <= present
    for character in play.fighters(scene):
        assert 0 <= character.fighter.ap <= movement.most_ap(character, play.tables)
    runners = [runner for _, runner in chase.runners(play, scene)]
    assert sum(runner.quarry for runner in runners) == bool(scene.chase)
    assert scene.chase or not runners
    assert all(runner.gap >= 0 and runner.reserved >= 0 for runner in runners)


def check_holds(table):
    for character in table.play.characters.values():
        for condition in character.conditions:
            if condition.kind in {*c.HOLDS, c.HOSTAGE, c.CHOKED} and condition.other:
                assert not table.play.characters[condition.other].helpless
                assert character.alive
            if condition.kind is c.CHOKED and condition.other:
                assert character.has(*c.HOLDS, other=table.play.characters[condition.other])


def check_hands(table):
    play = table.play
    for character in play.characters.values():
        in_use = [*character.held, *character.gripping]
        assert len(in_use) == len(set(in_use)) <= character.hands
        owned = {x.name for x in (*character.weapons, *character.armor, *character.items)}
        assert set(character.held.values()) <= owned
        weapons = sum(w.hands_needed for w in character.weapons if character.is_ready(w))
        grips = 0
        for victim in states.held_by(play, character):
            kept = [x for x in victim.conditions if x.other == character.id]
            if not any(x.by_whip for x in kept):
                grips += max(x.hands for x in kept)
        assert grips == len(character.gripping)
        assert weapons + bool(character.shield) + grips <= len(character.usable_arms)


def check_support(table):
    """Spelled out from the book, apart from how the rules declare it."""
    play = table.play
    for bearer in play.characters.values():
        for condition in bearer.conditions:
            kind, other = condition.kind, play.find(condition.other)
            assert not support.is_gone(play, bearer, condition)
            if kind in {c.BODYGUARD, c.BRACED}:
                assert not bearer.has(c.PRONE)
            if kind in {c.PARRYING, c.CATCHING}:
                assert bearer.has(c.DEFENSIVE_STANCE)
            if other and kind in {*c.HOLDS, c.CHOKED, c.HOSTAGE, c.ENTANGLED_ARM}:
                assert not other.has(c.RESTRAINED)
            if other and kind in {*c.HOLDS, c.BODYGUARD, c.REAR_POSITION}:
                assert distance.within(play, bearer, other, 10)
            if other and condition.by_whip:
                assert "Whip" in other.held.values()
            if other and kind is c.HOSTAGE:
                assert other.threatens_with in {None, "Unarmed", *other.held.values()}


def swords(table):
    """How many there are, in hand, stowed, on the ground or in the store."""
    play = table.play
    sheets = play.characters.values()
    lying = [*table.fight.lying, *(x for sheet in sheets for x in sheet.dropped)]
    items = [*play.party.items, *(x.item for x in lying), *(x for s in sheets for x in s.items)]
    packed = sum(item.count for item in items if item.name.startswith("Sword"))
    carried = [weapon for sheet in sheets for weapon in sheet.weapons if weapon.name == "Sword"]
    return packed + sum(1 if w.ammunition is None else w.ammunition for w in carried)


def check_timers(table):
    """A brief effect is gone within two rounds of its start: one to wait, and one to be used."""
    scene, born = table.fight, {}
    for character in table.play.fighters(scene):
        for condition in character.conditions:
            kind, timer = condition.kind, condition.timer
            if support.is_prolonged(table.play, character, condition):
                continue
            if kind and kind.lasts not in {c.Lasts.CLEARED, c.Lasts.SCENE, c.Lasts.REST}:
                assert timer.edge is not Edge.SCENE_END
                key = (scene.id, character.id, id(condition))
                born[key] = table.born.get(key, (scene.round, condition))
                assert scene.round - born[key][0] <= 2, condition
    table.born = born


def carry_ages_over_a_reload(table, before):
    """A discarded command makes new objects of the same conditions."""
    after = [x for character in table.play.characters.values() for x in character.conditions]
    renewed = {id(old): new for old, new in zip(before, after, strict=True)}
    table.born = {
        (scene, bearer, id(renewed[old])): (round_, renewed[old])
        for (scene, bearer, old), (round_, _) in table.born.items()
    }


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("placed", [False, True], ids=["unplaced", "placed"])
def test_random_scenes_keep_the_state_sound(seed, placed):
    table = Dispatcher(seed, placed=placed)
    for count in range(10 * COMMANDS):
        if count >= COMMANDS and not table.untried:
            break
        before = [x for one in table.play.characters.values() for x in one.conditions]
        cast, arms = set(table.play.characters), swords(table)
        if not table.command():
            carry_ages_over_a_reload(table, before)
            continue
        check_storage(table)
        check_turns(table)
        check_holds(table)
        check_hands(table)
        check_support(table)
        check_timers(table)
        assert swords(table) == arms or set(table.play.characters) != cast
    assert [action.label for action in table.untried] == []


@pytest.mark.parametrize("in_scene", [True, False], ids=["in a scene", "outside any scene"])
def test_every_action_can_be_forced_on_an_unprepared_table(in_scene):
    for seed, action in enumerate(BOOK.actions):
        game = Game(random.Random(seed))
        actor, other = (game.add(name, ", ".join(ARMS)) for name in ("Kael", "Brom"))
        if in_scene:
            game.scene(other, actor).engines = siege_train()
        try:
            game.act(actor, action.name, other, force=True, by_gm=True)
        except Refusal:
            assert action.label == "Shortcut" or (action in siege.ACTIONS and not in_scene)
        resolve.take_default(game.play, actor)
        assert Character.model_validate_json(actor.model_dump_json()).pending is None
