"""A whole game, with no store."""

import random

import pytest

from bot.formats import statline
from bot.rules.game import Game
from bot.rules.model.order import Order
from bot.rules.model.sheet import Sheet
from bot.text.refusal import Refusal


def duel(seed):
    game = Game.new(random.Random(seed))
    for player, name, stats in ((1, "Kael", "armed combat 2, sword"), (None, "Thug", "club, bow")):
        sheet = Sheet(name=name)
        statline.apply(sheet, stats, game.play.tables)
        game.add(sheet, player)
    scene = game.start_scene("Duel", *game.play.characters.values())
    game.end_turn(scene)
    return game, scene


def state(game):
    records = (*game.play.characters.values(), *game.play.scenes.values())
    return [record.model_dump_json() for record in records]


def test_every_legal_order_is_accepted_and_trying_it_on_a_copy_changes_nothing():
    game, scene = duel(1)
    before, orders = state(game), list(game.legal_orders(*game.up(scene)))
    assert {"Strike", "Grapple", "Defensive Stance"} <= {order.action for order in orders}
    for order in orders:
        assert game.copy(random.Random(2)).apply(order) != []
    assert state(game) == before


def test_an_order_out_of_turn_is_neither_listed_nor_accepted():
    game, scene = duel(1)
    [up] = game.up(scene)
    [waiting] = [fighter for fighter in game.play.fighters(scene) if fighter is not up]
    assert "Strike" not in {order.action for order in game.legal_orders(waiting)}
    with pytest.raises(Refusal, match="turn"):
        game.apply(Order(action="Strike", actor=waiting.id, targets=[up.id]))


@pytest.mark.parametrize("seed", range(5))
def test_a_duel_is_fought_to_its_end_and_the_same_dice_give_the_same_one(seed):
    endings = []
    for game, scene in (duel(seed), duel(seed)):
        while not any(fighter.down for fighter in game.play.fighters(scene)):
            assert scene.round < 50
            [actor] = game.up(scene)
            if strike := next((x for x in game.legal_orders(actor) if x.action == "Strike"), None):
                game.apply(strike)
            else:
                game.end_turn(scene)
        endings.append(state(game))
    assert endings[0] == endings[1]
