"""Sites are read from their files, and written back."""

import re
from pathlib import Path

import pytest

from bot.formats import map_files, map_grid, site_files
from bot.rules.core import equipment
from bot.rules.ground import cache, rooms
from bot.rules.model import limits
from bot.rules.model.belongings import Item
from bot.rules.model.light import Flame, Light
from bot.rules.model.maps import DoorState
from bot.rules.model.sites import Container, Dread, Fitting, Foe, Lock, Room, Stairs, Trap
from bot.rules.model.squares import Square
from bot.rules.model.tables import stock_tables, with_replacements
from bot.text.refusal import Refusal
from tests.formats.maps import picture, universal_vtt
from tests.formats.saved import however_saved
from tests.formats.sites import CELLAR, DOORS, ROOMS, dungeon

at = Square.named
TABLES = stock_tables()
GRID = "grid = '''\n#######\n#@.+..#\n#..#..#\n#######\n'''\n"


def read(content, tables=TABLES):
    return site_files.read(content.encode() if isinstance(content, str) else content, tables, "New")


def floor_of(site):
    return cache.floor_plan(site.map.layout)


def assert_written_back(site, plan=None):
    plan = plan or site.plan
    again = read(site_files.write(plan, floor_of(site).layout, "Saved"))
    assert (again.plan, again.map) == (plan, site.map)


def drawing(site):
    return map_grid.write(floor_of(site).layout).split()


def test_a_site_file_is_read():
    plan = read(CELLAR).plan
    assert (plan.name, plan.story, plan.light) == ("The Cellar", "Smugglers dug it.", Light.DARK)
    assert plan.rooms[0] == Room(at=at("B2"), name="Steps", text="Wet steps.", light=Light.DIM)
    assert plan.rooms[2].horror == Dread(horror="Death of the Innocent", level="impaired")
    marta, *thugs = plan.foes
    assert marta == Foe(at=at("K2"), name="Marta", template="Captain", pinned=True)
    assert [(f.template, f.pinned, 6 <= f.at.x <= 10) for f in thugs] == [("Thug", False, True)] * 2
    assert plan.doors == (Fitting(at=at("L3"), secret=9, lock=Lock(tn=8, key="Iron key")),)
    assert plan.traps == (Trap(at=at("D3"), name="Pit", find=7, fall=15),)
    sword = Item(name="Sword", weapon=equipment.stock_weapon("Sword", TABLES))
    assert plan.containers[0].items == (Item(name="Gold", count=40), sword)
    assert plan.stairs == (Stairs(at=at("N4"), to="The Caves"),)


@however_saved
@pytest.mark.parametrize("text", [CELLAR, dungeon().decode()], ids=["toml", "dungeon"])
def test_it_is_the_same_however_it_was_saved(save, text):
    assert read(save(text)) == read(text)


def test_the_example_in_the_reference_can_be_read():
    page = (Path(__file__).parents[2] / "docs" / "site-files.md").read_text("utf-8")
    assert len(read(re.search("```toml\n.*?```", page, re.DOTALL)[0]).plan.foes) == 3


def test_everything_in_a_plan_is_written_back():
    site = read(CELLAR)
    assert_written_back(site)
    own = equipment.stock_weapon("Crossbow", TABLES).model_copy(update={"stock": None})
    items = (
        Item(name="Sword"),
        Item(name="Crossbow", weapon=own, count=2),
        Item(name='Rope, "old"', weight=2.5),
        Item(name="Torch", flame=Flame(lit=False, seconds=60)),
    )
    changes = {
        "story": "Two lines\n```\nof \"odd\" \\ text ''' [[[ é",
        "start": at("C3"),
        "doors": (Fitting(at=at("F3"), lock=Lock()), Fitting(at=at("L3"), lock=Lock(key="Key"))),
        "traps": (Trap(at=at("D3"), find=5, wound="severe", type="fire", poison="Henbane"),),
        "containers": (
            Container(at=at("N2"), secret=11, items=items),
            Container(at=at("N3"), items=(Item(name="Gem"), Item(name="Gem", weight=1))),
        ),
        "stairs": (Stairs(at=at("N4"), name="Ladder", to="Loft", arrive=at("AB12")),),
    }
    for name in (None, 'The "B.2" room'):
        room = Room(at=at("B2"), name=name, light=Light.DARK)
        assert_written_back(site, site.plan.model_copy(update=changes | {"rooms": (room,)}))


