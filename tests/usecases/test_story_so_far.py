"""/recap tells each reader the story as they could know it."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

from bot.ui.cards import chronicle as cards
from bot.usecases.recap import ShowRecap
from bot.views import chronicle
from tests.store.archery import gm as a_gm
from tests.store.archery import open_table, query
from tests.tavern import open_tavern
from tests.usecases.gm.onlooker import MARK, whole_story
from tests.usecases.test_moments import KILLING_BLOW, fight, write

CELLAR = b'''
name = "The Toll Cellar"
grid = """
############
#@...#.....#
#....+.....#
#....#.....#
############
"""
[rooms.Stairs]
at = "B2"
text = "Wet steps end at an oak door."
gm_note = "Zzq waits below."
[rooms.Guardroom]
at = "I3"
foes = [{ name = "Thug", count = 2 }]
[[containers]]
at = "C2"
name = "Strongbox"
items = { Gold = 40, Rope = 1 }
'''
WITH_A_NOTE = """
UPDATE journal
SET doc = json_insert(doc, '$.events[#]', json('{"kind":"noted","text":"“Hold the bridge”"}'))
WHERE instr(doc, ' joins"')"""
"""The fixtures have no note on a command, so this adds one as their releases stored it."""


async def story(person):
    """Every page, and the file."""
    return "\n".join(await whole_story(person))


async def says(person, words, **options):
    return await person("roll", test="stamina", tn=8, note=words, **options)


async def void(gm, said):
    details = await gm.press(said, "Details")
    return await gm.press(await gm.press(details, "Void its wounds and conditions"), "Void")


async def test_a_campaign_with_no_past_says_so(tavern):
    await tavern.heroes()
    said = await tavern.ann("recap")
    assert "Nothing to tell yet" in said
    assert said.buttons == []


async def test_a_fight_reads_as_a_story(tavern):
    await fight(tavern, count=3)
    for monk in ("Monk 1", "Monk 2", "Monk 3"):
        tavern.load(*KILLING_BLOW)
        blow = await tavern.ann("attack", target=monk)
    await write(tavern.ann, await tavern.ann.press(blow, "Add a line"), "For my sister!")
    await tavern.gm("harm wound", target="Brom", level="severe", location="head")
    await tavern.gm("harm wound", target="Kael", level="minor")
    death = await tavern.gm("harm death", target="Brom")
    await write(tavern.bob, await tavern.bob.press(death, "Last words"), "Tell Marta.")
    await tavern.restart()
    said = await tavern.bob("recap")
    assert said.private
    assert said.message.embeds[0].description.replace("*", "").splitlines()[1:] == [
        "Kael and Brom are here. The party meets three Monks. Kael's Sword roll explodes, and "
        "comes to 29. Kael kills Monks 1 to 3.",
        "The Monks are beaten.",
        "> Kael: “For my sister!”",
        "Brom takes a Severe wound to the head.",
        "Brom is dead.",
        "> The last words of Brom: “Tell Marta.”",
    ]


async def test_it_has_places_finds_and_meetings(tavern):
    ann, gm = tavern.ann, tavern.gm
    await tavern.heroes()
    await gm("site create", file=("cellar.toml", CELLAR))
    await gm("scene start", site="The Toll Cellar")
    tavern.here = tavern.channel.threads[-1]
    await ann.press(tavern.here, "Open the Strongbox")
    await ann.press(tavern.here, "Take the loot")
    assert "Thug" not in await story(ann)
    await ann.choose(tavern.here, "The east door")
    await ann("move", to="I3")
    page, file = await whole_story(ann)
    assert "The Toll Cellar" in page
    assert "The party comes to the Stairs, and finds Gold ×40 and Rope in the Strongbox." in page
    assert "The party takes it all.\nThe party comes to the Guardroom, and meets two Thugs." in page
    assert page.count("Thug") == 1
    assert "Wet steps" in file
    assert MARK not in page + file


async def test_loot_is_told_after_its_scene_has_ended(tavern):
    await fight(tavern)
    await tavern.gm("harm death", target="Monk")
    await tavern.gm.press(await tavern.gm("scene end"), "Take the loot")
    told = await tavern.ann("recap")
    assert "Two Monks are dead." in told
    assert "The party takes Club ×2." in told


async def test_fractures_and_injuries_are_told(tavern):
    await fight(tavern)
    said = await tavern.gm("horror", horror="6", level="unstable", targets="Kael", dice="2")
    await write(tavern.ann, await tavern.ann.press(said, "Name what changed"), "Fears the dark")
    await tavern.gm("harm injury", target="Brom", injury="Loss of Hand")
    told = await tavern.bob("recap")
    assert "Something in Kael breaks." in told
    assert "What changed in Kael: “Fears the dark”" in told
    assert "Brom is marked for life: Loss of Hand" in told


async def test_what_is_undone_or_voided_is_left_out_with_the_death_that_followed(tavern):
    gm = tavern.gm
    await fight(tavern)
    await gm("harm wound", target="Kael", level="severe", note="A slip")
    await gm.undo()
    wound = await gm("harm wound", target="Brom", level="critical")
    await gm("rad", character="Brom", dice="1")
    assert "Brom is dead" in await story(tavern.ann)
    await void(gm, wound)
    for reader in (tavern.ann, gm):
        assert not re.search("A slip|Severe|Critical|dead|falls", await story(reader))
    await gm.undo()
    assert "Brom is dead" in await story(tavern.ann)


async def test_a_death_that_did_not_last_is_not_told_as_one(tavern):
    await fight(tavern)
    await tavern.gm("harm death", target="Brom")
    await tavern.gm("gm set", character="Brom", status="alive")
    told = await tavern.ann("recap")
    assert "Brom is dead" not in told
    assert "alive after all" in told


async def test_a_secret_is_the_gms_until_it_is_revealed_and_then_is_told_once(tavern):
    gm = tavern.gm
    await fight(tavern)
    secret = await gm("harm wound", target="Kael", level="severe", secret=True)
    await gm("npc add", name=f"{MARK} Assassin", stats="knife", hidden=True)
    await gm("gm whisper", character="Brom", text=f"{MARK} lies")
    assert not re.search(f"Severe|{MARK}", await story(tavern.ann))
    page, file = await whole_story(gm)
    assert f"*Secret:* Kael takes a Severe wound. {MARK} Assassin is near, unseen." in page
    assert f"*Secret:* A whisper to Brom: “{MARK} lies”" in page
    assert "<small>Secret</small> Kael takes" in file
    await gm.press(secret, "Reveal outcome only")
    await gm.press(secret, "Reveal")
    assert (await tavern.ann("recap")).text.count("Kael takes a Severe wound") == 1
    assert "*Secret:* Kael" not in await gm("recap")


@pytest.mark.parametrize("kind", ["private_channel", "private_thread"])
async def test_a_private_place_is_for_those_who_could_read_it_even_in_a_dm(tavern, kind):
    ann, bob, gm = tavern.ann, tavern.bob, tavern.gm
    await tavern.heroes()
    place = getattr(tavern, kind)("aside", gm, ann)
    await gm("scene start", where=place, name=f"{MARK} plot", fighters="Kael")
    thread = place if kind == "private_thread" else place.threads[-1]
    await says(ann, f"{MARK} word", where=thread)
    for told in (await ann("recap"), await ann.dm("recap")):
        assert f"{MARK} plot" in told
        assert f"{MARK} word" in told
    await says(bob, "In the open")
    in_a_dm = await bob.dm("recap")
    assert "In the open" in in_a_dm
    file = await (await bob.press(in_a_dm, "Download")).file()
    assert MARK not in await story(bob) + in_a_dm.text + file.decode()
    assert "Previously…" not in bob.sees(await tavern.scene())


async def test_pages_go_back_to_the_start_and_do_not_depend_on_secrets(tmp_path, monkeypatch):
    monkeypatch.setattr(chronicle, "FULL_PAGE", 200)
    games = []
    for has_secrets in (False, True):
        async with open_tavern(tmp_path / f"{has_secrets}.db") as tavern:
            await tavern.heroes()
            await tavern.scene("Kael")
            for number in range(10):
                tavern.load(5, 12, 5)
                await says(tavern.ann, f"Line {number}")
                if has_secrets:
                    await says(tavern.gm, MARK, character="Kael", secret=True)
                    await tavern.gm("npc add", name="Wolf", hidden=True)
            games.append(await whole_story(tavern.bob))
            first = await tavern.bob("recap")
            back = await tavern.bob.press(await tavern.bob.press(first, "Earlier"), "Later")
            assert back.text == games[-1][0]
    assert games[0] == games[1]
    *pages, _ = games[0]
    assert len(pages) == 3
    assert re.findall(r"Line (\d)", "".join(pages[::-1])) == list("0123456789")
    assert ["the story begins" in page for page in pages] == [False, False, True]


async def test_a_later_scene_offers_it_to_everyone(tavern):
    await fight(tavern)
    assert "Previously…" not in tavern.ann.sees()
    await tavern.gm("scene end")
    await tavern.scene(name="The Mill")
    for player in (tavern.ann, tavern.bob, tavern.ann):
        told = await player.press(tavern.here, "Previously…")
        assert told.private
        assert "two Monks" in told


async def test_in_the_file_users_text_stays_text(tavern):
    nasty = '<img src=x onerror="alert(1)"></p><script>'
    await tavern.heroes()
    await tavern.scene("Kael", name=nasty)
    await tavern.gm("npc add", name="<b>Monk</b>", stats="club")
    await says(tavern.ann, nasty)
    await tavern.gm("scene end")
    await tavern.scene(name="</style>")
    *_, file = await whole_story(tavern.ann)
    tags, texts = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.handle_data = texts.append
    parser.feed(file)
    assert not tags & {"img", "script", "b", "link"}
    assert "".join(texts).count(nasty) == 3
    assert not re.search(r"https?:|url\(|@import", file)


@pytest.mark.parametrize("release", ["format-1", "format-2"])
async def test_an_earlier_releases_entries_make_a_story(tmp_path, release):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as connection:
        script = Path(__file__).parents[1] / "fixtures" / release / "database.sql"
        connection.executescript(script.read_text("utf-8"))
        connection.execute(WITH_A_NOTE)
        connection.commit()
    async with open_table(path) as table:
        [(server, thread)] = query(path, "SELECT server_id, thread_id FROM places")
        [(user,)] = query(path, "SELECT DISTINCT user_id FROM seats")
        gm = replace(a_gm(server=server, channel=thread), user=user)
        told = []
        for caller in (gm, replace(gm, user=7, manages_server=False, roles=frozenset())):
            outcome = await table.handle(caller, ShowRecap())
            told.append("\n".join(cards.card(outcome.private.report).lines))
    assert all("The Bridge" in text and "meets Goblin" in text for text in told)
    assert all("“Hold the bridge”" in text for text in told)
    assert ["Poacher" in text for text in told] == [True, False]


async def test_speech_is_told_under_its_speakers_name(tavern):
    await fight(tavern)
    await tavern.ann("say", text="Open the *gate*.")
    await tavern.gm("say", text="Never.", character="Monk 2")
    assert "> Kael: “Open the *gate*.”\n> Monk 2: “Never.”" in await tavern.bob("recap")
