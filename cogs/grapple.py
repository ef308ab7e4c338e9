"""/grapple."""

from discord.ext import commands

from bot.rules.actions.book.catalog import Among
from bot.ui.options import Option, command
from bot.usecases.act import TakeAction
from bot.usecases.autocomplete import Subject
from cogs.common import AMOUNT, CHARACTER, DEFENSE, FORCE, OPTION, ROLLING, TARGET


class GrappleCog(commands.Cog, name="grapple"):
    grapple = command(
        "grapple",
        "Grapple, Restrain, Break Hold, release, throw or choke",
        TakeAction,
        TARGET("Whom. In a hold already, the other one in it"),
        Option("action", "Grapple, unless you say otherwise", Subject.HOLD),
        OPTION,
        AMOUNT,
        CHARACTER,
        DEFENSE("GM: none, for a target who does not resist"),
        *ROLLING,
        FORCE,
        action="Grapple",
        among=Among.HOLDS,
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(GrappleCog())
