"""The slash commands: a discord.py extension for each, which names a request and its options."""

from cogs import (
    act,
    attack,
    chase,
    gm,
    grapple,
    harm,
    heal,
    horror,
    log,
    npc,
    odds,
    privacy,
    rad,
    roll,
    rules,
    scene,
    setup,
    sheet,
    tables,
    undo,
)
from cogs import help as help_

COGS = (
    roll.RollCog,
    attack.AttackCog,
    grapple.GrappleCog,
    act.ActCog,
    horror.HorrorCog,
    rad.RadCog,
    undo.UndoCog,
    sheet.SheetCog,
    scene.SceneCog,
    chase.ChaseCog,
    harm.HarmCog,
    heal.HealCog,
    npc.NpcCog,
    setup.SetupCog,
    gm.GmCog,
    tables.TablesCog,
    odds.OddsCog,
    rules.RulesCog,
    help_.HelpCog,
    log.LogCog,
    privacy.PrivacyCog,
)
EXTENSIONS = tuple(cog.__module__ for cog in COGS)
COMMANDS = tuple(command for cog in COGS for command in cog().get_app_commands())
