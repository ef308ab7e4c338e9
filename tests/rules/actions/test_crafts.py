import pytest

from bot.rules.harm import hazards
from bot.rules.model import conditions as c
from bot.rules.model.sheet import Hazard
from bot.rules.rounds.barriers import mark_barrier
from tests.rules.actions.duel import MISS, Duel, hurt, refused, wounds


def test_first_aid_treats_the_worst_wound_unless_another_is_named():
    duel = Duel()
    hurt(duel.brom, "minor", "severe")
    duel.give(duel.brom, c.BLEEDING)
    duel.do("First Aid", 9)
    assert (duel.tn, duel.brom.has(c.BLEEDING)) == (10, True)
    duel.brom.conditions.clear()
    duel.do("First Aid", 5, option="minor")
    assert duel.tn == 6


def test_first_aid_takes_a_wound():
    with refused("no such wound"):
        Duel().do("First Aid")


def test_a_barrier_falls_with_its_tenth_box():
    duel = Duel()
    duel.alone("Sabotage", 4, option="Gate", amount=9)
    duel.alone("Sabotage", 3, option="gate")
    assert duel.fight.barriers == {"Gate": 9}
    duel.alone("Sabotage", 4, option="gate")
    assert duel.fight.barriers == {}
    assert "Gate gives way" in duel.said


def test_a_barrier_can_be_repaired_no_further_than_whole():
    duel = Duel()
    for boxes in (3, -5):
        mark_barrier(duel.play, duel.fight, "Door", boxes)
    assert duel.fight.barriers == {"Door": 0}


@pytest.mark.parametrize("action", ["Prepare Alchemical Device", "Quick-Craft"])
def test_each_device_that_is_made_can_be_set_off_once(action):
    duel = Duel(in_scene=False)
    for die in (4, 3, 4):
        duel.alone(action, die)
    duel.alone("Ignite Device")
    duel.alone("Ignite Device")
    with refused("Prepare Alchemical Device first: 4 AP"):
        duel.alone("Ignite Device")


def test_preparing_a_counted_explosive_adds_to_the_count():
    duel = Duel("firepot")
    duel.kael.weapons[0].ammunition = 0
    duel.alone("Prepare Alchemical Device", 4, option="firepot")
    assert duel.kael.weapons[0].ammunition == 1


def test_a_coating_survives_a_miss_and_is_resisted_on_the_first_wound():
    duel = Duel("sword")
    duel.alone("Coat Weapon", 4, option="strong wine")
    duel.do("Strike", *MISS)
    duel.do("Strike", 5, 5, 10, 2)
    assert (wounds(duel.brom), duel.kael.weapons[0].coating) == (["moderate", "minor"], None)


def test_exposure_comes_due_each_round_until_it_is_neutralized():
    duel = Duel()
    hazards.keep_exposed(duel.play, duel.brom, Hazard(name="Acid", physical="minor"))
    duel.until(duel.kael)
    duel.do("Neutralize Alchemical Hazard", 4)
    duel.until(duel.kael)
    assert wounds(duel.brom) == ["minor"]
