import re

import pytest

import cogs
from tests.tools.manual import DOCS, PAGES, leaves

MARKDOWN = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize("name", PAGES)
def test_generated_pages_are_up_to_date(name):
    assert (DOCS / name).read_text("utf-8") == PAGES[name](), "run: python -m tests.tools.manual"


@pytest.mark.parametrize("page", MARKDOWN, ids=lambda page: page.name)
def test_every_link_and_command_in_the_docs_exists(page):
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    options = {c.qualified_name: {p.name for p in c.parameters} for c in leaves(cogs.COMMANDS)}
    families = {family.name for family in cogs.COMMANDS}
    for example in re.findall(r"`/(\w+(?: [^`]*)?)`", text):
        words = example.split()
        command = next((name for name in (" ".join(words[:2]), words[0]) if name in options), None)
        assert command or example in families or "/" in example or "…" in example, example
        assert not command or set(re.findall(r" (\w+):", example)) <= options[command], example
