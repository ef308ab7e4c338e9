"""A use case as data. A slash command builds one, and a button stores one."""

import re
from collections.abc import Awaitable, Callable
from enum import Enum, StrEnum, auto
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from bot.context.context import Context
from bot.context.posts import Posts
from bot.context.unit_of_work import UnitOfWork
from bot.rules.model import limits
from bot.rules.model.order import Circumstances
from bot.rules.model.situations import SITUATIONS
from bot.rules.model.vocabulary import Note
from bot.store.offer import Offerable
from bot.text.names import tidy

Text = Annotated[str, Field(max_length=limits.TEXT)]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER)]
Yards = Annotated[int, Field(ge=0, le=100_000)]


_OLD_IDS = re.compile(r"#[0-9]{1,12}(,#[0-9]{1,12})*")
TYPED = {"typed": True}
"""The validation context of a request that a person has typed."""


def _from_format_1(value: object, info: ValidationInfo) -> object:
    """Its buttons wrote ids as text: "#12", or "#12,#13". People mean a name's number by that."""
    if info.context == TYPED or not (isinstance(value, str) and _OLD_IDS.fullmatch(value)):
        return value
    ids = [int(part.removeprefix("#")) for part in value.split(",")]
    return ids if len(ids) > 1 else ids[0]


Who = Annotated[Text | int, BeforeValidator(_from_format_1)]
"""A character: as someone typed it, or by id from one request to another."""
Whom = Annotated[Text | int | list[int], BeforeValidator(_from_format_1)]
"""Any number of them."""


class Voice(StrEnum):
    """Who hears of a command that is not secret."""

    PUBLIC = "public"
    """Posted for everyone. From a GM's DM it waits to be revealed."""
    SCENE = "scene"
    """Posted for everyone, even from a DM, if it concerns a scene."""
    QUIET = "quiet"
    """Answered privately, but in the log."""
    GM = "gm"
    """For the GM alone."""


class Sender(Enum):
    """Who may send a request. A use case checks any rights over one character itself."""

    BOT = auto()
    GM = auto()
    GM_OR_A_PARTY_WITH_NONE = auto()
    """In the thread of a scene that runs itself, any of its players too."""
    PLAYER = auto()
    """Any member, in the campaign's channels. In a DM, only a GM."""
    PLAYER_EVEN_IN_A_DM = auto()
    """There it changes nothing, and leaves no trace."""
    ANYONE = auto()
    """It needs no server."""


class GoodFor(Enum):
    """How long a request stays good once it has been offered as a choice."""

    ALWAYS = auto()
    THE_SCENE = auto()
    THE_TURN = auto()


class Request(Offerable):
    sender: ClassVar[Sender] = Sender.BOT
    """So one that declares nothing is open to no user."""
    writes: ClassVar[bool] = True
    voice: ClassVar[Voice] = Voice.PUBLIC
    good_for: ClassVar[GoodFor] = GoodFor.ALWAYS
    when_archived: ClassVar[bool] = False
    checks_every_record: ClassVar[bool] = False
    """Whether whatever is damaged in the campaign is set aside first."""
    erases: ClassVar[bool] = False
    """Whether it deletes data, so that nothing about its caller may be stored afterward."""
    offers_undo: ClassVar[bool] = False
    continues: ClassVar[bool] = False
    """Whether, as a choice, it is a step of the command that offered it, and undone with it."""

    @field_validator("*", mode="before")
    @classmethod
    def _one_clean_line(cls, value: object) -> object:
        return tidy(value.replace("\n", ", ")) if isinstance(value, str) else value

    async def elsewhere(self, ctx: Context) -> int | None:
        """The campaign that it is about, if the request itself says."""
        return None

    async def run(self, ctx: Context) -> Posts:
        raise NotImplementedError


class Reading(Request):
    """A request that changes nothing, and so never waits for the lock."""

    writes = False
    when_archived = True
    voice = Voice.QUIET


UseCase = Callable[[Context], Awaitable[Posts]]


class Upload(Request):
    """A request that brings a file."""

    most_bytes: ClassVar[int] = limits.SERVER_FILE_BYTES

    content: bytes

    def read(self, work: UnitOfWork) -> UseCase:
        """Parse and check the file, and return what is left to do with it.

        It runs in a worker thread before the write lock is taken, so that no file holds up play.
        """
        raise NotImplementedError


class FormAnswer(Request):
    """A request that a form completes."""

    draft: dict[str, str] = {}
    """What was typed in each box."""


class Concealable(Request):
    note_is_public: ClassVar[bool] = False
    """Whether the note is meant for the players, wherever it was typed."""

    secret: bool = False
    note: Note = ""

    @property
    def own_words(self) -> set[str]:
        """What was typed freely, and may end up on a sheet."""
        return {self.note}


class Rolling(Concealable):
    """The options that mean the same on every test."""

    advantage: Number = 0
    disadvantage: Number = 0
    bonus: Number = 0
    situation: Text = ""
    dice: Text = ""

    @property
    def given(self) -> Circumstances:
        return Circumstances(
            advantage=self.advantage,
            disadvantage=self.disadvantage,
            bonus=self.bonus,
            situation=SITUATIONS.pick_many(self.situation) if self.situation else [],
        )
