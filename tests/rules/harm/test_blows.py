"""The Attack Sequence: escalation, shields, layers, wear and split hits."""

import pytest

from bot.rules.harm import damage, healing
from bot.rules.model.events import Call, Nudged
from bot.rules.model.gear import Weapon
from bot.rules.model.vocabulary import DamageType, Location, Precision, Side, Split
from bot.text.refusal import Refusal
from tests.rules.hurting import armor, body, calls, hit, mind, places, tns
from tests.rules.support import Game

PHYSICAL_TYPES = [kind for kind in DamageType if kind is not DamageType.MENTAL]
CHEST, BLADES = Location.UPPER_TORSO, DamageType.BLADES


@pytest.fixture
def game():
    return Game()


@pytest.mark.parametrize(
    ("die", "expected"), [(7, []), (8, ["moderate"]), (9, ["severe"]), (10, ["critical"])]
)
def test_each_point_over_the_defense_raises_the_wound_a_level(game, die, expected):
    kael, brom = game.add("Kael", "sword"), game.add("Brom")
    game.act(kael, "strike", brom, dice=[die, 8, 3])
    assert body(brom) == expected


def test_advantage_does_not_help_to_reach_the_critical_threshold(game):
    kael, brom = game.add("Kael", "sword"), game.add("Brom")
    game.act(kael, "strike", brom, advantage=3, dice=[8, 4, 3])
    assert body(brom) == ["severe"]


def test_a_critical_threshold_is_never_below_7():
    assert [damage.gate(4, rolled, 2) for rolled in (6, 7)] == [3, 4]


@pytest.mark.parametrize("face", range(1, 13))
def test_the_location_die_does_not_explode_and_names_its_own_place(game, face):
    kael = game.add("Kael")
    hit(game, kael, "minor", dice=[face])
    assert places(kael) == [("minor", face)]


@pytest.mark.parametrize("kind", PHYSICAL_TYPES)
def test_armor_stops_only_the_types_that_it_lists(game, kind):
    others = {other.value: 3 for other in PHYSICAL_TYPES if other is not kind}
    warded = game.add("Ann", armor=[armor("Ward", **{kind.value: 2})])
    exposed = game.add("Bo", armor=[armor("Ward", **others)])
    for target in (warded, exposed):
        hit(game, target, "severe", CHEST, kind=kind)
    assert (body(warded), body(exposed)) == (["minor"], ["severe"])
    assert warded.physical_trauma[0].type is kind


def test_a_weapon_of_mental_trauma_meets_the_mind_and_not_the_plate(game):
    wail = Weapon(name="Wail", damage="moderate", type="mental")
    ghost, kade = game.add("Ghost", weapons=[wail]), game.add("Kade", "knight kit")
    game.act(ghost, "strike", kade, dice=[5, 5, 8])
    assert (tns(game), body(kade), mind(kade)) == ([5, 8], [], ["shaken"])


def test_armor_protects_only_where_it_covers(game):
    kael = game.add("Kael", armor=[armor("Glove", "additional", [6], blades=1)])
    for location in (6, 5, 8):
        hit(game, kael, "minor", location)
    assert places(kael) == [("minor", 5), ("minor", 8)]


def test_three_layers_add_and_the_best_of_each_counts(game):
    pieces = [
        armor("Padding", "foundation", blades=1),
        armor("More Padding", "foundation", blades=1),
        armor("Coat", blades=1),
        armor("Mail", blades=2),
        armor("Plackart", "additional", blades=1),
    ]
    layers = damage.worn_protection(pieces, CHEST, BLADES)
    assert [(p.name, n) for p, n in layers] == [("Plackart", 1), ("Mail", 2), ("Padding", 1)]


@pytest.mark.parametrize(
    ("precision", "expected"),
    [
        (None, "minor"),
        (Precision.TINY_TARGET, "minor"),
        (Precision.UNCOVERED_PART, "moderate"),
        (Precision.ARMOR_GAP, "severe"),
    ],
)
def test_partial_armor_counts_unless_the_blow_is_aimed_past_it(game, precision, expected):
    bracer = armor("Bracer", "additional", [8], blades=1).model_copy(update={"partial": True})
    kael = game.add("Kael", armor=[bracer, armor("Sleeve", "foundation", [8], blades=1)])
    hit(game, kael, "severe", 8, precision=precision)
    assert body(kael) == [expected]


@pytest.mark.parametrize(
    ("side", "expected"),
    [
        (Side.LEFT, {5: 2, 6: 0, 7: 2, 8: 1, 10: 2, 12: 0}),
        (Side.RIGHT, {5: 0, 6: 2, 7: 1, 8: 2, 10: 2, 12: 0}),
    ],
)
def test_a_shield_mirrors_with_its_side_and_is_one_weaker_across_the_body(side, expected):
    shield = armor("Shield", "shield", [5, 7, 8, 9, 10], blades=2)
    shield.side = side
    assert {n: shield.rating(Location(n), BLADES) for n in expected} == expected


