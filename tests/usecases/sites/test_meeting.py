"""Explore, fight, explore: who wakes, who joins, and what is left afterward."""

import re

import pytest

from tests.tavern import labels, text_of
from tests.usecases.sites import barrow
from tests.usecases.sites.barrow import (
    COFFER,
    THUGS,
    WOLF,
    accepted,
    arrive,
    card,
    go,
    shown,
    site_file,
    squares,
    tap,
    visit,
)


async def meet_the_thugs(tavern, *more):
    await arrive(tavern, THUGS, WOLF, *more)
    await go(tavern.ann, "The east door")
    return tavern.gm.user.dm_channel


async def win(tavern):
    await tavern.gm("harm death", target="enemies")
    while "Explore" not in labels(tavern.turn_card()):
        await tavern.gm("scene next")
    return tavern.turn_card()


async def test_foes_are_nobody_until_the_party_comes_upon_them(tavern):
    await arrive(tavern, THUGS, WOLF)
    assert "Thug" not in await tavern.gm("npc list")
    await go(tavern.ann, "The east door")
    assert "In sight: Thug 1 and Thug 2." in shown(tavern)
    assert (await squares(tavern)).items() >= {"Thug 1": "L2", "Thug 2": "L4"}.items()
    assert "Wolf" not in await tavern.gm("npc list")
    asked = tavern.gm.user.dm_channel.history()[-1]
    assert {"Talk", "Fight", "Ambush", "Party ambushes"} <= set(labels(asked))
    assert "Initiative" not in text_of(tavern.tracker()).replace("Roll Initiative", "")


async def test_a_door_that_opens_on_foes_says_who_is_there(tavern):
    await arrive(tavern, THUGS)
    await tavern.ann("move", to="F3")
    assert "Thug 1 and Thug 2 come into view" in await tavern.ann("map door", at="G3")


@pytest.mark.parametrize("how", ["the GM's button", "the card", "scene next", "scene mode"])
async def test_only_those_who_see_or_hear_a_fight_join_it(tavern, how):
    dm = await meet_the_thugs(tavern)
    if how == "the GM's button":
        accepted(await tavern.gm.press(dm, "Fight"))
    elif how == "the card":
        assert (await tavern.ann.press(card(tavern), "Fight (GM)")).refused
        await tap(tavern.gm, "Fight (GM)")
    else:
        await tavern.gm(how, **({"talk": False} if how == "scene mode" else {}))
    assert tavern.turn_card()
    assert (await squares(tavern)).keys() == {"Kael", "Brom", "Thug 1", "Thug 2"}


async def test_a_foe_behind_an_open_door_hears_the_fight(tavern):
    await arrive(tavern, WOLF.replace("E7", "B7"))
    await tavern.gm("scene place", target="party", at="B3")
    await tavern.gm("map door", at="D5")
    assert "Wolf" not in await tavern.gm("npc list")
    await tavern.gm("npc add", name="Thug", at="F2")
    await tavern.gm("scene next")
    assert "Wolf 1" in await squares(tavern)
    assert "Wolf" not in tavern.ann.sees()


async def test_a_foe_joins_when_a_fighter_opens_its_door(tavern):
    dm = await meet_the_thugs(tavern)
    accepted(await tavern.gm.press(dm, "Fight"))
    await tavern.gm("scene place", target="Brom", at="D4")
    await tavern.gm("map door", at="D5")
    assert "They join the fight" in tavern.gm.sees()
    assert "Wolf 1" in await squares(tavern)


async def test_talk_starts_no_rounds_and_those_left_behind_stay_out_of_a_later_fight(tavern):
    dm = await meet_the_thugs(tavern)
    accepted(await tavern.gm.press(dm, "Talk"))
    assert "Thug 1 and Thug 2 will talk" in tavern.ann.sees()
    await go(tavern.ann, "Back to the Porch")
    await tavern.gm("map door", at="G3", state="closed")
    await go(tavern.ann, "The south door")
    await tavern.gm("scene next")
    assert (await squares(tavern)).keys() == {"Kael", "Brom", "Wolf"}


