import pytest

from tests.store.archery import open_table, set_up


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kingsmark.db"


@pytest.fixture
async def table(path):
    async with open_table(path) as opened:
        await set_up(opened)
        yield opened
