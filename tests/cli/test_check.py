import json
from pathlib import Path

import pytest

from bot.cli.failure import Status
from tests.tavern import KAEL

SHEET = json.dumps(KAEL)
SERVER = json.dumps({"house_rules": {"hotness": True}, "characters": [{"sheet": KAEL}]})
ROSTER = "Name;Speed;Gear\nAda;2;sword\nBo;-1;\n"
TABLES = '[weapons]\nSword = { damage = "severe" }\n'


@pytest.mark.parametrize("named", [True, False], ids=["by its suffix", "by its content"])
@pytest.mark.parametrize(
    ("name", "content", "read"),
    [
        ("a.json", SHEET, ["A sheet", "Kael", "Armed Combat +2", "Weapons: Sword, Bow"]),
        ("a.json", SERVER, ["A server export", "House rules: hotness", "Kael"]),
        ("a.CSV", ROSTER, ["Characters: 2", "Ada", "Speed +2", "Sword", "Speed -1"]),
        ("a.toml", TABLES, ["replace stand-ins: 1", "weapons.Sword", "severe"]),
    ],
)
def test_it_prints_what_it_read(kingsmark, named, name, content, read):
    path = Path(name if named else "download.txt")
    path.write_text(content, "utf-16")
    ran = kingsmark("check", path)
    assert ran.status == Status.OK
    assert [part for part in read if part not in ran.text] == []


def test_it_remarks_on_what_is_kept_but_unknown(kingsmark):
    Path("a.json").write_text('{"name": "Ada", "skills": {"archary": 1}}')
    assert "Did you mean Archery?" in kingsmark("check", "a.json").text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{"name": "Ada",}', "line 1"),
        ("a.json", '{"characters": [{"sheet": {}}]}', "Character 1"),
        ("a.csv", "Name,Speed\nAda,fast\n", "Row 2"),
        ("a.toml", "[wepons]\nx = 1\n", "unknown key"),
        ("a.csv", "", "empty"),
    ],
)
def test_it_prints_the_refusal_that_the_bot_would_give(kingsmark, name, content, cause):
    Path(name).write_text(content)
    ran = kingsmark("check", name)
    assert ran.status == Status.FAILED
    assert cause in ran.text


@pytest.mark.parametrize("path", ["missing.json", "."])
def test_it_says_when_there_is_no_file_to_read(kingsmark, path):
    ran = kingsmark("check", path)
    assert ran.status == Status.FAILED
    assert "Cannot read" in ran.text
