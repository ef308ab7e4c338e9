"""The path that every action takes: refusals, force, and pausing for a choice."""

import pytest

from bot.rules import scenes
from bot.rules.actions.book.catalog import BOOK
from bot.rules.core import litter
from bot.rules.model import conditions as c
from bot.rules.model.vocabulary import Location
from tests.rules.actions.duel import MISS, WIN, Duel, refused, wounds


def test_no_two_actions_share_a_name():
    for action in BOOK.actions:
        assert {BOOK.action(name).action for name in (action.name, *action.aliases)} == {action}


def test_acting_out_of_turn_is_refused_unless_the_gm_forces_it():
    duel = Duel()
    with refused("not Brom's turn") as refusal:
        duel.reply("Strike")
    assert refusal.value.forcible
    duel.reply("Strike", 5, 5, 9, force=True)
    assert (wounds(duel.kael), duel.brom.fighter.ap) == (["minor"], 0)


def test_outside_a_scene_actions_are_free_and_effects_last_until_used():
    duel = Duel("speed -3", in_scene=False)
    duel.alone("Defensive Stance")
    duel.alone("Climb", 9)
    for tn in (13, 11):
        duel.reply("Strike", *MISS)
        assert duel.tn == tn


@pytest.mark.parametrize(
    ("targets", "options", "why"),
    [
        ([], {}, "needs a target"),
        (["kael"], {}, "their own"),
        (["brom"], {"option": "hard"}, "no variants"),
        (["brom"], {"skill": "archery"}, "is rolled with"),
        (["brom"], {"weapon": "halberd"}, "No weapon on that sheet"),
    ],
)
def test_a_malformed_order_says_what_is_wrong(targets, options, why):
    duel = Duel()
    with refused(why):
        duel.act(duel.kael, "Strike", *(getattr(duel, name) for name in targets), **options)


def test_someone_who_owes_a_rad_cannot_act():
    duel = Duel(brom="sword")
    duel.reply("Intercepting Attack", *WIN, 10)
    with refused("Roll Against Death.*/rad"):
        duel.alone("Walk")


def asking(kael="sword"):
    duel = Duel(kael, "sword, shield, armed combat 3")
    duel.brom.defense = "ask"
    return duel


def test_a_defender_who_asks_chooses_before_any_dice():
    duel = asking()
    duel.do("Strike", 8, 5, 10)
    choice = duel.kael.pending
    assert (duel.checks, choice.chooser) == ([], duel.brom.id)
    assert choice.options[:2] == ["Shield Combat", "Armed Combat"]
    duel.answer(duel.kael, "Armed Combat")
    assert (duel.tn, wounds(duel.brom), duel.kael.fighter.ap) == (8, ["moderate"], 11)


@pytest.mark.parametrize("move_on", [Duel.next_turn, lambda duel: duel.alone("Walk")])
def test_moving_on_takes_the_default_defense(move_on):
    duel = asking()
    duel.do("Strike", 6, 5, 10)
    move_on(duel)
    assert (duel.tn, wounds(duel.brom), duel.kael.pending) == (5, ["minor"], None)


def test_a_paused_reaction_is_settled_with_the_turn_that_drew_it():
    duel = asking()
    duel.next_turn()
    duel.do("Intercepting Attack", 6, 5, 10)
    duel.next_turn()
    assert (wounds(duel.brom), duel.kael.pending) == (["minor"], None)


def test_an_npc_is_never_asked():
    duel = asking()
    duel.brom.player = None
    duel.do("Strike", *MISS)
    assert (duel.tn, duel.kael.pending) == (11, None)


def test_a_sheet_can_prefer_a_defense():
    duel = asking()
    duel.brom.defense = "armed_combat"
    duel.do("Strike", *MISS)
    assert duel.tn == 14


def test_a_paused_action_is_rechecked_when_answered():
    duel = asking()
    duel.do("Strike", *WIN, 10)
    litter.let_fall(duel.play, duel.kael, duel.kael.weapons[0].name, None)
    duel.answer(duel.kael, "Armed Combat")
    assert "comes to nothing" in duel.said
    assert wounds(duel.brom) == []


def test_a_mistaken_order_is_refused_before_the_defender_is_asked():
    with refused("is rolled with"):
        asking().do("Strike", skill="archery")


def test_a_paused_action_that_cannot_finish_does_not_block_the_turn():
    duel = asking()
    duel.do("Strike", 20)
    duel.next_turn()
    assert "cannot show 20" in duel.said
    assert (duel.fight.current, duel.kael.pending) == ([duel.brom.id], None)


def test_leaving_the_scene_settles_a_paused_action():
    duel = asking()
    duel.do("Strike", 6, 5, 10)
    scenes.leave(duel.play, duel.kael)
    assert wounds(duel.brom) == ["minor"]


@pytest.mark.parametrize(
    ("kael", "die", "options"),
    [
        ("sword", 5, {"Strike", "Insult"}),
        ("sword", 6, {"Strike", "Insult", "Push Back", "Feint"}),
        ("sword", 7, {"Strike", "Insult", "Push Back", "Feint", "Disarm", "Trip"}),
        ("", 7, {"Strike", "Insult", "Push Back", "Feint", "Disarm", "Trip", "Tackle"}),
    ],
)
def test_the_margin_decides_which_maneuvers_are_offered(kael, die, options):
    duel = Duel(kael, "club")
    duel.do("Strike", die, 5, open_exchange=True)
    assert set(duel.kael.pending.options) == options


def test_a_chosen_maneuver_measures_its_margin_from_its_own_tn():
    duel = Duel("sword", "club")
    duel.do("Strike", 8, 5, open_exchange=True)
    duel.answer(duel.kael, "Disarm")
    assert "lands 5 ft away" in duel.said
    assert (wounds(duel.brom), duel.kael.fighter.ap) == ([], 11)


def test_bracing_counts_against_a_maneuver_chosen_after_the_roll():
    duel = Duel()
    duel.give(duel.brom, c.BRACED)
    duel.do("Strike", 7, 5, open_exchange=True)
    assert set(duel.kael.pending.options) == {"Strike", "Insult", "Feint"}


def test_an_unanswered_exchange_is_a_strike():
    duel = Duel("sword")
    duel.do("Strike", 5, 5, 10, open_exchange=True)
    duel.next_turn()
    assert wounds(duel.brom) == ["moderate"]


@pytest.mark.parametrize(("field", "value"), [("player", None), ("always_strike", True)])
def test_npcs_and_those_who_always_strike_are_not_offered_maneuvers(field, value):
    duel = Duel("sword")
    setattr(duel.kael, field, value)
    duel.do("Strike", 5, 5, 10, open_exchange=True)
    assert wounds(duel.brom) == ["moderate"]


def test_an_aimed_blow_keeps_its_location_through_the_choice_of_maneuver():
    duel = Duel("sword")
    duel.do("Aim", locations=[Location.HEAD])
    duel.do("Strike", 5, 5, open_exchange=True)
    duel.answer(duel.kael, "Strike")
    assert [wound.location for wound in duel.brom.physical_trauma] == [Location.HEAD]


def test_a_shot_asks_for_a_defense_only_once_it_has_hit():
    duel = asking("bow")
    duel.do("Shoot", 3)
    assert duel.kael.pending is None
    duel.do("Aim", locations=[Location.HEAD])
    duel.do("Shoot", 4, 4)
    assert duel.kael.pending.options == ["Shield Combat", "Infantry Athletics"]
    duel.answer(duel.kael, "Infantry Athletics")
    assert [(w.level, w.location) for w in duel.brom.physical_trauma] == [("moderate", 12)]
