"""Light, darkness, smoke and fire. The numbers are the book's, or the stock stand-ins."""

import random

import numpy as np
import pytest

from bot.formats import map_files, statline
from bot.rules import scenes
from bot.rules.actions import planning, resolve
from bot.rules.core import flames, fog, sight, states, visibility
from bot.rules.ground import lighting
from bot.rules.harm import lingering
from bot.rules.model import conditions as c
from bot.rules.model import limits, situations
from bot.rules.model.belongings import Item
from bot.rules.model.dice import total
from bot.rules.model.light import Lamp, Light, Lingering, Sight
from bot.rules.model.maps import DoorState
from bot.rules.model.order import Order
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import DamageType, Level
from bot.rules.rounds import battle_map, chase, downtime, painted_light
from bot.text.refusal import Refusal
from tests.formats.maps import universal_vtt
from tests.rules.actions.duel import Duel
from tests.rules.placed import Field, Room

DARK = ["total darkness"]
CORRIDOR = f"@{'.' * 11}! {'.' * 13} {'.' * 13}"


def tn(duel, action, *, by=None, aimed=True, **more):
    actor = by or duel.kael
    target = duel.brom if actor is duel.kael else duel.kael
    order = Order(action=action, actor=actor.id, targets=[target.id] * aimed, **more)
    act = planning.plan(duel.play, order)
    return total(act.action.test.contest(act).tn)


def give_a_light(duel, who, name="Torch", count=1):
    who.items.append(Item(name=name, count=count))
    resolve.perform(duel.play, Order(action="Light", actor=who.id, force=True))
    fog.lift(duel.play, duel.fight)


def night(grid=CORRIDOR, kael="bow", brom="bow", **more):
    room = Room(grid, kael, brom, **more)
    room.fight.situation = DARK
    fog.lift(room.play, room.fight)
    return room


def seen_along(room, row=0):
    return [sight.of_square(room.play, room.kael, Square(x, row)) for x in range(13)]


@pytest.mark.parametrize("is_given", [False, True])
@pytest.mark.parametrize(
    ("light", "shot", "search", "hide"),
    [
        ("good light", 4, 4, 4),
        ("poor light", 6, 6, 3),
        ("dim light", 6, 6, 3),
        ("deep shadows", 6, 6, 2),
        ("total darkness", 8, 8, 1),
    ],
)
def test_light_hinders_who_must_see_and_helps_who_hides(light, shot, search, hide, is_given):
    duel = Duel("bow")
    duel.fight.situation = [] if is_given else [light]
    given = {"situation": [light] * is_given}
    assert tn(duel, "Shoot", **given) == shot
    assert tn(duel, "Search", aimed=False, **given) == search
    assert tn(duel, "Hide", aimed=False, **given) == hide


@pytest.mark.parametrize("action", ["Strike", "Grapple", "Trip"])
def test_melee_is_harder_in_the_dark_and_not_in_dim_light(action):
    duel = Duel("sword")
    by_day = tn(duel, action)
    duel.fight.situation = ["dim light"]
    assert tn(duel, action) == by_day
    duel.fight.situation = DARK
    assert tn(duel, action) == by_day + 4


def test_darkness_that_is_given_for_a_climb_makes_it_harder():
    duel = Duel()
    by_day = tn(duel, "Climb", aimed=False, tn=6)
    assert tn(duel, "Climb", aimed=False, tn=6, situation=DARK) == by_day + 4


def test_a_hiders_situation_does_not_reach_a_search():
    duel = Duel()
    duel.fight.situation = ["open ground"]
    assert tn(duel, "Search", aimed=False) == 4
    assert tn(duel, "Hide", aimed=False) == 7


def test_the_dark_does_not_loosen_a_rope():
    duel = Duel()
    states.gain(duel.play, duel.kael, c.BOUND, amount=8)
    duel.fight.situation = DARK
    assert tn(duel, "Escape Restraints", aimed=False) == 8


def test_one_light_replaces_another():
    assert situations.added(["wind", *DARK], ["good light"]) == ["wind", "good light"]
    assert situations.added(["poor light"], DARK) == DARK


def test_with_no_squares_a_torch_or_night_eyes_undo_the_dark():
    duel = Duel("bow, sees in the dark", "bow")
    duel.fight.situation = DARK
    assert (tn(duel, "Shoot"), tn(duel, "Shoot", by=duel.brom)) == (4, 8)
    assert tn(duel, "Hide", by=duel.brom, aimed=False) == 4
    give_a_light(duel, duel.kael)
    assert tn(duel, "Shoot", by=duel.brom) == 4


@pytest.mark.parametrize(("apart", "wanted"), [(4, 4), (5, 6), (8, 6), (9, 8)])
def test_on_open_ground_a_torch_lights_by_distance(apart, wanted):
    field = Field("bow", "bow", apart=apart)
    field.fight.situation = DARK
    give_a_light(field, field.kael)
    assert tn(field, "Shoot") == wanted
    assert tn(field, "Shoot", by=field.brom) == 4


