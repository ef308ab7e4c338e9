"""A void leaves the game as it would have been had the command never been given."""

import random

import pytest

from bot.rules.actions import resolve
from bot.rules.core import states
from bot.rules.harm import hazards, healing, injuries, rad, trauma, voiding
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.sheet import Edge, Hazard, Wound
from bot.rules.model.vocabulary import Level, RadTable, Status
from bot.rules.rounds import countdowns
from tests.rules.hurting import body, frighten, wound
from tests.rules.support import Game

DEAD, BLEEDING, STABLE = 1, 6, 12
"""Faces on the stand-in Roll Against Death."""


class Table(Game):
    """A game whose commands are numbered, with one hero."""

    def __init__(self):
        super().__init__()
        self.hero = self.add("Lira")

    def command(self, number, *faces):
        self.play.command = number
        self.faces(*faces)
        return self.play

    def hurt(self, number, *levels):
        self.command(number)
        wound(self, self.hero, *levels)

    def roll(self, number, face):
        rad.roll(self.command(number, face), self.hero)

    def pass_turns(self, number, turns):
        for _ in range(turns):
            countdowns.pass_edge(self.command(number), [self.hero], Edge.TURN_END, self.hero)

    def void(self, number):
        """Void on the hero as stored, so that nothing rests on objects being shared."""
        self.hero = Character.model_validate_json(self.hero.model_dump_json())
        self.play.characters[self.hero.id] = self.hero
        stored = self.hero.model_dump_json()
        listed = voiding.preview(self.command(1000), number)
        assert self.hero.model_dump_json() == stored
        assert voiding.void(self.play, number) == listed

    @property
    def conditions(self):
        return sorted(condition.name for condition in self.hero.conditions)

    def state(self):
        hero = self.hero
        wounds = [*hero.physical_trauma, *hero.mental_trauma]
        return {
            "wounds": [(taken.source, taken.level, taken.permanent) for taken in wounds],
            "conditions": self.conditions,
            "injuries": [injury.name for injury in hero.injuries],
            "horrors": sorted((r.horror, r.exposures, r.badge, r.fractured) for r in hero.horrors),
            "owed": sorted(hero.owed),
            "status": hero.status,
        }


@pytest.fixture
def table():
    return Table()


