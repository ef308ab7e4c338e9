import pytest

from bot.rules import scenes
from bot.rules.model import conditions as c
from tests.rules.actions.duel import MISS, WIN, Duel, refused, wounds


def holding(kael="", brom="", **others):
    duel = Duel(kael, brom, **others)
    duel.do("Grapple", *WIN)
    return duel


def test_the_defender_adds_strength_to_a_control_test():
    duel = Duel(brom="ppp 1, unarmed combat 2, strength 3, sword, armed combat 9")
    duel.do("Grapple", 2, 5)
    assert duel.tn == 5 + 6 + 3


def test_the_grappled_can_strike_but_cannot_move():
    duel = holding()
    duel.next_turn()
    duel.reply("Strike", *MISS)
    assert duel.tn == 11
    with refused("Grappled.*Break Hold first: 2 AP"):
        duel.act(duel.brom, "Walk")


def test_a_rear_grapple_takes_rear_position():
    with refused("Reposition first: 2 AP"):
        Duel().do("Rear Grapple")


@pytest.mark.parametrize("action", ["Restrain", "Feat of Strength", "Throw Opponent"])
def test_further_control_takes_a_grapple(action):
    with refused("Grapple first: 2 AP"):
        Duel().do(action)


def test_a_failed_restrain_leaves_the_grapple():
    duel = holding()
    duel.alone("Restrain", *MISS)
    assert [condition.kind for condition in duel.brom.conditions] == [c.GRAPPLED]


@pytest.mark.parametrize("action", ["Strike", "Cast", "Walk", "Draw"])
def test_the_restrained_cannot_act_freely(action):
    duel = holding()
    duel.alone("Restrain", 5, 5)
    duel.next_turn()
    with refused("is Restrained"):
        duel.reply(action)


def test_break_hold_ends_a_restraint_outright_and_failing_changes_nothing():
    duel = holding()
    duel.alone("Restrain", *WIN)
    duel.next_turn()
    duel.act(duel.brom, "Break Hold", dice=MISS)
    assert duel.brom.has(c.RESTRAINED)
    duel.act(duel.brom, "Break Hold", dice=[5, 5])
    assert not duel.brom.conditions


def test_each_holder_is_broken_from_separately():
    duel = holding(allies=[""])
    duel.give(duel.brom, c.GRAPPLED, duel.allies[0])
    duel.next_turn()
    duel.reply("Break Hold", *WIN)
    assert [hold.other for hold in duel.brom.conditions] == [duel.allies[0].id]


def test_a_hold_can_be_released_on_anyones_turn():
    duel = holding()
    duel.next_turn()
    duel.alone("Release")
    assert not duel.brom.conditions


@pytest.mark.parametrize(
    "ending",
    [
        lambda duel: duel.reply("Trip", *WIN),
        lambda duel: duel.reply("Strike", *WIN, 10),
        lambda duel: scenes.leave(duel.play, duel.kael),
        lambda duel: scenes.end(duel.play, duel.fight),
    ],
    ids=["falls", "goes down", "leaves", "the scene ends"],
)
def test_a_hold_ends_with_its_holder(ending):
    duel = holding(brom="sword")
    duel.next_turn()
    ending(duel)
    assert not duel.brom.has(c.GRAPPLED)


def bound(*limbs):
    duel = Duel(brom="sword")
    duel.give(duel.brom, c.RESTRAINED, duel.kael)
    for limb in limbs:
        duel.alone("Bind", option=limb, amount=10)
    duel.alone("Release")
    duel.next_turn()
    return duel


def test_binding_takes_a_restrained_or_helpless_target():
    with refused("Restrain first: 4 AP"):
        holding().alone("Bind")


@pytest.mark.parametrize(
    ("limbs", "action"),
    [
        (["hands"], "Strike"),
        (["hands"], "Grapple"),
        (["hands"], "Intercepting Grab"),
        (["legs"], "Walk"),
        (["legs", "hands"], "Walk"),
    ],
)
def test_bound_limbs_cannot_be_used(limbs, action):
    with refused("Bound.*Escape Restraints first: 4 AP"):
        bound(*limbs).reply(action)


def test_someone_with_bound_hands_can_still_kick_and_struggle():
    duel = bound("hands")
    duel.reply("Strike", *MISS, weapon="unarmed")
    duel.give(duel.brom, c.GRAPPLED, duel.kael)
    duel.reply("Break Hold", *WIN)
    assert [condition.kind for condition in duel.brom.conditions] == [c.BOUND]


def test_a_binding_is_slipped_at_the_tn_it_was_tied_to():
    duel = bound("hands")
    duel.act(duel.brom, "Escape Restraints", dice=[10])
    assert (duel.tn, duel.brom.conditions) == (10, [])


def test_a_feat_of_strength_is_critical_through_armor():
    duel = holding("strength 3", "knight kit")
    duel.alone("Feat of Strength", *WIN)
    assert wounds(duel.brom) == ["critical"]
    assert duel.brom.owed


