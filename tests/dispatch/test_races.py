"""simcord takes one action at a time, so these race the table directly."""

import asyncio

import pytest

from bot.usecases.act import TakeAction
from bot.usecases.gm_set import SetValues
from bot.usecases.scene import StartScene
from bot.usecases.scene_next import NextTurn
from bot.usecases.sheet import CreateSheet, ShowSheet
from tests.store.archery import SHOOT, character, gm, query, refusal, shots


async def at_once(table, calls):
    return await asyncio.gather(*(table.handle(caller, asked) for caller, asked in calls))


async def test_200_simultaneous_commands_on_one_character_are_all_counted(table, path):
    outcomes = await at_once(table, [(gm(), SHOOT) for _ in range(200)])
    assert not any(map(refusal, outcomes))
    assert len({outcome.entry for outcome in outcomes}) == 200
    assert shots(path) == 200


async def test_two_hits_on_one_target_at_once_both_land(table, path):
    await table.handle(gm(), CreateSheet(name="Boxer"))
    punch = {"target": "Butt", "weapon": "unarmed", "action": "strike", "tn": 5, "dice": "5 7"}
    calls = [(gm(), TakeAction(character=who, **punch)) for who in ("Archer", "Boxer")]
    await at_once(table, calls)
    assert len(character(path, "Butt")["physical_trauma"]) == 2


async def test_an_interaction_delivered_twice_is_applied_once(table, path):
    first, second = await at_once(table, [(gm("same"), SHOOT)] * 2)
    assert not refusal(first)
    assert "received twice" in refusal(second)
    assert shots(path) == 1


async def test_a_refusal_with_a_button_delivered_twice_is_not_journaled(table, path):
    await table.handle(gm(), StartScene(name="Range", fighters="Archer"))
    await table.handle(gm(), NextTurn())
    await table.handle(gm(), SetValues(character="Archer", ap=0))
    outcomes = await at_once(table, [(gm("same"), SHOOT)] * 2)
    assert all(map(refusal, outcomes))
    assert query(path, "SELECT count(*) FROM journal WHERE interaction = 'same'") == [(0,)]


async def test_a_double_click_is_applied_once(table, path):
    await table.handle(gm(), SHOOT)
    card = await table.handle(gm(), SHOOT)
    [press] = [press for press, offer in card.public.buttons if offer.label == "Undo"]
    outcomes = await at_once(table, [(gm(), press), (gm(), press)])
    assert [bool(refusal(outcome)) for outcome in outcomes] == [False, True]
    assert shots(path) == 1


async def test_a_cancelled_command_is_rolled_back_and_frees_the_lock(table, path):
    written = asyncio.Event()

    async def write_and_hang():
        async with table.database.write() as sql:
            await sql.rows("DELETE FROM characters")
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write_and_hang())
    await written.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert not refusal(await table.handle(gm(), SHOOT))
    assert shots(path) == 1


async def test_reading_neither_waits_for_a_writer_nor_sees_its_unfinished_work(table):
    async with table.database.write() as sql:
        await sql.rows("DELETE FROM characters")
        outcome = await table.handle(gm(), ShowSheet(character="Archer"))
    assert outcome.private.report.sheet.name == "Archer"
