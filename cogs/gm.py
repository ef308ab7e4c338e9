"""/gm."""

from discord.ext import commands

from bot.ui.options import SERVER, Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.gm import PickTable, ShowScreen, Whisper
from bot.usecases.gm_call import CallForTest
from bot.usecases.gm_export import Export
from bot.usecases.gm_import import Import
from bot.usecases.gm_set import SetEffect, SetValues
from bot.usecases.handouts import GiveHandout
from bot.usecases.repair import ShowRepairs
from bot.usecases.rest import PassTime
from cogs.common import CHARACTER, DICE, FILE, NOTE, SPAN, TARGET, TARGETS, TELLING, TN


class GmCog(commands.Cog, name="gm"):
    gm = group(
        "gm",
        "Behind the screen",
        command("screen", "Everyone's true state at a glance", ShowScreen),
        command("repair", "Find damaged records, and restore or remove them", ShowRepairs),
        command(
            "table",
            "Pick the campaign and scene that your DM runs",
            PickTable,
            Option(SERVER, "In a DM: which server or campaign"),
            Option("scene", "Which scene", Subject.SCENE),
        ),
        command(
            "whisper",
            "Tell one player, or several, something",
            Whisper,
            Option("character", "Whose players: a name, a list or party", Subject.TARGETS),
            Option("text", "What to say"),
        ),
        command(
            "handout",
            "Give players a text or a picture to keep. With no options, list or withdraw them",
            GiveHandout,
            Option("title", "What it is called. Alone, it gives an earlier handout again"),
            Option("text", "What it says"),
            FILE("A picture"),
            TARGETS("Whose players get it. Everyone, unless you say"),
        ),
        command(
            "call",
            "Call for a test that players answer by button",
            CallForTest,
            Option("test", "The skill, attribute or PRISM", Subject.TEST),
            TN,
            TARGETS("The party, unless you say"),
            Option("hide_tn", "Keep the TN from them"),
            Option("hide_result", "Keep from them whether they succeeded"),
            Option("secret", "Roll for them all yourself, unseen, and get one summary"),
            NOTE,
        ),
        command(
            "effect",
            "Set any condition or position, or an effect of your own",
            SetEffect,
            Option("name", "A condition such as Prone, or your effect's name", Subject.CONDITION),
            TARGET,
            Option(
                "by", "The other character: the holder, or the one they are behind", Subject.ANYONE
            ),
            Option("modifier", "For your own effect: the change to the TN"),
            Option("applies_to", "The tests that it changes. All, unless you say", Subject.TAG),
            Option("rounds", "How many of their turns it lasts, counting one under way"),
            Option("hours", "How many hours it lasts"),
            Option("scene", "It lasts for the scene"),
            Option(
                "detail",
                "Bound: hands, legs, or hands and legs. A hold: rear. Aiming: a Hit Location",
            ),
            Option("custom", "It is a label of your own, with no modifier"),
            *TELLING,
        ),
        command(
            "set",
            "Set AP, life and death, or Marked for Death",
            SetValues,
            CHARACTER("Whose"),
            Option("ap", "AP left"),
            Option("status", "Alive, dead, or lost to the player"),
            Option("marked_for_death", "Begin or end the mark"),
        ),
        command(
            "time",
            "Advance the campaign's clock, so that things wear off",
            PassTime,
            *SPAN,
            TARGET("Only for these, and the clock stays"),
            Option("travel", "They are long days on the road"),
            DICE,
        ),
        command(
            "export",
            "Save the whole campaign, the roster as CSV, or a CSV template",
            Export,
            Option("what", "The whole campaign, unless you say"),
        ),
        command(
            "import",
            "Read a spreadsheet, stat blocks or a server export, all or nothing",
            Import,
            FILE,
            Option("replace", "Overwrite what has the same name"),
            Option("hidden", "Bring the NPCs in hidden"),
        ),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(GmCog())
