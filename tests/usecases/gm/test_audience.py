"""A result never reaches a wider audience than the place where it was typed."""

import json

import pytest

from tests.usecases.gm.onlooker import marks_in, pried


@pytest.fixture
async def den(tavern):
    """A channel that Bob cannot see."""
    await tavern.heroes()
    channel = tavern.private_channel("den", tavern.gm, tavern.ann)
    await tavern.env.settle()
    return channel


async def test_a_roll_in_a_private_channel_stays_there(tavern, den):
    ann = tavern.ann
    await ann("roll", where=den, test="d6 Zzqplain")
    await tavern.scene("Brom", "Kael")
    said = await ann("roll", where=den, test="archery", note="Zzqnote")
    assert not said.private
    await tavern.bob("log", where=tavern.channel)
    assert "Kael: Archery" in await ann("log")
    await tavern.gm("scene end")
    assert marks_in(await pried(tavern, tavern.bob)) == []
    assert "Kael: Archery" not in tavern.bob.sees()


async def test_an_action_on_its_turn_goes_to_the_scene_without_its_note(tavern, den):
    thread = await tavern.scene("Kael", "Brom")
    tavern.load(11, 1, 7)
    said = await tavern.ann("attack", where=den, target="Brom", note="Zzqnote")
    assert said.private
    await tavern.ann.press(thread, "Strike")
    assert "Kael attacks Brom" in tavern.bob.sees(thread)
    assert marks_in(await pried(tavern, tavern.bob)) == []


async def test_a_roll_that_is_owed_still_reaches_its_scene(tavern, den):
    thread = await tavern.scene("Kael", "Brom")
    await tavern.gm("harm wound", where=den, target="Brom", level="critical")
    assert "Critical" in tavern.ann.sees(den)
    assert "Brom must roll" in tavern.bob.sees(thread)
    assert "Critical wound" not in tavern.bob.sees(thread)


async def test_a_failed_post_in_a_private_thread_never_falls_back_to_its_channel(tavern):
    await tavern.heroes()
    thread = tavern.private_thread("hush", tavern.gm, tavern.ann)
    await tavern.env.settle()
    await tavern.gm("scene start", where=thread, fighters="Kael")
    tavern.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50001)
    said = await tavern.gm.dm("gm call", test="stamina", targets="Kael")
    assert "could not post" in said
    assert "calls for" not in tavern.bob.sees(tavern.channel)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("scene surprise", {"by": "Assassin", "tn": 9}),
        ("gm call", {"targets": "Kael, Assassin", "test": "stamina"}),
        ("gm call", {"targets": "Kael, Guild", "test": "stamina"}),
    ],
)
async def test_whatever_looked_up_a_secret_is_answered_in_private(tavern, command, options):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Assassin", stats="c&d 3", hidden=True, group="Guild")
    assert (await tavern.gm(command, **options)).private


async def test_the_gm_sees_a_players_secret_roll(tavern):
    await tavern.gm("gm screen")
    await tavern.heroes()
    await tavern.ann("roll", test="archery", secret=True)
    assert "Kael: Archery" in tavern.gm.sees(tavern.gm.user.dm_channel)
    assert "Archery" not in tavern.bob.sees()


async def test_revealing_a_horrors_outcome_shows_the_fracture_and_counts_everyone(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.seat("cal")("sheet create", name="Mira")
    said = await gm("horror", horror="1", level="unstable", dice="2 2 12 12 12 5", secret=True)
    await gm.press(said, "Reveal outcome only")
    assert "2 of 3 harmed" in tavern.bob.sees()
    [record] = json.loads(await (await tavern.ann("sheet export")).file())["horrors"]
    assert record["fractured"]


async def test_what_was_revealed_under_a_hidden_name_can_be_revealed_again(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("npc add", name="Assassin", stats="knife", hidden=True)
    said = await gm("attack", character="Assassin", target="Kael", secret=True, dice="2 11")
    await gm.press(said, "Reveal")
    assert "Assassin" not in tavern.ann.sees()
    await gm("npc set", target="Assassin", hidden=False)
    await gm.press(said, "Reveal")
    assert "Assassin attacks Kael" in tavern.ann.sees()


async def test_one_secret_test_for_the_party_gives_one_summary(tavern):
    await tavern.heroes()
    tavern.load(11, 2)
    said = await tavern.gm("gm call", test="discipline", tn=8, secret=True)
    assert (len(said.messages), "1 of 2 succeed" in said) == (1, True)
    assert "Discipline" not in tavern.bob.sees()


async def test_a_called_test_can_hide_whether_it_succeeded(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("gm call", test="discipline", tn=8, hide_result=True)
    tavern.load(11)
    rolled = await tavern.ann.press(tavern.channel, "Roll for Kael")
    await tavern.ann.press(rolled, "Details")
    await tavern.ann("log")
    assert not {"success", "TN"} & set(tavern.ann.sees().split())
    assert "success" in gm.sees(gm.user.dm_channel)


async def test_a_whisper_goes_to_several(tavern):
    await tavern.heroes()
    cal = tavern.seat("cal")
    await cal("sheet create", name="Mira")
    await tavern.gm("gm whisper", character="Kael, Brom", text="Duck")
    assert ["Duck" in one.sees() for one in (tavern.ann, tavern.bob, cal)] == [True, True, False]
