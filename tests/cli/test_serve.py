"""`kingsmark` itself, with discord.py pointed at loopback."""

import asyncio
import logging
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlparse

import discord
import pytest
import yarl

from bot.app import RIGHTS, Kingsmark
from bot.cli.failure import Status
from bot.store import placement
from bot.store.migrate import migrate
from tests.cli import loopback
from tests.store.archery import query

TOKEN = "not.a.real-token"
ON_LOOPBACK = """
import sys, discord, yarl, bot.cli
discord.http.Route.BASE = sys.argv[1]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1])
sys.exit(bot.cli.main([]))
"""


@pytest.fixture(autouse=True)
def server(kingsmark, monkeypatch):
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    with loopback.serving() as fake:
        monkeypatch.setattr(discord.http.Route, "BASE", fake.url)
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(fake.url))
        yield fake


def assert_short_failure(ran, status, advice):
    assert ran.status == status
    assert advice in ran.text
    assert "Traceback" not in ran.text
    assert TOKEN not in ran.text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to send")
def test_the_bot_starts_from_env_and_stops_cleanly_on_sigterm(server, tmp_path, kingsmark):
    command = [sys.executable, "-c", ON_LOOPBACK, server.url]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as bot:
        try:
            assert server.identified.wait(60)
            second = kingsmark()
            bot.terminate()
            printed, logged = bot.communicate(timeout=60)
        finally:
            bot.kill()
    assert bot.returncode == Status.OK
    assert server.hung_up.wait(60)
    assert server.farewell == 1000
    left = {file.name for file in tmp_path.iterdir()} - {"kingsmark.db.lock"}
    assert left == {".env", "backups", "kingsmark.db"}
    assert len(list(tmp_path.glob("backups/*.nightly.bak"))) == 1
    assert second.status == Status.TRY_LATER
    assert "a bot is running" in second.text
    assert f"PUT applications/{loopback.APPLICATION}/commands" in server.calls
    assert "GET gateway/bot" in server.calls, "Discord chooses the shard count"
    assert server.identity["intents"] == discord.Intents(guilds=True).value
    link = parse_qs(urlparse(printed.split()[-1]).query)
    assert link == {
        "client_id": [str(loopback.APPLICATION)],
        "scope": ["bot applications.commands"],
        "permissions": [str(RIGHTS.value)],
    }
    assert not [bad for bad in (TOKEN, "WARNING", "ERROR", "Traceback") if bad in logged], logged


def test_ctrl_c_stops_it_cleanly_where_the_loop_takes_no_signal_handlers(kingsmark, monkeypatch):
    def as_on_windows(*_):
        raise NotImplementedError

    async def interrupted(*_):
        signal.raise_signal(signal.SIGINT)
        await asyncio.Event().wait()

    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", as_on_windows)
    monkeypatch.setattr(Kingsmark, "connect", interrupted)
    try:
        assert kingsmark().status == Status.OK
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    assert not Path("kingsmark.db-wal").exists()


def test_another_applications_token_is_refused_until_it_is_adopted(kingsmark, server, monkeypatch):
    async def stop_at_once(*_):
        pass

    monkeypatch.setattr(Kingsmark, "connect", stop_at_once)
    migrate(Path("kingsmark.db"))
    assert kingsmark("adopt", 1234).status == Status.OK
    assert_short_failure(kingsmark(), Status.MISCONFIGURED, "kingsmark adopt 4242")
    assert not [call for call in server.calls if "commands" in call]
    assert kingsmark("adopt", loopback.APPLICATION).status == Status.OK
    assert kingsmark().status == Status.OK


def test_an_application_whose_commands_go_elsewhere_is_refused(kingsmark, server):
    server.application["interactions_endpoint_url"] = "https://example.invalid/"
    assert_short_failure(kingsmark(), Status.MISCONFIGURED, "Interactions Endpoint URL")


def test_a_database_on_a_network_share_is_refused(kingsmark, server, tmp_path, monkeypatch):
    Path("mounts").write_text(f"disk / ext4 rw 0 0\nnas:/ {tmp_path}/my\\040nas nfs4 rw 0 0\n")
    monkeypatch.setattr(placement, "_MOUNTS", Path("mounts"))
    assert "ok       Database" in kingsmark("doctor").text
    monkeypatch.setenv("KINGSMARK_DATABASE", "my nas/kingsmark.db")
    assert_short_failure(kingsmark(), Status.MISCONFIGURED, "network share")
    assert not server.calls


def test_a_missing_token_says_where_to_get_one(kingsmark, server):
    Path(".env").unlink()
    assert_short_failure(kingsmark(), Status.MISCONFIGURED, "In a file named .env")
    assert not server.calls


def test_a_rejected_token_says_how_to_reset_it(kingsmark, server):
    server.status = 401
    assert_short_failure(kingsmark(), Status.MISCONFIGURED, "Reset Token")


@pytest.mark.parametrize("status", [403, 429, 503])
def test_an_outage_is_worth_trying_again(kingsmark, server, status):
    server.status = status
    assert_short_failure(kingsmark(), Status.TRY_LATER, f"status {status}")


def test_no_network_is_worth_trying_again(kingsmark, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert_short_failure(kingsmark(), Status.TRY_LATER, "Cannot reach Discord")


def test_a_newer_database_is_refused_before_a_login_is_spent(kingsmark, server):
    migrate(Path("kingsmark.db"))
    query("kingsmark.db", "PRAGMA user_version = 999")
    assert_short_failure(kingsmark(), Status.MISCONFIGURED, "newer version")
    assert not server.calls


@pytest.mark.parametrize(
    ("path", "advice"),
    [(".env", "not a SQLite database"), (".", "cannot be a file"), (".env/x", "cannot be a file")],
)
def test_an_unusable_database_path_is_explained(kingsmark, monkeypatch, path, advice):
    monkeypatch.setenv("KINGSMARK_DATABASE", path)
    assert_short_failure(kingsmark(), Status.MISCONFIGURED, advice)


def test_the_token_reaches_no_log_by_message_argument_or_traceback(kingsmark, monkeypatch):
    async def leaky(bot):
        logging.getLogger("discord.http").warning("Sent %r", {"Authorization": bot.http.token})
        raise RuntimeError("Outer") from ValueError(bot.http.token)

    monkeypatch.setattr(Kingsmark, "connect", leaky)
    ran = kingsmark()
    assert ran.status == Status.FAILED
    assert "Sent {'Authorization': '[token]'}" in ran.text
    assert "ValueError: [token]" in ran.text
    assert TOKEN not in ran.text
