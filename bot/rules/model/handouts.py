"""What a GM has given the players to keep."""

from hashlib import blake2b
from typing import Annotated

from pydantic import Field, PlainSerializer

from bot.rules.model import limits
from bot.rules.model.vocabulary import Document, Name

MediaKey = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
"""The digest of a picture or a long text, which is stored apart from whatever refers to it."""
# It is written as text, because many tools round a number as long as a Discord id.
_User = Annotated[int, Field(ge=1, lt=2**63), PlainSerializer(str, when_used="json")]


def key_of(content: bytes) -> str:
    return blake2b(content, digest_size=16).hexdigest()


class Handout(Document):
    title: Name
    text: MediaKey | None = None
    picture: MediaKey | None = None
    to: list[_User] = Field(default=[], max_length=limits.HANDOUT_READERS)
    """The players who have it. It is theirs, and outlasts their characters."""
    for_all: bool = False

    @property
    def key(self) -> str:
        """The same for the same title and contents, whoever has it and in whichever campaign."""
        return key_of(f"{self.title}\n{self.text}\n{self.picture}".encode())

    def is_for(self, user: int | None) -> bool:
        return self.for_all or user in self.to
