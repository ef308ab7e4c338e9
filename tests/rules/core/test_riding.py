"""What a mount bears (A:315, 317), and what it does when it is frightened."""

import pytest

from bot.rules.core import bolting, distance, states
from bot.rules.harm import morale
from bot.rules.model import conditions as c
from bot.rules.model.order import Circumstances
from bot.rules.model.vocabulary import Pace
from tests.rules.actions.duel import refused
from tests.rules.placed import Field

HORSE = "large, four-legged, strength 5, speed 4"


def mounted():
    """Kael rides a horse that can carry 1,125 lb. Brom is 10 squares east."""
    field = Field(apart=10, allies=[HORSE])
    [horse] = field.allies
    horse.player = None
    states.mount(field.play, field.kael, horse)
    return field, horse


@pytest.mark.parametrize(("load", "speed"), [(0, 4), (111, 4), (112, 3), (400, 2)])
def test_a_rider_and_their_load_slow_a_mount_by_the_usual_tiers(load, speed):
    field, _ = mounted()
    field.kael.load = load
    field.settle()
    assert field.kael.mount.speed == speed


def test_a_heavily_loaded_mount_cannot_sprint():
    field, _ = mounted()
    field.kael.load = 400
    field.settle()
    with refused("too much"):
        field.alone(Pace.SPRINT.title())


def test_the_load_goes_with_the_rider():
    field, horse = mounted()
    field.alone("Dismount")
    assert horse.hauled == 0


def test_a_mount_that_fails_its_morale_runs_off_and_does_not_also_waver():
    field, horse = mounted()
    field.faces(2)
    morale.test(field.play, [horse], None, Circumstances())
    assert distance.feet(field.play, horse, field.kael) > 100
    assert "bolts" in field.said
    assert "waver" not in field.said
    assert "holds" not in field.said


def test_a_mount_that_is_pinned_throws_its_rider_and_stays():
    field, horse = mounted()
    field.give(horse, c.PINNED)
    start = horse.at
    bolting.bolt(field.play, horse)
    assert (horse.at, field.kael.mount) == (start, None)
