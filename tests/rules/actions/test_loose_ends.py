"""Where two rules of chapter 12 meet. All of it holds whether or not anyone is placed."""

import pytest

from bot.rules.actions import authority, planning
from bot.rules.core import states
from bot.rules.harm import injuries
from bot.rules.model import conditions as c
from bot.rules.model.order import Order
from bot.rules.model.sheet import Prosthetic, Spell
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase
from tests.rules.actions.duel import MISS, WIN, Duel, hurt, refused, wounds
from tests.rules.placed import Field
from tests.rules.rounds.test_chase import Pursuit


def test_a_sword_does_not_reach_across_a_chases_gap_and_a_bow_takes_its_range_from_it():
    game = Pursuit("speed 0, sword, bow", gap=60)
    with refused("out of reach"):
        game.do("Strike", 6, 5, 3, weapon="Sword")
    game.pace(game.kael, Pace.STILL)
    game.do("Shoot", 1, weapon="Bow")
    assert game.tn == 4 + 1


def test_push_back_opens_a_chases_gap():
    game = Pursuit(gap=0)
    game.do("Push Back", *WIN)
    assert game.gap == 8  # 25 ft


def test_a_runner_who_shot_standing_still_cannot_then_sprint():
    game = Pursuit("speed 8, bow")
    game.pace(game.kael, Pace.STILL)
    game.do("Shoot", 1)
    with refused("already attacked"):
        game.pace(game.kael, Pace.SPRINT)


def test_a_runner_cannot_brace():
    game = Pursuit("speed 4")
    game.alone("Sprint")
    with refused("cannot Brace|at a Sprint"):
        game.alone("Brace")


def test_a_dive_adds_3_yd_to_a_run_which_then_leaves_the_cover():
    game = Pursuit(gap=30)
    game.alone("Dive for Cover")
    game.alone("Stand Up")
    game.run()
    assert (game.gap, game.kael.has(c.IN_COVER)) == (27, False)


def test_a_swimmer_in_a_chase_covers_the_walk():
    game = Pursuit(gap=30)
    game.alone("Surface Swim")
    game.run()
    assert game.gap == 30 + 9 - 6


def test_being_tripped_gives_no_second_pace():
    duel = Duel()
    duel.alone("Double-Time")
    states.knock_down(duel.play, duel.kael)
    duel.alone("Stand Up")
    with refused("already chosen a pace"):
        duel.alone("Sprint")


@pytest.mark.parametrize("action", ["Double-Time", "Parkour", "Sprint"])
def test_the_prone_must_stand_before_they_run(action):
    duel = Duel()
    duel.give(duel.kael, c.PRONE)
    with refused("Stand Up first"):
        duel.alone(action)


@pytest.mark.parametrize("game", [Duel, Field])
def test_a_player_cannot_intercept_someone_who_is_not_moving(game):
    duel = game()
    if game is Duel:
        duel.alone("Brace")
    order = Order(action="Intercepting Attack", actor=duel.brom.id, targets=[duel.kael.id])
    with refused("movement"):
        authority.check_player(planning.plan(duel.play, order), lambda _: True)


def test_not_drawing_fire_lasts_only_for_the_move():
    duel = Duel("cloak & dagger 3")
    duel.alone("Move Without Drawing Fire")
    duel.do("Strike", *MISS)
    assert not duel.kael.has(c.EVADING)


def test_a_sprint_gives_up_an_execution_position():
    duel = Duel("knife")
    duel.give(duel.brom, c.HELPLESS)
    duel.do("Take Hostage")
    duel.alone("Sprint")
    assert not duel.brom.has(c.HOSTAGE)


def test_a_choke_ends_when_its_victim_is_shoved_away():
    duel = Duel(allies=[""])
    duel.give(duel.kael, c.REAR_POSITION, duel.brom)
    duel.do("Rear Choke", *WIN)
    duel.until(duel.allies[0])
    duel.act(duel.allies[0], "Push Back", duel.brom, dice=WIN)
    assert not duel.brom.has(c.CHOKED, *c.HOLDS)


