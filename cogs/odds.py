"""/odds."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.autocomplete import Subject
from bot.usecases.odds import ShowOdds
from cogs.common import (
    AIMED_AT,
    AMOUNT,
    CHARACTER,
    LEVEL,
    ODDS,
    OPTION,
    PRECISION,
    TARGET,
    TN,
    WEAPON,
)


class OddsCog(commands.Cog, name="odds"):
    odds = command(
        "odds",
        "The chances of an attack, hold, test or horror, or of a whole fight, before you commit",
        ShowOdds,
        TARGET("Whom you would attack or oppose"),
        Option("action", "An attack, unless you say otherwise", Subject.ACTION),
        WEAPON,
        Option("defense", "What they would defend with, or none", Subject.DEFENSE),
        TN("A TN to reckon with. It is needed against a closed sheet"),
        Option("test", "A skill, attribute or PRISM, in place of an action", Subject.TEST),
        Option("horror", "One of the Twelve Horrors, in place of an action", Subject.HORROR),
        LEVEL("The horror's level"),
        Option(
            "encounter", "GM: forecast a staged encounter, a room, or this fight", Subject.FIGHT
        ),
        OPTION,
        AMOUNT,
        AIMED_AT,
        PRECISION,
        CHARACTER,
        *ODDS,
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(OddsCog())
