"""Move… and the picture: lettered squares, the marker, and looking closer or at the whole."""

import re
from io import BytesIO

import pytest
from PIL import Image

from bot.rules.model.squares import Square
from bot.ui.pictures.battle import frame
from tests.tavern import choices, open_tavern, selects
from tests.usecases.test_finding_the_way import lurk, on_the_map, place_of

GLADE = ",,,,,,,,,,,, ,,,,o,,,,,,, ,@,,,,,,,,,, ,,,,,T,,,,,, ,1,,,,,,,,,,"
DUNGEON = " ".join(
    [
        "#" * 30,
        *["#.....#......................#"] * 5,
        "#....@+......................#",
        *["#.....#......................#"] * 6,
        "#" * 30,
    ]
)


def moves(message):
    [select] = [x for x in selects(message) if x["placeholder"] == "Move…"]
    return {option["label"]: option.get("description", "") for option in select["options"]}


def lettered(message):
    return {label[4:]: label[0] for label in moves(message) if re.match("[a-z] · ", label)}


def marked(message):
    listed = re.search(r"Choices: (.*?)\.", message.attachments[0].description)
    return dict(part.split(" at ") for part in listed[1].split(", ")) if listed else {}


@pytest.fixture
def drawn(monkeypatch):
    """The frame of each picture that is drawn, the latest last."""
    frames = []
    around = frame.around

    def noted(view):
        frames.append(around(view))
        return frames[-1]

    monkeypatch.setattr(frame, "around", noted)
    return frames


@pytest.fixture
async def glade(tavern):
    await on_the_map(tavern, grid=GLADE)
    await tavern.gm("map fog", state="off")
    await lurk(tavern, "K2", name="Archer")
    return tavern


async def test_one_pick_steps_behind_the_boulder_that_the_picture_letters(glade):
    card = glade.turn_card()
    letters = lettered(card)
    assert set(letters) == {"Behind the boulder", "Behind the tree", "High ground"}
    assert marked(card).keys() == set(letters.values())
    assert marked(card)[letters["Behind the boulder"]] == "D2"
    await glade.ann.choose(card, f"{letters['Behind the boulder']} · ")
    assert await place_of(glade, "Kael") == "D2"
    await glade.ann("scene next")
    assert "in cover" in await glade.gm("map show")


async def test_a_flank_is_across_a_foe_from_a_friend(glade):
    await glade.gm("scene place", target="Archer", at="G3")
    await glade.gm("scene add", character="Brom", initiative=2)
    await glade.gm("scene place", target="Brom", at="F3")
    card = glade.turn_card()
    assert marked(card)[lettered(card)["Flank Archer"]] == "H3"


async def test_a_foes_letters_are_on_the_gms_picture_and_not_on_the_tables(glade):
    await glade.gm("scene place", target="Archer", at="H2")
    await glade.ann("scene next")
    assert not marked(glade.turn_card())
    panel = await glade.gm.press(glade.turn_card(), "Run turn")
    letter = lettered(panel.message)["Behind the boulder"]
    assert marked((await glade.gm.press(panel, "Map")).message)[letter] == "F2"
    picker = await glade.gm.choose(panel, "To a square")
    back = await glade.gm.choose(picker, f"{letter} · ")
    assert await place_of(glade, "Archer") == "F2"
    assert "End turn" in back.buttons


async def test_a_hidden_foe_changes_no_letter_and_no_picker(tmp_path):
    seen = []
    for square in ("D2", "K5"):
        async with open_tavern(tmp_path / f"{square}.db") as tavern:
            await on_the_map(tavern, grid=GLADE)
            await lurk(tavern, "K2", name="Archer")
            await lurk(tavern, square, name="Spy", hidden=True)
            picker = await tavern.ann.choose(tavern.turn_card(), "To a square")
            for label in ("↗ NE", "→ E"):
                picker = await tavern.ann.press(picker, label)
            seen.append((moves(tavern.turn_card()), picker.text, await picker.file()))
    assert seen[0] == seen[1]