def test_in_the_dark_only_the_next_square_is_made_out():
    assert seen_along(night()) == [Sight.OUTLINE] * 2 + [Sight.NOTHING] * 11


def test_a_torch_lights_twenty_feet_and_dimly_twenty_more():
    room = night()
    give_a_light(room, room.kael)
    assert seen_along(room) == [Sight.CLEAR] * 5 + [Sight.DIM] * 4 + [Sight.NOTHING] * 4


@pytest.mark.parametrize("foggy", [False, True])
def test_a_foe_in_the_dark_is_out_of_sight_until_he_lights_a_torch(foggy):
    room = night(foggy=foggy)
    assert room.brom.offstage
    give_a_light(room, room.brom)
    assert not room.brom.offstage


def test_a_foe_cannot_shoot_what_he_cannot_see():
    room = night()
    shot = Order(action="Shoot", actor=room.brom.id, targets=[room.kael.id])
    act = planning.plan(room.play, shot)
    assert "lost in darkness" in next(planning.unmet_needs(act)).text
    room.brom.sees_in_dark = True
    assert not list(planning.unmet_needs(act))


def test_light_stops_at_a_shut_door_and_passes_a_window():
    room = night("####### #@.+.!# #######")
    room.fight.map.lamps = [Lamp(at=Square(5, 1), feet=40)]
    assert sight.light_on(room.play, room.fight, Square(1, 1)) is Light.DARK
    battle_map.set_door(room.play, room.fight, 0, DoorState.WINDOW)
    assert sight.light_on(room.play, room.fight, Square(1, 1)) is Light.GOOD


def test_smoke_hides_what_is_in_it_and_beyond_it_even_from_night_eyes():
    room = Room(CORRIDOR, "darkvision")
    painted_light.add_patch(room.play, room.fight, (Square(4, 0), Square(5, 2)), Lingering.SMOKE)
    assert seen_along(room) == [Sight.CLEAR] * 4 + [Sight.NOTHING] * 9
    for _ in range(3):
        assert room.brom.offstage
        room.end_round()
    fog.lift(room.play, room.fight)
    assert not room.brom.offstage


def test_fire_shines_and_burns_whoever_stays_in_it():
    room = night()
    painted_light.add_patch(room.play, room.fight, (room.brom.at, room.brom.at), Lingering.FIRE)
    assert not room.brom.offstage
    for _ in range(4):
        room.end_round()
    burns = [(wound.level, wound.type) for wound in room.brom.physical_trauma]
    assert burns == [(Level.MINOR, DamageType.FIRE)] * 3
    assert not room.kael.physical_trauma


@pytest.mark.parametrize(
    ("vessel", "kind", "wounds"), [("firepot", "fire", True), ("smoke vessel", "smoke", False)]
)
def test_a_vessel_leaves_its_patch_where_it_lands(vessel, kind, wounds):
    field = Field(vessel, apart=3)
    field.do("Exploding Potion", 11, *[2] * 6 * wounds)
    [patch] = field.fight.patches
    assert (patch.kind, patch.squares[0], patch.rounds) == (kind, field.brom.at, 3)
    assert bool(field.brom.physical_trauma) is wounds


def test_the_oldest_patch_gives_way():
    field = Field()
    for x in range(limits.PATCHES + 1):
        lingering.burst(field.play, field.fight, Lingering.SMOKE, (x, 9))
    assert [patch.squares[0].x for patch in field.fight.patches] == [*range(1, limits.PATCHES + 1)]


def test_a_dropped_torch_shines_where_it_lies_and_the_spares_stay_unlit():
    room = night()
    give_a_light(room, room.kael, count=3)
    room.alone("Drop")
    room.put(room.kael, 11)
    assert [(item.count, item.is_lit) for item in room.kael.items] == [(2, False)]
    assert seen_along(room)[:9] == [Sight.CLEAR] * 5 + [Sight.DIM] * 4
    room.put(room.kael, 0)
    room.alone("Pick Up")
    assert [(item.count, item.is_lit) for item in room.kael.items] == [(3, True)]
    assert "Torch" in room.kael.held.values()


def test_a_torch_that_must_leave_the_hand_is_set_down():
    room = night()
    give_a_light(room, room.kael)
    room.alone("Draw", weapon="bow")
    flames.tend(room.play)
    assert [(x.item.is_lit, x.at) for x in room.fight.lying] == [(True, room.kael.at)]


def test_a_torch_lasts_an_hour_and_a_lantern_six():
    duel = Duel()
    give_a_light(duel, duel.kael, "Torches", 2)
    give_a_light(duel, duel.brom, "Hooded Lantern")
    scenes.end_round(duel.play, duel.fight)
    assert flames.seconds_left(duel.kael.items[0], duel.play.tables) == 3594
    downtime.pass_hours(duel.play, [duel.kael, duel.brom], 1)
    assert [(item.count, item.is_lit) for item in duel.kael.items] == [(1, False)]
    assert duel.brom.items[0].is_lit
    downtime.pass_hours(duel.play, [duel.kael, duel.brom], 5)
    assert [(item.count, item.is_lit) for item in duel.brom.items] == [(1, False)]


