"""The rows of a table in text: CSV with any delimiter, Markdown, or columns lined up by spaces."""

import csv
import io
import re

from bot.text.refusal import Refusal

ALIGNED = "  "
DELIMITERS = (",", ";", "\t", "|", ALIGNED)
_RULE = re.compile(r"[-=:|+ ]*+")


def read(text: str, delimiter: str) -> list[list[str]]:
    if delimiter == ALIGNED:
        return [re.split(" {2,}", line.strip()) for line in _without_rules(text).split("\n")]
    if delimiter == "|":
        text = re.sub(r"\*\*|__|`|\[\[|\]\]|\]\([^()|\n]*+\)", "", _without_rules(text))
        text = re.sub(r"<br ?/?>", ", ", re.sub(r"(?<=\| )\[(?=[^\[\]|]*+\|)", "", text))
    escape = "\\" if delimiter == "|" else None
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, escapechar=escape
    )
    try:
        return list(reader)
    except csv.Error as error:
        raise Refusal(f"Row {reader.line_num} cannot be read: {error}. Check its quotes.") from None


def _without_rules(text: str) -> str:
    return "\n".join("" if _RULE.fullmatch(line) else line for line in text.split("\n"))
