"""What foes do unseen on auto leaks nothing: two games that differ in it look the same."""

import pytest

from tests.tavern import open_tavern
from tests.usecases.gm.test_pairs_of_games import everything_shown

HALL = "################ #.@...#........# #.....+...#....# #...!.#...+....# ################"
"""The party's door is locked. Beyond it there is room to wander, and another door to open."""


async def play(path, lurkers, *, by_button):
    async with open_tavern(path) as tavern:
        await tavern.heroes()
        await tavern.gm("npc add", name="Bandit", template="Thug")
        await tavern.scene("Kael", "Bandit", "Brom")
        await tavern.gm.dm("map start", grid=HALL, map="Hall")
        await tavern.gm.dm("map door", at="G3", state="locked")
        await tavern.gm("scene mode", auto=True)
        for name, at, initiative in lurkers:
            await tavern.gm.dm("npc add", name=name, at=at, initiative=initiative)
        for player in (tavern.ann, tavern.bob) * 3:
            tavern.load(*(2, 11) * 9)
            if by_button:
                await player.press(tavern.turn_card(), "End turn")
            else:
                await player("scene next")
            await player("log", count=30)
        await tavern.bob.tries("undo")
        await tavern.gm("scene end")
        seen = [await everything_shown(tavern, player) for player in (tavern.ann, tavern.bob)]
        return seen, (await tavern.gm("log", count=50)).text


@pytest.mark.parametrize("by_button", [False, True])
async def test_players_are_shown_the_same_whoever_prowls_unseen(tmp_path, by_button):
    lurkers = [("Thug", "M2", 45), ("Poacher", "I4", 35), ("Wolf", "N4", 1)]
    alone, _ = await play(tmp_path / "alone.db", [], by_button=by_button)
    prowled, log = await play(tmp_path / "prowled.db", lurkers, by_button=by_button)
    assert "Poacher" in log
    assert alone == prowled


async def test_a_door_that_an_unseen_foe_opens_stays_shut_on_the_partys_map(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", grid="########### #@..+...+.# ###########", map="Gallery")
    await tavern.gm("scene place", target="Kael", at="H2")
    await tavern.gm("scene place", target="Kael", at="B2")
    await tavern.gm.dm("npc add", name="Thug", at="J2", initiative=1)
    await tavern.gm("scene mode", auto=True)
    await tavern.gm.dm("map door", at="E2", state="locked")
    await tavern.ann("scene next")
    await tavern.ann("scene next")
    assert "Door at I2: open" in await tavern.gm("map show")
    assert "Door at I2: closed" in await tavern.ann("map show")
    await tavern.gm("scene place", target="Kael", at="F2")
    assert "Door at I2: open" in await tavern.ann("map show")
