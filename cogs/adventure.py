"""/adventure."""

from discord.ext import commands

from bot.ui.options import command
from bot.usecases.newcomer import PlayAdventure


class AdventureCog(commands.Cog, name="adventure"):
    adventure = command("adventure", "Play a short adventure that needs no GM", PlayAdventure)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(AdventureCog())
