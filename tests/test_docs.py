import importlib
import re
import runpy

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


API = (DOCS / "python.md").read_text("utf-8")


def test_every_supported_name_can_be_imported():
    rows = re.findall(r"^\| `([\w.]+)` \| (`.*?`) \|", API, re.MULTILINE)
    assert len(rows) > 30
    for module, names in rows:
        assert set(re.findall(r"\w+", names)) <= set(dir(importlib.import_module(module)))


@pytest.mark.parametrize(("number", "printed"), [(0, "Threw("), (1, "Rolled(")])
def test_the_python_examples_run(number, printed, tmp_path, monkeypatch, capsys):
    script = tmp_path / "example.py"
    script.write_text(re.findall(r"```python\n(.*?)```", API, re.DOTALL)[number], "utf-8")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(script))
    assert printed in capsys.readouterr().out
