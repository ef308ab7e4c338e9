import pytest

from bot.rules.model import conditions as c
from bot.rules.model.events import Moved
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Pace, RadTable
from bot.rules.rounds import chase
from bot.text.refusal import Refusal
from tests.rules.actions.duel import MISS, WIN, refused, wounds
from tests.rules.placed import Field


@pytest.mark.parametrize(("name", "square"), [("A1", (0, 0)), ("c3", (2, 2)), ("AA10", (26, 9))])
def test_squares_are_named_as_in_a_spreadsheet(name, square):
    assert Square.named(name) == square
    assert Square(*square).name == name.upper()


@pytest.mark.parametrize(
    ("apart", "pace"), [(1, Pace.STILL), (4, Pace.WALK), (6, Pace.DOUBLE_TIME)]
)
def test_an_attack_closes_in_at_the_slowest_free_pace(apart, pace):
    field = Field("sword", apart=apart)
    field.do("Strike", *MISS)
    assert (field.kael.pace, field.kael.at.x, field.kael.fighter.ap) == (pace, apart - 1, 3)


@pytest.mark.parametrize(("apart", "offer"), [(10, "Sprint to Brom"), (30, "8 yd toward Brom")])
def test_an_attack_that_is_too_far_offers_what_is_possible(apart, offer):
    with pytest.raises(Refusal, match="out of reach") as refusal:
        Field("sword", apart=apart).do("Strike")
    assert offer in refusal.value.remedy.label


def test_a_long_spear_reaches_10_ft_and_a_sword_the_diagonal():
    spear, sword = Field("heavy spear", apart=2), Field("sword")
    sword.put(sword.brom, 1, 1)
    for field in (spear, sword):
        field.do("Strike", *MISS)
        assert field.kael.at == (0, 0)


def test_a_paces_yards_are_spent_around_actions():
    field = Field("sword", apart=3)
    field.do("Strike", *MISS)
    field.go(field.kael, (-1, 0))
    assert field.kael.pace is Pace.DOUBLE_TIME
    with refused("cannot get there"):
        field.go(field.kael, (-2, 0))


def test_a_shot_fixes_the_pace_that_it_was_judged_by():
    field = Field("bow", apart=10)
    field.go(field.kael, (1, 0))
    field.do("Shoot", 1)
    with refused("cannot get there"):
        field.go(field.kael, (5, 0))


@pytest.mark.parametrize(("apart", "tn"), [(23, 4), (24, 5), (36, 5), (37, 7), (72, 7)])
def test_a_bows_range_band_follows_from_the_distance(apart, tn):
    field = Field("bow", apart=apart)
    field.do("Shoot", 1)
    assert field.tn == tn


def test_nothing_is_shot_past_long_range():
    with refused("carries 120"):
        Field("bow", apart=73).do("Shoot")


def test_a1061_elias_gets_his_range_and_his_running_target_from_the_ground():
    field = Field("bow", apart=20)
    field.next_turn()
    field.go(field.brom, (30, 0), pace=Pace.SPRINT)
    field.next_turn()
    field.do("Shoot", 1, situation=["partial cover", "wind", "poor light", "imminent threat"])
    assert (field.yards(), field.tn) == (50, 13)


def test_a1141_mateos_potion_lands_4_yards_to_the_left_and_catches_two_goblins():
    field = Field("exploding potion, reflexes 2, throwing weapons 2", apart=6, foes=["", "", ""])
    field.put(field.brom, 6, 4)
    left, other, far = field.foes
    for goblin, y in ((left, -2), (other, -3), (far, 9)):
        field.put(goblin, 6, y)
    altar = {"to": Square(6, 0), "situation": ["heavy cover"]}
    field.alone("Exploding Potion", 3, 9, 2, 5, 2, 5, **altar)
    assert field.tn == 11
    assert "4 yd" in field.said
    assert [wounds(one) for one in (left, other, far)] == [["critical"], ["critical"], []]
    assert left.owed == other.owed == [RadTable.DEATH]


def test_a_blast_weakens_with_distance():
    field = Field("exploding potion", apart=10, foes=[""])
    field.put(field.foes[0], 13)
    field.do("Exploding Potion", 11, 2, 5, 2, 5)
    assert (wounds(field.brom), wounds(field.foes[0])) == (["critical"], ["severe"])
    assert field.tns[1:] == [12, 10]


