"""The copies that are kept of portraits and handouts."""

import random
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from bot.formats import pictures
from bot.text.refusal import Refusal
from tests.formats.portraits import BLUE, RED, color_of, file_of, plain

READERS = [pictures.portrait, pictures.handout]
SQUARE = Image.new("RGB", (300, 300), RED)
LATER_FRAMES = {"save_all": True, "append_images": [Image.new("RGB", (300, 300), BLUE)]}
RED_FILES = {
    "CMYK": file_of(SQUARE.convert("CMYK"), "JPEG"),
    "progressive": file_of(SQUARE, "JPEG", progressive=True),
    "palette": file_of(SQUARE.quantize()),
    "bitmap": file_of(SQUARE, "BMP"),
    "one pixel": plain(RED, (1, 1))[1],
    "a sliver": plain(RED, (9000, 1))[1],
    **{f"animated {x}": file_of(SQUARE, x, **LATER_FRAMES) for x in ("GIF", "PNG", "WEBP", "MPO")},
}


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("kind", RED_FILES)
def test_any_usual_picture_becomes_one_still_frame_of_its_color(read, kind):
    copy = read(RED_FILES[kind])
    assert color_of(copy) == RED
    assert Image.open(BytesIO(copy)).n_frames == 1
    assert read(copy) == copy


@pytest.mark.parametrize("read", READERS)
def test_a_photo_is_turned_upright_and_loses_what_the_camera_noted(read):
    on_its_side = SQUARE.copy()
    on_its_side.paste(BLUE, (0, 0, 150, 300))
    noted = Image.Exif()
    noted[ExifTags.Base.Orientation] = 6
    noted[ExifTags.Base.Artist] = "Ann of Elm Street"
    for kind in ("JPEG", "WEBP"):
        copy = read(file_of(on_its_side, kind, exif=noted))
        assert (color_of(copy, (0.2, 0.1)), color_of(copy, (0.2, 0.9))) == (BLUE, RED)
        assert b"Elm Street" not in copy


def test_dark_lines_on_nothing_get_a_light_ground():
    drawing = Image.new("RGBA", (300, 300))
    drawing.paste((0, 0, 0, 255), (100, 100, 200, 200))
    copy = Image.open(BytesIO(pictures.portrait(file_of(drawing)))).convert("L")
    assert copy.getpixel((5, 5)) > 200 > 50 > copy.getpixel((128, 128))


def test_a_tall_portrait_keeps_its_head_and_a_handout_keeps_its_shape():
    standing = Image.new("RGB", (1000, 3000), BLUE)
    standing.paste(RED, (0, 0, 1000, 1000))
    face = pictures.portrait(file_of(standing))
    assert (Image.open(BytesIO(face)).size, color_of(face)) == ((256, 256), RED)
    assert Image.open(BytesIO(pictures.handout(file_of(standing)))).size == (667, 2000)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("content", [b"", b"<svg/>", b"%PDF-1.7", plain(RED)[1][:200]])
def test_what_is_no_picture_is_refused(read, content):
    with pytest.raises(Refusal, match="damaged, or is not PNG, JPEG or WebP"):
        read(content)


@pytest.mark.parametrize("read", READERS)
def test_a_huge_picture_is_refused(read):
    with pytest.raises(Refusal, match="60 megapixels"):
        read(file_of(Image.new("1", (8000, 8000))))


def test_a_mangled_file_is_read_whole_or_refused():
    chance = random.Random(1)
    for content in [*RED_FILES.values(), pictures.portrait(plain(RED)[1])] * 8:
        mangled = bytearray(content)
        mangled[chance.randrange(min(len(content), 200))] = chance.randrange(256)
        with suppress(Refusal):
            assert Image.open(BytesIO(pictures.portrait(bytes(mangled)))).convert("L").width == 256