@pytest.mark.parametrize("action", ["Put Out", "Stow"])
def test_a_torch_that_is_out_does_not_burn_down(action):
    duel = Duel()
    give_a_light(duel, duel.kael)
    duel.alone(action, option="torch")
    flames.tend(duel.play)
    downtime.pass_hours(duel.play, [duel.kael], 8)
    assert [(item.count, item.is_lit) for item in duel.kael.items] == [(1, False)]


def test_a_search_finds_a_hider_in_dim_light_less_easily():
    for face, is_found in ((7, False), (8, True)):
        room = night("@.....!......")
        give_a_light(room, room.kael)
        room.kael.fighter.ap = 4
        states.gain(room.play, room.brom, c.HIDDEN, amount=6)
        room.alone("Search", face)
        assert room.brom.has(c.HIDDEN) is not is_found


def test_the_dark_is_somewhere_to_hide_but_not_with_a_torch():
    room = night("@.!..........")
    room.brom.player = 2
    room.brom.side = "enemies"
    hide = Order(action="Hide", actor=room.kael.id)
    assert not list(planning.unmet_needs(planning.plan(room.play, hide)))
    give_a_light(room, room.kael)
    assert "plain view" in next(planning.unmet_needs(planning.plan(room.play, hide))).text


def test_a_chase_sees_as_far_as_the_light_allows():
    duel = Duel()
    chase.start(duel.play, duel.fight, duel.brom, 60)
    chase.join(duel.play, duel.kael, 10)

    def yards():
        return visibility.chase_yards(duel.play, duel.fight, duel.brom)

    assert yards() == 60
    duel.fight.situation = ["dim light"]
    assert yards() == 30
    duel.fight.situation = DARK
    assert (yards(), chase.out_of_sight(duel.play, duel.fight)) == (2, True)
    give_a_light(duel, duel.kael)
    assert (yards(), chase.out_of_sight(duel.play, duel.fight)) == (13, False)
    give_a_light(duel, duel.brom)
    assert yards() == 60


def test_painted_light_lies_over_the_scenes_and_can_be_taken_off():
    room = Room(CORRIDOR)
    painted_light.set_light(room.play, room.fight, (Square(12, 2), Square(6, 0)), Light.DARK)
    painted_light.set_light(room.play, room.fight, (Square(6, 0), Square(7, 0)), Light.DIM)
    assert seen_along(room) == [Sight.CLEAR] * 6 + [Sight.DIM] * 2 + [Sight.NOTHING] * 5
    painted_light.set_light(room.play, room.fight, (Square(0, 0), Square(12, 2)), None)
    assert room.fight.map.zones == []
    with pytest.raises(Refusal, match="one open square"):
        painted_light.add_campfire(room.play, room.fight, (Square(0, 0), Square(1, 0)))


@pytest.mark.parametrize("seed", range(8))
def test_the_fog_lifts_from_just_the_squares_that_are_seen(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices("......#", k=14)) for _ in range(9)]
    room = night(" ".join([*rows[:4], f"...@{'.' * 9}!", *rows[4:]]), foggy=True)
    everywhere = [Square(x, y) for x in range(14) for y in range(10)]
    floor = list(filter(room.ground.holds, everywhere))
    room.fight.map.lamps = [Lamp(at=at, feet=20) for at in chance.sample(floor, 3)]
    lingering.burst(room.play, room.fight, Lingering.SMOKE, chance.choice(floor))
    battle_map.set_fog(room.play, room.fight, on=True, forget=True)
    for square in floor:
        assert room.has_seen(square.name) is bool(sight.of_square(room.play, room.kael, square))
    lit = sight.lighting_of(room.play, room.fight)
    together = lighting.sees(room.ground, lit, sight.eye_of(room.kael), np.array(floor))
    assert together.tolist() == [sight.of_square(room.play, room.kael, at) for at in floor]


def test_a_map_files_lights_are_read_from_its_origin():
    lights = [(12.5, 11.2, 4), (99, 99, 4), (11, 11, 0), (10, 10, 500)]
    file = map_files.read(universal_vtt(origin=(10, 10), lights=lights))
    lamps = map_files.Layout.model_validate_json(file.layout).lamps
    assert lamps == [Lamp(at=Square(0, 0), feet=100), Lamp(at=Square(2, 1), feet=20)]


@pytest.mark.parametrize("said", ["darkvision", "Night vision", "sword, sees in the dark"])
def test_a_stat_line_gives_night_eyes(said):
    line = statline.parse(said, Duel().play.tables)
    assert (line.sees_in_dark, line.notes) == (True, [])
