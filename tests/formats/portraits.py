"""Pictures to upload, and reading back their colors."""

from io import BytesIO

from PIL import Image

RED, GREEN, BLUE = (220, 20, 20), (20, 220, 20), (20, 20, 220)


def file_of(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(color, size=(600, 800)):
    """As a command's file option."""
    return "face.png", file_of(Image.new("RGB", size, color))


def nearest(pixel):
    """Which of the three colors it is, if any."""
    for color in (RED, GREEN, BLUE):
        if all(abs(have - want) < 30 for have, want in zip(pixel, color, strict=True)):
            return color
    return None


def color_of(content, at=(0.5, 0.5)):
    image = Image.open(BytesIO(content)).convert("RGB")
    return nearest(image.getpixel((int(image.width * at[0]), int(image.height * at[1]))))


def colors_in(content):
    image = Image.open(BytesIO(content)).convert("RGB")
    counted = image.getcolors(image.width * image.height)
    return {nearest(pixel) for count, pixel in counted if count > 20} - {None}
