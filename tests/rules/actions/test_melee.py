import pytest

from bot.rules.model import conditions as c
from bot.rules.model.vocabulary import Location, Precision
from tests.rules.actions.duel import MISS, WIN, Duel, hurt, refused, wounds


def test_a_strike_gains_a_level_for_each_point_over_the_tn():
    duel = Duel("sword")
    duel.do("Strike", 6, 5, 10)
    assert wounds(duel.brom) == ["severe"]
    assert duel.brom.physical_trauma[0].location is Location.UPPER_TORSO


def test_a_natural_one_misses_whatever_the_total():
    duel = Duel("sword, armed combat 9")
    duel.do("Strike", 1, 2)
    assert wounds(duel.brom) == []


def test_own_pain_raises_the_tn_and_the_defenders_lowers_it():
    duel = Duel()
    hurt(duel.kael, "moderate", "severe")
    hurt(duel.brom, "impaired")
    duel.do("Strike", 2, 8)
    assert duel.tn == 8 + 2 - 1


@pytest.mark.parametrize("state", [c.UNAWARE, c.SURPRISED, c.UNCONSCIOUS, c.HELPLESS])
def test_someone_who_cannot_defend_is_hit_at_tn_4(state):
    duel = Duel()
    duel.give(duel.brom, state)
    duel.do("Strike", 3)
    assert duel.tn == 4


def test_being_attacked_ends_unawareness():
    duel = Duel()
    duel.give(duel.brom, c.UNAWARE)
    duel.do("Strike", 3)
    assert not duel.brom.unaware


def test_a_ready_shield_is_the_default_defense_and_blunts_the_hit():
    duel = Duel("sword", "sword, shield, armed combat 3")
    duel.do("Strike", 6, 5, 10)
    assert (duel.tn, wounds(duel.brom)) == (5, ["minor"])


def test_a_shield_does_nothing_when_another_defense_is_used():
    duel = Duel("sword", "sword, shield")
    duel.do("Strike", 5, 5, 10, defense="armed combat")
    assert wounds(duel.brom) == ["moderate"]


def test_a_shield_does_nothing_from_behind():
    duel = Duel("sword", "shield")
    duel.give(duel.kael, c.REAR_POSITION, duel.brom)
    duel.do("Strike", 5, 5, 10)
    assert wounds(duel.brom) == ["moderate"]


def test_prone_is_easier_to_hit_and_worse_at_hitting():
    duel = Duel()
    duel.do("Trip", *WIN)
    duel.do("Strike", *MISS)
    assert duel.tn == 11 - 2
    duel.next_turn()
    duel.reply("Strike", *MISS)
    assert duel.tn == 11 + 2


def test_the_prone_cannot_be_tripped():
    duel = Duel()
    duel.give(duel.brom, c.PRONE)
    with refused("already Prone"):
        duel.do("Trip")


@pytest.mark.parametrize(("die", "where"), [(7, "within reach"), (9, "10 ft away")])
def test_disarm_sends_the_weapon_5_ft_for_each_point_over(die, where):
    duel = Duel(brom="sword")
    duel.do("Disarm", die, 5)
    assert (duel.brom.held, [x.item.name for x in duel.fight.lying]) == ({}, ["Sword"])
    assert where in duel.said


def test_a_dropped_weapon_must_be_picked_up():
    duel = Duel(brom="sword")
    duel.do("Disarm", *WIN)
    duel.next_turn()
    with refused("on the ground.*Pick Up first: 1 AP") as refusal:
        duel.reply("Strike")
    remedy = refusal.value.remedy.order
    duel.act(duel.brom, remedy.action, weapon=remedy.weapon)
    assert duel.brom.held_weapon.name == "Sword"


def test_disarm_needs_a_weapon_to_knock_away():
    with refused("no weapon in hand"):
        Duel().do("Disarm")


@pytest.mark.parametrize(("die", "feet"), [(6, 5), (7, 5), (8, 10), (10, 15)])
def test_push_back_adds_5_ft_for_every_2_points_over(die, feet):
    duel = Duel()
    duel.do("Push Back", die, 5)
    assert f"back {feet} ft" in duel.said


