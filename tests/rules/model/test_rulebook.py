from dataclasses import replace

import pytest

from bot.rules.actions.book import melee
from bot.rules.actions.book.catalog import BOOK
from bot.rules.actions.parts.action import ONE, Action
from bot.rules.actions.parts.body import UNHANDED
from bot.rules.actions.parts.effects import inflict
from bot.rules.model import conditions as c
from bot.rules.model.tags import Tag, tags
from bot.views import reference
from tests.rules.actions.duel import MISS, Duel, refused

BLINDED = c.Kind(
    "Sand-Blind", "+3 TN in melee.", (c.Modifier(3, tags(Tag.MELEE)),), forbids=tags(Tag.SPRINT)
)
HOUSE = BOOK.extended(
    {"House": [Action("Kick Sand", ap=1, body=UNHANDED, then=(inflict(BLINDED),), targets=ONE)]},
    [BLINDED],
)


def test_an_added_action_and_condition_are_played_like_the_books():
    duel = Duel(in_scene=False)
    duel.play.rulebook = HOUSE
    duel.do("kick sand")
    duel.reply("strike", *MISS)
    assert duel.tn == 11 + 3
    with refused("rules out Sprint"):
        duel.reply("sprint")


def test_what_one_rulebook_adds_is_in_no_other():
    duel = Duel()
    assert reference.index(duel.play.tables, HOUSE).exact("Kick Sand")
    assert not reference.index(duel.play.tables, BOOK).exact("Kick Sand")
    assert BOOK.kind(BLINDED.id) is None
    with refused("No action matches"):
        duel.do("kick sand")


@pytest.mark.parametrize("more", [({"House": [melee.STRIKE]},), ({}, [c.Kind("prone", "")])])
def test_a_name_cannot_be_declared_twice(more):
    with pytest.raises(ValueError, match="are called"):
        BOOK.extended(*more)


def test_a_condition_keeps_its_id_under_a_new_label():
    assert replace(c.PRONE, label="Floored").id == "prone"
