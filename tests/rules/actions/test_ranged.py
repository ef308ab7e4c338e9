import pytest

from bot.rules.model import conditions as c
from bot.rules.model.vocabulary import Location
from tests.rules.actions.duel import MISS, Duel, refused, wounds

NO_DODGE = 2
"""A Defense Roll that fails."""


@pytest.mark.parametrize(("defense", "harm"), [(4, ["severe"]), (5, ["moderate"]), (7, [])])
def test_a_defense_roll_takes_a_level_for_meeting_the_shot_and_each_point_over(defense, harm):
    duel = Duel("bow")
    duel.do("Shoot", 5, defense, 10)
    assert (duel.tns, wounds(duel.brom)) == ([4, 5], harm)


def test_defensive_stance_eases_the_defense_roll_but_not_the_shot():
    duel = Duel("bow")
    duel.give(duel.brom, c.DEFENSIVE_STANCE)
    duel.do("Shoot", 6, NO_DODGE, 10)
    assert duel.tns == [4, 4]


def test_the_unaware_make_no_defense_roll():
    duel = Duel("bow")
    duel.give(duel.brom, c.UNAWARE)
    duel.do("Shoot", 4, 10)
    assert (duel.tns, wounds(duel.brom)) == ([4], ["moderate"])


@pytest.mark.parametrize(
    ("weapon", "action"),
    [("bow", "Loose"), ("shuriken", "Throw"), ("firepot", "Exploding Potion")],
)
def test_strike_suits_itself_to_the_weapon(weapon, action):
    duel = Duel(weapon)
    duel.do("Strike", 9, *[NO_DODGE] * 2)
    assert action in duel.kael.last_action


def test_a_nocked_arrow_is_spent_by_the_shot():
    duel = Duel("bow")
    duel.alone("Nock")
    with refused("already loaded"):
        duel.alone("Nock")
    duel.do("Shoot", 2)
    assert (duel.kael.weapons[0].loaded, duel.kael.fighter.ap) == (False, 9)


@pytest.mark.parametrize(("weapon", "reloads"), [("crossbow", 1), ("siege crossbow", 2)])
def test_a_crossbow_needs_all_its_reloads_between_shots(weapon, reloads):
    duel = Duel(weapon)
    duel.do("Shoot", 2)
    for _ in range(reloads):
        with refused("Reload first: 4 AP"):
            duel.do("Shoot")
        duel.alone("Reload")
    duel.do("Shoot", 2)
    assert duel.tn == 4


def test_counted_ammunition_runs_out():
    duel = Duel("bow")
    duel.kael.weapons[0].ammunition = 1
    duel.do("Shoot", 2)
    with refused("too little ammunition"):
        duel.do("Shoot")


def test_a_situation_on_the_roll_replaces_one_left_on_the_target_or_scene():
    duel = Duel("bow")
    duel.fight.situation, duel.brom.situation = ["wind", "poor light"], ["heavy cover"]
    duel.do("Shoot", 2, situation=["good light"])
    assert duel.tn == 4 + 1 + 4
    duel.do("Strike", *MISS, weapon="unarmed")
    assert duel.tn == 11


@pytest.mark.parametrize(
    ("action", "tn"),
    [("Turning Arrow (Cover)", 10), ("Ricochet Throw", 7), ("Turning Arrow (Rear)", 16)],
)
def test_a_trick_shot_around_cover_pays_its_surcharge_instead(action, tn):
    duel = Duel("bow, shuriken")
    duel.do(action, 11, NO_DODGE, 10, bonus=tn - 11, situation=["heavy cover"])
    assert (duel.tn, len(wounds(duel.brom))) == (tn, 1)


@pytest.mark.parametrize(("rating", "shots"), [(0, 2), (2, 3), (3, 4), (4, 4)])
@pytest.mark.parametrize(
    ("action", "skill", "weapon"),
    [("Rapid Fire", "archery", "bow"), ("Rapid Throw", "throwing weapons", "shuriken")],
)
def test_rapid_shots_number_skill_plus_reflexes_from_2_to_4(action, skill, weapon, rating, shots):
    duel = Duel(f"{weapon}, reflexes 1, {skill} {rating}")
    duel.kael.weapons[0].ammunition = 10
    duel.do(action, *[2] * shots)
    assert (len(duel.checks), duel.kael.weapons[0].ammunition) == (shots, 10 - shots)


@pytest.mark.parametrize(
    ("option", "tns", "ap"), [(None, [12, 12, 13, 12], 5), ("close together", [12] * 4, 4)]
)
def test_swinging_to_a_new_target_costs_1_ap_and_1_tn(option, tns, ap):
    duel = Duel("bow, archery 4", foes=[""])
    duel.act(duel.kael, "Rapid Fire", duel.brom, duel.foes[0], dice=[2] * 4, option=option)
    assert (duel.tns, duel.kael.fighter.ap) == (tns, 13 - ap)


