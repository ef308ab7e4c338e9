import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import sheet_json, statline
from bot.rules.model.character import Character
from bot.rules.model.sheet import Condition, Sheet
from bot.rules.model.tables import stock_tables
from bot.text.refusal import Refusal
from tests.formats.saved import however_saved, quickly, shapes

EOWYN = {
    "format": 3,
    "name": "Éowyn",
    "prisms": {"physical": 1, "reflexes": -2},
    "attributes": {"speed": 2},
    "skills": {"armed_combat": 2},
    "weapons": [
        {
            "name": "Old Sword",
            "skill": "armed_combat",
            "damage": "moderate",
            "type": "blades",
            "critical_threshold": 9,
        }
    ],
    "armor": [
        {
            "name": "Buckler",
            "layer": "shield",
            "side": "right",
            "covers": [5, 7],
            "ratings": {"blades": 2},
        }
    ],
    "physical_trauma": [{"level": "minor", "location": 7, "note": "A cut"}],
    "mental_trauma": [{"level": "shaken", "note": "The chapel"}],
    "conditions": [{"name": "prone"}],
    "status": "alive",
}


def read(data):
    return sheet_json.read(json.dumps(data).encode(), stock_tables())


def reread(sheet):
    return sheet_json.read(sheet_json.write(sheet), stock_tables())[0]


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return all(holds(*pair) for pair in zip(whole, part, strict=True))
    return whole == part


@however_saved
def test_an_export_holds_all_that_was_imported(save):
    content = save(json.dumps(EOWYN, indent=1, ensure_ascii=False))
    sheet, remarks = sheet_json.read(content, stock_tables())
    assert holds(json.loads(sheet_json.write(sheet)), EOWYN)
    assert remarks == []
    assert sheet.shield
    assert sheet.is_ready(sheet.weapons[0])


def test_only_a_name_is_required_and_an_export_gives_every_key():
    assert json.loads(sheet_json.write(read({"name": "Kael"})[0])).keys() >= EOWYN.keys()


def test_words_and_numbers_are_read_as_a_person_types_them():
    typed = EOWYN | {
        "format": "1",
        "prisms": {"PPP": "+1", "Reflexes": "−2"},
        "skills": {"Armed Combat": 2.0},
        "weapons": [EOWYN["weapons"][0] | {"damage": "Moderate.", "type": "Blades & Spikes"}],
        "armor": [EOWYN["armor"][0] | {"covers": ["left hand", "7"], "ratings": {"Blades": -2}}],
        "conditions": ["Prone"],
        "notes": None,
    }
    assert read(typed) == read(EOWYN)


def test_an_unknown_skill_is_kept_and_remarked_on():
    sheet, [remark] = read({"name": "Kael", "skills": {"archry": 2}})
    assert sheet.skills == {"archry": 2}
    assert "Did you mean Archery?" in remark


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": None}, "name is missing"),
        ({"format": 4}, "reads formats up to 3"),
        ({"hit_points": 9}, "hit_points is an unknown key"),
        ({"prisms": {"physical": True}}, "prisms.physical"),
        ({"prisms": {"ppp": 1, "physical": 2}}, "given twice"),
        ({"physical_trauma": [{"location": 7}]}, "#1.level is missing"),
        ({"physical_trauma": [{"level": "shaken"}]}, "not a level of physical_trauma"),
        ({"mental_trauma": [{"level": "broken"}] * 2}, "a track holds 1"),
    ],
)
def test_a_fault_is_named(change, cause):
    with pytest.raises(Refusal, match=cause):
        read(EOWYN | change)


def test_an_export_refers_to_nobody_on_its_server():
    held = Character(id=1, name="Kael", player=5, conditions=[Condition(name="grappled", other=2)])
    exported = json.loads(sheet_json.write(held))
    assert exported["conditions"][0]["other"] is None
    assert exported.keys() <= Sheet.model_fields.keys()


@pytest.mark.parametrize("name", statline.ready_made("heroes"))
def test_a_ready_made_hero_survives_export_and_import(name):
    sheet = Sheet(name=name)
    statline.apply(sheet, statline.ready_made("heroes")[name]["stats"], stock_tables())
    assert reread(sheet) == sheet


@quickly
@given(
    key=st.sampled_from(list(Sheet.model_fields)),
    value=shapes("name", "level", "minor", "speed", "ratings", "covers", "type", "cost", "timer"),
    as_item=st.booleans(),
)
def test_any_shape_is_refused_or_else_survives_export_and_import(key, value, as_item):
    item = [{"name": "Thing"} | value] if as_item and isinstance(value, dict) else value
    sheet = None
    with suppress(Refusal):
        sheet, _ = read(EOWYN | {key: item})
    assert sheet is None or reread(sheet) == sheet
