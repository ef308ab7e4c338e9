"""Names, plain dice, hand-rolled dice and stat lines, as people really type them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats import dice_notation, statline
from bot.rules.model import limits
from bot.rules.model.dice import Hand
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import Group
from bot.rules.model.tables import stock_tables, with_replacements
from bot.text.names import fold, index_of, tidy
from bot.text.refusal import Refusal

TABLES = stock_tables()
NAMES = ["Ann", "Annika", "D'Arcy", "Éowyn", "Bjørn", "Goblin 1", "Goblin 10", "龍", "❤️", "☠️"]
PARTY = index_of("character", [*NAMES, "Rook, the Younger"])

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def typed(*fragments):
    """Any text at all, or one made of pieces that get deep into a parser."""
    pieces = st.sampled_from([*fragments, *" +-−,;:.0", "1", "12", "9" * 5000, "٣", "²", "\n"])
    return st.text(st.characters(), max_size=30) | st.lists(pieces, max_size=8).map("".join)


def read(text, tables=TABLES):
    sheet = Sheet(name="Kael")
    statline.apply(sheet, text, tables)
    return sheet


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ann", "Ann"),
        ("  ANNI ", "Annika"),
        ("D’Arcy", "D'Arcy"),
        ("darcy", "D'Arcy"),
        ("eowyn", "Éowyn"),
        ("E\u0301owyn", "Éowyn"),
        ("bjorn", "Bjørn"),
        ("goblin1", "Goblin 1"),
        ("gob 10", "Goblin 10"),
        ("younger", "Rook, the Younger"),
        ("龍", "龍"),
        ("☠", "☠️"),
    ],
)
def test_a_name_is_found_however_it_is_typed(text, name):
    assert PARTY.pick(text) == name


@pytest.mark.parametrize(
    ("text", "advice"),
    [("an", "could be Ann or Annika"), ("Anika", "Did you mean Annika"), ("", "Choose Ann")],
)
def test_a_tie_or_a_typo_lists_names_and_picks_none(text, advice):
    with pytest.raises(Refusal, match=advice):
        PARTY.pick(text)


def test_a_list_is_split_unless_it_is_one_name():
    assert PARTY.pick_many("ann, eowyn; Ann") == ["Ann", "Éowyn"]
    assert PARTY.pick_many("rook, the younger") == ["Rook, the Younger"]


def test_a_search_offers_prefixes_before_names_that_only_contain_the_text():
    assert index_of("x", ["Joanna", "Annika", "Bo"]).search("ann") == ["Annika", "Joanna"]


def test_tidy_text_is_one_line_with_no_control_characters():
    assert tidy(" a\x02\n\u202eb\x9b ") == "a b"


@pytest.mark.parametrize(
    ("text", "pool"),
    [
        ("c&d", ("cloak_and_dagger",)),
        ("Cloak and Dagger", ("cloak_and_dagger",)),
        ("STR", ("strength",)),
        ("spirit", ("spirit",)),
        ("mpp + cloak & dagger", ("mental", "cloak_and_dagger")),
    ],
)
def test_ratings_answer_to_their_short_forms(text, pool):
    assert TABLES.stats.read_pool(text) == pool


def test_a_test_cannot_add_two_skills():
    with pytest.raises(Refusal, match="at most one"):
        TABLES.stats.read_pool("archery + riding")


@pytest.mark.parametrize(
    ("text", "parts", "label"),
    [
        ("D12", [(1, 1, 12)], ""),
        ("2D6 + 3", [(1, 2, 6), (1, 3, None)], ""),
        ("1d12−1", [(1, 1, 12), (-1, 1, None)], ""),
        ("d12+2 to hit", [(1, 1, 12), (1, 2, None)], "to hit"),
        ("d% - 1d4 two-handed damage", [(1, 1, 100), (-1, 1, 4)], "two-handed damage"),
    ],
)
def test_dice_are_read_as_meant(text, parts, label):
    assert dice_notation.looks_like_dice(text)
    assert dice_notation.parse(text) == (parts, label)


@pytest.mark.parametrize(
    "text",
    [
        *("1000000d12", "1d0", "0d6", "60d6+60d6", "7", "", "d" + "9" * 5000),
        *(
            "2d6+",
            "2d6 3",
            "2d6*2",
            "4d6kh5",
            "d12!>10",
            "d12!!",
            "4d6dl1",
            "d12r1",
            "2d6+--1",
            "d12+str",
            "d12 to hit +2",
            "d6 d%",
        ),
        *("4d6 drop lowest", "d20 with advantage", "d12 plus two", "d12 attack -str"),
    ],
    ids=lambda text: text[:20],
)
def test_dice_that_are_absurd_or_partly_understood_are_refused(text):
    with pytest.raises(Refusal):
        dice_notation.parse(text)


@pytest.mark.parametrize("text", ["archery", "dexterity", "d", "discipline + 2"])
def test_a_rating_is_not_taken_for_dice(text):
    assert not dice_notation.looks_like_dice(text)


def test_a_long_run_of_spaces_does_not_stall_a_parser():
    gap = " " * 3900
    assert dice_notation.parse(f"d6{gap}fire").label == "fire"
    assert read(f"war{gap}hammer").weapons[0].name == "War Hammer"


def test_hand_dice_are_used_in_order_until_they_run_out():
    hand = Hand.read(" 12, 5;7 ")
    assert [hand.take(12, None) for _ in range(4)] == [12, 5, 7, None]


def test_a_players_hand_dice_serve_only_their_own_character():
    hand = Hand(faces=[9], only_for=1)
    assert [hand.take(12, roller) for roller in (2, None, 1)] == [None, None, 9]


@pytest.mark.parametrize("text", ["0", "-3", "5.5", "five", "17", "1 " * (limits.DICE + 1)])
def test_a_face_that_no_d12_shows_is_refused(text):
    with pytest.raises(Refusal):
        Hand.read(text).take(12, None)


@pytest.mark.parametrize(
    "text",
    [
        "ppp 1, str -2, cloak & dagger 3, sword",
        "PPP: +1; Strength = −2\r\nc&d +3\nSword",
        "ppp1 str-2 cloak and dagger 3 sword",
        "ppp + 1,, strength –2, stealth 3, ppp 1, sword,",
    ],
)
def test_a_stat_line_is_read_however_it_is_punctuated(text):
    sheet = read(text)
    assert (sheet.prisms, sheet.attributes) == ({"physical": 1}, {"strength": -2})
    assert (sheet.skills, sheet.weapons[0].name) == ({"cloak_and_dagger": 3}, "Sword")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("ppp 1.5", "whole number"),
        ("ppp", "whole number"),
        ("2 ropes and a", "whole number"),
        ("ppp 51", "from -50 to 50"),
        ("favor -1", "from 0"),
        ("ppp 1, physical 2", "given twice"),
        ("strenght 1", "Did you mean Strength"),
        ("swrod", "Did you mean Sword"),
        ("s 1", "could be"),
    ],
)
def test_a_stat_line_that_cannot_be_read_says_why(text, advice):
    with pytest.raises(Refusal, match=advice):
        read(text)


def test_a_servers_own_skills_and_numbered_gear_are_read():
    tables = with_replacements({"skills": {"Lock-Picking": "reflexes"}, "weapons": {"Axe +1": {}}})
    sheet = read("lock-picking 2, axe +1", tables)
    assert (sheet.skills, sheet.weapons[0].name) == ({"lock_picking": 2}, "Axe +1")


@seeded
@given(st.dictionaries(st.sampled_from(list(TABLES.stats.names)), st.integers(-50, 50), max_size=5))
def test_written_ratings_read_back_the_same(ratings):
    sheet = Sheet(name="Kael")
    for key, value in ratings.items():
        statline.set_rating(sheet, key, str(value), TABLES)
    again = read(", ".join(statline.write(sheet, group, TABLES) for group in Group))
    assert {key: again.rating(key) for key in ratings} == ratings


@seeded
@given(typed("ann", "and", "gob", "’", "❤️", "\ud800"))
def test_any_text_names_someone_or_is_refused(text):
    offered = PARTY.search(text)
    assert fold(text) == fold(f" {text} ")
    with suppress(Refusal):
        assert PARTY.pick(text) in offered
    with suppress(Refusal):
        assert set(TABLES.stats.read_pool(text)) <= set(TABLES.stats.names)


@seeded
@given(typed("d", "D", "d6", "2d12", "%", " to hit", "k"))
def test_any_text_is_a_sane_number_of_dice_or_is_refused(text):
    with suppress(Refusal):
        parts = dice_notation.parse(text).parts
        assert 1 <= sum(part.number for part in parts if part.sides) <= limits.DICE


@seeded
@given(typed("5", "7 "))
def test_any_text_is_a_hand_of_faces_or_is_refused(text):
    with suppress(Refusal):
        assert Hand.read(text).take(12, None) in {None, *range(1, 13)}


@seeded
@given(typed("ppp", "str ", "load", "knight kit", "bow", "=", "&"))
def test_any_text_makes_a_valid_sheet_or_is_refused(text):
    with suppress(Refusal):
        sheet = read(text)
        assert Sheet.model_validate(sheet.model_dump()) == sheet


@pytest.mark.parametrize(
    "text",
    [
        "Physical Performance PRISM +2, Armed Combat Skill +3, Sword",
        "PRISMs: Physical Performance (+2)\nSkills: Armed Combat +3\nGear: Sword.",
        "Kael the Bold - **PPP** +2 - Armed Combat +3 - Gear: a sword",
        "Kael, - +2 PPP, - +3 Armed Combat, Weapons, - Sword",
        "Kael Physical Performance PRISM: +2 Armed Combat Skill: +3 Gear: Sword",
    ],
)
def test_a_pasted_stat_block_is_read(text):
    sheet = read(text)
    assert (sheet.prisms, sheet.skills) == ({"physical": 2}, {"armed_combat": 3})
    assert ([weapon.name for weapon in sheet.weapons], sheet.notes) == (["Sword"], "")


def test_a_dash_that_joins_a_skill_to_its_number_is_refused():
    with pytest.raises(Refusal, match=r"“Archery \+3” or “Archery -3”"):
        read("Archery-3")


def test_a_stat_block_can_say_incorporeal():
    assert read("spirit 3, incorporeal").incorporeal


@pytest.mark.parametrize("text", ["Strength - 2", "ppp 1, Strength – 2", "Strength —  2"])
def test_a_dash_that_stands_alone_is_refused_with_both_ways_to_write_it(text):
    with pytest.raises(Refusal, match=r"“Strength \+2” or “Strength -2”"):
        read(text)


@pytest.mark.parametrize(
    ("text", "test"),
    [
        ("archery+2", ("archery", 2, "")),
        ("mpp + archery − 1 # the rope", ("mpp + archery", -1, "the rope")),
        ("archery +-1", ("archery", -1, "")),
        ("d12 archery", ("archery", 0, "")),
        ("1d12+2 archery", ("archery", 2, "")),
        ("d12 + str + 1", ("str", 1, "")),
        ("d12 # archery", None),
        ("d12+2 to hit", None),
    ],
)
def test_a_test_takes_a_modifier_and_a_label(text, test):
    assert dice_notation.parse_test(text, TABLES.stats) == test


@pytest.mark.parametrize("text", ["2d6 archery", "archery+1d4", "4dF", "(2d6+1)*2", "archery*2"])
def test_other_notation_is_refused_as_dice(text):
    with pytest.raises(Refusal, match="dice"):
        dice_notation.parse_test(text, TABLES.stats)
