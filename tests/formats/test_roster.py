import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import roster
from bot.rules.model.character import Character
from bot.rules.model.tables import stock_tables
from bot.text.names import tidy
from bot.text.refusal import Refusal
from tests.formats.saved import however_saved, quickly

CLEAN = 'Name,Side,Gear,Speed\nÉowyn,party,"Sword, Gambeson",2\nGrub,,Club,-1\n'


def read(text):
    return roster.read(text.encode(), stock_tables())


@however_saved
def test_each_row_is_a_character(save):
    eowyn, grub = roster.read(save(CLEAN), stock_tables())
    assert (eowyn.name, eowyn.team, eowyn.rating("speed")) == ("Éowyn", "party", 2)
    assert [item.name for item in eowyn.weapons + eowyn.armor] == ["Sword", "Gambeson"]
    assert (grub.team, grub.rating("speed")) == ("enemies", -1)


@pytest.mark.parametrize(
    "text",
    [
        "My cast;;;\n\nNAME;side;Gear;Speed\nÉowyn;Party;Sword, Gambeson;+2\n;;;\nGrub;;Club;−1",
        "Speed\tName\tGear\tSide\n2.00\tÉowyn\tsword, gambeson\tparty.\n(1)\tGrub\tclub\t\n",
        CLEAN.replace(",2", ",2.00E+00").replace("-1", "1-"),
        CLEAN.replace(",2", ",\N{FULLWIDTH DIGIT TWO}"),
        CLEAN.replace("Grub", "Name,Side,Gear,Speed\nGrub"),
    ],
)
def test_a_spreadsheets_habits_change_nothing(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "Mire,,,#DIV/0!", "Row 4: Speed .* “#DIV/0!”"),
        (CLEAN + "Mire,,,1.5", "Row 4: Speed must be a whole number"),
        ('Name,Load\nMule,"1,000"', "Row 2: Load must be a whole number"),
        (CLEAN + "Total,,,1", "Row 4: .* row of sums"),
        (CLEAN + "GRUB,,,1", "Row 4: .* earlier row"),
        (CLEAN + ",,Club,1", "Row 4: the Name is empty"),
        (CLEAN + "Mire,,Club,1,Knife", "Row 4: .* under no heading"),
        ("Name,Hit Points\nGrub,4", "Row 1: No column matches “Hit Points”"),
        ("Name,Speed\n", "no characters"),
    ],
)
def test_one_faulty_row_refuses_the_whole_file(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_the_template_can_be_sent_back_as_it_is():
    characters = roster.read(roster.template(stock_tables()), stock_tables())
    assert [one.name for one in characters] == ["Goblin", "Thug"]


@quickly
@given(st.text("=+-@'\",; A1(", min_size=1, max_size=8).map(tidy).filter(bool))
def test_exported_text_never_becomes_a_formula_and_is_read_back_unchanged(text):
    original = Character(id=0, name=text, group=text, notes=text)
    content = roster.write([original], stock_tables())
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert roster.read(content, stock_tables()) == [original]


@quickly
@given(st.lists(st.text('0123456789.,-+()eE"; \nsword', max_size=6) | st.text(), max_size=5))
def test_any_cells_give_characters_or_a_refusal(cells):
    with suppress(Refusal):
        assert read("Name,Speed,Gear,Load\nGrub," + ",".join(cells))[0].name == "Grub"
