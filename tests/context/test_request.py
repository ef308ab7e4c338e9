import re
from pathlib import Path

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


def test_every_request_declares_who_may_send_it():
    bases = {base for kind in KINDS.values() for base in kind.__mro__[1:]}
    sent = [kind for kind in KINDS.values() if kind not in bases and issubclass(kind, Request)]
    assert len(sent) > 100
    undeclared = [
        kind.__name__
        for kind in sent
        if not any("sender" in vars(base) for base in kind.__mro__ if base is not Request)
    ]
    assert undeclared == []


def test_no_request_runs_another():
    sources = Path(undo.__file__).parent.rglob("*.py")
    calls = re.compile(r"(?<!super\(\))\.run\(ctx")
    assert [path.name for path in sources if calls.search(path.read_text("utf-8"))] == []
