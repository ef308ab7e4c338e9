"""What the monkey types, and how often."""

import re

import cogs

PLAYERS = ("ann", "bob")
GMS = ("gm", "cal")
"""The first manages the server and runs its first campaign. The second runs North."""
TABLE, DEN, NORTH, SPARE = range(4)
"""The channels. Only the first GM sees the den. Campaigns come and go in the spare one."""
COMMANDS = {
    leaf.qualified_name: leaf for top in cogs.COMMANDS for leaf in getattr(top, "commands", [top])
}
WEIGHTS = {
    "attack": 22, "act": 40, "grapple": 12, "scene next": 20, "roll": 5, "undo": 6, "odds": 5,
    "npc add": 6, "scene add": 6, "scene join": 3, "sheet create": 3, "gm effect": 5, "horror": 3,
    "rad": 4, "chase start": 3, "chase round": 3, "chase pace": 2, "heal level": 3, "gm set": 3,
    "scene resume": 3, "scene start": 2, "sheet equip": 3, "npc set": 2, "scene end": 0.6,
    "redo": 2, "move": 10, "scene place": 5, "give": 2, "sheet item": 2, "map start": 1.5,
    "map door": 2, "map show": 0.3, "map end": 0.4, "gm repair": 0.2, "setup": 0.5,
    "scene pause": 0.4, "privacy delete": 0.2, "sheet record": 0.4, "chase show": 0.4,
    "site delete": 0.1, "site create": 0.3, "site reset": 0.3,
}  # fmt: skip
# Each hundred steps dwell on one of these, so that a chase or an illness gets somewhere.
THEMES = (
    (), ("site", "move", "scene mode"), "chase", ("harm", "heal", "scene skip", "rest"),
    ("map", "move", "scene place"), "chase", ("sheet", "give", "party"),
    ("adventure", "say", "recap", "sheet away"), ("npc", "gm"), "tables",
)  # fmt: skip
OFTEN = {"target": 0.8, "targets": 0.4, "character": 0.45, "action": 0.5, "stats": 0.5, "tn": 0.3}
PLAIN_INTEGERS = (0, 1, 1, 2, 2, 3, 3, 4, 5, 8, 10, 12)
EDGE_INTEGERS = (-1, -3, 20, 40, 50, 51, -50, 100, 1000, -1000, 1001, 2**53 - 1, -(2**53) + 1)
EDGE_TEXTS = (
    "x" * 60, "y" * 61, "*_" * 30, "z " * 150, "w" * 4000, "none", "all", "party", "everyone",
    "enemies", "#1", "#999", "@everyone", "<@1>", "`|~\\", "🐉🐉", "李雷", "ß İ ǆ", "\u202ea\u200b",
    "\x021\x1fA\x03", "0", "-1", "٣", "²", "1e9", ",", ", ,", "=1+1", "{0}%s", "a\nb", ".", "'\"",
)  # fmt: skip
TEXTS = {
    "name": ("Kael", "Brom", "Mira", "Door", "Sword", "Spark", "Ulf", "Goblin", "Pike"),
    "stats": (
        "ppp 1, armed combat 2, sword, gambeson", "archery 3, bow, speed 2", "reflexes +2, favor 3",
        "ppp 50, armed combat 50, stamina 50, speed 50", "ppp -50, speed -50, mpp -50", "load 900",
        "spp 3, mpp 2, knife, whip", "mail hauberk, shield, crossbow, spear",
    ),
    "dice": ("12 5 7", "1", "1 1 1 1", "12 12 12 3 1 7", "11 2 1", "2 11", "6 6 6 6 6 6", "13"),
    "test": ("2d6+3", "100d1000", "mpp + c&d", "stamina"),
    "boxes": ("0 0 0 1 0 0 1 0 0 1 1 1", "9 " * 12), "faces": ("1-5", "12", "1-12", "5-8"),
    "covers": ("torso", "7, 8", "head, torso"), "ratings": ("blades 2, projectiles 1", "blades 9"),
    "traits": ("knife", "axe", "whip", "crossbow", "explosive", "shuriken, nunchaku"),
    "side": ("party", "enemies", "Guild"), "group": ("Pack", "none", "Band"),
    "prism": ("physical", "mental", "attribute"), "encounter": ("Ambush", "Later"),
    "physical_thresholds": ("default", "1 " * 12), "mental_thresholds": ("default", "0 " * 12),
    "cost": ("0.2", "1"), "grade": ("modest", "dangerous", "extraordinary"),
    "at": ("C3", "D3", "G8", "B2:D4", "H5", "Kael", "Guard 1", "the ridge"), "spot": ("the ridge",),
    "to": ("away", "C3", "E3", "G8", "Kael", "the ridge", "party store"), "ranges": ("10 20 40",),
    "grid": ("########## #..#..~v.# #.@+..=!.# #..#..::.# ##########", "@...! ..o.. .....", "#"),
    "effect": ("Prone", "push 10, damage"), "effects": ("damage, push 10", "disarm, self Prone"),
    "on_failure": ("self Prone", "say Ha"), "needs": ("not Grappled", "target Prone", "item Pike"),
    "against": ("defense", "discipline +1"), "to_name": PLAYERS, "player_name": PLAYERS,
}  # fmt: skip
# Options that name an existing character. Anywhere else, a secret name would be the GM's own words.
NAMING = {"character", "target", "targets", "by", "against", "assist", "quarry", "pursuers",
          "fighters", "copy_of"}  # fmt: skip
