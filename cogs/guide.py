"""/odds, /rules, /help, /log and /privacy."""

from bot.ui.options import Option, command, group
from bot.usecases import privacy
from bot.usecases.autocomplete import Subject
from bot.usecases.help import Help
from bot.usecases.log import ShowLog
from bot.usecases.odds import ShowOdds
from bot.usecases.rules import LookUp
from cogs.common import CHARACTER, LEVEL, ODDS, TARGET, TN
from cogs.play import AIMED_AT, AMOUNT, OPTION, PRECISION, WEAPON

COMMANDS = (
    command(
        "odds",
        "The exact chances of an attack, hold, test or horror, before you commit",
        ShowOdds,
        TARGET("Whom you would attack or oppose"),
        Option("action", "An attack, unless you say otherwise", Subject.ACTION),
        WEAPON,
        Option("defense", "What they would defend with, or none", Subject.DEFENSE),
        TN("A TN to reckon with. It is needed against a closed sheet"),
        Option("test", "A skill, attribute or PRISM, in place of an action", Subject.TEST),
        Option("horror", "One of the Twelve Horrors, in place of an action", Subject.HORROR),
        LEVEL("The horror's level"),
        OPTION,
        AMOUNT,
        AIMED_AT,
        PRECISION,
        CHARACTER,
        *ODDS,
    ),
    command(
        "rules",
        "Look up an action, condition, horror, substance or table",
        LookUp,
        Option("topic", "What to look up", Subject.TOPIC),
    ),
    command("help", "How to begin, and what you can do right now", Help),
    command("log", "Who did what lately", ShowLog, Option("count", "How many entries, up to 50")),
    group(
        "privacy",
        "Your own data",
        command("export", "Get a copy of your characters and commands", privacy.ExportMine),
        command("delete", "Erase everything kept about you, after asking", privacy.DeleteMine),
    ),
)
