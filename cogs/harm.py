"""/harm."""

from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.harm import Blast, DarkMagic, Discomfort, Fall, Filth, Injure, Kill, Poison, Wound
from bot.usecases.harm_morale import Intimidate, TestMorale
from bot.usecases.heal import AnnotateWound, DamageArmor
from cogs.common import (
    ADVANTAGE,
    CHARACTER,
    DICE,
    DISADVANTAGE,
    LEVEL,
    LOCATION,
    NOTE,
    PIECE,
    TARGET,
    TELLING,
    TN,
    TYPE,
)

RESISTED = (ADVANTAGE, DISADVANTAGE, DICE, *TELLING)
CONTINUING = Option("continuing", "It comes due again each round")
EXPOSURE = (
    Option("physical", "The level that threatens the body, or none", Subject.LEVEL),
    Option("mental", "The level that threatens the mind, or none", Subject.LEVEL),
    TN("For Stamina"),
    Option("scaling", "Added to the TN for each further dose or round"),
    LOCATION("Where it touches, if armor should count"),
    Option("shield", "Their shield is in the way"),
    CONTINUING,
    *RESISTED,
)


class HarmCog(commands.Cog, name="harm"):
    harm = group(
        "harm",
        "Wounds, falls, poison and other harm",
        command(
            "wound",
            "Record a physical or mental wound",
            Wound,
            LEVEL,
            TARGET,
            TYPE,
            LOCATION("One Hit Location, or several with the primary first"),
            Option("split", "How several locations share it"),
            Option("armor", "Let armor, or Badass Armor, lessen it"),
            Option("resist", "Allow the Mental Trauma Test"),
            Option("source", "What caused it"),
            Option("permanent", "Mark it (P)"),
            CONTINUING,
            *RESISTED,
        ),
        command(
            "mark",
            "GM: mark a recorded wound permanent, or give it a note",
            AnnotateWound,
            TARGET("Whose"),
            Option("wound", "The worst, unless you say", Subject.WOUND),
            Option("permanent", "Whether it is (P)"),
            NOTE("What the record says of it"),
        ),
        command(
            "fall",
            "A fall, with its Falling Defense Test",
            Fall,
            Option("feet", "How far"),
            TARGET,
            Option("surface", "Levels to add for the landing: -1 for water, 1 for spikes"),
            Option("helpless", "No defense is possible"),
            Option("armor", "The armor is made to absorb impact"),
            *RESISTED,
        ),
        command(
            "poison",
            "One of the twelve substances, or your own",
            Poison,
            Option("substance", "Its name", Subject.SUBSTANCE),
            TARGET,
            Option("doses", "Doses, or full measures of a drink"),
            *EXPOSURE,
        ),
        command("filth", "Filth, disease or contamination", Filth, TARGET, *EXPOSURE),
        command("dark", "Exposure to Dark Magic", DarkMagic, TARGET, *EXPOSURE),
        command(
            "blast",
            "An explosion, with a defense against its Blast Value",
            Blast,
            Option("blast_value", "The TN of the defense"),
            TARGET,
            LEVEL("Critical, unless you say"),
            TYPE,
            LOCATION("Locations that share it evenly"),
            *RESISTED,
        ),
        command(
            "injury",
            "A permanent injury. Name an internal one again to make it flare",
            Injure,
            Option("injury", "One of the fourteen, or your own", Subject.INJURY),
            TARGET,
            Option("side", "Which arm, hand, leg, eye or ear"),
            Option("immediate", "Whether its immediate effects apply now"),
            Option("custom", "It is one of your own"),
            Option("penalty", "A lasting change to the TN"),
            Option("applies_to", "The tests that the penalty concerns", Subject.TAG),
            Option("mental", "Your own injury's Mental Trauma", Subject.LEVEL),
            Option("months", "How long each level of that lasts"),
            Option("burning", "Acid or fire is still at work"),
            *TELLING,
        ),
        command(
            "armor",
            "Compromise or break armor",
            DamageArmor,
            PIECE,
            TARGET("Whose"),
            LOCATION("Everywhere, unless you say"),
            TYPE("Against every type, unless you say"),
            Option("broken", "It is Broken, not just Compromised"),
        ),
        command(
            "discomfort",
            "Armor Discomfort, or the penalty for excess armor",
            Discomfort,
            TARGET,
            LEVEL("The Mental Trauma to resist"),
            Option("penalty", "GM: 0 to 7, on Physical and Reflexes tests"),
            Option("speed_loss", "GM: Speed lost to the bulk"),
            *RESISTED,
        ),
        command("morale", "GM: a Morale Test", TestMorale, TARGET, TN, *RESISTED),
        command(
            "terror",
            "Deliberate Terror: make a demand of those who saw a horror",
            Intimidate,
            Option("demand", "Such as: surrender"),
            TARGET("The witnesses. The enemies, unless you say"),
            CHARACTER,
            *RESISTED,
        ),
        command("death", "GM: Certain Death, or the end of a reprieve", Kill, TARGET, *TELLING),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(HarmCog())
