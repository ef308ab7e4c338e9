"""The figure on a Medical Record."""

from unittest.mock import Mock

import pytest

from bot.rules.model.bodies import Body
from bot.rules.model.vocabulary import Location
from bot.ui.pictures import figure, palette
from bot.views.medical_record import Cover


@pytest.mark.parametrize("body", list(Body))
def test_a_hide_all_over_leaves_no_flesh_bare(body):
    canvas = Mock()
    armored = Mock(armor=Cover.ARMORED, shield=Cover.BARE, wounds=[])
    figure.draw(canvas, (0, 0), body, dict.fromkeys(Location, armored))
    fills = {call.args[1] for call in canvas.shape.call_args_list}
    assert palette.STEEL in fills
    assert palette.FLESH not in fills
