from pathlib import Path

import pytest

from bot import config

pytestmark = pytest.mark.usefixtures("kingsmark")
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pasted", ["a.b.c", ' "a.b.c" ', "Bot a.b.c"])
def test_env_is_read_however_it_was_saved(encoding, pasted):
    Path(".env").write_bytes(f"DISCORD_TOKEN={pasted}\r\n".encode(encoding))
    assert config.load().require_token() == "a.b.c"


def test_the_environment_wins_over_the_file(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=a.b.c\nKINGSMARK_DATABASE=file.db\n")
    monkeypatch.setenv("KINGSMARK_DATABASE", "environment.db")
    assert (config.load().database, config.load().token) == (Path("environment.db"), "a.b.c")


def test_the_example_left_unedited_has_no_token():
    Path(".env").write_bytes(EXAMPLE.read_bytes())
    with pytest.raises(config.ConfigError, match="No Discord token"):
        config.load().require_token()


def test_a_mangled_token_is_refused_without_being_shown(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "“secret”")
    with pytest.raises(config.ConfigError, match="Paste it again") as raised:
        config.load().require_token()
    assert "secret" not in f"{raised.value} {config.load()!r}"


def test_the_example_left_unedited_has_nightly_backups():
    Path(".env").write_bytes(EXAMPLE.read_bytes())
    assert config.load().backups == (Path("backups"), 7)


@pytest.mark.parametrize(
    ("setting", "folder"),
    [("", "data/backups"), ("' '", "data/backups"), ("on", "data/backups"), ("copies", "copies")],
)
def test_backups_are_beside_the_database_unless_a_folder_is_named(setting, folder):
    Path(".env").write_text(f"KINGSMARK_DATABASE=data/k.db\nKINGSMARK_BACKUPS={setting}\n")
    assert config.load().backups == (Path(folder), 7)


@pytest.mark.parametrize("word", ["off", "OFF", "no", "false", "none", "0"])
def test_backups_are_turned_off_by_a_word(monkeypatch, word):
    monkeypatch.setenv("KINGSMARK_BACKUPS", word)
    assert config.load().backups is None


def test_the_containers_volume_is_not_named_for_the_folder():
    assert "\n  data:\n    name: kingsmark-data" in EXAMPLE.with_name("compose.yaml").read_text()


@pytest.mark.parametrize("kept", ["0", "-1", "a week", "2.5"])
def test_a_count_of_backups_that_is_no_count_is_refused(monkeypatch, kept):
    monkeypatch.setenv("KINGSMARK_BACKUPS_KEPT", kept)
    with pytest.raises(config.ConfigError, match="from 1 to 9999"):
        config.load()
