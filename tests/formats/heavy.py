"""Files under 1 MB that would cost much time or memory, each with the limit that stops it."""

from tests.formats.workbooks import ods, xlsx, zipped

HEAVY = {
    "an unclosed string": ("sheet", b'{"name":"A","notes":"' + b'\\"' * 490_000, "not valid JSON"),
    "a long list": ("sheet", b'{"name":"A","owed":[' + b"1," * 490_000 + b"1]}", "50,000 values"),
    "many faults": ("sheet", b'{"name":"A","conditions":[' + b"1," * 40_000 + b"1]}", "entries"),
    "many values": ("server", b'{"characters":[' + b"{}," * 330_000 + b"1]}", "values"),
    "a dotted key": ("tables", b"a." * 490_000 + b"a = 1", "nested"),
    "a quoted dotted key": ("tables", b"[" + b"'a' . \"b\"." * 90_000 + b"a]", "nested"),
    "many sections": ("tables", b"".join(b"[a%d]\n" % n for n in range(100_000)), "lines"),
    "blank lines": ("roster", b"Name,PPP\n" + b"\n" * 999_000 + b"Grub,1", "20,000 lines"),
    "one wide row": ("roster", b"Name,PPP\nGrub" + b",1" * 490_000, "columns"),
    "many cells": ("roster", b"Name,PPP\n" + (b"a" + b",1" * 99 + b"\n") * 4900, "cells"),
    "many rows": (
        "roster",
        b"Name,PPP\n" + b"".join(b"a%d,1\n" % n for n in range(19_000)),
        "1,000 characters",
    ),
    "much gear": (
        "roster",
        b"Name,Gear\n" + b"".join(b"a%d,%b\n" % (n, b"x y; " * 190) for n in range(990)),
        "words",
    ),
    "much prose": ("roster", b"Grub\nStr 1\n" + b"x 1 " * 240_000, "words"),
    "a zip bomb": ("roster", zipped({"content.xml": b" " * 50_000_000}), "once unpacked"),
    "a far cell": ("roster", xlsx(Cast={"A1": "Name", "ZZ99999": 1}), "span more than"),
    "repeated rows": ("roster", ods([["Name", 1]], repeated=900_000), "span more than"),
    "repeated text": ("roster", ods([["x" * 90_000]], repeated=9000), "too much text"),
}
