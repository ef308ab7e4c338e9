"""The ready-made heroes and foes."""

import pytest

from bot.formats import statline
from bot.rules.core import equipment
from tests.rules.support import Game
from tests.tools import deadliness

CAST = statline.ready_made("heroes") | statline.starter_npcs()


@pytest.mark.parametrize("name", CAST)
def test_each_ready_made_character_can_be_built_and_wears_legal_armor(name):
    character = Game().add(name, CAST[name]["stats"])
    assert character.skills
    assert equipment.excess_layers(character) == []


def test_the_first_fight_is_clearly_survivable():
    record = deadliness.measure(*deadliness.FIRST_FIGHT, fights=100)
    assert record.wins >= 0.98
    assert record.deaths <= 0.06
