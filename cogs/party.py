"""/party."""

from discord.ext import commands

from bot.ui.options import Option, command
from bot.usecases.belongings import ShowParty


class PartyCog(commands.Cog, name="party"):
    party = command(
        "party",
        "The campaign's date, the party store and the party's notes",
        ShowParty,
        Option("note", "Add a note"),
        Option("remove_note", "Remove the note with this number"),
        Option("gm_only_note", "GM: it is one of the notes that only GMs see"),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(PartyCog())
