"""/give."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.autocomplete import Subject
from bot.usecases.belongings import Give


class GiveCog(commands.Cog, name="give"):
    give = command(
        "give",
        "Hand an item, a weapon or armor to someone, or to or from the party store",
        Give,
        Option("item", "One thing, several with commas, or everything", Subject.BELONGING),
        Option("to", "A character, or party store", Subject.HOLDER),
        Option("count", "How many. One, unless you say"),
        Option("character", "From whom, if not you: a character, or party store", Subject.HOLDER),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(GiveCog())
