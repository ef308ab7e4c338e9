"""What falls in a chase stays where it fell."""

import pytest

from bot.rules.core import litter
from bot.rules.model.squares import Square
from bot.rules.rounds import chase
from tests.rules.actions.duel import refused
from tests.rules.placed import Field
from tests.rules.rounds.test_chase import Pursuit
from tests.rules.rounds.test_chase_routes import after_brom


def drop_sword(game, owner, at=None):
    litter.let_fall(game.play, owner, owner.weapons[0].name, at)


@pytest.mark.parametrize("rounds_before", [0, 2])
def test_it_can_be_picked_up_until_the_runner_has_run_on(rounds_before):
    game = Pursuit("speed 0, sword")
    for _ in range(rounds_before):
        game.run()
    drop_sword(game, game.kael)
    game.alone("Pick Up")
    assert game.kael.weapons
    drop_sword(game, game.kael)
    game.run()
    with refused("out of .* reach"):
        game.alone("Pick Up")
    chase.end(game.play, game.fight, "", None)
    game.alone("Pick Up")
    assert game.kael.weapons


def test_a_pursuer_can_take_what_the_quarry_dropped_once_there():
    game = Pursuit(brom="sword", gap=9)
    drop_sword(game, game.brom)
    with refused("out of .* reach"):
        game.alone("Pick Up")
    game.run()
    game.alone("Pick Up")
    assert game.kael.weapons


@pytest.mark.parametrize(("x", "rounds"), [(8, 0), (0, 1)])
def test_what_lay_on_open_ground_before_the_chase_is_no_nearer(x, rounds):
    field = Field("sword", apart=10)
    drop_sword(field, field.kael, Square(x, 0))
    after_brom(field)
    for _ in range(rounds):
        field.end_round()
    with refused("out of .* reach"):
        field.alone("Pick Up")
