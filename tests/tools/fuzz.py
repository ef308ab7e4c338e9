"""Fuzz a reader for crashes and for time: `python -m tests.tools.fuzz roster -max_total_time=60`.

It needs the `fuzz` dependency group. The tests run a short seeded stretch without it.
"""

import sys
import tempfile
import time
from pathlib import Path

from bot.formats import (
    dice_notation,
    map_files,
    roster,
    server_json,
    sheet_json,
    site_files,
    statline,
    tables_toml,
    uploads,
)
from bot.rules.model.tables import stock_tables
from bot.text.refusal import Refusal
from tests.formats.maps import picture, universal_vtt
from tests.formats.sites import CELLAR, dungeon
from tests.formats.workbooks import ods, xlsx

_FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-2"
_ROWS = [["Name", "Str", "Gear"], ["Grub", 1, "Club"]]
_GROWN_TO = 40_000
_SLOW = 1.0


def _typed(content):
    return content[:4000].decode(errors="replace")


def _dice(content):
    return dice_notation.parse_test(_typed(content), stock_tables().stats) or True


READERS = {
    "sheet": lambda content: sheet_json.read(content, stock_tables()),
    "roster": lambda content: roster.read(content, stock_tables()),
    "tables": tables_toml.read,
    "server": lambda content: server_json.read_server(uploads.decode(content)),
    "statline": lambda content: statline.parse(_typed(content), stock_tables(), "Grub"),
    "dice": _dice,
    "map": lambda content: map_files.read(content, 2),
    "site": lambda content: site_files.read(content, stock_tables(), "Cellar"),
    "dungeon": lambda content: site_files.read(content, stock_tables(), "Abbey"),
}
SEEDS = {
    "sheet": [b'{"name": "Kael", "skills": {"archery": "+2"}, "weapons": [{"name": "Bow"}]}'],
    "roster": [
        b'Title\nName,Count,Str,Gear,Level\nBANDITS,,,,\nGrub,2,(1),"Club, rope (50 ft)",3\n',
        b"| | Grub | Mira |\n|-|-|-|\n| PPP | 1 | 2 |\n| Skills | Archery 2 | - |\n",
        b"# Grub\n*A thug*\n- Strength (+2), 1 Agility\n| STR | DEX |\n| 2 | 1 |\nGear: Bow x2\n",
        xlsx(Cast=_ROWS),
        ods(_ROWS),
    ],
    "tables": [b'[numbers]\nundefended_tn = 5\n[weapons]\nSword = { damage = "severe" }\n'],
    "server": [
        b'{"characters": [{"sheet": {"name": "A"}}]}',
        (_FIXTURES / "server.json").read_bytes(),
    ],
    "statline": [b"Grub the Raider Skills: Armed Combat Skill (+3), +2 str. Gear: club, 2 ropes"],
    "dice": [b"2d12!kh1 + 1d4 +-2 # attack", b"d12 mpp + archery+2", b"2d20 keep best 1 to hit"],
    "map": [
        b"floor: wood\n#####\n#@+!#\n#####",
        picture((8, 4)),
        universal_vtt((2, 1), walls=[[(1, 0), (1, 1)]], image=picture((8, 4), "WEBP")),
    ],
    "site": [CELLAR.encode(), b"grid = '@.$..'\nfoes = [{ name = 'Rat', count = 2, at = 'E1' }]"],
    "dungeon": [dungeon()],
}


def attempt(reader, content):
    try:
        READERS[reader](content)
    except Refusal:
        return "refused"
    return "read"


def mangled(reader, rng):
    content = bytearray(rng.choice(SEEDS[reader]))
    for _ in range(rng.randint(1, 3)):
        at, source = rng.randrange(len(content)), rng.randrange(len(content))
        pieces = [b"", content[source : source + 8], bytes([rng.choice(b'-+,:|(#"\n 9\xff')])]
        content[at : at + rng.randint(0, 2)] = rng.choice(pieces)
    return bytes(content)


def _crash_or_stall(reader, content):
    """Repeating a stretch of the input shows up any time that grows faster than its length."""
    attempt(reader, content)
    if not content or sum(content) % 16:
        return
    start = content[0] * len(content) // 256
    piece = content[start : start + 1 + content[-1] % 8]
    began = time.process_time()
    attempt(reader, content[:start] + piece * (_GROWN_TO // len(piece)) + content[start:])
    assert time.process_time() - began < _SLOW, f"slow when {piece!r} at {start} is repeated"


def main():
    import atheris  # noqa: PLC0415

    reader = sys.argv.pop(1)
    for name, module in list(sys.modules.items()):
        if name.startswith("bot.formats"):
            for thing in list(vars(module).values()):
                for function in [*vars(thing).values()] if isinstance(thing, type) else [thing]:
                    if hasattr(function, "__code__") and function.__module__ == name:
                        atheris.instrument_func(function)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[reader]):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], lambda content: _crash_or_stall(reader, content))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
