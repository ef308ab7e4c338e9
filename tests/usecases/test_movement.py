"""Pace, the warning of an interception, and a chase on a map, by commands and taps."""

import pytest

from tests.tavern import choices, labels, text_of


@pytest.fixture
async def field(tavern):
    """Kael is up on C3, and a Wolf is four squares east."""
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Wolf", stats="club", initiative=1)
    await tavern.gm("scene place", target="Kael", at="C3")
    await tavern.gm("scene place", target="Wolf", at="G3")
    return tavern


@pytest.fixture
async def engaged(field):
    """A Thug is at Kael's back."""
    await field.gm("npc add", name="Thug", stats="club", initiative=1)
    await field.gm("scene place", target="Thug", at="B3")
    return field


async def test_closing_in_is_warned_of_and_takes_no_more_taps(field):
    assert "Wolf can intercept" in text_of(field.turn_card())
    [label] = await field.ann.suggestions("attack", "target", "Wolf")
    assert "can be intercepted" in label
    field.load(2, 11, 2, 11)
    said = await field.ann("attack", target=label, weapon="Sword")
    assert "Intercepting Attack" in said
    assert "Kael attacks Wolf" in said


async def test_the_attack_button_closes_in_with_one_tap(field):
    field.load(2, 11, 2, 11)
    await field.ann.press(field.turn_card(), "Attack Wolf")
    assert "In melee: Kael with Wolf" in text_of(field.tracker())


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("attack", {"target": "Wolf", "weapon": "Sword"}),
        ("grapple", {"target": "Wolf"}),
        ("move", {"to": "C6"}),
        ("act", {"action": "Dive for Cover", "at": "D3"}),
    ],
)
async def test_a_typed_move_out_of_reach_asks_first_even_across_a_restart(
    engaged, command, options
):
    engaged.load(11, 2, 5, 2, 11, 2, 11)
    warning = await engaged.ann(command, **options)
    assert "Thug" in warning
    assert (warning.private, warning.buttons) == (True, ["Go anyway", "Withdraw"])
    assert not await engaged.wounds("Kael")
    await engaged.restart()
    await engaged.ann.press(warning, "Go anyway")
    assert await engaged.wounds("Kael")


async def test_a_sprint_that_a_refusal_offers_asks_first(engaged):
    refusal = await engaged.ann.is_refused("move", to="C16")
    warning = await engaged.ann.press(refusal, "Sprint to C16")
    assert "Thug can intercept" in warning


async def test_a_dive_picked_on_the_card_asks_first(engaged):
    family = await engaged.ann.choose(engaged.turn_card(), "More: Mov", "Other")
    dive = await engaged.ann.choose(family, "Dive for Cover")
    warning = await engaged.ann.press(dive, "Do it")
    assert "Thug can intercept" in warning
    engaged.load(2, 11)
    await engaged.ann.press(warning, "Go anyway")
    assert "prone" in await engaged.conditions("Kael")


async def test_no_warning_gives_a_hidden_foe_away(engaged):
    await engaged.gm("scene place", target="Wolf", at="Z3")
    engaged.load(11)
    await engaged.gm("act", action="Hide", character="Thug", force=True)
    assert "can intercept" not in text_of(engaged.turn_card())
    engaged.load(11, 5)
    said = await engaged.ann("move", to="C6")
    assert "Go anyway" not in said.buttons
    assert await engaged.wounds("Kael")


async def test_the_card_declares_a_pace_and_offers_none_after_a_shot_from_a_stand(field):
    await field.gm("scene place", target="Wolf", at="AZ3")
    assert {"Sprint toward Wolf", "Declare Walk"} <= set(choices(field.turn_card()))
    field.load(1)
    await field.ann("attack", target="Wolf", weapon="Bow")
    assert not {"Away", "Toward Wolf", "Declare Walk"} & set(choices(field.turn_card()))
    assert "already attacked" in await field.ann.is_refused("move", to="away")
    await field.gm.undo()
    await field.ann.choose(field.turn_card(), "Declare Walk", "Move")
    field.load(1)
    await field.ann("attack", target="Wolf", weapon="Bow")
    await field.ann.choose(field.turn_card(), "Away", "Move")
    assert "Kael: 93 yd from Wolf" in text_of(field.tracker())  # 35 ft of a 12 yd Walk.


async def test_a_chase_on_a_map_is_steered_drawn_and_undone(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Wolf", initiative=1)
    await tavern.gm("map start", grid="############ #@.!.......# #..........# ############")
    await tavern.gm("chase start", quarry="Kael", pursuers="Wolf")
    assert "To a square…" in choices(tavern.turn_card())
    assert "Map" in labels(tavern.turn_card())
    await tavern.ann("move", to="B3")
    await tavern.gm("chase round")
    assert "Kael: B3" in await tavern.gm("map show")
    await tavern.gm.undo()
    assert "Kael: B2" in await tavern.gm("map show")


async def test_a_move_away_that_is_picked_on_the_card_asks_first(engaged):
    warning = await engaged.ann.choose(engaged.turn_card(), "Away", "Move")
    assert warning.buttons == ["Go anyway", "Withdraw"]


async def test_the_log_tells_of_an_interception(field):
    field.load(11, 2, 11, 2, 11, 2)
    await field.ann.press(field.turn_card(), "Attack Wolf")
    assert "Wolf: Intercepting Attack" in await field.ann("log")


async def test_a_declared_pace_does_not_read_as_a_move(field):
    await field.ann.choose(field.turn_card(), "Declare Walk", "Move")
    assert "Walk — declared" in text_of(field.turn_card())


async def test_a_thing_on_the_ground_can_be_walked_to_by_taps(field):
    await field.ann("sheet equip", items="throwing knife")
    await field.gm("scene place", target="Wolf", at="K3")
    field.load(2)
    await field.ann("attack", target="Wolf", weapon="Throwing Knife")
    await field.gm("scene place", target="Wolf", at="C20")
    await field.gm("scene next")
    await field.gm("scene next")
    assert any(label.endswith("the Throwing Knife") for label in choices(field.turn_card()))


async def test_a_tapped_jump_at_a_wide_drop_is_not_swapped_for_another_kind(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", grid=" ".join(["@vvvvvvv!"] * 3))
    family = await tavern.ann.choose(tavern.turn_card(), "More: Athletics", "Other")
    asked = await tavern.ann.choose(family, "Jump")
    assert "nowhere to land" in asked
    assert asked.choices[0] == "Overhead"
    assert "7 of 7 AP" in text_of(tavern.turn_card())