@pytest.mark.parametrize(("action", "dice"), [("Climb", [9]), ("Dive for Cover", [])])
def test_a_bodyguard_who_leaves_is_no_longer_guarding(action, dice):
    duel = Duel(allies=[""])
    duel.act(duel.kael, "Bodyguard", duel.allies[0])
    duel.alone(action, *dice)
    assert not duel.kael.has(c.BODYGUARD)


def test_rear_position_lasts_on_someone_who_cannot_turn():
    duel = Duel(allies=[""])
    duel.give(duel.brom, c.RESTRAINED, duel.allies[0])
    duel.give(duel.kael, c.REAR_POSITION, duel.brom)
    duel.until(duel.kael)
    assert duel.kael.has(c.REAR_POSITION)


def test_one_whip_catches_one_neck():
    duel = Duel("whip, unarmed combat 4", foes=[""])
    duel.do("Neck Catch", *WIN)
    with refused("wound round someone"):
        duel.act(duel.kael, "Neck Catch", duel.foes[0], dice=WIN)


def test_one_knife_is_not_thrown_four_times():
    with refused("."):
        Duel("fighting knife, throwing weapons 4").do("Rapid Throw", 1, 1, 1, 1)


def test_a_bow_takes_two_hands_or_a_prosthetic():
    duel = Duel("bow")
    injuries.inflict(duel.play, duel.kael, injuries.catalog()["Loss of Arm"], immediate=False)
    with refused("more hands"):
        duel.do("Shoot", 1)
    injuries.fit(duel.play, duel.kael, Prosthetic(name="Hook", injury="Loss of Arm"))
    duel.do("Shoot", 1)
    assert duel.checks


def test_a_shield_is_of_no_use_beside_a_two_handed_axe():
    duel = Duel("two-handed axe, sword, medium shield")
    duel.do("Strike", *MISS, weapon="Two-Handed Axe")
    assert duel.kael.shield is None
    duel.do("Strike", *MISS, weapon="Sword")
    assert duel.kael.shield


def test_being_hidden_is_no_lethal_opening():
    duel = Duel("knife, cloak & dagger 3")
    duel.alone("Hide", 4)
    with refused("must be behind"):
        duel.do("Cut Throat", 6)


def test_a_free_action_cannot_be_assisted_and_one_helper_counts_once():
    duel = Duel(allies=[""])
    [ally] = duel.allies
    with refused("free"):
        duel.act(duel.kael, "Assist", ally, option="walk")
    for name in ("Assist", "Assisted Control"):
        duel.act(duel.kael, name, ally, option="Grapple")
    duel.until(ally)
    duel.act(ally, "Grapple", duel.brom, dice=(5, 11))
    assert duel.checks[0].roll.total == 5 + 2


def test_the_restrained_cannot_flurry():
    duel = Duel("nunchaku, unarmed combat 4")
    duel.give(duel.kael, c.RESTRAINED, duel.brom)
    with refused("Restrained"):
        duel.do("Flurry")


def test_an_insult_spares_its_target_wherever_they_are_named():
    duel = Duel("exploding potion", foes=[""])
    duel.do("Insult", *WIN)
    with refused("After that insult"):
        duel.act(duel.kael, "Exploding Potion", duel.foes[0], duel.brom)


def test_nobody_circles_someone_hidden():
    duel = Duel()
    duel.give(duel.brom, c.HIDDEN)
    with refused("Hidden"):
        duel.do("Reposition", *WIN)


@pytest.mark.parametrize(
    ("action", "worn"), [("Cut Throat", "enclosed helmet"), ("Execute", "knight kit")]
)
def test_armor_stops_a_lethal_act_unless_the_gm_rules_it_bypassed(action, worn):
    duel = Duel("knife, cloak & dagger 3", worn)
    duel.give(duel.brom, c.UNAWARE)
    duel.give(duel.kael, c.REAR_POSITION, duel.brom)
    if action == "Execute":
        duel.give(duel.brom, c.HOSTAGE, duel.kael)
    with refused("armor|Helmet|Gorget"):
        duel.do(action, 11, 11, 11)
    duel.do(action, 11, 11, 11, force=True, by_gm=True)
    assert "forces" in duel.said