SECRET = re.compile(r"Qhid[a-z]{3}|QGMNOTE|QSECRETNOTE|QDENNOTE")
SITE = '''name = "Keep"
light = "dim"
grid = """
################
#@..#....+...#.#
#...+....#...+.#
##+###.#########
#...#..~~..#####
#...+......#####
################
"""
foes = [
    { name = "Thug", at = ["G2", "H3"] },
    { name = "Wolf", at = "C6" },
    { name = "Goblin", at = ["L2", "K6"] },
    { name = "Qhidzzz", template = "Captain", at = "O2" },
]
doors = [{ at = "J2", locked = 6, key = "Key" }, { at = "N3", secret = 8 }]
traps = [{ at = "D3", find = 5, fall = 10 }, { at = "G5", wound = "minor", poison = "Henbane" }]
containers = [
    { at = "I3", locked = 5, items = { Gold = 9, Key = 1, Sword = 1 } },
    { at = "B5", secret = 6, items = { Torch = 4 } },
]
stairs = [{ at = "M2", to = "Keep", arrive = "B2" }, { at = "B3" }]
[rooms.Yard]
at = "G2"
text = "Rain."
light = "good"
gm_note = "QGMNOTE"
horror = "Loss of Faith"
'''
ADVENTURE = ["slash", PLAYERS[0], TABLE, "adventure", {}]
VISIT = ["slash", "gm", TABLE, "scene start", {"site": "Keep"}]
OPENING = [
    ["slash", "gm", TABLE, "setup", {"gm": {"user": "gm"}}],
    ["slash", "gm", NORTH, "campaign create", {"name": "North", "gm": {"user": "cal"}}],
    ["slash", "gm", SPARE, "campaign create", {"name": "Spare"}],
    ["slash", "gm", None, "gm table", {"server": "Tavern"}],
    ["slash", "ann", TABLE, "sheet create", {"name": "Kael", "hero": "Soldier"}],
    ["slash", "bob", TABLE, "sheet create", {"name": "Brom", "hero": "Wrestler"}],
    ["slash", "ann", NORTH, "sheet create", {"name": "Kael", "hero": "Archer"}],
    ["slash", "gm", TABLE, "scene start", {"name": "Bridge", "fighters": "party"}],
    ["slash", "gm", 4, "npc add", {"name": "Guard", "count": 2}],
    ["slash", "gm", 4, "npc add", {"name": "Qhidaaa", "template": "Captain", "hidden": True}],
    ["slash", "gm", 4, "scene next", {}],
    ["slash", "cal", NORTH, "scene start", {"name": "Pass", "fighters": "party"}],
    ["slash", "cal", 5, "npc add", {"name": "Wolf", "count": 2}],
    ["slash", "cal", 5, "scene next", {}],
    ["slash", "gm", None, "site create", {"file": {"file": "keep.toml", "text": SITE}}],
]
