"""/say."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.say import Say
from cogs.common import CHARACTER


class SayCog(commands.Cog, name="say"):
    say = command(
        "say",
        "Speak as your character. A GM speaks as any NPC",
        Say,
        Option("text", "The words"),
        CHARACTER,
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(SayCog())
