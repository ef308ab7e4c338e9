"""/npc, and running a scene by post."""

import json

from tests.tavern import BROM, text_of


def tracker(tavern):
    return text_of(tavern.tracker())


async def test_six_copies_share_a_turn_attack_in_one_command_and_go_with_the_scene(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("sheet edit", character="Brom", stats="armed combat 20")
    await tavern.scene("Brom")
    await gm("npc add", name="goblin", count=6, initiative=5)
    await gm("npc add", name="Grub", stats="ppp 1, club", keep=True, initiative=1)
    assert all(f"Goblin {number}" in tracker(tavern) for number in range(1, 7))

    assert "and 3 more are up" in await gm("scene next")
    volley = await gm("attack", character="goblin", target="Brom")
    assert "Goblins 1 to 6" in volley
    assert "Grub is up" in await gm("scene next")

    await gm("scene end")
    cast = await gm("npc list")
    assert "Grub" in cast
    assert "Goblin" not in cast


async def test_a_template_is_a_fresh_copy_that_only_the_gm_knows_of(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    await gm("harm wound", target="Kael", level="severe")
    await gm("npc save", name="Mirror", copy_of="Kael", stats="terror level 2")
    assert "Mirror" in await gm.suggestions("npc add", "name", "mi")
    assert await ann.suggestions("npc add", "name", "mi") == []
    assert "Did you mean Mirror?" in await gm.is_refused("npc add", name="Miror")
    await gm.is_refused("npc save", name="mirror", stats="ppp 1")

    await gm("npc add", name="Double", template="Mirror")
    double = await tavern.sheet("Double")
    assert (double["skills"]["archery"], double["terror_level"]) == (2, 2)
    assert double["physical_trauma"] == []
    assert "Mirror" not in await ann("sheet list")
    await ann.is_refused("npc add", name="Goblin")


async def test_a_staged_encounter_stays_unseen_until_one_command_launches_it(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    await gm("npc add", name="Wolf", count=2, encounter="Night Raid")
    await gm.dm("npc add", name="Guard", side="Party", encounter="night raid")
    await gm.dm("npc add", name="Ogre", encounter="Later")
    assert "Wolf" not in await ann("sheet list")
    assert "Night Raid" in await gm.suggestions("npc remove", "target")

    await tavern.scene(name="Camp")
    await gm("scene add", character="party")
    assert "Guard" not in ann.sees()
    await gm("scene end")

    await gm.dm("npc launch", encounter="night", name="Howling")
    tavern.here = tavern.channel.threads[-1]
    assert tavern.here.name == "Howling"
    assert all(name in tracker(tavern) for name in ("Kael", "Brom", "Wolf 2", "Guard"))
    await gm("npc remove", target="Later")
    assert "Ogre" not in await gm("npc list")
    assert "night raid" not in ann.sees().lower()


async def test_removing_the_enemies_spares_those_of_another_scene(tavern):
    gm = tavern.gm
    await tavern.scene(name="Ford")
    await gm("npc add", name="Wolf")
    await tavern.scene(name="Crypt")
    await gm("npc add", name="Thug")

    await gm("npc remove", target="enemies")
    cast = await gm("npc list")
    assert "Wolf" in cast
    assert "Thug" not in cast


async def test_players_see_an_npcs_condition_in_words_until_its_sheet_is_opened(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    await tavern.scene("Kael")
    await gm("npc add", name="Captain")
    tavern.load(11, 2, 9)
    hit = await ann("attack", target="Captain", action="strike")
    await gm("harm wound", target="Captain", level="moderate")

    seen = f"{hit}{await ann('sheet show', character='Captain')}{tracker(tavern)}"
    for closed in ("Mail Hauberk", "Gambeson", "Medium Shield", "d12 (2)", "■", "Pain"):
        assert closed not in seen
    assert "sheet is closed" in await ann("odds", target="Captain")

    await gm("npc set", target="Captain", open_sheet=True)
    assert "Mail Hauberk" in await ann("sheet show", character="Captain")
    assert "Pain" in tracker(tavern)
    await ann("odds", target="Captain")


async def test_a_character_passes_between_the_gm_and_a_player(tavern):
    gm, ann = tavern.gm, tavern.ann
    await gm("sheet import", file=("brom.json", json.dumps(BROM).encode()), npc=True)
    await ann.is_refused("roll", test="stamina", character="Brom")

    await gm.dm("npc assign", character="Brom", player=ann.user)
    assert f"<@{ann.id}> Brom is yours" in ann.sees(tavern.channel)
    assert "Brom" in await ann("roll", test="stamina")

    await gm("npc assign", character="Brom")
    await ann.is_refused("roll", test="stamina")
    assert "side: party" in await gm("gm screen")


async def test_a_scene_by_post_goes_by_side_reposts_its_tracker_and_can_pause(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await tavern.heroes()
    await gm("npc add", name="Thug")
    thread = await tavern.scene("Thug", "Kael", "Brom")
    await gm.dm("scene mode", by_side=True, by_post=True)
    before = tavern.tracker().id

    await gm.dm("scene next")
    ping, last = thread.history()[-2:]
    assert f"<@{ann.id}>" in ping.content
    assert f"<@{bob.id}>" in ping.content
    assert last.id == tavern.tracker().id != before

    await gm.dm("scene pause")
    assert "paused" in await ann.is_refused("scene next")
    assert "paused" in await ann.is_refused("attack", target="Thug")
    await gm.dm("scene resume")
    await ann("scene next")
    assert "Thug is up" in await bob("scene next")
