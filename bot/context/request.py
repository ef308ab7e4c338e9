"""A use case as data. A slash command builds one, and a button stores one."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import Field, field_validator

from bot.rules.model import limits
from bot.rules.model.order import Circumstances
from bot.rules.model.situations import SITUATIONS
from bot.rules.model.vocabulary import Document, Note
from bot.text.names import tidy

if TYPE_CHECKING:
    from bot.context.desk import Desk
    from bot.context.views.reports import Report

Text = Annotated[str, Field(max_length=limits.TEXT)]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER)]
Yards = Annotated[int, Field(ge=0, le=100_000)]


class Voice(StrEnum):
    """Who hears of a command that is not secret."""

    TABLE = "table"
    """Posted for everyone. From a GM's DM it waits to be revealed."""
    STAGE = "stage"
    """Posted for everyone, even from a DM, if it concerns a scene."""
    QUIET = "quiet"
    """Answered privately, but in the log."""
    GM = "gm"
    """For the GM alone."""


KINDS: dict[str, type["Request"]] = {}


class Request(Document):
    """Buttons in old messages name these classes and their fields, so neither may be renamed."""

    writes: ClassVar[bool] = True
    gm_only: ClassVar[bool] = False
    voice: ClassVar[Voice] = Voice.TABLE
    anywhere: ClassVar[bool] = False
    """Whether it needs no server, so that anyone may use it in a DM."""
    offers_undo: ClassVar[bool] = False
    continues: ClassVar[bool] = False
    """Whether, as a button, it is a step of the command that offered it, and undone with it."""

    def __init_subclass__(cls, **options: Any) -> None:  # noqa: ANN401
        super().__init_subclass__(**options)
        KINDS[cls.__name__] = cls

    @field_validator("*", mode="before")
    @classmethod
    def _one_clean_line(cls, value: object) -> object:
        return tidy(value.replace("\n", ", ")) if isinstance(value, str) else value

    async def run(self, desk: "Desk") -> "Report | None":
        raise NotImplementedError


class Reading(Request):
    """A request that changes nothing, and so never waits for the lock."""

    writes = False
    voice = Voice.QUIET


class Concealable(Request):
    secret: bool = False
    note: Note = ""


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
