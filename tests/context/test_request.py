import pytest

from bot.context.request import Request
from bot.store.offer import KINDS, Offer
from bot.usecases import undo
from bot.usecases.harm import Kill
from bot.usecases.rad import RollOwed


def test_a_second_request_of_the_same_name_is_an_error():
    with pytest.raises(TypeError, match="already has a request called Undo"):

        class Undo(Request):
            pass

    assert KINDS["Undo"] is undo.Undo


def test_a_button_keeps_an_id_apart_from_a_name_that_is_a_number():
    assert Offer.of("Go", Kill(target=[12])).request.target == [12]
    assert Offer.of("Go", Kill(target="12")).request.target == "12"


def test_a_button_from_format_1_names_its_characters_by_id():
    assert Offer("Go", "RollOwed", {"character": "#3"}).request == RollOwed(character=3)
    assert Offer("Go", "Kill", {"target": "#3,#5"}).request == Kill(target=[3, 5])