def test_push_back_costs_the_target_its_hold_and_its_rear_position():
    duel = Duel(allies=[""])
    duel.give(duel.allies[0], c.GRAPPLED, duel.brom)
    duel.give(duel.brom, c.REAR_POSITION, duel.kael)
    duel.do("Push Back", *WIN)
    assert duel.allies[0].conditions == duel.brom.conditions == []


def test_feint_eases_only_the_next_melee_action_against_that_foe():
    duel = Duel(foes=[""])
    duel.do("Feint", *WIN)
    duel.act(duel.kael, "Strike", duel.foes[0], dice=MISS)
    assert duel.tn == 11
    duel.do("Strike", *MISS)
    assert duel.tn == 9
    duel.do("Strike", *MISS)
    assert duel.tn == 11


def test_feint_lapses_when_the_next_turn_ends():
    duel = Duel()
    duel.do("Feint", *WIN)
    duel.until(duel.kael)
    assert duel.kael.has(c.FEINT)
    duel.next_turn()
    assert not duel.kael.has(c.FEINT)


def test_tackle_floors_and_wounds_by_strength_without_grappling():
    duel = Duel("sword, strength 3")
    duel.do("Tackle", 7, 5, 9)
    assert wounds(duel.brom) == ["moderate"]
    assert [condition.kind for condition in duel.brom.conditions] == [c.PRONE]


def test_an_insulting_strike_shakes_once_whatever_the_margin():
    duel = Duel("sword")
    duel.do("Insult", *WIN)
    assert wounds(duel.brom) == ["shaken"]


@pytest.mark.parametrize("dice", [WIN, MISS])
def test_no_attack_follows_an_insulting_strike_that_turn(dice):
    duel = Duel()
    duel.do("Insult", *dice)
    with refused("After that insult"):
        duel.do("Strike")
    duel.until(duel.kael)
    duel.do("Strike", *MISS)
    assert duel.checks


def test_an_insult_that_was_parried_does_not_work_later():
    duel = Duel()
    duel.do("Insult", *MISS)
    duel.until(duel.kael)
    duel.do("Insult")
    assert "seen that before" in duel.said


@pytest.mark.parametrize(("bonus", "level"), [(2, "severe"), (3, "critical")])
def test_monkey_stomp_lowers_the_critical_threshold_by_4(bonus, level):
    duel = Duel()
    duel.give(duel.brom, c.PRONE)
    duel.do("Monkey Stomp", *WIN, 9, bonus=bonus)
    assert wounds(duel.brom) == [level]


def test_monkey_stomp_needs_a_target_at_a_disadvantage():
    with refused("Trip first: 2 AP"):
        Duel().do("Monkey Stomp")


@pytest.mark.parametrize(("aims", "tn"), [(1, 10), (2, 9), (3, 8), (4, 8)])
def test_aim_stacks_to_3_and_serves_one_attack(aims, tn):
    duel = Duel()
    for _ in range(aims):
        duel.do("Aim")
    duel.do("Strike", *MISS)
    assert duel.tn == tn
    assert not duel.kael.has(c.AIMING)


def test_aim_carries_across_turns_and_a_walk_with_its_location():
    duel = Duel()
    duel.do("Aim", locations=[Location.HEAD])
    duel.until(duel.kael)
    duel.alone("Walk")
    duel.do("Aim")
    duel.do("Strike", 6, 8)
    assert duel.brom.physical_trauma[0].location is Location.HEAD


@pytest.mark.parametrize("action", ["Sprint", "Defensive Stance", "Pick Up"])
def test_other_work_ends_an_aim(action):
    duel = Duel()
    duel.do("Aim")
    duel.alone(action)
    assert not duel.kael.has(c.AIMING)


def test_aiming_at_someone_else_starts_again():
    duel = Duel(foes=[""])
    duel.do("Aim")
    duel.do("Aim")
    duel.act(duel.kael, "Aim", duel.foes[0])
    assert [(x.other, x.amount) for x in duel.kael.conditions] == [(duel.foes[0].id, 1)]


