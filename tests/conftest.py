import logging

import pytest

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
    async with open_tavern(tmp_path / "kingsmark.db") as opened:
        yield opened
