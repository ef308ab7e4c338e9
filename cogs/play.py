"""/roll, /attack, /grapple, /act, /horror, /rad and /undo."""

from bot.ui.options import Option, command
from bot.usecases.act import TakeAction
from bot.usecases.autocomplete import Subject
from bot.usecases.horror import FaceHorror
from bot.usecases.rad import RollRad
from bot.usecases.roll import Roll
from bot.usecases.undo import Undo
from cogs.common import (
    CHARACTER,
    DICE,
    FORCE,
    LEVEL,
    LOCATION,
    ROLLING,
    TARGET,
    TARGETS,
    TELLING,
    TN,
)

WEAPON = Option("weapon", "The last one used, unless you name another or unarmed", Subject.WEAPON)
DEFENSE = Option("defense", "GM: the target's defense, or none", Subject.DEFENSE)
OPTION = Option("option", "The action's variant: see /rules", Subject.OPTION)
AMOUNT = Option("amount", "The number that the action asks for: see /rules")
AIMED_AT = LOCATION("Where it lands. It takes Aim, or the GM")
PRECISION = Option("precision", "After Aim: something smaller than a Hit Location")

COMMANDS = (
    command(
        "roll",
        "Test a skill, attribute or PRISM, or roll plain dice",
        Roll,
        Option("test", "Such as archery, stamina, mpp + c&d, or 2d6+3", Subject.TEST),
        TN,
        Option("against", "Who opposes it", Subject.ANYONE),
        Option("against_test", "What they oppose it with, if not the same", Subject.TEST),
        Option("assist", "Who helps, for +2", Subject.ANYONE),
        CHARACTER,
        *ROLLING,
        Option(
            "hotness", "Social Advantage, if the server uses it: up to 3 from attire, 4 at most"
        ),
        FORCE("GM: the target is susceptible despite its Terror Level"),
    ),
    command(
        "attack",
        "Strike, shoot or throw",
        TakeAction,
        TARGET("Whom to attack", required=True),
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
    ),
    command(
        "grapple",
        "Grapple, Restrain, Break Hold, release, throw or choke",
        TakeAction,
        TARGET("Whom. In a hold already, the other one in it"),
        Option("action", "Grapple, unless you say otherwise", Subject.HOLD),
        OPTION,
        AMOUNT,
        CHARACTER,
        DEFENSE("GM: none, for a target who does not resist"),
        *ROLLING,
        FORCE,
        action="Grapple",
    ),
    command(
        "act",
        "Take any action: move, aim, hide, cast, give First Aid, or improvise",
        TakeAction,
        Option("action", "What you do", Subject.ACTION, required=True),
        TARGET,
        OPTION,
        AMOUNT,
        WEAPON,
        Option("skill", "The skill to roll, where there is a choice", Subject.TEST),
        TN("The TN that the GM sets"),
        CHARACTER,
        DEFENSE,
        AIMED_AT,
        PRECISION,
        *ROLLING,
        FORCE,
    ),
    command(
        "horror",
        "Face one of the Twelve Horrors",
        FaceHorror,
        Option("horror", "By name or number. For several in one incident: 1, 6", Subject.HORROR),
        LEVEL("Shaken, unless you say Impaired, Unstable or Broken"),
        TARGETS("Who faces it. For a GM, the party"),
        Option("badass_armor", "GM: protection that is not on the sheet"),
        Option("new_incident", "GM: count it apart from this scene's earlier horrors"),
        *ROLLING,
    ),
    command(
        "rad",
        "Roll Against Death or Dissolution, or Spell Caster's Fate",
        RollRad,
        CHARACTER,
        Option("table", "The oldest one owed, else Death, unless you say", Subject.RAD_TABLE),
        Option("ruling", "GM: waive the roll, or give a reprieve after a 1 to 4"),
        DICE,
        *TELLING,
    ),
    command("undo", "Take back the latest command that changed something", Undo),
)