@pytest.mark.parametrize(
    ("options", "dice", "expected"),
    [
        ({"defense": "shield combat"}, [8, 7, 10], "minor"),
        ({"defense": "shield combat"}, [8, 7, 12], "severe"),
        ({"defense": "unarmed combat"}, [8, 7, 10], "severe"),
        ({"defense": "none"}, [5, 10], "severe"),
        ({"defense": "shield combat", "shield": False}, [8, 7, 10], "severe"),
        ({"defense": "unarmed combat", "shield": True}, [8, 7, 10], "minor"),
    ],
)
def test_a_shield_counts_with_shield_combat_where_it_covers(game, options, dice, expected):
    kael, brom = game.add("Kael", "sword"), game.add("Brom", "medium shield")
    game.act(kael, "strike", brom, dice=dice, **options)
    assert body(brom) == [expected]


def test_a_shield_does_nothing_for_the_unaware(game):
    kael = game.add("Kael", "sword")
    brom = game.add("Brom", "medium shield", conditions=[{"name": "unaware"}])
    game.act(kael, "strike", brom, dice=[5, 10])
    assert body(brom) == ["severe"]


def test_a_shot_is_capped_then_lessened_by_the_defense_then_by_the_shield(game):
    kael = game.add("Kael", "bow")
    brom = game.add("Brom", armor=[armor("Targe", "shield", projectiles=1)])
    game.act(kael, "strike", brom, dice=[8, 8, 10])
    assert body(brom) == ["minor"]


@pytest.mark.parametrize(
    ("beats", "die", "expected"), [(False, 9, ["minor"]), (True, 9, ["severe"]), (True, 8, [])]
)
def test_margin_past_critical_counts_against_armor_only_by_option(game, beats, die, expected):
    game.play.margin_beats_armor = beats
    kael, brom = game.add("Kael", "sword"), game.add("Brom", armor=[armor("Plate", blades=3)])
    game.act(kael, "strike", brom, dice=[die, 5, 10])
    assert body(brom) == expected


def test_margin_past_critical_is_still_one_critical_on_bare_skin(game):
    game.play.margin_beats_armor = True
    kael, brom = game.add("Kael", "sword"), game.add("Brom")
    game.act(kael, "strike", brom, dice=[11, 2, 10])
    assert (body(brom), brom.owed) == (["critical"], ["death"])


def test_only_a_critical_on_armor_offers_the_gm_a_compromise(game):
    mail = armor("Mail", blades=2)
    kael = game.add("Kael", armor=[mail])
    hit(game, kael, "severe", CHEST)
    assert calls(game) == []
    hit(game, kael, "critical", CHEST)
    [nudge] = game.events(Nudged)
    assert (nudge.call, nudge.piece, nudge.location) == (Call.COMPROMISE, "Mail", CHEST)
    assert mail.rating(CHEST, BLADES) == 2


def test_a_compromise_keeps_to_its_location_and_type_until_repaired(game):
    mail = armor("Mail", covers=[9, 10], blades=2, projectiles=1)
    kael = game.add("Kael", armor=[mail])
    healing.compromise(game.play, kael, mail, [CHEST], [BLADES])
    assert mail.rating(CHEST, BLADES) == 1
    assert mail.rating(Location.LOWER_TORSO, BLADES) == 2
    assert mail.rating(CHEST, DamageType.PROJECTILES) == 1
    healing.repair(game.play, kael, [mail])
    assert mail.rating(CHEST, BLADES) == 2


def test_armor_cannot_be_damaged_where_it_does_not_reach(game):
    kael = game.add("Kael", "helmet")
    with pytest.raises(Refusal, match="It covers: Head"):
        healing.compromise(game.play, kael, kael.armor[0], [CHEST], [])


def test_armor_broken_in_one_place_still_protects_the_rest(game):
    mail = armor("Mail", covers=[9, 10], blades=2)
    kael = game.add("Kael", armor=[mail])
    healing.break_armor(game.play, kael, mail, [CHEST])
    assert [mail.rating(Location(n), BLADES) for n in (9, 10)] == [2, 0]


def test_a_broken_shield_is_no_shield_until_repaired(game):
    kael = game.add("Kael", "medium shield")
    shield = healing.piece_of(kael, "shield")
    healing.break_armor(game.play, kael, shield, [])
    assert kael.shield is None
    healing.repair(game.play, kael, [shield])
    assert kael.shield is shield


def test_the_odd_point_of_an_even_split_goes_to_the_primary(game):
    kael = game.add("Kael")
    hit(game, kael, "severe", 8, 10, split=Split.EVEN)
    assert places(kael) == [("moderate", 8), ("minor", 10)]


def test_a_split_critical_calls_for_no_rad(game):
    kael = game.add("Kael")
    hit(game, kael, "critical", 4, 3)
    assert (body(kael), kael.owed) == (["severe", "minor"], [])


@pytest.mark.parametrize(
    ("split", "rating", "expected"),
    [
        (Split.PRIMARY, 3, [("minor", 10)]),
        (Split.PASS_THROUGH, 3, []),
        (Split.PASS_THROUGH, 2, [("minor", 8), ("minor", 10)]),
    ],
)
def test_armor_that_stops_its_share_stops_only_a_pass_through(game, split, rating, expected):
    kael = game.add("Kael", armor=[armor("Vambrace", covers=[8], blades=rating)])
    hit(game, kael, "critical", 8, 10, split=split)
    assert places(kael) == expected
