"""Small site files."""

import json

CELLAR = '''name = "The Cellar"
story = "Smugglers dug it."
light = "dark"
grid = """
###############
#@...#.....#..#
#....+.....+..#
#....#.....#..#
###############
"""

[rooms.Steps]
at = "B2"
light = "dim"
text = "Wet steps."

[rooms.Guardroom]
at = "I3"
gm_note = "They take bribes."
foes = [{ name = "Thug", count = 2 }, { name = "Marta", template = "Captain", at = "K2" }]

[rooms.Vault]
at = "M3"
horror = { horror = "death of the innocent", level = "Impaired" }

[[doors]]
at = "L3"
secret = 9
locked = 8
key = "Iron key"

[[traps]]
at = "D3"
name = "Pit"
find = 7
fall = 15

[[containers]]
at = "N2"
name = "Strongbox"
locked = 10
items = { Gold = 40, sword = 1 }

[[stairs]]
at = "N4"
to = "The Caves"
'''

ROOMS = [(1, -2, 5, 5), (7, -2, 5, 5, True), (3, 4, 1, 2), (2, 7, 3, 3)]
DOORS = [(0, 0, 3), (6, 0, 1), (3, 3, 0), (3, 6, 6), (12, 0, 8)]


def dungeon(rooms=ROOMS, doors=DOORS, columns=((2, -1),), water=((5, 2),), **more):
    """A One Page Dungeon export: a hall, a rotunda east of it, and a secret room to its south."""
    rects = [*rooms, *((x, y, 1, 1) for x, y, _ in doors)]
    export = {
        "version": "1.2.4b",
        "title": "Abbey of the Moth",
        "story": "Long sealed.",
        "rects": [dict(zip(["x", "y", "w", "h", "rotunda"], rect, strict=False)) for rect in rects],
        "doors": [{"x": x, "y": y, "dir": {"x": 1, "y": 0}, "type": kind} for x, y, kind in doors],
        "notes": [{"text": "A key under a stone.", "ref": "1", "pos": {"x": 9.5, "y": 0.5}}],
        "columns": [{"x": x, "y": y} for x, y in columns],
        "water": [{"x": x, "y": y} for x, y in water],
    }
    return json.dumps(export | more).encode()
