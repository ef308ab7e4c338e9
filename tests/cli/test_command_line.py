from importlib.metadata import version

import pytest

import bot.cli.demo
import bot.demo
from bot.cli.failure import Status


def test_version(kingsmark):
    assert kingsmark("--version") == (Status.OK, f"kingsmark {version('kingsmark')}\n")


def test_the_demo_is_given_its_port(kingsmark, monkeypatch):
    ports = []
    monkeypatch.setattr(bot.demo, "run", ports.append)
    kingsmark("demo")
    kingsmark("demo", "--port", 8123)
    assert ports == [None, 8123]


@pytest.mark.parametrize("port", ["65536", "-1", "http"])
def test_a_port_must_be_one(kingsmark, capsys, port):
    with pytest.raises(SystemExit):
        kingsmark("demo", "--port", port)
    assert "up to 65535" in capsys.readouterr().err


def test_the_demo_without_its_extra_says_how_to_install_it(kingsmark, monkeypatch):
    monkeypatch.setattr(bot.cli.demo, "find_spec", lambda _: None)
    ran = kingsmark("demo")
    assert ran.status == Status.MISCONFIGURED
    assert 'pip install ".[demo]"' in ran.text
