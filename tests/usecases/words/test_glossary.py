"""/rules explains every word that a card uses."""

import ast
import random
import re
from pathlib import Path

import pytest

import bot
from bot.rules.actions.book.catalog import BOOK
from bot.rules.core import tracks
from bot.rules.model import situations
from bot.rules.model.bodies import Body, Size
from bot.rules.model.sheet import Sheet, Wound
from bot.rules.model.tables import stock_tables
from bot.rules.model.vocabulary import (
    DamageType,
    Layer,
    Level,
    Location,
    Pace,
    Precision,
    RadTable,
    Status,
    Track,
)
from bot.text.names import fold, singulars
from bot.views import reference
from bot.views.glossary import controls, harm, play
from tests.tavern import labels, selects, text_of

TABLES = stock_tables()
TOPICS = reference.index(TABLES, BOOK).folded()
_LONGEST_TERM = 5


def is_explained(term):
    return any(key in TOPICS for key in (fold(term), *singulars(term)))


def unexplained(terms):
    return sorted({term for term in terms if not is_explained(term)})


@pytest.mark.parametrize(
    ("topic", "says"),
    [
        ("maneuver", "it costs no more AP"),
        ("Maneuvers", "Disarm, Trip"),
        ("shaken", "The lightest Mental Trauma"),
        ("wound", "fills one box"),
        ("critical", "The worst wound"),
        ("PRISM", "five broad talents"),
        ("†", "a number that the bot made up"),
        ("R.A.D.", "the roll to live or die"),
        ("rad", "Roll Against Death"),
        ("badge", "immune to that horror"),
        ("left hand", "on a 5 of the d12"),
        ("concussive", "clubs"),
        ("ppp", "A PRISM"),
        ("End turn", "Unspent AP are lost"),
        ("Trip", "a free choice after you hit"),
        ("Disarm", "a free choice after you hit"),
    ],
)
async def test_a_word_is_explained(tavern, topic, says):
    said = await tavern.ann("rules", topic=topic)
    assert says in said
    assert "Cost: 2 AP" not in said


async def test_a_word_with_two_meanings_gives_both(tavern):
    said = await tavern.ann("rules", topic="light")
    assert "Light a torch" in said
    assert "A damage type" in said


@pytest.mark.parametrize(
    ("typed", "button", "says"),
    [
        ("manuver", "Maneuver", "You choose after the roll"),
        ("what is a fracture", "Fracture", "permanent condition"),
        ("turning", "Turning Arrow (Rear)", "from behind"),
        ("zzqx", "Actions", "Grapple"),
    ],
)
async def test_a_failed_look_up_offers_the_nearest_topics(tavern, typed, button, says):
    said = await tavern.ann.is_refused("rules", topic=typed)
    assert "Nothing was changed" not in said
    assert typed in said.message.embeds[0].title
    await tavern.restart()
    assert says in await tavern.ann.press(said, button)


async def test_the_nearest_topics_work_in_a_dm_with_no_server(tavern):
    said = await tavern.ann.dm("rules", topic="manuver")
    assert "You choose after the roll" in await tavern.ann.press(said, "Maneuver")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sheet show", {"character": "Nobody"}),
        ("odds", {"target": "Nobody"}),
        ("odds", {}),
        ("scene show", {}),
        ("map show", {}),
        ("gm screen", {}),
    ],
)
async def test_no_look_up_is_headed_as_if_it_were_a_change(tavern, command, options):
    await tavern.heroes()
    assert "Nothing was changed" not in await tavern.ann.is_refused(command, **options)


