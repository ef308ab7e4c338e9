"""Bonds, holds, a pace and the ground bear on every action that they should."""

import pytest

from bot.rules.core import litter
from bot.rules.model import conditions as c
from bot.rules.model.squares import Square
from tests.rules.actions.duel import MISS, WIN, Duel, refused, wounds
from tests.rules.placed import Field, Room


def tied(duel, who):
    duel.give(who, c.BOUND, limbs=c.Limbs.ALL)


@pytest.mark.parametrize("action", ["Tackle", "Monkey Stomp", "Bodyguard", "Assist", "Brace"])
def test_someone_tied_hand_and_foot_cannot_use_their_whole_body(action):
    duel = Duel()
    tied(duel, duel.kael)
    duel.give(duel.brom, c.PRONE)
    with refused("the use of their|Bound"):
        duel.do(action, *WIN)


def test_one_who_is_held_can_tackle_only_the_holder():
    duel = Duel(foes=[""])
    duel.give(duel.kael, c.GRAPPLED, duel.foes[0])
    with refused("held fast"):
        duel.do("Tackle", *WIN)
    duel.act(duel.kael, "Tackle", duel.foes[0], dice=(*WIN, 9))
    assert duel.foes[0].has(c.PRONE)


def test_untying_a_friend_takes_hands_and_slipping_ones_own_bonds_does_not():
    duel = Duel()
    tied(duel, duel.kael)
    tied(duel, duel.brom)
    with refused("Bound"):
        duel.do("Escape Restraints", 11)
    duel.alone("Escape Restraints", 11)
    assert not duel.kael.has(c.BOUND)


@pytest.mark.parametrize("action", ["Stand Up", "First Aid", "Cast"])
def test_the_helpless_do_nothing(action):
    duel = Duel()
    duel.give(duel.kael, c.PRONE)
    duel.give(duel.kael, c.HELPLESS)
    with refused("Helpless"):
        duel.alone(action, 11)


@pytest.mark.parametrize("action", ["Search", "Brace", "Climb", "Surface Swim"])
def test_what_cannot_be_done_at_a_sprint_shares_no_round_with_one(action):
    duel = Duel()
    duel.alone("Sprint")
    with refused("Sprint"):
        duel.alone(action, 11)
    duel.until(duel.kael)
    duel.alone(action, 11)
    with refused("would hinder|water"):
        duel.alone("Sprint")


def test_a_bodyguard_meets_a_grab_and_guards_the_unaware():
    duel = Duel("knife", foes=["unarmed combat 3"])
    duel.do("Grapple", 2, 5)
    unguarded = duel.tn
    duel.give(duel.foes[0], c.BODYGUARD, duel.brom)
    duel.do("Grapple", 2, 5)
    assert duel.tn == unguarded + 3 + 2
    duel.give(duel.brom, c.UNAWARE)
    duel.do("Cut Throat", 7, 11)
    assert wounds(duel.brom) == []


def test_hands_cannot_be_laid_on_from_the_end_of_a_whip():
    field = Field("speed 4, whip", apart=2)
    field.do("Entangle", *WIN, option="leg")
    with refused("wound round"):
        field.do("Standard Strike", *WIN)
    field.do("Restrain", *WIN)
    assert (field.kael.at.steps_to(field.brom.at), field.brom.has(c.RESTRAINED)) == (1, True)


@pytest.mark.parametrize(("option", "thing"), [(None, "Sword"), ("shield", "Medium Shield")])
def test_a_whip_pulls_what_is_named_to_the_actors_feet(option, thing):
    field = Field("whip", "sword, medium shield", apart=2)
    field.do("Pull Object", *WIN, option=option)
    assert thing not in field.brom.held.values()
    [lying] = litter.around(field.play, field.kael)
    assert (lying.item.name, lying.at) == (thing, field.kael.at)


def test_a_whip_cracks_only_near_its_target():
    with refused("out of reach"):
        Field("whip", apart=15).do("Whip-Crack", *WIN)


def test_a_push_tears_a_pinned_cloak_free():
    field = Field()
    field.give(field.brom, c.PINNED)
    field.do("Push Back", *WIN)
    assert not field.brom.has(c.PINNED)


def test_a_volley_toss_suppresses_all_about_its_square():
    field = Field(
        "throwing weapons 3, exploding potion", "athletics 30", apart=6, foes=["athletics 30"]
    )
    field.put(field.foes[0], 6, 1)
    field.alone("Volley Toss", *[11] * 10, to=Square(6, 0), amount=2)
    assert all(foe.has(c.OVERWHELMING_SUPPRESSION) for foe in (field.brom, *field.foes))


def test_a_wall_shelters_from_a_volley():
    room = Room("@..... ....#. .....! ....#.", kael="archery 3, bow", foes=[""])
    room.put(room.brom, 5, 0)
    room.put(room.foes[0], 5, 1)
    room.do("Suppressing Volley", *[2] * 12)
    assert [foe.has(c.HEAVY_SUPPRESSION) for foe in (room.brom, *room.foes)] == [True, False]


def test_disadvantage_makes_a_pretense_easier_to_see_through():
    duel = Duel()
    duel.alone("Play Dead", 8, disadvantage=3)
    assert duel.kael.condition(c.FEIGNING).amount == 5


@pytest.mark.parametrize("action", ["Crouch", "Simple Gesture"])
def test_the_dead_do_not_stir(action):
    duel = Duel()
    duel.alone("Play Dead", 8)
    duel.alone(action)
    assert not duel.kael.has(c.FEIGNING)


def test_an_aim_is_with_the_weapon_that_was_named():
    duel = Duel("sword, bow")
    duel.do("Aim", weapon="Bow")
    duel.do("Strike", 2, 7, weapon="Sword")
    assert duel.tn == 7


def test_a_coated_arrow_is_gone_even_if_it_misses():
    duel = Duel("bow")
    duel.kael.weapons[0].coating = "Hemlock"
    duel.do("Shoot", *MISS)
    assert duel.kael.weapons[0].coating is None
