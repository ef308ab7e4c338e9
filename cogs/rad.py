"""/rad."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.autocomplete import Subject
from bot.usecases.rad import RollRad
from cogs.common import CHARACTER, DICE, TELLING


class RadCog(commands.Cog, name="rad"):
    rad = command(
        "rad",
        "Roll Against Death or Dissolution, or Spell Caster's Fate",
        RollRad,
        CHARACTER,
        Option("table", "The oldest one owed, else Death, unless you say", Subject.RAD_TABLE),
        Option("ruling", "GM: waive the roll, or give a reprieve after a 1 to 4"),
        DICE,
        *TELLING,
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(RadCog())
