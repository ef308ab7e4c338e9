"""Morale, by the book's "Battlefield Terror and Morale"."""

import pytest

from bot.rules.core import states
from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.harm import morale
from bot.rules.model import conditions as c
from bot.rules.model.sheet import Wound
from bot.rules.model.vocabulary import Level
from bot.rules.rounds import turns
from tests.rules.tactics.arena import Arena


def outnumbered(*fallen, grid=None, stats="club"):
    """One thug against two heroes, with these friends down."""
    arena = Arena(grid) if grid else Arena(None)
    thug = arena.foe("Thug", grid and "C2", stats)
    heroes = [arena.hero(name, grid and at) for name, at in (("Soldier", "G2"), ("Rogue", "H2"))]
    for number, fields in enumerate(fallen):
        states.gain(
            arena.play, arena.foe(f"Friend {number}", None, "club", **fields), c.UNCONSCIOUS
        )
    return arena, thug, heroes


def test_one_death_is_routine():
    arena, thug, _ = outnumbered({})
    assert arena.choice(thug)[0].startswith("attack")


@pytest.mark.parametrize("fallen", [[{}, {}], [{"leader": True}]])
def test_a_foe_that_fails_its_test_flees_and_its_side_is_beaten(fallen):
    arena, thug, _ = outnumbered(*fallen)
    tested, *rest = arena.turn_of(thug)
    assert tested.startswith("tests morale")
    assert rest == ["turns to run", "gets away"]
    assert turns.beaten_sides(arena.play.fighters(arena.fight)) == ["enemies"]
    assert not turns.takes_turns(thug)


def test_one_that_the_gm_puts_back_fights_on():
    arena, thug, _ = outnumbered({}, {})
    arena.turn_of(thug)
    states.lose(arena.play, thug, c.FLED)
    assert arena.turn_of(thug)[0].startswith("attacks")


def test_one_that_passes_fights_on_and_is_not_tested_again():
    arena, thug, _ = outnumbered({}, {}, stats="discipline 6, club")
    assert arena.turn_of(thug)[1].startswith("attacks")
    assert arena.turn_of(thug)[0].startswith("attacks")


def test_one_that_is_unstable_gives_up_with_no_test():
    arena, thug, _ = outnumbered()
    thug.mental_trauma.append(Wound(level=Level.UNSTABLE))
    assert arena.turn_of(thug)[0] == "turns to run"


def test_the_gms_own_morale_test_is_followed():
    arena, thug, _ = outnumbered()
    morale.test(arena.play, [thug], None, NO_CIRCUMSTANCES)
    assert arena.turn_of(thug)[0] == "turns to run"


def test_with_nowhere_to_run_it_surrenders():
    arena, thug, _ = outnumbered({}, {}, grid="######### ##......# #########")
    assert arena.turn_of(thug)[-1] == "surrenders"
    assert thug.has(c.SURRENDERED)


def test_one_that_is_held_surrenders_and_is_left_alone():
    arena, thug, [soldier, rogue] = outnumbered({}, {})
    states.gain(arena.play, thug, c.GRAPPLED, soldier)
    assert arena.turn_of(thug)[-1] == "surrenders"
    assert not any("attacks" in deed for deed in arena.turn_of(rogue))


def test_a_hero_is_never_made_to_flee():
    arena = Arena(None)
    soldier = arena.hero("Soldier", mental_trauma=[Wound(level=Level.UNSTABLE)])
    for name in ("Rogue", "Archer"):
        states.gain(arena.play, arena.hero(name), c.UNCONSCIOUS)
    arena.foe("Thug")
    arena.foe("Ogre")
    assert arena.choice(soldier)[0].startswith("attack")


def test_an_attack_ends_a_surrender():
    arena, thug, [soldier, _] = outnumbered()
    arena.begin()
    states.gain(arena.play, thug, c.SURRENDERED)
    arena.act(thug, "strike", soldier)
    assert not thug.gave_up
