"""Options that mean the same on every command."""

from bot.ui.options import Option
from bot.usecases.autocomplete import Subject

CHARACTER = Option("character", "Who, if not your own character", Subject.ACTOR)
TARGET = Option("target", "A name, a list, a group, party or enemies", Subject.TARGETS)
TARGETS = Option("targets", TARGET.description, Subject.TARGETS)
ADVANTAGE = Option("advantage", "Lowers the TN by this much")
DISADVANTAGE = Option("disadvantage", "Raises the TN by this much")
BONUS = Option("bonus", "Added to the total")
SITUATION = Option("situation", "Named modifiers, such as: wind, partial cover", Subject.SITUATION)
DICE = Option("dice", "Faces rolled by hand, in order: 12 5 7")
NOTE = Option("note", "A few words for the card")
SECRET = Option("secret", "Keep it private until revealed")
FORCE = Option("force", "GM: go past a refusal")
YARDS = Option("yards", "How far from the party they stand")
MAP = Option("map", "A ready-made or saved map", Subject.MAP)
SITE = Option("site", "Which site", Subject.SITE)
PICTURE_SIZE = (
    Option("columns", "For a picture: how many squares across"),
    Option("rows", "For a picture: how many squares down"),
)
TN = Option("tn", "The Target Number")
LEVEL = Option("level", "Minor to Critical, or Shaken to Broken", Subject.LEVEL)
TYPE = Option("type", "The damage type", Subject.TYPE)
LOCATION = Option("location", "The Hit Location", Subject.LOCATION)
FILE = Option("file", "The file", field="content")
WEAPON = Option("weapon", "The last one used, unless you name another or unarmed", Subject.WEAPON)
DEFENSE = Option("defense", "GM: the target's defense, or none", Subject.DEFENSE)
OPTION = Option("option", "The action's variant: see /rules", Subject.OPTION)
AMOUNT = Option("amount", "The number that the action asks for: see /rules")
AIMED_AT = LOCATION("Where it lands. It takes Aim, or the GM")
PRECISION = Option("precision", "After Aim: something smaller than a Hit Location")
PIECE = Option("piece", "The armor or shield", Subject.OWN_ARMOR)

SPAN = (
    Option("months", "Of thirty days"),
    Option("days", "How many days"),
    Option("hours", "How many hours"),
)
ODDS = (ADVANTAGE, DISADVANTAGE, BONUS, SITUATION)
TELLING = (SECRET, NOTE)
ROLLING = (*ODDS, DICE, *TELLING)

WEAPON_STATS = (
    Option("damage", "Its Base Damage Level", Subject.LEVEL),
    TYPE,
    Option("critical_threshold", "Its Critical Threshold"),
    Option("skill", "Armed Combat, unless you say otherwise", Subject.SKILL),
    Option("traits", "knife, axe, shuriken, whip, nunchaku, crossbow, explosive"),
    Option("reloads", "Reload actions between shots"),
    Option("blast_value", "For an explosive"),
    Option("hands", "How many hands it takes"),
    Option("reach", "In feet"),
    Option("ranges", "The yards at which Close, Effective and Long Range end: 40 60 120"),
)
ARMOR_STATS = (
    Option("covers", "Hit Locations, such as: torso, 7, 8 (a shield's as if on the left)"),
    Option("ratings", "Such as: blades 2, projectiles 1"),
    Option("layer", "Foundation, main, additional or shield", Subject.LAYER),
    Option("partial", "Whether it leaves part of a location bare"),
)
