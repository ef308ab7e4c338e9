"""Voiding a card, through its buttons."""

import json
import sqlite3
from contextlib import closing

import pytest

VOID = "Void its wounds and conditions"
BOOKKEEPING = ('"cause"', '"chains"', '"landing"', '"history"', '"ledger"', '"replaced"')


@pytest.fixture(autouse=True)
async def _heroes(tavern):
    await tavern.heroes()


async def listed(tavern, card):
    return await tavern.gm.press(await tavern.gm.press(card, "Details"), VOID)


async def void(tavern, card):
    done = await tavern.gm.press(await listed(tavern, card), "Void")
    assert not done.refused, done


async def hurt(tavern, level, **options):
    return await tavern.gm("harm wound", target="Kael", level=level, **options)


async def test_a_healed_wound_is_gone_and_its_like_stays(tavern):
    await hurt(tavern, "minor", note="rat bite")
    arrow = await hurt(tavern, "minor", note="arrow")
    await tavern.gm("heal wound", target="Kael", wound="Minor: arrow")
    assert (await listed(tavern, arrow)).refused
    assert [x["note"] for x in (await tavern.sheet("Kael"))["physical_trauma"]] == ["rat bite"]


async def test_a_fracture_goes_and_an_earlier_exposure_stays(tavern):
    await tavern.gm("horror", horror="1", level="shaken", targets="Kael", dice="11")
    before = await tavern.sheet("Kael")
    card = await tavern.gm("horror", horror="1", level="unstable", targets="Kael", dice="1")
    assert (await tavern.sheet("Kael"))["horrors"][0]["fractured"]
    await void(tavern, card)
    assert await tavern.sheet("Kael") == before


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("face", [1, 6, 12])
async def test_a_blow_goes_with_its_roll_against_death(tavern, typed, face):
    before = await tavern.sheet("Kael")
    blow = await hurt(tavern, "critical")
    await tavern.restart()
    tavern.load(face)
    await (tavern.ann("rad") if typed else tavern.ann.press(blow, "Roll Against Death"))
    after = await tavern.sheet("Kael")
    assert after["owed"] == []
    await void(tavern, blow)
    assert await tavern.sheet("Kael") == before
    await tavern.gm("undo")
    assert await tavern.sheet("Kael") == after


async def test_a_typed_roll_that_is_voided_is_owed_again(tavern):
    await hurt(tavern, "critical")
    tavern.load(1)
    await void(tavern, await tavern.ann("rad"))
    kael = await tavern.sheet("Kael")
    assert (kael["status"], len(kael["owed"])) == ("alive", 1)


async def test_an_injury_picked_for_a_survived_wound_goes_with_the_blow(tavern):
    before = await tavern.sheet("Kael")
    blow = await hurt(tavern, "critical", location="left leg")
    tavern.load(12)
    await tavern.gm.press(await tavern.gm("rad", character="Kael"), "Loss of Leg")
    assert (await tavern.sheet("Kael"))["injuries"]
    await void(tavern, blow)
    assert await tavern.sheet("Kael") == before


async def test_a_wound_that_overflowed_drops_back_and_owes_no_roll(tavern):
    first, _, _ = [await hurt(tavern, "severe") for _ in range(3)]
    assert await tavern.wounds("Kael") == ["severe", "severe", "critical"]
    assert "Critical drops back to Severe" in await listed(tavern, first)
    await void(tavern, first)
    assert await tavern.wounds("Kael") == ["severe", "severe"]
    assert (await tavern.sheet("Kael"))["owed"] == []


async def test_a_disarmed_weapon_is_back_in_hand(tavern):
    await tavern.full_cards()
    tavern.load(11, 1)
    card = await tavern.ann("act", action="Disarm", target="Brom")
    assert (await tavern.sheet("Brom"))["weapons"][0]["dropped"]
    await void(tavern, card)
    assert not (await tavern.sheet("Brom"))["weapons"][0]["dropped"]


async def test_the_list_changes_nothing_and_a_stale_one_is_refused(tavern):
    blow = await hurt(tavern, "critical")
    stale = await listed(tavern, blow)
    assert stale.private
    assert await tavern.wounds("Kael") == ["critical"]
    tavern.load(1)
    await tavern.ann("rad")
    refusal = await tavern.gm.press(stale, "Void")
    assert refusal.refused
    assert "no longer dead" in await tavern.gm.press(refusal, "Show the list again")


async def test_a_card_from_before_an_upgrade_points_to_heal(tavern):
    details = await tavern.gm.press(await hurt(tavern, "minor"), "Details")
    with closing(sqlite3.connect(tavern.path)) as database, database:
        database.execute("UPDATE installation SET migrated_after = (SELECT max(id) FROM journal)")
    for label in (VOID, "Rewind to before this…"):
        refusal = await tavern.gm.press(details, label)
        assert refusal.refused
        assert "/heal" in refusal


async def test_no_export_carries_a_cause(tavern):
    for _ in range(3):
        await hurt(tavern, "severe")
    await tavern.gm("rad", character="Kael", dice="6")
    await tavern.gm("harm injury", injury="Loss of Leg", target="Brom")
    await tavern.gm("horror", horror="1", targets="Brom")
    sheets = json.dumps([await tavern.sheet("Kael"), await tavern.sheet("Brom")])
    server = (await (await tavern.gm("gm export")).file()).decode()
    assert [key for key in BOOKKEEPING if key in sheets + server] == []


async def test_a_reveal_opens_its_own_wound_on_a_sheet_that_has_changed_since(tavern):
    first = await hurt(tavern, "minor", secret=True)
    await hurt(tavern, "moderate", secret=True)
    await tavern.gm.press(first, "Reveal")
    assert [x["secret"] for x in (await tavern.sheet("Kael"))["physical_trauma"]] == [False, True]
