import pytest

from bot.rules.model import conditions as c
from bot.rules.model.vocabulary import Pace
from tests.rules.actions.duel import MISS, WIN, Duel, refused, wounds


@pytest.mark.parametrize(
    ("pace", "shot", "spell", "melee"),
    [
        ("Do Nothing", 0, 0, 0),
        ("Walk", 1, 1, 0),
        ("Careful Step", 1, 1, 0),
        ("Double-Time", 3, 3, 0),
        ("Tactical Movement", 2, 2, 2),
        ("Sprint", 8, 8, 8),
    ],
)
def test_pace_raises_the_tn_of_precise_work(pace, shot, spell, melee):
    duel = Duel("crossbow, infantry athletics 1")
    duel.alone(pace)
    duel.do("Shoot", 2)
    assert duel.tn == 4 + shot
    duel.alone("Cast", 2)
    assert duel.tn == 6 + spell
    duel.do("Strike", *MISS, weapon="unarmed")
    assert duel.tn == 11 + melee


@pytest.mark.parametrize(
    ("pace", "yards"), [("Walk", 9), ("Careful Step", 5), ("Double-Time", 14), ("Sprint", 27)]
)
def test_a_pace_reports_its_distance(pace, yards):
    duel = Duel("speed 1")
    duel.alone(pace)
    assert f"up to {yards} yd" in duel.said


def test_one_pace_a_round():
    duel = Duel()
    duel.alone("Sprint")
    with refused("already chosen a pace"):
        duel.alone("Sprint")
    duel.until(duel.kael)
    assert duel.kael.pace is Pace.STILL


def test_a_sprinter_is_a_running_target():
    duel = Duel(brom="crossbow")
    duel.alone("Sprint")
    duel.next_turn()
    duel.reply("Shoot", 2)
    assert duel.tn == 6


@pytest.mark.parametrize(("stats", "why"), [("load 51", "too much"), ("speed -2", "costs 4 AP")])
def test_the_laden_and_the_slow_cannot_sprint(stats, why):
    with refused(why):
        Duel(stats).alone("Sprint")


def test_a_holder_lets_go_before_sprinting():
    duel = Duel()
    duel.do("Grapple", *WIN)
    duel.until(duel.kael)
    with refused("Release first"):
        duel.alone("Sprint")


def test_the_prone_stand_before_sprinting():
    duel = Duel()
    duel.alone("Drop Prone")
    with refused("Stand Up first: 2 AP"):
        duel.alone("Sprint")
    duel.alone("Stand Up")
    assert not duel.kael.conditions


def test_one_change_of_stance_reaches_any_other():
    duel = Duel()
    for stance, held in (("prone", [c.PRONE]), ("crouching", [c.CROUCHING]), ("standing", [])):
        duel.alone("Change Stance", option=stance)
        assert [condition.kind for condition in duel.kael.conditions] == held
    with refused("already in that stance"):
        duel.alone("Stand Up")


def test_dive_for_cover_lands_prone_and_in_cover_until_the_next_move():
    duel = Duel(brom="crossbow")
    duel.alone("Dive for Cover")
    duel.next_turn()
    duel.reply("Shoot", 2)
    assert duel.tn == 6
    assert duel.kael.has(c.PRONE)
    duel.next_turn()
    duel.alone("Walk")
    assert not duel.kael.has(c.IN_COVER)


def test_a_failed_dive_lands_prone_in_the_open():
    duel = Duel()
    duel.alone("Dive for Cover", 5, tn=6)
    assert [condition.kind for condition in duel.kael.conditions] == [c.PRONE]


def jogging(brom=""):
    duel = Duel(brom=brom)
    duel.alone("Double-Time")
    return duel


def test_an_intercepting_attack_wounds_but_does_not_stop_the_mover():
    duel = jogging("sword")
    duel.reply("Intercepting Attack", 5, 5, 9)
    assert (wounds(duel.kael), duel.kael.pace) == (["moderate"], Pace.DOUBLE_TIME)


@pytest.mark.parametrize(("kind", "state"), [("Trip", c.PRONE), ("Grab", c.GRAPPLED)])
def test_a_trip_or_a_grab_ends_the_movement(kind, state):
    duel = jogging()
    duel.reply(f"Intercepting {kind}", 5, 5)
    assert duel.kael.has(state)
    assert duel.kael.pace is Pace.STILL


def test_a_block_holds_for_the_movers_turn():
    duel = jogging()
    duel.reply("Intercepting Block", 5, 5)
    assert duel.kael.has(c.BLOCKED, other=duel.brom)
    duel.next_turn()
    assert not duel.kael.has(c.BLOCKED)


def test_an_interceptor_does_not_default_to_a_shield_that_is_not_there():
    duel = jogging("shield combat 4, armed combat 3, unarmed combat 1")
    duel.reply("Intercepting Block", *MISS)
    assert duel.checks[0].roll.total == 3


def test_one_free_interception_a_round_even_if_it_fails():
    duel = jogging()
    duel.reply("Intercepting Block", *MISS)
    with refused("used this round's free interception"):
        duel.reply("Intercepting Grab")
    duel.until(duel.kael)
    duel.reply("Intercepting Grab", *WIN)
    assert duel.kael.has(c.GRAPPLED)


def test_the_unaware_cannot_intercept():
    duel = jogging()
    duel.give(duel.brom, c.UNAWARE)
    with refused("cannot react"):
        duel.reply("Intercepting Attack")


def test_tactical_movement_adds_4_only_to_attacks_that_cut_into_the_move():
    duel = Duel("infantry athletics 1")
    duel.alone("Tactical Movement")
    duel.reply("Intercepting Attack", *MISS)
    assert duel.tn == 15
    duel.next_turn()
    duel.reply("Strike", *MISS)
    assert duel.tn == 11


def test_withdraw_is_tested_against_each_foe_for_one_cost():
    duel = Duel(foes=[""])
    duel.act(duel.kael, "Withdraw", duel.brom, duel.foes[0], dice=[6, 5, 5, 5])
    assert [check.passed for check in duel.checks] == [True, False]
    assert duel.kael.fighter.ap == 11
    with refused("withdrawn cleanly"):
        duel.reply("Intercepting Attack")


def test_a_failed_withdraw_can_be_tripped_with_no_second_roll():
    duel = Duel()
    duel.do("Withdraw", *MISS)
    assert "Intercepting Trip" in duel.offers
    duel.reply("Intercepting Trip")
    assert duel.kael.has(c.PRONE)
    assert duel.brom.has(c.INTERCEPTED)


def test_an_attack_on_a_failed_withdraw_is_still_rolled():
    duel = Duel()
    duel.do("Withdraw", *MISS)
    duel.reply("Intercepting Attack", *MISS)
    assert (duel.tn, wounds(duel.kael)) == (11, [])


@pytest.mark.parametrize("state", [c.UNAWARE, c.UNCONSCIOUS])
def test_withdraw_needs_no_roll_against_a_foe_who_cannot_interfere(state):
    duel = Duel()
    duel.give(duel.brom, state)
    duel.do("Withdraw")
    assert "cannot interfere" in duel.said


@pytest.mark.parametrize(("die", "text"), [(7, "keeps control"), (6, "loses control")])
def test_aggressive_riding_keeps_or_loses_control(die, text):
    duel = Duel()
    duel.alone("Ride or Drive Aggressively", die, tn=7)
    assert text in duel.said