def random_harm(chance):
    """One command, whose dice are its own and do not depend on what came before."""
    kind = chance.choice(["wound"] * 6 + ["horror", "horror", "condition", "injury"])
    level = chance.choice(["minor", "moderate", "moderate", "severe", "severe", "critical"])
    condition = chance.choice([c.PRONE, c.CROUCHING, c.WEARY, c.BLEEDING, c.UNCONSCIOUS])
    survival = chance.choice([BLEEDING, STABLE])
    dread = chance.choice(["shaken", "shaken", "shaken", "unstable"])

    def deal(table, number):
        play = table.command(number)
        hero = table.hero
        if kind == "wound":
            trauma.record(play, hero, Wound(level=level, source=f"blow {number}"))
        elif kind == "condition":
            states.gain(play, hero, condition)
        elif kind == "injury":
            custom = injuries.Description(name=f"Scar {number}")
            injuries.inflict(play, hero, custom, immediate=False)
        else:
            # Two incidents at most, since a badge would spare the later tests.
            frighten(table, hero, dread, 1, incident=1 + number // 7)
        if RadTable.DEATH in hero.owed:
            rad.roll(table.command(number + 100, survival), hero, RadTable.DEATH)

    return deal


@pytest.mark.parametrize("seed", range(150))
def test_a_void_leaves_the_game_in_which_the_command_never_happened(seed):
    chance = random.Random(seed)
    harms = {number: random_harm(chance) for number in range(1, chance.randint(4, 14))}
    played = Table()
    for number, deal in harms.items():
        deal(played, number)
    for voided in chance.sample(sorted(harms), 2):
        played.void(voided)
        del harms[voided]
        without = Table()
        for number, deal in harms.items():
            deal(without, number)
        assert played.state() == without.state()


def test_bleeding_and_its_wounds_go_with_the_blow(table):
    table.hurt(1, "minor")
    table.hurt(2, "critical")
    table.roll(3, BLEEDING)
    table.pass_turns(4, 2 * table.play.tables.numbers.bleeding_rounds)
    assert body(table.hero) == ["minor", "critical", "minor", "minor"]
    table.void(2)
    assert (body(table.hero), table.conditions) == (["minor"], [])


def test_voiding_a_roll_alone_makes_it_owed_again(table):
    table.hurt(1, "critical")
    table.roll(2, STABLE)
    table.void(2)
    assert (table.hero.owed, table.conditions) == ([RadTable.DEATH], [])
    assert not table.hero.physical_trauma[0].permanent


def test_a_death_from_a_second_critical_stays_and_that_wound_takes_box_12(table):
    table.hurt(1, "critical")
    table.roll(2, STABLE)
    table.hurt(3, "critical")
    table.roll(4, DEAD)
    table.void(1)
    assert (table.hero.status, body(table.hero)) == (Status.DEAD, ["critical"])
    table.void(3)
    assert table.state() == Table().state()


def test_a_voided_death_gives_back_the_roll_and_the_conditions_that_it_ended(table):
    states.gain(table.command(1), table.hero, c.BLEEDING)
    table.hurt(2, "critical")
    table.hurt(3, "critical")
    table.roll(4, DEAD)
    table.void(2)
    assert (table.hero.alive, table.hero.owed) == (True, [RadTable.DEATH])
    assert table.conditions == ["bleeding"]


def test_a_death_by_two_cut_throats_takes_two_voids(table):
    for number in (1, 2):
        states.sustain(table.command(number), table.hero, c.FATAL_BLEEDING)
    table.pass_turns(3, table.play.tables.numbers.fatal_bleeding_rounds)
    table.void(1)
    assert table.hero.status is Status.DEAD
    table.void(2)
    assert (table.hero.status, table.hero.epitaph) == (Status.ALIVE, "")


@pytest.mark.parametrize(
    ("voided", "status", "wounds"), [(1, Status.ALIVE, []), (3, Status.DEAD, ["critical"])]
)
def test_marked_for_death_goes_with_the_blow_or_alone(table, voided, status, wounds):
    table.hurt(1, "critical")
    table.roll(2, DEAD)
    rad.mark_for_death(table.command(3), table.hero)
    rad.die(table.command(4), table.hero, rad.MARKED_FOR_DEATH)
    table.void(voided)
    assert (table.hero.status, body(table.hero)) == (status, wounds)
    assert (table.hero.marked_for_death, table.conditions) == (False, [])


def test_a_partly_healed_wound_goes_and_a_healed_one_frees_the_box_that_it_had(table):
    for number in (1, 2, 3):
        table.hurt(number, "severe")
    healing.mend(table.command(4), table.hero, "severe", None)
    healing.mend(table.command(5), table.hero, "severe", 1)
    table.void(2)
    assert (body(table.hero), table.hero.owed) == (["moderate", "severe"], [])
    table.void(1)
    assert body(table.hero) == ["severe"]


def test_a_lasting_hazards_later_wounds_go_with_it(table):
    fumes = Hazard(name="Fumes", physical=Level.MINOR)
    hazards.keep_exposed(table.command(1), table.hero, fumes)
    countdowns.pass_edge(table.command(2), [table.hero], Edge.ROUND_END)
    table.hurt(3, "moderate")
    assert body(table.hero) == ["minor", "moderate"]
    table.void(1)
    assert (body(table.hero), table.conditions) == (["moderate"], [])


def test_a_paused_attacks_wound_belongs_to_the_command_that_began_it(table):
    brute = table.add("Brute", "physical 3, armed combat 3, gear dagger")
    table.hero.defense = "ask"
    table.command(1)
    table.act(brute, "Melee Attack", table.hero, dice=(11, 7, 7))
    assert brute.pending
    resolve.take_default(table.command(2), brute)
    table.void(2)
    assert body(table.hero)
    table.void(1)
    assert body(table.hero) == []


@pytest.mark.parametrize("voided", [1, 3])
def test_a_death_that_the_gm_also_ruled_outlasts_one_void(table, voided):
    table.hurt(1, "critical")
    table.roll(2, DEAD)
    rad.set_status(table.command(3), table.hero, Status.DEAD)
    table.void(voided)
    assert table.hero.status is Status.DEAD


def test_a_badge_goes_with_any_of_its_three_exposures(table):
    for number in (1, 2, 3):
        table.command(number)
        frighten(table, table.hero, "shaken", 11)
    assert table.state()["horrors"] == [(2, 3, True, False)]
    table.void(1)
    assert table.state()["horrors"] == [(2, 2, False, False)]
