import pytest

from bot.rules import scenes
from bot.rules.model import conditions as c
from bot.rules.model.squares import Square
from bot.rules.rounds import downtime
from tests.rules.actions.duel import Duel, refused
from tests.rules.placed import Room


def rounds_until(duel, is_over):
    for count in range(1, 80):
        duel.faces()
        scenes.end_round(duel.play, duel.fight)
        if is_over():
            return count
    return None


@pytest.mark.parametrize(("skill", "seconds"), [(0, 30), (1, 60), (2, 120)])
def test_a_breath_runs_out_into_a_slow_choke_and_then_death(skill, seconds):
    duel = Duel(f"swimming {skill}")
    kael = duel.kael
    duel.alone("Underwater Swim")
    assert rounds_until(duel, lambda: kael.has(c.OUT_OF_BREATH)) == 1 + seconds // 6
    assert rounds_until(duel, lambda: kael.has(c.UNCONSCIOUS)) == 9
    rounds_until(duel, lambda: not kael.alive)
    assert duel.fight.round == 1 + seconds // 6 + 9 + 10


def test_swimming_on_under_the_water_gives_no_new_breath_and_coming_up_does():
    duel = Duel()
    duel.alone("Underwater Swim")
    rounds_until(duel, lambda: duel.kael.has(c.OUT_OF_BREATH))
    duel.alone("Underwater Swim")
    assert not duel.kael.has(c.HOLDING_BREATH)
    duel.alone("Surface Swim")
    assert not duel.kael.has(c.OUT_OF_BREATH, c.UNDERWATER)


def test_one_who_sinks_holds_their_breath():
    duel = Duel()
    duel.give(duel.kael, c.SWIMMING)
    duel.kael.fighter.ap = 0
    duel.next_turn()
    assert duel.kael.has(c.UNDERWATER)
    assert duel.kael.has(c.HOLDING_BREATH)


def senseless(duel):
    duel.give(duel.brom, c.SWIMMING)
    duel.give(duel.brom, c.UNCONSCIOUS)
    duel.until(duel.kael)
    assert duel.brom.has(c.DROWNING)
    return duel


def test_the_senseless_drown_and_neither_a_scenes_end_nor_time_saves_them():
    duel = senseless(Duel())
    scenes.end(duel.play, duel.fight)
    with refused("is drowning"):
        downtime.pass_hours(duel.play, [duel.brom], 1)
    scenes.skip_ahead(duel.play, duel.brom)
    assert not duel.brom.alive


def test_what_breathes_water_does_not_drown():
    duel = Duel()
    for kind in (c.WATER_BREATHING, c.UNDERWATER, c.UNCONSCIOUS):
        duel.give(duel.brom, kind)
    assert rounds_until(duel, lambda: downtime.mortal_danger(duel.brom)) is None


def test_a_rescue_from_dry_land_pulls_them_out():
    room = Room(".@~!")
    room.brom.fighter.at = Square(2, 0)
    senseless(room).do("Rescue")
    assert not room.ground.is_water(room.brom.at)
    assert not room.brom.swims
    assert downtime.mortal_danger(room.brom) is None


def test_a_swimmer_holds_them_afloat_and_tows_them_ashore():
    room = Room("@~~~~~! .~~~~~.")
    room.put(room.kael, 3)
    room.put(room.brom, 4)
    room.give(room.kael, c.SWIMMING)
    senseless(room).do("Rescue")
    room.until(room.kael)
    assert downtime.mortal_danger(room.brom) is None
    room.go(room.kael, (1, 0))
    room.until(room.kael)
    assert room.brom.at == Square(2, 0)
    room.do("Rescue")
    assert not room.brom.swims
