"""/gm handout."""

import json

import pytest

from bot.rules.model import limits
from tests.formats.portraits import BLUE, color_of, plain
from tests.store.archery import query


@pytest.fixture
async def table(tavern):
    await tavern.heroes()
    return tavern


async def titles(person):
    party = await person("party")
    return (await person.press(party, "Handouts")).choices if "Handouts" in party.buttons else []


async def test_one_for_all_is_shown_at_the_table_and_kept_for_newcomers(table):
    thread = await table.scene("Kael")
    await table.gm("gm handout", title="Wanted", text="*Ten* crowns", file=plain(BLUE))
    card = thread.history(viewer=table.bob.user)[-1]
    [embed], [picture] = card.embeds, card.attachments
    assert (embed.title, embed.description) == ("Wanted", r"\*Ten\* crowns")
    assert color_of(await picture.read()) == BLUE
    assert "Wanted" in picture.description
    assert await titles(table.seat("cal")) == ["Wanted"]
    await table.gm.undo()
    assert "crowns" not in table.bob.sees()
    assert await titles(table.bob) == []


async def test_one_for_some_is_found_again_by_them_and_by_nobody_else(table):
    ann, bob = table.ann, table.bob
    said = await table.gm("gm handout", title="Letter", text="Brom lies", targets="Kael")
    assert said.private
    assert "Brom lies" in ann.sees(ann.user.dm_channel)
    await table.restart()
    for sheet in (await ann("sheet show"), await ann.dm("sheet show"), await ann("party")):
        assert "Brom lies" in await ann.choose(await ann.press(sheet, "Handouts"), "Letter")
    assert await titles(bob) == []
    assert "Handouts" not in (await bob("sheet show", character="Kael")).buttons
    await bob("log")
    assert "Letter" not in bob.sees()
    assert b"Letter" not in await (await bob("privacy export")).file()


async def test_with_dms_closed_it_is_read_by_a_button(table):
    table.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    said = await table.gm("gm handout", title="Sigil", file=plain(BLUE), targets="Kael")
    assert "DMs are closed" in said
    assert (await table.bob.press(table.channel, "Read")).refused
    read = await table.ann.press(table.channel, "Read")
    assert (read.private, color_of(await read.file())) == (True, BLUE)
    assert "Sigil" not in table.bob.sees()


async def test_the_gm_lists_passes_on_and_withdraws(table):
    gm, ann = table.gm, table.ann
    await gm("party")
    await gm.dm("gm handout", title="Letter", text="Flee", targets="Kael")
    await gm("gm handout", title="letter", targets="Brom")
    assert "Flee" in table.bob.sees(table.bob.user.dm_channel)
    listed = await gm("gm handout")
    assert "Letter: Kael and Brom" in listed
    anns = await ann.press(await ann("party"), "Handouts")
    assert "Brom" not in anns
    withdrawn = await gm.press(await gm.choose(listed, "Letter"), "Withdraw")
    assert (await ann.choose(anns, "Letter")).refused
    await gm.press(withdrawn, "Undo")
    assert "Flee" in await ann.choose(anns, "Letter")


async def test_one_title_can_say_different_things_to_different_players(table):
    await table.gm("gm handout", title="Dream", text="Of fire", targets="Kael")
    await table.gm("gm handout", title="Dream", text="Of ice", targets="Brom")
    listed = await table.bob.press(await table.bob("party"), "Handouts")
    assert "Of ice" in await table.bob.choose(listed, "Dream")
    assert "Of fire" not in table.bob.sees()


async def test_from_the_gms_own_channel_it_still_reaches_the_party(table):
    den = table.private_channel("den", table.gm)
    await table.env.settle()
    await table.gm("gm handout", where=den, title="Map", text="Go north")
    assert "Go north" in table.bob.sees(table.bob.user.dm_channel)
    assert await titles(table.seat("cal")) == []


async def test_mistakes_are_refused_and_nothing_is_kept(table, monkeypatch):
    gm = table.gm
    await gm("npc add", name="Ogre", stats="club")
    await table.ann.is_refused("gm handout", title="Mine", text="Ha")
    assert "needs a title" in await gm.is_refused("gm handout", text="Flee")
    assert "a text, a picture" in await gm.is_refused("gm handout", title="Blank")
    assert "not PNG" in await gm.is_refused("gm handout", title="A", file=("a.pdf", b"%PDF"))
    assert "for players" in await gm.is_refused("gm handout", title="A", text="B", targets="Ogre")
    monkeypatch.setattr(limits, "HANDOUTS", 0)
    assert "keeps 0 handouts" in await gm.is_refused("gm handout", title="A", text="B")
    assert query(table.path, "SELECT 1 FROM media") == []


async def test_many_long_handouts_can_all_be_reached(table):
    for number in range(27):
        await table.gm("gm handout", title=f"Page {number}", text="_" * limits.TEXT)
    more = await table.ann.press(
        await table.ann.press(await table.ann("party"), "Handouts"), "More"
    )
    assert (await table.ann.choose(more, "Page 0")).text.count("_") == limits.TEXT


async def test_privacy_gives_a_players_handouts_and_forgets_that_they_had_them(table):
    ann = table.ann
    await table.gm("gm handout", title="Letter", text="Flee", targets="party")
    [server] = json.loads(await (await ann("privacy export")).file())["servers"]
    assert server["handouts"] == [{"title": "Letter", "text": "Flee", "picture": ""}]
    await ann.press(await ann("privacy delete"), "Delete everything of mine")
    for name in ("servers", "journal", "drawings"):
        assert str(ann.id) not in str(query(table.path, f"SELECT * FROM {name}"))
    listed = await table.bob.press(await table.bob("party"), "Handouts")
    assert "Flee" in await table.bob.choose(listed, "Letter")
