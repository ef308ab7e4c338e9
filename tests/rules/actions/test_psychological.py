import pytest

from bot.rules import scenes
from bot.rules.model import conditions as c
from tests.rules.actions.duel import MISS, WIN, Duel, hurt, refused, wounds


@pytest.mark.parametrize("action", ["Battle Cry", "Intentional Coolness"])
def test_one_roll_meets_every_enemys_discipline_and_ties_resist(action):
    duel = Duel(allies=[""], foes=["discipline 1"])
    duel.alone(action, 7, 6, 6)
    assert [wounds(x) for x in (duel.brom, *duel.foes, *duel.allies)] == [["shaken"], [], []]


@pytest.mark.parametrize(("action", "tn"), [("Battle Cry", 8), ("Insulting Gesture", 6)])
def test_tab_counts_only_against_a_battle_cry(action, tn):
    duel = Duel(brom="tab 2")
    duel.do(action, 2, 5)
    assert duel.tn == tn


@pytest.mark.parametrize("dice", [WIN, MISS])
def test_a_tactic_works_once_until_the_gm_says_things_changed(dice):
    duel = Duel()
    duel.do("Battle Cry", *dice)
    duel.until(duel.kael)
    duel.do("Battle Cry")
    assert "seen that before" in duel.said
    scenes.shift(duel.play, duel.fight, [duel.brom])
    duel.do("Battle Cry", *WIN)
    assert len(wounds(duel.brom)) == 1 + (dice is WIN)


def test_one_shaken_for_each_target_each_turn():
    duel = Duel()
    duel.do("Battle Cry", *WIN)
    duel.do("Insulting Gesture", *WIN)
    assert wounds(duel.brom) == ["shaken"]
    duel.until(duel.kael)
    duel.do("Intentional Coolness", *WIN)
    assert wounds(duel.brom) == ["shaken"] * 2


def test_a_taunt_never_overflows():
    duel = Duel()
    hurt(duel.brom, *["shaken"] * 6)
    duel.do("Insulting Gesture", *WIN)
    assert wounds(duel.brom) == ["shaken"] * 6


def test_a_teabag_takes_a_fallen_foe():
    with refused("fallen or helpless foe"):
        Duel().alone("Teabag")


@pytest.mark.parametrize(("dice", "left"), [(WIN, 1), (MISS, 3)])
def test_a_teabag_that_lands_lifts_a_shaken_from_the_actor_and_one_ally(dice, left):
    duel = Duel(allies=["", ""], foes=[""])
    duel.give(duel.foes[0], c.UNCONSCIOUS)
    duel.next_turn()
    duel.act(duel.brom, "Battle Cry", dice=[11, 2, 2, 2])
    duel.until(duel.kael)
    duel.act(duel.kael, "Teabag", duel.foes[0], dice=dice)
    assert sum(len(wounds(x)) for x in (duel.kael, *duel.allies)) == left


def test_a_teabag_does_not_lift_a_shaken_that_the_enemy_did_not_cause():
    duel = Duel(foes=[""])
    hurt(duel.kael, "shaken")
    duel.give(duel.foes[0], c.UNCONSCIOUS)
    duel.alone("Teabag", *WIN)
    assert wounds(duel.kael) == wounds(duel.brom) == ["shaken"]


def crying(*dice):
    duel = Duel(allies=["speed 8"] * len(dice))
    hurt(duel.kael, "moderate", "impaired")
    duel.alone("Cry for Help", *dice)
    return duel


def test_allies_resist_a_cry_at_4_plus_the_callers_pain_and_distress():
    duel = crying(5, 6)
    assert duel.tns == [6, 6]
    assert [wounds(ally) for ally in duel.allies] == [["shaken"], []]


def test_a_cry_takes_4_off_one_action_that_aids_the_caller():
    duel = crying(9)
    ally = duel.allies[0]
    duel.until(ally)
    duel.act(ally, "Strike", duel.brom, dice=MISS)
    assert duel.tn == 11
    for tn in (4, 8):
        duel.act(ally, "First Aid", duel.kael, dice=[2])
        assert duel.tn == tn


def test_a_blow_can_be_declared_as_aiding_the_caller():
    duel = crying(9)
    duel.until(duel.allies[0])
    duel.act(duel.allies[0], "Strike", duel.brom, dice=MISS, situation=["aiding the caller"])
    assert duel.tn == 7


def test_a_cry_fades_at_the_callers_next_turn_and_is_not_repeated():
    duel = crying(9)
    duel.until(duel.kael)
    assert not duel.allies[0].has(c.ANSWERING)
    with refused("once this scene"):
        duel.alone("Cry for Help")


def test_only_the_wounded_cry_for_help():
    with refused("not wounded"):
        Duel().alone("Cry for Help")
