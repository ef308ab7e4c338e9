import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from mypy import api

from bot.rules.model import events as ev
from bot.text.mentions import mention
from bot.views import secrecy
from bot.views.journal_entry import Heard, Veil


@dataclass(kw_only=True)
class Confessed(ev.Happening):
    text: str


@pytest.mark.parametrize("heard", Heard)
@pytest.mark.parametrize("veils", [{}, {7: Veil.CLOSED}])
def test_an_event_that_nobody_has_classified_is_hidden_from_players(heard, veils):
    event = Confessed(who=mention(7, "Goblin"), text="has 3 Pain")
    assert secrecy.view([event], veils, heard) == []


def test_a_new_event_fails_mypy_in_secrecy_and_in_cards(tmp_path):
    source = Path(ev.__file__).read_text("utf-8")
    new = "@dataclass(kw_only=True)\nclass Confessed(Happening):\n    pass\n\n\n"
    shadow = tmp_path / "events.py"
    shadow.write_text(
        source.replace("Event = Annotated[", f"{new}Event = Annotated[Confessed |"), "utf-8"
    )
    # Other packages' types play no part in it, and are most of mypy's time.
    quick = ["--no-site-packages", "--ignore-missing-imports", "--config-file=", "--strict"]
    modules = ["-m", "bot.views.secrecy", "-m", "bot.ui.cards.story"]
    shadowed = ["--shadow-file", str(Path(ev.__file__).relative_to(Path.cwd())), str(shadow)]
    report, _, _ = api.run([*quick, f"--cache-dir={tmp_path}", *shadowed, *modules])
    places = re.findall(r'(\w+)\.py:\d+: error: .*"Confessed"; expected "Never"', report)
    assert sorted(places) == ["secrecy", "secrecy", "story"]
