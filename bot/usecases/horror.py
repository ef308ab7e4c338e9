"""/horror, and a character's history with each horror."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Number, Request, Rolling, Sender, Text, Voice, Who, Whom
from bot.rules.harm import horror
from bot.rules.model.vocabulary import LEVELS, Level, Note
from bot.text.refusal import Refusal

Horror = horror.Horror


def horrors_in(text: str) -> list[Horror]:
    """Names hold commas, so a list of them may also be split by semicolons."""
    if ";" in text:
        return list(dict.fromkeys(horror.HORRORS.pick(part.strip()) for part in text.split(";")))
    return horror.HORRORS.pick_many(text)


def threat_rank(text: str) -> int:
    return LEVELS.pick(text).rank if text else Level.SHAKEN.rank


class FaceHorror(Rolling):
    sender = Sender.PLAYER
    offers_undo = True

    horror: Text
    level: Text = ""
    targets: Whom = ""
    badass_armor: Number = 0
    new_incident: bool = False

    async def run(self, ctx: Context) -> None:
        horrors, rank = horrors_in(self.horror), threat_rank(self.level)
        if self.secret or self.badass_armor or self.new_incident:
            ctx.asker.require_gm("That option")
        named = await lookup.subjects(ctx, self.targets or ("party" if ctx.asker.is_gm else ""))
        if not (targets := [target for target in named if target.alive]):
            raise Refusal(f"{named[0]} is {named[0].status}, and beyond fear.")
        ctx.response.in_scene_of(*named)
        ctx.take_dice(self.dice, targets[0])
        horror.face_together(
            ctx.play,
            targets,
            horrors,
            rank,
            self.given,
            new_incident=self.new_incident,
            badass_armor=self.badass_armor,
            note=self.note,
        )


class FaceRoomsHorror(FaceHorror):
    """The party has walked in on it, so it is rolled in the open, even from a DM."""

    voice = Voice.SCENE


class AmendHorror(Request):
    sender = Sender.GM

    horror: Text
    character: Who = ""
    exposures: Annotated[int, Field(ge=0, le=3)] | None = None
    condition: Note = ""
    resolved: bool | None = None

    async def run(self, ctx: Context) -> None:
        if self.exposures is None and not self.condition and self.resolved is None:
            raise Refusal("Give exposures, a condition to name, or resolved.")
        character = await lookup.actor(ctx, self.character)
        ctx.response.in_scene_of(character)
        horror.amend(
            ctx.play,
            character,
            horror.HORRORS.pick(self.horror),
            exposures=self.exposures,
            condition=self.condition,
            resolved=self.resolved,
        )