def test_aim_serves_only_the_first_of_several_shots():
    duel = Duel("bow", foes=[""])
    duel.do("Aim", locations=[Location.HEAD])
    dice = [6, NO_DODGE, 8, NO_DODGE, 3]
    duel.act(duel.kael, "Rapid Fire", duel.brom, duel.foes[0], dice=dice, bonus=5)
    assert duel.tns[::2] == [11, 13]
    assert [x.physical_trauma[0].location for x in (duel.brom, duel.foes[0])] == [12, 3]


def test_shooting_someone_else_first_loses_the_aim():
    duel = Duel("bow", foes=[""])
    duel.do("Aim")
    duel.act(duel.kael, "Rapid Fire", duel.foes[0], duel.brom, dice=[2, 2])
    assert duel.tns == [12, 13]


def test_change_target_raises_only_the_next_shot():
    duel = Duel("bow")
    duel.do("Change Target")
    for tn in (5, 4):
        duel.do("Shoot", 2)
        assert duel.tn == tn


def test_double_throw_adds_2_only_for_a_second_target():
    duel = Duel("4 shuriken", foes=[""])
    duel.do("Double Throw", 2, 2)
    assert duel.tns == [4, 4]
    duel.act(duel.kael, "Double Throw", duel.brom, duel.foes[0], dice=[2, 2])
    assert duel.tns == [4, 6]


def test_a_throw_reaches_for_a_throwing_weapon_and_the_next_must_be_drawn():
    duel = Duel("rogue kit, 2 throwing knives")
    duel.do("Throw", 4, NO_DODGE, 12)
    duel.do("Throw", 2)
    assert (wounds(duel.brom), duel.kael.fighter.ap) == (["minor"], 13 - 3 - 3)
    assert duel.kael.held_weapon.name == "Fighting Knife"


def test_a_thrown_sword_is_on_the_ground():
    duel = Duel("sword")
    duel.do("Throw", 2)
    assert (duel.kael.weapons, duel.fight.lying[0].item.name) == ([], "Sword")


def test_an_arrow_stabs_like_a_knife():
    duel = Duel("bow")
    duel.do("Arrow Stab", 5, 5, 10)
    assert [(w.level, w.type) for w in duel.brom.physical_trauma] == [("minor", "blades")]


def test_the_pinned_can_fight_but_not_move_until_they_tear_free():
    duel = Duel("throwing knife, throwing weapons 1")
    duel.do("Pin Cloak", 11)
    duel.next_turn()
    duel.reply("Strike", *MISS)
    with refused("Pinned.*Tear Free first"):
        duel.act(duel.brom, "Walk")
    duel.act(duel.brom, "Tear Free", dice=[7], tn=7)
    assert (duel.brom.conditions, wounds(duel.brom)) == ([], [])


@pytest.mark.parametrize(("option", "harm"), [(None, []), ("wound", ["minor"])])
def test_a_disarming_throw_wounds_only_if_meant_to(option, harm):
    duel = Duel("throwing knife", "sword")
    duel.do("Disarm Throw", 8, NO_DODGE, 6, option=option)
    assert (duel.brom.held_weapon, wounds(duel.brom)) == (None, harm)


def test_a_wounding_disarm_lets_the_defender_choose():
    duel = Duel("throwing knife", "sword, shield")
    duel.brom.defense = "ask"
    duel.do("Disarm Throw", 8, option="wound")
    assert duel.kael.pending.chooser == duel.brom.id


@pytest.mark.parametrize(("archery", "arrows"), [(2, 4), (3, 5)])
def test_a_volley_is_bare_dice_that_only_a_12_turns_into_a_hit(archery, arrows):
    duel = Duel(f"bow, archery {archery}")
    duel.alone("Suppressing Volley", *[11] * arrows)
    assert (len(duel.checks), wounds(duel.brom)) == (arrows, [])


def test_a_volleys_12_explodes_against_tn_12_at_a_random_target():
    duel = Duel("bow", foes=[""])
    duel.alone("Suppressing Volley", 12, 1, 2, NO_DODGE, 10, 5, 5, 5)
    assert (wounds(duel.brom), wounds(duel.foes[0])) == ([], ["severe"])


def test_a_volley_takes_all_its_arrows():
    duel = Duel("bow")
    duel.kael.weapons[0].ammunition = 3
    with refused("too little ammunition"):
        duel.alone("Suppressing Volley")


@pytest.mark.parametrize(
    ("action", "dice", "tn"), [("Suppressing Volley", [5] * 4, 7), ("Volley Toss", [6, 11] * 2, 8)]
)
def test_suppression_lasts_until_the_attackers_next_turn(action, dice, tn):
    duel = Duel("bow, firepot", "bow")
    duel.do(action, *dice)
    duel.next_turn()
    duel.reply("Shoot", 2)
    assert duel.tn == tn
    duel.next_turn()
    assert not duel.brom.conditions