async def test_an_ambush_surprises_those_who_fail_to_spot_it(tavern):
    dm = await meet_the_thugs(tavern)
    tavern.load(8, 11, 2)
    accepted(await tavern.gm.press(dm, "Ambush"))
    seen = tavern.ann.sees()
    assert "Brom: Surprised" in seen
    assert "Kael: Surprised" not in seen
    assert tavern.turn_card()


async def test_the_party_can_be_the_ambushers(tavern):
    dm = await meet_the_thugs(tavern)
    tavern.load(11, 2, 2)
    accepted(await tavern.gm.press(dm, "Party ambushes"))
    assert "Thug 1: Surprised" in tavern.ann.sees()


async def test_one_tap_goes_back_to_exploring_and_the_next_fight_starts_afresh(tavern):
    accepted(await tavern.gm.press(await meet_the_thugs(tavern), "Fight"))
    assert "Explore" not in labels(tavern.turn_card())
    accepted(await tavern.ann.press(await win(tavern), "Explore"))
    assert "Thug 1 (dead)" in shown(tavern)
    await tap(tavern.ann, "Take the loot")
    assert "Club ×2" in await tavern.ann("party")
    await go(tavern.ann, "Porch: the south door")
    assert "Thug" not in await tavern.gm("npc list")
    tavern.load(12, 1, 5)
    await tavern.gm("scene next")
    assert "Round 1: Kael is up" in text_of(tavern.turn_card())
    assert len(tavern.channel.threads) == 1


