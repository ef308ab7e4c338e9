"""Which campaign a DM is about."""

from bot.context.caller import NO_SERVER
from bot.store import campaigns, seats
from bot.store.database import Database
from bot.text.names import Index, fold, series
from bot.text.refusal import Refusal


class DmServers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def forget(self, user: int, campaign: int) -> None:
        async with self._database.write() as sql:
            await seats.forget(sql, user, campaign)

    async def server_of(self, campaign: int) -> int:
        async with self._database.read() as sql:
            return await campaigns.server_of(sql, campaign)

    async def of(self, user: int) -> Index[seats.Seat]:
        """Those that they run. Each answers to its full name, its own and its server's."""
        async with self._database.read() as sql:
            found = await seats.of_user(sql, user)
        names = [" · ".join(filter(None, (one.server_name, one.campaign_name))) for one in found]
        labels = [
            (name if names.count(name) == 1 else f"{name} ({seat.campaign})", seat)
            for name, seat in zip(names, found, strict=True)
        ]
        own = [(seat.campaign_name, seat) for seat in found if seat.campaign_name]
        return Index("campaign of yours", labels + own)

    async def campaign_for_dm(
        self, user: int, named: str | None, *, lenient: bool, character: str | None = None
    ) -> int:
        """The one that they run, or else have played last. NO_SERVER if there is none.

        `character` is None for what only a GM may use. A name of their own picks its campaign.
        """
        index = await self.of(user)
        found = index.search("")
        if named and found:
            return index.pick(named).campaign
        picked = [seat for seat in found if seat.picked] or found
        if character is not None:
            async with self._database.read() as sql:
                played = await campaigns.played_by(sql, user)
            by_name = [one for one, name in played if character and fold(name) == fold(character)]
            if by_name and not any(seat.campaign in by_name for seat in picked):
                return by_name[0]
            if played and not found:
                return played[0][0]
        if len(picked) > 1 and not lenient:
            names = series([index.label(seat) for seat in picked])
            raise Refusal(f"You run {names}. Pick one with /gm table.")
        return picked[0].campaign if len(picked) == 1 else NO_SERVER
