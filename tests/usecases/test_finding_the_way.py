"""Walls, shut doors and crowded corridors, as a mover meets them."""

import pytest

from tests.tavern import choices, selects, text_of
from tests.usecases.test_secret_doors import vault

TWO_WAYS = (
    "############## #....#.......# #.@..+.......# #....#.......# #.##########.# "
    "#.##########.# #.##########.# #.##########.# #............# ##############"
)
CORRIDOR = "################ #@.............# ################"


async def on_the_map(tavern, **ground):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", **ground)
    return tavern


async def place_of(tavern, name):
    lines = (await tavern.gm("map show")).text.splitlines()
    return next(x for x in lines if f" {name}: " in x).split(": ")[1].split(",")[0]


async def lurk(tavern, at, name="Lurker", **more):
    await tavern.gm("npc add", name=name, stats="club", at=at, initiative=1, **more)


@pytest.mark.parametrize("fog", ["on", "off"])
@pytest.mark.parametrize(
    ("square", "why"), [("F2", "That is a wall"), ("A1", "That is a wall"), ("Z2", "off the map")]
)
async def test_a_move_to_a_wall_says_so_and_offers_no_detour(tavern, fog, square, why):
    await on_the_map(tavern, grid=TWO_WAYS)
    await tavern.gm("map fog", state=fog)
    await tavern.gm("scene place", target="Kael", at="E2")
    refusal = await tavern.ann.is_refused("move", to=square)
    assert why in refusal
    assert not refusal.buttons


async def test_the_rock_behind_an_uploaded_wall_is_a_wall(tavern):
    await on_the_map(tavern, **vault(with_a_door=False))
    await tavern.gm("scene place", target="Kael", at="C3")
    await tavern.gm("map fog", state="reset")
    assert "That is a wall" in await tavern.ann.is_refused("move", to="D3")


@pytest.mark.parametrize("fog", ["on", "off"])
@pytest.mark.parametrize("state", ["closed", "locked"])
async def test_a_move_to_behind_a_shut_door_goes_up_to_it_and_says_so(tavern, fog, state):
    await on_the_map(tavern, grid=TWO_WAYS)
    await tavern.gm("map fog", state=fog)
    await tavern.gm.tries("map door", at="F3", state=state)
    assert "the door at F3, which is shut" in await tavern.ann("move", to="H3")
    assert await place_of(tavern, "Kael") == "E3"
    refusal = await tavern.ann.is_refused("move", to="H3")
    assert "Open it first" in refusal
    assert not refusal.buttons


async def test_a_near_way_round_a_shut_door_is_taken(tavern):
    await on_the_map(tavern, grid="####### #.@+..# #.....# #######")
    await tavern.ann("move", to="E2")
    assert await place_of(tavern, "Kael") == "E2"


async def test_a_move_that_runs_out_says_how_far_is_left(tavern):
    await on_the_map(tavern, grid=CORRIDOR)
    said = await tavern.ann("move", to="O2", pace="Walk")
    assert await place_of(tavern, "Kael") == "I2"  # 35 ft of a 12 yd Walk.
    assert "Kael stops short" in said
    assert "10 yd to go to O2" in said
    assert "short" not in await tavern.ann("move", to="J2")


async def test_a_move_into_the_fog_that_finds_no_way_on_says_so(tavern):
    await on_the_map(tavern, grid="####### #@..### ###.### ####### #######")
    assert "no way on to E5" in await tavern.ann("move", to="E5")


async def test_where_a_foe_was_bound_is_not_told(tavern):
    await on_the_map(tavern, grid=CORRIDOR)
    await lurk(tavern, "O2")
    await tavern.ann("scene next")
    await tavern.gm("move", character="Lurker", to="C2", pace="Walk")
    assert "C2" not in tavern.ann.sees()


async def test_a_walker_turns_aside_from_a_fire_that_was_round_the_corner(tavern):
    await on_the_map(tavern, grid="######## #@#....# #......# #......# ########")
    await tavern.gm("map fog", state="off")
    await tavern.gm("map paint", terrain="fire", at="E2:E3")
    # Round both burning squares it is 36 ft, and through them 32.
    assert "12 yd" in await tavern.ann("move", to="G2", pace="Double-Time")


