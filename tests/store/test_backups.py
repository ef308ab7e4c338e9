from datetime import date

import pytest
import simcord

from bot import app
from bot.app import create_bot
from bot.store.backups import Rotation
from bot.store.errors import StoreUnavailable
from tests.store.archery import SHOOT, gm, query, shots
from tests.store.calendar import DAY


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
        "kingsmark.db.2030-01-02.2.nightly.bak",
        "kingsmark.db.2030-01-03.3.nightly.bak",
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


@pytest.mark.usefixtures("table")
async def test_copies_dated_ahead_never_push_out_one_made_after_them(path):
    nightly = Rotation(path.parent / "backups", kept=7)
    nightly.folder.mkdir()
    for day in range(1, 5):  # As release 2 named them.
        (nightly.folder / f"kingsmark.db.2040-01-0{day}.nightly.bak").touch()
    for day in range(1, 4):
        nightly.back_up(path, date(2050, 1, day))
    made = []
    for day in range(1, 8):
        made.append(nightly.back_up(path, date(2030, 1, day)))
        assert all(copy.exists() for copy in made)
    assert names(nightly.folder) == [copy.name for copy in made]


@pytest.mark.usefixtures("table")
async def test_a_clock_that_swings_between_two_dates_costs_two_copies_at_most(path):
    nightly = Rotation(path.parent / "backups", kept=7)
    good = [nightly.back_up(path, date(2030, 1, day)) for day in range(1, 8)]
    for year in (1970, 2040) * 8:
        nightly.back_up(path, date(year, 1, 1))
    assert [copy for copy in good if copy.exists()] == good[2:]


@pytest.mark.usefixtures("table")
async def test_a_damaged_database_pushes_out_no_sound_copy(path):
    nightly = Rotation(path.parent / "backups", kept=1)
    good = nightly.back_up(path, date(2030, 1, 1))
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'characters'")
    content = bytearray(good.read_bytes())
    content[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    broken = path.parent / "elsewhere" / path.name
    broken.parent.mkdir()
    broken.write_bytes(content)
    with pytest.raises(StoreUnavailable, match="damaged"):
        nightly.back_up(broken, date(2030, 1, 2))
    assert names(nightly.folder) == [good.name]


async def test_the_running_bot_makes_them_even_once_its_clock_is_set_back(path, monkeypatch):
    nightly = Rotation(path.parent / "backups", kept=7)
    bot, now = create_bot(path, backups=nightly), app._now
    async with simcord.run(bot) as env:
        await env.advance_time(DAY)
        assert len(names(nightly.folder)) == 2
        monkeypatch.setattr(app, "_now", lambda: now() - 365 * DAY)
        await env.advance_time(3600)
    await bot.close()
    assert len(names(nightly.folder)) == 3
