"""An archery range with no Discord. Every shot misses and costs one arrow, so arrows count them."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import count

from bot.context.caller import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.store.database import Database
from bot.usecases.act import TakeAction
from bot.usecases.sheet_import import ImportSheet

SERVER, GM, ARROWS = 900_000_000_000_000_001, 900_000_000_000_000_002, 1000
SHOOT = TakeAction(character="Archer", target="Butt", tn=99)
_BOW = {
    "name": "Bow",
    "skill": "archery",
    "damage": "minor",
    "type": "projectiles",
    "critical_threshold": 9,
    "ammunition": ARROWS,
}
_interactions = count()


class Fives:
    def randint(self, low, high):
        return min(5, high)


def gm(interaction=None, *, server=SERVER, channel=1, now=0):
    return Caller(
        GM,
        server,
        manages_server=True,
        channel=channel,
        interaction=interaction or f"unique-{next(_interactions)}",
        now=now,
    )


def refusal(outcome):
    return outcome.private.refusal if outcome.private else ""


@asynccontextmanager
async def open_table(path, **options):
    database = await Database.open(path, **options)
    try:
        yield Dispatcher(database, Fives())
    finally:
        await database.close()


async def set_up(table, server=SERVER):
    for sheet in ({"name": "Butt"}, {"name": "Archer", "weapons": [_BOW]}):
        request = ImportSheet(content=json.dumps(sheet).encode())
        assert not refusal(await table.handle(gm(server=server), request))


def query(path, statement, *values):
    """Through a connection of its own, so that it sees only what is committed."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def character(path, name):
    [(doc,)] = query(path, "SELECT doc FROM characters WHERE name = ?", name)
    return json.loads(doc)


def shots(path):
    return ARROWS - character(path, "Archer")["weapons"][0]["ammunition"]


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())
