import pytest

from bot.rules.core import litter, states
from bot.rules.model import conditions as c
from bot.rules.model.sheet import Condition
from tests.rules.actions.duel import MISS, Duel, refused


def helped(action):
    duel = Duel(allies=["", ""])
    for ally in duel.allies:
        duel.until(ally)
        duel.act(ally, action, duel.kael)
    duel.until(duel.kael)
    return duel


def test_assistance_adds_2_to_one_total_however_many_help():
    duel = helped("Assist")
    for total in (7, 5):
        duel.alone("Jump", 5)
        assert (duel.checks[0].roll.total, duel.tn) == (total, 4)


def test_assistance_is_not_spent_on_a_defense():
    duel = helped("Assist")
    duel.reply("Intercepting Attack", *MISS)
    assert duel.tn == 11
    assert duel.kael.has(c.ASSISTED)


def test_assisted_control_adds_2_for_each_helper_to_a_control_test_only():
    duel = helped("Assisted Control")
    for action, total in (("Strike", 2), ("Grapple", 6), ("Grapple", 2)):
        duel.do(action, *MISS)
        assert duel.checks[0].roll.total == total


@pytest.mark.parametrize("action", ["Assist", "Assisted Control"])
def test_unused_help_lapses_with_the_turn(action):
    duel = helped(action)
    duel.next_turn()
    assert not duel.kael.conditions


def test_nobody_assists_themselves():
    duel = Duel()
    with refused("their own Assist"):
        duel.act(duel.kael, "Assist", duel.kael)


def sheathed():
    duel = Duel("sword, shield")
    duel.kael.held = {}
    return duel


def test_one_draw_readies_sword_and_shield_together():
    duel = sheathed()
    duel.alone("Draw")
    assert (duel.kael.held_weapon.name, duel.kael.shield.name) == ("Sword", "Medium Shield")


def test_an_attack_draws_by_itself_and_pays_for_it():
    duel = sheathed()
    duel.do("Strike", *MISS)
    assert (duel.kael.held_weapon.name, duel.kael.fighter.ap) == ("Sword", 10)


def test_a_dropped_weapon_cannot_be_drawn():
    duel = Duel("sword")
    litter.let_fall(duel.play, duel.kael, "Sword", None)
    with refused("Use Pick Up"):
        duel.alone("Draw", weapon="sword")


def test_stow_slings_the_shield_unless_a_weapon_is_named():
    duel = Duel("sword, shield")
    duel.alone("Stow")
    assert (duel.kael.shield, duel.kael.held_weapon.name) == (None, "Sword")
    duel.alone("Stow", weapon="sword")
    assert duel.kael.held_weapon is None


def test_an_improvised_action_rolls_only_if_given_a_test():
    duel = Duel()
    duel.alone("Improvise", option="cuts the rope", amount=1)
    assert (duel.checks, duel.kael.fighter.ap) == ([], 12)
    assert "cuts the rope" in duel.said
    with refused("Add the skill option"):
        duel.alone("Improvise", tn=8)


def test_a_custom_effect_moves_the_tn_of_its_skill_for_its_rounds():
    duel = Duel("bow")
    duel.next_turn()
    timer = states.turns_of_own(duel.play, duel.kael, 3)
    dazzled = Condition(name="dazzled", amount=2, applies_to=["archery"], timer=timer)
    states.add(duel.play, duel.kael, dazzled)
    for tn in (6, 6, 6, 4):
        duel.until(duel.kael)
        duel.do("Shoot", 2)
        assert duel.tn == tn
        duel.alone("Jump", 2)
        assert duel.tn == 4
