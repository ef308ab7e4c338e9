"""What happens behind the screen, and how it comes out."""

import json


async def own_sheet(player):
    return json.loads(await (await player("sheet export")).file())


async def test_a_secret_test_shows_on_the_sheet_but_its_cause_waits_for_reveal(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")

    secret = await gm.dm("horror", horror="Loss of Faith", targets="Kael", dice="2")
    assert "Loss of Faith" not in ann.sees()
    sheet = await own_sheet(ann)
    assert [(w["level"], w["source"]) for w in sheet["mental_trauma"]] == [("shaken", "")]
    assert sheet["horrors"] == []

    await gm.press(secret, "Reveal outcome only")
    await gm.press(secret, "Reveal")
    assert "Loss of Faith" in ann.sees(thread)
    sheet = await own_sheet(ann)
    assert sheet["mental_trauma"][0]["source"] == "Loss of Faith"
    assert sheet["horrors"][0]["exposures"] == 1
    assert "revealed already" in await gm.press(secret, "Reveal")

    await gm.dm("undo")
    assert "Undone: Loss of Faith" in ann.sees(thread)
    assert await tavern.wounds("Kael", "mental") == []


async def test_revealing_only_the_outcome_keeps_the_dice_and_the_cause(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")
    secret = await gm("horror", horror="8", targets="Kael", dice="2", secret=True, note="the idol")
    assert secret.private

    assert "Loss of Faith" not in await gm.press(secret, "Reveal outcome only")
    assert "Kael takes Shaken" in ann.sees(thread)
    await ann("sheet record")
    await gm("undo")
    await ann("log")
    for cause in ("Loss of Faith", "d12 (2)", "the idol"):
        assert cause not in ann.sees()
    assert "Undone: Behind the screen" in ann.sees(thread)


async def test_revealing_one_secret_does_not_give_away_a_later_one(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    await gm("sheet list")
    first = await gm.dm("horror", horror="Loss of Faith", targets="Kael", dice="2")
    await gm.dm("horror", horror="Possession", targets="Kael", dice="2")

    await gm.press(first, "Reveal")
    assert "Loss of Faith" in ann.sees(tavern.channel)
    assert "Possession" not in json.dumps(await own_sheet(ann))


async def test_a_roll_that_a_player_owes_reaches_them_however_secret_its_cause(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    await gm("sheet list")

    await gm.dm("harm wound", target="Kael", level="critical", source="a cursed ring")
    assert f"<@{ann.id}>" in ann.sees(tavern.channel)
    tavern.load(10)
    await ann.press(tavern.channel, "Roll Against Death")
    assert await tavern.conditions("Kael") == ["unconscious"]
    assert "cursed ring" not in ann.sees()


async def test_a_player_chooses_a_defense_against_something_unseen(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    await ann("sheet edit", defense="ask")
    await gm("npc add", name="Lurker", template="Thug", hidden=True)
    thread = await tavern.scene("Lurker", "Kael")

    await gm.dm("attack", target="Kael")
    tavern.load(11, 2, 9)
    await ann.press(thread, "Armed Combat")
    assert "Something" in ann.sees(thread)
    assert await tavern.wounds("Kael") != []
    assert "Lurker" not in ann.sees()
    assert "Club" not in ann.sees()


async def test_a_hidden_npcs_roll_can_be_revealed_once_it_is_shown(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    thread = await tavern.scene("Kael")
    await gm.dm("npc add", name="Lurker", template="Goblin", hidden=True)
    sneaking = await gm.dm("roll", character="Lurker", test="c&d", dice="7")
    assert "only hidden NPCs" in await gm.press(sneaking, "Reveal")

    await gm.dm("npc set", target="Lurker", hidden=False)
    await gm.press(sneaking, "Reveal")
    assert "Lurker: Cloak & Dagger" in ann.sees(thread)
    assert "d12 (7)" not in ann.sees(thread)
