"""Walking a site by taps: rooms, doors, locks, traps, searching, containers and time."""

import pytest

from tests.tavern import labels, text_of
from tests.usecases.sites import barrow
from tests.usecases.sites.barrow import (
    COFFER,
    LOCKED_DOOR,
    PIT,
    SECRET_DOOR,
    accepted,
    arrive,
    card,
    go,
    items,
    shown,
    squares,
    tap,
    ways,
)

HALL = {f"{column}{row}" for column in "GHIJKLMN" for row in (2, 3, 4)}
PORCH = {f"{column}{row}" for column in "BCDEF" for row in (2, 3, 4)}


async def test_the_party_is_at_the_door_in_two_commands(tavern):
    await arrive(tavern)
    assert card(tavern).embeds[0].title == "Exploring · Porch"
    assert card(tavern).attachments
    assert "Roots hang from the roof." in tavern.ann.sees()
    assert ways(tavern)[:2] == ["The east door", "The south door"]
    assert set((await squares(tavern)).values()) <= PORCH
    assert "Initiative" not in tavern.ann.sees(tavern.here).replace("Roll Initiative", "")


async def test_one_pick_takes_everyone_to_the_next_room_whose_text_is_told_once(tavern):
    await arrive(tavern)
    await go(tavern.bob, "The east door")
    assert "The party enters the Hall\n*A long table is laid for nobody.*" in shown(tavern)
    assert card(tavern) == tavern.here.history()[-1]
    at = await squares(tavern)
    assert at.keys() == {"Kael", "Brom"}
    assert len(HALL & set(at.values())) == 2
    await go(tavern.ann, "Back to the Porch")
    assert set((await squares(tavern)).values()) <= PORCH
    await go(tavern.ann, "Back to the Hall")
    assert tavern.ann.sees().count("A long table") == 1
    assert "A long table" in await tavern.ann.press(card(tavern), "Look")


async def test_a_rooms_note_reaches_only_the_gm(tavern):
    await arrive(tavern)
    await go(tavern.ann, "The east door")
    assert "Hall: Zzq: they can be bribed." in tavern.gm.sees(tavern.gm.user.dm_channel)
    assert "Zzq" in await tavern.gm.press(card(tavern), "Look")
    await tavern.ann.press(card(tavern), "Look")
    await tavern.ann("log", count=30)
    assert "Zzq" not in tavern.ann.sees()


async def test_a_rooms_horror_is_offered_to_the_gm_once(tavern):
    await tavern.heroes()
    name, text = barrow.site_file()
    horror = b'[rooms.Kennel]\nhorror = { horror = "Death of the Innocent", level = "impaired" }\n'
    await tavern.gm("site create", file=(name, text.replace(b"[rooms.Kennel]\n", horror)))
    await barrow.visit(tavern)
    await go(tavern.ann, "The south door")
    assert "Innocent" not in tavern.ann.sees()
    tavern.load(2, 2)
    accepted(await tavern.gm.press(tavern.gm.user.dm_channel, "Face the horror"))
    assert await tavern.wounds("Kael", "mental") == ["impaired"]
    await go(tavern.ann, "Back to the Porch")
    await go(tavern.ann, "Back to the Kennel")
    assert tavern.gm.sees().count("holds a horror") == 1


async def test_typed_moves_take_the_party_to_a_square_or_a_known_room(tavern):
    await arrive(tavern)
    assert "Hall" not in await tavern.ann.suggestions("move", "to")
    await tavern.ann.is_refused("move", to="Hall")
    assert "shut door to the east" in await tavern.ann("move", to="K3")
    assert (await squares(tavern))["Kael"] == "F3"
    await tavern.ann("map door", at="G3")
    assert "A long table" in await tavern.ann("move", to="K3")
    await tavern.ann("move", to="K3")
    assert (await squares(tavern))["Kael"] == "K3"
    assert "Porch" in await tavern.ann.suggestions("move", "to")
    await tavern.bob("move", to="porch")
    assert set((await squares(tavern)).values()) <= PORCH
    assert "wall" in await tavern.bob.is_refused("move", to="A3")


