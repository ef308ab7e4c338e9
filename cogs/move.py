"""/move."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.autocomplete import Subject
from bot.usecases.move import Move
from cogs.common import CHARACTER, FORCE


class MoveCog(commands.Cog, name="move"):
    move = command(
        "move",
        "Go up to someone, away, or to a spot or a square",
        Move,
        Option(
            "to",
            "A fighter, a spot, a known room, a square such as C3, or away",
            Subject.DESTINATION,
        ),
        CHARACTER,
        Option("pace", "The slowest free one that gets there, unless you say", Subject.PACE),
        Option("alone", "While exploring: leave the party where it is"),
        FORCE,
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(MoveCog())