def test_every_name_of_a_closed_set_is_explained():
    looks = [
        tracks.outward(Sheet(name="A", **{f"{track}_trauma": wounds}), track).words
        for track in Track
        for wounds in ([], *([Wound(level=level)] for level in Level if level.track is track))
    ]
    terms = [
        *(*Level, *Layer, *Pace, *Precision, *looks),
        *(part for part in (*Size, *Body) if part != "human"),
        *(status for status in Status if status is not Status.ALIVE),
        *(track.modifier for track in Track),
        *(member.label for member in (*DamageType, *RadTable, *BOOK.actions)),
        *(body.name_of(place) for body in Body for place in Location),
        *(kind.label for kind in BOOK.kinds if not kind.bookkeeping),
        *map(TABLES.stats.label, TABLES.stats.names),
        *map(TABLES.stats.short_label, TABLES.stats.names),
        *(*situations.BY_NAME, *TABLES.weapons, *TABLES.armor, *TABLES.kits),
    ]
    assert unexplained(terms) == []


def test_every_fixed_label_of_a_button_or_a_list_is_explained():
    calls = (
        node
        for path in Path(bot.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
    )
    found = [
        call.args[0].value.removesuffix(" (GM)")
        for call in calls
        if re.search(r"^Offer\.of$|\.listed_in$|^(asking\.)?form$", ast.unparse(call.func))
    ]
    assert len(found) > 80
    assert not (missing := unexplained(found)), f"Add to bot/views/glossary: {missing}"


def test_every_topic_can_be_shown_and_no_name_is_in_the_glossary_twice():
    for topics in set(TOPICS.values()):
        assert all(topic(TABLES).lines for topic in topics)
    for terms in (play.TERMS | harm.TERMS, controls.TERMS):
        names = [name for names in terms for name in names]
        assert len(names) == len(set(names))


def game_words(text, names):
    """What a card writes with a capital in mid-sentence, less all that /rules knows."""
    for clause in re.split(r"\n|[.:?!] |[·—|\[\]“”]", re.sub(names, "someone", text)):
        found = re.findall(r"[\w&'.-]*\w|&|†", clause)
        spans = (
            range(start, end)
            for start in range(len(found))
            for end in range(start + 1, min(len(found), start + _LONGEST_TERM) + 1)
            if is_explained(" ".join(found[start:end]))
        )
        covered = {at for span in spans for at in span}
        for at, word in enumerate(found):
            if at and at not in covered and re.fullmatch(r"[A-Z][A-Za-z.-]+|†", word):
                yield word


async def test_every_game_word_in_a_stretch_of_play_is_explained(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await ann("sheet create", name="Kael", hero="Soldier")
    await bob("sheet create", name="Brom", hero="Archer")
    await gm("npc add", name="Captain")
    await gm("npc add", name="Wolf")
    await tavern.scene("Kael", "Captain", "Brom", "Wolf")
    shown = [
        await gm("horror", horror="The Supernatural", level="unstable"),
        await ann("sheet show"),
        await ann("odds", target="Captain"),
        await gm("gm screen"),
    ]
    chance = random.Random(3)
    for _ in range(24):
        card = tavern.turn_card()
        title = card.embeds[0].title
        person = ann if "Kael" in title else bob if "Brom" in title else gm
        if person is gm:
            card = (await gm.press(card, "Run turn")).message
        strikes = [label for label in labels(card) if label.startswith("Attack")]
        if strikes and chance.random() < 0.7:
            shown.append(await person.press(card, strikes[0]))
            shown.append(await person.tries("log", count=1))
            if person is not gm:
                shown.append(await person.press(tavern.turn_card(), "Details"))
        else:
            await gm("scene next")
    shown.append(await gm("scene end"))
    messages = [*tavern.here.history(), *(m for said in shown for m in said.messages)]
    names = r"(Kael|Brom|Captain|Wolf|The Bridge)('s)?"
    found = [word for message in messages for word in game_words(text_of(message), names)]
    found += [select["placeholder"] for message in messages for select in selects(message)]
    assert any("Pain" in text_of(message) for message in messages)
    assert not (missing := unexplained(found)), f"Add to bot/views/glossary: {missing}"


def test_the_gathering_notices_a_word_that_is_not_explained():
    card = "Kael takes a Severe wound, and is Flummoxed. Roll Against Death"
    assert list(game_words(card, "Kael")) == ["Flummoxed"]