async def test_any_seen_square_is_reached_by_taps(tavern):
    await arrive(tavern)
    picker = await tavern.ann.press(await go(tavern.ann, "Somewhere else"), "A square…")
    picker = await tavern.ann.press(picker, "↘ SE")
    accepted(await tavern.ann.press(picker, "Go"))
    assert (await squares(tavern))["Kael"] == "C3"


async def test_one_who_goes_alone_stays_apart_until_they_rejoin(tavern):
    await arrive(tavern)
    menu = await go(tavern.bob, "Go alone")
    accepted(await tavern.bob.choose(menu, "The south door"))
    assert "Brom is alone, in the Kennel." in shown(tavern)
    assert "Brom enters the Kennel" in shown(tavern)
    await go(tavern.ann, "The east door")
    at = await squares(tavern)
    assert at["Kael"] in HALL
    assert at["Brom"] not in HALL | PORCH
    accepted(await tavern.bob.press(await go(tavern.bob, "Go alone"), "Rejoin the party"))
    assert "alone, in" not in shown(tavern)
    await go(tavern.ann, "Back to the Porch")
    assert set((await squares(tavern)).values()) <= PORCH


async def test_the_unconscious_are_carried_along(tavern):
    await arrive(tavern)
    await tavern.gm("gm effect", name="Unconscious", target="Brom")
    await go(tavern.ann, "The east door")
    assert set((await squares(tavern)).values()) <= HALL


async def test_a_double_tap_goes_one_room(tavern):
    await arrive(tavern)
    before = card(tavern)
    again = await tavern.ann.press_twice(before, "Search")
    assert "out of date" in again
    assert "Exploring · Porch" in again
    assert shown(tavern).count("Kael: Search") == 1


async def test_a_trap_stops_the_walker_and_does_its_harm(tavern):
    await arrive(tavern, PIT)
    await tavern.gm("scene place", target="Kael", at="C3")
    tavern.load(2, 5)
    await go(tavern.ann, "The east door")
    assert "Kael springs a trap: Pit" in tavern.bob.sees()
    assert (await squares(tavern))["Kael"] == "E3"
    assert await tavern.wounds("Kael") == ["moderate"]
    assert await tavern.wounds("Brom") == []
    assert "Pit (a trap)" in shown(tavern)
    assert "only the GM" in await tavern.ann.is_refused("undo")
    await tavern.gm.undo()
    assert await tavern.wounds("Kael") == []
    assert "Pit" not in shown(tavern)


@pytest.mark.parametrize(
    ("harm", "track", "wounds"),
    [
        ('wound = "severe"', "physical", ["severe"]),
        ('wound = "moderate"\ntype = "blades"', "physical", ["moderate"]),
        ('wound = "shaken"', "mental", ["shaken"]),
    ],
)
async def test_a_trap_that_is_no_pit_is_spent_once_sprung(tavern, harm, track, wounds):
    await arrive(tavern, f'[[traps]]\nat = "F3"\nname = "Scythe"\nfind = 8\n{harm}\n')
    await go(tavern.bob, "The east door")
    await go(tavern.bob, "The east door")
    await go(tavern.bob, "Back to the Porch")
    assert await tavern.wounds("Brom", track) == wounds


async def test_a_found_trap_is_walked_around(tavern):
    await arrive(tavern, PIT)
    await tavern.gm("scene place", target="Kael", at="C3")
    tavern.load(6)  # With his Mental Performance of 1, one short of the 8 that it takes.
    await tap(tavern.ann, "Search")
    assert "Pit" not in tavern.ann.sees()
    tavern.load(7)
    await tap(tavern.ann, "Search")
    assert "Kael finds a trap (Pit) to the east" in shown(tavern)
    await go(tavern.ann, "The east door")
    assert (await squares(tavern))["Kael"] in HALL
    assert await tavern.wounds("Kael") == []


async def test_a_found_trap_that_fills_the_way_is_edged_past_or_made_safe(tavern):
    await arrive(tavern, PIT.replace("E3", "F3"))
    tavern.load(11)
    await tavern.ann("act", action="Search")
    await go(tavern.ann, "The east door")
    assert (await squares(tavern))["Kael"] in HALL
    assert await tavern.wounds("Kael") == []
    await go(tavern.ann, "Back to the Porch")
    tavern.load(7)
    await tap(tavern.ann, "Make the Pit safe")
    assert "Pit (a trap)" not in shown(tavern)


