"""/redo."""

from discord.ext import commands

from bot.ui.options import command
from bot.usecases.redo import Redo


class RedoCog(commands.Cog, name="redo"):
    redo = command("redo", "Put back what was just undone", Redo)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(RedoCog())