@pytest.mark.parametrize(("armor", "level"), [("", "moderate"), ("gambeson", "minor")])
def test_a_slam_is_moderate_whatever_the_margin_less_armor(armor, level):
    duel = Duel(brom=armor)
    duel.do("Body Slam", *WIN, 10)
    assert wounds(duel.brom) == [level]
    assert duel.brom.has(c.PRONE)


@pytest.mark.parametrize(("by_gm", "level"), [(True, "severe"), (False, "moderate")])
def test_only_the_gm_adjusts_a_slam_for_the_surface(by_gm, level):
    duel = Duel()
    duel.do("Body Slam", *WIN, 10, amount=1, by_gm=by_gm)
    assert wounds(duel.brom) == [level]


@pytest.mark.parametrize(("strength", "text"), [(0, "on the spot"), (2, "10 ft"), (9, "30 ft")])
def test_a_throw_carries_5_ft_for_each_point_of_strength_lead(strength, text):
    duel = holding(f"strength {strength}")
    duel.alone("Throw Opponent", *WIN, 10)
    assert text in duel.said
    assert wounds(duel.brom) == ["moderate"]
    assert [condition.kind for condition in duel.brom.conditions] == [c.PRONE]


@pytest.mark.parametrize(("dodge", "harm"), [(8, ["moderate"]), (9, [])])
def test_a_bystander_dodges_a_thrown_body_against_the_throwers_total(dodge, harm):
    duel = holding(foes=[""])
    duel.act(duel.kael, "Throw Opponent", duel.brom, duel.foes[0], dice=[9, 2, dodge, 10, 10])
    assert wounds(duel.foes[0]) == harm
    assert duel.foes[0].has(c.PRONE) == bool(harm)


def test_a_swing_wounds_both_floors_the_struck_and_keeps_the_hold():
    duel = holding("strength 3", foes=[""])
    duel.act(duel.kael, "Swing Opponent", duel.foes[0], dice=[*WIN, 10, 10])
    assert wounds(duel.brom) == wounds(duel.foes[0]) == ["moderate"]
    assert duel.foes[0].has(c.PRONE)
    assert duel.brom.has(c.GRAPPLED)


def test_a_living_body_used_as_a_club_takes_the_blow_too():
    duel = Duel("strength 3", foes=[""])
    with refused("dead or helpless"):
        duel.act(duel.kael, "Wield Body", duel.brom, duel.foes[0])
    duel.give(duel.foes[0], c.UNCONSCIOUS)
    duel.act(duel.kael, "Wield Body", duel.brom, duel.foes[0], dice=[6, 5, 10, 10])
    assert wounds(duel.brom) == wounds(duel.foes[0]) == ["severe"]


def choking(action, **options):
    duel = Duel("whip")
    duel.give(duel.kael, c.REAR_POSITION, duel.brom)
    duel.do(action, 8, 5, **options)
    return duel


@pytest.mark.parametrize(
    ("action", "options", "rounds"),
    [
        ("Rear Choke", {}, 2),
        ("Crush Windpipe", {}, 9),
        ("Suffocate", {"amount": 6, "by_gm": True}, 6),
        ("Neck Catch", {"amount": 12, "by_gm": True}, 12),
    ],
)
def test_a_choke_ends_in_unconsciousness_with_the_attackers_last_turn(action, options, rounds):
    duel = choking(action, **options)
    for _ in range(rounds - 1):
        duel.until(duel.kael)
    assert duel.brom.has(c.GRAPPLED)
    assert not duel.brom.down
    duel.next_turn()
    assert duel.brom.has(c.UNCONSCIOUS)


def test_breaking_the_hold_stops_the_countdown():
    duel = choking("Rear Choke")
    duel.next_turn()
    duel.reply("Break Hold", *WIN)
    duel.until(duel.brom)
    assert not duel.brom.conditions


def test_the_gm_can_skip_a_choke_to_its_end():
    duel = choking("Suffocate")
    scenes.skip_ahead(duel.play, duel.brom)
    assert duel.brom.has(c.UNCONSCIOUS)
    with refused("no choke"):
        scenes.skip_ahead(duel.play, duel.brom)


def test_the_choked_cannot_shout():
    duel = choking("Crush Windpipe")
    duel.next_turn()
    with refused("is Choked"):
        duel.reply("Battle Cry")


@pytest.mark.parametrize("action", ["Crush Windpipe", "Neck Catch"])
def test_keeping_a_choke_needs_no_action(action):
    with refused("keeping it up is free|wound round"):
        choking(action).do(action)


@pytest.mark.parametrize("options", [{"amount": 6}, {"amount": 5, "by_gm": True, "force": True}])
def test_a_bad_choke_length_is_refused_before_any_dice(options):
    with refused("from 6 to 12"):
        Duel().do("Suffocate", **options)


def test_a_rear_choke_comes_from_behind():
    with refused("must be behind"):
        holding().do("Rear Choke")
