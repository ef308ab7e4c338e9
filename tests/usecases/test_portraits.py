"""/sheet portrait, and everywhere that a face goes."""

import json
from base64 import b64decode

import discord
import pytest

from bot.rules.model import limits
from tests.formats.portraits import BLUE, GREEN, RED, color_of, colors_in, plain
from tests.store.archery import query
from tests.store.calendar import keep_house
from tests.tavern import open_tavern

CELLAR = "######## #@@.#..# #...+..# #...#..# ########"


async def face_on(message):
    """Its color, or None if the message has no face."""
    files = [file for file in message.attachments if file.filename == "portrait.webp"]
    assert len(files) == sum(bool(embed.thumbnail) for embed in message.embeds)
    assert all(file.description.startswith("Portrait of ") for file in files)
    return color_of(await files[0].read()) if files else None


async def face_of(person, name, **options):
    return await face_on((await person("sheet show", character=name, **options)).message)


def stored(tavern):
    return len(query(tavern.path, "SELECT key FROM media"))


@pytest.fixture
async def pictured(tavern):
    await tavern.heroes()
    await tavern.ann("sheet portrait", file=plain(RED))
    await tavern.bob("sheet portrait", file=plain(GREEN))
    return tavern


async def test_a_portrait_is_set_replaced_removed_and_undone(pictured):
    ann = pictured.ann
    assert await face_of(pictured.bob, "Kael", public=True) == RED
    assert await face_on((await ann.dm("sheet show")).message) == RED
    replaced = await ann("sheet portrait", file=plain(BLUE))
    assert await face_on(replaced.message) == BLUE
    await ann.press(replaced, "Undo")
    assert await face_of(ann, "Kael") == RED
    await ann.press(await ann("sheet portrait"), "Remove portrait")
    assert await face_of(ann, "Kael") is None
    assert "has no portrait" in await ann("sheet portrait")
    await ann.undo()
    await pictured.restart()
    assert await face_of(ann, "Kael") == RED


async def test_a_bad_picture_or_anothers_character_changes_nothing(pictured):
    for content in (b"words", b""):
        said = await pictured.ann.is_refused("sheet portrait", file=("face.png", content))
        assert "not PNG, JPEG or WebP" in said
    await pictured.bob.is_refused("sheet portrait", file=plain(BLUE), character="Kael")
    assert (await face_of(pictured.ann, "Kael"), stored(pictured)) == (RED, 2)


@pytest.mark.parametrize("on_a_map", [False, True])
async def test_the_turn_card_has_the_face_and_it_is_sent_once(pictured, on_a_map):
    def files():
        return {file.filename: file.id for file in pictured.turn_card().attachments}

    await pictured.scene("Kael", "Brom")
    first = files()
    if on_a_map:
        await pictured.gm("map start", grid=CELLAR, map="Cellar")
        await pictured.ann("move", to="C4")
    await pictured.restart()
    await pictured.gm("gm set", character="Kael", ap=1)
    assert "1 of" in pictured.turn_card().embeds[0].title
    assert files()["portrait.webp"] == first["portrait.webp"]
    assert ("map.jpg" in files()) == on_a_map

    await pictured.ann("sheet portrait", file=plain(BLUE))
    assert await face_on(pictured.turn_card()) == BLUE
    assert ("map.jpg" in files()) == on_a_map
    await pictured.ann.press(pictured.turn_card(), "End turn")
    assert await face_on(pictured.turn_card()) == GREEN
    await pictured.bob.press(await pictured.bob("sheet portrait"), "Remove portrait")
    assert await face_on(pictured.turn_card()) is None
    assert ("map.jpg" in files()) == on_a_map


async def test_npcs_who_share_a_card_each_show_their_own_face(tavern):
    for name, color in (("Ogre", RED), ("Hag", BLUE)):
        await tavern.gm("npc add", name=name, stats="club")
        await tavern.gm("sheet portrait", character=name, file=plain(color))
    await tavern.scene("Ogre", "Hag")
    assert await face_on(tavern.turn_card()) == RED
    await tavern.gm.press(await tavern.gm.press(tavern.turn_card(), "Run turn"), "End turn")
    assert await face_on(tavern.turn_card()) == BLUE
    assert await face_of(tavern.ann, "Hag") == BLUE


