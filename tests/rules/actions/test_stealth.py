import pytest

from bot.rules.model import conditions as c
from tests.rules.actions.duel import MISS, Duel, hurt, refused, wounds


def hidden(kael="", brom="", **others):
    duel = Duel(kael, brom, **others)
    duel.alone("Hide", 9)
    return duel


@pytest.mark.parametrize(
    ("situation", "tn"),
    [
        ("open ground", 7),
        ("alert enemies", 6),
        ("few distractions", 5),
        ("dim light", 3),
        ("deep shadows", 2),
        ("total darkness", 1),
    ],
)
def test_the_concealment_ladder_moves_the_tn_to_hide(situation, tn):
    duel = Duel()
    duel.fight.situation = [situation]
    duel.alone("Hide", 9)
    assert duel.tn == tn


@pytest.mark.parametrize("action", ["Strike", "Aim", "Insulting Gesture", "Cast"])
def test_the_hidden_cannot_be_targeted(action):
    duel = hidden()
    duel.next_turn()
    with refused("Hidden"):
        duel.reply(action)


def test_the_first_attack_from_hiding_is_undefended_and_gives_the_attacker_away():
    duel = hidden()
    duel.do("Strike", 3)
    assert duel.tn == 4
    assert not duel.kael.has(c.HIDDEN)


def test_only_the_first_arrow_from_hiding_finds_its_target_unaware():
    duel = hidden("bow")
    duel.do("Rapid Fire", 6, 10, 6, 2, 10, bonus=6)
    assert [check.roll.label for check in duel.checks] == ["Bow", "Bow", "Infantry Athletics"]


def test_speaking_gives_the_hidden_away_and_a_gesture_does_not():
    duel = hidden()
    duel.alone("Simple Gesture")
    assert duel.kael.has(c.HIDDEN)
    duel.alone("Brief Utterance")
    assert not duel.kael.has(c.HIDDEN)


def test_the_held_cannot_hide():
    duel = Duel()
    duel.give(duel.kael, c.GRAPPLED, duel.brom)
    with refused("Break Hold first"):
        duel.alone("Hide")


@pytest.mark.parametrize(
    ("action", "state"),
    [("Hide", c.HIDDEN), ("Play Dead", c.FEIGNING), ("Switch Identities", c.DISGUISED)],
)
@pytest.mark.parametrize(("die", "holds"), [(8, True), (9, False)])
def test_an_observer_sees_through_by_equaling_the_total(action, state, die, holds):
    duel = Duel("deceit 2, cloak & dagger 2")
    duel.alone(action, 7)
    duel.reply("Surprise Test", die)
    assert duel.kael.has(state) is holds


def test_a_free_look_is_allowed_once_a_round():
    duel = hidden()
    duel.reply("Surprise Test", 8)
    with refused("already looked.*Search first: 4 AP"):
        duel.reply("Surprise Test")
    duel.until(duel.kael)
    duel.reply("Surprise Test", 9)
    assert not duel.kael.has(c.HIDDEN)


@pytest.mark.parametrize(("die", "found"), [(9, False), (10, True)])
def test_a_search_finds_each_hider_whose_total_it_reaches_despite_pain(die, found):
    duel = hidden()
    hurt(duel.brom, "moderate")
    duel.next_turn()
    duel.act(duel.brom, "Search", dice=[die])
    assert duel.kael.has(c.HIDDEN) is not found


def test_attacking_ends_the_pretense_of_death():
    duel = Duel()
    duel.alone("Play Dead", 7)
    duel.do("Strike", *MISS)
    assert not duel.kael.has(c.FEIGNING)


def test_moving_without_drawing_fire_adds_6_until_the_movement_ends():
    duel = Duel("cloak & dagger 3", foes=[""])
    duel.alone("Move Without Drawing Fire")
    duel.reply("Intercepting Trip", 8, 2)
    assert duel.tn == 8
    assert not duel.kael.has(c.EVADING)


def test_moving_without_drawing_fire_ends_with_a_shot_and_keeps_its_own_penalty():
    duel = Duel("cloak & dagger 3, bow", "bow")
    duel.alone("Move Without Drawing Fire")
    duel.do("Shoot", 2)
    assert duel.tn == 5
    duel.next_turn()
    duel.reply("Shoot", 2)
    assert duel.tn == 4
    duel.next_turn()
    assert not duel.kael.conditions


@pytest.mark.parametrize(
    ("action", "stats"),
    [
        ("Move Without Drawing Fire", "cloak & dagger 2"),
        ("Tactical Movement", ""),
        ("Focus", "spirit 1"),
        ("Channel Aura", ""),
    ],
)
def test_a_trained_action_is_refused_one_rating_short(action, stats):
    with refused(r"needs .* \+\d for that"):
        Duel(stats).alone(action)


@pytest.mark.parametrize(("die", "text"), [(7, "does not notice"), (6, "notices")])
def test_planting_an_item_is_opposed_by_cloak_and_dagger(die, text):
    duel = Duel(brom="reflexes 1, cloak & dagger 1")
    duel.do("Plant an Item", die, 5)
    assert text in duel.said
    assert wounds(duel.brom) == []


def test_escape_restraints_does_nothing_against_a_living_grip():
    duel = Duel()
    duel.give(duel.kael, c.GRAPPLED, duel.brom)
    with refused("use Break Hold"):
        duel.alone("Escape Restraints")


def test_a_friend_can_undo_a_binding_with_any_skill():
    duel = Duel("mechanisms 2")
    duel.give(duel.brom, c.BOUND)
    duel.do("Escape Restraints", 6, skill="mechanisms")
    assert (duel.tn, duel.brom.conditions) == (8, [])
