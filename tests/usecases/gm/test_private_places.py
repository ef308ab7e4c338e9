"""What happens in a private channel stays there, whatever is asked from outside it."""

import pytest

from tests.tavern import KAEL


@pytest.fixture
async def back_room(tavern):
    """Bob and the GM can see it, and Ann cannot."""
    await tavern.heroes()
    return tavern.private_channel("back", tavern.gm, tavern.bob)


@pytest.fixture
async def heist(tavern, back_room):
    await tavern.gm("scene start", name="Zzheist", fighters="Brom", map="Hall", where=back_room)
    thread = back_room.threads[-1]
    await tavern.gm("npc add", name="Zzguard", stats="knife", where=thread)
    return thread


@pytest.mark.usefixtures("heist")
@pytest.mark.parametrize("command", ["scene show", "map show", "scene join", "sheet list"])
async def test_its_scene_does_not_exist_for_an_outsider(tavern, command):
    assert "Zz" not in await tavern.ann.tries(command)
    assert "Zz" not in "".join(await tavern.ann.suggestions("give", "to"))
    assert "Zzheist" in await tavern.bob("scene show")


async def test_time_and_loot_tell_an_outsider_nothing_of_it(tavern, heist):
    await tavern.gm("gm effect", name="Zzsore", custom=True, target="Zzguard", hours=1, where=heist)
    await tavern.gm("gm time", hours=2)
    await tavern.gm("harm death", target="Zzguard", where=heist)
    await tavern.gm.press(await tavern.gm.dm("scene end"), "Take the loot")
    seen = tavern.ann.sees() + (await tavern.ann("log")).text
    assert "2 hours pass" in seen
    assert not any(word in seen for word in ("Zz", "Loot"))


async def test_words_that_were_typed_there_are_on_no_sheet_outside(tavern, back_room):
    words = {"source": "Zzsource", "note": "Zznote", "where": back_room}
    await tavern.gm("harm wound", level="minor", target="Brom", **words)
    await tavern.bob("sheet note", text="Zztraitor", where=back_room)
    assert "Zz" not in await tavern.ann("sheet show", character="Brom")
    assert "Zz" not in await tavern.bob("sheet show", public=True)
    assert "Zztraitor" in await tavern.bob("sheet show")
    assert "Zzsource" in await tavern.gm("sheet show", character="Brom")


async def test_a_hidden_npc_neither_hides_the_time_nor_shows_in_being_placed(tavern):
    await tavern.ann.brings(KAEL)
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Spy", stats="knife", hidden=True)
    await tavern.gm("gm effect", name="Sore", custom=True, target="Spy", hours=1)
    await tavern.gm("scene place", target="Spy", at="C3")
    await tavern.gm("gm time", hours=2)
    assert "Positions" not in tavern.ann.sees()
    assert "2 hours pass" in tavern.ann.sees()


async def test_a_redo_shows_the_scene_no_more_than_it_first_had(tavern, back_room):
    await tavern.scene("Brom", "Kael")
    tavern.load(11, 2)
    away = {"where": back_room, "force": True, "note": "Zznote"}
    await tavern.gm("attack", character="Kael", target="Brom", **away)
    await tavern.gm.undo(where=back_room)
    await tavern.gm("redo", where=back_room)
    assert "Zznote" not in tavern.ann.sees()


async def test_a_players_own_data_leaves_out_what_was_said_there(tavern, back_room):
    await tavern.gm("roll", test="speed", character="Kael", note="Zznote", where=back_room)
    assert b"Zznote" not in await (await tavern.ann("privacy export")).file()


async def test_a_secret_hits_note_stays_off_the_wound_when_its_turn_ends(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    tavern.load(6, 2, 5)
    await tavern.gm("attack", character="Kael", target="Brom", secret=True, note="Zznote")
    await tavern.gm("scene next")
    assert await tavern.wounds("Brom")
    assert "Zznote" not in await tavern.bob("sheet show")
