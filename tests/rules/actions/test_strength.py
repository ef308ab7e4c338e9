"""Feats that ordinary people cannot attempt (A:513, 582, 592)."""

import pytest

from bot.rules.model import conditions as c
from bot.rules.model.bodies import Size
from tests.rules.actions.duel import MISS, Duel, refused


@pytest.mark.parametrize("action", ["Feat of Strength", "Wield Body"])
def test_it_takes_extraordinary_strength(action):
    duel = Duel("strength 2")
    duel.give(duel.brom, c.GRAPPLED, duel.kael)
    with refused("extraordinary Strength"):
        duel.do(action)
    duel.kael.attributes["strength"] = 3
    duel.do(action, *MISS)
    assert duel.checks


def test_only_what_can_be_carried_is_swung():
    duel = Duel("strength 0", foes=[""])
    [held] = duel.foes
    duel.give(held, c.GRAPPLED, duel.kael)
    with refused("weighs more"):
        duel.do("Swing Opponent")
    held.size = Size.SMALL
    duel.do("Swing Opponent", *MISS)
    assert duel.checks


def test_a_horse_is_too_heavy_to_wield():
    duel = Duel("strength 3", foes=["large, four-legged"])
    duel.give(duel.foes[0], c.UNCONSCIOUS)
    with refused("weighs more"):
        duel.act(duel.kael, "Wield Body", duel.brom, duel.foes[0])
