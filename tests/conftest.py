import asyncio
import logging

import pytest

from bot.dispatch import audit
from bot.store import health
from tests.store.archery import open_table, set_up
from tests.tavern import open_tavern


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """discord.py only logs what goes wrong in a button or an autocomplete."""
    yield
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, errors[0].exc_text or errors[0].getMessage()


@pytest.fixture
async def tavern(tmp_path):
    """Held open by a task of its own, since simcord must be left in the context that entered it."""
    opened, finished = asyncio.get_running_loop().create_future(), asyncio.Event()

    async def hold_open():
        async with open_tavern(tmp_path / "kingsmark.db") as found:
            opened.set_result(found)
            await finished.wait()

    holder = asyncio.create_task(hold_open())
    await asyncio.wait([opened, holder], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result() if opened.done() else holder.result()
    finished.set()
    await holder
    # Events are not checked as they are made, so whatever any test played must read back.
    with health.inspecting(tmp_path / "kingsmark.db") as connection:
        assert audit.read_all(health.documents(connection))[1] == []


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kingsmark.db"


@pytest.fixture
async def table(path):
    """The dispatcher on an archery range, with no Discord."""
    async with open_table(path) as opened:
        await set_up(opened)
        yield opened
