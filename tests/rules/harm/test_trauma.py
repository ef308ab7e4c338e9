"""The two charts, Pain and Distress, R.A.D., and entities with no body."""

import pytest

from bot.rules.core import states, tracks
from bot.rules.harm import hazards, healing, rad, trauma
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.events import Call, Fated, Nudged, Owed, Rolled
from bot.rules.model.sheet import Hazard, Wound
from bot.rules.model.vocabulary import RadTable, Track
from bot.text.refusal import Refusal
from tests.rules.hurting import body, calls, frighten, hit, mind, tns, wound
from tests.rules.support import Game


@pytest.fixture
def game():
    return Game()


def roll_rad(game, character, face, table=None):
    game.faces(face)
    rad.roll(game.play, character, table)


@pytest.mark.parametrize(
    ("level", "track", "table"),
    [("minor", Track.PHYSICAL, "death"), ("shaken", Track.MENTAL, "dissolution")],
)
def test_twelve_of_the_least_harm_fill_a_track_and_the_next_owes_again(game, level, track, table):
    kael = game.add("Kael")
    wound(game, kael, *[level] * 11)
    assert (kael.boxes(track), kael.owed) == ((6, 3, 2, 0), [])
    wound(game, kael, level)
    assert (kael.boxes(track), kael.owed) == ((6, 3, 2, 1), [table])
    wound(game, kael, level)
    assert (kael.boxes(track), kael.owed) == ((6, 3, 2, 1), [table, table])


def test_overflow_reaches_box_12_whatever_the_critical_threshold(game):
    pip, brom = game.add("Pip", "strength -3"), game.add("Brom")
    wound(game, brom, "severe", "severe")
    game.act(pip, "strike", brom, tn=4, dice=[9, 3])
    assert (body(brom), brom.owed) == (["severe", "severe", "critical"], ["death"])


def test_a_sheet_can_hold_its_own_thresholds(game):
    kael = game.add("Kael", physical_thresholds=[2, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0])
    wound(game, kael, "minor", "moderate")
    assert tracks.suffering(kael, game.play.tables) == 5


def test_own_pain_raises_the_tn_and_a_defenders_lowers_it(game):
    kael, brom = game.add("Kael"), game.add("Brom")
    wound(game, kael, "moderate")
    wound(game, brom, "moderate", "severe", "impaired")
    game.act(kael, "strike", brom, dice=[2, 9])
    assert tns(game) == [9 + 1 - 3]


def test_a_minor_wound_is_never_permanent(game):
    kael = game.add("Kael")
    wound(game, kael, "minor", "severe", permanent=True)
    assert [w.permanent for w in kael.physical_trauma] == [False, True]


@pytest.mark.parametrize("face", range(1, 13))
def test_roll_against_death_is_a_bare_die(game, face):
    kael = game.add("Kael", "ppp 3, stamina 3")
    wound(game, kael, "severe", "critical")
    assert kael.down
    roll_rad(game, kael, face)
    assert kael.status == ("dead" if face <= 4 else "alive")
    assert kael.has(c.UNCONSCIOUS) == (face >= 5)
    assert kael.has(c.BLEEDING) == (5 <= face <= 8)
    assert kael.owed == []


@pytest.mark.parametrize("from_casting", [False, True])
@pytest.mark.parametrize(
    ("face", "status", "state"),
    [
        (4, "lost", []),
        (5, "alive", ["unconscious"]),
        (8, "alive", ["unconscious"]),
        (9, "alive", ["collapsed"]),
    ],
)
def test_a_broken_mind_rolls_on_the_table_for_its_cause(game, from_casting, face, status, state):
    kael = game.add("Kael")
    trauma.record(game.play, kael, Wound(level="broken"), from_casting=from_casting)
    assert kael.owed == ["spell_casters_fate" if from_casting else "dissolution"]
    roll_rad(game, kael, face)
    assert (kael.status, [x.name for x in kael.conditions]) == (status, state)


@pytest.mark.parametrize(("level", "bleeds"), [("critical", False), ("broken", True)])
def test_coming_out_stable_from_a_roll_against_death_ends_bleeding(game, level, bleeds):
    kael = game.add("Kael")
    states.gain(game.play, kael, c.BLEEDING)
    wound(game, kael, level)
    roll_rad(game, kael, 9 if level == "critical" else 5)
    assert kael.has(c.BLEEDING) == bleeds


def test_the_oldest_rad_is_rolled_first_and_the_next_is_recalled(game):
    kael = game.add("Kael")
    wound(game, kael, "broken", "critical")
    roll_rad(game, kael, 9)
    assert kael.has(c.COLLAPSED)
    assert [event.table for event in game.events(Owed)] == kael.owed == ["death"]