async def test_a_trap_stops_a_fighter_too_and_a_foe_can_be_pushed_in(tavern):
    await arrive(tavern, PIT)
    await tavern.gm("scene place", target="Kael", at="C3")
    await tavern.gm("npc add", name="Thug", at="F4", initiative=1)
    await tavern.gm("scene add", character="Kael", initiative=50)
    await tavern.gm("scene next")
    tavern.load(2, 5)
    assert "springs a trap" in await tavern.ann("move", to="F3")
    assert (await squares(tavern))["Kael"] == "E3"
    assert await tavern.wounds("Kael") == ["moderate"]


async def test_a_locked_door_is_picked(tavern):
    await arrive(tavern, LOCKED_DOOR)
    await go(tavern.ann, "The east door")
    assert "Pick the lock" not in labels(card(tavern))
    await go(tavern.ann, "The east door")
    assert "The door is locked" in shown(tavern)
    tavern.load(7)
    await tap(tavern.bob, "Pick the lock")
    assert "The lock holds" in shown(tavern)
    tavern.load(8)
    await tap(tavern.bob, "Pick the lock")
    await go(tavern.bob, "The east door")
    assert "Six niches" in shown(tavern)


async def test_a_locked_door_is_forced(tavern):
    await arrive(tavern, LOCKED_DOOR)
    await go(tavern.ann, "The east door")
    await go(tavern.ann, "The east door")
    tavern.load(8)  # With his Strength of 1, the stand-in TN of 9.
    await tap(tavern.ann, "Force the lock")
    assert "Door at O3: broken" in card(tavern).attachments[0].description


@pytest.mark.parametrize("is_typed", [False, True])
async def test_a_key_from_a_chest_opens_its_door(tavern, is_typed):
    await arrive(tavern, LOCKED_DOOR, COFFER)
    await tap(tavern.ann, "Open the Coffer")
    assert "It holds Gold ×41 and Bone key" in shown(tavern)
    await tap(tavern.ann, "Take the loot")
    await go(tavern.ann, "The east door")
    if is_typed:
        await tavern.ann("move", to="N3")
        await tavern.ann("map door", at="O3")
    await go(tavern.ann, "The east door")
    assert "Kael unlocks the door with the Bone key" in tavern.bob.sees()
    assert "Six niches" in shown(tavern)


async def test_a_chest_is_shared_out_evenly_and_only_once(tavern):
    await arrive(tavern, COFFER)
    await tap(tavern.ann, "Open the Coffer")
    again = await tavern.ann.press_twice(card(tavern), "Share it out")
    assert again.refused
    assert await items(tavern, "Kael") == await items(tavern, "Brom") == {"Gold": 20}
    assert "Store\nGold\nBone key" in await tavern.ann("party")
    assert "Coffer (empty)" in shown(tavern)
    assert "Take the loot" not in labels(card(tavern))


async def test_the_store_is_shared_out_by_one_pick(tavern):
    await tavern.heroes()
    await tavern.gm("sheet item", name="Gold", count=7, character="party store")
    accepted(await tavern.ann.choose(await tavern.ann("party"), "Gold"))
    assert await items(tavern, "Kael") == await items(tavern, "Brom") == {"Gold": 3}


async def test_a_locked_and_hidden_chest(tavern):
    await arrive(tavern, COFFER + "locked = 10\nsecret = 6\n")
    assert "Coffer" not in tavern.ann.sees()
    tavern.load(5)
    await tap(tavern.ann, "Search")
    await tap(tavern.ann, "Open the Coffer")
    assert "Coffer (locked)" in shown(tavern)
    assert "Gold" not in tavern.ann.sees()
    tavern.load(9)
    await tap(tavern.ann, "Pick the lock")
    assert "It holds Gold ×41" in shown(tavern)


