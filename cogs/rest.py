"""/rest."""

from discord.ext import commands

from bot.ui.options import command
from bot.usecases.rest import Rest
from cogs.common import SPAN, TARGET


class RestCog(commands.Cog, name="rest"):
    rest = command(
        "rest",
        "GM: see what a rest would heal, adjust it, and confirm. A night, unless you say",
        Rest,
        *SPAN,
        TARGET("Who rests. The party, unless you say"),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(RestCog())
