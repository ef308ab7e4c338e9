"""/recap."""

from discord.ext import commands

from bot.ui.options import command
from bot.usecases.recap import ShowRecap


class RecapCog(commands.Cog, name="recap"):
    recap = command("recap", "The story so far, as you know it", ShowRecap)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(RecapCog())
