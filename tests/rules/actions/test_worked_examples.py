"""The examples that chapter 12 works through, with its own numbers."""

import pytest

from bot.rules.core import movement
from bot.rules.model import conditions as c
from bot.rules.model.vocabulary import Pace, Precision
from bot.rules.rounds import chase
from tests.rules.actions.duel import MISS, Duel, hurt, wounds


@pytest.mark.parametrize(
    ("speed", "ap"), [(-9, 1), (-4, 1), *zip(range(-3, 5), range(2, 10), strict=True)]
)
def test_action_points_are_5_plus_speed_and_never_under_1(speed, ap):
    assert Duel(f"speed {speed}").kael.fighter.ap == ap


def test_draw_jog_strike_and_dive_spend_5_of_7_ap():
    duel = Duel("speed 2, sword")
    duel.kael.held = {}
    duel.alone("Draw")
    duel.alone("Double-Time")
    duel.do("Strike", *MISS)
    duel.alone("Dive for Cover")
    assert duel.kael.fighter.ap == 7 - 5


def test_jonathan_is_heavily_loaded_and_fails_the_vault():
    duel = Duel("strength 2, speed 1, load 90, infantry athletics 1")
    jonathan, tables = duel.kael, duel.play.tables
    assert movement.capacity(jonathan, tables) == 150
    assert movement.load_tier(jonathan, tables) == ("heavy", -2)
    assert movement.effective_speed(jonathan, tables) == -1
    duel.alone("Double-Time")
    assert "up to 5 yd" in duel.said
    duel.alone("Jump", 6, tn=8)
    assert (duel.checks[0].roll.total, duel.checks[0].passed) == (7, False)


def test_carter_closes_from_18_yards_to_9():
    duel = Duel("speed 2", "speed 1")
    chase.start(duel.play, duel.fight, duel.brom, None)
    chase.join(duel.play, duel.kael, 18)
    for runner in (duel.kael, duel.brom):
        chase.declare(duel.play, runner, Pace.SPRINT)
    duel.until(duel.kael)
    assert duel.kael.runner.gap == 9


@pytest.mark.parametrize(("disadvantage", "tn"), [(7, 12), (13, 14)], ids=["from 8", "from 14"])
def test_a_vision_slit_is_at_least_tn_12(disadvantage, tn):
    duel = Duel("crossbow")
    for _ in range(3):
        duel.do("Aim")
    duel.do("Shoot", 2, disadvantage=disadvantage, precision=Precision.TINY_TARGET)
    assert duel.tn == tn


@pytest.mark.parametrize(("kind", "die", "tn"), [("Breathtaking", 8, 10), ("Badass", 6, 8)])
def test_kael_just_makes_his_parkour_in_the_rain(kind, die, tn):
    duel = Duel("ppp 1, infantry athletics 1")
    duel.alone(f"{kind} Parkour", die, disadvantage=2)
    assert (duel.tn, duel.checks[0].margin) == (tn, 0)


def test_jumping_for_an_overhead_beam_is_tn_7():
    duel = Duel()
    duel.alone("Jump", 7, option="overhead")
    assert duel.tn == 7


@pytest.mark.parametrize(("nocked", "ap"), [(False, 5), (True, 2)])
def test_a_slung_bow_takes_5_ap_to_loose_and_a_nocked_one_2(nocked, ap):
    duel = Duel("speed 0, bow")
    duel.kael.weapons[0].loaded = nocked
    if not nocked:
        duel.kael.held = {}
    duel.do("Shoot", 2)
    assert duel.kael.fighter.ap == 5 - ap


def test_elias_shoots_at_the_fleeing_cultist_at_tn_13():
    duel = Duel("bow")
    situation = ["running target", "partial cover", "wind", "poor light", "imminent threat"]
    duel.do("Shoot", 2, situation=[*situation, "effective range"])
    assert duel.tn == 13


def test_mateos_potion_lands_left_and_still_catches_two_goblins():
    duel = Duel("exploding potion, throwing weapons 2", foes=[""])
    goblins = [duel.brom, *duel.foes]
    duel.act(duel.kael, "Exploding Potion", *goblins, dice=[5, 9, 11, 10, 11, 10], tn=11)
    assert "4 yd to the left" in duel.said
    duel.answer(duel.kael, "Still in the blast")
    assert duel.tns == [12, 12]
    assert [(wounds(goblin), goblin.owed) for goblin in goblins] == [(["critical"], ["death"])] * 2


def test_calvia_stops_the_bleeding_and_the_severe_wound_stays():
    duel = Duel("mpp 2, medicine 2")
    hurt(duel.brom, "severe")
    duel.give(duel.brom, c.BLEEDING)
    duel.do("First Aid", 6)
    assert (duel.tn, duel.brom.conditions, wounds(duel.brom)) == (10, [], ["severe"])