async def test_tokens_have_faces_but_an_unknown_npcs_never_shows(pictured):
    gm, ann = pictured.gm, pictured.ann
    await pictured.scene("Kael", "Brom")
    await gm("map start", grid=CELLAR, map="Cellar")
    await gm("npc add", name="Lurker", stats="club", at="G2", initiative=45)
    await gm("sheet portrait", character="Lurker", file=plain(BLUE))
    assert colors_in(await (await gm("map show")).file()) == {RED, GREEN, BLUE}
    assert colors_in(await (await ann("map show")).file()) == {RED, GREEN}
    await gm("scene next")
    await gm("say", character="Lurker", text="Who is there?")
    await ann.is_refused("sheet show", character="Lurker")
    await gm.is_refused("sheet show", character="Lurker", public=True)
    for message in pictured.here.history(viewer=ann.user):
        for file in message.attachments:
            assert BLUE not in colors_in(await file.read())


async def test_the_memorial_shows_the_fallen(pictured):
    await pictured.gm("gm set", character="Kael", status="dead")
    assert await face_on((await pictured.ann("sheet memorial")).message) == RED
    await pictured.gm("gm set", character="Brom", status="dead")
    memorial = await pictured.ann("sheet memorial")
    assert colors_in(await memorial.file()) == {RED, GREEN}
    assert "Kael and Brom" in memorial.message.attachments[0].description


async def test_copies_of_a_template_share_its_portrait(tavern):
    await tavern.gm("npc save", name="Imp", stats="club")
    await tavern.gm("sheet portrait", character="Imp", file=plain(BLUE))
    await tavern.gm("npc add", name="Imp", count=2)
    assert (await face_of(tavern.gm, "Imp 2"), stored(tavern)) == (BLUE, 1)


async def test_plain_text_shows_no_face(pictured):
    await pictured.scene("Kael")
    await pictured.gm("setup", plain_text=True)
    assert await face_on((await pictured.ann("say", text="Hail")).message) is None
    assert await face_of(pictured.ann, "Kael") is None
    await pictured.gm("gm set", character="Kael", ap=1)
    assert await face_on(pictured.turn_card()) is None


@pytest.mark.parametrize("right", ["attach_files", "embed_links"])
async def test_without_a_right_cards_go_without_the_face(pictured, right):
    denied = {pictured.env.bot.user: discord.PermissionOverwrite(**{right: False})}
    pictured.channel = pictured.guild.create_text_channel("bare", overwrites=denied)
    await pictured.scene("Kael")
    await pictured.gm("gm set", character="Kael", ap=1)
    await pictured.gm.dm("say", character="Brom", text="Hail")
    seen = pictured.ann.sees(pictured.here)
    assert "Hail" in seen
    assert "Kael is up · 1 of" in seen
    assert "portrait.webp" not in seen
    assert "left out" not in seen


async def test_a_sheets_file_carries_the_picture(pictured):
    ann = pictured.ann
    sheet = json.loads(await (await ann("sheet export")).file())
    assert color_of(b64decode(sheet["portrait"])) == RED
    await ann.brings(sheet, name="Twin")
    assert (await face_of(ann, "Twin"), stored(pictured)) == (RED, 2)
    await ann("sheet import", file=("a.json", b'{"name": "Twin"}'), replace=True)
    assert await face_of(ann, "Twin") == RED
    damaged = json.dumps({"name": "Third", "portrait": "AAAA"}).encode()
    assert "portrait" in await ann.is_refused("sheet import", file=("a.json", damaged))


