"""The party learns of what it meets, of nothing else, and forgets nothing."""

import json
import re

import discord
import pytest

from tests.tavern import KAEL, labels, text_of
from tests.usecases.gm.onlooker import marks_in, posted, pried

CELLAR = "########## #..#.....# #.@+..=..# #..#.....# ##########"


@pytest.fixture
async def cellar(tavern):
    """Kael is up, at a shut door, and the room beyond it is in the fog."""
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("map start", grid=CELLAR, map="Cellar")
    return tavern


@pytest.mark.parametrize("keep", [False, True])
async def test_a_foe_whom_nobody_met_stays_unknown_when_the_scene_ends(cellar, keep):
    await cellar.gm("npc add", name="Zzqabbot", stats="club", at="H3", keep=keep)
    assert "Zzqabbot" in await cellar.gm("scene end") or keep
    assert "Recap" in cellar.ann.sees()
    assert (
        marks_in(await pried(cellar, cellar.ann) + (await cellar.ann.tries("npc list")).text) == []
    )
    assert ("Zzqabbot (staged" in await cellar.gm("npc list")) is not keep


async def test_one_whom_they_met_is_still_known_behind_a_shut_door_and_afterward(cellar):
    await cellar.gm("npc add", name="Abbot", stats="club", at="F3", keep=True, initiative=1)
    assert "Abbot" not in cellar.ann.sees()
    assert "Abbot" in await cellar.ann("map door", at="D3", state="open")
    await cellar.ann("map door", at="D3", state="closed")
    await cellar.gm("scene place", target="Abbot", at="I2")
    assert "Abbot" in text_of(cellar.tracker())
    assert "I2" not in await pried(cellar, cellar.ann)
    await cellar.gm("scene end")
    assert "Abbot" in await cellar.ann("npc list")


async def test_arrivals_with_no_place_are_unknown_until_they_are_placed_in_sight(tavern):
    await tavern.heroes()
    await tavern.gm("scene start", map="Crypt", fighters="party")
    tavern.here = tavern.channel.threads[-1]
    await tavern.gm("npc add", name="Goblin", count=2)
    await tavern.gm("scene place", target="Goblin", at="C3")
    assert "Goblin" not in await pried(tavern, tavern.ann)
    await tavern.gm("scene place", target="Goblin", at="Kael", yards=2)
    assert all(name in text_of(tavern.tracker()) for name in ("Goblin 1", "Goblin 2"))


async def test_arrivals_with_no_place_are_seen_once_a_turn_begins(cellar):
    await cellar.gm("map start", grid="###### #@..!# ######")
    await cellar.gm("map fog", state="on")
    await cellar.gm("npc add", name="Rat", stats="knife", initiative=1)
    assert "Rat" not in cellar.ann.sees()
    await cellar.gm("scene next")
    assert "Rat" in text_of(cellar.tracker())


async def test_a_foe_who_is_put_back_in_the_fog_by_a_redo_is_still_unknown(cellar):
    await cellar.gm("npc add", name="Zzqabbot", stats="club", at="H3", initiative=1)
    await cellar.gm.undo()
    await cellar.gm("redo")
    assert marks_in(await pried(cellar, cellar.ann)) == []


async def test_a_spot_in_the_fog_is_the_gms_until_they_show_it(cellar):
    before = await posted(cellar, cellar.ann)
    named = await cellar.gm("scene place", spot="Zzqpit", at="F3")
    assert await posted(cellar, cellar.ann) == before
    assert "Reveal" not in named.buttons
    await cellar.ann("map door", at="D3", state="open")
    assert marks_in(await pried(cellar, cellar.ann) + (await cellar.ann("map show")).text) == []
    await cellar.gm.press(named, "Show it")
    assert "Zzqpit: F3" in await cellar.ann("map show")


