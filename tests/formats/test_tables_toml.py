from contextlib import suppress

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import tables_toml
from bot.rules.model.tables import stock_rows
from bot.text.refusal import Refusal
from tests.formats.saved import however_saved, quickly, shapes

PART = '[numbers]\nmorale_tn = 9\n[weapons]\n"Épée" = { damage = "moderate", type = "blades" }\n'
OWN = {"numbers": {"morale_tn": 9}, "weapons": {"Épée": {"damage": "moderate", "type": "blades"}}}


def upload(content, current=None):
    content = content.encode() if isinstance(content, str) else content
    return tables_toml.amended(current or {}, tables_toml.read(content), only_if_new=True)


@however_saved
def test_a_part_of_the_tables_replaces_only_its_own_rows(save):
    assert upload(save(PART)) == OWN


def test_a_download_sent_back_changes_nothing():
    assert upload(tables_toml.write({})) == {}
    assert upload(tables_toml.write(OWN), OWN) == OWN


def test_a_value_that_only_looks_different_keeps_its_dagger():
    typed = '[Numbers]\n"Morale TN" = "8"\n[movement]\n"+01" = [9.0, 14, 27]\n'
    typed += '[weapons]\nknife = { Damage = "Minor", traits = ["Knife"] }'
    assert upload(typed) == {}


def test_a_row_put_back_to_the_stand_in_is_one_again():
    assert upload("[numbers]\nmorale_tn = 8", OWN) == {"weapons": OWN["weapons"]}


def test_a_row_set_by_command_is_the_servers_own_even_if_it_is_the_same():
    own = tables_toml.amended({}, {"numbers": {"morale_tn": 8}}, only_if_new=False)
    assert tables_toml.differences({}, own) == ["numbers.morale_tn: the same, but without its †"]
    assert upload(tables_toml.write(own), own) == own


def test_a_weapon_keeps_the_fields_that_a_file_leaves_out():
    bow = upload('[weapons]\nbow = { damage = "severe" }')["weapons"]["Bow"]
    assert bow == stock_rows()["weapons"]["Bow"] | {"damage": "severe"}


def test_new_faces_split_and_join_the_spans_around_them():
    table = tables_toml.with_faces(stock_rows()["rad"]["death"], "4-6", "dead")
    assert table == {"1-6": "dead", "7-8": "bleeding", "9-12": "unconscious"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[rad.death]\n"1-4" = "dead"\n"6-12" = "bleeding"', "gap at 5"),
        ('[rad.death]\n"1-5" = "dead"\n"5-12" = "bleeding"', "overlap at 5"),
        ('[movement]\n"10" = [1, 2, 3]', "no row for 9"),
        ("[movement]\nfast = [1, 2, 3]", "“fast” is an unknown key"),
        ("[numbers]\nmoral_tn = 9", "moral_tn is an unknown key"),
        ("[spells]", "“spells” is an unknown key"),
        ("[weapons]\nSword = { heft = 2 }", "Sword.heft is an unknown key"),
        ("[weapons]\nSword = {}\nsword = {}", "“Sword” twice"),
        ("[numbers]\n[Numbers]", "given twice"),
        ("[numbers]\nmorale_tn = 2020-01-01", "a date"),
        ("[numbers]\nmorale_tn 9", "line 2"),
    ],
)
def test_gaps_overlaps_and_unknown_keys_are_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        upload(text)


@quickly
@given(
    section=st.sampled_from(list(stock_rows())),
    row=st.sampled_from(["0", "9", "death", "Sword", "light", "morale_tn", "New", ""]),
    value=shapes("damage", "minor", "ratings", "blades", "1-12", "dead", "mental", "speed"),
)
def test_any_shape_is_refused_or_else_survives_download_and_upload(section, row, value):
    own = None
    with suppress(Refusal):
        own = upload(tomlkit.dumps({section: {row: value}}))
    assert not own or upload(tables_toml.write(own)) == own
