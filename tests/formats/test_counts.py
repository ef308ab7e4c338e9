"""Numbers on gear and on names, wherever they are written."""

import pytest

from bot.formats import roster, statline
from bot.rules.core import belongings
from bot.rules.model.character import Character
from bot.rules.model.tables import stock_tables
from bot.text.refusal import Refusal


def read(text):
    return roster.read(text.encode(), stock_tables())


def from_a_roster(gear):
    return read(f'Name,Strength,Gear\nAda,1,"{gear}"')[0]


def from_a_stat_block(gear):
    return read(f"Ada\nStrength 1\nGear: {gear}")[0]


def from_a_stat_line(gear):
    character = Character(id=0, name="Ada")
    statline.apply(character, f"strength 1, {gear}", stock_tables())
    return character


def belongings_of(character):
    gear = [piece.name for piece in (*character.weapons, *character.armor)]
    return gear, {item.name: item.count for item in character.items}


ARCHER = (["Bow"], {"Arrows": 20})
ARBALIST = (["Crossbow"], {"Bolts": 12})
KNIVES = (["Fighting Knife"], {"Fighting Knife": 2})


@pytest.mark.parametrize("reader", [from_a_roster, from_a_stat_block, from_a_stat_line])
@pytest.mark.parametrize(
    ("gear", "expected"),
    [
        *(
            (text, ARCHER)
            for text in (
                *("Bow + 20 arrows", "Bow +20 arrows", "Bow+20 arrows", "Bow & 20 Arrows"),
                *("bow, 20x arrows", "bow, 20 × arrow", "bow, x20 arrows", "Bow 20 arrows"),
                *("Bow, arrows (20)", "Bow and arrows (20)", "Bow, Arrows x20", "Bow, Arrow ×20"),
                *("Bow (20 arrows)", "Bow w/ 20 arrows", "Bow with twenty arrows"),
                *("Bow; arrows: 20", "Bow, arrows 20", "Bow, arrows [x20]", "20 arrows and a bow"),
                *("Bow, quiver of 20 arrows", "Bow, Quiver (20 arrows)", "Bow/20 arrows"),
                *("Bow, 20 broadhead arrows", "Bow, 15 arrows, 5 arrows", "Bow plus 20 arrows"),
                "Bow - 20 arrows",
            )
        ),
        ("crossbow and 12 bolts", ARBALIST),
        ("Crossbow, a dozen quarrels", ARBALIST),
        ("Crossbow, crossbow bolts (12)", ARBALIST),
        ("Crossbow, 12 crossbow bolts", ARBALIST),
        *((text, KNIVES) for text in ("3 daggers", "Dagger x3", "three daggers", "daggers (3)")),
        ("3 throwing knives", (["Throwing Knife"], {"Throwing Knife": 2})),
        ("Sword and 5 shuriken", (["Sword", "Shuriken"], {"Shuriken": 4})),
        ("1 sword, 2 shields", (["Sword", "Medium Shield"], {"Medium Shield": 1})),
        ("Bow and arrows", (["Bow"], {})),
        ("Sword +1, Mail (2)", (["Sword", "Mail Hauberk"], {})),
    ],
)
def test_gear_is_counted_however_it_is_written(reader, gear, expected):
    character = reader(gear)
    assert belongings_of(character) == expected
    assert character.attributes == {"strength": 1}
    assert not (character.items and character.notes)


def test_what_is_counted_is_what_shots_and_throws_use_up():
    character = from_a_roster("Bow + 20 arrows, crossbow and 12 bolts, 3 throwing knives")
    assert [belongings.supply(character, weapon) for weapon in character.weapons] == [20, 12, 3]


@pytest.mark.parametrize("text", ["armed combat 2 sword", "2 handed sword", "Sword, 20 gold"])
def test_a_number_that_belongs_to_something_else_counts_nothing(text):
    assert belongings_of(from_a_stat_block(text)) == (["Sword"], {})


LAYOUTS = [
    "{}: Strength 1",
    "## {}\nStrength 1",
    "Name: {}\nStrength 1",
    'Name,Strength\n"{}",1',
    "Ada: Speed 1\n{}: Strength 1",
    "Ada\nSpeed 1\n\n{}\nStrength 1",
]


def names_in(layout, name):
    return [character.name for character in read(layout.format(name)) if character.name != "Ada"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "name",
    [
        *("Bandit x3", "Bandit x 3", "Bandit X3", "Bandit ×3", "Bandit×3", "Bandit 3x"),
        *("Bandit (x3)", "Bandit [×3]", "Bandit - x3", "Bandit, x3", "Bandits (3)"),
        *("3x Bandit", "3 × Bandit", "x3 Bandit", "3 Bandits"),
    ],
)
def test_a_name_can_say_how_many_there_are(layout, name):
    assert names_in(layout, name) == ["Bandit 1", "Bandit 2", "Bandit 3"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "name",
    [
        "Malcolm X",
        "Malcolm X 2",
        "Max 3",
        "Rex3",
        "Bandit 3",
        "50 Cent",
        "Nine Fingers",
        "🔥",
        "伊万",
    ],
)
def test_a_real_name_is_one_character(layout, name):
    assert names_in(layout, name) == [name]


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        *(("Wolves", "Wolf"), ("Spearmen", "Spearman"), ("Harpies", "Harpy")),
        *(("Zombies", "Zombie"), ("Witches", "Witch"), ("Men-at-Arms", "Man-at-Arms")),
    ],
)
def test_copies_are_named_in_the_singular(plural, singular):
    assert names_in(LAYOUTS[0], f"2 {plural}") == [f"{singular} 1", f"{singular} 2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Bandit x99: Strength 1", "from 1 to 40"), ("Name,Count,Str\nBandit x3,2,1", "Keep one")],
)
def test_a_count_that_cannot_be_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("text", ["Bandit\nCount: 2\nStrength 1", "Bandit: x2, Strength 1"])
def test_a_stat_block_may_give_its_count_after_the_name(text):
    assert [(bandit.name, bandit.notes) for bandit in read(text)] == [
        ("Bandit 1", ""),
        ("Bandit 2", ""),
    ]


def test_what_is_not_in_the_catalog_takes_no_number_from_what_follows():
    character = from_a_roster("Sling + 20 stones, 10 arrows in a quiver")
    assert belongings_of(character) == (["Stone"], {"Stone": 19, "Arrows": 10})


def test_a_sentence_about_arrows_gives_none():
    [character] = read("Ada\nStrength 1\nShe once caught two arrows.")
    assert (character.items, character.notes) == ([], "She once caught two arrows.")


def test_an_export_keeps_a_name_that_looks_like_a_count():
    content = roster.write([Character(id=1, name="Model x3")], stock_tables())
    assert [character.name for character in roster.read(content, stock_tables())] == ["Model x3"]
