"""/scene."""

from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.dangers import SkipAhead
from bot.usecases.move import Place
from bot.usecases.scene import (
    JoinScene,
    LeaveScene,
    MarkBarrier,
    SetScene,
    SetSituation,
    Shift,
    ShowScene,
    StartScene,
    Surprise,
)
from bot.usecases.scene_end import EndScene
from bot.usecases.scene_next import NextTurn
from cogs.common import CHARACTER, DICE, MAP, ROLLING, SITE, SITUATION, TARGET, TARGETS, TN, YARDS

INITIATIVE = Option("initiative", "GM: a score, in place of the roll")
WHO = Option("character", "A name, a list, a group or party", Subject.TARGETS)


class SceneCog(commands.Cog, name="scene"):
    scene = group(
        "scene",
        "Threads, Initiative and turns",
        command(
            "start",
            "GM: open a scene in a new thread",
            StartScene,
            Option("name", "The thread's name"),
            Option("fighters", "Who is in it from the start, such as party", Subject.TARGETS),
            Option("talk", "Just talk: no Initiative, until you call the first turn"),
            YARDS("How far from the party the other side stands"),
            MAP,
            SITE("Explore a site with the party, from where it last was"),
        ),
        command("join", "Join this scene, and roll Initiative", JoinScene, CHARACTER, DICE),
        command(
            "add",
            "GM: bring characters in",
            JoinScene,
            WHO(required=True),
            INITIATIVE,
            DICE,
        ),
        command("next", "End this turn, and call the next", NextTurn, DICE),
        command(
            "place",
            "GM: say where fighters stand, or name a spot",
            Place,
            TARGET("Who"),
            YARDS("How far from the party, or from what at names"),
            Option("at", "A fighter, a spot or a square such as C3", Subject.PLACE),
            Option("spot", "Name that place, such as: the ridge"),
            Option("engine", "Put a siege engine there, or take one away with none"),
        ),
        command("remove", "Take characters out", LeaveScene, WHO),
        command("show", "Show the tracker in full", ShowScene),
        command(
            "end",
            "GM: close the scene, with a recap",
            EndScene,
            Option("lost", "What stays on the ground for good: a list, or all"),
        ),
        command("pause", "GM: put turns and actions on hold", SetScene, paused=True),
        command("resume", "GM: go on after a pause", SetScene, paused=False),
        command(
            "mode",
            "GM: end the rounds, or suit the scene to play by post",
            SetScene,
            Option("talk", "End the rounds, and go on talking or exploring. False starts them"),
            Option("auto", "Foes take their turns unasked"),
            Option("by_side", "Each side takes its turn together"),
            Option("by_post", "Repost the tracker with each turn"),
            Option("remind_hours", "Remind whoever is up after this many idle hours. 0 is never"),
            Option("pass_hours", "Pass a player's turn after this many idle hours. 0 is never"),
        ),
        command(
            "situation",
            "GM: leave light, wind, range or cover set",
            SetSituation,
            SITUATION("Such as: poor light, wind. Or none, to clear them"),
            TARGET("Set it on these, not on the whole scene"),
        ),
        command(
            "surprise",
            "GM: a group Surprise Test. Whoever fails loses a turn",
            Surprise,
            TARGETS("Who might notice. The party, unless you say"),
            Option("by", "Who is hiding", Subject.ANYONE),
            TN("In place of the hider's total"),
            *ROLLING,
        ),
        command(
            "skip",
            "GM: run a choke or Fatal Bleeding to its end",
            SkipAhead,
            TARGET("The victim"),
            DICE,
        ),
        command("shift", "GM: things have changed, for taunts and for horrors", Shift),
        command(
            "barrier",
            "GM: mark boxes on a door, wall or gate",
            MarkBarrier,
            Option("name", "The barrier"),
            Option("boxes", "How many of its ten. A negative number repairs it"),
        ),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(SceneCog())
