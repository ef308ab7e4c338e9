"""Calls to Discord, and the odds beside icepool."""

import time

from bot.rules import odds
from bot.rules.actions import planning
from bot.rules.model.order import Order
from tests.rules import icepool_model
from tests.rules.support import Game
from tests.rules.test_odds import AGAINST_BLADES, SOLDIER
from tests.tavern import open_tavern


async def discord_calls(folder):
    """How many calls it takes until an attack's card is in its thread."""
    async with open_tavern(folder / "calls.db") as tavern:
        await tavern.heroes()
        await tavern.scene("Kael", "Brom")
        before = len(tavern.env.http_requests)
        await tavern.ann("attack", target="Brom", action="strike")
        calls = tavern.env.http_requests[before:]
    return next(n for n, call in enumerate(calls, 1) if "Kael attacks" in str(call.json))


def _best_of(runs, work):
    def once():
        started = time.perf_counter()
        work()
        return (time.perf_counter() - started) * 1000

    return min(once() for _ in range(runs))


def odds_beside_icepool():
    """Milliseconds for each: a sword against a shield and armor, by wound level."""
    game = Game()
    kael, brom = game.add("Kael", "armed combat 2, sword"), game.add("Brom", SOLDIER)
    order = Order(action="strike", actor=kael.id, targets=[brom.id])
    return (
        _best_of(20, lambda: odds.of_action(planning.plan(game.play, order))),
        _best_of(20, lambda: icepool_model.melee_attack(2, 3, 2, 9, AGAINST_BLADES)),
    )
