"""Falls, the twelve substances, exposure and blasts."""

import pytest

from bot.rules.core import contests
from bot.rules.harm import blows, hazards, healing
from bot.rules.model.dice import total
from bot.rules.model.events import Call
from bot.rules.model.sheet import Hazard
from bot.rules.model.vocabulary import DamageType
from tests.rules.hurting import armor, body, calls, mind, tns, wound
from tests.rules.support import Game

# Physical and Mental Trauma, Base TN, and the TN at two doses or two full measures.
SUBSTANCES = [
    ("beer", "minor", None, 4, 6),
    ("common wine", "minor", None, 5, 7),
    ("strong wine", "minor", None, 6, 8),
    ("spoiled drink", "moderate", None, 7, 9),
    ("mushrooms", "moderate", None, 7, 8),
    ("henbane", "moderate", "impaired", 8, 9),
    ("nightshade", "severe", "impaired", 9, 10),
    ("wolfsbane", "severe", "shaken", 9, 10),
    ("arsenic", "critical", None, 9, 11),
    ("hemlock", "critical", "shaken", 10, 11),
    ("acid", "severe", "shaken", 10, 10),
    ("assassin’s draught", "critical", "impaired", 11, 13),
]


@pytest.fixture
def game():
    return Game()


def fall(game, target, feet, *dice, **options):
    game.faces(*dice)
    hazards.fall(game.play, target, feet, **options)


def poison(game, target, name, *dice, doses=None):
    game.faces(*dice)
    substance = hazards.substances()[hazards.substance_index().pick(name)]
    hazards.poison(game.play, target, substance, doses)


@pytest.mark.parametrize(
    ("feet", "wounds", "tn"),
    [
        *((feet, [], []) for feet in (0, 4)),
        *((feet, ["minor"], [6]) for feet in (5, 10)),
        *((feet, ["moderate"], [8]) for feet in (11, 20)),
        *((feet, ["severe"], [10]) for feet in (21, 40)),
        *((feet, ["critical"], [12]) for feet in (41, 80)),
        (81, ["critical"], []),
    ],
)
def test_height_sets_the_wound_and_the_tn(game, feet, wounds, tn):
    kael = game.add("Kael")
    fall(game, kael, feet, 2)
    assert (body(kael), tns(game)) == (wounds, tn)
    assert calls(game) == [Call.CERTAIN_DEATH] * (feet > 80)
    assert kael.owed == ["death"] * (feet > 40)


@pytest.mark.parametrize(
    ("die", "expected"),
    [(5, "severe"), (6, "moderate"), (8, "moderate"), (9, "minor"), (11, "minor")],
)
def test_falling_defense_takes_one_level_or_two_at_three_over(game, die, expected):
    kael = game.add("Kael", "ppp 1, infantry athletics 3")
    fall(game, kael, 30, die)
    assert body(kael) == [expected]
    assert kael.physical_trauma[0].type is DamageType.CONCUSSIVE


def test_a_natural_1_fails_a_fall_and_the_gm_may_worsen_it(game):
    kael = game.add("Kael", "infantry athletics 9")
    fall(game, kael, 15, 1)
    assert (body(kael), calls(game)) == (["moderate"], [Call.WORSEN])


def test_an_epic_failure_offers_no_older_wound_to_worsen(game):
    kael = game.add("Kael", physical_trauma=[{"level": "critical"}, {"level": "minor"}])
    fall(game, kael, 50, 1)
    assert (calls(game), kael.owed) == ([], ["death"])


@pytest.mark.parametrize("state", ["unconscious", "restrained", "helpless", None])
def test_someone_who_cannot_control_a_fall_makes_no_test(game, state):
    kael = game.add("Kael", conditions=[{"name": state}] if state else [])
    fall(game, kael, 15, helpless=state is None)
    assert (body(kael), tns(game)) == (["moderate"], [])


@pytest.mark.parametrize(
    ("feet", "surface", "expected"),
    [
        (15, 1, ["severe"]),
        (15, -1, ["minor"]),
        (15, -3, []),
        (3, 1, ["minor"]),
        (50, 2, ["critical"]),
    ],
)
def test_the_surface_moves_the_level(game, feet, surface, expected):
    kael = game.add("Kael")
    fall(game, kael, feet, 2, surface=surface)
    assert body(kael) == expected


@pytest.mark.parametrize(("padded", "expected"), [(False, "moderate"), (True, "minor")])
def test_armor_softens_a_fall_only_if_made_for_it(game, padded, expected):
    kael = game.add("Kael", armor=[armor("Padding", concussive=1)])
    fall(game, kael, 15, 2, 10, padded=padded)
    assert body(kael) == [expected]


