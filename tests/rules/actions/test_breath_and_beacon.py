from bot.rules import scenes
from bot.rules.actions import menu
from bot.rules.model import conditions as c
from bot.rules.model.events import Nudged
from tests.rules.actions.duel import Duel
from tests.rules.placed import Field


def test_the_gm_is_told_when_30_seconds_of_breath_are_spent():
    duel, told = Duel(), []
    for _ in range(6):
        duel.alone("Underwater Swim")
        duel.next_turn()
        told.append(bool(duel.events(Nudged)))
        duel.next_turn()
    assert told == [False] * 5 + [True]


def test_a_swimmer_who_stops_treads_water_or_sinks():
    duel = Duel("speed 0")
    duel.give(duel.kael, c.SWIMMING)
    duel.next_turn()
    assert "treads water" in duel.said
    duel.next_turn()
    duel.kael.fighter.ap = 1
    duel.next_turn()
    assert "sinks" in duel.events(Nudged)[0].text


def test_treading_water_while_tied_takes_discipline():
    duel = Duel()
    duel.give(duel.kael, c.BOUND)
    duel.alone("Tread Water", 5)
    assert duel.checks[0].roll.label == "Discipline"


def strangling():
    duel = Duel()
    for kind in (c.UNCONSCIOUS, c.GRAPPLED, c.HOSTAGE):
        duel.give(duel.brom, kind, duel.kael if kind.link else None)
    duel.do("Execute", by_gm=True, option="Certain Death")
    return duel


def test_strangling_the_unconscious_takes_another_minute():
    duel = strangling()
    assert duel.brom.alive
    scenes.skip_ahead(duel.play, duel.brom)
    assert not duel.brom.alive


def test_strangling_ends_with_the_hold():
    duel = strangling()
    duel.do("Release")
    assert not duel.brom.has(c.STRANGLED)


def test_a_beacon_is_preferred_to_a_comparable_target_but_not_to_a_much_nearer_one():
    field = Field(apart=3, foes=[""])
    [beacon] = field.foes
    field.give(beacon, c.BEACON)
    for x, first in ((4, beacon), (20, field.brom)):
        field.put(beacon, x)
        assert menu.foes(field.play, field.kael)[0] is first