def test_a_volley_suppresses_an_area():
    field = Field("bow", apart=15, foes=["", ""])
    field.put(field.foes[0], 16)
    field.put(field.foes[1], 25)
    field.do("Suppressing Volley", *[9] * 4)
    assert [x.has(c.HEAVY_SUPPRESSION) for x in (field.brom, *field.foes)] == [True, True, False]


def test_push_back_really_moves_them_and_stops_at_whoever_is_behind():
    field = Field(foes=[""])
    field.put(field.foes[0], 4)
    field.do("Push Back", *WIN)
    assert field.brom.at == (3, 0)


def test_a_disarmed_weapon_lies_where_it_fell_and_is_fetched_from_there():
    field = Field("", "sword")
    field.do("Disarm", 7, 2)
    assert field.fight.lying[0].at == (4, 0)
    field.next_turn()
    field.act(field.brom, "Pick Up")
    assert (field.brom.at, field.brom.held_weapon.name) == ((3, 0), "Sword")


def test_grapplers_move_together():
    field = Field("strength 10")
    field.do("Grapple", *WIN)
    field.go(field.kael, (-3, 0))
    assert (field.brom.at, field.brom.has(c.GRAPPLED)) == ((-2, 0), True)


def test_a_guard_ends_when_the_two_part():
    field = Field(apart=9, allies=[""])
    field.put(field.allies[0], 0, 1)
    field.act(field.kael, "Bodyguard", field.allies[0])
    field.go(field.kael, (1, 0))
    assert field.kael.has(c.BODYGUARD)
    field.go(field.kael, (3, 0))
    assert not field.kael.has(c.BODYGUARD)


def test_a_cry_carries_30_yards():
    field = Field(apart=18, foes=[""])
    field.put(field.foes[0], 19)
    field.alone("Battle Cry", *WIN)
    assert (wounds(field.brom), wounds(field.foes[0])) == (["shaken"], [])


def leaving(order, *dice):
    field = Field("", "club")
    field.brom.interception = order
    field.go(field.kael, (-3, 0), *dice)
    return field


def test_leaving_a_foes_reach_draws_their_standing_order_once():
    field = leaving(StandingOrder.ATTACK, 6, 6, 5)
    assert (wounds(field.kael), field.kael.at) == (["minor"], (-3, 0))
    assert field.brom.has(c.INTERCEPTED)


def test_a_block_really_blocks():
    field = leaving(StandingOrder.BLOCK, *WIN)
    assert field.kael.at == (0, 0)
    with refused("no farther"):
        field.go(field.kael, (-3, 0))


def test_a_player_is_asked_and_the_move_waits():
    field = leaving(None)
    assert (field.kael.at, field.events(Moved)) == ((0, 0), [])
    assert {"Intercepting Block", "Go on"} <= set(field.offers)


def test_passing_through_a_reach_stops_the_move_where_it_enters():
    field = Field(apart=2)
    field.put(field.brom, 2, 1)
    field.brom.interception = StandingOrder.TRIP
    field.go(field.kael, (5, 0), *WIN)
    assert (field.kael.at.x, field.kael.has(c.PRONE)) == (1, True)


def test_a_withdrawal_draws_no_interception():
    field = Field("", "club")
    field.brom.interception = StandingOrder.ATTACK
    field.alone("Withdraw", *WIN)
    field.go(field.kael, (-3, 0))
    assert (field.kael.at, field.checks) == ((-3, 0), [])


def test_a_hidden_fighter_bends_no_route():
    ends = set()
    for y in (0, 5):
        field = Field(apart=20, foes=[""])
        field.foes[0].player, field.foes[0].hidden = None, True
        field.put(field.foes[0], 2, y)
        field.go(field.kael, (3, 0))
        ends.add((field.kael.at, field.kael.fighter.stride.feet))
    assert ends == {((3, 0), 15)}


def test_a_chase_returns_its_runners_to_the_ground_as_far_apart_as_it_left_them():
    field = Field("speed 1", apart=12)
    chase.start(field.play, field.fight, field.brom, None)
    chase.join(field.play, field.kael, 20)
    field.end_round()
    chase.end(field.play, field.fight, "", None)
    assert field.yards() == 20 + 9 - 14
