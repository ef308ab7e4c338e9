import pytest

from tests.tavern import choices, labels, open_tavern, text_of
from tests.usecases.test_void import void

YARD = "............ .@........!. ............ ............"
KEEP = "########## #..#.....# #.@+.....# #..#.....# ##########"
TORSO = 10


@pytest.fixture
async def yard(tavern):
    """Kael and Brom are beside an empty ballista. A huge Giant is across the yard."""
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("map start", grid=YARD, map="Yard")
    await tavern.gm("npc add", name="Giant", stats="huge, club", initiative=1)
    await tavern.gm("scene place", target="Giant", at="J2")
    await tavern.gm("scene place", target="Brom", at="B3")
    await tavern.gm("scene place", engine="ballista", at="C2")
    return tavern


async def pass_turns(tavern, count):
    for _ in range(count):
        await tavern.gm("scene next")


async def test_a_crew_loads_a_ballista_by_taps_and_shoots_something_huge(yard):
    assert "not loaded" in await yard.ann.is_refused("attack", weapon="Ballista", target="Giant")
    await yard.ann.press(yard.turn_card(), "Load Ballista (C2)")
    await pass_turns(yard, 1)
    await yard.bob.press_twice(yard.turn_card(), "Load Ballista (C2)")
    assert "Ballista (C2): 2 of 3 Reloads done" in text_of(yard.tracker())
    await yard.restart()
    await pass_turns(yard, 2)
    await yard.ann("act", action="Reload")
    await pass_turns(yard, 3)
    assert "%" in await yard.ann("odds", weapon="Ballista", target="Giant")
    yard.load(2, 2, TORSO)  # Archery +2 and Reflexes +2 make 6, against TN 4.
    said = await yard.ann.press(yard.turn_card(), "Fire Ballista (C2)")
    await yard.ann.choose(said, "Giant")
    assert await yard.wounds("Giant") == ["severe"]
    assert "0 of 3 Reloads done" in text_of(yard.tracker())
    await yard.gm.undo()
    assert await yard.wounds("Giant") == []
    assert "Ballista (C2): loaded" in text_of(yard.tracker())
    assert [weapon["name"] for weapon in (await yard.sheet("Kael"))["weapons"]] == ["Sword", "Bow"]


async def test_a_foe_who_reaches_it_can_seize_it(yard):
    await yard.gm("scene place", engine="loaded ballista", at="C2")
    await pass_turns(yard, 2)
    shot = {"character": "Giant", "weapon": "Ballista", "target": "Brom"}
    assert "not beside" in await yard.gm.is_refused("attack", **shot)
    await yard.gm("scene place", target="Giant", at="D2")
    yard.load(5, 2, TORSO)
    await yard.gm("attack", **shot)
    assert await yard.wounds("Brom") == ["severe"]


async def test_a_void_takes_back_a_bolts_wound(yard):
    await yard.gm("scene place", engine="loaded ballista", at="C2")
    yard.load(2, 2, TORSO)
    card = await yard.ann("attack", weapon="Ballista", target="Giant")
    await pass_turns(yard, 1)
    assert await yard.wounds("Giant") == ["severe"]
    await void(yard, card)
    assert await yard.wounds("Giant") == []


async def test_sabotage_wrecks_it(yard):
    yard.load(10)
    await yard.ann.choose(yard.turn_card(), "Sabotage Ballista (C2)")
    await pass_turns(yard, 1)
    assert "Ballista (C2): wrecked" in (await yard.bob("map show")).text
    assert "Load Ballista (C2)" not in labels(yard.turn_card())
    assert "wrecked" in await yard.bob.is_refused("act", action="Load Siege Engine")


async def test_a_catapult_bursts_on_a_square(yard):
    await yard.gm("scene place", engine="loaded catapult", at="A2")
    yard.load(8, 2, TORSO)
    await yard.ann("act", action="Fire Catapult", at="J2")
    assert await yard.wounds("Giant") == ["severe"]
    assert "Catapult (A2): 0 of 6 Reloads done" in text_of(yard.tracker())


async def test_move_goes_up_to_one(yard):
    await yard.gm("scene place", engine="catapult", at="F4")
    await yard.ann.choose(yard.turn_card(), "To the Catapult (F4)")
    assert "Load Catapult (F4)" in labels(yard.turn_card())


async def test_with_no_positions_anyone_can_work_one_and_a_scene_holds_eight(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("npc add", name="Goblin", initiative=1)
    await tavern.gm("scene place", engine="loaded catapult")
    await tavern.ann.press(tavern.turn_card(), "Fire Catapult")
    assert "Goblin" in choices(tavern.here.history(viewer=tavern.ann.user)[-1])[0]
    for _ in range(7):
        await tavern.gm("scene place", engine="ballista")
    assert "holds 8" in await tavern.gm.is_refused("scene place", engine="ballista")
    await tavern.gm("scene place", engine="none")
    assert "Ballista 6" in text_of(tavern.tracker())
    assert "Ballista 7" not in text_of(tavern.tracker())


async def test_one_in_the_fog_changes_nothing_that_players_see(tmp_path):
    seen = []
    for has_one in (False, True):
        async with open_tavern(tmp_path / f"{has_one}.db") as tavern:
            await tavern.heroes()
            await tavern.scene("Kael", "Brom")
            await tavern.gm("map start", grid=KEEP, map="Keep")
            await tavern.gm("npc add", name="Lurker", stats="club", initiative=1)
            await tavern.gm("scene place", target="Lurker", at="H2")
            if has_one:
                await tavern.gm("scene place", engine="ballista", at="H3")
                await tavern.gm("act", character="Lurker", action="Reload", force=True)
                assert "Ballista (H3): 1 of 3" in await tavern.gm("map show")
            refusal = await tavern.ann.is_refused("act", action="Fire Ballista", target="Brom")
            shown = await tavern.ann("map show")
            seen.append((refusal.text, await shown.file(), tavern.ann.sees()))
    assert seen[0] == seen[1]


async def test_engines_and_heights_go_through_an_export(yard):
    await yard.ann("act", action="Reload")
    await yard.gm("map paint", terrain="raised ground", at="E1:F2", feet=15)
    before = (await yard.gm("map show")).text
    assert "Raised 15 ft: E1 to F2" in before
    file = await (await yard.gm("gm export")).file()
    await yard.gm("scene place", engine="none", at="C2")
    await yard.gm("map end")
    await yard.gm("gm import", file=("campaign.json", file), replace=True)
    assert (await yard.gm("map show")).text == before
    assert "Ballista (C2): 1 of 3 Reloads done" in before


async def test_raised_ground_is_climbed_by_taps(yard):
    assert "feet" in await yard.gm.is_refused("map paint", terrain="raised ground", at="A1")
    await yard.gm("map paint", terrain="raised ground", at="A1", feet=10)
    yard.load(10)
    await yard.ann.choose(yard.turn_card(), "Climb up 10 ft to A1")
    assert "Kael: A1, 10 ft high" in await yard.ann("map show")


async def test_a_rest_asks_what_became_of_someone_who_is_drowning(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.ann("act", action="Surface Swim")
    await tavern.gm("gm effect", target="Kael", name="Unconscious")
    await pass_turns(tavern, 1)
    assert "Kael will drown" in tavern.bob.sees()
    assert "Rescue" in choices(tavern.turn_card())
    said = await tavern.gm.is_refused("rest")
    assert said.buttons == ["Kael is saved", "Kael dies"]
    await tavern.gm.press(said, "Kael is saved")
    assert await tavern.conditions("Kael") == ["unconscious"]
