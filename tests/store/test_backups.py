from datetime import date

import pytest
import simcord

from bot.app import create_bot
from bot.store.backups import Rotation
from bot.store.errors import StoreUnavailable
from tests.store.archery import SHOOT, gm, shots


def names(folder):
    return sorted(file.name for file in folder.iterdir())


async def test_one_copy_is_made_each_day_and_only_the_oldest_of_them_go(table, path):
    nightly = Rotation(path.parent / "backups", kept=2)
    nightly.folder.mkdir()
    (nightly.folder / "kingsmark.db.mine.bak").touch()
    for day in (1, 2, 3):
        await table.handle(gm(), SHOOT)
        copy = nightly.back_up(path, date(2030, 1, day))
        assert nightly.back_up(path, date(2030, 1, day)) is None
    assert shots(copy) == 3
    assert names(nightly.folder) == [
        "kingsmark.db.2030-01-02.nightly.bak",
        "kingsmark.db.2030-01-03.nightly.bak",
        "kingsmark.db.mine.bak",
    ]


@pytest.mark.usefixtures("table")
async def test_a_backup_that_fails_deletes_no_older_one(path):
    nightly = Rotation(path.parent / "backups", kept=1)
    good = nightly.back_up(path, date(2030, 1, 1))
    broken = path.parent / "elsewhere" / path.name
    broken.parent.mkdir()
    broken.write_text("not a database" * 100)
    with pytest.raises(StoreUnavailable):
        nightly.back_up(broken, date(2030, 1, 2))
    assert names(nightly.folder) == [good.name]


async def test_the_running_bot_makes_them(path):
    nightly = Rotation(path.parent / "backups", kept=7)
    bot = create_bot(path, backups=nightly)
    async with simcord.run(bot) as env:
        await env.advance_time(24 * 3600)
    await bot.close()
    assert len(names(nightly.folder)) == 2