@pytest.mark.parametrize("in_parts", [False, True])
async def test_portraits_and_handouts_go_through_an_export(tmp_path, monkeypatch, in_parts):
    async with open_tavern(tmp_path / "old.db") as tavern:
        await tavern.heroes()
        await tavern.ann("sheet portrait", file=plain(RED))
        await tavern.gm("gm handout", title="Note", text="Flee!", file=plain(BLUE), targets="Kael")
        whole = await (await tavern.gm("gm export")).file()
        with monkeypatch.context() as patched:
            patched.setattr(limits, "SERVER_FILE_BYTES", len(whole) - in_parts)
            said = await tavern.gm("gm export")
        parts = [await file.read() for message in said.messages for file in message.attachments]
        assert (len(parts) > 1) == in_parts
        await tavern.gm("campaign create", name="North")
        for part in parts[::-1]:
            await tavern.gm("gm import", file=("server.json", part))
        assert await face_of(tavern.ann, "Kael") == RED
        listed = await tavern.ann.press(await tavern.ann("party"), "Handouts")
        note = await tavern.ann.choose(listed, "Note")
        assert ("Flee!" in note, color_of(await note.file())) == (True, BLUE)
        assert "Handouts" not in (await tavern.bob("party")).buttons
        assert await (await tavern.gm("gm export")).file() == whole


async def test_a_copy_to_another_campaign_has_its_own_picture(pictured):
    await pictured.gm("campaign create", name="North")
    await pictured.ann("campaign copy", source="first")
    assert (await face_of(pictured.ann, "Kael"), stored(pictured)) == (RED, 3)
    await pictured.gm.press(await pictured.gm("campaign delete"), "Delete North")
    assert stored(pictured) == 2


async def test_privacy_gives_the_portrait_and_erases_earlier_ones_too(pictured):
    ann = pictured.ann
    await ann("sheet portrait", file=plain(BLUE))
    [server] = json.loads(await (await ann("privacy export")).file())["servers"]
    assert color_of(b64decode(server["characters"][0]["portrait"])) == BLUE
    await ann.press(await ann("privacy delete"), "Delete everything of mine")
    assert (await face_of(pictured.bob, "Brom"), stored(pictured)) == (GREEN, 1)


async def test_an_old_portrait_goes_90_days_after_undo_last_needed_it(pictured):
    await pictured.ann("sheet portrait", file=plain(BLUE))
    database = pictured.env.bot.dispatcher.database
    await keep_house(database, range(170))
    assert stored(pictured) == 3
    await keep_house(database, range(170, 190))
    assert (await face_of(pictured.ann, "Kael"), stored(pictured)) == (BLUE, 2)


async def test_a_damaged_copy_costs_nobody_the_map(pictured):
    await pictured.scene("Kael", "Brom")
    await pictured.gm("map start", grid=CELLAR, map="Cellar")
    async with pictured.env.bot.dispatcher.database.write() as sql:
        await sql.run("UPDATE media SET content = substr(content, 1, 40)")
    assert colors_in(await (await pictured.ann("map show")).file()) == set()


async def test_words_and_great_moments_have_the_face_and_routine_results_do_not(pictured):
    ann = pictured.ann
    assert await face_on((await ann("say", text="Hail")).message) == RED
    pictured.load(5)
    assert await face_on((await ann("roll", test="archery", tn=8)).message) is None
    pictured.load(12, 5)
    assert await face_on((await ann("roll", test="archery", tn=8)).message) == RED


async def test_a_kill_has_the_killers_face_unless_nobody_knows_them(pictured):
    gm = pictured.gm
    await gm("npc add", name="Rat", stats="club", count=2)
    await gm("npc add", name="Lurker", stats="ppp 9, armed combat 9, sword", hidden=True)
    await gm("sheet portrait", character="Lurker", file=plain(BLUE))
    pictured.load(11, 2, 12, 1)
    kill = await gm("attack", character="Kael", target="Rat 1", bonus=40, weapon="Bow")
    assert "Kael kills Rat 1" in kill
    assert await face_on(kill.message) == RED
    pictured.load(11, 2, 12, 1)
    await gm("sheet edit", character="Lurker", always_strike=True)
    unseen = await gm("attack", character="Lurker", target="Rat 2", bonus=40)
    assert await face_on(unseen.message) == BLUE
    await gm.press(unseen, "Reveal")
    for message in pictured.channel.history(viewer=pictured.ann.user):
        assert await face_on(message) != BLUE


async def test_words_that_are_redone_get_their_face_back(pictured):
    def card():
        return next(m for m in pictured.channel.history() if m.id == said.message.id)

    said = await pictured.ann("say", text="Hail")
    await pictured.ann.undo()
    assert await face_on(card()) is None
    await pictured.ann("redo")
    assert await face_on(card()) == RED
