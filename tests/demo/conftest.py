import asyncio

import pytest

from bot.demo import world


@pytest.fixture
async def game():
    """Held open by a task of its own, since simcord must be left in the context that entered it."""
    opened = asyncio.get_running_loop().create_future()
    finished = asyncio.Event()

    async def hold_open():
        async with world.build(seed=1) as built:
            opened.set_result(built)
            await finished.wait()

    holder = asyncio.create_task(hold_open())
    await asyncio.wait([opened, holder], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result() if opened.done() else holder.result()
    finished.set()
    await holder