async def test_the_marker_says_what_a_square_takes_and_go_acts_once(glade):
    picker = await glade.ann.choose(glade.turn_card(), "To a square")
    assert picker.private
    await glade.restart()
    for label in ("E ×4", "↓ S"):
        picker = await glade.ann.press(picker, label)
    assert "The marker is on F4. That is a wall." in picker
    assert (await glade.ann.press(picker, "Go")).refused
    picker = await glade.ann.press(picker, "↑ N")
    assert "The marker is on F3. Walk 7 yd." in picker
    assert (await glade.ann.press_twice(picker.message, "Go")).refused
    assert await place_of(glade, "Kael") == "F3"
    await glade.ann.press(glade.turn_card(), "Undo")
    assert await place_of(glade, "Kael") == "B3"


async def test_the_marker_stays_on_the_map_and_is_only_for_the_movers_player(glade):
    assert (await glade.bob.choose(glade.turn_card(), "To a square")).refused
    picker = await glade.ann.choose(glade.turn_card(), "To a square")
    assert "The marker is on A3" in await glade.ann.press(picker, "W ×4")


async def test_a_runner_picks_where_to_head_for(glade):
    await glade.gm("chase start", quarry="Kael", pursuers="Archer")
    picker = await glade.ann.choose(glade.turn_card(), "To a square")
    await glade.ann.press(await glade.ann.press(picker, "↑ N"), "Go")
    await glade.gm("chase round")
    assert await place_of(glade, "Kael") == "B2"


async def test_one_who_is_held_is_told_why_there_is_nowhere_to_go(glade):
    await glade.gm("gm effect", name="restrained", target="Kael")
    assert list(moves(glade.turn_card())) == ["Cannot move"]
    assert "Restrained" in await glade.ann.choose(glade.turn_card(), "Cannot move")
    assert not marked(glade.turn_card())


async def test_one_who_shot_from_a_stand_is_told_why_too(glade):
    glade.load(1)
    await glade.ann("attack", target="Archer", weapon="Bow")
    assert list(moves(glade.turn_card())) == ["Cannot move"]


async def test_the_gm_sees_a_wide_map_whole_and_can_look_at_any_part(tavern, drawn):
    await on_the_map(tavern, grid=DUNGEON)
    shown = await tavern.gm.dm("map show")
    assert drawn[-1][:4] == (0, 0, 30, 14)
    shown = await tavern.gm.choose(shown, "East", "Look at")
    assert drawn[-1].left + drawn[-1].columns == 30
    assert drawn[-1].columns < 20
    shown = await tavern.gm.press(shown, "← West")
    assert drawn[-1].left + drawn[-1].columns < 30
    shown = await tavern.gm.press(shown, "Look closer")
    assert drawn[-1][:3:2] == (0, 14)
    await tavern.gm.press(shown, "Whole map")
    assert drawn[-1][:4] == (0, 0, 30, 14)


@pytest.mark.parametrize("fog", ["on", "off"])
async def test_the_room_behind_a_door_is_shown_on_the_turn_that_it_opens(tavern, drawn, fog):
    await on_the_map(tavern, grid=DUNGEON)
    await tavern.gm("map fog", state=fog)
    await tavern.ann.choose(tavern.turn_card(), "Open")
    assert drawn[-1].left + drawn[-1].columns > 25
    await tavern.ann.press(tavern.turn_card(), "End turn")
    shown = await tavern.ann.press(tavern.turn_card(), "Map")
    assert drawn[-1].columns < 20
    await tavern.ann.press(shown, "Whole map")
    assert drawn[-1].left + drawn[-1].columns == 30


async def test_a_small_map_needs_no_closer_look(glade):
    shown = await glade.gm("map show")
    assert shown.buttons + choices(shown.message) == []


async def test_ten_foes_on_a_wide_map_are_each_drawn_on_their_own_square(tavern, drawn):
    await on_the_map(tavern, grid=DUNGEON)
    await lurk(tavern, "AC2", name="Goblin", count=10)
    shown = await tavern.gm("map show")
    image = Image.open(BytesIO(await shown.file()))
    pixels = drawn[-1].each

    def is_red(x, y):
        left = frame.GUTTER + x * pixels
        top = frame.GUTTER + y * pixels
        square = image.crop((left, top, left + pixels, top + pixels))
        red, green, _ = square.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
        return red > green + 25

    red = {Square(x, y).name for x in range(30) for y in range(14) if is_red(x, y)}
    assert red == set(re.findall(r"Goblin \d+: (\w+)", shown.text))
    assert len(red) == 10
