"""Play it, /scene mode auto, and an absent player's character."""

import json

import pytest

from tests.tavern import KAEL, labels, text_of

MISSES = (2, 11) * 12


async def skirmish(tavern, *order, count=2):
    await tavern.heroes()
    await tavern.gm("npc add", name="Thug", count=count)
    await tavern.scene(*order)
    tavern.load(*MISSES)


def whose_turn(tavern):
    return tavern.turn_card().embeds[0].title


async def test_play_it_says_what_a_group_intends_and_takes_its_whole_turn(tavern):
    await skirmish(tavern, "Thug", "Kael")
    panel = await tavern.gm.press(tavern.turn_card(), "Run turn")
    assert "Thug 1 and Thug 2 (brawler) will attack Kael" in panel
    assert "All attack" in panel.buttons
    await tavern.gm.press(panel, "Play it")
    assert tavern.ann.sees().count("attacks Kael") == 4
    assert "brawler" not in tavern.ann.sees()
    assert "Kael is up" in whose_turn(tavern)


async def test_play_it_acts_once_and_can_be_undone(tavern):
    await skirmish(tavern, "Thug", "Kael")
    panel = await tavern.gm.press(tavern.turn_card(), "Run turn")
    tavern.load(9, 1, 9, *MISSES)
    await tavern.gm.press_twice(panel.message, "Play it")
    assert tavern.ann.sees().count("attacks Kael") <= 4
    assert await tavern.wounds("Kael")
    await tavern.gm.undo()
    assert not await tavern.wounds("Kael")
    assert "Run turn" in labels(tavern.turn_card())


async def test_a_players_panel_has_no_play_it(tavern):
    await skirmish(tavern, "Kael", "Brom", "Thug")
    await tavern.gm("scene mode", by_side=True)
    for _ in range(3):
        await tavern.gm("scene next")
    assert "Play it" not in await tavern.ann.press(tavern.turn_card(), "My turn")


async def test_on_auto_foes_take_their_turns_unasked_even_after_a_restart(tavern):
    await skirmish(tavern, "Kael", "Thug", "Brom")
    await tavern.ann.is_refused("scene mode", auto=True)
    await tavern.gm("scene mode", auto=True)
    await tavern.restart()
    await tavern.ann.press(tavern.turn_card(), "End turn")
    assert tavern.ann.sees().count(" attacks ") == 4
    assert "Brom is up" in whose_turn(tavern)
    await tavern.gm("scene mode", auto=False)
    await tavern.bob("scene next")
    await tavern.ann("scene next")
    assert "Run turn" in labels(tavern.turn_card())


async def test_auto_set_from_the_gms_dm_plays_whoever_is_up_in_the_open(tavern):
    await skirmish(tavern, "Thug", "Kael")
    await tavern.gm.dm("scene mode", auto=True)
    assert "attacks Kael" in tavern.ann.sees()
    assert "Kael is up" in whose_turn(tavern)


async def test_an_undo_takes_back_the_foes_turns_and_is_not_played_over(tavern):
    await skirmish(tavern, "Kael", "Thug")
    await tavern.gm("scene mode", auto=True)
    tavern.load(7, 1, 9, *MISSES)
    await tavern.ann("scene next")
    assert await tavern.wounds("Kael")
    await tavern.ann.is_refused("undo")
    await tavern.gm.undo()
    assert not await tavern.wounds("Kael")
    assert "Round 1: Kael is up" in whose_turn(tavern)


@pytest.mark.parametrize("how", ["auto", "Play it"])
async def test_it_stops_for_a_players_defense_and_then_goes_on(tavern, how):
    await skirmish(tavern, "Thug", "Kael", count=1)
    await tavern.ann("sheet edit", defense="ask")
    if how == "auto":
        await tavern.gm("scene mode", auto=True)
        assert "waits for Kael" in await tavern.bob.press(tavern.turn_card(), "Play on")
    else:
        await tavern.gm.press(await tavern.gm.press(tavern.turn_card(), "Run turn"), "Play it")
    for _ in range(2):
        assert "Thug is up" in whose_turn(tavern)
        await tavern.ann.press(tavern.here, "Armed Combat")
    assert "Kael is up" in whose_turn(tavern)


@pytest.mark.parametrize("answer", ["Kael: let it pass", "Kael: Intercepting Attack"])
async def test_it_waits_for_a_players_interception_with_no_gm(tavern, answer):
    await skirmish(tavern, "Kael", "Thug", count=1)
    await tavern.gm("scene place", target="Thug", at="Kael")
    await tavern.gm("npc set", target="Thug", tactic="coward")
    await tavern.gm("scene mode", auto=True)
    await tavern.ann("scene next")
    await tavern.bob("roll", test="stamina")
    tavern.load(*MISSES)
    assert "Thug is up" in whose_turn(tavern)
    offered = [label for message in tavern.here.history() for label in labels(message)]
    await tavern.ann.press(tavern.here, next(x for x in offered if x in answer and " " in x))
    assert "Kael is up" in whose_turn(tavern)
    assert "Thug has fled" in text_of(tavern.turn_card())


@pytest.mark.parametrize("interrupts", [False, True])
async def test_a_hero_laying_in_wait_gets_one_chance_at_a_groups_turn(tavern, interrupts):
    await skirmish(tavern, "Kael", "Thug", "Brom")
    await tavern.gm("scene mode", auto=True)
    await tavern.ann("act", action="Lay in Wait", option="they attack")
    assert "attacks" not in tavern.ann.sees()
    if interrupts:
        await tavern.ann.press(tavern.here, "Interrupt")
        await tavern.ann("scene next")
    else:
        await tavern.ann.press(tavern.turn_card(), "Play on")
    assert "Brom is up" in whose_turn(tavern)


