"""Interception on entering, crossing and leaving reach, for every way of moving."""

import pytest

from bot.rules.actions import planning, resolve, travel
from bot.rules.core import fog
from bot.rules.model import conditions as c
from bot.rules.model.events import Began, Offered
from bot.rules.model.order import Order
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import Square
from tests.rules.actions.duel import MISS, WIN, refused
from tests.rules.placed import Field, Room

CORRIDOR = "######## #@.!...# ########"


class Loaded:
    """Dice that the table did not enter, as an interception on the way to an action rolls."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, a, b):
        return self.faces.pop(0)


def guarded(field, order, *faces):
    field.brom.interception = order
    field.play.dice = Loaded(*faces)
    return field


def interceptions(field):
    return [e.action for e in field.events(Began) if e.action.startswith("intercepting")]


def take_offer(field, label, *dice):
    order = next(offer.order for offer in field.events(Offered) if offer.label == label)
    field.faces(*dice)
    resolve.perform(field.play, order)


@pytest.mark.parametrize("order", [StandingOrder.ATTACK, StandingOrder.ASK])
def test_a141_closing_in_draws_an_attack_on_entry_with_no_prompt(order):
    field = guarded(Field("sword", "heavy spear", apart=5), order, *MISS)
    field.kael.defense = "ask"
    field.do("Strike", *MISS)
    assert interceptions(field) == ["intercepting attack"]
    assert (field.kael.at, field.offers, field.brom.pending) == ((4, 0), [], None)
    assert field.kael.fighter.ap == 3


def test_an_interception_can_be_saved_for_those_who_leave():
    field = guarded(Field("sword", "sword", apart=2), StandingOrder.LEAVING)
    field.do("Strike", *MISS)
    assert interceptions(field) == []
    field.go(field.kael, (-1, 0))
    assert "Intercepting Attack" in field.offers


@pytest.mark.parametrize("kind", [c.HIDDEN, c.FEIGNING, c.AIMING])
def test_a_player_loses_nothing_to_an_attack_that_nobody_asked_for(kind):
    field = guarded(Field("", "sword", apart=3), StandingOrder.ASK)
    field.give(field.brom, kind, field.kael if kind is c.AIMING else None)
    field.go(field.kael, (2, 0))
    assert field.brom.has(kind)


def test_moving_within_a_reach_crosses_it():
    field = guarded(Field("", "heavy spear", apart=2), StandingOrder.ATTACK, *MISS)
    field.go(field.kael, (1, 0))
    assert interceptions(field) == ["intercepting attack"]


@pytest.mark.parametrize(
    ("order", "kind"), [(StandingOrder.TRIP, c.PRONE), (StandingOrder.BLOCK, c.BLOCKED)]
)
def test_a_spearman_trips_and_blocks_at_the_spears_length(order, kind):
    field = guarded(Field("sword", "heavy spear", apart=5), order, *WIN)
    field.do("Strike")
    assert (field.kael.at, field.kael.has(kind), field.kael.fighter.ap) == ((3, 0), True, 5)


def test_a_spearman_grabs_at_arms_length():
    field = guarded(Field("", "heavy spear", apart=5), StandingOrder.GRAB, *WIN)
    field.go(field.kael, field.brom)
    assert (field.kael.at, field.kael.has(c.GRAPPLED)) == ((4, 0), True)


def test_a_spearman_is_offered_only_what_reaches_and_it_works():
    field = guarded(Field("", "heavy spear", apart=2), StandingOrder.ASK)
    field.go(field.kael, (-2, 0))
    assert "Intercepting Grab" not in field.offers
    take_offer(field, "Intercepting Block", *WIN)
    assert field.kael.has(c.BLOCKED)


def test_an_archer_intercepts_bare_handed_and_keeps_to_the_bow():
    field = guarded(Field("", "bow, sword"), StandingOrder.ATTACK, *MISS)
    field.brom.last_weapon = "Bow"
    field.go(field.kael, (-2, 0))
    assert (interceptions(field), field.brom.last_weapon) == (["intercepting attack"], "Bow")


def test_a_dive_out_of_melee_can_be_stopped():
    field = guarded(Field(), StandingOrder.GRAB, *WIN)
    field.alone("Dive for Cover")
    assert (field.kael.at, field.kael.has(c.GRAPPLED)) == ((0, 0), True)


def test_a_dive_waits_for_a_players_answer_and_is_paid_for_once():
    field = guarded(Field(), StandingOrder.ASK)
    field.alone("Dive for Cover")
    assert field.kael.at == (0, 0)
    take_offer(field, "Go on")
    assert (field.kael.at.x, field.kael.has(c.PRONE), field.kael.fighter.ap) == (-1, True, 3)


@pytest.mark.parametrize("action", ["Jump", "Parkour"])
def test_a_leap_into_reach_is_met_where_it_lands(action):
    room = guarded(Room("@v.!"), StandingOrder.TRIP, *WIN)
    room.alone(action, 11)
    assert (room.kael.at, room.kael.has(c.PRONE)) == ((2, 0), True)


def test_a_climb_out_is_met_at_the_rim():
    room = guarded(Room("@v.!"), StandingOrder.TRIP, *WIN)
    room.put(room.kael, 1)
    room.kael.fighter.height = 10
    room.alone("Climb", 11, to=Square(2, 0))
    assert (room.kael.at, room.kael.has(c.PRONE)) == ((2, 0), True)


def test_dragging_someone_past_a_foe_draws_an_interception():
    field = Field("strength 9, speed 3", foes=[""])
    field.put(field.foes[0], -3, 1)
    field.foes[0].interception = StandingOrder.TRIP
    field.do("Grapple", *WIN)
    field.go(field.kael, (-3, 0), *WIN)
    assert (field.kael.at, field.kael.has(c.PRONE)) == ((-2, 0), True)


@pytest.mark.parametrize(("dice", "end"), [(WIN, (2, 1)), (MISS, (5, 1))])
def test_passing_a_foe_in_a_corridor_is_a_contest(dice, end):
    room = guarded(Room(CORRIDOR), StandingOrder.ATTACK, *dice)
    room.go(room.kael, (5, 1))
    assert (interceptions(room), room.kael.at) == (["intercepting block"], end)


def test_a_block_in_a_corridor_holds_for_the_turn():
    room = guarded(Room(CORRIDOR), StandingOrder.ATTACK, *WIN)
    room.go(room.kael, (5, 1))
    with refused("no way"):
        room.go(room.kael, (5, 1))


def test_a_prone_foe_cannot_bar_a_corridor():
    room = guarded(Room(CORRIDOR), StandingOrder.BLOCK, *MISS)
    room.give(room.brom, c.PRONE)
    room.go(room.kael, (5, 1))
    assert (interceptions(room), room.kael.at) == (["intercepting attack"], (5, 1))


def test_a190_a_won_withdraw_passes_a_foe_in_a_corridor():
    room = guarded(Room(CORRIDOR), StandingOrder.BLOCK)
    room.put(room.kael, 2, 1)
    room.alone("Withdraw", *WIN)
    room.go(room.kael, (5, 1))
    assert (interceptions(room), room.kael.at) == ([], (5, 1))


@pytest.mark.parametrize("is_npc", [True, False])
def test_someone_hidden_ambushes_a_passer_by_who_was_not_warned_of_an_npc(is_npc):
    field = guarded(Field("", "club"), StandingOrder.ATTACK, 2)
    field.put(field.brom, 3, 1)
    field.brom.player = None if is_npc else 2
    field.give(field.brom, c.HIDDEN)
    order = Order(action="Double-Time", actor=field.kael.id, to=Square(5, 0))
    assert bool(travel.foreseen(planning.plan(field.play, order))) is not is_npc
    field.go(field.kael, (5, 0))
    assert interceptions(field) == ["intercepting attack"]
    assert not field.brom.has(c.HIDDEN)


def test_a_foe_who_comes_into_sight_on_the_way_stops_the_move_for_a_warning():
    grid = "######### #@.###### ##.###### ##......# #####!### #########"
    room = guarded(Room(grid, "speed 4", foggy=True), StandingOrder.ATTACK, *MISS)
    room.put(room.brom, 6, 3)
    fog.lift(room.play, room.fight)
    room.go(room.kael, (5, 3), pace=c.PACE_OF[c.DOUBLE_TIME])
    assert (interceptions(room), room.offers) == ([], ["Go on"])
    take_offer(room, "Go on")
    assert (interceptions(room), room.kael.at) == (["intercepting attack"], (5, 3))


@pytest.mark.parametrize("order", [StandingOrder.TRIP, StandingOrder.GRAB, StandingOrder.BLOCK])
def test_a_mover_who_is_stopped_among_friends_shares_no_square(order):
    field = guarded(Field(allies=["", "", ""]), order, *WIN)
    field.put(field.brom, 3, 1)
    for x, ally in enumerate(field.allies, 2):
        field.put(ally, x)
    field.go(field.kael, (5, 0))
    assert field.kael.at.steps_to(field.brom.at) == 1
    assert len({fighter.at for fighter in field.play.fighters(field.fight)}) == 5


def test_nobody_ends_on_the_square_of_someone_hidden():
    field = Field(apart=2)
    field.brom.player = None
    field.give(field.brom, c.HIDDEN)
    field.go(field.kael, (2, 0))
    assert field.kael.at == (2, 0) != field.brom.at
