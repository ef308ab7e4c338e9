"""A creature has a size and a body of its own."""

import pytest

from bot.formats import statline
from tests.tavern import choices, labels, text_of

EEL = "serpent, unarmed combat 2, Bite: Severe Blades, CT 9, Hide: AR 1"


@pytest.fixture
async def marsh(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Eel", stats=EEL)
    await tavern.scene("Kael", "Eel")
    return tavern


async def test_its_wounds_are_named_for_its_body_everywhere(marsh):
    marsh.load(5, 2, 2)
    said = await marsh.ann("attack", target="Eel", action="Strike")
    shown = [said, await marsh.gm.press(said, "Details"), await marsh.ann("log")]
    shown += [await marsh.gm("sheet record", character="Eel")]
    shown += [await marsh.gm("heal wound", target="Eel")]
    assert [("Tail" in each, "Foot" in each) for each in shown] == [(True, False)] * 5


async def test_its_locations_are_suggested_and_can_be_aimed_at(marsh):
    assert "Tail Tip" in await marsh.gm.suggestions("harm wound", "location", target="Eel")
    assert "Gut" in await marsh.gm("harm wound", target="Eel", level="minor", location="gut")
    aiming = await marsh.ann.choose(marsh.turn_card(), "Aim")
    await marsh.ann.choose(aiming, "Tail Tip")
    assert "Tail Tip" in text_of(marsh.turn_card())


async def test_its_teeth_and_hide_are_no_loot_and_cannot_be_given(marsh):
    for part in ("Bite", "Hide"):
        assert "body" in await marsh.gm.is_refused("give", character="Eel", item=part, to="Kael")
    await marsh.gm("harm death", target="Eel")
    assert "Take the loot" not in (await marsh.gm("scene end")).buttons


async def test_it_has_no_hands_but_can_keep_up_one_hold_and_bite(marsh):
    await marsh.gm("scene add", character="Brom", initiative=1)
    await marsh.gm("sheet equip", character="Eel", items="sword")
    await marsh.gm("scene next")
    assert "no hands" in await marsh.gm.is_refused("attack", target="Kael", weapon="Sword")
    assert "no hands" in await marsh.gm.is_refused("act", action="First Aid", target="Kael")
    await marsh.gm("grapple", target="Kael", dice="11 2")
    assert await marsh.conditions("Kael") == ["grappled"]
    await marsh.gm.is_refused("grapple", target="Brom")
    await marsh.gm("attack", target="Kael", dice="2 11")


@pytest.mark.parametrize("action", ["Grapple", "Push Back", "Trip", "Tackle"])
async def test_two_sizes_up_cannot_be_held_or_moved(marsh, action):
    await marsh.gm("sheet edit", character="Eel", size="huge")
    assert "too big" in await marsh.ann.is_refused("act", action=action, target="Eel")
    await marsh.gm("sheet edit", character="Eel", size="large")
    await marsh.ann("act", action=action, target="Eel")


async def test_a_hit_on_something_huge_offers_no_trip(marsh):
    await marsh.gm("sheet edit", character="Eel", size="huge")
    marsh.load(11, 2)
    await marsh.ann.choose(marsh.turn_card(), "Eel", "Attack")
    offered = labels(marsh.turn_card()) + choices(marsh.turn_card())
    assert ("Feint" in offered, "Trip" in offered, "Push Back" in offered) == (True, False, False)


@pytest.mark.parametrize("name", statline.ready_made("creatures"))
async def test_each_starter_creature_attacks_and_goes_through_a_file(tavern, name):
    await tavern.heroes()
    await tavern.gm("npc add", name=name, side="enemies")
    await tavern.scene(name, "Kael")
    await tavern.gm("attack", target="Kael", dice="11 2 9")
    assert await tavern.wounds("Kael") != []
    sheet = await tavern.sheet(name)
    assert sheet["body"] != "human"
    await tavern.gm("sheet record", character=name)
    await tavern.ann.brings(sheet, name="Copy")
    copy = await tavern.sheet("Copy")
    assert [copy[key] for key in ("size", "body", "weapons", "armor")] == [
        sheet[key] for key in ("size", "body", "weapons", "armor")
    ]


async def test_a_players_odds_promise_no_wound_on_what_has_no_body(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Wraith")
    await tavern.scene("Kael", "Wraith")
    said = await tavern.ann("odds", target="Wraith")
    assert "no body for that to wound" in said
    assert "Critical" not in said
