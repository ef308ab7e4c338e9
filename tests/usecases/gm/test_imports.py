"""An import keeps what its file cannot hold, says what it did, and holds nobody up."""

import asyncio
import json
import threading

from bot.formats import roster
from bot.rules.model import limits
from bot.usecases.gm_import import Import
from bot.usecases.roll import Roll
from tests.tavern import KAEL, MANAGER, text_of


async def exported(gm, where=None, **options):
    said = await gm("gm export", where=where, **options)
    return [await file.read() for message in said.messages for file in message.attachments]


def another_server(tavern):
    guild = tavern.env.create_guild("Copy")
    role = guild.create_role("Managers", permissions=MANAGER)
    gm = tavern.seat("copier", guild=guild, roles=[role])
    return gm, guild.create_text_channel("table")


async def test_a_roster_that_replaces_keeps_what_it_cannot_hold(tavern):
    await tavern.heroes()
    await tavern.ann("sheet spell", name="Spark")
    await tavern.ann("sheet equip", items="Mail Hauberk")
    await tavern.gm("harm armor", target="Kael", piece="Mail Hauberk")
    await tavern.gm("harm injury", target="Kael", injury="Scar", custom=True)
    await tavern.gm("sheet horror", character="Kael", horror="1", exposures=2)
    await tavern.gm("harm death", target="Brom")
    before = [await tavern.sheet(name) for name in ("Kael", "Brom")]
    [content] = await exported(tavern.gm, what="roster")
    said = await tavern.gm("gm import", file=("roster.csv", content), replace=True)
    assert "Kael: no change" in said
    assert [await tavern.sheet(name) for name in ("Kael", "Brom")] == before


async def test_a_roster_changes_only_its_own_columns_and_says_how(tavern):
    await tavern.heroes()
    said = await tavern.gm("gm import", file=("r.csv", b"Name,Archery\nKael,4\n"), replace=True)
    assert "Kael: Archery: 2 → 4" in said
    assert (await tavern.sheet("Kael"))["skills"] == KAEL["skills"] | {"archery": 4}


async def test_an_import_that_skipped_something_shows_what_it_read_with_undo(tavern):
    content = b"Name,Strength,Level\nBANDITS,,\nUlf,2,3\nSven,1,4\n"
    said = await tavern.gm("gm import", file=("r.csv", content))
    assert "BANDITS" in said.text.partition("Skipped or assumed")[2]
    assert "Ulf: Strength +2" in said
    await tavern.gm.press(said, "Undo")
    assert "Nobody yet" in await tavern.gm("sheet list")


async def test_a_sheet_file_that_drops_wounds_says_which(tavern):
    await tavern.heroes()
    await tavern.gm("harm wound", target="Kael", level="severe", location="left leg")
    content = json.dumps(KAEL).encode()
    said = await tavern.ann("sheet import", file=("kael.json", content), replace=True)
    assert "Physical Trauma: Severe, Left Leg → none" in said
    await tavern.ann.press(said, "Undo")
    assert await tavern.wounds("Kael") == ["severe"]


async def test_a_players_own_export_does_not_erase_the_gms_secrets(tavern):
    await tavern.heroes()
    await tavern.gm("harm wound", target="Kael", level="minor", source="Curse", secret=True)
    sheet = json.loads(await (await tavern.ann("sheet export")).file()) | {"notes": "Tired"}
    said = await tavern.ann(
        "sheet import", file=("k.json", json.dumps(sheet).encode()), replace=True
    )
    assert "Curse" not in said
    assert (await tavern.sheet("Kael"))["physical_trauma"][0]["source"] == "Curse"


async def test_a_player_brings_a_stat_block_in_a_text_file(tavern):
    block = b"Mira\r\nSkills: Archery +3\r\nGear: Bow\r\n"
    await tavern.ann("sheet import", file=("mira.txt", block))
    sheet = await tavern.sheet("Mira")
    assert (sheet["skills"], sheet["weapons"][0]["name"]) == ({"archery": 3}, "Bow")


