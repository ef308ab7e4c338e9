"""/setup."""

import discord
from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.setup import Setup


class SetupCog(commands.Cog, name="setup"):
    setup = command(
        "setup",
        "Name the GMs and choose house rules. With no options, check this channel",
        Setup,
        Option("gm", "Make this user a GM", kind=discord.User),
        Option("gm_role", "Make everyone with this role a GM", kind=discord.Role),
        Option("remove_gm", "This user is no longer a GM", kind=discord.User),
        Option("clear_role", "The role no longer makes GMs"),
        Option("standing_thread", "Outside scenes, put results in a thread"),
        Option("player_dice", "Players may enter their own die, rolled by hand"),
        Option("plain_text", "No symbols or pictures"),
        Option("full_cards", "Show every term on each card, and not only under Details"),
        Option("margin_beats_armor", "Margin past Critical counts against armor"),
        Option("hotness", "Allow the Hotness Bonus on social tests"),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(SetupCog())
