import pytest

from bot.rules.model import conditions as c
from tests.rules.actions.duel import Duel


@pytest.mark.parametrize(("skill", "rolls"), [(2, 1), (3, 0)])
def test_a_climb_that_cannot_fail_is_not_rolled(skill, rolls):
    duel = Duel(f"infantry athletics {skill}")
    duel.alone("Climb", 5)
    assert len(duel.checks) == rolls
    assert "climbs 10 to 12 ft" in duel.said


@pytest.mark.parametrize(
    ("action", "success", "failure"),
    [
        ("Climb", "climbs", "gains no height"),
        ("Parkour", "clears", "slips"),
        ("Jump", "makes it", "stumbles"),
        ("Surface Swim", "covers", "flounders"),
        ("Underwater Swim", "covers", "flounders"),
        ("Tread Water", "holds position", "flounders"),
    ],
)
def test_a_feat_of_athletics_reports_how_it_went(action, success, failure):
    for die, text in ((7, success), (6, failure)):
        duel = Duel()
        duel.alone(action, die, tn=7)
        assert text in duel.said


@pytest.mark.parametrize(
    ("skill", "span"),
    [(0, "30 to 60"), (1, "60 to 120"), (2, "120 to 180"), (3, "180 to 300"), (4, "300 to 420")],
)
def test_a_breath_lasts_by_swimming_and_ends_with_speech(skill, span):
    duel = Duel(f"swimming {skill}")
    duel.alone("Take a Deep Breath")
    assert duel.kael.condition(c.HOLDING_BREATH).note == f"{span} seconds"
    duel.alone("Brief Utterance")
    assert not duel.kael.conditions


def test_calm_water_is_swum_at_walking_speed_with_no_roll():
    duel = Duel("speed 0")
    duel.alone("Surface Swim")
    assert "up to 6 yd" in duel.said


def test_a_swimmer_is_under_the_water_then_on_it_then_out_of_it():
    duel = Duel()
    for action, where in (
        ("Diving", [c.UNDERWATER]),
        ("Surface Swim", [c.SWIMMING]),
        ("Underwater Swim", [c.UNDERWATER]),
        ("Walk", []),
    ):
        duel.until(duel.kael)
        duel.alone(action)
        assert [x.kind for x in duel.kael.conditions if x.kind.group == "water"] == where
