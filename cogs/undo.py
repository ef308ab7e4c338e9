"""/undo."""

from discord.ext import commands

from bot.ui.options import command
from bot.usecases.undo import Undo


class UndoCog(commands.Cog, name="undo"):
    undo = command("undo", "Take back the latest command that changed something", Undo)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(UndoCog())
