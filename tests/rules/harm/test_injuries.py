"""The fourteen permanent injuries, prosthetics and campaign time."""

import pytest

from bot.rules import scenes
from bot.rules.core import contests, movement
from bot.rules.harm import healing, injuries
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.clock import MONTH
from bot.rules.model.dice import total
from bot.rules.model.events import Call, Wounded
from bot.rules.model.sheet import Prosthetic
from bot.rules.model.vocabulary import Pace
from bot.text.refusal import Refusal
from tests.rules.hurting import calls, mind, wound
from tests.rules.support import Game

HALF_YEARS = [("impaired", 6), ("shaken", 6)]
YEARS = [("impaired", 12), ("shaken", 12)]
THREE_YEARS = [("unstable", 12), *YEARS]
# The Mental Trauma, the lasting TN changes, and what the immediate effects add to them.
BOOK = {
    "Cardiac Weakness": (HALF_YEARS, {"exertion": 1}, {"physical": 2, "mental": 0}),
    "Reduced Lung Capacity": (
        HALF_YEARS,
        {"running": 1, "climbing": 1, "smoke": 1},
        {"speech": 2, "running": 2, "exertion": 2, "mental": 0},
    ),
    "Compromised Kidney Function": (HALF_YEARS, {"poison": 1}, {"exertion": 1, "mental": 0}),
    "Liver Damage": (HALF_YEARS, {"poison": 1}, {"mental": 1}),
    "Chronic Anemia": ([("shaken", 6)], {"unrested": 1}, {"physical": 2, "mental": 0}),
    "Post-Sepsis Weakness / Chronic Pain": (YEARS, {}, {"physical": 1, "exertion": 2}),
    "Loss of Hand": (HALF_YEARS, {"climbing": 2, "control tests": 2}, {"mental": 2}),
    "Loss of Foot": (
        HALF_YEARS,
        {"running": 2, "jumping": 2, "balance": 2},
        {"physical": 2, "mental": 0},
    ),
    "Loss of Eyeball": (YEARS, {"aimed shots": 1, "sight": 1, "depth": 1}, {"mental": 2}),
    "Loss of Ear": ([("shaken", 6)], {"hearing": 1}, {"mental": 1}),
    "Loss of Arm": (THREE_YEARS, {}, {"mental": 2}),
    "Loss of Leg": (THREE_YEARS, {"infantry_athletics": 2}, {"mental": 0}),
    "Severe Facial Disfigurement": (
        THREE_YEARS,
        {"influence": 1},
        {"sight": 1, "speech": 1, "mental": 0},
    ),
    "Severe Multi-Site Burns": (YEARS, {"exertion": 1}, {"physical": 2, "mental": 0}),
}


@pytest.fixture
def game():
    return Game()


def injured(game, name, stats="", *, immediate=False):
    """Someone who feels no Distress, so that a TN shows the injury alone."""
    lira = game.add("Lira", stats, mental_thresholds=[0] * 12)
    injuries.inflict(game.play, lira, injuries.catalog()[name], immediate=immediate)
    return lira


def penalty(game, character, tag):
    pool = ("physical",) if tag == "physical" else ("spirit",)
    return total(contests.gather(game.play, character, pool, [], roll_tags={tag}).tn)


def test_the_catalog_is_the_books_fourteen():
    assert set(injuries.catalog()) == set(BOOK)
    assert len(BOOK) == 14


@pytest.mark.parametrize("name", BOOK)
def test_mental_trauma_steps_down_on_the_books_schedule(game, name):
    lira = injured(game, name)
    for level, months in BOOK[name][0]:
        injuries.pass_hours(game.play, lira, (months - 1) * MONTH)
        assert mind(lira) == [level]
        injuries.pass_hours(game.play, lira, 1 * MONTH)
    assert (mind(lira), [injury.name for injury in lira.injuries]) == ([], [name])


@pytest.mark.parametrize("name", BOOK)
def test_an_injury_hinders_only_the_tests_that_it_concerns(game, name):
    lira, expected = injured(game, name), BOOK[name][1] | {"mental": 0, "physical": 0}
    assert {tag: penalty(game, lira, tag) for tag in expected} == expected


@pytest.mark.parametrize("name", BOOK)
def test_immediate_effects_come_on_top(game, name):
    lira, (_, lasting, now) = injured(game, name, immediate=True), BOOK[name]
    assert {tag: penalty(game, lira, tag) - lasting.get(tag, 0) for tag in now} == now


@pytest.mark.parametrize("part", ["Hand", "Arm", "Foot", "Leg"])
def test_a_lost_limb_bleeds_and_drops_the_weapon_or_its_owner(game, part):
    lira, upper = injured(game, f"Loss of {part}", "sword", immediate=True), part in {"Hand", "Arm"}
    assert (bool(lira.dropped), lira.has(c.PRONE)) == (upper, not upper)
    assert lira.has(c.BLEEDING)
    assert (calls(game), lira.owed) == ([Call.ROLL_AGAINST_DEATH], [])


