"""Slash commands, a file for each family. Each names a request and its options, and no more."""

from cogs import chase, gm, guide, harm, npc, play, scene, sheet, tables

COMMANDS = tuple(
    command
    for family in (play, sheet, scene, chase, harm, npc, gm, tables, guide)
    for command in family.COMMANDS
)
