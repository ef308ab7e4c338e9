"""Which server a GM's DM is about."""

from bot.context.caller import NO_SERVER
from bot.store import seats
from bot.store.database import Database
from bot.text.names import Index, series
from bot.text.refusal import Refusal


class DmServers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def forget(self, user: int, server: int) -> None:
        async with self._database.write() as sql:
            await seats.forget(sql, user, server)

    async def of(self, user: int) -> Index[seats.Seat]:
        async with self._database.read() as sql:
            found = await seats.of_user(sql, user)
        names = [seat.server_name for seat in found]
        labels = (
            name if names.count(name) == 1 else f"{name} ({seat.server})"
            for name, seat in zip(names, found, strict=True)
        )
        return Index("server of yours", zip(labels, found, strict=True))

    async def server_for_dm(self, user: int, named: str | None, *, lenient: bool) -> int:
        """The server that a DM is about, or NO_SERVER if the user runs none."""
        index = await self.of(user)
        found = index.search("")
        if named and found:
            return index.pick(named).server
        picked = [seat for seat in found if seat.picked] or found
        if len(picked) > 1 and not lenient:
            names = series([index.label(seat) for seat in picked])
            raise Refusal(f"You run {names}. Pick one with /gm table.")
        return picked[0].server if len(picked) == 1 else NO_SERVER