def test_the_shock_of_a_lost_hand_ends_when_the_bleeding_is_stopped(game):
    lira = injured(game, "Loss of Hand", immediate=True)
    healing.end_conditions(game.play, lira, c.BLEEDING.name)
    assert (penalty(game, lira, "mental"), penalty(game, lira, "climbing")) == (0, 2)


def test_the_shock_of_a_lost_eye_ends_with_the_scene(game):
    lira = injured(game, "Loss of Eyeball", immediate=True)
    scenes.end(game.play, game.scene(lira))
    assert (penalty(game, lira, "mental"), penalty(game, lira, "sight")) == (0, 1)


def test_a_bout_of_anemia_hinders_one_physical_test(game):
    lira = injured(game, "Chronic Anemia", immediate=True)
    game.faces(5)
    contests.make(game.play, contests.gather(game.play, lira, ("swimming",), []))
    assert penalty(game, lira, "physical") == 0


def test_an_internal_injury_flares_without_being_recorded_twice(game):
    lira = injured(game, "Cardiac Weakness", immediate=True)
    injuries.inflict(game.play, lira, injuries.catalog()["Cardiac Weakness"], immediate=True)
    assert (len(lira.injuries), mind(lira), penalty(game, lira, "physical")) == (1, ["impaired"], 2)


def test_the_incorporeal_cannot_be_injured(game):
    wraith = game.add("Wraith", incorporeal=True)
    with pytest.raises(Refusal, match="no body"):
        injuries.inflict(game.play, wraith, injuries.catalog()["Loss of Arm"], immediate=True)


@pytest.mark.parametrize(("name", "yards"), [("Loss of Foot", 27), ("Loss of Leg", 18)])
def test_a_lost_foot_or_leg_slows_until_a_prosthetic_makes_up_for_it(game, name, yards):
    lira = injured(game, name, "speed 2")
    assert movement.yards(lira, Pace.SPRINT, game.play.tables) == yards
    injuries.fit(game.play, lira, Prosthetic(name="Peg", injury=name))
    assert movement.yards(lira, Pace.SPRINT, game.play.tables) == 36


def test_an_ordinary_hook_restores_a_grip_at_no_cost(game):
    lira = injured(game, "Loss of Hand", "spirit 2")
    injuries.fit(game.play, lira, Prosthetic(name="Hook", injury="Loss of Hand"))
    assert (penalty(game, lira, "climbing"), lira.rating("spirit")) == (0, 2)


def test_lost_spirit_comes_off_the_roll(game):
    lira = game.add("Lira", "spirit 2")
    for name in ("Crystal Eye", "crystal eye"):
        injuries.fit(game.play, lira, Prosthetic(name=name, cost=0.3))
    assert len(lira.prosthetics) == 1
    assert total(contests.gather(game.play, lira, ("spirit",), None).actor.bonuses) == 1


def test_prosthetics_stop_at_what_a_sheet_can_hold(game):
    lira = game.add("Lira")
    for n in range(limits.RECORD_LINES):
        injuries.fit(game.play, lira, Prosthetic(name=f"Rivet {n}", cost=15))
    with pytest.raises(Refusal, match="Make room"):
        injuries.fit(game.play, lira, Prosthetic(name="Hook"))
    with pytest.raises(Refusal, match="20 at most"):
        injuries.fit(game.play, lira, Prosthetic(name="Rivet 1", cost=15))


def test_a_long_absence_passes_several_stages_and_is_no_new_wound(game):
    lira = injured(game, "Loss of Arm")
    wound(game, lira, "impaired")
    game.faces()
    injuries.pass_hours(game.play, lira, 30 * MONTH)
    assert (sorted(mind(lira)), game.events(Wounded)) == (["impaired", "shaken"], [])
    injuries.pass_hours(game.play, lira, 6 * MONTH)
    assert mind(lira) == ["impaired"]


def test_time_never_undoes_what_healing_has_done(game):
    lira = injured(game, "Loss of Arm")
    healing.mend(game.play, lira, "unstable", 2)
    injuries.pass_hours(game.play, lira, 11 * MONTH)
    assert mind(lira) == ["shaken"]
    injuries.pass_hours(game.play, lira, 1 * MONTH)
    assert mind(lira) == []


def test_trauma_with_no_free_box_below_waits_where_it_is_and_then_fades(game):
    lira = injured(game, "Loss of Hand")
    wound(game, lira, *["shaken"] * 6)
    injuries.pass_hours(game.play, lira, 6 * MONTH)
    assert mind(lira) == ["impaired", *["shaken"] * 6]
    injuries.pass_hours(game.play, lira, 6 * MONTH)
    assert mind(lira) == ["shaken"] * 6
