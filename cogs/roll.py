"""/roll."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.autocomplete import Subject
from bot.usecases.roll import Roll
from cogs.common import CHARACTER, FORCE, ROLLING, TN


class RollCog(commands.Cog, name="roll"):
    roll = command(
        "roll",
        "Test a skill, attribute or PRISM, or roll plain dice",
        Roll,
        Option("test", "Such as archery, stamina, mpp + c&d, or 2d6+3", Subject.TEST),
        TN,
        Option("against", "Who opposes it", Subject.ANYONE),
        Option("against_test", "What they oppose it with, if not the same", Subject.TEST),
        Option("assist", "Who helps, for +2", Subject.ANYONE),
        CHARACTER,
        *ROLLING,
        Option(
            "hotness", "Social Advantage, if the server uses it: up to 3 from attire, 4 at most"
        ),
        FORCE("GM: the target is susceptible despite its Terror Level"),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(RollCog())
