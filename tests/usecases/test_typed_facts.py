"""Nothing takes its meaning from a name, a note or a sentence."""

import pytest

from tests.usecases.actions.fighters import acting_as, foe, pair


def title(said):
    return said.message.embeds[0].title


@pytest.mark.parametrize("name", ["Emissary", "Miss Hit", "Epic Failure"])
async def test_a_miss_is_headed_miss_whoever_is_missed(tavern, name):
    await pair(tavern, scene=False)
    await foe(tavern, name)
    said = await tavern.gm("attack", character="Kael", target=name, dice="2 11")
    assert title(said) == f"Kael attacks {name} — miss"
    assert f"Kael attacks {name} — miss" in await tavern.ann("log")


async def test_a_horror_that_lands_in_full_is_headed_with_the_level_taken(tavern):
    await pair(tavern, scene=False)
    said = await tavern.gm("horror", horror="2", level="impaired", targets="Kael", dice="2")
    assert title(said) == "Death of the Innocent (Impaired) — Impaired"


async def test_an_open_roll_is_headed_with_its_total_even_if_the_name_has_that_number(tavern):
    await foe(tavern, "Guard 2")
    said = await tavern.gm("roll", test="medicine", character="Guard 2", dice="2")
    assert title(said) == "Guard 2: Medicine — 2"


async def test_a_condition_is_news_unless_the_action_is_named_after_it(tavern):
    await pair(tavern, scene=False)
    await foe(tavern, "Braced Billy")
    act = acting_as(tavern, "Braced Billy")
    assert title(await act("brace")) == "Braced Billy: Brace — Braced"
    assert title(await act("defensive stance")) == "Braced Billy: Defensive Stance"


@pytest.mark.parametrize("note", ["chained by the legs", "ankles", "legs"])
async def test_a_note_does_not_say_which_limbs_are_bound(tavern, note):
    await pair(tavern, "sword")
    await tavern.gm("gm effect", name="Bound", target="Kael", note=note)
    assert "Bound" in await tavern.ann.is_refused("attack", target="Brom")
    assert "covers up to" in await tavern.ann("act", action="walk")


async def test_bound_legs_cannot_walk_whatever_the_note_and_after_an_export(tavern):
    await pair(tavern, "sword")
    await tavern.gm("gm effect", name="Bound", target="Kael", detail="legs", note="not hands")
    sheet = await tavern.sheet("Kael")
    await tavern.gm("heal condition", condition="all", target="Kael")
    await tavern.gm("undo")
    assert "Bound" in await tavern.ann.is_refused("act", action="walk")
    await tavern.ann("attack", target="Brom", action="strike")
    await tavern.bob.brings(sheet, name="Copy")
    assert "Bound" in await tavern.gm.is_refused("act", action="walk", character="Copy")


async def test_a_hold_is_from_the_rear_by_its_detail_and_not_by_its_note(tavern):
    await pair(tavern)
    hold = {"name": "Grappled", "target": "Brom", "by": "Kael"}
    await tavern.gm("gm effect", **hold, note="rear")
    assert "must be behind" in await tavern.ann.is_refused("act", action="rear choke")
    await tavern.gm("gm effect", **hold, detail="rear")
    await tavern.ann("act", action="rear choke")


async def test_an_aim_lands_on_its_location_and_not_on_its_note(tavern):
    await pair(tavern, "sword")
    await tavern.gm(
        "gm effect", name="Aiming", target="Kael", by="Brom", detail="neck", note="Head"
    )
    assert "Neck" in title(await acting_as(tavern, "Kael")("strike", "Brom", "6 6"))


async def test_a_detail_that_means_nothing_is_refused(tavern):
    await pair(tavern)
    said = await tavern.gm.is_refused("gm effect", name="Prone", target="Kael", detail="legs")
    assert "take a detail" in said


async def test_an_injury_of_ones_own_does_not_act_by_its_name(tavern):
    await pair(tavern, scene=False)
    for target, custom in (("Kael", True), ("Brom", False)):
        await tavern.gm("harm injury", injury="Reduced Lung Capacity", target=target, custom=custom)
    assert "30 to 60 seconds" in await tavern.ann("act", action="take a deep breath")
    assert "15 to 30 seconds" in await tavern.bob("act", action="take a deep breath")


async def test_the_sheet_and_the_action_agree_on_who_can_sprint(tavern):
    await pair(tavern, "speed -2")
    assert "no Sprint" in await tavern.ann("sheet show")
    assert "too slow" in await tavern.ann.is_refused("act", action="sprint")