@pytest.mark.parametrize(
    "grid",
    [
        *map_grid.ready_made().values(),
        'rise: 10\n@"""_3/.&.$!',
        "\n".join([",.T.T.T.T.T.T.T" + "," * 185] * 200),
    ],
    ids=lambda grid: str(len(grid)),
)
def test_any_text_map_is_written_back(grid):
    assert_written_back(read(grid))


def test_the_largest_site_is_written_back():
    grid = "\n".join(["#" * 121, *["#...+." * 20 + "#", "#...#." * 20 + "#", "#" * 121] * 7])
    site = read(grid)
    found = rooms.of(floor_of(site))
    assert found.count == limits.ROOMS - 20
    text = "語" * limits.ROOM_TEXT
    middles = [found.middle(number) for number in range(1, found.count + 1)]
    loot = tuple(Item(name=f"Gem {n}") for n in range(20))
    changes = {
        "rooms": tuple(Room(at=middle, text=text, gm_note=text) for middle in middles),
        "containers": tuple(Container(at=middle, items=loot) for middle in middles),
    }
    assert_written_back(site, site.plan.model_copy(update=changes))


def test_a_site_on_a_saved_map_names_it_and_is_finished_on_it():
    site = read(universal_vtt())
    assert (site.plan.name, site.plan.rooms) == ("New", ())
    written = site_files.write(site.plan, floor_of(site).layout, "Old Tomb")
    named = read(written + b'[rooms.Hall]\nat = "A1"\nfoes = { Rat = 2 }')
    assert (named.map, named.map_name, named.plan.foes) == (None, "Old Tomb", ())
    assert len(site_files.on_map(named, site.map, TABLES).plan.foes) == 2
    with pytest.raises(Refusal, match="Z9 is off the map"):
        site_files.on_map(read(written + b'start = "Z9"'), site.map, TABLES)


def test_a_picture_needs_its_size():
    assert site_files.read(picture(), TABLES, "Field", columns=8).map.picture
    with pytest.raises(Refusal, match="how many squares"):
        read(picture())


def test_a_tn_that_is_not_given_is_the_campaigns():
    tables = with_replacements({"numbers": {"lock_tn": 12, "secret_tn": 5}})
    plan = read(GRID + '[[Doors]]\nAT = "d2"\nsecret = true\nlocked = true', tables).plan
    assert plan.doors == (Fitting(at=at("D2"), secret=5, lock=Lock(tn=12)),)


