"""A Firepot is a prepared alchemical device (A:1460, 1464)."""

import pytest

from bot.rules.core import belongings
from bot.rules.model import conditions as c
from tests.rules.actions.duel import Duel, refused


def firepots(duel):
    [firepot] = [weapon for weapon in duel.kael.weapons if weapon.name == "Firepot"]
    return belongings.supply(duel.kael, firepot)


@pytest.mark.parametrize(
    ("gear", "option", "count"),
    [
        ("3 firepots", "Firepot", 4),
        ("3 firepots", None, 4),
        ("sword", "firepots", 1),
        ("firepot", "Firepot", None),
    ],
)
def test_what_is_prepared_is_one_that_can_be_thrown(gear, option, count):
    duel = Duel(gear)
    duel.alone("Prepare Alchemical Device", 4, option=option)
    assert firepots(duel) == count
    assert not duel.kael.has(c.DEVICE)


def test_a_carried_one_is_lit_and_is_used_up_only_by_the_throw():
    duel = Duel("3 firepots")
    duel.alone("Ignite Device")
    assert "Firepot" in duel.kael.held.values()
    duel.do("Exploding Potion", 8, 12, 2)
    assert firepots(duel) == 2


def test_none_left_is_nothing_to_light():
    duel = Duel("firepot")
    duel.kael.weapons[0].ammunition = 0
    with refused("no device ready"):
        duel.alone("Ignite Device")
