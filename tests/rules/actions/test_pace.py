"""One pace a round, whichever of the move and the blow came first."""

import pytest

from bot.rules.actions import destinations
from bot.rules.model import conditions as c
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase
from bot.text.refusal import Refusal
from tests.rules.actions.duel import MISS, Duel, refused
from tests.rules.placed import Field, Room

NIMBLE = "speed 8, bow, sword, athletics 1, cloak & dagger 3"
WAYS_TO_MOVE = (
    *("Walk", "Double-Time", "Sprint", "Careful Step", "Tactical Movement"),
    *("Move Without Drawing Fire", "Surface Swim"),
)


@pytest.mark.parametrize("setting", [Duel, Field])
@pytest.mark.parametrize("way", WAYS_TO_MOVE)
def test_a_shot_from_a_stand_closes_every_pace(setting, way):
    duel = setting(NIMBLE)
    duel.do("Shoot", 1)
    with refused("already attacked"):
        duel.alone(way)


@pytest.mark.parametrize("pace", [None, Pace.SPRINT])
def test_nobody_shoots_at_tn_4_and_then_moves_away(pace):
    field = Field(NIMBLE, apart=10)
    field.do("Shoot", 1)
    with refused("already attacked"):
        field.go(field.kael, None, pace=pace)


@pytest.mark.parametrize(("pace", "tn"), [(Pace.WALK, 5), (Pace.DOUBLE_TIME, 7), (Pace.SPRINT, 12)])
def test_a311_a_declared_pace_hinders_the_shot_and_then_carries_the_archer(pace, tn):
    field = Field(NIMBLE, apart=10)
    field.alone(pace.title())
    field.do("Shoot", 1)
    assert field.tn == tn
    ap = field.kael.fighter.ap
    field.go(field.kael, (-3, 0))
    assert (field.kael.at, field.kael.pace, field.kael.fighter.ap) == ((-3, 0), pace, ap)


@pytest.mark.parametrize("way", ["Sprint", "Tactical Movement"])
def test_a_blow_closes_only_the_paces_that_hinder_melee(way):
    duel = Duel(NIMBLE)
    duel.do("Strike", *MISS, weapon="Sword")
    with refused("already attacked"):
        duel.alone(way)
    duel.alone("Double-Time")


def test_the_next_turn_opens_every_pace_again():
    duel = Duel(NIMBLE)
    duel.do("Shoot", 1)
    duel.until(duel.kael)
    duel.alone("Sprint")
    assert duel.kael.has(c.SPRINTING)


def test_a_declared_sprint_closes_in_at_its_penalty():
    field = Field("speed 2, sword", apart=15)
    field.alone("Sprint")
    field.do("Strike", *MISS)
    assert (field.kael.at, field.tn) == ((14, 0), MISS[1] + 8)


@pytest.mark.parametrize(("to", "tn"), [(None, 4), (Square(-1, 0), 10)])
def test_a1224_not_drawing_fire_takes_a_move(to, tn):
    field = Field(NIMBLE, "bow", apart=10)
    field.alone("Move Without Drawing Fire", to=to)
    field.next_turn()
    field.reply("Shoot", 1)
    assert field.tn == tn


def test_a_sprint_that_goes_nowhere_makes_no_running_target():
    field = Field("", "bow", apart=10)
    field.alone("Sprint")
    field.next_turn()
    field.reply("Shoot", 1)
    assert field.tn == 4


def test_once_the_free_paces_are_spent_a_sprint_is_offered():
    field = Field(apart=24)
    field.go(field.kael, (5, 0))
    with pytest.raises(Refusal) as refusal:
        destinations.order_to(field.play, field.kael, field.brom)
    assert refusal.value.remedy.label == "Sprint 8 yd toward Brom"


def test_a128_a_careful_step_at_walk_9_covers_5_yards():
    field = Field("speed 1", apart=20)
    field.alone("Careful Step")
    assert "5 yd" in field.said
    field.go(field.kael, (3, 0))
    assert field.kael.at == (3, 0)
    with refused("cannot get there"):
        field.go(field.kael, (4, 0))


def test_a_swim_is_paid_for_once_and_goes_a_walks_distance():
    room = Room("@~~~~~~~!", "speed 1")
    room.go(room.kael, (1, 0))
    room.go(room.kael, (2, 0))
    room.go(room.kael, (4, 0))
    assert (room.kael.at, room.kael.fighter.ap) == ((4, 0), 2)
    with refused("cannot get there"):
        room.go(room.kael, (5, 0))


@pytest.mark.parametrize("setting", ["open", "map"])
def test_a_move_before_a_chase_is_part_of_that_rounds_ground(setting):
    field = Field(apart=20) if setting == "open" else Room(f"{'#' * 40} @{'.' * 19}!{'.' * 18}#")
    row = field.kael.at.y
    field.go(field.kael, (5, row))
    chase.start(field.play, field.fight, field.brom, None)
    chase.join(field.play, field.kael, 25)
    field.end_round()
    chase.end(field.play, field.fight, "", None)
    assert field.kael.at == (5, row)


def test_a_chase_that_ends_gives_no_second_move_to_a_held_turn():
    field = Field(apart=20)
    chase.start(field.play, field.fight, field.brom, None)
    chase.join(field.play, field.kael, 33)
    field.next_turn()
    field.act(field.brom, "Lay in Wait", note="a shout")
    chase.end(field.play, field.fight, "", None)
    field.act(field.brom, "Interrupt")
    with refused("cannot get there"):
        field.go(field.brom, (field.brom.at.x + 3, 0))


def test_someone_who_shot_from_a_stand_covers_no_ground_in_a_chase_begun_that_round():
    duel = Duel("bow")
    duel.do("Shoot", 1)
    chase.start(duel.play, duel.fight, duel.brom, None)
    chase.join(duel.play, duel.kael, 10)
    duel.until(duel.kael)
    assert duel.kael.runner.gap == 10 + 9


def test_a_runner_who_gets_up_and_shoots_from_a_stand_covers_no_ground():
    duel = Duel("bow")
    chase.start(duel.play, duel.fight, duel.brom, None)
    chase.join(duel.play, duel.kael, 10)
    duel.give(duel.kael, c.PRONE)
    duel.until(duel.kael)
    duel.alone("Stand Up")
    duel.do("Shoot", 1)
    duel.until(duel.kael)
    assert duel.kael.runner.gap == 10 + 9 + 9