def test_heavy_suppression_outlasts_an_overwhelming_one():
    duel = Duel(allies=[""])
    duel.give(duel.brom, c.OVERWHELMING_SUPPRESSION, duel.kael)
    duel.until(duel.allies[0])
    duel.give(duel.brom, c.HEAVY_SUPPRESSION, duel.allies[0])
    duel.until(duel.kael)
    assert [one.kind for one in duel.brom.conditions] == [c.HEAVY_SUPPRESSION]


@pytest.mark.parametrize(
    ("kind", "details"), [(c.BOUND, {"limbs": c.Limbs.ALL}), (c.RESTRAINED, {"grip": c.Grip.REAR})]
)
def test_a_captive_can_be_taken_hostage(kind, details):
    duel = Duel("knife")
    duel.give(duel.brom, kind, duel.kael if kind is c.RESTRAINED else None, **details)
    duel.do("Take Hostage")
    assert duel.brom.has(c.HOSTAGE)


def test_defensive_stance_counts_against_the_first_grapple():
    tns = []
    for stance in (False, True):
        duel = Duel()
        if stance:
            duel.give(duel.brom, c.DEFENSIVE_STANCE)
        duel.do("Grapple", *MISS)
        tns.append(duel.tn)
    assert tns[1] == tns[0] + 2


def test_a_whips_disarm_is_a_disarm_snap():
    duel = Duel("whip", "sword")
    duel.do("Disarm", *MISS)
    assert duel.tn == 11 + 3


def test_a_cry_for_help_reaches_only_allies():
    duel = Duel(allies=[""])
    hurt(duel.kael, "minor")
    duel.act(duel.kael, "Cry for Help", duel.brom, duel.allies[0], dice=(2, 2))
    assert (wounds(duel.brom), wounds(duel.allies[0])) == ([], ["shaken"])


def test_a_teabag_sheds_a_shaken_from_an_enemys_spell():
    duel = Duel(foes=[""])
    duel.brom.spells.append(Spell(name="Dread", level="shaken"))
    duel.next_turn()
    duel.reply("Cast", 11, 2, option="Dread")
    assert wounds(duel.kael) == ["shaken"]
    duel.until(duel.kael)
    duel.give(duel.foes[0], c.HELPLESS)
    duel.act(duel.kael, "Teabag", duel.foes[0], dice=(11, 2, 2))
    assert wounds(duel.kael) == []


def test_intentional_coolness_includes_its_draw():
    duel = Duel("sword")
    duel.kael.held = {}
    duel.alone("Intentional Coolness", *MISS)
    assert (duel.kael.held_weapon.name, duel.kael.fighter.ap) == ("Sword", 13 - 4)


def test_stopping_bleeding_faces_the_tn_of_the_wound_that_bleeds():
    duel = Duel()
    hurt(duel.brom, "minor", "severe")
    duel.give(duel.brom, c.BLEEDING)
    duel.do("First Aid", 7, option="minor")
    assert (duel.tn, duel.brom.has(c.BLEEDING)) == (10, True)


def test_a_trip_at_contact_is_spared_the_sprints_penalty():
    game = Pursuit("speed 1", gap=5)
    game.alone("Sprint")
    game.run()
    game.do("Trip", *MISS)
    assert game.tn == 11 + 2


def test_sprints_tire_outside_a_chase_too():
    field = Field(apart=50)
    for dice in ([], [], [], [2]):
        field.alone("Sprint")
        field.end_round(*dice)
    assert (field.tn, field.kael.has(c.WINDED)) == (6, True)


def test_each_pursuer_follows_one_of_several_quarries():
    game = Pursuit(gap=20, allies=["speed 1"])
    second = game.add("Second", "speed -1", side="enemies")
    second.fighter = game.brom.fighter.model_copy(update={"runner": None}, deep=True)
    chase.start(game.play, game.fight, second, None)
    chase.follow(game.play, game.allies[0], second)
    game.run()
    assert (game.gap, game.allies[0].runner.gap) == (20, 20 + 5 - 14)
