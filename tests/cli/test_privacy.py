import asyncio
import gzip
import json

import pytest

from bot.cli.failure import Status
from bot.dispatch import housekeeping
from bot.rules.model import limits
from tests.store.archery import dump, query
from tests.store.calendar import FIRST
from tests.tavern import BROM, KAEL, Person, text_of

CONFIRM = "Delete everything of mine"


@pytest.fixture
async def evening(tavern):
    """Ann is in every kind of record: a named GM, a scene's GM, a fighter and a target."""
    await tavern.ann.brings(KAEL, notes="ann-marker")
    await tavern.bob.brings(BROM)
    await tavern.gm("setup", gm=tavern.gm.user)
    await tavern.gm("setup", gm=tavern.ann.user)
    await tavern.ann("scene start", name="Elsewhere")
    await tavern.scene("Kael", "Brom")
    await tavern.gm("harm wound", level="minor", target="Kael")
    await tavern.gm("gm whisper", character="Kael", text="ann-marker")
    await tavern.ann("roll", test="2d6", note="ann-marker")
    await tavern.bob("roll", test="2d6", note="for Bob")
    return tavern


async def delete(person):
    return await person.press(await person("privacy delete"), CONFIRM)


async def also_plays_elsewhere(tavern):
    guild = tavern.env.create_guild("Inn")
    channel = guild.create_text_channel("table")
    ann = Person(tavern, guild.add_member(tavern.ann.user), tavern.ann.user)
    await tavern.env.settle()
    await ann("sheet create", where=channel, name="Abroad")
    return guild


async def test_an_export_has_a_users_characters_and_commands_from_every_server(evening):
    inn = await also_plays_elsewhere(evening)
    said = await evening.ann("privacy export")
    content = await said.file()
    servers = {int(server["server"]): server for server in json.loads(content)["servers"]}
    home = servers[evening.guild.id]
    assert said.private
    assert [sheet["name"] for sheet in home["characters"]] == ["Kael"]
    assert [sheet["name"] for sheet in servers[inn.id]["characters"]] == ["Abroad"]
    assert home["named_as_gm"]
    assert "“ann-marker”" in home["journal"][-1]["story"]
    assert b"for Bob" not in content


async def test_an_export_too_large_for_discord_is_compressed(tavern, monkeypatch):
    await tavern.heroes()
    monkeypatch.setattr(limits, "SERVER_FILE_BYTES", 100)
    assert b"Kael" in gzip.decompress(await (await tavern.ann("privacy export")).file())


async def test_nothing_is_deleted_until_it_is_confirmed(tavern):
    await tavern.heroes()
    assert (await tavern.ann("privacy delete")).private
    assert (await tavern.sheet("Kael"))["name"] == "Kael"


async def test_deletion_leaves_no_trace_in_the_files(evening):
    await also_plays_elsewhere(evening)
    await delete(evening.ann)
    assert str(evening.ann.id) not in "".join(dump(evening.path))
    await housekeeping.tidy_up(evening.env.bot.dispatcher.database, FIRST)
    raw = b"".join(file.read_bytes() for file in evening.path.parent.glob("kingsmark.db*"))
    as_text, as_integer = str(evening.ann.id).encode(), evening.ann.id.to_bytes(8)
    assert not [t for t in (as_text, as_integer, b"ann-marker", b"Kael", b"Abroad") if t in raw]


async def test_the_others_play_on_after_a_deletion(evening):
    await delete(evening.ann)
    assert "Kael" not in text_of(evening.tracker())
    assert "bob:" in await evening.bob("log")
    assert "Brom" in await evening.gm("scene next")


async def test_undo_cannot_bring_a_deleted_character_back(evening):
    await delete(evening.ann)
    for _ in range(6):
        await evening.gm.tries("undo")
    assert "Kael" not in await evening.gm("sheet list")


async def test_deletion_reaches_a_character_that_was_lent_and_taken_back(tavern):
    await tavern.gm("npc add", name="Goblin")
    await tavern.gm("npc assign", character="Goblin", player=tavern.ann.member)
    await tavern.gm("npc assign", character="Goblin", player=tavern.bob.member)
    await tavern.ann.press(await tavern.ann.dm("privacy delete"), CONFIRM)
    assert str(tavern.ann.id) not in "".join(dump(tavern.path))
    assert "Goblin" in await tavern.bob("sheet show")


async def test_deletion_finds_a_former_player_whose_own_entries_are_pruned(tavern):
    await tavern.gm("npc add", name="Goblin")
    await tavern.gm("npc assign", character="Goblin", player=tavern.ann.member)
    query(tavern.path, "DELETE FROM journal")
    await tavern.gm("npc assign", character="Goblin", player=tavern.bob.member)
    assert str(tavern.ann.id) in "".join(dump(tavern.path))
    await tavern.ann.press(await tavern.ann.dm("privacy delete"), CONFIRM)
    assert str(tavern.ann.id) not in "".join(dump(tavern.path))


async def test_a_host_exports_and_deletes_for_a_user_while_the_bot_runs(evening, kingsmark):
    async def host(request, user):
        return await asyncio.to_thread(kingsmark, "privacy", request, user)

    ann = evening.ann.id
    assert (await host("export", ann)).status == Status.OK
    saved = evening.path.with_name(f"{ann}-kingsmark-my-data.json")
    assert saved.read_bytes() == await (await evening.ann("privacy export")).file()
    assert "exists already" in (await host("export", ann)).text

    assert (await host("delete", ann)).status == Status.OK
    assert str(ann) not in "".join(dump(evening.path))
    assert "Brom" in await evening.gm("scene next")
    assert "Nothing is stored" in (await host("delete", ann)).text


@pytest.mark.parametrize("user", ["1", "ann", "0" * 18, "9" * 19, "１" * 18])
def test_a_host_must_give_a_whole_user_id(kingsmark, capsys, user):
    with pytest.raises(SystemExit):
        kingsmark("privacy", "delete", user)
    assert "17 to 19 digits" in capsys.readouterr().err


def test_a_request_in_the_wrong_folder_makes_no_database(kingsmark, tmp_path):
    assert kingsmark("privacy", "delete", "1" * 18).status == Status.MISCONFIGURED
    assert not list(tmp_path.iterdir())


async def test_an_export_has_dice_and_whispers_but_none_of_the_gms_secrets(evening):
    await evening.gm("npc add", name="Lurker", stats="ppp 1, club", hidden=True, initiative=1)
    await evening.gm("attack", character="Lurker", target="Kael", force=True, dice="9 2 3")
    await evening.gm("harm poison", target="Kael", substance="Henbane", secret=True, dice="2 2")
    await evening.gm("gm whisper", character="Brom", text="for Bob")
    content = await (await evening.ann("privacy export")).file()
    [server] = json.loads(content)["servers"]
    stories = [entry["story"] for entry in server["journal"]]
    assert ["ann-marker"] in stories
    assert "Something attacks Kael" in str(stories)
    assert [e for entry in server["journal"] for e in entry["events"] if e["kind"] == "threw"]
    assert not [secret for secret in (b"Lurker", b"Henbane", b"for Bob") if secret in content]


async def test_a_deleted_characters_unfinished_attack_never_lands(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    tavern.load(9, 2)
    assert "Strike" in (await tavern.ann("attack", target="Brom")).buttons
    await delete(tavern.ann)
    assert await tavern.wounds("Brom") == []
