"""Input of the kinds that break game bots."""

import json

import pytest

from bot.rules.model import limits
from tests.tavern import KAEL, text_of


async def test_an_exact_name_wins_and_a_shared_prefix_lists_both(tavern):
    for name in ("Ann", "Annika", "D'Arcy", "Éowyn"):
        await tavern.ann("sheet create", name=name)
    listed = await tavern.gm.is_refused("harm wound", target="an", level="minor")
    assert "Ann or Annika" in listed
    assert "Did you mean Annika?" in await tavern.gm.is_refused(
        "harm wound", target="anikka", level="minor"
    )
    await tavern.gm("harm wound", target="ann, D’Arcy, eowyn", level="minor")
    wounded = [bool(await tavern.wounds(name)) for name in ("Ann", "Annika", "D'Arcy", "Éowyn")]
    assert wounded == [True, False, True, True]


async def test_dice_are_rolled_as_meant_or_refused_whole(tavern):
    for typed, total in (("D12", 5), ("2D6 + 3", 13), ("1d12−1", 4), ("d12+2 to hit", 7)):
        tavern.load(5, 5)
        assert f"= {total}" in await tavern.ann("roll", test=typed)
    for typed in ("1000000d12", "1d0", "2d6*2", "4d6r1", "d12+"):
        await tavern.ann.is_refused("roll", test=typed)


async def test_the_gm_can_roll_defend_and_press_buttons_for_an_absent_player(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.bob("sheet edit", defense="ask")
    asked = await gm("attack", character="Kael", target="Brom", dice="11 2 12")
    hit = await gm.press(asked, "Unarmed Combat")
    owed = await gm.press(hit, "Strike")
    tavern.load(9)
    await gm.press(owed, "Roll Against Death")
    assert await tavern.conditions("Brom") == ["unconscious"]


async def test_an_old_button_says_why_it_no_longer_works(tavern):
    ann = tavern.ann
    await tavern.heroes()
    tavern.load(9, 2)
    undone = await ann("attack", target="Brom")
    tavern.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    await tavern.gm("undo")
    assert "undone" in await ann.press(undone, "Strike")
    tavern.load(9, 2)
    orphaned = await ann("attack", target="Brom")
    await tavern.bob.press(await tavern.bob("sheet delete"), "Delete Brom")
    assert "no longer" in await ann.press(orphaned, "Strike")


@pytest.mark.parametrize(
    "typed", ["@everyone", "<@&1>", "**x", "[a](http://b)", "'; DROP TABLE x;--"]
)
async def test_markup_in_a_name_or_note_stays_text_and_pings_nobody(tavern, typed):
    await tavern.ann("sheet create", name=typed)
    await tavern.scene(typed)
    card = await tavern.ann("roll", test="stamina", note=typed)
    assert card.text.replace("\u200b", "").count(typed) == 2
    for request in tavern.env.http_requests:
        sent = (request.json or {}) if isinstance(request.json, dict) else {}
        sent = sent.get("data", sent)
        if "embeds" in sent:
            assert sent["allowed_mentions"]["parse"] == []
            assert not sent["allowed_mentions"].get("roles")
            raw = json.dumps([sent["embeds"], sent.get("content")])
            assert all(live not in raw for live in ("@everyone", "<@&1>", "[a](", "****"))


def largest_sheet():
    def name(kind, number):
        return f"{kind}{number}".ljust(limits.NAME, "_")

    note, lines = "*" * limits.NOTE, range(limits.RECORD_LINES)
    chart = [0] * 6 + [1] * 3 + [2] * 2 + [3]
    types = ["concussive", "projectiles", "blades", "fire", "electric", "cold", "sonic", "light"]

    def wounds(*levels):
        return [{"level": levels[rank], "note": note, "source": note} for rank in chart]

    return KAEL | {
        "name": name("K", 0),
        "skills": {name("s", n).replace("_", "x"): 1 for n in range(limits.TABLE_ROWS)},
        "weapons": [{"name": name("w", n), "ammunition": 999} for n in range(limits.GEAR)],
        "armor": [
            {"name": name("a", n), "covers": [n % 12 + 1], "ratings": dict.fromkeys(types, n % 20)}
            for n in range(limits.GEAR)
        ],
        "physical_trauma": wounds("minor", "moderate", "severe", "critical"),
        "mental_trauma": wounds("shaken", "impaired", "unstable", "broken"),
        "conditions": [{"name": name("c", n), "note": note} for n in range(limits.CONDITIONS)],
        "spells": [{"name": name("p", n), "note": note} for n in lines],
        "injuries": [{"name": name("i", n), "note": note} for n in lines],
        "prosthetics": [{"name": name("r", n)} for n in lines],
        "badass_armor": [{"name": name("b", n), "rating": 1} for n in lines],
        "notes": note,
    }


async def test_the_largest_legal_sheet_is_shown_whole(tavern):
    sheet = largest_sheet()
    await tavern.ann.brings(sheet)
    shown = await tavern.ann("sheet show")
    assert len(shown.messages) > 1
    for kind in ("weapons", "armor", "spells", "injuries", "prosthetics", "badass_armor"):
        assert all(item["name"] in shown for item in sheet[kind])
    await tavern.ann("sheet record")
    await tavern.scene(sheet["name"])
    assert sheet["name"] in text_of(tavern.tracker())


async def test_the_fullest_scene_fits_its_tracker_and_one_more_is_refused(tavern):
    gm = tavern.gm
    await tavern.scene()
    await gm("npc add", name="A" * 50, stats="club", count=40, group="none")
    assert all(f"{'A' * 50} {n} " in text_of(tavern.tracker()) for n in range(1, 41))
    await gm("npc add", name="B" * 50, stats="club", count=limits.FIGHTERS - 40)
    await gm("gm effect", name="Defensive Stance", target="everyone")
    await gm("horror", horror="1", level="impaired", targets="everyone")
    await gm("scene next")
    for shown in (text_of(tavern.tracker()), (await tavern.ann("scene show")).text):
        assert shown.count("A" * 50) + shown.count("B" * 50) == limits.FIGHTERS
    assert "60 fighters" in await gm.is_refused("npc add", name="Goblin")
    await gm("scene end")


@pytest.mark.parametrize(
    ("command", "options", "limit"),
    [
        ("sheet create", {"name": "x" * 61}, "60"),
        ("sheet create", {"name": " "}, "at least 1"),
        ("roll", {"test": "d6", "note": "x" * 301}, "300"),
        ("roll", {"test": "101d6"}, "100"),
        ("roll", {"test": "d6", "tn": 2**53 - 1}, "1000"),
        ("npc add", {"name": "Goblin", "count": 41}, "40"),
        ("scene start", {"name": "x" * 101}, "100"),
        ("sheet import", {"file": ("big.json", b"{" * 1_000_001)}, "1,000,000"),
        ("sheet import", {"file": ("deep.json", b"[" * 50_000)}, "nested"),
    ],
)
async def test_past_a_limit_the_refusal_states_it(tavern, command, options, limit):
    assert limit in await tavern.gm.is_refused(command, **options)
