import json

import pytest

from tests.tavern import choices, selects, text_of


@pytest.fixture
async def placed(tavern):
    """Kael is up, with Brom beside him and two Poachers 40 yd off."""
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("npc add", name="Poacher", stats="club, bow", count=2, initiative=1)
    await tavern.gm("scene place", target="Poacher", yards=40)
    return tavern


def tracker(tavern):
    return text_of(tavern.tracker())


async def test_one_command_places_everyone_and_the_tracker_says_how_far(placed):
    assert "Kael: 40 yd from Poacher 1" in tracker(placed)


async def test_yards_on_a_new_scene_or_a_new_npc_places_them(tavern):
    await tavern.heroes()
    await tavern.gm("scene start", fighters="party", yards=20)
    tavern.here = tavern.channel.threads[-1]
    await tavern.gm("npc add", name="Goblin")
    await tavern.gm("npc add", name="Wolf", yards=50)
    assert "Goblin: 20 yd" in tracker(tavern)
    assert "Wolf: 50 yd" in tracker(tavern)


async def test_a_shot_and_its_odds_take_the_range_from_the_ground(placed):
    await placed.full_cards()
    assert "effective range" in await placed.gm(
        "odds", character="Kael", target="Poacher 1", weapon="Bow"
    )
    assert "effective range" in await placed.ann("attack", target="Poacher 1", weapon="Bow")


async def test_an_attack_out_of_reach_offers_the_move_and_undo_takes_it_back(placed):
    refusal = await placed.ann.is_refused("attack", target="Poacher 1", weapon="Sword")
    await placed.ann.press(refusal, refusal.buttons[0])
    assert "Kael: 23 yd" in tracker(placed)
    await placed.ann.undo()
    assert "Kael: 40 yd" in tracker(placed)


async def test_an_attack_closes_in_and_the_tracker_shows_the_melee(placed):
    await placed.gm("scene place", target="Poacher 1", yards=10, at="Kael")
    placed.load(2, 11)
    await placed.ann("attack", target="Poacher 1", weapon="Sword")
    assert "In melee: Kael with Poacher 1" in tracker(placed)


async def test_a_named_spot_is_on_the_turn_card_after_a_restart(placed):
    await placed.gm("scene place", spot="the ridge", yards=10, at="Kael")
    await placed.restart()
    await placed.ann.choose(placed.turn_card(), "To the ridge", "Move")
    assert "Kael: at the ridge" in tracker(placed)


async def test_a_move_that_draws_an_interception_says_so_and_offers_withdraw(placed):
    await placed.gm("scene place", target="Poacher 1", yards=0, at="Kael")
    [moves] = [one for one in selects(placed.turn_card()) if one["placeholder"] == "Move…"]
    details = {option["label"]: option["description"] for option in moves["options"]}
    assert "Poacher 1 can intercept" in details["Away"]
    assert "Withdraw" in details
    placed.load(11, 2, 5)
    [label] = await placed.ann.suggestions("move", "to", "awa")
    assert "can be intercepted, unless you Withdraw" in label
    await placed.ann.press(await placed.ann("move", to=label), "Go anyway")
    assert await placed.wounds("Kael")


async def test_a_hidden_fighters_place_is_told_to_no_player(placed):
    await placed.gm("npc add", name="Lurker", stats="club", hidden=True, yards=5)
    assert "Lurker" not in placed.ann.sees()
    assert not any("Lurker" in label for label in choices(placed.turn_card()))
    assert "Lurker: 5 yd" in await placed.gm("scene show")


async def test_the_gm_moves_anyone_from_a_dm_and_can_force_any_distance(placed):
    said = await placed.gm.dm("move", character="Poacher 1", to="Kael", force=True)
    assert not said.refused
    assert "In melee" in tracker(placed)


async def test_a_chase_starts_from_the_real_distances_and_takes_several_quarries(placed):
    await placed.gm("chase start", quarry="Poacher", pursuers="party")
    assert "40 yd" in tracker(placed)
    await placed.ann("chase follow", quarry="Poacher 2")
    await placed.gm("chase end")
    assert "Kael: 40 yd" in tracker(placed)


async def test_positions_and_spots_survive_an_export(placed):
    await placed.gm("scene place", spot="the ridge", at="C3")
    content = await (await placed.gm("gm export")).file()
    await placed.ann("move", to="away")
    await placed.gm("gm import", file=("game.json", content), replace=True)
    assert json.loads(content)["scenes"][0]["spots"] == {"the ridge": [2, 2]}
    assert "Kael: 40 yd" in tracker(placed)


