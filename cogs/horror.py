"""/horror."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.autocomplete import Subject
from bot.usecases.horror import FaceHorror
from cogs.common import LEVEL, ROLLING, TARGETS


class HorrorCog(commands.Cog, name="horror"):
    horror = command(
        "horror",
        "Face one of the Twelve Horrors",
        FaceHorror,
        Option("horror", "By name or number. For several in one incident: 1, 6", Subject.HORROR),
        LEVEL("Shaken, unless you say Impaired, Unstable or Broken"),
        TARGETS("Who faces it. For a GM, the party"),
        Option("badass_armor", "GM: protection that is not on the sheet"),
        Option("new_incident", "GM: count it apart from this scene's earlier horrors"),
        *ROLLING,
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(HorrorCog())