async def test_unexplored_ways_come_first_among_many_doors(tavern):
    hall = "################ #.#.#.########## #/#/#/########## #@...........+.# ################"
    await on_the_map(tavern, grid=hall)
    for square in ("D4", "F4", "B4"):
        await tavern.gm("scene place", target="Kael", at=square)
    [select] = [x for x in selects(tavern.turn_card()) if x["placeholder"] == "Move…"]
    doors = [option for option in select["options"] if "the door" in option["label"]]
    assert doors[0]["label"] == "a · To the door at N4"
    assert ["unexplored" in door["description"] for door in doors[:4]] == [
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize("typed", [False, True])
async def test_a_door_that_opens_on_foes_says_who_is_there_each_time(tavern, typed):
    await on_the_map(tavern, grid="######### #..#....# #.@+....# #..#....# #########")
    await lurk(tavern, "G3")
    for times in (1, 2):
        if typed:
            await tavern.ann("map door", at="D3")
        else:
            await tavern.ann.choose(tavern.turn_card(), "Open")
        assert tavern.bob.sees().count("Lurker comes into view") == times
        await tavern.ann("map door", at="D3", state="closed")


async def test_a_foe_that_the_gm_uncovers_unheard_is_still_announced(tavern):
    await on_the_map(tavern, grid="######### #.@+....# #########")
    await lurk(tavern, "G2")
    await tavern.gm("map door", at="D2", state="secret")
    await tavern.gm("map door", at="D2", state="open")
    assert tavern.ann.sees().count("Lurker comes into view") == 1
    await tavern.gm("map paint", terrain="wall", at="E2")
    await tavern.gm.dm("map paint", terrain="floor", at="E2")
    assert tavern.ann.sees().count("Lurker comes into view") == 2
    assert "painted" not in tavern.ann.sees()


async def all_attack(tavern):
    await tavern.ann("scene next")
    panel = await tavern.gm.press(tavern.turn_card(), "Run turn")
    tavern.load(*[2, 11] * 6)
    return await tavern.gm.press(panel, "All attack")


async def test_the_rear_ranks_close_up_in_a_corridor(tavern):
    await on_the_map(tavern, grid=CORRIDOR)
    await tavern.gm("sheet edit", character="Kael", interception="none")
    await lurk(tavern, "F2", name="Goblin", count=3)
    for number, square in enumerate(["C2", "G2", "H2"], 1):
        await tavern.gm("scene place", target=f"Goblin {number}", at=square)
    await all_attack(tavern)
    assert [await place_of(tavern, f"Goblin {n}") for n in (1, 2, 3)] == ["C2", "D2", "E2"]
    assert "passed over" not in tavern.ann.sees()


async def test_a_group_behind_a_shut_door_closes_up_to_it(tavern):
    await on_the_map(tavern, grid="########## #@.+.....# ##########")
    await tavern.gm("map fog", state="off")
    await lurk(tavern, "H2", name="Goblin", count=3)
    for number, square in enumerate(["D2", "H2", "I2"], 1):
        await tavern.gm("scene place", target=f"Goblin {number}", at=square)
    assert "Goblin 1 is passed over" in await all_attack(tavern)
    assert [await place_of(tavern, f"Goblin {n}") for n in (1, 2, 3)] == ["D2", "E2", "F2"]
    assert "passed over" not in tavern.ann.sees()
    assert "cannot" not in text_of(tavern.turn_card())


@pytest.mark.parametrize(("button", "room"), [("Change to Crypt", True), ("Stay on Bridge", False)])
async def test_launching_what_is_staged_on_another_map_asks_the_gm(tavern, button, room):
    await on_the_map(tavern, map="Bridge")
    await tavern.gm("npc add", name="Ghoul", stats="club", encounter="Tomb")
    await tavern.gm("map stage", encounter="Tomb", map="Crypt")
    question = await tavern.gm("npc launch", encounter="Tomb")
    assert question.private
    assert "Ghoul" not in await tavern.gm("map show")
    await tavern.gm.press(question, button)
    shown = await tavern.gm("map show")
    assert "Ghoul" in shown
    assert ("Door at" in shown) == room
    assert not any(word in tavern.ann.sees() for word in ("Tomb", "Crypt"))
    assert (await tavern.gm.press(question, button)).refused


async def test_launching_what_is_staged_on_this_map_asks_nothing(tavern):
    await on_the_map(tavern, map="Bridge")
    await tavern.gm("npc add", name="Ghoul", stats="club", encounter="Toll")
    await tavern.gm("map stage", encounter="Toll", map="Bridge")
    assert "Which map" not in await tavern.gm("npc launch", encounter="Toll")
    assert any("Ghoul" in label for label in choices(tavern.turn_card()))