def test_aim_ends_when_the_target_hides():
    duel = Duel()
    duel.do("Aim")
    duel.next_turn()
    duel.act(duel.brom, "Hide", dice=[9])
    assert not duel.kael.has(c.AIMING)


@pytest.mark.parametrize("choice", [{"locations": [12]}, {"precision": Precision.TINY_TARGET}])
def test_choosing_where_to_hit_takes_aim(choice):
    with refused("Aim first: 2 AP"):
        Duel().do("Strike", **choice)


def test_a_tiny_target_is_at_least_tn_12_in_melee_too():
    duel = Duel()
    duel.do("Aim")
    duel.do("Strike", 11, 3, precision=Precision.TINY_TARGET)
    assert (duel.tn, wounds(duel.brom)) == (12, [])


@pytest.mark.parametrize(
    ("action", "tn"), [("Strike", 11), ("Grapple", 14), ("Push Back", 14), ("Body Slam", 16)]
)
def test_brace_adds_2_only_against_being_moved(action, tn):
    duel = Duel()
    duel.alone("Brace")
    duel.next_turn()
    duel.reply(action, *MISS)
    assert duel.tn == tn


def test_brace_ends_on_moving():
    duel = Duel()
    duel.alone("Brace")
    duel.alone("Walk")
    assert not duel.kael.has(c.BRACED)


@pytest.mark.parametrize(("defense", "tn"), [(None, 13), ("none", 4)])
def test_defensive_stance_adds_2_to_a_deliberate_defense(defense, tn):
    duel = Duel()
    duel.alone("Defensive Stance")
    duel.next_turn()
    duel.reply("Strike", *MISS, defense=defense)
    assert duel.tn == tn


@pytest.mark.parametrize("action", ["Brace", "Defensive Stance", "Bodyguard"])
def test_a_posture_lasts_until_the_next_turn_begins(action):
    duel = Duel()
    duel.do(action)
    duel.next_turn()
    assert duel.kael.conditions
    duel.next_turn()
    assert not duel.kael.conditions


def guarded(**options):
    duel = Duel("unarmed combat 3", "bow", allies=[""], **options)
    duel.act(duel.kael, "Bodyguard", duel.allies[0])
    if duel.kael.fighter:
        duel.next_turn()
    return duel, duel.allies[0]


def test_a_bodyguard_defends_at_plus_2_and_a_hit_lands_on_the_vip():
    duel, vip = guarded()
    duel.act(duel.brom, "Strike", vip, dice=[8, 3, 9], weapon="unarmed")
    assert (duel.tn, wounds(vip), wounds(duel.kael)) == (3 + 3 + 2, ["minor"], [])


def test_a_bodyguards_defensive_stance_counts_and_the_vips_does_not():
    duel, vip = guarded()
    for defender, tn in ((vip, 16), (duel.kael, 18)):
        duel.give(defender, c.DEFENSIVE_STANCE)
        duel.act(duel.brom, "Strike", vip, dice=MISS, weapon="unarmed")
        assert duel.tn == tn


def test_a_bodyguard_does_not_stop_arrows():
    duel, vip = guarded()
    duel.act(duel.brom, "Shoot", vip, dice=[3])
    assert duel.tn == 4


def test_a_bodyguard_who_is_held_cannot_step_in():
    duel, vip = guarded()
    duel.give(duel.kael, c.GRAPPLED, duel.brom)
    duel.act(duel.brom, "Strike", vip, dice=MISS, weapon="unarmed")
    assert duel.tn == 11


def test_outside_a_scene_a_bodyguard_serves_once():
    duel, vip = guarded(in_scene=False)
    for tn in (16, 11):
        duel.act(duel.brom, "Strike", vip, dice=MISS, weapon="unarmed")
        assert duel.tn == tn


@pytest.mark.parametrize("method", ["Unarmed Combat", "Infantry Athletics", "Cloak & Dagger"])
def test_rear_position_lasts_until_the_foes_turn(method):
    duel = Duel()
    duel.do(f"Reposition ({method})", *WIN)
    assert duel.kael.has(c.REAR_POSITION, other=duel.brom)
    duel.next_turn()
    assert not duel.kael.has(c.REAR_POSITION)