def test_an_npc_rolls_at_once(game):
    goblin = game.add("Goblin", npc=True)
    hit(game, goblin, "critical", 12, dice=[2])
    assert (goblin.status, goblin.owed, calls(game)) == ("dead", [], [])


def test_the_gm_can_waive_death_but_not_dissolution(game):
    kael = game.add("Kael")
    wound(game, kael, "broken", "critical")
    rad.waive(game.play, kael)
    assert (kael.has(c.UNCONSCIOUS), kael.owed) == (True, ["dissolution"])
    with pytest.raises(Refusal, match="can be waived"):
        rad.waive(game.play, kael)


def test_marked_for_death_is_one_reprieve_and_no_more(game):
    kael = game.add("Kael")
    roll_rad(game, kael, 3)
    assert game.events(Fated)[0].may_be_marked
    rad.mark_for_death(game.play, kael)
    assert (kael.alive, kael.marked_for_death, kael.has(c.UNCONSCIOUS)) == (True, True, True)
    healing.clear(game.play, kael, None)
    assert kael.marked_for_death
    roll_rad(game, kael, 3)
    assert (kael.status, kael.marked_for_death) == ("dead", False)
    with pytest.raises(Refusal, match="Marked for Death follows"):
        rad.mark_for_death(game.play, kael)


def test_certain_death_takes_no_roll_and_allows_no_reprieve(game):
    kael = game.add("Kael")
    rad.die(game.play, kael, "Certain Death")
    assert (kael.status, kael.epitaph) == ("dead", "Certain Death")
    with pytest.raises(Refusal, match="Marked for Death follows"):
        rad.mark_for_death(game.play, kael)
    with pytest.raises(Refusal, match="already dead"):
        rad.roll(game.play, kael)


def test_the_longest_cause_of_death_still_fits_the_sheet(game):
    kael = game.add("Kael")
    game.scene(kael)
    rad.die(game.play, kael, "x" * 300)
    assert Character.model_validate(kael.model_dump()) == kael


def test_the_dead_take_no_more_wounds(game):
    kael = game.add("Kael", status="dead")
    wound(game, kael, "critical")
    assert (body(kael), kael.owed) == ([], [])


@pytest.mark.parametrize("npc", [False, True])
def test_the_death_of_a_hero_or_a_leader_may_horrify_their_side(game, npc):
    fallen, friend = game.add("Fallen", npc=npc, leader=npc), game.add("Friend", npc=npc)
    game.scene(fallen, friend, game.add("Foe", npc=not npc))
    rad.die(game.play, fallen, "Certain Death")
    [nudge] = game.events(Nudged)
    assert (nudge.call, nudge.targets, nudge.gm_only) == (Call.SORROW, [friend.id], True)


@pytest.mark.parametrize(
    ("npc", "level", "expected"),
    [(True, "impaired", []), (True, "unstable", [Call.MORALE]), (False, "unstable", [])],
)
def test_an_unstable_npc_may_lose_the_will_to_fight(game, npc, level, expected):
    wound(game, game.add("Guard", npc=npc), level)
    assert calls(game) == expected


def test_blows_falls_blasts_and_poison_pass_through_the_incorporeal(game):
    wraith = game.add("Wraith", npc=True, incorporeal=True)
    hit(game, wraith, "critical")
    hazards.fall(game.play, wraith, 30)
    hazards.fall(game.play, wraith, 100)
    for name in ("Henbane", "Strong Wine"):
        hazards.poison(game.play, wraith, hazards.substances()[name])
    assert (body(wraith), mind(wraith), wraith.conditions) == ([], [], [])
    assert game.events(Rolled) == game.events(Nudged) == []


def test_dark_magic_reaches_only_the_mind_of_the_incorporeal(game):
    wraith = game.add("Wraith", npc=True, incorporeal=True)
    game.faces(2)
    curse = Hazard(name="Curse", physical="severe", mental="impaired", type="darkness", tn=8)
    hazards.expose(game.play, wraith, curse)
    assert (body(wraith), mind(wraith)) == ([], ["impaired"])


def test_a_broken_incorporeal_is_dispersed_with_no_rad_and_may_return(game):
    wraith = game.add("Wraith", npc=True, incorporeal=True)
    frighten(game, wraith, "broken", 2)
    assert (wraith.alive, wraith.has(c.DISPERSED), game.events(Fated)) == (False, True, [])
    with pytest.raises(Refusal, match="incorporeal"):
        rad.roll(game.play, wraith, RadTable.DISSOLUTION)
    healing.end_conditions(game.play, wraith, c.DISPERSED.name)
    assert wraith.alive
