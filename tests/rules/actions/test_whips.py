import pytest

from bot.rules.model import conditions as c
from bot.rules.model.vocabulary import Location
from tests.rules.actions.duel import MISS, WIN, Duel, refused, wounds


def test_a_standard_strike_wounds_with_reflexes_and_not_physical_performance():
    duel = Duel("nunchaku, ppp 3, reflexes 1")
    duel.do("Standard Strike", 5, 5, 10)
    assert wounds(duel.brom) == ["moderate"]


@pytest.mark.parametrize("action", ["Entangle", "Pull Object", "Whip-Crack", "Neck Catch"])
def test_nunchaku_cannot_do_what_only_a_whip_can(action):
    with refused("takes a whip"):
        Duel("nunchaku").do(action)


@pytest.mark.parametrize("action", ["Disarm Snap", "Pull Object"])
def test_a_whip_takes_the_weapon_without_a_wound(action):
    duel = Duel("whip", "sword")
    duel.do(action, *WIN)
    assert (duel.brom.held_weapon, wounds(duel.brom)) == (None, [])


def test_pulling_a_named_object_leaves_the_weapon():
    duel = Duel("whip", "sword")
    duel.do("Pull Object", *WIN, option="the key")
    assert "yanks it free" in duel.said
    assert duel.brom.held_weapon


@pytest.mark.parametrize(
    ("option", "states"),
    [("trip", [c.PRONE]), ("leg", [c.GRAPPLED]), ("arm", [c.GRAPPLED, c.ENTANGLED_ARM])],
)
def test_entangle_trips_or_takes_a_limb(option, states):
    duel = Duel("whip")
    duel.do("Entangle", *WIN, option=option)
    assert [condition.kind for condition in duel.brom.conditions] == states


def test_an_entangled_arm_holds_no_weapon_until_the_hold_breaks():
    duel = Duel("whip", "sword, armed combat 3")
    duel.do("Entangle", *WIN, option="arm")
    duel.do("Strike", *MISS)
    assert duel.tn == 11
    duel.next_turn()
    with refused("Entangled Arm"):
        duel.reply("Strike")
    duel.reply("Break Hold", *WIN)
    assert not duel.brom.conditions


def test_a_whip_crack_shakes_but_does_not_wound():
    duel = Duel("whip")
    duel.do("Whip-Crack", *WIN)
    assert wounds(duel.brom) == ["shaken"]


def test_a_flurry_makes_those_it_shakes_hesitate_until_the_next_turn():
    duel = Duel("nunchaku", foes=[""])
    duel.alone("Flurry", 7, 6, 7)
    assert (wounds(duel.brom), wounds(duel.foes[0])) == (["shaken"], [])
    assert not duel.foes[0].has(c.HESITANT)
    duel.next_turn()
    duel.reply("Strike", *MISS)
    assert duel.tn == 12
    duel.until(duel.kael)
    assert not duel.brom.has(c.HESITANT)


def caught():
    duel = Duel("whip", foes=[""])
    duel.do("Neck Catch", 8, 5)
    return duel


def test_a_neck_catch_wounds_the_neck_and_starts_a_slow_choke():
    brom = caught().brom
    assert [(w.level, w.location) for w in brom.physical_trauma] == [("minor", Location.NECK)]
    assert brom.has(c.CHOKED)


@pytest.mark.parametrize("rescue", ["Break Hold", "Disarm"])
def test_a_friend_can_end_a_neck_catch(rescue):
    duel = caught()
    duel.until(duel.foes[0])
    duel.act(duel.foes[0], rescue, duel.kael, dice=WIN)
    assert not duel.brom.conditions
