"""The Twelve Horrors: the test, badges, fractures and Badass Armor."""

import pytest

from bot.rules.harm import healing, horror
from bot.rules.model.gear import BadassItem
from bot.text.refusal import Refusal
from tests.rules.hurting import armor, frighten, mind, tns, wound
from tests.rules.support import Game

INNOCENT = horror.ALL[1]
BADGES = {
    "sorrow": "Bearer of the Last Breath",
    "innocent": "Witness Without Tears",
    "betrayal": "The Unbetrayable",
    "torture witnessed": "Stone-Eyed Observer",
    "torture endured": "The Unbroken Will",
    "supernatural": "Gaze-Hardened",
    "madness": "Mind Beyond the Veil",
    "faith": "Faithless, Not Fallen",
    "guilt": "The Self-Judged",
    "contamination": "The Unsullied Flesh",
    "isolation": "Alone and Still Standing",
    "possession": "Mind Fortress",
}


@pytest.fixture
def game():
    return Game()


def amend(game, target, exposures=None, condition=None, resolved=None):
    horror.amend(
        game.play, target, INNOCENT, exposures=exposures, condition=condition, resolved=resolved
    )


@pytest.mark.parametrize(("number", "name"), list(enumerate(BADGES, 1)))
def test_each_horror_answers_to_its_number_and_name(number, name):
    found = horror.HORRORS.pick(str(number))
    assert found is horror.HORRORS.pick(name)
    assert (found.number, found.badge) == (number, BADGES[name])


@pytest.mark.parametrize(
    ("level", "tn"), [("shaken", 6), ("impaired", 8), ("unstable", 10), ("broken", 12)]
)
def test_the_threatened_level_sets_the_tn_and_a_failure_takes_it_whole(game, level, tn):
    elias = game.add("Elias")
    frighten(game, elias, level, tn - 1)
    assert (tns(game), mind(elias)) == ([tn], [level])


def test_pain_and_distress_make_a_horror_harder(game):
    elias = game.add("Elias")
    wound(game, elias, "moderate", "impaired")
    frighten(game, elias, "shaken", 7)
    assert tns(game) == [8]


def test_a_natural_1_fails_even_the_steadiest_mind(game):
    elias = game.add("Elias", "mpp 9")
    frighten(game, elias, "shaken", 1)
    assert mind(elias) == ["shaken"]


def test_one_incident_counts_once_for_each_horror_but_wounds_every_time(game):
    elias = game.add("Elias", "mpp 1")
    for number in (2, 2, 2, 6):
        frighten(game, elias, "shaken", 2, number=number, incident=99)
    assert [(r.horror, r.exposures) for r in elias.horrors] == [(2, 1), (6, 1)]
    assert mind(elias) == ["shaken"] * 4


def test_a_horror_resisted_entirely_counts_toward_the_badge(game):
    elias = game.add("Elias")
    for _ in range(3):
        frighten(game, elias, "shaken", 11)
    assert (mind(elias), horror.immune(elias, INNOCENT)) == ([], True)
    assert not horror.immune(elias, horror.ALL[0])


@pytest.mark.parametrize("level", ["unstable", "broken"])
def test_severe_trauma_before_the_badge_fractures_for_good(game, level):
    elias = game.add("Elias", "mpp 3")
    amend(game, elias, exposures=2)
    frighten(game, elias, level, 2)
    amend(game, elias, condition="Nightmares")
    amend(game, elias, resolved=True)
    for _ in range(3):
        frighten(game, elias, "shaken", 11)
    [record] = elias.horrors
    assert (record.fractured, record.badge, record.exposures) == (True, False, 2)
    assert (record.condition, record.resolved) == ("Nightmares", True)


def test_a_new_permanent_condition_is_not_yet_resolved(game):
    elias = game.add("Elias")
    amend(game, elias, condition="Nightmares", resolved=True)
    amend(game, elias, condition="Distrust")
    assert not elias.horrors[0].resolved


def test_the_outcome_is_judged_before_overflow(game):
    elias = game.add("Elias")
    wound(game, elias, *["impaired"] * 3)
    frighten(game, elias, "impaired", 2)
    assert mind(elias)[-1] == "unstable"
    assert (elias.horrors[0].fractured, elias.horrors[0].exposures) == (False, 1)


def test_backstory_exposures_shorten_the_way_to_a_badge(game):
    elias = game.add("Elias")
    amend(game, elias, exposures=2)
    frighten(game, elias, "shaken", 2)
    assert horror.immune(elias, INNOCENT)


@pytest.mark.parametrize("change", [{"exposures": 4}, {"exposures": -1}, {"resolved": True}])
def test_a_history_that_cannot_be_is_refused(game, change):
    with pytest.raises(Refusal):
        amend(game, game.add("Elias"), **change)


def test_a_secret_horror_leaves_what_the_player_knows_unchanged(game):
    elias = game.add("Elias")
    game.play.secret = True
    for _ in range(2):
        frighten(game, elias, "shaken", 2)
    assert (elias.horrors[0].exposures, elias.horrors[0].known.exposures) == (2, 0)
    assert all(wound.secret for wound in elias.mental_trauma)


def test_badass_armor_does_not_stack_and_spares_the_item_that_can_break(game):
    shades = BadassItem(name="Sunglasses", rating=3, points=10)
    hero = game.add("Hero", badass_armor=[shades, BadassItem(name="Hat", rating=1)])
    frighten(game, hero, "shaken")
    assert shades.points == 10
    frighten(game, hero, "broken", 2)
    assert (shades.points, mind(hero)) == (7, ["shaken"])


@pytest.mark.parametrize("rating", [2, -2])
def test_the_gm_can_grant_badass_armor_for_one_test(game, rating):
    hero = game.add("Hero")
    frighten(game, hero, "broken", 2, badass_armor=rating)
    assert (tns(game), mind(hero)) == ([8], ["impaired"])


def test_enchanted_armor_guards_the_mind_until_it_is_broken(game):
    robe = armor("Robe", mental=1)
    hero = game.add("Hero", armor=[robe])
    frighten(game, hero, "shaken")
    assert mind(hero) == []
    healing.break_armor(game.play, hero, robe, [])
    frighten(game, hero, "shaken", 2)
    assert mind(hero) == ["shaken"]
