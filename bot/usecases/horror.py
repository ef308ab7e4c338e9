"""/horror, and a character's history with each horror."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Number, Request, Rolling, Text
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
    offers_undo = True

    horror: Text
    level: Text = ""
    targets: Text = ""
    badass_armor: Number = 0
    new_incident: bool = False

    async def run(self, desk: Desk) -> None:
        play, horrors, rank = desk.play, horrors_in(self.horror), threat_rank(self.level)
        if self.secret or self.badass_armor or self.new_incident:
            desk.require_gm("That option")
        named = await lookup.subjects(desk, self.targets or ("party" if desk.is_gm else ""))
        if not (targets := [target for target in named if target.alive]):
            raise Refusal(f"{named[0]} is {named[0].status}, and beyond fear.")
        desk.take_dice(self.dice, targets[0])
        this_call = play.new_id()
        for scene in map(play.scene_of, targets):
            if scene and self.new_incident:
                scene.incident = this_call
        for faced in horrors:
            level = Level.of(Level.SHAKEN.track, rank).title()
            play.begin(f"{faced.name} ({level})", cause=True)
            for target in targets:
                scene = play.scene_of(target)
                if target.alive:
                    horror.face(
                        play,
                        target,
                        faced,
                        rank,
                        scene.incident if scene else this_call,
                        self.given,
                        badass_armor=self.badass_armor,
                        note=self.note,
                    )


class AmendHorror(Request):
    gm_only = True

    horror: Text
    character: Text = ""
    exposures: Annotated[int, Field(ge=0, le=3)] | None = None
    condition: Note = ""
    resolved: bool | None = None

    async def run(self, desk: Desk) -> None:
        if self.exposures is None and not self.condition and self.resolved is None:
            raise Refusal("Give exposures, a condition to name, or resolved.")
        horror.amend(
            desk.play,
            await lookup.actor(desk, self.character),
            horror.HORRORS.pick(self.horror),
            exposures=self.exposures,
            condition=self.condition,
            resolved=self.resolved,
        )
