from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.rules.harm import horror
from bot.rules.model import limits
from bot.rules.model.bodies import Body
from bot.rules.model.gear import Armor, Compromise
from bot.rules.model.sheet import HorrorRecord, Sheet, Wound
from bot.rules.model.tables import stock_tables
from bot.rules.model.vocabulary import BOXES, Level, Location, Pace, Side, Track
from bot.ui.pictures import chase, lanes, lettering, record
from bot.ui.pictures.anatomy import FIGURES
from bot.ui.pictures.canvas import PIXELS_PER_UNIT, WIDTH, placed
from bot.ui.pictures.picture import ALT_LIMIT, alt_text
from bot.ui.pictures.record_alt import HORROR_NAMES
from bot.views import medical_record
from bot.views.chase import ChaseView, RunnerView

UNSUPPORTED = ["武蔵", "ليلى", "अर्जुन", "Wolf 🐺", "a\u202eb", "Z\u0351\u036b"]
BODY = (0, 40, 160, 290)
MIDLINE = record.CROWN[0]
QUARRY = RunnerView("Hare", quarry=True, gap=0, pace=Pace.SPRINT)


def record_of(name="Ada", **fields):
    return record.draw(medical_record.view(Sheet(name=name, **fields), stock_tables()))


def pursuer(gap, pace=Pace.SPRINT, name="Wolf", **state):
    return RunnerView(name, quarry=False, gap=gap, pace=pace, **state)


def chase_of(*runners, visibility=30):
    return chase.draw(ChaseView(list(runners), visibility))


def opened(picture):
    return Image.open(BytesIO(picture.png))


def changed(before, after, within=BODY):
    """The bounds of what differs, in canvas units from the corner of the picture."""
    crop = [side * PIXELS_PER_UNIT for side in within]
    old, new = (opened(picture).convert("RGB").crop(crop) for picture in (before, after))
    bounds = ImageChops.difference(old, new).getbbox()
    return bounds and [side / PIXELS_PER_UNIT + within[n % 2] for n, side in enumerate(bounds)]


def assert_fit_to_send(picture):
    image = opened(picture)
    image.load()
    assert image.format == "PNG"
    assert image.width == WIDTH * PIXELS_PER_UNIT
    assert image.height <= 1.3 * image.width
    assert len(picture.png) < 300_000
    assert 0 < len(picture.alt) <= ALT_LIMIT


def full_track(track):
    levels = [Level.of(track, rank) for rank, boxes in enumerate(BOXES, 1) for _ in range(boxes)]
    return [Wound(level=level, location=at) for level, at in zip(levels, Location, strict=True)]


def test_a_healthy_record():
    picture = record_of()
    assert_fit_to_send(picture)
    assert picture.alt == (
        "Medical Record of Ada. Physical Trauma: none; Pain 0. Mental Trauma: none; Distress 0. "
        "Horrors: none faced. No armor."
    )


def test_the_card_is_opaque_so_that_no_theme_shows_through():
    alpha = opened(record_of()).getchannel("A")
    assert alpha.crop((20, 0, alpha.width - 20, alpha.height)).getextrema() == (255, 255)
    assert alpha.getpixel((0, 0)) == 0


@pytest.mark.parametrize("location", Location)
def test_a_wound_marks_its_location_and_no_other(location):
    hurt = record_of(physical_trauma=[Wound(level="severe", location=location)])
    left, top, right, bottom = changed(record_of(), hurt)
    parts = FIGURES[Body.HUMAN].parts
    spots = {at: placed([part.wound_at], record.CROWN)[0] for at, part in parts.items()}
    assert [at for at, (x, y) in spots.items() if left < x < right and top < y < bottom] == [
        location
    ]
    assert (left > MIDLINE) == (location.side is Side.LEFT)
    assert (right < MIDLINE) == (location.side is Side.RIGHT)
    assert f"{location.label}: 1 Severe." in hurt.alt


def test_a_wound_without_a_location_is_on_the_track_only():
    healthy, hurt = record_of(), record_of(physical_trauma=[Wound(level="moderate")])
    assert changed(healthy, hurt) is None
    assert hurt.png != healthy.png
    assert "Physical Trauma: 1 Moderate; Pain 1." in hurt.alt


def test_the_boxes_follow_the_sheets_own_thresholds():
    assert record_of(mental_thresholds=[2] * 12).png != record_of().png


def test_each_state_of_armor_looks_and_reads_differently():
    def helmet(**state):
        return record_of(armor=[Armor(name="Helmet", covers=[Location.HEAD], **state)])

    sound = helmet()
    compromised = helmet(compromised=[Compromise(location=Location.HEAD, type="blades")])
    broken = helmet(broken=[Location.HEAD])
    for before, after in ((record_of(), sound), (sound, compromised), (record_of(), broken)):
        assert changed(before, after)[3] < record.CROWN[1] + 40
    assert sound.alt.endswith("Armor covers Head.")
    assert compromised.alt.endswith("Armor covers Head. Armor Compromised at Head.")
    assert broken.alt.endswith("faced. Armor Broken at Head.")


def test_a_shield_covers_the_side_that_carries_it_and_only_when_ready():
    def buckler(*, ready=True, **state):
        shield = Armor(name="Buckler", layer="shield", covers=[Location.LEFT_HAND], **state)
        return record_of(armor=[shield], held={shield.side: shield.name} if ready else {})

    assert changed(record_of(), buckler())[0] > MIDLINE
    assert changed(record_of(), buckler(side=Side.RIGHT))[2] < MIDLINE
    assert "Shield covers Right Hand." in buckler(side=Side.RIGHT).alt
    assert buckler(ready=False) == record_of()


