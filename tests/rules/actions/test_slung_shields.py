"""A shield that made way for a hold comes back up, and is paid for."""

from tests.rules.actions.duel import MISS, WIN, Duel

ARMED = "sword, medium shield"


def test_after_a_grapple_that_fails():
    duel = Duel(ARMED)
    duel.do("Grapple", *MISS)
    assert duel.kael.shield is None
    duel.next_turn()
    assert duel.kael.shield
    assert "back up, for 1 AP" in duel.said


def test_not_until_the_hold_is_over():
    duel = Duel(ARMED)
    duel.do("Grapple", *WIN)
    duel.until(duel.kael)
    assert duel.kael.shield is None
    duel.do("Release")
    duel.next_turn()
    assert duel.kael.shield


def test_not_until_there_is_an_action_point_for_it():
    duel = Duel(ARMED)
    duel.do("Grapple", *MISS)
    duel.kael.fighter.ap = 0
    duel.until(duel.kael)
    assert duel.kael.shield is None
    duel.next_turn()
    assert duel.kael.shield


def test_one_that_was_stowed_on_purpose_stays_away():
    duel = Duel(ARMED)
    duel.do("Grapple", *MISS)
    duel.alone("Draw")
    duel.alone("Stow")
    duel.next_turn()
    assert duel.kael.shield is None
