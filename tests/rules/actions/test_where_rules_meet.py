"""Rules that positions, armor or another rule bear on."""

import pytest

from bot.rules.actions import resolve
from bot.rules.actions.book.catalog import BOOK
from bot.rules.actions.parts.action import Action
from bot.rules.core import contests
from bot.rules.harm import injuries
from bot.rules.model import conditions as c
from bot.rules.model.conditions import Limbs
from bot.rules.model.dice import Term, total
from bot.rules.model.sheet import Injury, Prosthetic, Spell
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag
from tests.rules.actions.duel import MISS, WIN, Duel, refused, siege_train, wounds
from tests.rules.placed import Field, Room

WALLED = "..#.. @.#.! ..#.."
PILLAR = "....... @..#..! ......."


def test_an_action_that_does_not_declare_its_body_does_not_construct():
    with pytest.raises(TypeError, match="body"):
        Action("Wave", ap=1)


def test_a776_tied_hands_alone_are_no_execution_position():
    duel = Duel("knife")
    duel.give(duel.brom, c.BOUND, limbs=Limbs.HANDS)
    with refused("can still resist"):
        duel.do("Take Hostage")


def test_a772_nobody_is_executed_from_afar():
    field = Field("crossbow", apart=66)
    field.give(field.brom, c.UNCONSCIOUS)
    with refused("too far away for an execution"):
        field.do("Take Hostage")


def test_a774_full_plate_leaves_no_execution_position():
    duel = Duel("knife", "knight kit")
    duel.give(duel.brom, c.UNCONSCIOUS)
    with refused("armor covers every vital spot"):
        duel.do("Take Hostage")


RULED = [x for x in BOOK.actions if x.ruling and Tag.JUMPING not in x.tags]
"""A leap's ruling takes a gap, and is tried in test_falling_short.py."""


@pytest.mark.parametrize("action", RULED, ids=lambda x: x.label)
def test_an_unanswered_ruling_harms_nobody(action):
    duel = Duel("knife, exploding potion, favor 1")
    duel.fight.engines = siege_train()
    duel.give(duel.brom, c.GRAPPLED, duel.kael)
    duel.give(duel.brom, c.UNCONSCIOUS)
    duel.do("Take Hostage", weapon="unarmed")
    duel.do(action.name, *[2] * 8, force=True)
    assert duel.kael.pending.chooser is None
    while duel.kael.pending:
        resolve.take_default(duel.play, duel.kael)
    assert wounds(duel.brom) == []
    assert duel.brom.alive
    assert not duel.brom.has(c.STRANGLED, c.FATAL_BLEEDING)


@pytest.mark.parametrize(("action", "margin"), [("Grapple", 3), ("Slam", 3), ("Suffocate", 2)])
def test_a421_defensive_stance_counts_against_every_hold(action, margin):
    duel = Duel()
    duel.give(duel.brom, c.DEFENSIVE_STANCE)
    duel.do(action, 2, 5)
    assert duel.tn == 5 + margin + 2


@pytest.mark.parametrize(("paid", "bonus"), [(1, 0), (None, 0), (4, 2)])
def test_a88_help_with_a_4_ap_action_costs_4(paid, bonus):
    duel = Duel(allies=[""])
    duel.act(duel.kael, "Assist", duel.allies[0], amount=paid)
    duel.until(duel.allies[0])
    duel.act(duel.allies[0], "Search", dice=[5])
    assert duel.checks[0].roll.total == 5 + bonus


def test_a646_an_insulted_foe_is_spared_a_potion_at_his_square_too():
    field = Field("exploding potion, speed 3")
    field.do("Insult", *WIN)
    with refused("After that insult"):
        field.alone("Exploding Potion", to=field.brom.at)


@pytest.mark.parametrize(
    "action", ["Jump", "Climb", "Tackle", "Slam", "Reposition", "Bodyguard", "Brace"]
)
def test_a131_some_things_cannot_be_done_lying_down(action):
    duel = Duel()
    duel.give(duel.kael, c.PRONE)
    with refused("Prone.*Stand Up"):
        duel.do(action)


@pytest.mark.parametrize(("cost", "tn"), [(0, 6), (0.5, 4)])
def test_d751_a_plain_peg_leg_leaves_some_of_the_penalty(cost, tn):
    duel = Duel()
    lost = injuries.catalog()["Loss of Leg"]
    duel.kael.injuries.append(Injury(name=lost.name, pace=lost.pace, penalties=lost.penalties))
    duel.kael.prosthetics.append(Prosthetic(name="Leg", injury=lost.name, cost=cost))
    contest = contests.gather(duel.play, duel.kael, ("infantry_athletics",), [Term("base", 4)])
    assert total(contest.tn) == tn


def test_a1086_a_double_throw_takes_two_who_are_adjacent():
    field = Field("4 shuriken", apart=3, foes=[""])
    field.put(field.foes[0], -3)
    with refused("side by side"):
        field.act(field.kael, "Double Throw", field.brom, field.foes[0])
    field.put(field.foes[0], 3, 1)
    field.act(field.kael, "Double Throw", field.brom, field.foes[0], dice=[1, 1])
    assert len(field.checks) == 2


@pytest.mark.parametrize("said", ["close together", "spread out"])
@pytest.mark.parametrize(("second", "ap"), [((-10, 0), 5), ((10, 1), 4)])
def test_a1026_squares_decide_a_change_of_target(said, second, ap):
    field = Field("bow", apart=10, foes=[""])
    field.put(field.foes[0], *second)
    field.act(field.kael, "Rapid Fire", field.brom, field.foes[0], dice=[2, 2], option=said)
    assert field.kael.fighter.ap == 5 - ap


@pytest.mark.parametrize(("aimed", "lands"), [(Square(2, 0), (2, 0)), (None, (5, 0))])
def test_a572_a_thrower_may_choose_a_shorter_distance(aimed, lands):
    field = Field("strength 4")
    field.give(field.brom, c.GRAPPLED, field.kael)
    field.do("Throw Opponent", *WIN, 9, to=aimed)
    assert field.brom.at == lands


def test_a1006_a_turning_arrow_gets_round_a_pillar_but_not_through_a_wall():
    room = Room(PILLAR, "bow, speed 2")
    with refused("wall is in the way"):
        room.do("Shoot")
    room.do("Turning Arrow (Cover)", 2)
    assert room.tn == 4 + 6
    with refused("wall is in the way"):
        Room(WALLED, "bow, speed 2").do("Turning Arrow (Cover)")


@pytest.mark.parametrize("action", ["Cast", "Aim"])
def test_a_wall_stops_a_harmful_spell_and_an_aim(action):
    room = Room(WALLED)
    room.kael.spells = [Spell(name="Bolt", level="minor")]
    with refused("wall is in the way"):
        room.do(action)


def test_a1220_hiding_takes_an_obstacle_or_poor_visibility():
    bare = Room("@!")
    for place in (bare, Field()):
        with refused("plain view"):
            place.alone("Hide")
    bare.fight.situation = ["deep shadows"]
    for place in (bare, Room(WALLED)):
        place.alone("Hide", 8)
        assert place.kael.has(c.HIDDEN)


@pytest.mark.parametrize(("moves", "penalty"), [(False, 0), (True, 6)])
def test_a1224_not_drawing_fire_takes_a_move(moves, penalty):
    field = Field("cloak & dagger 3", "bow", apart=8)
    field.alone("Move Without Drawing Fire")
    if moves:
        field.go(field.kael, (0, 1))
    field.next_turn()
    field.reply("Shoot", *MISS)
    assert field.tn == 4 + penalty
