"""/log."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.log import ShowLog


class LogCog(commands.Cog, name="log"):
    log = command(
        "log", "Who did what lately", ShowLog, Option("count", "How many entries, up to 50")
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(LogCog())
