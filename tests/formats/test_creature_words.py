"""A stat block can describe a creature."""

import pytest

from bot.formats import roster, statline
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import stock_tables
from bot.text.refusal import Refusal


def typed(stats):
    sheet = Sheet(name="Eel")
    statline.apply(sheet, stats, stock_tables())
    return sheet


def arms(sheet):
    return [(x.name, x.damage, x.type, x.critical_threshold, x.is_natural) for x in sheet.weapons]


@pytest.mark.parametrize(
    "stats",
    [
        "Bite: Severe Blades, CT 9",
        "ppp 1, bite severe blades ct 9, speed 2",
        "Bite (Severe Blades & Spikes, CT 9)",
        "Attacks: Bite - Severe, Blades, Critical Threshold 9.",
        "- **Bite:** Severe Blades damage (CT: 9)",
    ],
)
def test_a_natural_weapon_however_it_is_written(stats):
    sheet = typed(stats)
    assert arms(sheet) == [("Bite", "severe", "blades", 9, True)]
    assert (sheet.weapons[0].skill, sheet.held, sheet.notes) == ("unarmed_combat", {}, "")


def test_a_weapon_that_is_spelled_out_need_not_be_natural():
    sheet = typed("Cleaver: Moderate Blades, CT 10, reach 10, ppp 2")
    assert arms(sheet) == [("Cleaver", "moderate", "blades", 10, False)]
    assert (sheet.weapons[0].reach, sheet.prisms) == (10, {"physical": 2})


@pytest.mark.parametrize(
    ("stats", "ratings"),
    [
        ("Hide: AR 2", {"concussive": 2, "projectiles": 2, "blades": 2}),
        ("natural armor 1", {"concussive": 1, "projectiles": 1, "blades": 1}),
        ("Thick Scales: blades 2, fire 3, speed 1", {"blades": 2, "fire": 3}),
    ],
)
def test_a_hide_covers_every_location(stats, ratings):
    sheet = typed(stats)
    [hide] = sheet.armor
    assert (hide.ratings, len(hide.covers), hide.is_natural) == (ratings, 12, True)
    assert sheet.rating("speed") == ("speed" in stats)


@pytest.mark.parametrize(
    "stats", ["large, serpent", "Size: Large; Body: Serpent", "ppp 1, large serpent"]
)
def test_a_size_and_a_body(stats):
    assert (typed(stats).size, typed(stats).body) == ("large", "serpent")


def test_a_medium_shield_is_no_size():
    assert typed("medium shield").size == "human"


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("Bite: Severe Blades", "Critical Threshold"),
        ("Bite: Severe Blades, CT 9, reach 90", "reach"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(stats, cause):
    with pytest.raises(Refusal, match=cause):
        typed(stats)


BLOCKS = """Marsh Eel
Large, serpent
PPP 1, Swimming 4
Bite: Severe Blades, CT 9
Hide: AR 1

Serpent
PPP 2
Winged
Talons: Minor Blades, CT 11
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_of_creatures(newline):
    eel, other = roster.read(BLOCKS.replace("\n", newline).encode(), stock_tables())
    assert (eel.name, eel.size, eel.body, eel.notes) == ("Marsh Eel", "large", "serpent", "")
    assert (arms(eel), eel.armor[0].name) == ([("Bite", "severe", "blades", 9, True)], "Hide")
    assert (other.name, other.body, other.weapons[0].name) == ("Serpent", "winged", "Talons")
