"""/heal."""

from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.heal import (
    ClearCondition,
    ClearLevel,
    HealWound,
    RemoveInjury,
    Repair,
    StopBleeding,
    Wake,
)
from cogs.common import LEVEL, PIECE, TARGET, TELLING


class HealCog(commands.Cog, name="heal"):
    heal = group(
        "heal",
        "Recovery and repair",
        command(
            "wound",
            "Remove one wound, or lower it",
            HealWound,
            TARGET("Whose"),
            Option("wound", "The worst, unless you say", Subject.WOUND),
            Option("levels", "Lower it by this many, in place of removing it"),
            *TELLING,
        ),
        command(
            "level",
            "Clear every wound of a level, except the permanent ones",
            ClearLevel,
            LEVEL("Which level, or all", required=True),
            TARGET,
            *TELLING,
        ),
        command("bleeding", "Stop Bleeding and Fatal Bleeding", StopBleeding, TARGET, *TELLING),
        command("wake", "Bring someone round", Wake, TARGET, *TELLING),
        command(
            "repair",
            "Repair armor",
            Repair,
            TARGET,
            PIECE("Everything, unless you say"),
            *TELLING,
        ),
        command(
            "condition",
            "End a condition or an effect",
            ClearCondition,
            Option("condition", "Which one, or all", Subject.OWN_CONDITION),
            TARGET,
            *TELLING,
        ),
        command(
            "injury",
            "Remove a permanent injury",
            RemoveInjury,
            Option("injury", "Which one", Subject.OWN_INJURY),
            TARGET("Whose"),
            *TELLING,
        ),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(HealCog())
