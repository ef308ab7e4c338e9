"""/rules."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.autocomplete import Subject
from bot.usecases.rules import LookUp


class RulesCog(commands.Cog, name="rules"):
    rules = command(
        "rules",
        "Look up an action, condition, horror, substance or table",
        LookUp,
        Option("topic", "What to look up", Subject.TOPIC),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(RulesCog())
