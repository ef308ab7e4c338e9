"""Undo across stacks, redo, rewind and void."""

from tests.store.archery import query
from tests.tavern import labels, text_of


def state(tavern):
    return query(tavern.path, "SELECT doc FROM characters UNION ALL SELECT doc FROM scenes")


async def test_undo_in_a_dm_reopens_the_scene_and_crosses_no_stack_unasked(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("gm screen")
    await gm.dm("npc add", name="Wolf", encounter="Den")
    await tavern.scene()
    await gm("scene end")
    assert "Undone: The end of The Bridge" in await gm.dm("undo")
    assert "Undone: Scene: The Bridge" in await gm.dm("undo")
    asked = await gm.dm("undo")
    assert "outside any scene" in asked
    assert "It would delete Wolf" in asked
    assert len(query(tavern.path, "SELECT 1 FROM characters")) == 3


async def test_undo_asks_before_it_deletes_a_character_and_redo_brings_it_back(tavern):
    ann = tavern.ann
    await ann("sheet create", name="Mira")
    await ann.press(await ann("undo"), "Undo it")
    await ann.is_refused("sheet show")
    await ann("redo")
    assert "Mira" in await ann("sheet show")


async def test_undo_takes_back_tables_settings_and_a_command_that_changed_nothing(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("harm wound", target="Kael", level="minor")
    await gm("tables weapon", name="Sword", damage="severe")
    await gm("setup", hotness=True)
    await gm("gm time", months=1)
    names = [(await gm("undo")).text.split("\n")[0] for _ in range(3)]
    assert names == [
        "Undone: 1 month passes",
        "Undone: The settings are changed",
        "Undone: The tables are changed",
    ]
    assert await tavern.wounds("Kael") == ["minor"]
    assert "replaced nothing" in await gm.is_refused("tables reset")
    assert "is off" in await tavern.ann.is_refused("roll", test="deceit", tn=5, hotness=1)


async def test_an_undone_card_is_struck_out_and_redo_restores_it(tavern):
    gm = tavern.gm
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")
    card = await gm("harm wound", target="Brom", level="critical")
    after = state(tavern)
    await tavern.restart()
    await gm("undo")
    [struck] = [m for m in thread.history() if m.id == card.message.id]
    assert (struck.content, labels(struck)) == ("", [])
    assert "Undone by gm\n~~" in text_of(struck)
    redone = await gm("redo")
    assert (state(tavern), "Roll Against Death" in redone.buttons) == (after, True)
    assert "~~" not in gm.sees(thread)


async def test_redo_unwinds_undos_in_order_until_play_goes_on(tavern):
    gm = tavern.gm
    await tavern.heroes()
    for level in ("minor", "moderate"):
        await gm("harm wound", target="Kael", level=level)
    await gm("undo")
    await gm("undo")
    await tavern.ann.is_refused("redo")
    await gm("redo")
    assert await tavern.wounds("Kael") == ["minor"]
    await gm("harm wound", target="Brom", level="minor")
    assert "nothing to redo" in await gm.is_refused("redo")
    await gm("undo")
    await gm("undo")
    assert await tavern.wounds("Kael") == []


async def test_undo_never_leaves_someone_in_a_scene_that_is_over(tavern):
    gm = tavern.gm
    await tavern.heroes()
    two = await tavern.scene("Brom", name="Two")
    one = await tavern.scene("Kael", name="One")
    await gm("scene remove", character="Kael, Brom")
    await gm("scene end", where=two)
    await gm.tries("undo", where=one)
    assert query(tavern.path, "SELECT scene_id FROM characters WHERE name = 'Brom'") == [(None,)]


async def test_undo_never_doubles_a_name(tavern):
    await tavern.heroes()
    thread = await tavern.scene("Kael")
    await tavern.gm("sheet edit", character="Kael", name="Ulf")
    await tavern.bob("sheet create", where=tavern.channel, name="Kael")
    assert "two characters called Kael" in await tavern.gm.is_refused("undo", where=thread)


async def a_bad_shot_and_later_play(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    before = state(tavern)
    shot = await gm("harm wound", target="Brom", level="critical")
    tavern.load(2)
    await tavern.bob.press(shot, "Roll Against Death")
    await gm("harm wound", target="Kael", level="severe")
    return shot, before


async def test_a_rewind_shows_what_would_go_and_can_be_redone(tavern):
    gm = tavern.gm
    shot, before = await a_bad_shot_and_later_play(tavern)
    after = state(tavern)
    assert "Rewind" not in await tavern.ann.press(shot, "Details")
    asked = await gm.press(await gm.press(shot, "Details"), "Rewind to before this…")
    assert "What would go (3)" in asked
    assert state(tavern) == after
    await gm.press(asked, "Rewind")
    assert state(tavern) == before
    assert gm.sees(tavern.here).count("Undone by gm") == 3
    await gm("redo")
    assert state(tavern) == after


async def test_a_void_takes_back_one_cards_harm_and_keeps_later_play(tavern):
    gm = tavern.gm
    shot, _ = await a_bad_shot_and_later_play(tavern)
    ways = await gm.press(await gm.press(shot, "Undo"), "Rewind or void…")
    await gm.press(await gm.press(ways, "Void its wounds and conditions"), "Void")
    brom = await tavern.sheet("Brom")
    assert (brom["status"], brom["physical_trauma"]) == ("alive", [])
    assert await tavern.wounds("Kael") == ["severe"]
    assert "Voided by gm" in tavern.bob.sees()
    await gm("undo")
    assert (await tavern.sheet("Brom"))["status"] == "dead"
    assert "Voided by gm" not in tavern.bob.sees()


async def test_the_gms_log_opens_any_entry(tavern):
    await a_bad_shot_and_later_play(tavern)
    details = await tavern.gm.choose(await tavern.gm("log"), "Brom: Trauma")
    assert "Void its wounds and conditions" in details.buttons
    assert (await tavern.ann("log")).choices == []


async def void(tavern, card):
    details = await tavern.gm.press(card, "Details")
    listed = await tavern.gm.press(details, "Void its wounds and conditions")
    return listed if listed.refused else await tavern.gm.press(listed, "Void")


async def test_a_void_spares_a_later_wound_and_condition_just_like_its_own(tavern):
    gm = tavern.gm
    await tavern.heroes()
    wound = {"target": "Kael", "level": "moderate", "location": "head"}
    first = await gm("harm wound", **wound), await gm("gm effect", name="Prone", target="Kael")
    await gm("heal wound", target="Kael")
    await gm("heal condition", condition="Prone", target="Kael")
    await gm("harm wound", **wound)
    await gm("gm effect", name="Prone", target="Kael")
    assert [(await void(tavern, card)).refused for card in first] == [True, True]
    assert (await tavern.wounds("Kael"), await tavern.conditions("Kael")) == (
        ["moderate"],
        ["prone"],
    )


async def test_a_void_takes_back_a_permanent_injury(tavern):
    await tavern.heroes()
    await void(tavern, await tavern.gm("harm injury", injury="Loss of Leg", target="Brom"))
    brom = await tavern.sheet("Brom")
    assert (brom["injuries"], brom["mental_trauma"], brom["conditions"]) == ([], [], [])
