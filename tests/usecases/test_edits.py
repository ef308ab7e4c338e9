"""An edit writes only what was changed, and shows before → after."""

import pytest

from tests.tavern import Said


def boxes(opened):
    found = [row["component"] for row in opened.result.modal["components"]]
    return {box["custom_id"]: box.get("value") or "" for box in found}


async def submit(person, opened, **changes):
    return Said(await person.member.submit_modal(opened.result, boxes(opened) | changes))


async def test_a_signed_rating_is_set_and_the_sum_is_offered(tavern):
    await tavern.heroes()
    await tavern.ann("sheet edit", stats="armed combat 3")
    said = await tavern.ann("sheet edit", stats="armed combat +1")
    assert "Armed Combat: 3 → 1" in said
    assert "Armed Combat: 1 → 4" in await tavern.ann.press(said, "Make it Armed Combat 4")
    assert (await tavern.sheet("Kael"))["skills"]["armed_combat"] == 4


async def test_an_unsigned_or_a_new_rating_offers_no_sum(tavern):
    await tavern.heroes()
    said = await tavern.ann("sheet edit", stats="armed combat 1, medicine +2")
    assert said.buttons == ["Undo", "Edit", "Add gear"]


async def test_the_gms_log_shows_before_and_after(tavern):
    await tavern.heroes()
    await tavern.ann("sheet edit", stats="archery 5", notes="Owes Brom a pint")
    log = await tavern.gm("log")
    assert "Archery: 2 → 5" in log
    assert "Notes: none → Owes Brom a pint" in log


async def test_an_edit_to_an_npc_is_in_no_players_log(tavern):
    await tavern.gm("npc add", name="Guard")
    await tavern.gm("sheet edit", character="Guard", stats="archery 5")
    assert "Guard" not in await tavern.ann("log")
    assert "Side: none → party" in await tavern.gm("npc set", target="Guard", side="party")


async def test_a_stale_form_writes_only_what_was_changed(tavern):
    await tavern.heroes()
    opened = await tavern.ann("sheet edit")
    await tavern.gm("sheet edit", character="Kael", stats="archery 5, speed 4", name="Sir Kael")
    await tavern.restart()
    skills = boxes(opened)["skills"].replace("Armed Combat +2", "Medicine +1", 1)
    said = await submit(tavern.ann, opened, notes="New notes", skills=skills)
    sheet = await tavern.sheet("Sir Kael")
    assert (sheet["skills"]["archery"], sheet["attributes"]["speed"]) == (5, 4)
    assert (sheet["skills"].get("armed_combat"), sheet["skills"]["medicine"]) == (None, 1)
    assert sheet["notes"] == "New notes"
    assert "Armed Combat: 2 → 0" in said


async def test_a_form_that_is_fixed_is_still_compared_with_what_it_first_showed(tavern):
    await tavern.heroes()
    refused = await submit(tavern.ann, await tavern.ann("sheet edit"), prisms="Reflexes 99")
    await tavern.gm("sheet edit", character="Kael", stats="archery 5")
    await tavern.ann.press(refused, "Fix it")  # Closed without saving.
    await submit(tavern.ann, await tavern.ann.press(refused, "Fix it"), prisms="Reflexes 3")
    sheet = await tavern.sheet("Kael")
    assert (sheet["prisms"]["reflexes"], sheet["skills"]["archery"]) == (3, 5)


async def test_armor_ratings_that_are_not_named_are_kept(tavern):
    await tavern.heroes()
    await tavern.ann("sheet equip", items="Brigandine")
    said = await tavern.ann("sheet armor", name="Brigandine", ratings="blades 3")
    assert "Brigandine, blades: 2 → 3" in said
    [piece] = (await tavern.sheet("Kael"))["armor"]
    assert piece["ratings"] == {"blades": 3, "projectiles": 2, "concussive": 1}


async def test_a_tables_row_keeps_the_ratings_that_are_not_named(tavern):
    await tavern.heroes()
    await tavern.gm("tables armor", name="Brigandine", ratings="blades 3, concussive 0")
    await tavern.ann("sheet equip", items="Brigandine")
    assert (await tavern.sheet("Kael"))["armor"][0]["ratings"] == {"blades": 3, "projectiles": 2}


async def test_a_spell_or_a_badass_item_keeps_what_is_not_given(tavern):
    await tavern.heroes()
    await tavern.ann("sheet spell", name="Spark", power=2, level="moderate", type="fire")
    await tavern.ann("sheet spell", name="spark", note="Lights candles")
    await tavern.ann("sheet badass", name="Cloak", rating=3)
    await tavern.ann("sheet badass", name="Cloak", points=5)
    sheet = await tavern.sheet("Kael")
    [spell] = sheet["spells"]
    assert (spell["power"], spell["level"], spell["type"]) == (2, "moderate", "fire")
    assert sheet["badass_armor"] == [{"name": "Cloak", "rating": 3, "points": 5}]


@pytest.mark.parametrize(
    ("options", "skill", "said"),
    [
        ({"name": "Longbow", "type": "projectiles"}, "archery", "Archery"),
        ({"name": "Sling", "type": "projectiles", "damage": "minor"}, "archery", "Archery"),
        ({"name": "Javelin", "type": "blades", "damage": "minor"}, "throwing_weapons", "Throwing"),
        ({"name": "Pike", "type": "blades", "damage": "minor"}, "armed_combat", "Armed Combat"),
    ],
)
async def test_what_is_assumed_of_a_new_weapon_is_said(tavern, options, skill, said):
    await tavern.heroes()
    card = await tavern.bob("sheet weapon", **options)
    assert f"Assumed for the {options['name']}: {said}" in card
    assert (await tavern.sheet("Brom"))["weapons"][-1]["skill"] == skill


async def test_a_tables_weapon_is_assumed_alike(tavern):
    await tavern.heroes()
    said = await tavern.gm("tables weapon", name="Recurve", damage="minor", type="projectiles")
    assert "Assumed for the Recurve: Archery" in said
    await tavern.bob("sheet equip", items="Recurve")
    assert (await tavern.sheet("Brom"))["weapons"][-1]["skill"] == "archery"


async def test_gear_can_be_renamed(tavern):
    await tavern.heroes()
    await tavern.ann("sheet equip", items="Gambeson")
    assert "Weapon: Sword → Oathkeeper" in await tavern.ann(
        "sheet weapon", name="sword", rename="Oathkeeper"
    )
    await tavern.ann("sheet armor", name="Gambeson", rename="Old Coat")
    sheet = await tavern.sheet("Kael")
    assert [(w["name"], w["critical_threshold"]) for w in sheet["weapons"]] == [
        ("Oathkeeper", 9),
        ("Bow", 9),
    ]
    assert [(piece["name"], piece["stock"]) for piece in sheet["armor"]] == [
        ("Old Coat", "Gambeson")
    ]
    assert "already" in await tavern.ann.is_refused("sheet weapon", name="Bow", rename="oathkeeper")
    assert "Did you mean Bow" in await tavern.ann.is_refused("sheet weapon", name="Bwo", rename="X")