def test_a_lesser_suppression_does_not_relieve_or_add_to_a_greater():
    duel = Duel("bow", "bow")
    duel.give(duel.brom, c.OVERWHELMING_SUPPRESSION, duel.kael)
    duel.do("Suppressing Volley", *[5] * 4)
    duel.next_turn()
    duel.reply("Shoot", 1)
    assert duel.tn == 4 + 4


def test_everyone_in_a_blast_defends_against_its_blast_value():
    duel = Duel("firepot", foes=[""])
    duel.act(duel.kael, "Exploding Potion", duel.brom, duel.foes[0], dice=[11, 7, 10, 8, 10])
    assert (wounds(duel.brom), wounds(duel.foes[0])) == (["moderate"], ["minor"])


@pytest.mark.parametrize(
    ("clock", "where"), [(12, "ahead"), (3, "to the right"), (6, "short"), (9, "to the left")]
)
def test_a_missed_potion_scatters_a_yard_a_point_and_by_default_spares_the_target(clock, where):
    duel = Duel("firepot")
    duel.do("Exploding Potion", 3, clock)
    assert f"3 yd {where}" in duel.said
    duel.next_turn()
    assert wounds(duel.brom) == []


def on_guard(stats, defense):
    duel = Duel("bow", stats)
    duel.give(duel.brom, c.DEFENSIVE_STANCE)
    duel.act(duel.brom, defense)
    return duel


PARRIER = ("bow, archery 3, reflexes 1", "Arrow Parry")
CATCHER = ("bow, unarmed combat 3, archery 1, reflexes 1", "Catch Arrow")


@pytest.mark.parametrize("defender", [PARRIER, CATCHER])
@pytest.mark.parametrize(("die", "level"), [(2, "critical"), (3, "severe")])
def test_an_arrow_defense_rolls_reflexes_and_its_skill(defender, die, level):
    duel = on_guard(*defender)
    duel.do("Shoot", 9, die, 10)
    assert wounds(duel.brom) == [level]


@pytest.mark.parametrize(
    ("stats", "defense", "why"),
    [
        ("archery 2", "Arrow Parry", r"Archery \+3"),
        ("unarmed combat 2, archery 1", "Catch Arrow", r"Unarmed Combat \+3"),
        ("unarmed combat 3", "Catch Arrow", r"Archery \+1"),
    ],
)
def test_an_arrow_defense_takes_skill(stats, defense, why):
    with refused(why):
        on_guard(stats, defense)


def test_an_arrow_defense_takes_defensive_stance():
    duel = Duel("bow", "archery 3")
    with refused("Defensive Stance first"):
        duel.act(duel.brom, "Arrow Parry")
    with refused("takes Defensive Stance"):
        duel.do("Shoot", 9, defense="arrow parry")


def test_a_defender_who_asks_is_offered_the_arrow_defenses():
    duel = Duel("bow", "archery 3, unarmed combat 3")
    duel.brom.defense = "ask"
    duel.give(duel.brom, c.DEFENSIVE_STANCE)
    duel.do("Shoot", 9)
    assert set(duel.kael.pending.options) == {"Infantry Athletics", "Arrow Parry", "Catch Arrow"}


@pytest.mark.parametrize(("resists", "harm"), [(11, ["shaken"]), (12, [])])
def test_a_natural_12_parry_shoots_the_arrow_down_and_awes_enemies(resists, harm):
    duel = on_guard(*PARRIER)
    duel.brom.weapons[0].ammunition = 2
    duel.do("Shoot", 11, 12, 1, bonus=8)
    assert (wounds(duel.brom), duel.offers) == ([], ["Shoot the Arrow Down"])
    duel.kael.prisms["mental"] = 1
    duel.reply("Shoot the Arrow Down", resists - 1)
    assert (wounds(duel.kael), duel.brom.weapons[0].ammunition) == (harm, 1)


def test_a_caught_arrow_is_fired_back_once_for_no_ap_or_ammunition():
    duel = on_guard(*CATCHER)
    duel.brom.weapons[0].ammunition = 0
    duel.do("Shoot", 9, 12, 1)
    duel.reply("Fire Back", 2, NO_DODGE, 10, 5)
    assert (wounds(duel.brom), wounds(duel.kael)) == ([], ["moderate", "shaken"])
    with refused("follows a natural 12"):
        duel.reply("Fire Back")


def test_a_caught_arrow_cannot_be_saved_for_later():
    duel = on_guard(*CATCHER)
    duel.do("Shoot", 9, 12, 1)
    duel.next_turn()
    assert not duel.brom.has(c.CAUGHT_ARROW)
