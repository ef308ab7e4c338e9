"""A threat lasts while it is kept up (A:786), and a retreat while its actor moves (A:1282)."""

import pytest

from bot.rules.model import conditions as c
from tests.rules.actions.duel import Duel
from tests.rules.placed import Field


@pytest.fixture
def standoff():
    duel = Duel("knife", foes=[""])
    duel.give(duel.brom, c.HELPLESS)
    duel.do("Establish Execution Position")
    return duel


def test_an_aim_elsewhere_frees_the_hostage(standoff):
    standoff.do("Aim")
    assert standoff.brom.has(c.HOSTAGE)
    standoff.act(standoff.kael, "Aim", standoff.foes[0])
    assert not standoff.brom.has(c.HOSTAGE)


@pytest.mark.parametrize("pretense", ["Play Dead", "Feign Retreat"])
def test_a_pretense_frees_the_hostage(standoff, pretense):
    standoff.alone(pretense, 8)
    assert not standoff.brom.has(c.HOSTAGE)


def test_an_earlier_aim_elsewhere_does_not_spoil_a_new_position():
    duel = Duel("knife", foes=[""])
    duel.give(duel.brom, c.HELPLESS)
    duel.act(duel.kael, "Aim", duel.foes[0])
    duel.do("Establish Execution Position")
    assert duel.brom.has(c.HOSTAGE)


@pytest.mark.parametrize("is_placed", [True, False])
def test_a_feigned_retreat_ends_with_the_first_turn_spent_standing(is_placed):
    game = Field(apart=5) if is_placed else Duel()
    game.alone("Feign Retreat", 8)
    if is_placed:
        game.go(game.kael, (0, 2))
    else:
        game.alone("Walk")
    game.until(game.kael)
    assert game.kael.has(c.RETREATING)
    game.next_turn()
    assert not game.kael.has(c.RETREATING)


def test_a_pace_that_covers_no_ground_is_no_retreat():
    field = Field(apart=5)
    field.alone("Feign Retreat", 8)
    field.alone("Walk")
    field.next_turn()
    assert not field.kael.has(c.RETREATING)
