"""The ways in which people save a file, and the shapes that a file could hold."""

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

SAVES = {
    "clean": lambda text: text.encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "no-break spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "copied from a chat": lambda text: f"```text\n{text}\n```\n".encode(),
}
however_saved = pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
quickly = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)


def shapes(*words):
    """Nested data that uses a format's own words, so that it gets past the first check."""
    texts = st.sampled_from(words) | st.text(max_size=5)
    leaves = st.integers(-2, 13) | st.integers() | st.floats() | st.booleans() | texts
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
        max_leaves=6,
    )
