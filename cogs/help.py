"""/help."""

from discord.ext import commands

from bot.ui.options import command
from bot.usecases.help import Help


class HelpCog(commands.Cog, name="help"):
    help_command = command("help", "How to begin, and what you can do right now", Help)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(HelpCog())