async def test_a_pursuer_who_tackles_can_press_his_own_cards_next_round(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("chase start", quarry="Brom", pursuers="Kael", gap=3)
    await tavern.gm("chase round")
    tavern.load(11, 2, 3)
    tackled = await tavern.ann.press(tavern.here, "Tackle")
    assert not (await tavern.ann.press(tackled, "Next round")).refused


async def test_a_hazards_headline_names_every_runner_who_fails(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("chase start", quarry="Brom", pursuers="Kael", gap=30)
    tavern.load(2, 2)
    said = await tavern.gm("chase hazard", grade="minor", tn=12)
    assert all(name in said.message.embeds[0].title for name in ("Kael", "Brom"))


@pytest.mark.parametrize(
    ("name", "plural"), [("Poacher", "Poachers"), ("Wolf", "wolves"), ("Bowman", "Bowmen")]
)
async def test_a_group_answers_to_its_plural(tavern, name, plural):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name=name, stats="club", count=2)
    assert f"{name} 1 and {name} 2" in await tavern.gm("scene place", target=plural, yards=40)


@pytest.mark.parametrize("state", ["Grappled", "Rear Position"])
async def test_a_state_that_the_gm_sets_across_a_gap_brings_the_two_together(tavern, state):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Goblin", yards=30, initiative=1)
    assert "is put beside" in await tavern.gm("gm effect", name=state, target="Kael", by="Goblin")
    assert await tavern.conditions("Kael") == [state.lower()]


async def test_a_group_that_is_too_far_off_to_attack_advances_together(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Goblin", count=3, yards=60, initiative=1)
    await tavern.ann("scene next")
    panel = await tavern.gm.press(tavern.turn_card(), "Run turn")
    assert not (await tavern.gm.press(panel, "All attack")).refused
    assert "Goblins 1 to 3 move" in text_of(tavern.turn_card())


async def test_a_move_by_the_turn_cards_picker_asks_before_it_draws_an_interception(placed):
    await placed.gm("scene place", target="Kael", at="E5")
    await placed.gm("scene place", target="Poacher 1", at="F5")
    picker = await placed.ann.choose(placed.turn_card(), "To a square")
    warning = await placed.ann.press(await placed.ann.press(picker, "W ×4"), "Go")
    assert (warning.private, warning.buttons) == (True, ["Go anyway", "Withdraw"])
    placed.load(11, 2, 5)
    await placed.ann.press(warning, "Go anyway")
    assert await placed.wounds("Kael")


@pytest.fixture
async def squared(tavern):
    """Kael is up on E5, with Gob and Orc to either side."""
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("scene place", target="Kael", at="E5")
    for name, square in (("Gob", "F5"), ("Orc", "D5")):
        await tavern.gm("npc add", name=name, stats="knife", initiative=1)
        await tavern.gm("scene place", target=name, at=square)
    return tavern


async def test_turning_after_a_far_quarry_takes_the_real_distance(squared):
    await squared.gm("scene place", target="Orc", at="BM5")  # 60 squares
    await squared.gm("chase start", quarry="Gob, Orc", pursuers="Kael")
    assert "100 yd behind Orc" in await squared.ann("chase follow", quarry="Orc")


async def test_each_hold_takes_a_hand(squared):
    await squared.gm("gm effect", name="Grappled", target="Gob", by="Kael")
    assert "hands" in await squared.ann.is_refused("attack", target="Orc", weapon="Bow")
    await squared.ann("attack", target="Orc", weapon="Sword", action="strike")
    await squared.gm("gm effect", name="Grappled", target="Orc", by="Kael")
    assert "hands" in await squared.ann.is_refused("attack", target="Orc", weapon="Sword")


async def test_where_a_hidden_foe_stands_shows_in_no_odds_or_refusal(squared):
    await squared.gm("gm effect", name="Hidden", target="Gob")
    await squared.ann("sheet equip", items="exploding potion")
    answers = set()
    for square in ("H5", "BM5"):
        await squared.gm("scene place", target="Gob", at=square)
        odds = await squared.ann("odds", target="Gob", weapon="Bow")
        potion = await squared.ann.is_refused("act", action="Exploding Potion", target="Gob")
        volley = await squared.ann.is_refused("act", action="Suppressing Volley", target="Gob")
        answers.add((odds.text, potion.text, volley.text))
    assert len(answers) == 1


async def test_a_volley_falls_about_the_square_that_it_is_aimed_at(squared):
    await squared.gm("scene place", target="Orc", at="Z-2")
    squared.load(2, 2, 2, 2)
    await squared.ann("act", action="Suppressing Volley", at="Z0")
    assert [bool(await squared.conditions(name)) for name in ("Gob", "Orc")] == [False, True]
