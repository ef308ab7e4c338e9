"""The examples that chapter 13 works through, with its numbers."""

import pytest

from bot.rules.actions.parts import weapons
from bot.rules.core import contests, tracks
from bot.rules.harm import damage, healing, injuries
from bot.rules.model.dice import Term, total
from bot.rules.model.events import Rolled
from bot.rules.model.gear import BadassItem, Weapon
from bot.rules.model.sheet import Prosthetic
from bot.rules.model.vocabulary import DamageType, Location, Split, Track
from bot.rules.rounds import initiative
from tests.rules.hurting import armor, body, frighten, hit, mind, places, tns, wound
from tests.rules.support import Game

CHEST = Location.UPPER_TORSO


def test_seventh_minor_wound_becomes_moderate():
    game = Game()
    kael = game.add("Kael")
    wound(game, kael, *["minor"] * 7)
    assert body(kael) == ["minor"] * 6 + ["moderate"]


def test_pain_begins_at_the_fourth_minor_and_grows_with_a_severe():
    game = Game()
    kael = game.add("Kael", "ppp 1")
    pain = []
    for levels in (["minor"] * 3, ["minor"], ["severe"]):
        wound(game, kael, *levels)
        pain.append(tracks.modifier(kael, Track.PHYSICAL, game.play.tables))
    assert pain == [0, 1, 2]


def test_pain_and_distress_add_up_on_the_tn_and_come_off_initiative():
    game = Game()
    kael = game.add("Kael", "ppp 1, mpp 1")
    game.scene(kael)
    before = initiative.initiative(game.play, kael)
    wound(game, kael, *["minor"] * 4, "severe", *["shaken"] * 4)
    contest = contests.gather(game.play, kael, ("strength",), [Term("set", 7)])
    assert total(contest.tn) == 7 + 3
    assert initiative.initiative(game.play, kael) == before - 3


@pytest.mark.parametrize(
    ("base", "threshold", "tn", "die", "bonus", "expected"),
    [
        ("minor", 12, 7, 11, 0, "severe"),
        ("minor", 12, 7, 10, 2, "critical"),
        ("moderate", 10, 14, 10, 5, "severe"),
        ("moderate", 10, 14, 11, 5, "critical"),
    ],
)
def test_margin_escalates_as_far_as_the_critical_threshold_allows(
    base, threshold, tn, die, bonus, expected
):
    game = Game()
    tool = Weapon(name="Tool", damage=base, critical_threshold=threshold)
    kael, brom = game.add("Kael", f"armed combat {bonus}", weapons=[tool]), game.add("Brom")
    game.act(kael, "strike", brom, tn=tn, dice=[die, 3])
    assert body(brom) == [expected]


@pytest.mark.parametrize(("strength", "threshold"), [(-3, 24), (-1, 20), (0, 18)])
def test_weaker_fists_have_a_higher_critical_threshold(strength, threshold):
    game = Game()
    weakling = game.add("Pip", f"strength {strength}")
    assert weapons.fists(game.play, weakling).critical_threshold == threshold


def test_only_the_best_worn_layer_stops_chemicals_but_a_shield_adds():
    kade = Game().add("Kade", "gambeson, breastplate, heavy reinforced shield")

    def rating(shield):
        return sum(n for _, n in damage.protection(kade.armor, shield, CHEST, DamageType.CHEMICALS))

    assert (rating(None), rating(kade.shield)) == (2, 4)


def test_a_pile_of_armor_gives_one_foundation_and_one_main_and_nothing_against_sorcery():
    kade = Game().add("Kade", "gambeson, mail hauberk, brigandine, leather coat")
    layers = damage.worn_protection(kade.armor, CHEST, DamageType.BLADES)
    assert [piece.layer for piece, _ in layers] == ["main", "foundation"]
    assert damage.worn_protection(kade.armor, CHEST, DamageType.DARKNESS) == []
    assert damage.worn_protection(kade.armor, CHEST, DamageType.ARCANE) == []


def test_each_compromise_takes_one_point_of_armor():
    game = Game()
    plate = armor("Plate", blades=3)
    kade = game.add("Kade", armor=[plate])
    ratings = []
    for _ in range(4):
        healing.compromise(game.play, kade, plate, [CHEST], [DamageType.BLADES])
        ratings.append(plate.rating(CHEST, DamageType.BLADES))
    assert ratings == [2, 1, 0, 0]


