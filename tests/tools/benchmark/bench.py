"""Fights in progress on a real database file, with no Discord."""

import itertools
import random
import sqlite3
import time
from contextlib import asynccontextmanager, closing

from bot.context.caller import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.store.database import Database
from bot.ui.messages import ALL_RIGHTS, render, render_as_one
from bot.usecases.act import TakeAction
from bot.usecases.npc import AddNpcs
from bot.usecases.scene import JoinScene, StartScene
from bot.usecases.scene_next import NextTurn
from bot.usecases.sheet import CreateSheet
from bot.usecases.undo import Undo

GM, THREAD, CHARACTERS = 1, 20, 10
_serial = itertools.count()


def caller(server, user=GM):
    return Caller(
        user,
        server,
        "GM",
        "Server",
        manages_server=user == GM,
        channel=THREAD,
        parent=10,
        interaction=str(next(_serial)),
    )


def percentile(seconds, share):
    return sorted(seconds)[min(len(seconds) - 1, int(len(seconds) * share))] * 1000


class Bench:
    def __init__(self, table, path):
        self.table, self.path = table, path

    async def run(self, server, request, user=GM):
        """From the use case to the finished messages. Returns the seconds and the outcome."""
        started = time.perf_counter()
        outcome = await self.table.handle(caller(server, user), request)
        if telling := outcome.public or outcome.private:
            await render(telling, outcome.style)
            assert not telling.refusal, telling.refusal
        return time.perf_counter() - started, outcome

    def attack(self, server):
        """A strike that beats a defense, meets armor and wounds."""
        request = TakeAction(character="Hero 2", target="Guard 1", action="strike", dice="5 7 5")
        return self.run(server, request)

    def undo(self, server):
        return self.run(server, Undo())

    async def redraw_trackers(self, outcome):
        for stirred in outcome.scenes:
            await self.redraw(stirred)

    async def redraw(self, stirred):
        """All that the reconciler does for a scene, but for its calls to Discord."""
        live = self.table.live
        cards, tracker = await live.cards(stirred, 0, may_share=False), await live.tracker(stirred)
        for due in cards:
            due.card = due.card._replace(message=due.message or next(_serial))
        drawn = [*cards, *filter(None, [tracker])]
        for due in drawn:
            await render_as_one(due.telling, due.style, ALL_RIGHTS)
        await live.record(stirred, drawn)
        await live.picture(stirred)

    async def set_up(self):
        """Server 1: three heroes and three guards in a scene, and four more NPCs outside it."""
        await self.run(1, AddNpcs(name="Thug", count=4))
        for user in (2, 3, 4):
            await self.run(1, CreateSheet(name=f"Hero {user}", hero="Soldier"), user)
        await self.run(1, StartScene())
        for user in (2, 3, 4):
            await self.run(1, JoinScene(character=f"Hero {user}", initiative=20 - user))
        await self.run(1, AddNpcs(name="Guard", count=3, initiative=1))
        await self.run(1, NextTurn())


def _copy_server(path, servers):
    with closing(sqlite3.connect(path)) as db, db:
        for table in ("servers", "characters", "scenes", "places", "seats"):
            key = "id" if table == "servers" else "server_id"
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join("n" if column == key else column for column in columns)
            db.execute(
                "WITH RECURSIVE c(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM c WHERE n < ?) "
                f"INSERT INTO {table} SELECT {values} FROM c, {table} WHERE {key} = 1",
                (servers,),
            )
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@asynccontextmanager
async def bench(path, servers):
    database = await Database.open(path)
    try:
        made = Bench(Dispatcher(database, random.Random(1)), path)
        await made.set_up()
        _copy_server(path, servers)
        yield made
    finally:
        await database.close()
