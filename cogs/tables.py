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
from bot.usecases.tables_house import SetAction, SetCondition
from cogs.common import ARMOR_STATS, FILE, WEAPON_STATS

SUMMARY = Option("summary", "What it is, in a few words")
DELETE = Option("delete", "Remove it")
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
            "action",
            "Define or change a house action. With only a name, it opens a form",
            SetAction,
            Option("name", "Its name", Subject.HOUSE_ACTION),
            Option("ap", "Its cost. 2, unless you say"),
            Option("skill", "What is rolled. The weapon's skill, unless you say", Subject.TEST),
            Option("against", "What the target rolls, or defense for their best", Subject.TEST),
            Option("tn", "A fixed TN, in place of the target's roll"),
            Option("surcharge", "Added to the TN"),
            Option("condition", "What the target gains on a success", Subject.CONDITION),
            Option(
                "effects",
                "Such as: damage, push 10, disarm, minor fire, self Hidden, horror 6 impaired",
            ),
            Option("on_failure", "The effects of a failure"),
            Option("needs", "Such as: target Prone, not Grappled, item Sand, Archery 2"),
            Option("carries", "How near the target must be"),
            Option("hands", "The free hands that it takes, if it uses no weapon"),
            Option("posture", "Upright rules out being Prone, and settled a Sprint"),
            Option("moves", "Whether it moves its actor"),
            Option("maneuver", "Whether a hit can be turned into it"),
            Option("only", "The characters or templates that have it, or none", Subject.OWNERS),
            Option("targets", "How many it can be aimed at"),
            Option("area", "It catches everyone within this many feet"),
            SUMMARY,
            DELETE,
        ),
        command(
            "condition",
            "Define or change a house condition",
            SetCondition,
            Option("name", "Its name", Subject.HOUSE_CONDITION),
            Option("modifier", "What it adds"),
            Option("applies_to", "The tests that it changes. All, unless you say", Subject.TAG),
            Option("on", "The bearer's TN, unless you say their total, or their attackers' TN"),
            Option("bans", "Such as: attacks, moving, speech", Subject.TAG),
            Option("rounds", "How many rounds it lasts"),
            Option("hours", "How many hours it lasts"),
            Option("lasts", "For the scene, unless you say until a rest, or until it is ended"),
            SUMMARY,
            DELETE,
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