async def test_play_goes_on_while_a_file_is_being_read(tavern, monkeypatch):
    reading, may_finish, read = threading.Event(), threading.Event(), roster.read_roster

    def slowly(*arguments):
        reading.set()
        may_finish.wait(20)
        return read(*arguments)

    monkeypatch.setattr(roster, "read_roster", slowly)
    dispatcher, gm = tavern.env.bot.dispatcher, tavern.gm.caller
    upload = asyncio.create_task(dispatcher.handle(gm("1"), Import(content=b"Name,Str\nUlf,1\n")))
    await asyncio.to_thread(reading.wait, 20)
    rolled = await dispatcher.handle(gm("2"), Roll(test="2d6"))
    assert (bool(rolled.public), upload.done()) == (True, False)
    may_finish.set()
    assert (await upload).private.report.title == "Imported 1 character"


async def test_a_running_scene_is_exported_and_carries_on_elsewhere(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Guard")
    await tavern.scene("Kael", "Guard", "Brom")
    await tavern.gm("gm effect", name="Grappled", target="Brom", by="Guard")
    tavern.load(5, 2)
    asked = await tavern.ann("attack", target="Guard")
    assert "Strike" in asked.buttons
    [first] = await exported(tavern.gm)
    gm, channel = another_server(tavern)
    await gm("npc add", where=channel, name="Thug", count=4)  # So that the ids must differ.
    assert "The Bridge" in await gm("gm import", where=channel, file=("s.json", first))
    await gm("npc remove", where=channel, target="Thug")
    assert await exported(gm, channel) == [first]
    [thread] = channel.threads
    assert "Grappled by Guard" in text_of(tavern.tracker(thread))
    said = await gm("scene next", where=thread)
    assert "Kael attacks Guard" in said
    assert "is up" in said


async def test_restoring_an_export_rewinds_its_scene_in_its_own_thread(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    [first] = await exported(tavern.gm)
    await tavern.gm("scene next")
    await tavern.gm("harm wound", target="Kael", level="severe")
    said = await tavern.gm("gm import", file=("s.json", first), replace=True)
    assert "Physical Trauma: Severe → none" in said
    assert await exported(tavern.gm) == [first]
    assert len(tavern.channel.threads) == 1


async def test_a_scene_that_does_not_fit_its_fighters_is_refused(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    server = json.loads((await exported(tavern.gm))[0])
    del server["characters"][0]
    gm, channel = another_server(tavern)
    file = ("s.json", json.dumps(server).encode())
    assert "does not fit" in await gm.is_refused("gm import", where=channel, file=file)


async def test_an_export_too_large_for_one_file_comes_in_several(tavern, monkeypatch):
    await tavern.heroes()
    await tavern.gm("npc add", name="Guard", count=20)
    await tavern.gm("sheet weapon", character="Guard 3", name="Whip", traits="none")
    await tavern.scene("Kael", "Guard 20", "Brom")
    before = [await tavern.sheet(name) for name in ("Kael", "Guard 3")]
    monkeypatch.setattr(limits, "SERVER_FILE_BYTES", 8000)
    parts = await exported(tavern.gm)
    assert len(parts) > 2
    gm, channel = another_server(tavern)
    for part in parts:
        await gm("gm import", where=channel, file=("s.json", part))
    for sheet in before:
        said = await gm("sheet export", where=channel, character=sheet["name"])
        assert json.loads(await said.file()) == sheet
    assert (await gm("sheet list", where=channel)).text.count("Guard") == 20
    assert "Guard 20" in text_of(tavern.tracker(*channel.threads))


async def test_namesakes_in_an_export_are_both_imported(tavern):
    members = [{"player": str(player), "sheet": {"name": "Kael"}} for player in (11, 12)]
    file = ("s.json", json.dumps({"format": 1, "characters": members}).encode())
    assert "Imported 2 characters" in await tavern.gm("gm import", file=file)
