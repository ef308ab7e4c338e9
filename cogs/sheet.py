"""/sheet."""

import discord
from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.belongings import SetItem, WriteNote
from bot.usecases.horror import AmendHorror
from bot.usecases.sheet import (
    CreateSheet,
    DeleteSheet,
    ListSheets,
    Memorial,
    ShowSheet,
    SwitchSheet,
)
from bot.usecases.sheet_absence import Lend, MarkAway
from bot.usecases.sheet_edit import EditSheet
from bot.usecases.sheet_gear import (
    DefineArmor,
    DefineBadassArmor,
    DefineSpell,
    DefineWeapon,
    Equip,
    FitProsthetic,
    RemoveItem,
)
from bot.usecases.sheet_import import ExportSheet, ImportSheet
from bot.usecases.sheet_portrait import SetPortrait
from cogs.common import ARMOR_STATS, CHARACTER, FILE, LEVEL, NOTE, TYPE, WEAPON_STATS

NAME = Option("name", "Its name")
STATS = Option("stats", "Such as: ppp 1, reflexes +2, armed combat 2, sword")
WHOSE = Option("character", "Whose, if not yours", Subject.ANYONE)
PUBLIC = Option("public", "Show it to everyone")
RENAME = Option("rename", "A new name for it")
SIDE = Option("side", "The shield arm")
NATURAL = Option("natural", "Whether it is part of the body, and so no loot")


class SheetCog(commands.Cog, name="sheet"):
    sheet = group(
        "sheet",
        "Characters and their gear",
        command(
            "create",
            "Make a character from a stat line or a ready-made hero",
            CreateSheet,
            NAME("The character's name"),
            STATS,
            Option("hero", "A ready-made hero to start from", Subject.HERO),
        ),
        command("show", "Show a sheet", ShowSheet, WHOSE, PUBLIC),
        command(
            "record",
            "Show the Medical Record, with a picture",
            ShowSheet,
            WHOSE,
            PUBLIC,
            medical_record=True,
        ),
        command(
            "edit",
            "Change a sheet. With no options, it opens a form",
            EditSheet,
            STATS("Ratings to set, such as: speed 2, favor 3, load 60"),
            NAME("A new name"),
            Option(
                "defense",
                "The defense to prefer, or ask to choose each time",
                Subject.PREFERRED_DEFENSE,
            ),
            Option("always_strike", "Skip the choice of maneuver after a hit"),
            Option("interception", "What to do when a foe moves in your reach"),
            Option("tactic", "How it fights when the bot plays it"),
            Option("merciless", "GM: played by the bot, it finishes off the fallen"),
            Option("notes", "Anything worth remembering"),
            Option("physical_thresholds", "The Pain in each of the 12 boxes, or default"),
            Option("mental_thresholds", "The Distress in each of the 12 boxes, or default"),
            Option("sees_in_dark", "Whether darkness is as good light to it"),
            Option("incorporeal", "GM: it has no body"),
            Option("size", "A large creature fills 2×2 squares, and a huge one 3×3"),
            Option("body", "It names the Hit Locations. Only a human's has hands"),
            CHARACTER,
        ),
        command(
            "portrait",
            "Give a character a picture. With no file, show or remove it",
            SetPortrait,
            FILE("A PNG, JPEG, WebP or GIF. It is cut to a square"),
            CHARACTER,
        ),
        command("switch", "Choose your active character", SwitchSheet, CHARACTER("Which one")),
        command(
            "lend",
            "Let someone play a character until its scene ends",
            Lend,
            Option("to", "Who plays it. Leave it out to end the loan", kind=discord.User),
            CHARACTER,
        ),
        command(
            "away",
            "Skip a character's turns while its player is absent, or have them played",
            MarkAway,
            Option("away", "False when they are back"),
            Option("auto", "Have the bot play their turns, by their tactic"),
            CHARACTER,
        ),
        command("list", "List the characters here", ListSheets),
        command("delete", "Delete a character, after asking", DeleteSheet, CHARACTER),
        command(
            "import",
            "Read a character from a file",
            ImportSheet,
            FILE("A stat block in a text file, or a sheet as /sheet export writes it"),
            Option("replace", "Overwrite the character that has its name"),
            Option("npc", "GM: bring it in as an NPC"),
        ),
        command("export", "Save a character as a JSON file", ExportSheet, CHARACTER),
        command(
            "equip",
            "Take weapons, armor or a kit from the catalog",
            Equip,
            Option("items", "Such as: sword, mail hauberk", Subject.GEAR),
            SIDE,
            CHARACTER,
        ),
        command(
            "weapon",
            "Define a weapon, or change one",
            DefineWeapon,
            Option("name", "Its name", Subject.WEAPON),
            *WEAPON_STATS,
            Option("ammunition", "How many shots are left, or -1 to stop counting"),
            NATURAL,
            Option("ready", "Whether it is in hand"),
            CHARACTER,
            RENAME,
        ),
        command(
            "armor",
            "Define a piece of armor or a shield, or change one",
            DefineArmor,
            Option("name", "Its name", Subject.OWN_ARMOR),
            *ARMOR_STATS,
            SIDE,
            NATURAL,
            CHARACTER,
            RENAME,
        ),
        command(
            "badass",
            "Wear an item of Badass Armor",
            DefineBadassArmor,
            NAME,
            Option("rating", "Levels of Mental Trauma that it stops"),
            Option("points", "Levels that it can absorb before it breaks"),
            CHARACTER,
            RENAME,
        ),
        command(
            "item",
            "Count something that is carried: rope, gold, experience",
            SetItem,
            Option("name", "The item", Subject.BELONGING),
            Option("count", "How many there are now. 0 removes it"),
            Option("add", "How many more, or with a minus, fewer"),
            Option("weight", "The pounds that each weighs"),
            Option("character", "Whose: a name, a list, or party store", Subject.HOLDER),
            Option("each", "For each of the party, or of the group named"),
        ),
        command(
            "note",
            "Add to a character's notes. With no options, list them",
            WriteNote,
            Option("text", "The note"),
            Option("remove", "Remove the note with this number"),
            CHARACTER,
        ),
        command(
            "spell",
            "Record a spell, or change one",
            DefineSpell,
            NAME,
            Option("power", "0 to 3"),
            LEVEL("The harm that it does, to the body or the mind"),
            TYPE,
            Option("drain", "The Mental Trauma that casting costs", Subject.LEVEL),
            Option("heals", "The worst wound that it can heal", Subject.LEVEL),
            NOTE("What else it does"),
            CHARACTER,
            RENAME,
        ),
        command(
            "prosthetic",
            "Fit a prosthetic, or enhance one",
            FitProsthetic,
            NAME,
            Option("injury", "The injury that it makes up for", Subject.OWN_INJURY),
            Option("cost", "Cyborg Condition Cost to add, such as 0.2"),
            CHARACTER,
        ),
        command(
            "remove",
            "Take gear, a spell or a prosthetic off a sheet",
            RemoveItem,
            Option("items", "What to remove", Subject.ITEM),
            CHARACTER,
        ),
        command(
            "horror",
            "GM: write in backstory, or name or resolve a permanent condition",
            AmendHorror,
            Option("horror", "By name or number", Subject.HORROR),
            CHARACTER,
            Option("exposures", "0 to 3. The third is the badge"),
            Option("condition", "The condition that its fracture left"),
            Option("resolved", "Whether the story has resolved it"),
        ),
        command("memorial", "Remember the fallen", Memorial),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(SheetCog())
