from io import BytesIO

import pytest
from PIL import Image

from bot.formats import map_files
from bot.rules.model import limits
from bot.rules.model.maps import DoorState, Layout
from bot.text.refusal import Refusal
from tests.formats.maps import picture, universal_vtt
from tests.formats.saved import however_saved

GRID = "floor: wood\ndrop: 30 ft\n\n#####\n#@+!#\n#####"


def layout(content, *size):
    return Layout.model_validate_json(map_files.read(content, *size).layout)


@however_saved
def test_a_grid_is_the_same_however_it_was_saved(save):
    found = layout(save(GRID))
    assert (found.width, found.height, found.floor, found.drop_feet) == (5, 3, "wood", 30)
    assert (found.party_start, found.enemies_start) == ((1, 1), (3, 1))
    assert [(door.ends, door.state) for door in found.doors] == [
        (((2, 1), (2, 2)), DoorState.CLOSED)
    ]


def test_an_indented_grid_is_the_same_grid():
    assert layout(b"  ###\n  #@#\n  ###") == layout(b"###\n#@#\n###")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_pictures_rows_follow_from_its_columns(kind):
    found = layout(picture(kind=kind), 10)
    assert (found.width, found.height) == (10, 5)


def test_a_large_picture_is_kept_reduced():
    kept = map_files.read(picture((6000, 3000), "JPEG"), 40).picture
    assert Image.open(BytesIO(kept)).size == (2400, 1200)


def test_a_crop_keeps_only_its_own_walls_moved_to_its_origin():
    walls = [[(3, 12), (3, 14)], [(40, 40), (41, 41)]]
    found = layout(universal_vtt(origin=(2, 12), walls=walls, doors=[[(3, 14), (3, 15)]]))
    assert found.walls == [[(1, 0), (1, 2)]]
    assert [door.ends for door in found.doors] == [((1, 2), (1, 3))]


@pytest.mark.parametrize(
    ("content", "size", "cause"),
    [
        (picture(), (), "how many squares"),
        (picture(), (201,), "1 to 200"),
        (picture()[:60], (10,), "damaged"),
        (picture((8000, 8000), mode="1", color=0), (10,), "60 megapixels"),
        (picture(kind="GIF"), (10,), "no map"),
        (b"#" * (limits.MAP_BYTES + 1), (), "at most"),
        (b"#" * 201, (), "200 squares"),
        (b"#?#", (), "B1 is"),
        (b"#\t#", (), "tab"),
        (b"light: on\n###", (), "no setting"),
        (b"floor: lava\n###", (), "floor"),
        (universal_vtt(size=(201, 4)), (), "1 to 200"),
        (universal_vtt()[:-9], (), "not valid JSON"),
        (b'{"name": "Kael"}', (), "resolution"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_map_is_refused_with_its_cause(content, size, cause):
    with pytest.raises(Refusal, match=cause):
        map_files.read(content, *size)


def test_universal_vtt_in_a_code_fence_is_no_text_grid():
    file = universal_vtt(walls=[[(4, 0), (4, 3)]])
    assert map_files.read(b"```json\n" + file + b"\n```") == map_files.read(file)
    with pytest.raises(Refusal, match="not valid JSON"):
        map_files.read(b"// The keep\n" + file)


def test_a_picture_of_16_bit_gray_keeps_its_shade():
    kept = map_files.read(picture(mode="I;16", color=128 * 256), columns=10).picture
    assert Image.open(BytesIO(kept)).getpixel((5, 5)) == pytest.approx((128, 128, 128), abs=3)