async def test_the_gm_ends_the_rounds_of_any_scene(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.ann("act", action="Defensive Stance")
    await tavern.gm("scene mode", talk=True)
    assert await tavern.conditions("Kael") == []
    await tavern.bob("act", action="Search")
    await tavern.gm.is_refused("scene mode", talk=True)
    await tavern.gm("scene next")
    assert "Round 1" in text_of(tavern.turn_card())


async def test_a_plain_map_is_explored_after_its_fight(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("map start", grid=" ".join(barrow.GRID.split()))
    await tavern.gm("scene mode", talk=True)
    await go(tavern.ann, "The east door")
    assert card(tavern).embeds[0].title == "Exploring · Chamber B"
    assert "remember" not in await tavern.ann.tries("site show")


async def test_a_chase_out_of_a_site_ends_with_the_rounds(tavern):
    accepted(await tavern.gm.press(await meet_the_thugs(tavern), "Fight"))
    await tavern.gm("chase start", quarry="Thug 1", pursuers="Kael")
    await tavern.gm("chase round")
    await tavern.gm("scene mode", talk=True)
    await go(tavern.bob, "Back to the Porch")
    assert {"Kael", "Brom"} <= (await squares(tavern)).keys()


async def test_undoing_a_meeting_puts_the_foes_back_to_sleep(tavern):
    await meet_the_thugs(tavern)
    assert "only the GM" in await tavern.ann.is_refused("undo")
    await tavern.gm.undo()
    assert "Thug" not in await tavern.gm("npc list")
    await go(tavern.ann, "The east door")
    assert "In sight: Thug 1 and Thug 2." in shown(tavern)


async def test_a_foe_that_the_gm_adds_to_a_room_waits_there(tavern):
    await arrive(tavern)
    await tavern.gm("npc add", name="Wolf", at="Crypt")
    await go(tavern.ann, "The east door")
    assert "Wolf" not in tavern.ann.sees()
    await tavern.gm("scene end")
    await barrow.visit(tavern)
    await go(tavern.ann, "The east door")
    assert "In sight: Wolf." in shown(tavern)


async def test_no_more_wake_than_a_scene_holds(tavern):
    await tavern.heroes()
    grid = "\n".join(
        ["#" * 16, "#@..+" + "." * 10 + "#", *["#####" + "." * 10 + "#"] * 9, "#" * 16]
    )
    text = f'grid = """\n{grid}\n"""\n[rooms.Warren]\nat = "H5"\nfoes = {{ Goblin = 80 }}\n'
    await tavern.gm("site create", name="Warren", file=("w.toml", text.encode()))
    await barrow.visit(tavern, "Warren")
    await go(tavern.ann, "The east door")
    assert "Goblin 58" in await tavern.gm("npc list")
    assert "22 waiting foes" in await tavern.gm("site show")


async def test_those_who_talked_stand_by_in_a_fight_next_door(tavern):
    await arrive(tavern, THUGS, '[[foes]]\nname = "Goblin"\nat = "Q2"\n')
    await go(tavern.ann, "The east door")
    accepted(await tavern.gm.press(tavern.gm.user.dm_channel, "Talk"))
    await go(tavern.ann, "The east door")
    await tavern.gm("scene next")
    assert "will stand by" in tavern.gm.sees()
    assert "Goblin: Initiative" in tavern.ann.sees()
    assert "Thug 1: Initiative" not in tavern.ann.sees()


async def test_a_rooms_horror_is_faced_in_the_open_from_the_gms_dm(tavern):
    await tavern.heroes()
    name, content = site_file()
    haunted = content.replace(b'at = "K3"', b'at = "K3"\nhorror = "Loss of Faith"')
    await tavern.gm("site create", file=(name, haunted))
    await visit(tavern)
    await go(tavern.ann, "The east door")
    accepted(await tavern.gm.press(tavern.gm.user.dm_channel, "Face the horror"))
    assert "Loss of Faith" in tavern.ann.sees(tavern.here)


async def test_the_recaps_keep_the_dead_and_the_room_of_a_fight_that_was_walked_on_from(tavern):
    await arrive(tavern, THUGS, COFFER)
    await go(tavern.ann, "The east door")
    await tavern.gm("scene next")
    await tavern.gm("harm death", target="Thug 1, Thug 2")
    await tavern.gm("scene mode", talk=True)
    await go(tavern.ann, "Back to the Porch")
    await tap(tavern.ann, "Open the Coffer")
    await go(tavern.ann, "The south door")
    await tavern.gm("scene end")
    assert re.search(r"Thugs? 1.*: dead", text_of(tavern.here.history(viewer=tavern.ann.user)[-1]))
    assert re.search("goes back to the Porch.*Gold", (await tavern.ann("recap")).text)


async def test_those_who_talked_are_not_asked_about_again(tavern):
    dm = await meet_the_thugs(tavern)
    await tavern.gm.press(dm, "Talk")
    await go(tavern.ann, "Back to the Porch")
    await tavern.gm("map door", at="G3", state="closed")
    await go(tavern.ann, "The south door")
    await go(tavern.ann, "Back to the Hall")
    assert "In sight: Thug 1 and Thug 2." in shown(tavern)
    assert tavern.gm.sees().count("The party sees Thug") == 1


async def test_nobody_walks_onto_a_foe_who_stands_just_inside_the_door(tavern):
    await arrive(tavern, '[[foes]]\nname = "Thug"\nat = "H3"\n')
    await go(tavern.ann, "The east door")
    assert (await squares(tavern))["Thug"] == "H3"


async def test_doors_in_one_wall_are_told_apart_by_how_they_lie(tavern):
    await tavern.heroes()
    grid = "#####\n#.+.#\n#.###\n#@###\n#.###\n#.+.#\n#####"
    await tavern.gm("site create", name="Gallery", file=("g.txt", grid.encode()))
    await visit(tavern, "Gallery")
    assert "the east door (3 yd north) and the east door (3 yd south)" in shown(tavern)


async def test_a_walk_straight_after_a_fight_is_told_under_its_own_rooms_name(tavern):
    await arrive(tavern, THUGS)
    await go(tavern.ann, "The east door")
    await tavern.gm("scene next")
    await tavern.gm("scene mode", talk=True)
    await go(tavern.ann, "The east door")
    assert shown(tavern).startswith("Exploring · Crypt")
    assert "Six niches" in shown(tavern)


async def test_a_gm_with_no_character_is_asked_who_acts(tavern):
    await arrive(tavern)
    asked = await tap(tavern.gm, "Act…")
    assert asked.choices == ["Kael", "Brom"]
    assert not (await tavern.gm.choose(asked, "Brom")).refused