def test_the_list_has_twelve_substances():
    named = {hazards.substance_index().pick(row[0]) for row in SUBSTANCES}
    assert named == set(hazards.substances())
    assert len(named) == 12


@pytest.mark.parametrize(("name", "physical", "mental", "tn", "at_two"), SUBSTANCES)
def test_each_substance_has_the_books_trauma_tn_and_scaling(
    game, name, physical, mental, tn, at_two
):
    ann, bo = game.add("Ann"), game.add("Bo")
    poison(game, ann, name, 2, 2)
    assert (body(ann), mind(ann), tns(game)[0]) == ([physical], [mental] if mental else [], tn)
    poison(game, bo, name, 2, 2, doses=2)
    assert tns(game)[0] == at_two


@pytest.mark.parametrize(
    ("die", "expected"), [(6, ["critical"]), (7, ["severe"]), (8, ["moderate"]), (10, [])]
)
def test_stamina_alone_takes_a_level_off_for_each_point(game, die, expected):
    kael = game.add("Kael", "stamina 2, ppp 3")
    poison(game, kael, "arsenic", die)
    assert body(kael) == expected


def test_body_and_mind_resist_apart_and_the_new_pain_counts(game):
    ann, bo = game.add("Ann"), game.add("Bo")
    poison(game, ann, "henbane", 9, 2)
    assert (body(ann), mind(ann), tns(game)) == ([], ["impaired"], [8, 8])
    poison(game, bo, "henbane", 2, 10)
    assert (body(bo), mind(bo), tns(game)) == (["moderate"], [], [8, 9])


@pytest.mark.parametrize(
    ("drinks", "die", "dulled"),
    [
        (["beer"], 2, {"discipline"}),
        (["ale"], 2, {"discipline", "dexterity"}),
        (["strong wine"], 2, {"discipline", "stamina"}),
        (["strong wine", "beer"], 2, {"discipline", "stamina"}),
        (["strong wine"], 6, set()),
    ],
)
def test_drink_that_is_not_withstood_dulls_its_attributes_by_one(game, drinks, die, dulled):
    kael = game.add("Kael")
    for drink in drinks:
        poison(game, kael, drink, die)
    for key in ("discipline", "dexterity", "stamina", "strength"):
        bonuses = contests.gather(game.play, kael, (key,), None).actor.bonuses
        assert total(bonuses) == -(key in dulled)


def test_a_substance_with_no_tn_is_not_resisted(game):
    kael = game.add("Kael")
    hazards.poison(game.play, kael, hazards.Substance(name="Lye", physical="moderate"))
    assert body(kael) == ["moderate"]


@pytest.mark.parametrize(("location", "expected"), [(None, "severe"), (10, "minor"), (6, "severe")])
def test_armor_meets_a_splash_but_not_what_is_swallowed(game, location, expected):
    kael = game.add("Kael", "gambeson, breastplate")
    game.faces(2)
    hazards.expose(game.play, kael, Hazard(name="Acid", physical="severe", tn=9, location=location))
    assert body(kael) == [expected]


def test_exposure_comes_due_each_round_at_a_rising_tn_until_ended(game):
    kael = game.add("Kael", "ppp 3")
    game.scene(kael)
    ruin = Hazard(name="Cursed Earth", physical="minor", type="darkness", tn=6, scaling=2)
    for _ in range(2):
        hazards.keep_exposed(game.play, kael, ruin)
    for tn in (8, 10):
        game.next_turn(2)
        assert tns(game) == [tn]
    healing.end_conditions(game.play, kael, "exposed")
    game.next_turn()
    assert body(kael) == ["minor", "minor"]


@pytest.mark.parametrize(
    ("state", "dice", "expected"),
    [
        ([], [7, 3], "critical"),
        ([], [8, 3], "severe"),
        ([], [10, 3], "minor"),
        ([{"name": "unaware"}], [11], "critical"),
    ],
)
def test_an_aware_target_lessens_a_blast(game, state, dice, expected):
    kael = game.add("Kael", "ppp 2, infantry athletics 2", conditions=state)
    game.faces(*dice)
    hazards.blast(game.play, kael, blows.Threat(4, DamageType.FIRE), 12)
    assert body(kael) == [expected]


def test_pain_makes_a_fall_harder(game):
    kael = game.add("Kael")
    wound(game, kael, "moderate")
    fall(game, kael, 5, 6)
    assert (tns(game), body(kael)) == ([7], ["moderate", "minor"])
