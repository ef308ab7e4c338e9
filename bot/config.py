"""Settings from the environment, and from a `.env` file in the working directory."""

import io
import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.formats.uploads import text_of
from bot.store.backups import Rotation

DEFAULT_DATABASE = "kingsmark.db"
_BACKUPS_FOLDER = "backups"
_BACKUPS_KEPT = 7
_OFF = {"off", "no", "none", "false", "0"}
_ON = {"", "on", "yes", "true", "1"}
_PLACEHOLDER = "paste-your-token-here"


class ConfigError(Exception):
    """The message says what to change."""


@dataclass(frozen=True)
class Config:
    database: Path
    token: str = field(repr=False)
    backups: Rotation | None
    """None if the host has turned them off."""

    def require_token(self) -> str:
        if not self.token:
            raise ConfigError(
                "No Discord token is set. In a file named .env (see .env.example), set "
                "DISCORD_TOKEN to the token from "
                "https://discord.com/developers/applications (Bot, then Reset Token).\n"
                "To try the bot without one, run: kingsmark demo"
            )
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise ConfigError(
                "DISCORD_TOKEN holds a space or a character that no token has. Paste it again."
            )
        return self.token


def load() -> Config:
    """The environment wins over the file."""
    path = Path(".env")
    try:
        text = text_of(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise ConfigError(f"Cannot read .env: {error}. Check its permissions.") from None
    if text is None or "\0" in text:
        raise ConfigError("Cannot read .env. Save it as UTF-8 text.")
    from_file = dotenv_values(stream=io.StringIO(text, newline=None))

    def setting(name: str) -> str:
        return (os.environ.get(name) or from_file.get(name) or "").strip()

    token = setting("DISCORD_TOKEN").removeprefix("Bot ")
    database = Path(setting("KINGSMARK_DATABASE") or DEFAULT_DATABASE).expanduser()
    backups = _rotation(database, setting("KINGSMARK_BACKUPS"), setting("KINGSMARK_BACKUPS_KEPT"))
    return Config(database, "" if token == _PLACEHOLDER else token, backups)


def _rotation(database: Path, folder: str, kept: str) -> Rotation | None:
    kept = kept or str(_BACKUPS_KEPT)
    if not (kept.isdecimal() and len(kept) <= 4 and int(kept)):
        raise ConfigError(
            "KINGSMARK_BACKUPS_KEPT must be a number from 1 to 9999. Correct it, or to make no "
            "backups, set KINGSMARK_BACKUPS=off."
        )
    if folder.lower() in _OFF:
        return None
    if folder.lower() in _ON:
        return Rotation(database.parent / _BACKUPS_FOLDER, int(kept))
    return Rotation(Path(folder).expanduser(), int(kept))
