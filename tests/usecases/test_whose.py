"""Whose character a command means."""

from tests.store.archery import query


async def test_a_replacement_takes_over_from_the_dead(tavern):
    ann = tavern.ann
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("harm death", target="Kael")
    assert "Mira is now your active character" in await ann("sheet create", name="Mira")
    tavern.load(1)
    assert "Brom is up" in await ann("scene join")
    assert "Mira: Stamina" in await ann("roll", test="stamina")


async def test_a_new_sheet_in_a_scene_says_who_is_played_where(tavern):
    await tavern.heroes()
    await tavern.scene("Brom", "Kael")
    said = await tavern.ann("sheet create", name="Mira")
    assert "In this scene you play Kael. Elsewhere, Mira." in said
    assert "now your active" not in said
    assert "Kael" in await tavern.ann("sheet equip", items="knife")
    assert "Mira" in await tavern.ann("sheet show", where=tavern.channel)


async def test_a_loan_changes_neither_players_character_and_ends_with_the_scene(tavern):
    ann, bob = tavern.ann, tavern.bob
    await tavern.heroes()
    await tavern.scene("Brom", "Kael")
    await tavern.gm("sheet lend", character="Kael", to=bob.member)
    await tavern.restart()
    assert f"<@{bob.id}> Kael is up" in await bob("scene next")
    assert "Kael" in await bob("act", action="Defensive Stance")
    assert (await bob("sheet show")).text.startswith("Brom")
    assert (await ann("sheet show")).text.startswith("Kael")
    await bob.is_refused("sheet delete", character="Kael")
    await bob.is_refused("sheet lend", character="Kael", to=tavern.gm.member)
    await tavern.gm("scene end")
    await bob.is_refused("roll", test="stamina", character="Kael")


async def test_assigning_a_hero_offers_a_loan_instead(tavern):
    await tavern.heroes()
    said = await tavern.gm("npc assign", character="Kael", player=tavern.bob.member)
    await tavern.gm.press(said, "Make it only a loan")
    assert (await tavern.ann("sheet show")).text.startswith("Kael")
    assert (await tavern.bob("sheet show")).text.startswith("Brom")
    await tavern.bob("roll", test="stamina", character="Kael")


async def test_someone_away_is_skipped_and_left_out_of_the_party(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    assert "Brom is up" in await tavern.ann("sheet away")
    assert "Brom is up" in await tavern.bob("scene next")
    await tavern.gm("harm wound", target="party", level="minor")
    assert (await tavern.wounds("Kael"), await tavern.wounds("Brom")) == ([], ["minor"])
    await tavern.ann("sheet away", away=False)
    await tavern.gm("heal wound", target="Brom")
    assert "Kael is up" in await tavern.bob("scene next")


async def test_naming_another_gm_keeps_the_caller_one(tavern):
    await tavern.gm("setup", gm=tavern.ann.member)
    for gm in (tavern.gm, tavern.ann):
        assert "GM screen" in await gm("gm screen")


async def test_launching_says_who_is_in_another_scene_and_offers_to_move_them(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("npc add", name="Wolf", encounter="Den")
    await tavern.scene("Kael", "Brom")
    said = await gm("npc launch", where=tavern.channel, encounter="Den", name="Cave")
    assert "being in another scene: Kael and Brom" in said
    await gm.press(said, "Move them here")
    assert len(set(query(tavern.path, "SELECT scene_id FROM characters"))) == 1


async def test_one_of_a_side_who_finishes_is_told_who_is_still_to_act(tavern):
    await tavern.heroes()
    await tavern.scene()
    await tavern.gm("scene add", character="party")
    await tavern.gm("scene mode", by_side=True)
    await tavern.gm("scene next")
    said = await tavern.ann("scene next")
    assert "Still to act: Brom" in said
    assert "over to the GM" not in said


async def test_a_rad_that_is_not_owed_asks_a_player_first(tavern):
    await tavern.heroes()
    tavern.load(1)
    asked = await tavern.ann("rad")
    assert (asked.private, (await tavern.sheet("Kael"))["status"]) == (True, "alive")
    assert "dead" in await tavern.ann.press(asked, "Roll it anyway")
    tavern.load(1)
    assert "dead" in await tavern.gm("rad", character="Brom")


async def test_a_player_reads_and_rolls_in_a_dm_and_nothing_changes(tavern):
    await tavern.heroes()
    await tavern.gm("gm effect", name="Assisted", target="Kael")
    before = query(tavern.path, "SELECT doc FROM characters UNION ALL SELECT doc FROM journal")
    assert "Archery" in await tavern.ann.dm("sheet show")
    rolled = await tavern.ann.dm("roll", test="archery")
    assert ("Kael: Archery" in rolled, rolled.buttons) == (True, [])
    assert (await tavern.ann.dm("roll", test="archery", against="Brom")).refused
    assert (await tavern.ann.dm("roll", test="archery", character="Brom")).refused
    assert (
        query(tavern.path, "SELECT doc FROM characters UNION ALL SELECT doc FROM journal") == before
    )
    assert "Archery" not in tavern.bob.sees()
