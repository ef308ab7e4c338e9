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
from tests.formats.workbooks import ods, xlsx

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
        (CLEAN + "GRUB,,,1", "Row 4: .* earlier row"),
        (CLEAN + ",,Club,1", "Row 4: the Name is empty"),
        (CLEAN + "Mire,,Club,1,Knife", "Row 4: .* under no heading"),
        ("Name,Str,Strength\nGrub,4,4", "Row 1: “Strength” heads two columns"),
        ("Name,Count\nGrub,1d6", "Row 2: Count must be a whole number"),
        ("Name   Str   Agi\nGrub   1\n", "Row 2: a cell is missing"),
        ("Name,Speed\n", "no characters"),
    ],
)
def test_one_faulty_row_refuses_the_whole_file(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


GRUB = ("Grub", {"physical": 1, "armed_combat": 2}, ["Club", "Gambeson"])
MIRA = ("Mira", {"armed_combat": 1}, ["Bow"])
TABLE = [
    ["Name", "PPP", "Armed Combat", "Gear"],
    ["Grub", 1, 2, "Club, Gambeson"],
    ["Mira", 0, 1, "Bow"],
]


def summary(content):
    content = content.encode() if isinstance(content, str) else content
    return [
        (
            one.name,
            {key: n for key, n in (one.prisms | one.attributes | one.skills).items() if n},
            [item.name for item in one.weapons + one.armor],
        )
        for one in roster.read(content, stock_tables())
    ]


def remarks(text):
    return " ".join(roster.read_roster(text.encode(), stock_tables()).remarks)


SHAPES = {
    "the book's headings": "Name,Physical Performance PRISM,Armed Combat Skill,Gear\n"
    'Grub,1,2,"Club, Gambeson"\nMira,0,1,Bow',
    "a column each": 'Name,Grub,Mira\nPPP,1,0\nArmed Combat,2,1\nGear,"Club, Gambeson",Bow',
    "a column each, with a blank corner": ";Grub;Mira\nPRISMS;;\nPPP;1;\nArmed;2;1\n"
    "Weapon;Club;Bow\nArmor;Gambeson;-",
    "an armor column": "NPC,PPP,Armed Combat,Weapon,Armor\nGrub,1,2,Club,Gambeson\nMira,,1,Bow,-",
    "sections and sums": "Name,PPP,Armed Combat,Gear\nBANDITS,,,\nGrub,1,2,Club; Gambeson\n,,,\n"
    "Town guard,,,\nMira,0,1,Bow\nTotal,1,3,",
    "Markdown": "# Cast\n\n| Name | PPP | Armed Combat | Gear |\n|:--|--:|---|---|\n"
    "| **Grub** | +1 | 2 | Club, Gambeson |\n\n## Town\n| Name | Skills | Gear |\n|-|-|-|\n"
    "| Mira | Armed Combat 1 | Bow |",
    "lined up": "Who    PPP  Armed Combat  Gear\nGrub   1    2    Club, Gambeson\nMira   -  1  Bow",
    "stat blocks": "Grub\nPhysical Performance PRISM: +1\nArmed Combat Skill: +2\n"
    "Gear: Club, Gambeson\n\nMira\nSkills: Armed Combat (+1).\nGear: Bow",
    "stat blocks under a title": "# The bridge\n## Grub\n*A thug*\n### Skills\n- Armed Combat +2\n"
    "- **PPP** +1\n### Gear\n- Club\n- Gambeson\n## Mira\n- +1 Armed Combat\n- Carries a bow",
    "a line each": "Grub: ppp 1, armed combat 2, club, gambeson\nMira (armed combat 1; bow)",
    "a table in a block": "Name: Grub\n| PPP | Armed Combat |\n|---|---|\n| 1 | 2 |\n"
    "Weapons: Club\nArmor: Gambeson\nName: Mira\n| Skill | Rank |\n| Armed Combat | 1 |\nBow",
    "a rating to a row": "Name,Skill,Rank,Gear\nGrub,PPP,1,Club\n,Armed Combat,2,Gambeson\n"
    "Mira,Armed Combat,1,Bow",
    "two tables and some loot": "Name|PPP|Gear\n[[Grub]]|1|Club<br>Gambeson\nMira|0|Bow\n\n"
    "Item|Qty\nCup|3\n\nName|Armed Combat\nGrub|2\nMira|1",
    "wrapped lines and dots": "Grub\nPRISMs: Physical\nPerformance +1\nArmed Combat ●●○\n"
    "Club, Gambeson\n\nMira\nPPP/Armed: 0/1\nBow",
    "sentences": "Grub works the ford, with PPP 1 and Armed Combat at 2. Club, Gambeson.\n"
    "Mira is a guard. Trained in Armed Combat (1), carries a bow.",
    "a card on each sheet": xlsx(
        A=[["Name", "Grub"], ["PPP", 1, "", "Armed Combat", 2], ["Gear", "Club, Gambeson"]],
        B=[["Name", "Mira"], ["PPP", 0, "", "Armed Combat", 1], ["Gear", "Bow"]],
    ),
    "a workbook": xlsx(Cast=TABLE),
    "a workbook by column": xlsx(Places=[["Name"], ["Mill"]], Cast=list(zip(*TABLE, strict=True))),
    "a workbook of two sheets": xlsx(Foes=[["Foes"], [], *TABLE[:2]], Town=TABLE[::2]),
    "an OpenDocument workbook": ods(TABLE),
}


@pytest.mark.parametrize("content", SHAPES.values(), ids=SHAPES)
def test_characters_come_in_as_gms_keep_them(content):
    assert summary(content) == [GRUB, MIRA]


@pytest.mark.parametrize(
    ("text", "notes", "remark"),
    [
        ("Name,PPP,Level\nGrub,1,2", "Level: 2", "“Level” is no rating"),
        ("Name,PPP,Remarks\nGrub,1,Owes the miller", "Remarks: Owes the miller", "“Remarks”"),
        ("Name,Player,PPP\nGrub,ann,1", "Player: ann", "/npc assign"),
        ('Name,PPP,Gear\nGrub,1,"rope, torch"', "rope, torch", "“rope, torch”"),
        ("Name,PPP,Strenght\nGrub,1,2", "Strenght: 2", "Did you mean Strength?"),
        ("Name,PPP,Speed (mounted)\nGrub,1,4", "Speed (mounted): 4", "“Speed (mounted)”"),
        ("Grub\nPPP 1\nMount: Speed 4", "Speed 4", "“Speed 4”"),
        ("Grub\nPPP 1, speed 4 on a horse", "speed 4 on a horse", "“speed 4 on a horse”"),
        ("Grub\nPPP 1\nGear: Plate (-1 Speed)", "Plate (-1 Speed)", "Plate (-1 Speed)"),
    ],
)
def test_what_is_no_rating_goes_to_the_notes_with_a_remark(text, notes, remark):
    [grub] = read(text)
    assert (grub.prisms, grub.attributes, grub.terror_level) == ({"physical": 1}, {}, 0)
    assert grub.notes.endswith(notes)
    assert remark in remarks(text)


def test_a_skipped_row_is_named():
    assert "Row 2 is skipped: “BANDITS”" in remarks(SHAPES["sections and sums"])


def test_a_count_makes_numbered_copies_in_a_group():
    raiders = read("Name,Count,PPP,Gear\nRaider,3,1,-")
    assert [(one.name, one.group) for one in raiders] == [(f"Raider {n}", "Raider") for n in "123"]


def test_gear_that_is_only_described_is_named_in_a_remark():
    text = 'Name,Gear\nGrub,"rusty longsword, whetstone, no shield"'
    assert summary(text) == [("Grub", {}, ["Sword"])]
    assert "“rusty longsword” is read as Sword" in remarks(text)


def test_a_dash_in_a_stat_block_is_refused_with_both_ways_to_write_it():
    with pytest.raises(Refusal, match=r"Line 2: .*“Strength \+2” or “Strength -2”"):
        read("Grub\nStrength – 2")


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


@pytest.mark.parametrize(
    "text",
    [
        "Grub\rStrength 1\r\rZoe\rSpeed 2\r",
        "Grub\r\r\nStrength 1\r\r\n\r\r\nZoe\r\r\nSpeed 2",
        "## Grub\nStrength 1\n## Zoe\nSpeed 2",
        "\x1b[32m## Grub\x1b[0m\nStrength 1\n\n## Zoe\nSpeed 2",
    ],
)
def test_stat_blocks_with_no_rating_in_common_stay_apart(text):
    found = roster.read(text.encode(), stock_tables())
    assert [(character.name, character.attributes) for character in found] == [
        ("Grub", {"strength": 1}),
        ("Zoe", {"speed": 2}),
    ]
