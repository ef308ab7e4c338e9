import logging
import os
from typing import NamedTuple

import pytest

from bot.cli import main


class Ran(NamedTuple):
    status: int
    text: str


@pytest.fixture
def kingsmark(tmp_path, monkeypatch, capsys):
    """The command line, in an empty folder and with none of this machine's settings."""
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", *(name for name in os.environ if name.startswith("KINGSMARK_"))):
        monkeypatch.delenv(name, raising=False)
    root = logging.getLogger()
    level = root.level
    monkeypatch.setattr(root, "handlers", [])

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Ran(status, "".join(capsys.readouterr()))

    yield run
    root.setLevel(level)
    logging.captureWarnings(False)
