"""/tables."""

from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.tables import (
    DownloadTables,
    ResetTables,
    SetArmorRow,
    SetRadRow,
    SetSkill,
    SetThresholds,
    SetWeaponRow,
    UploadTables,
)
from cogs.common import ARMOR_STATS, FILE, WEAPON_STATS

IN_CATALOG = "A name from the catalog, or a new one"


class TablesCog(commands.Cog, name="tables"):
    tables = group(
        "tables",
        "GM: replace the † stand-ins with the values in your book",
        command("download", "Get the tables as a commented TOML file", DownloadTables),
        command(
            "upload",
            "Send it back, whole or in part, and see what changes",
            UploadTables,
            FILE,
        ),
        command(
            "thresholds",
            "Set one row of the Trauma Thresholds",
            SetThresholds,
            Option("track", "Physical or mental"),
            Option("prism", "The PRISM rating that the row is for"),
            Option("boxes", "Twelve modifiers: 0 0 0 1 0 0 1 0 0 1 1 1"),
        ),
        command(
            "rad",
            "Set one row of an R.A.D. table",
            SetRadRow,
            Option("table", "Which table", Subject.RAD_TABLE),
            Option("faces", "Such as 5-8"),
            Option("outcome", "What those faces mean", Subject.FATE),
        ),
        command(
            "weapon",
            "Set a catalog weapon",
            SetWeaponRow,
            Option("name", IN_CATALOG, Subject.CATALOG_WEAPON),
            *WEAPON_STATS,
        ),
        command(
            "armor",
            "Set a catalog armor or shield",
            SetArmorRow,
            Option("name", IN_CATALOG, Subject.CATALOG_ARMOR),
            *ARMOR_STATS,
        ),
        command(
            "skill",
            "Add a skill or an attribute, or set a skill's usual PRISM",
            SetSkill,
            Option("name", "Its name", Subject.SKILL),
            Option("prism", "The PRISM that it is rolled with, or the word attribute"),
        ),
        command(
            "reset",
            "Go back to the stand-ins, after asking",
            ResetTables,
            Option(
                "section", "One section, such as weapons. All, unless you say", Subject.REPLACED
            ),
        ),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(TablesCog())
