import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import server_json, tables_toml, uploads
from bot.rules.model import limits
from bot.rules.model.sheet import Sheet
from bot.text.refusal import Refusal
from tests.formats.heavy import HEAVY
from tests.formats.saved import however_saved, quickly, shapes
from tests.tools import fuzz

REFERENCE = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8")
READERS = {name: fuzz.READERS[name] for name in ("sheet", "roster", "tables", "server")}


@however_saved
def test_text_is_the_same_however_it_was_saved(save):
    assert uploads.decode(save("Éowyn of\nRohan")).strip() == "Éowyn of\nRohan"


def test_valid_utf_8_is_never_taken_for_windows_1252():
    text = "My cast;;;\n\nNAME;side;Gear;Speed\nÉowyn;Party;Sword, Gambeson;+2\n;;;\nGrub;;Club;−1"
    assert uploads.decode(text.encode()) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \r\n", "empty"),
        ("{}".encode("utf-16-be"), "Save it as UTF-8"),
        (b"PK\x03\x04", "workbook"),
        (b"x" * (limits.FILE_BYTES + 1), "the limit is"),
        (b'```json\n{"name": "Kael",}\n```', "line 2, column 1[67]"),
        (b'{"name": "A", "name": "B"}', "appears twice"),
        (b'{"name": "A", "name ": "B"}', "appears twice"),
        (b"[" * 100_000, "nested"),
        (b'{"tab": ' + b"9" * 5000 + b"}", "too long"),
        (b"[]", "one JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        uploads.read_json(uploads.decode(content))


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
@quickly
@given(
    start=st.sampled_from([b"", b"{", b'{"name":', b"Name,Speed\n", b"[rad]\n", b"\xff\xfe"]),
    rest=st.binary(max_size=40),
)
def test_any_bytes_give_a_result_or_a_refusal(read, start, rest):
    with suppress(Refusal):
        assert read(start + rest) is not None


@quickly
@given(
    key=st.sampled_from(list(server_json.ServerFile.model_fields)),
    value=shapes("sheet", "name", "player", "side", "weapons", "rad", "replaced", "plain_text"),
)
def test_any_server_shape_gives_a_result_or_a_refusal(key, value):
    with suppress(Refusal):
        server, _, _ = server_json.read_server(json.dumps({"characters": [], key: value}))
        assert tables_toml.write(server.tables)


@pytest.mark.parametrize(
    ("language", "reader"),
    [("json", "sheet"), ("csv", "roster"), ("markdown", "roster"), ("toml", "tables")],
)
def test_the_examples_in_the_reference_can_be_read(language, reader):
    example = re.search(f"```{language}\n.*?```", REFERENCE, re.DOTALL)[0]
    assert READERS[reader](example.encode())


@pytest.mark.parametrize("model", [Sheet, server_json.ServerFile])
def test_the_reference_names_every_key(model):
    schema = model.model_json_schema()
    by_hand = schema["$defs"]
    if model is not Sheet:  # Play in progress is only ever written by an export.
        by_hand = {name: by_hand[name] for name in ("HouseRules", "Member")}
    parts = [schema, *by_hand.values()]
    keys = {key for part in parts for key in part.get("properties", ())}
    assert {key for key in keys if f"`{key}`" not in REFERENCE} == set()


@pytest.mark.parametrize(("reader", "content", "limit"), HEAVY.values(), ids=HEAVY)
def test_a_heavy_file_is_stopped_by_a_stated_limit(reader, content, limit):
    assert len(content) <= limits.FILE_BYTES
    with pytest.raises(Refusal, match=limit):
        READERS[reader](content)


def test_a_spreadsheets_million_empty_rows_are_no_fault():
    assert READERS["roster"](b"Name,PPP\nGrub,1" + b"\n" * 999_000)[0].name == "Grub"


@pytest.mark.parametrize("reader", fuzz.READERS)
def test_mangled_files_give_a_result_or_a_refusal(reader):
    rng = random.Random(reader)
    outcomes = {fuzz.attempt(reader, fuzz.mangled(reader, rng)) for _ in range(300)}
    assert outcomes == {"read", "refused"}
