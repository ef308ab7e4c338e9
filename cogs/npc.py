"""/npc."""

import discord
from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.encounters import Launch
from bot.usecases.npc import AddNpcs, Assign, RemoveNpcs, SaveTemplate, SetNpcs
from bot.usecases.sheet import ListSheets
from cogs.common import CHARACTER, MAP, YARDS

NPCS = Option("target", "A name, a list, a group or a staged encounter", Subject.CAST)
STATS = Option("stats", "Such as: ppp 1, armed combat 1, club, gambeson")
ROLE = (
    Option("hidden", "Players do not know that it exists"),
    Option("side", "enemies, party, or a name of your own"),
    Option("group", "A group shares a turn and can attack as one. Or none"),
    Option("bystander", "It takes no turns, and is nobody's enemy"),
    Option("leader", "Its death may be a horror to its side"),
    Option("tactic", "How it fights when the bot plays it"),
    Option("merciless", "Played by the bot, it finishes off the fallen"),
    Option("terror_level", "Its Terror Level"),
    Option("keep", "Keep it when the scene ends"),
    Option("gm_note", "For your eyes only. Or none"),
)


class NpcCog(commands.Cog, name="npc"):
    npc = group(
        "npc",
        "The GM's cast",
        command(
            "add",
            "GM: make numbered foes, and bring them into the scene",
            AddNpcs,
            Option(
                "name", "A template such as Goblin, or any name with a stat line", Subject.TEMPLATE
            ),
            Option("count", "How many"),
            STATS,
            Option("template", "A template to start from, under another name", Subject.TEMPLATE),
            *ROLE,
            Option("encounter", "Stage them under this name, to launch later", Subject.ENCOUNTER),
            Option("initiative", "A score, in place of the roll"),
            YARDS,
            Option(
                "at",
                "Where they stand: a square such as C3, a spot, or beside someone",
                Subject.PLACE,
            ),
        ),
        command(
            "save",
            "GM: save a template",
            SaveTemplate,
            Option("name", "The template's name"),
            STATS,
            Option("copy_of", "A character to start from", Subject.ANYONE),
        ),
        command(
            "set",
            "GM: hide, reveal, group or annotate",
            SetNpcs,
            NPCS,
            *ROLE,
            Option("open_sheet", "Players may see its sheet and its dice"),
        ),
        command("remove", "GM: delete NPCs, or a staged encounter", RemoveNpcs, NPCS),
        command(
            "launch",
            "GM: bring on a staged encounter, here or in a new thread",
            Launch,
            Option("encounter", "Which one", Subject.ENCOUNTER),
            MAP,
            Option("party", "Whether a new scene starts with the party in it"),
            Option("name", "The name of a new scene's thread"),
            YARDS,
        ),
        command(
            "assign",
            "GM: give a character to a player, or with no player make it an NPC",
            Assign,
            CHARACTER("Which one"),
            Option("player", "Who will play it", kind=discord.User),
        ),
        command("list", "List the characters here", ListSheets),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(NpcCog())
