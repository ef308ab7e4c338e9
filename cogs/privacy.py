"""/privacy."""

from discord.ext import commands

from bot.ui.options import command, group
from bot.usecases import privacy


class PrivacyCog(commands.Cog, name="privacy"):
    privacy = group(
        "privacy",
        "Your own data",
        command("export", "Get a copy of your characters and commands", privacy.ExportMine),
        command("delete", "Erase everything kept about you, after asking", privacy.DeleteMine),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(PrivacyCog())
