"""Settings from the environment, and from a `.env` file in the working directory."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

DEFAULT_DATABASE = "kingsmark.db"
_PLACEHOLDER = "paste-your-token-here"


class ConfigError(Exception):
    """The message says what to change."""


@dataclass(frozen=True)
class Config:
    database: Path
    token: str = field(repr=False)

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
        # Windows editors add a byte order mark, and PowerShell's `>` writes UTF-16.
        utf16 = path.is_file() and path.read_bytes()[:2] in {b"\xff\xfe", b"\xfe\xff"}
        from_file = dotenv_values(path, encoding="utf-16" if utf16 else "utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise ConfigError(f"Cannot read .env: {error}. Save it as UTF-8 text.") from None

    def setting(name: str) -> str:
        return (os.environ.get(name) or from_file.get(name) or "").strip()

    token = setting("DISCORD_TOKEN").removeprefix("Bot ")
    database = Path(setting("KINGSMARK_DATABASE") or DEFAULT_DATABASE).expanduser()
    return Config(database, "" if token == _PLACEHOLDER else token)
