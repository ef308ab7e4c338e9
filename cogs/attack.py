"""/attack."""

from discord.ext import commands

from bot.rules.actions.book.catalog import Among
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
    TN,
    WEAPON,
)


class AttackCog(commands.Cog, name="attack"):
    attack = command(
        "attack",
        "Strike, shoot or throw",
        TakeAction,
        Option("target", "Whom to attack", Subject.FOES, required=True),
        WEAPON,
        Option(
            "action",
            "Declare a maneuver or trick shot, or strike to skip the choice",
            Subject.ATTACK,
        ),
        CHARACTER("Who attacks, if not your own character. A GM may name a group"),
        DEFENSE,
        AIMED_AT,
        PRECISION,
        OPTION,
        AMOUNT,
        *ROLLING,
        TN("GM: a TN in place of the usual one"),
        Option("shield", "GM: whether the shield is in the way"),
        Option("split", "GM: how several locations share the damage"),
        FORCE,
        among=Among.BLOWS,
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(AttackCog())