def test_no_control_character_is_kept():
    plan = read(GRID + 'name = "A\\u00021:B\\u0003"\nstory = "C\\u0002\\nD"').plan
    assert (plan.name, plan.story) == ("A 1:B", "C\nD")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "Cellar"', "grid is missing"),
        (GRID + 'map = "Crypt"', "both a grid and a map"),
        ('grid = "..x"', "C1 is “x”"),
        ('grid = "###"', "no floor"),
        (GRID + "name = Cellar", "not valid TOML"),
        (GRID + "monsters = 3", "monsters is an unknown key"),
        (GRID + "story = 2020-01-01", "story should be a valid string"),
        (GRID + 'light = "gloomy"', "light: No light matches"),
        (GRID + "[rooms.Hall]\nat = 3", "rooms.Hall: at should be a square"),
        (GRID + '[rooms.Hall]\nat = "A1"', "Hall at A1 is in a wall"),
        (GRID + '[rooms.Hall]\nat = "B2"\nhorror = "Mondays"', "rooms.Hall: horror: No horror"),
        (GRID + '[rooms.Hall]\nat = "B2"\nfoes = { Rat = 9 }', "space for 3 more"),
        (GRID + '[rooms.Hall]\nat = "B2"\nfoes = { name = "Rat", at = "F2" }', "F2 is not in the"),
        (GRID + '[rooms.Hall]\nat = "B2"\nfoes = { Rat = 300, Bat = 300 }', "holds 400 foes"),
        (GRID + '[[foes]]\nname = "Rat"', "foes #1: at is missing"),
        (GRID + '[[doors]]\nat = "D2"\nlocked = 0', "doors #1: locked should be greater"),
        (GRID + '[[doors]]\nat = "D2"\nlocked = 8\nbarred = true', "only by force"),
        (GRID + '[[traps]]\nat = "C2"', "traps #1: does no harm"),
        (GRID + '[[traps]]\nat = "C2"\npoison = "Henbain"', "Did you mean Henbane"),
        (GRID + '[[traps]]\nat = "C2"\nwound = "minor"\ntype = "goo"', "traps #1: type: No"),
        (GRID + '[[containers]]\nat = "C2"\nitems = { Gold = -1 }', "items.Gold: count should"),
        (GRID + "[[traps]]\n" * 301, "more than 300 traps"),
        (GRID + "rooms = " + "[" * 5000, "nested"),
        (GRID + "a." * 5000 + "a = 1", "nested"),
        ("\n".join([".#" * 20, "#" * 40] * 20), "400 rooms"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read(text)


def test_a_dungeon_is_drawn_with_its_notes_and_stairs():
    site = read(dungeon())
    assert drawing(site) == [
        "###############",
        "##.....##...###",
        "##.I...#.....##",
        "#@.....+......#",
        "##.....#.....##",
        "##....~##...###",
        "####_##########",
        "####.##########",
        "####.##########",
        "####+##########",
        "###...#########",
        "###...#########",
        "###...#########",
        "###############",
    ]
    assert (site.plan.name, site.plan.story) == ("Abbey of the Moth", "Long sealed.")
    assert site.plan.rooms == (Room(at=at("K4"), gm_note="A key under a stone."),)
    assert site.plan.doors == (Fitting(at=at("E10"), secret=TABLES.numbers.secret_tn),)
    assert [(s.name, s.at.name) for s in site.plan.stairs] == [
        ("Way out", "B4"),
        ("Stairs down", "N4"),
    ]
    assert "†" in site.remarks[0]
    assert_written_back(site)


@pytest.mark.parametrize(
    ("kind", "symbol", "is_locked"),
    [
        (0, "_", False),
        (2, "_", False),
        (9, "_", False),
        (5, "+", False),
        (4, "+", True),
        (7, "+", True),
    ],
)
def test_each_type_of_door(kind, symbol, is_locked):
    site = read(dungeon(rooms=ROOMS[:2], doors=[(0, 0, 3), (6, 0, kind)]))
    assert drawing(site)[3][7] == symbol
    assert [door.lock for door in site.plan.doors] == [Lock(tn=TABLES.numbers.lock_tn)] * is_locked


def test_no_water_or_column_plugs_a_way():
    everywhere = [(x, y) for x in range(13) for y in range(-2, 10)]
    rows = drawing(read(dungeon(water=everywhere, columns=everywhere)))
    assert rows[3] == "#@.....+......#"
    assert "".join(row[4] for row in rows[3:12]) == "..._..+.."


def test_as_a_plain_map_a_dungeon_keeps_its_secret_doors():
    layout = cache.floor_plan(map_files.read(dungeon()).layout).layout
    assert [door.state for door in layout.doors] == [DoorState.CLOSED, DoorState.SECRET]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (dungeon(rooms=[*ROOMS, (300, 0, 3, 3)]), "at most 200"),
        (dungeon(rooms=[(1, 1, 0, 3)]), "rects #1.w should be"),
        (dungeon(rooms=ROOMS * 100), "on top of each other"),
        (dungeon(doors=DOORS[:-2]), "No way leads to the floor at x 2, y 7"),
        (dungeon()[:-30], "not valid JSON"),
        (b"// Mine\n" + dungeon(), "not valid JSON: line 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_dungeon_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


async def test_a_scene_can_be_put_on_a_dungeon(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map save", name="Abbey", file=("abbey.json", dungeon()))
    await tavern.gm("map start", file=("abbey.json", dungeon()))
    assert "Kael: B4" in await tavern.ann("map show")
