"""/act."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.act import TakeAction
from bot.usecases.autocomplete import Subject
from cogs.common import (
    AIMED_AT,
    AMOUNT,
    CHARACTER,
    DEFENSE,
    FORCE,
    OPTION,
    PRECISION,
    ROLLING,
    TARGET,
    TN,
    WEAPON,
)


class ActCog(commands.Cog, name="act"):
    act = command(
        "act",
        "Take any action: move, aim, hide, cast, give First Aid, or improvise",
        TakeAction,
        Option("action", "What you do", Subject.ACTION, required=True),
        TARGET,
        OPTION,
        AMOUNT,
        Option("at", "The square that a potion, a volley or a dive is aimed at"),
        WEAPON,
        Option("skill", "The skill to roll, where there is a choice", Subject.TEST),
        Option("against", "Improvise: what the target rolls, such as defense +2, or Discipline"),
        Option("effect", "Improvise: such as Prone, push 10, or minor fire"),
        TN("The TN that the GM sets"),
        CHARACTER,
        DEFENSE,
        AIMED_AT,
        PRECISION,
        *ROLLING,
        FORCE,
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(ActCog())
