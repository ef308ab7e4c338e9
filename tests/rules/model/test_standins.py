"""Our stand-in values agree with every clue that the two chapters give."""

import pytest

from bot.rules.core import movement, tracks
from bot.rules.harm import damage
from bot.rules.model.gear import Armor
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import stock_tables
from bot.rules.model.vocabulary import DamageType, Location, Pace, RadTable, Track

TABLES = stock_tables()
PRINTED_THRESHOLDS = {
    7: ["Couched Lance", "Heavy Spear", "Two-Handed Axe"],
    9: ["Sword", "War Hammer", "Mace", "Falchion", "Fighting Knife", "Wood Axe"],
    11: ["Club", "Hatchet", "Light Hammer", "Short Spear"],
    12: ["Sickle", "Cleaver", "Knife"],
    15: ["Walking Stick", "Baton"],
    18: ["Stone"],
}


@pytest.mark.parametrize("threshold", PRINTED_THRESHOLDS)
def test_weapons_keep_the_printed_critical_thresholds(threshold):
    stats = [TABLES.weapons[name] for name in PRINTED_THRESHOLDS[threshold]]
    expected = (threshold, "moderate" if threshold <= 9 else "minor")
    assert {(weapon.critical_threshold, weapon.damage) for weapon in stats} == {expected}


def test_thrown_blades_and_stones_are_not_projectiles():
    types = [TABLES.weapons[name].type for name in ("Stone", "Throwing Knife", "Bow", "Crossbow")]
    assert types == ["concussive", "blades", "projectiles", "projectiles"]


def test_no_legal_stack_of_stock_worn_armor_totals_over_3():
    wardrobe = [Armor(name=name, **dict(stats)) for name, stats in TABLES.armor.items()]
    totals = [
        sum(rating for _, rating in damage.worn_protection(wardrobe, location, kind))
        for location in Location
        for kind in DamageType
    ]
    assert max(totals) == 3


def test_no_mundane_piece_is_over_3_or_stops_what_ordinary_armor_cannot():
    pieces = TABLES.armor.values()
    assert max(rating for piece in pieces for rating in piece.ratings.values()) == 3
    stopped = {kind for piece in pieces for kind in piece.ratings}
    assert not stopped & {"mental", "electric", "sonic", "darkness", "arcane"}


@pytest.mark.parametrize(
    ("name", "kind", "rating"),
    [
        ("Gambeson", "chemicals", 1),
        ("Breastplate", "chemicals", 2),
        ("Heavy Reinforced Shield", "chemicals", 2),
        ("Medium Shield", "blades", 2),
    ],
)
def test_armor_keeps_the_printed_ratings(name, kind, rating):
    assert TABLES.armor[name].ratings[kind] == rating


@pytest.mark.parametrize("track", Track)
@pytest.mark.parametrize("prism", range(-5, 8))
def test_a_higher_prism_puts_off_the_first_modifier(track, prism):
    row = tracks.thresholds(Sheet(name="Kael", prisms={track.value: prism}), track, TABLES)
    first = {max(1, 3 + prism)} if prism <= 3 else set()
    assert row == [int(box in first | {7, 10, 11, 12}) for box in range(1, 13)]


def test_only_1_to_4_dies():
    dead = [face for face in range(1, 13) if TABLES.fate(RadTable.DEATH, face) == "dead"]
    assert dead == [1, 2, 3, 4]


@pytest.mark.parametrize(("speed", "sprint"), [(1, 27), (2, 36)])
def test_the_printed_sprints_occur(speed, sprint):
    runner = Sheet(name="Kael", attributes={"speed": speed})
    assert movement.yards(runner, Pace.SPRINT, TABLES) == sprint


def test_90_pounds_at_strength_2_is_heavy_and_slows_double_time_to_5_yards():
    porter = Sheet(name="Kael", attributes={"strength": 2, "speed": 1}, load=90)
    assert movement.capacity(porter, TABLES) == 150
    assert movement.load_tier(porter, TABLES) == ("heavy", -2)
    assert movement.yards(porter, Pace.DOUBLE_TIME, TABLES) == 5