def test_a_medium_shield_takes_two_levels_off_a_sword_before_worn_armor():
    game = Game()
    kael = game.add("Kael", "sword")
    brom = game.add("Brom", "medium shield", armor=[armor("Vest", blades=1)])
    game.act(kael, "strike", brom, defense="shield combat", dice=[10, 2, 10])
    assert body(brom) == ["minor"]


@pytest.mark.parametrize(
    ("level", "expected"), [("critical", ["severe", "minor"]), ("severe", ["moderate", "minor"])]
)
def test_a_secondary_location_takes_one_point_and_the_primary_the_rest(level, expected):
    game = Game()
    kael = game.add("Kael")
    hit(game, kael, level, 4, 3)
    assert places(kael) == list(zip(expected, (4, 3), strict=True))


def test_a_critical_split_evenly_is_two_moderates():
    game = Game()
    kael = game.add("Kael")
    hit(game, kael, "critical", 6, 12, split=Split.EVEN)
    assert body(kael) == ["moderate", "moderate"]


@pytest.mark.parametrize(("level", "most"), [("moderate", 2), ("severe", 3), ("critical", 4)])
def test_a_hit_wounds_no_more_locations_than_it_has_points(level, most):
    game = Game()
    kael = game.add("Kael")
    hit(game, kael, level, 1, 2, 3, 4, 5)
    assert body(kael) == ["minor"] * most


@pytest.mark.parametrize(
    ("cost", "spirit"), [(0, 0), (0.4, 0), (0.5, -1), (1.4, -1), (1.5, -2), (2.4, -2), (2.5, -3)]
)
def test_cyborg_condition_rounds_half_up_into_lost_spirit(cost, spirit):
    lira = Game().add("Lira", prosthetics=[Prosthetic(name="Arm", cost=cost)])
    assert lira.rating("spirit") == spirit


def test_enchantments_on_one_prosthetic_add_up():
    game = Game()
    lira = game.add("Lira")
    seen = []
    for cost in (0, 0.2, 0.3):
        injuries.fit(game.play, lira, Prosthetic(name="Wooden Arm", cost=cost))
        seen.append((lira.cyborg_tenths, lira.rating("spirit")))
    assert seen == [(0, 0), (2, 0), (5, -1)]


@pytest.mark.parametrize(
    ("rolled", "expected"), [(9, ["unstable"]), (10, ["impaired"]), (11, ["shaken"]), (12, [])]
)
def test_unstable_is_resisted_at_tn_10_one_level_a_point(rolled, expected):
    game = Game()
    elias = game.add("Elias", "mpp 1")
    frighten(game, elias, "unstable", rolled - 1)
    assert (tns(game), mind(elias)) == ([10], expected)


def test_third_lesser_trauma_from_one_horror_earns_its_badge_and_immunity():
    game = Game()
    elias = game.add("Elias")
    for level in ("shaken", "impaired", "shaken"):
        assert not any(record.badge for record in elias.horrors)
        frighten(game, elias, level, 2)
    assert elias.horrors[0].badge
    frighten(game, elias, "broken")
    assert mind(elias) == ["shaken", "impaired", "shaken"]


def test_badass_armor_3_blocks_unstable_and_makes_broken_a_shaken_test():
    game = Game()
    hero = game.add("Hero", badass_armor=[BadassItem(name="Red Coat", rating=3)])
    frighten(game, hero, "unstable")
    assert (game.events(Rolled), mind(hero)) == ([], [])
    frighten(game, hero, "broken", 5)
    assert (tns(game), mind(hero)) == ([6], ["shaken"])


def test_sunglasses_spend_a_point_a_level_and_break_at_zero():
    game = Game()
    shades = BadassItem(name="Sunglasses", rating=3, points=10)
    hero = game.add("Hero", badass_armor=[shades])
    left = []
    for number, level in enumerate(("shaken", "impaired", "unstable", "broken"), 1):
        frighten(game, hero, level, 6, number=number)
        left.append(shades.points)
    assert left == [9, 7, 4, 1]
    frighten(game, hero, "unstable", 2, number=5)
    assert (shades.points, tns(game), mind(hero)) == (0, [8], ["impaired"])
    frighten(game, hero, "shaken", 2, number=6)
    assert mind(hero) == ["impaired", "shaken"]
