"""A forecast's arithmetic, and the fights that it is made of."""

import random

import pytest

from bot.rules.forecast.rehearsal import MOST_ROUNDS, Rehearsal
from bot.rules.forecast.tally import Chance, Ending, Result, Tally
from bot.rules.model.sheet import Wound
from bot.rules.model.vocabulary import Level
from tests.tools.fights import snapshot, tally_of


def test_a_margin_is_the_wider_side_of_a_wilson_interval():
    """The published intervals at 95% are 0.404 to 0.596, and 0 to 0.037."""
    assert Chance.of(50, 100) == pytest.approx((0.5, 0.096), abs=0.001)
    assert Chance.of(0, 100) == pytest.approx((0, 0.037), abs=0.001)


@pytest.mark.parametrize(("losses_in_2", "fights"), [(0, 100), (1, 381)])
def test_it_is_precise_at_5_points(losses_in_2, fights):
    tally = Tally()
    while not tally.is_precise:
        is_lost = tally.fights % 2 < losses_in_2
        tally.add(Result(Ending.FELL if is_lost else Ending.WON, 1, [], []))
    assert tally.fights == fights


def test_the_snapshot_is_left_as_it_was_and_a_seed_gives_one_answer():
    fight = snapshot(["Soldier", "Archer"], ["Thug", "Poacher"], "Hall")
    before = fight.model_dump_json()
    assert tally_of(fight, 5) == tally_of(fight, 5)
    assert fight.model_dump_json() == before


def test_wounds_more_foes_and_the_campaigns_tables_all_count():
    fight = snapshot(["Pilgrim"], ["Thug"])
    usual = tally_of(fight, 80)
    outnumbered = fight.model_copy(update={"reinforces": fight.fighters[1].id, "copies": 4})
    assert tally_of(outnumbered, 80).won < usual.won - 20
    merciful = outnumbered.model_copy(
        update={"replacements": {"rad": {"death": {"1-12": "unconscious"}}}}
    )
    assert tally_of(outnumbered, 40).deadly > tally_of(merciful, 40).deadly == 0
    fight.fighters[0].physical_trauma = [Wound(level=Level.SEVERE)] * 2
    assert tally_of(fight, 80).won < usual.won - 10


def test_a_fight_that_nobody_can_win_is_undecided():
    fight = snapshot(["Wraith"], ["Wraith"])
    result = Rehearsal(fight, random.Random(1)).fight()
    assert (result.ending, result.rounds) == (Ending.UNDECIDED, MOST_ROUNDS)
