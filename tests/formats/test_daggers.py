"""In every table, however it is replaced, a value keeps its † until it is itself replaced."""

from copy import deepcopy

import pytest
import tomlkit

from bot.formats import tables_toml
from bot.rules.model.table_values import WHOLE, values_in
from bot.rules.model.tables import stock_rows, stock_tables, with_replacements
from bot.text.refusal import Refusal

SECTIONS = [section for section, rows in stock_rows().items() if rows]
OTHER_WORD = {"damage": "severe", "type": "sonic", "rad": "standing", "skills": "influence"}


def daggers(replacements):
    tables = with_replacements(replacements)
    return {
        (section, key, name)
        for section in SECTIONS
        for key in stock_rows()[section]
        for name in tables.stand_ins(section, key)
    }


def upload(content, current):
    return tables_toml.amended(current, tables_toml.read(content), only_if_new=True)


def another(value, word):
    if isinstance(value, bool):
        return not value
    if isinstance(value, list):
        return [*value[1:], value[0]] if len(value) == 12 else value[1:]
    return value + 1 if isinstance(value, int) else word


def with_one_changed(section, key, name):
    row = deepcopy(stock_rows()[section][key])
    values = values_in(section, row)
    values[name] = another(values[name], OTHER_WORD.get(name) or OTHER_WORD.get(section))
    if name == WHOLE:
        return values[name]
    if section in {"rad", "movement"}:
        return values if section == "rad" else list(values.values())
    (row if name in row else row["ratings"])[name] = values[name]
    return row


def values_of(section):
    """Those of its first and last rows, or all where the rows are unalike."""
    keys = list(stock_rows()[section])
    keys = keys if section in {"numbers", "rad"} else [keys[0], keys[-1]]
    return [(key, name) for key in keys for name in stock_tables().stand_ins(section, key)]


@pytest.mark.parametrize("section", SECTIONS)
def test_one_changed_value_alone_loses_its_dagger(section):
    ours = daggers({})
    for key, name in values_of(section):
        row = with_one_changed(section, key, name)
        by_file = upload(tomlkit.dumps({section: {key: row}}).encode(), {})
        by_command = tables_toml.with_row({}, section, key, row, [name])
        stored_earlier = {section: {key: row}}
        for own in (by_file, by_command, stored_earlier):
            assert ours - daggers(own) == {(section, key, name)}
        assert tables_toml.without_section(by_command, section) == {}


@pytest.mark.parametrize("section", SECTIONS)
def test_one_confirmed_value_alone_loses_its_dagger_wherever_the_tables_go(section):
    key, name = values_of(section)[-1]
    own = tables_toml.with_row({}, section, key, stock_rows()[section][key], [name])
    assert daggers({}) - daggers(own) == {(section, key, name)}

    download = tables_toml.write(own)
    assert upload(download, own) == own
    assert daggers(upload(download, {})) == daggers(own)
    assert tables_toml.amended({}, tables_toml.from_data(own), only_if_new=False) == own
    assert tables_toml.without_section(own, section) == {}


def test_a_face_beside_a_stand_in_with_the_same_fate_travels_alone():
    row = tables_toml.with_faces(stock_rows()["rad"]["death"], "5", "dead")
    download = tables_toml.write(tables_toml.with_row({}, "rad", "death", row, ["5"]))
    assert daggers({}) - daggers(upload(download, {})) == {("rad", "death", "5")}


def test_an_edited_span_is_set_whole_and_can_be_put_back():
    stock = tables_toml.write({})
    edited = stock.replace(b'"1-4" = "dead"\n"5-8"', b'"1-5" = "dead"\n"6-8"')
    own = upload(edited, {})
    assert daggers({}) - daggers(own) == {("rad", "death", face) for face in "12345"}
    assert upload(tables_toml.write(own), own) == own
    assert upload(stock, own) == {}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('"weapons.Wand" = ["damage"]', "must name a stand-in row"),
        ('"weapons.Sword" = "damage"', "list its values"),
        ('"weapons.Sword" = ["heft"]', "Choose damage, type or critical_threshold"),
    ],
)
def test_confirming_what_is_not_there_is_refused(line, cause):
    with pytest.raises(Refusal, match=cause):
        upload(f"[confirmed]\n{line}".encode(), {})
