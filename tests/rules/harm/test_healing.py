"""Removing and lowering wounds, and what follows from it."""

import pytest

from bot.rules.core import tracks
from bot.rules.harm import healing, injuries, rad, trauma
from bot.rules.model import conditions as c
from bot.rules.model.events import Healed, Wounded
from bot.rules.model.vocabulary import Level, RadTable
from bot.rules.rounds import initiative
from bot.text.refusal import Refusal
from tests.rules.hurting import body, calls, mind, places, wound
from tests.rules.support import Game


@pytest.fixture
def game():
    return Game()


def test_healing_closes_the_gap_and_pain_and_initiative_follow(game):
    kael = game.add("Kael", "ppp 1")
    game.scene(kael)
    fresh = initiative.initiative(game.play, kael)
    for location in (1, 2, 3, 4):
        wound(game, kael, "minor", location=location)
    assert initiative.initiative(game.play, kael) == fresh - 1
    healing.mend(game.play, kael, "minor left foot", None)
    assert places(kael) == [("minor", 2), ("minor", 3), ("minor", 4)]
    assert tracks.suffering(kael, game.play.tables) == 0
    assert initiative.initiative(game.play, kael) == fresh


def test_the_default_is_the_worst_wound_that_is_not_permanent(game):
    kael = game.add("Kael")
    wound(game, kael, "severe", permanent=True)
    wound(game, kael, "moderate", "minor")
    healing.mend(game.play, kael, None, None)
    assert body(kael) == ["severe", "minor"]


def test_a_lowered_wound_keeps_its_story_and_is_reported_as_healing(game):
    guard = game.add("Guard", npc=True, mental_trauma=[{"level": "broken", "note": "The chapel"}])
    healing.mend(game.play, guard, "chapel", 1)
    assert [(w.level, w.note) for w in guard.mental_trauma] == [("unstable", "The chapel")]
    assert game.events(Healed)[0].standing.boxes == (0, 0, 1, 0)
    assert game.events(Wounded) == calls(game) == []


def test_lowering_past_minor_removes_the_wound(game):
    kael = game.add("Kael")
    wound(game, kael, "moderate")
    healing.mend(game.play, kael, None, 2)
    assert body(kael) == []


def test_a_wound_cannot_be_lowered_into_a_full_level(game):
    kael = game.add("Kael")
    wound(game, kael, *["minor"] * 7)
    with pytest.raises(Refusal, match="Minor boxes are full"):
        healing.mend(game.play, kael, "moderate", 1)


def test_there_must_be_a_wound_to_heal(game):
    with pytest.raises(Refusal, match="no wounds"):
        healing.mend(game.play, game.add("Kael"), None, None)


@pytest.mark.parametrize("levels", [None, 1])
def test_emptying_box_12_lifts_the_rad_of_that_track_alone(game, levels):
    kael = game.add("Kael")
    wound(game, kael, "critical", "broken")
    healing.mend(game.play, kael, "critical", levels)
    assert kael.owed == ["dissolution"]


def test_healing_a_scratch_does_not_lift_a_rad_that_the_gm_called_for(game):
    kael = game.add("Kael")
    wound(game, kael, "minor")
    rad.fall_due(game.play, kael, RadTable.DEATH)
    healing.mend(game.play, kael, None, None)
    assert kael.owed == ["death"]


def test_worsening_a_wound_into_box_12_owes_a_rad(game):
    kael = game.add("Kael")
    wound(game, kael, "severe")
    trauma.shift(game.play, kael, kael.physical_trauma[0], Level.CRITICAL)
    assert (body(kael), kael.owed) == (["critical"], ["death"])


def test_clearing_a_level_leaves_the_others(game):
    kael = game.add("Kael")
    wound(game, kael, "minor", "minor", "moderate", "shaken")
    healing.clear(game.play, kael, Level.MINOR)
    assert (body(kael), mind(kael)) == (["moderate"], ["shaken"])


def test_clearing_everything_spares_the_permanent_and_an_injurys_trauma(game):
    kael = game.add("Kael")
    wound(game, kael, "minor", "unstable")
    wound(game, kael, "severe", permanent=True)
    injuries.inflict(game.play, kael, injuries.catalog()["Loss of Ear"], immediate=False)
    healing.clear(game.play, kael, None)
    assert (body(kael), mind(kael)) == (["severe"], ["shaken"])


def test_waking_and_stopping_the_bleeding_are_separate_and_clear_no_box(game):
    kael = game.add("Kael")
    wound(game, kael, "critical")
    game.faces(6)
    rad.roll(game.play, kael)
    healing.end_conditions(game.play, kael, c.UNCONSCIOUS.name)
    assert (kael.down, kael.has(c.BLEEDING)) == (False, True)
    healing.end_conditions(game.play, kael, c.BLEEDING.name)
    assert (kael.conditions, body(kael)) == ([], ["critical"])


def test_a_secret_cause_cannot_be_found_by_name(game):
    kael = game.add("Kael")
    wound(game, kael, "minor", source="Hemlock", secret=True)
    assert healing.wounds_of(kael).candidates("hemlock") == []
