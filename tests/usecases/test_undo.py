from tests.tavern import text_of


async def test_undo_goes_back_a_whole_command_at_a_time_in_public(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await gm("harm wound", target="Brom", level="minor")
    tavern.load(10, 2, 12, 3)
    struck = await tavern.ann.press(await tavern.ann("attack", target="Brom"), "Strike")
    await tavern.bob.press(struck, "Roll Against Death")
    await tavern.ann("roll", test="stamina")
    assert (await tavern.sheet("Brom"))["status"] == "dead"

    notice = await gm("undo")
    assert not notice.private
    assert "Undone: Kael attacks Brom" in notice
    assert (await tavern.sheet("Brom"))["status"] == "alive"
    assert await tavern.wounds("Brom") == ["minor"]
    assert "7 of 7 AP" in text_of(tavern.tracker())
    await gm("undo")
    assert await tavern.wounds("Brom") == []


async def test_a_player_undoes_only_their_own_command_and_only_without_dice(tavern):
    ann, bob = tavern.ann, tavern.bob
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await ann("act", action="drop prone")
    assert "your own" in await bob.is_refused("undo")
    await ann("undo")
    assert await tavern.conditions("Kael") == []
    await ann("attack", target="Brom", action="strike")
    assert "Dice were rolled" in await ann.is_refused("undo")


async def test_each_scene_has_its_own_stack(tavern):
    gm = tavern.gm
    await tavern.heroes()
    first, second = await tavern.scene("Kael", name="One"), await tavern.scene("Brom", name="Two")
    await gm("harm wound", where=first, target="Kael", level="minor")
    await gm("harm wound", where=second, target="Brom", level="minor")
    await gm("undo", where=first)
    assert (await tavern.wounds("Kael"), await tavern.wounds("Brom")) == ([], ["minor"])


async def test_undo_refuses_a_record_that_has_changed_since(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("harm wound", target="Kael", level="minor")
    aside = tavern.guild.create_text_channel("aside")
    await tavern.env.settle()
    await tavern.scene("Kael")
    assert "since" in await gm.is_refused("undo", where=aside)
    assert await tavern.wounds("Kael") == ["minor"]


async def test_a_scene_can_be_reopened_and_unwound_to_nothing(tavern):
    gm = tavern.gm
    await tavern.scene()
    await gm("npc add", name="Goblin")
    await gm("scene end")
    await gm("undo")
    assert "Goblin" in text_of(tavern.tracker())
    await gm.undo()
    await gm("undo")
    assert "This scene was undone" in gm.sees(tavern.here)
    assert "No scene" in await gm.is_refused("scene next")


async def test_undoing_only_a_late_roll_offers_it_again(tavern):
    gm = tavern.gm
    await tavern.heroes()
    owed = await gm("harm wound", target="Kael", level="critical")
    await gm("harm wound", target="Brom", level="minor")
    tavern.load(1)
    await tavern.ann.press(owed, "Roll Against Death")
    notice = await gm("undo")
    tavern.load(10)
    assert "stable" in await tavern.ann.press(notice, "Roll Against Death")
    assert await tavern.wounds("Brom") == ["minor"]


async def test_a_cards_undo_button_never_undoes_a_later_command(tavern):
    await tavern.heroes()
    first = await tavern.gm("harm wound", target="Kael", level="minor")
    second = await tavern.gm("harm wound", target="Brom", level="minor")
    assert (await tavern.gm.press(first, "Undo")).refused
    await tavern.gm.press(second, "Undo")
    await tavern.gm.press(first, "Undo")
    assert await tavern.wounds("Kael") == await tavern.wounds("Brom") == []
