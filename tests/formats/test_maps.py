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


def kept_picture(content, *size):
    return Image.open(BytesIO(map_files.read(content, *size).picture)).convert("L")


def half_inked(ink, mode, kind):
    """Its left half is ink, and its right half is see-through."""
    image = Image.new("RGBA", (200, 100), (*ink, 0))
    image.paste((*ink, 255), (0, 0, 100, 100))
    image = image.quantize(2) if mode == "P" else image.convert(mode)
    image.save(file := BytesIO(), kind, lossless=True)
    return file.getvalue()


@pytest.mark.parametrize("ink", [(0, 0, 0), (255, 255, 255), (20, 30, 90)])
@pytest.mark.parametrize(
    ("mode", "kind"), [("RGBA", "PNG"), ("LA", "PNG"), ("P", "PNG"), ("RGBA", "WEBP")]
)
def test_lines_on_a_transparent_picture_stand_out_from_what_is_put_behind_them(ink, mode, kind):
    kept = kept_picture(half_inked(ink, mode, kind), 2)
    assert abs(kept.getpixel((20, 20)) - kept.getpixel((170, 20))) > 150


def line_at(share):
    """A white picture that turns black that far across it, and that far down it."""
    image = Image.new("L", (1045, 730), 255)
    image.paste(0, (round(1045 * share[0]), round(730 * share[1]), 1045, 730))
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize("size", [(10.45, 7.3), (10.6, 7.8), (10, 7), (10.01, 6.99)])
def test_a_fractional_maps_picture_lines_up_with_its_walls(size):
    content = universal_vtt(size, image=line_at((9 / size[0], 6 / size[1])))
    kept = kept_picture(content)
    each = kept.width / layout(content).width
    corners = [(8.9, 6.1), (9.1, 5.9), (9.1, 6.1)]
    assert [kept.getpixel((x * each, y * each)) < 99 for x, y in corners] == [False, False, True]


def test_a_picture_with_a_part_of_a_row_keeps_its_squares_square():
    kept = kept_picture(line_at((0, 6 * 104.5 / 730)), 10)  # 10 columns, and 6.99 rows.
    taller = kept_picture(line_at((0, 6 * 95 / 730)), 11)  # 11 columns, and 7.68 rows.
    for image in (kept, taller):
        assert [image.getpixel((48, y * 96)) < 99 for y in (5.9, 6.1)] == [False, True]


@pytest.mark.parametrize("content", [universal_vtt(), b"@..!"])
def test_a_size_is_refused_for_a_map_that_has_its_own(content):
    with pytest.raises(Refusal, match="Leave out columns"):
        map_files.read(content, 12)