async def test_a_secret_door_is_a_wall_until_a_search_meets_its_tn(tavern):
    await arrive(tavern, SECRET_DOOR)
    tavern.load(11)
    await tap(tavern.ann, "Search")
    await go(tavern.ann, "The east door")
    await go(tavern.ann, "The east door")
    assert "The east door" not in ways(tavern)
    assert "secret" not in tavern.ann.sees()
    tavern.load(7)
    await tap(tavern.ann, "Search")
    assert "The east door" not in ways(tavern)
    tavern.load(8)
    await tap(tavern.ann, "Search")
    assert "finds a secret door to the east" in shown(tavern)
    await go(tavern.ann, "The east door")
    assert card(tavern).embeds[0].title == "Exploring · Vault"


async def test_a_torch_shows_the_way_and_burns_down_on_the_campaigns_clock(tavern):
    await tavern.heroes()
    await barrow.prepare(tavern, head='light = "dark"\n')
    started = await barrow.visit(tavern)
    assert card(tavern).embeds[0].title == "Exploring · Porch · darkness"
    assert "The east door" not in ways(tavern)
    accepted(await tavern.gm.press(started, "Give each 2 torches"))
    await tap(tavern.ann, "Light")
    assert card(tavern).embeds[0].title == "Exploring · Porch · torchlight"
    assert "The east door" in ways(tavern)
    await tap(tavern.bob, "Search")
    assert "hour 0, minute 10" in await tavern.ann("party")
    assert "50 min left" in shown(tavern)
    for _ in range(5):
        await tap(tavern.bob, "Search")
    assert "Kael's Torch burns out" in tavern.bob.sees()
    assert await items(tavern, "Kael") == {"Torch": 1}
    assert "day 1, hour 1 of" in await tavern.ann("party")


async def test_a_room_has_its_own_light(tavern):
    await tavern.heroes()
    name, text = barrow.site_file(head='light = "dark"\n')
    await tavern.gm("site create", file=(name, text.replace(b'"K3"\n', b'"K3"\nlight = "dim"\n')))
    await barrow.visit(tavern)
    while "The east door" not in ways(tavern):
        await go(tavern.ann, "Further east")
    await go(tavern.ann, "The east door")
    assert card(tavern).embeds[0].title == "Exploring · Hall · dim light"


async def test_nobody_walks_on_while_a_hero_is_dying(tavern):
    await arrive(tavern)
    await tavern.gm("gm effect", name="Fatal Bleeding", target="Brom")
    refusal = await tavern.ann.choose(card(tavern), "The east door")
    assert "Brom has Fatal Bleeding" in refusal


async def test_a_walk_is_undone_and_survives_a_restart(tavern):
    await arrive(tavern)
    await go(tavern.ann, "The east door")
    await tavern.restart()
    await tap(tavern.ann, "Undo")
    assert card(tavern).embeds[0].title == "Exploring · Porch"
    assert set((await squares(tavern)).values()) <= PORCH
    await go(tavern.ann, "The east door")
    assert "A long table" in shown(tavern)


async def test_the_gm_walks_the_party_from_a_dm(tavern):
    await arrive(tavern)
    accepted(await tavern.gm.dm("map door", at="G3"))
    accepted(await tavern.gm.dm("move", to="K3"))
    assert "A long table" in tavern.ann.sees()
    assert set((await squares(tavern)).values()) <= HALL


async def test_a_latecomer_joins_the_party_where_it_is(tavern):
    await barrow.prepare(tavern)
    await barrow.visit(tavern)
    await tavern.heroes()
    accepted(await tavern.ann.press(tavern.here, "Join"))
    await go(tavern.ann, "The east door")
    await tavern.bob("scene join")
    assert set((await squares(tavern)).values()) <= HALL


async def test_a_rooms_text_stays_text(tavern):
    await tavern.heroes()
    name, text = barrow.site_file()
    odd = text.replace(b"Roots hang from the roof.", b"@everyone **x** [a](http://b)")
    await tavern.gm("site create", file=(name, odd))
    await barrow.visit(tavern)
    raw = "".join(str(m.embeds[0].description) for m in tavern.here.history() if m.embeds)
    assert "@everyone" not in raw
    assert r"\*\*x\*\* \[a\]" in raw
    assert "everyone" in "".join(map(text_of, tavern.here.history()))
