"""A chase's own movement meets interception (A:141, 202), and catching up is contact (A:281)."""

import pytest

from bot.rules.model import conditions as c
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import Square
from tests.rules.actions.duel import MISS, WIN
from tests.rules.placed import Field, Room
from tests.rules.rounds.test_chase import Pursuit
from tests.rules.rounds.test_chase_routes import after_brom

STREET = "#" * 20 + " #@...!" + "." * 13 + "# #" + "." * 18 + "# " + "#" * 20


def past_a_guard(order):
    """Brom flees east from F2, and a friend of Kael's stands beside the way, on I3."""
    room = Room(STREET, allies=[""])
    [guard] = room.allies
    room.put(guard, 8, 2)
    guard.interception = order
    after_brom(room).brom.runner.bound_for = Square(18, 1)
    return room, guard


@pytest.mark.parametrize(
    ("order", "state"),
    [
        (StandingOrder.TRIP, c.PRONE),
        (StandingOrder.GRAB, c.GRAPPLED),
        (StandingOrder.BLOCK, c.BLOCKED),
    ],
)
def test_a_guard_stops_a_quarry_where_it_enters_reach(order, state):
    room, _ = past_a_guard(order)
    room.end_round(*WIN)
    assert room.brom.at == (7, 1)
    assert room.brom.has(state)
    assert "covers 3 yd" in room.said


def test_a_guard_who_misses_lets_the_quarry_run_on():
    room, _ = past_a_guard(StandingOrder.ASK)
    room.end_round(*MISS)
    assert len(room.checks) == 1
    assert room.brom.at == (10, 1)


def test_a_pursuer_is_intercepted_too():
    room = Room(STREET, foes=[""])
    room.put(room.foes[0], 4, 2)
    room.foes[0].interception = StandingOrder.TRIP
    after_brom(room).end_round(*WIN)
    assert room.kael.at == (3, 1)
    assert room.kael.has(c.PRONE)


def test_nobody_is_made_to_give_up_hiding_unasked():
    room, guard = past_a_guard(StandingOrder.ASK)
    room.give(guard, c.HIDDEN)
    room.end_round()
    assert guard.has(c.HIDDEN)
    assert room.brom.at == (10, 1)


def test_a_quarry_who_pulls_out_of_reach_can_be_grabbed_for_free():
    game = Pursuit(brom="speed 1", gap=0)
    game.kael.interception = StandingOrder.GRAB
    game.run(*WIN)
    assert game.brom.has(c.GRAPPLED)
    assert game.fight.chase is None


def test_a_failed_interception_costs_the_pursuer_no_ground():
    game = Pursuit(brom="speed 1", gap=0)
    game.run(*MISS)
    assert game.gap == 14 - 9


@pytest.mark.parametrize(("kael", "gap"), [("speed 0", 0), ("speed 1", 5)])
def test_keeping_up_or_catching_up_draws_none(kael, gap):
    game = Pursuit(kael, gap=gap)
    game.run()
    assert (game.checks, game.gap) == ([], 0)


def test_on_open_ground_a_quarry_leaves_the_reach_of_one_who_stays_behind():
    field = Field(apart=10, allies=[""])
    field.put(field.allies[0], 10, 1)
    field.allies[0].interception = StandingOrder.TRIP
    after_brom(field).end_round(*WIN)
    assert field.brom.has(c.PRONE)
    assert field.brom.runner.ran == 0


def test_a_withdraw_covers_the_rounds_movement():
    game = Pursuit(brom="speed 1", gap=0)
    game.until(game.brom)
    game.reply("Withdraw", *WIN)
    game.run()
    assert (game.checks, game.gap) == ([], 14 - 9)
    assert not game.brom.has(c.DISENGAGED)
