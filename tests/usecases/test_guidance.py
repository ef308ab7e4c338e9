"""/odds, /rules, /help, the log, the recap and the pictures."""

import io
import re

from PIL import Image

from bot.rules.actions.book.catalog import BOOK
from bot.rules.model.tables import stock_tables
from bot.views import reference
from tests.tavern import text_of


def commands_in(text, heading):
    """The numbered steps under a heading, each as a command and its options."""
    section = text.partition(heading)[2]
    for step in re.findall(r"^\d\. (?:.*?)/(.*)$", section, re.MULTILINE)[:3]:
        command, *pairs = re.split(r" (?=\w+:)", step)
        options = dict(pair.split(":") for pair in pairs)
        yield command, {key: int(v) if v.isdigit() else v for key, v in options.items()}


async def test_following_help_gets_a_player_rolling_and_a_gm_fighting(tavern):
    steps = list(commands_in((await tavern.ann("help")).text, "Your first roll"))
    assert len(steps) <= 3
    for command, options in steps:
        said = await tavern.ann(command, **options)
    assert "vs TN 8" in said
    for command, options in commands_in((await tavern.gm("help")).text, "Your first fight"):
        await tavern.gm(command, **options)
        tavern.here = tavern.channel.threads[0]
    assert all(part in text_of(tavern.tracker()) for part in ("Round 1", "Lira", "Goblin 3"))


async def test_help_and_autocomplete_put_what_is_affordable_first(tavern):
    await tavern.heroes()
    await tavern.scene("Brom", "Kael")
    assert "Strike" in await tavern.bob("help")
    await tavern.bob("act", action="sprint")
    short = await tavern.bob("help")
    assert "with 1 AP" in short
    assert "Drop Prone" in short
    assert "2 AP:" not in short
    offered = await tavern.bob.suggestions("act", "action", "d")
    assert offered.index("Drop Prone · 1 AP") < offered.index("Disarm · 2 AP · not now")


async def test_odds_are_exact_and_spend_nothing(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    # +3 against TN 9 takes a 6 or better: 7 faces of 12.
    assert "58.3% to succeed" in await tavern.ann("odds", test="armed combat", tn=9)
    # Undefended, only a natural 1 misses. A 6 or better reaches the Critical Threshold of 9.
    card = await tavern.ann("odds", target="Brom", defense="none")
    for part in ("91.7% to hit", "Severe: 33.3%", "Death: 58.3%", "one more Aim", "Disarm"):
        assert part in card
    # Unstable is TN 10, and Kael adds 1: an 8 or less fails, and a 9 leaves Impaired.
    horror = await tavern.ann("odds", horror="1", level="unstable")
    assert "Unstable: 66.7%" in horror
    assert "Impaired: 8.3%" in horror
    # Undefended, a front Grapple is TN 4 + 3, against Kael's +3.
    assert "75.0%" in await tavern.ann("odds", target="Brom", action="grapple", defense="none")
    assert "7 of 7 AP" in text_of(tavern.tracker())
    assert await tavern.conditions("Kael") == []


async def test_odds_against_a_closed_sheet_take_a_stated_tn(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Captain")
    assert "Add tn if you know it" in await tavern.ann("odds", target="Captain")
    assert "58.3% to hit" in await tavern.ann("odds", target="Captain", tn=9)
    assert "Captain's Shield Combat" in await tavern.gm("odds", character="Kael", target="Captain")


async def test_rules_give_cost_roll_needs_and_effect_with_this_servers_tables(tavern):
    disarm = await tavern.ann("rules", topic="disarm")
    assert all(
        part in disarm for part in ("attack's 2 AP", "Roll:", "+ 2", "Needs:", "On success:")
    )
    assert "TN 9" in await tavern.ann("rules", topic="nightshade")
    assert "Mind Fortress" in await tavern.ann("rules", topic="possession")
    assert "Restrained" in await tavern.ann.is_refused("rules", topic="restraned")
    assert "1-4: dead †" in await tavern.ann("rules", topic="roll against death")
    await tavern.gm("tables rad", table="death", faces="4", outcome="bleeding")
    replaced = await tavern.ann("rules", topic="roll against death")
    assert "1-3: dead †\n4: unconscious and Bleeding\n5-8: unconscious and Bleeding †" in replaced


def test_every_topic_has_something_to_say():
    tables = stock_tables()
    meanings = reference.index(tables, BOOK).search("")
    entries = [topic(tables) for topics in meanings for topic in topics]
    assert len(entries) > 200
    assert all(entry.title and entry.lines and all(entry.lines) for entry in entries)


async def test_the_log_and_recap_tell_who_did_what_and_leave_out_the_undone(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    tavern.load(12, 6)
    await tavern.ann("roll", test="stamina", tn=8)
    await gm("harm wound", target="Brom", level="severe")
    await gm("harm wound", target="Kael", level="moderate")
    await gm("undo")
    await gm("horror", horror="6", targets="Kael", dice="2")
    log = await tavern.bob("log")
    assert "ann: Kael: Stamina — success" in log
    assert "Moderate wound (undone)" in log

    recap = await gm("scene end")
    for part in (
        "1 round",
        "Brom: 1 Severe",
        "Kael: 1 Shaken",
        "Unnatural: Kael",
        "19 on an exploding",
    ):
        assert part in recap
    assert "Moderate" not in recap
    transcript = (await recap.file()).decode()
    assert transcript.startswith("# The Bridge")
    assert "d12 (12 + 6)" in transcript


async def test_pictures_come_with_alt_text_and_words_unless_the_server_wants_plain_text(tavern):
    await tavern.full_cards()
    await tavern.heroes()
    await tavern.gm("harm wound", target="Kael", level="severe", location="head")
    await tavern.scene("Kael", "Brom")
    await tavern.gm("chase start", quarry="Brom", pursuers="Kael", gap=18)
    for command, words in (("sheet record", "Severe, Head"), ("chase show", "18 yd behind")):
        said = await tavern.ann(command)
        assert Image.open(io.BytesIO(await said.file())).format == "PNG"
        assert "Kael" in said.message.attachments[0].description
        assert words in said

    await tavern.gm("setup", plain_text=True)
    shown = [await tavern.ann(command) for command in ("sheet record", "chase show", "scene show")]
    shown.append(await tavern.gm("harm wound", target="Kael", level="minor"))
    for text in (*(said.text for said in shown), text_of(tavern.tracker())):
        assert not set(text) & set("■□▸")
        assert ".png" not in text
    assert "1 Minor, 1 Severe" in shown[-1]
