import json

import pytest

from tests.tavern import KAEL, Said


def form_of(said):
    boxes = (row["component"] for row in said.result.modal["components"])
    return {box["custom_id"]: box.get("value", "") for box in boxes}


async def submit(person, said, **changes):
    return Said(await person.member.submit_modal(said.result, form_of(said) | changes))


async def test_a_stat_line_makes_a_sheet_with_tracks_ap_and_movement(tavern):
    card = await tavern.ann("sheet create", name="Kael", stats="ppp 1, spd −1, armed combat 2")
    sheet = await tavern.sheet("Kael")
    assert (sheet["prisms"], sheet["attributes"]) == ({"physical": 1}, {"speed": -1})
    assert sheet["skills"] == {"armed_combat": 2}
    assert card.text.count("□") == 24
    for shown in ("Pain +0", "Distress +0", "4 AP", "Double-Time 5", "† stand-ins"):
        assert shown in card


async def test_a_ready_made_hero_can_be_adjusted_as_it_is_made(tavern):
    await tavern.ann("sheet create", name="Elias", hero="arch", stats="archery 4")
    sheet = await tavern.sheet("Elias")
    assert sheet["skills"]["archery"] == 4
    assert "Bow" in [weapon["name"] for weapon in sheet["weapons"]]


@pytest.mark.parametrize(
    ("stats", "advice"),
    [("ppp 1, refelxes 2", "Reflexes"), ("ppp one", "whole number"), ("ppp 999", "-50 to 50")],
)
async def test_a_bad_stat_line_names_the_fix_and_makes_nobody(tavern, stats, advice):
    assert advice in await tavern.ann.is_refused("sheet create", name="Kael", stats=stats)
    assert "Kael" not in await tavern.ann("sheet list")


async def test_the_form_is_prefilled_and_keeps_what_was_typed_after_a_typo(tavern):
    ann = tavern.ann
    await ann("sheet create", name="Kael", stats="ppp 1, archery 2, speed 1")
    opened = await ann("sheet edit")
    assert form_of(opened)["skills"] == "Archery +2"
    typo = await submit(ann, opened, skills="archery 3\nmedcine 1", attributes="", notes="Tall")
    assert typo.refused
    assert (await tavern.sheet("Kael"))["skills"] == {"archery": 2}

    again = await ann.press(typo, "Fix it")
    assert form_of(again)["skills"] == "archery 3\nmedcine 1"
    await tavern.restart()
    await submit(ann, again, skills="archery 3\nmedicine 1")
    sheet = await tavern.sheet("Kael")
    assert sheet["skills"] == {"archery": 3, "medicine": 1}
    assert (sheet["attributes"], sheet["notes"]) == ({}, "Tall")


async def test_switching_changes_who_rolls(tavern):
    ann = tavern.ann
    await ann("sheet create", name="Kael")
    await ann("sheet create", name="Lira")
    assert "Lira: Stamina" in await ann("roll", test="stamina")
    await ann("sheet switch", character="kael")
    assert "Kael: Stamina" in await ann("roll", test="stamina")
    assert "Kael (active)" in await ann("sheet list")


async def test_deleting_asks_first_and_can_be_undone(tavern):
    ann = tavern.ann
    await ann.brings(KAEL)
    asked = await ann("sheet delete")
    assert "Kael" in await ann("sheet list")
    await ann.press(asked, "Delete Kael")
    assert "Kael" not in await ann("sheet list")
    await ann("undo")
    assert (await tavern.sheet("Kael"))["skills"] == KAEL["skills"]


async def test_an_import_never_overwrites_unless_told_to(tavern):
    await tavern.ann.brings(KAEL)
    file = ("kael.json", json.dumps({"name": "kael", "prisms": {"physical": 3}}).encode())
    assert "replace" in await tavern.ann.is_refused("sheet import", file=file)
    await tavern.bob.is_refused("sheet import", file=file, replace=True)
    await tavern.ann("sheet import", file=file, replace=True)
    assert (await tavern.sheet("Kael"))["prisms"] == {"physical": 3}


async def test_a_kit_equips_every_piece_and_a_second_main_layer_draws_a_warning(tavern):
    ann = tavern.ann
    await ann("sheet create", name="Kade")
    await ann("sheet equip", items="soldier kit", side="right")
    assert "doubles a layer" in await ann("sheet equip", items="brigandine")
    await ann("sheet remove", items="helmet, brigandine")
    armor = (await tavern.sheet("Kade"))["armor"]
    assert [piece["name"] for piece in armor] == ["Medium Shield", "Gambeson", "Mail Hauberk"]
    assert armor[0]["side"] == "right"


async def test_custom_gear_is_used_as_defined_and_carries_no_dagger(tavern):
    await tavern.heroes()
    await tavern.ann(
        "sheet weapon", name="Brand", damage="severe", type="fire", critical_threshold=20
    )
    await tavern.bob("sheet armor", name="Wet Cloak", covers="torso", ratings="fire -1")
    await tavern.bob("sheet armor", name="Lid", layer="shield", covers="9-10", ratings="fire 1")
    card = await tavern.gm(
        "attack", character="Kael", target="Brom", weapon="brand", action="strike", dice="5 2 10"
    )
    assert await tavern.wounds("Brom") == ["minor"]
    assert "Brand" not in card.message.embeds[0].footer.text


async def test_a_sheet_can_hold_its_own_thresholds(tavern):
    await tavern.ann.brings(KAEL, physical_trauma=[{"level": "minor"}])
    await tavern.ann.is_refused("sheet edit", physical_thresholds="1 2 3")
    assert "Pain +2" in await tavern.ann("sheet edit", physical_thresholds="2" + " 0" * 11)
    assert "Pain +0" in await tavern.ann("sheet edit", physical_thresholds="default")