async def test_a_secret_effect_shows_only_as_an_unnamed_modifier(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.full_cards()
    doom = {"name": "Zzqdoom", "target": "Kael", "modifier": 2, "custom": True}
    await tavern.gm("gm effect", secret=True, **doom)
    tavern.load(7)
    rolled = await tavern.ann("roll", test="stamina", tn=7)
    assert "TN 9 = 7 stated + 2 something" in rolled
    await tavern.ann.press(rolled, "Details")
    assert marks_in(await pried(tavern, tavern.ann)) == []
    assert "Zzqdoom" in await tavern.gm("sheet show", character="Kael")


async def test_a_secret_effect_outlasts_a_players_import_of_their_own_sheet(tavern):
    await tavern.heroes()
    await tavern.gm("gm effect", name="Doom", target="Kael", custom=True, secret=True)
    sheet = KAEL | {"conditions": [{"name": "prone"}]}
    await tavern.ann("sheet import", file=("kael.json", json.dumps(sheet).encode()), replace=True)
    assert await tavern.conditions("Kael") == ["prone", "doom"]


async def test_a_hidden_npcs_turn_is_held_for_the_gm_and_the_next_card_comes_at_once(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Zzqspy", template="Thug", hidden=True)
    await tavern.scene("Kael", "Zzqspy", "Brom")
    await tavern.ann.press(tavern.turn_card(), "End turn")
    assert "Brom is up" in text_of(tavern.turn_card())
    assert "GM" not in tavern.ann.sees()
    letter = tavern.gm.user.dm_channel
    assert "Zzqspy" in tavern.gm.sees(letter)
    panel = await tavern.gm.press(letter, "Run turn")
    assert "Zzqspy" in panel
    assert not (await tavern.gm.press(panel, "End turn")).refused
    assert "Brom is up" in text_of(tavern.turn_card())


async def test_the_third_of_three_hidden_wolves_implies_no_others(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Wolf", count=3, hidden=True, initiative=1)
    await tavern.gm("npc set", target="Wolf 3", hidden=False)
    seen = await pried(tavern, tavern.ann)
    assert ("Wolf" in seen, "Wolf 3" in seen, "Wolf 1" in seen) == (True, False, False)
    await tavern.gm("npc set", target="Wolf 1", hidden=False)
    names = await tavern.ann.suggestions("attack", "target", "Wolf")
    assert sorted(name[:6] for name in names) == ["Wolf", "Wolf 1", "Wolf 2"]


async def test_a_note_stays_in_a_channel_that_is_hidden_from_one_member(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    not_bob = {tavern.bob.member: discord.PermissionOverwrite(view_channel=False)}
    aside = tavern.guild.create_text_channel("aside", overwrites=not_bob)
    await tavern.ann("roll", test="stamina", note="Zzqplot", where=aside)
    assert "Zzqplot" in tavern.ann.sees(aside)
    assert marks_in(await pried(tavern, tavern.bob)) == []


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [
        ("gm whisper", {"character": "Kael", "text": "psst"}, "Read"),
        ("gm call", {"test": "stamina", "targets": "Kael"}, "Roll"),
    ],
)
async def test_an_outsider_is_never_mentioned_in_a_private_thread(tavern, command, options, button):
    await tavern.heroes()
    den = tavern.private_thread("den", tavern.gm, tavern.bob)
    tavern.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await tavern.gm(command, where=den, **options)
    assert f"<@{tavern.ann.id}>" not in tavern.gm.sees(den)
    assert tavern.ann.id not in tavern.env.backend.get_channel(den.id).thread_members
    [call] = [m for m in tavern.channel.history() if f"<@{tavern.ann.id}>" in m.content]
    [label] = [label for label in labels(call) if button in label]
    assert not (await tavern.ann.press(call, label)).refused


async def test_the_felled_hero_is_told_whom_they_attacked(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("map start", grid="########## #@#......# #.#.######  #.+......# ##########")
    await tavern.gm("scene place", target="Brom", at="B2")
    await tavern.gm("scene place", target="Kael", at="D4")
    await tavern.gm("npc add", name="Guard", stats="armed combat 9, sword", at="E4", initiative=2)
    await tavern.gm("npc add", name="Abbot", stats="club", at="D2", initiative=1)
    await tavern.gm("sheet edit", character="Guard", interception="attack")
    tavern.load(11, 2, 5, 9)
    said = await tavern.ann.press(await tavern.ann.tries("attack", target="Abbot"), "Go anyway")
    assert "critical" in await tavern.wounds("Kael")
    assert ("Kael attacks Abbot" in said, "Guard" in said) == (True, True), said
    assert "Something" not in tavern.ann.sees()


@pytest.fixture
async def stalked(tavern):
    """A hidden NPC holds a turn."""
    await tavern.heroes()
    await tavern.gm("npc add", name="Zzqspy", stats="armed combat 2, sword", hidden=True)
    await tavern.scene("Zzqspy", "Kael")
    return tavern


async def test_a_blow_from_the_panel_can_be_revealed_and_is_felt(stalked):
    gm = stalked.gm
    panel = await gm.press(await gm("gm screen"), "Run turn")
    stalked.load(3, 2, 9)
    struck = await gm.press(panel, "Attack Kael")
    assert await stalked.wounds("Kael") != []
    assert {"Reveal", "Details"} <= set(struck.buttons)
    assert "Kael is hurt" in stalked.ann.sees()
    assert marks_in(await pried(stalked, stalked.ann)) == []


async def test_the_dm_says_that_only_the_call_to_roll_was_posted(stalked):
    said = await stalked.gm.dm("attack", target="Kael", dice="11 2 1")
    assert "critical" in await stalked.wounds("Kael")
    assert "Only the call on a player is posted" in said
    assert "Roll Against Death" in stalked.ann.sees(stalked.here)


async def test_a_kinds_name_means_the_one_in_the_scene_before_those_that_are_staged(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Wolf", count=2, encounter="Later")
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Wolf", hidden=True, initiative=1)
    said = await tavern.gm.dm("attack", character="Wolf", target="Kael", force=True)
    assert ("Wolf 3 attacks" in said, "Wolf 1" in said) == (True, False)


async def test_the_log_has_every_blow_of_a_volley(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Wolf", count=2)
    await tavern.scene("Wolf", "Kael")
    tavern.load(2, 11, 6, 2, 9)
    await tavern.gm.press(await tavern.gm.press(tavern.turn_card(), "Run turn"), "All attack")
    log = await tavern.ann("log")
    assert ("Wolf 1 attacks Kael — miss" in log, "wound" in log) == (True, True)


async def test_a_late_reveal_calls_for_no_roll(stalked):
    said = await stalked.gm.dm("attack", target="Kael", dice="11 2 1")
    stalked.load(10)
    await stalked.ann.press(stalked.here, "Roll Against Death")
    await stalked.gm.press(said, "Reveal")
    assert "roll to make" not in text_of(stalked.here.history()[-1])


async def test_a_foe_who_dies_out_of_sight_is_not_known_to_have(cellar):
    await cellar.gm("npc add", name="Abbot", stats="club", at="B2", initiative=45)
    await cellar.gm("scene place", target="Abbot", at="H3")
    await cellar.gm("harm death", target="Abbot")
    assert "fallen" not in await cellar.ann("sheet list")
    assert "fallen" in await cellar.gm("sheet list")
    await cellar.ann.press(cellar.turn_card(), "End turn")
    assert "Abbot is up" in text_of(cellar.turn_card())
    panel = await cellar.gm.press(cellar.turn_card(), "Run turn")
    assert "Abbot is dead" in panel
    await cellar.gm.press(panel, "End turn")
    assert "Brom is up" in text_of(cellar.turn_card())
    assert (
        "dead" not in cellar.ann.sees() + (await cellar.ann("sheet show", character="Abbot")).text
    )


async def test_a_group_is_not_put_in_a_shut_door(cellar):
    await cellar.gm("npc add", name="Goblin", count=3, at="E3")
    assert not re.search(r"Goblin \d: D3", (await cellar.gm("map show")).text)
