"""/chase."""

from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.act import TakeAction
from bot.usecases.autocomplete import Subject
from bot.usecases.chase import (
    DeclarePace,
    DropLoad,
    EndChase,
    FaceHazard,
    FinishRound,
    Follow,
    GiveUp,
    JoinChase,
    SetMount,
    ShowChase,
    StartChase,
)
from cogs.common import CHARACTER, DICE, FORCE, ROLLING, TARGETS, TN

PURSUERS = Option("pursuers", "A name, a list, a group or party", Subject.TARGETS)
GAP = Option("gap", "Yards behind the quarry. 10, unless you say")
SKILL = Option("skill", "The skill to roll", Subject.TEST)


class ChaseCog(commands.Cog, name="chase"):
    chase = group(
        "chase",
        "Chase Scenes",
        command(
            "start",
            "GM: begin a chase, here or in a new thread",
            StartChase,
            Option("quarry", "Who flees", Subject.ANYONE),
            PURSUERS("Who follows. The other side, unless you say"),
            GAP,
            Option("terrain", "It sets the Visibility Distance", Subject.TERRAIN),
            Option("visibility", "The Visibility Distance in yards, in place of the terrain's"),
            DICE,
        ),
        command("join", "GM: add pursuers, or set their gap", JoinChase, PURSUERS, GAP),
        command(
            "follow",
            "Turn after another quarry",
            Follow,
            Option("quarry", "Whom to follow", Subject.ANYONE),
            CHARACTER,
        ),
        command(
            "pace",
            "Declare a pace, which is kept until you change it",
            DeclarePace,
            Option("pace", "Stationary, Walk, Double-Time or Sprint", Subject.PACE),
            CHARACTER,
        ),
        command("round", "GM: finish the round, and move everyone", FinishRound, DICE),
        command(
            "hazard",
            "GM: put a hazard in the way",
            FaceHazard,
            TN,
            Option("grade", "What failure costs: 3 yards, a pace, or the round"),
            Option("test", "Infantry Athletics, unless you say", Subject.TEST),
            TARGETS("Every runner, unless you say"),
            *ROLLING,
        ),
        command(
            "shortcut",
            "Risk a shortcut for 3, 6 or 9 yards",
            TakeAction,
            Option("grade", "Modest, dangerous or extraordinary", field="option"),
            TN("The TN that the GM sets"),
            SKILL,
            Option("ap", "The cost that the GM sets", field="amount"),
            CHARACTER,
            *ROLLING,
            FORCE,
            action="Shortcut",
        ),
        command(
            "escape",
            "As the quarry, try to get away for good",
            TakeAction,
            SKILL("Cloak & Dagger, unless you say"),
            TN("The TN that the GM sets"),
            CHARACTER,
            *ROLLING,
            FORCE("GM: complete cover allows it early"),
            action="Disappear from Sight",
        ),
        command(
            "mount",
            "Ride a mount. With no speed, get off it",
            SetMount,
            Option("speed", "The mount's Speed"),
            Option("stamina", "The mount's Stamina"),
            Option("name", "What it is called"),
            CHARACTER,
        ),
        command(
            "drop",
            "Drop a load, to run faster",
            DropLoad,
            Option("pounds", "All of it, unless you say"),
            CHARACTER,
        ),
        command("quit", "Give up the chase", GiveUp, CHARACTER),
        command("show", "Show the chase as a picture", ShowChase),
        command("end", "GM: turn the chase into an ordinary scene", EndChase),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(ChaseCog())
