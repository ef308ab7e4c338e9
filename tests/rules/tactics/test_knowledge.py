"""A foe's choice is the same wherever a hero whom it cannot know of stands."""

import random

import pytest

from bot.formats import map_grid
from bot.rules.core import distance, states
from bot.rules.model import conditions as c
from bot.rules.model.squares import Square
from bot.rules.tactics import choosing, knowledge
from tests.rules.tactics.arena import Arena

FOES = ("Thug", "Poacher", "Guard", "Wolf", "Ogre")


def on_a_map(name):
    rows = map_grid.ready_made()[name].split("\n\n")[-1]
    arena = Arena(rows)
    ground = arena.play.map_of(arena.fight)
    everywhere = (Square(x, y) for x in range(16) for y in range(14))
    return arena, [at for at in everywhere if ground.holds(at) and not ground.is_water(at)]


@pytest.mark.parametrize("how", ["hidden", "behind walls", "in the dark"])
@pytest.mark.parametrize("name", map_grid.ready_made())
def test_its_choice_is_the_same_wherever_an_unknown_hero_stands(name, how):
    chance = random.Random(f"{name} {how}")
    compared = 0
    for kind in FOES:
        for has_company in (False, True):
            arena, floor = on_a_map(name)
            first, second, *rest = chance.sample(floor, len(floor))
            foe = arena.foe(kind, first.name)
            if has_company:
                arena.hero("Soldier", second.name)
            lurker = arena.hero("Rogue")
            if how == "hidden":
                states.gain(arena.play, lurker, c.HIDDEN)
            if how == "in the dark":
                arena.fight.situation = ["total darkness"]
            choices = []
            for square in sorted(rest, key=first.steps_to)[:40:2] + rest[:10]:
                lurker.fighter.at = square
                if how == "hidden" or not distance.in_sight(arena.play, foe, lurker):
                    choices.append(arena.choice(foe))
            assert all(choice == choices[0] for choice in choices)
            compared += len(choices[1:])
    assert compared or name == "Bridge"


def test_a_hidden_hero_in_the_way_gets_no_order_refused():
    arena = Arena("####### #.....# #######")
    thug = arena.foe("Thug", "B2")
    states.gain(arena.play, arena.hero("Rogue", "C2"), c.HIDDEN)
    arena.hero("Soldier", "D2")
    assert not any("Rogue" in deed for deed in arena.turn_of(thug))
    assert not arena.play.is_turn_of(thug)


def test_it_goes_to_where_it_last_saw_its_enemy():
    arena = Arena(
        "#" * 22
        + " #"
        + "." * 20
        + "# #"
        + "." * 9
        + "#" * 10
        + ".# #"
        + "#" * 19
        + ".# "
        + "#" * 22
    )
    thug = arena.foe("Thug", "H2")
    soldier = arena.hero("Soldier", "U2")
    arena.turn_of(thug)
    before = thug.at
    soldier.fighter.at = Square.named("U4")
    arena.turn_of(thug)
    assert thug.at.x > before.x


def test_one_who_plays_dead_is_passed_over():
    arena = Arena(None)
    thug = arena.foe("Thug")
    states.gain(arena.play, arena.hero("Rogue"), c.FEIGNING)
    arena.hero("Soldier")
    assert arena.choice(thug)[0] == "attack Soldier"


def test_choosing_changes_nothing():
    arena, floor = on_a_map("Tavern")
    foes = [arena.foe(kind, at.name) for kind, at in zip(FOES, floor[::23], strict=False)]
    arena.hero("Soldier", "H12")
    for foe in foes:
        arena.begin()
        while not arena.play.is_turn_of(foe):
            arena.end_turn(arena.fight)
        before = repr((arena.play.characters, arena.fight, arena.play.events))
        assert choosing.choose(knowledge.outlook(arena.play, foe))
        assert repr((arena.play.characters, arena.fight, arena.play.events)) == before