async def test_by_post_a_question_that_stands_too_long_takes_its_default(tavern):
    await skirmish(tavern, "Thug", "Kael", count=1)
    await tavern.ann("sheet edit", defense="ask")
    await tavern.gm("scene mode", auto=True, pass_hours=1)
    for _ in range(2):
        await tavern.env.advance_time(3601)
    assert "Time is up for Kael" in tavern.ann.sees()
    assert "Kael is up" in whose_turn(tavern)


async def test_a_hero_who_is_away_is_not_waited_for(tavern):
    await skirmish(tavern, "Thug", "Brom", "Kael", count=3)
    await tavern.ann("sheet edit", defense="ask")
    await tavern.ann("sheet away")
    await tavern.gm("harm wound", target="Kael", level="severe")
    tavern.load(*MISSES)
    await tavern.gm("scene mode", auto=True)
    assert "attacks Kael" in tavern.ann.sees()
    assert "Brom is up" in whose_turn(tavern)


async def test_an_npc_that_would_be_asked_intercepts_by_itself(tavern):
    await skirmish(tavern, "Kael", "Thug", count=1)
    await tavern.gm("sheet edit", character="Thug", interception="ask")
    await tavern.gm("scene place", target="Thug", at="Kael")
    await tavern.gm("scene mode", auto=True)
    warned = await tavern.ann("move", to="away")
    moved = await tavern.ann.press(warned, next(x for x in warned.buttons if "anyway" in x))
    assert "Intercepting Attack on Kael" in tavern.ann.sees()
    assert "Go on" in " ".join(moved.buttons) + tavern.ann.sees()


async def test_auto_stops_when_no_player_can_act(tavern):
    await skirmish(tavern, "Kael", "Thug", count=3)
    await tavern.gm("scene mode", auto=True)
    tavern.load(11, 1, 12, *MISSES)
    await tavern.ann("scene next")
    assert "Roll Against Death" in tavern.ann.sees()
    assert tavern.ann.sees().count("attacks Kael") == 1
    assert "Round 1" in whose_turn(tavern)
    assert "Play on" not in labels(tavern.turn_card())


async def test_a_paused_scene_and_a_hidden_foe_wait_for_the_gm(tavern):
    await skirmish(tavern, "Thug", "Kael", count=1)
    await tavern.gm("npc add", name="Wolf", hidden=True, initiative=45)
    await tavern.gm("scene pause")
    await tavern.gm("scene mode", auto=True)
    assert "attacks" not in tavern.ann.sees()
    await tavern.gm("scene resume")
    assert tavern.ann.sees().count("attacks Kael") == 2
    assert "holding a turn until you use it: Wolf" in tavern.gm.sees()


async def test_an_unknown_foe_comes_through_a_door_with_no_gm(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", grid="######### #.@.#...# #...+...# #########", map="Rooms")
    await tavern.gm("npc add", name="Thug", at="G3", initiative=1)
    await tavern.gm("scene mode", auto=True)
    assert "Thug" not in tavern.ann.sees()
    tavern.load(*MISSES)
    await tavern.ann("scene next")
    assert "Thug attacks Kael" in tavern.ann.sees()
    assert "holding a turn" not in tavern.gm.sees()


async def test_an_absent_players_character_is_played_until_they_are_back(tavern):
    await skirmish(tavern, "Brom", "Kael", "Thug", count=1)
    await tavern.ann("sheet edit", defense="ask")
    assert "as a brawler" in await tavern.ann("sheet away", auto=True)
    await tavern.gm("scene mode", auto=True)
    await tavern.bob("scene next")
    assert tavern.bob.sees().count("Kael attacks Thug") == 3
    assert "Round 2: Brom is up" in whose_turn(tavern)
    await tavern.ann("sheet away", away=False)
    await tavern.bob("scene next")
    assert "Kael is up" in whose_turn(tavern)


async def test_with_every_player_away_nothing_plays(tavern):
    await skirmish(tavern, "Kael", "Thug")
    await tavern.gm("scene mode", auto=True)
    await tavern.ann("sheet away", auto=True)
    assert "attacks" not in tavern.ann.sees()


async def test_a_chase_goes_on_with_no_gm(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Wolf")
    await tavern.scene("Kael", "Wolf")
    await tavern.gm("chase start", quarry="Kael", pursuers="Wolf", gap=20)
    await tavern.gm("scene mode", auto=True)
    tavern.load(*MISSES)
    for _ in range(2):
        await tavern.ann("scene next")
        assert "Kael is up" in whose_turn(tavern)
    assert "Wolf: Tackle on Kael" in tavern.ann.sees() or "Wolf: Trip" in tavern.ann.sees()


async def test_a_tactic_is_kept_on_the_sheet_and_in_its_file(tavern):
    await tavern.ann.brings(KAEL, tactic="skirmisher")
    assert (await tavern.sheet("Kael"))["tactic"] == "skirmisher"
    await tavern.ann("sheet edit", tactic="by gear")
    assert "tactic" not in await tavern.sheet("Kael")
    await tavern.ann.is_refused("sheet edit", merciless=True)
    await tavern.gm("npc add", name="Thug", tactic="guard", merciless=True)
    exported = json.dumps(await tavern.sheet("Thug"))
    assert '"tactic": "guard", "merciless": true' in exported