def test_each_state_of_a_horror_looks_and_reads_differently():
    states = {
        "1/3 exposures": {"exposures": 1},
        "2/3 exposures": {"exposures": 2},
        "badge": {"exposures": 3, "badge": True},
        "fracture": {"fractured": True},
        "fracture (resolved)": {"fractured": True, "resolved": True},
    }
    drawn = {words: record_of(horrors=[HorrorRecord(horror=9, **s)]) for words, s in states.items()}
    assert len({picture.png for picture in drawn.values()}) == len(states)
    for words, picture in drawn.items():
        assert f"Horrors: Guilt {words}." in picture.alt
    assert list(HORROR_NAMES) == [each.number for each in horror.ALL]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"status": "dead", "marked_for_death": True}, "Dead"),
        ({"status": "lost"}, "Lost"),
        ({"marked_for_death": True}, "Marked for Death"),
    ],
)
def test_a_fate_is_in_the_heading(fields, words):
    picture = record_of(**fields)
    assert changed(record_of(), picture, within=(0, 0, WIDTH, 40))
    assert picture.alt.startswith(f"Medical Record of Ada. {words}. Physical")


def test_an_incorporeal_entity_has_no_body_or_physical_track():
    ghost = record_of(incorporeal=True)
    assert ghost == record_of(incorporeal=True, physical_trauma=full_track(Track.PHYSICAL))
    assert opened(ghost).height < opened(record_of()).height
    assert "Pain" not in ghost.alt


def test_the_fullest_record_still_fits():
    flaws = [Compromise(location=at, type="fire") for at in Location]
    battered = {"covers": list(Location), "compromised": flaws, "broken": [1, 4, 7]}
    picture = record_of(
        "🐺" * limits.NAME,
        physical_trauma=full_track(Track.PHYSICAL),
        mental_trauma=full_track(Track.MENTAL),
        physical_thresholds=[9] * 12,
        armor=[Armor(name="Plate", **battered), Armor(name="Wall", layer="shield", **battered)],
        horrors=[HorrorRecord(horror=each.number, exposures=2) for each in horror.ALL],
    )
    assert_fit_to_send(picture)
    assert "Pain 108." in picture.alt
    assert picture.alt.endswith(". Further details omitted.")


def test_alt_text_counts_an_emoji_as_two():
    assert alt_text(["One.", "🐺" * 600]) == "One. Further details omitted."


@pytest.mark.parametrize("name", ["Мария", "Ζωή", "Þórr Ødegård", "Nguyễn", "Zoe\u0308"])
def test_latin_greek_and_cyrillic_names_are_drawn(name):
    assert lettering.writable(name)
    assert chase_of(pursuer(5, name=name)).png != chase_of(pursuer(5, name="")).png


@pytest.mark.parametrize("name", UNSUPPORTED)
def test_an_unsupported_name_is_left_to_the_text(name):
    sheet, race = record_of(name), chase_of(pursuer(5, name=name))
    assert sheet.png == record_of("Medical Record").png
    assert race.png == chase_of(pursuer(5, name="")).png
    assert name in sheet.alt
    assert name in race.alt


def test_a_list_is_cut_between_its_items():
    assert lettering.fit("2, 10–12, 40–48", 13, lettering.width("2, 10–12, 4…", 13)) == "2, 10–12…"


def test_a_chase_in_words():
    picture = chase_of(
        QUARRY,
        pursuer(0, mounted=True),
        pursuer(30, Pace.WALK, winded=True),
        pursuer(30, name="Hound"),
        pursuer(30, Pace.WALK),
        pursuer(31, down=True),
    )
    assert_fit_to_send(picture)
    assert picture.alt == (
        "Chase. Visibility Distance: 30 yd. Hare (1): the quarry, Sprint. "
        "Wolf (2): in contact, Sprint, mounted. 2 pursuers (3, 5): 30 yd behind, Walk, 1 Winded. "
        "Hound (4): 30 yd behind, Sprint. "
        "Wolf (6): 31 yd behind, past the Visibility Distance, Down."
    )


def test_a_longer_gap_is_drawn_farther_back():
    road = (0, 68, WIDTH, 90)
    contact = chase_of(pursuer(0))
    tails = [changed(contact, chase_of(pursuer(gap)), road)[0] for gap in (5, 20, 30, 10**6)]
    assert tails == sorted(set(tails), reverse=True)


def test_stragglers_share_the_last_lane():
    shown = lanes.condensed(lanes.grouped([QUARRY, *map(pursuer, range(1, 60))]))
    assert [lane.numbers for lane in shown] == ["1", "2", "3", "4", "5", "6", "7–60"]
    assert shown[-1].place == "6–59 yd"


@pytest.mark.parametrize("visibility", [None, 0, 30, 10**6])
@pytest.mark.parametrize(
    "runners",
    [
        [],
        [QUARRY],
        [pursuer(10**9)],
        [QUARRY, *[pursuer(0)] * 59],
        [pursuer(n**5, list(Pace)[n % 4], "W" * limits.NAME, winded=True) for n in range(60)],
    ],
    ids=["nobody", "quarry alone", "hidden quarry", "a pack", "strung out"],
)
def test_extreme_chases_still_fit(runners, visibility):
    assert_fit_to_send(chase_of(*runners, visibility=visibility))


def test_threads_draw_the_same_picture():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(record_of, ["Мария"] * 8)) == {record_of("Мария")}
