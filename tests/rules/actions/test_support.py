"""A state ends when what sustains it is gone, and no sooner."""

import pytest

from bot.rules.model import conditions as c
from bot.rules.model.conditions import Limbs
from tests.rules.actions.duel import MISS, WIN, Duel


def with_a_hostage():
    duel = Duel("knife, bow", foes=[""])
    duel.give(duel.brom, c.BOUND, limbs=Limbs.ALL)
    duel.do("Take Hostage")
    assert duel.brom.has(c.HOSTAGE)
    return duel


@pytest.mark.parametrize(("action", "dice"), [("Shoot", [2]), ("Strike", MISS), ("Throw", [2])])
def test_a786_an_attack_on_another_ends_an_execution_position(action, dice):
    duel = with_a_hostage()
    duel.act(duel.kael, action, duel.foes[0], dice=dice)
    assert not duel.brom.has(c.HOSTAGE)


@pytest.mark.parametrize(("action", "weapon"), [("Stow", None), ("Draw", "bow")])
def test_a786_so_does_the_knife_leaving_the_hand(action, weapon):
    duel = with_a_hostage()
    duel.alone(action, weapon=weapon)
    assert not duel.brom.has(c.HOSTAGE)


def test_a786_so_does_the_hostage_getting_loose_but_not_a_word():
    duel = with_a_hostage()
    duel.alone("Say")
    assert duel.brom.has(c.HOSTAGE)
    duel.do("Escape Restraints", 11)
    assert not duel.brom.has(c.HOSTAGE)


@pytest.mark.parametrize(("action", "dice"), [("Drop Prone", []), ("Shoot", [2]), ("Grapple", WIN)])
def test_a613_a_bodyguard_who_does_something_else_no_longer_guards(action, dice):
    duel = Duel("bow", allies=[""])
    duel.act(duel.kael, "Bodyguard", duel.allies[0])
    duel.do(action, *dice)
    assert not duel.kael.has(c.BODYGUARD)


@pytest.mark.parametrize(("limbs", "lasts"), [(Limbs.ALL, True), (Limbs.HANDS, False)])
def test_a846_a_rear_position_lasts_on_someone_who_cannot_turn(limbs, lasts):
    duel = Duel()
    duel.give(duel.brom, c.BOUND, limbs=limbs)
    duel.do("Reposition", *WIN)
    duel.until(duel.kael)
    assert duel.kael.has(c.REAR_POSITION) == lasts


@pytest.mark.parametrize("kind", [c.RESTRAINED, c.BOUND])
def test_a674_a_choker_who_loses_the_use_of_their_arms_lets_go(kind):
    duel = Duel(foes=[""])
    duel.do("Crush Windpipe", *WIN)
    duel.give(duel.kael, kind, duel.foes[0] if kind.link else None)
    duel.settle()
    assert not duel.brom.has(c.CHOKED, c.GRAPPLED)


@pytest.mark.parametrize("action", ["Climb", "Walk", "Say", "Defensive Stance", "Draw"])
def test_a1282_the_dead_do_nothing_else(action):
    duel = Duel()
    duel.alone("Play Dead", 8)
    duel.alone(action, 8)
    assert not duel.kael.has(c.FEIGNING)


def test_a1282_a_feigned_retreat_goes_on_while_its_actor_runs():
    duel = Duel()
    duel.alone("Feign Retreat", 8)
    duel.alone("Sprint")
    assert duel.kael.has(c.RETREATING)
