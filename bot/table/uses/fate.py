"""/horror and /rad, morale, and deaths that need no roll."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.rules import horror, morale, rad
from bot.rules.names import series
from bot.rules.refusal import Refusal
from bot.rules.vocabulary import LEVELS, RAD_TABLES, Level, Note, RadTable
from bot.table import casting
from bot.table.desk import Desk
from bot.table.request import Concealable, Number, Request, Rolling, Text, Voice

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
        named = await casting.subjects(desk, self.targets or ("party" if desk.is_gm else ""))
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
            await casting.actor(desk, self.character),
            horror.HORRORS.pick(self.horror),
            exposures=self.exposures,
            condition=self.condition,
            resolved=self.resolved,
        )


class Ruling(StrEnum):
    WAIVE = "waive"
    MARK = "marked for death"


class RollRad(Concealable):
    offers_undo = True

    character: Text = ""
    table: Text = ""
    ruling: Ruling | None = None
    dice: Text = ""

    async def run(self, desk: Desk) -> None:
        if self.ruling or self.secret:
            desk.require_gm("That ruling" if self.ruling else "A secret R.A.D.")
        character = await casting.actor(desk, self.character or await self._who_owes(desk))
        desk.take_dice(self.dice, character)
        if self.ruling is Ruling.WAIVE:
            rad.waive(desk.play, character)
        elif self.ruling is Ruling.MARK:
            rad.mark_for_death(desk.play, character)
        else:
            rad.roll(desk.play, character, RAD_TABLES.pick(self.table) if self.table else None)

    async def _who_owes(self, desk: Desk) -> str:
        """The one who owes a roll, ahead of the usual default, which could kill the wrong one."""
        near = [entry for entry in casting.known(desk) if desk.controls(entry) and entry.player]
        near = [entry for entry in near if entry.scene == desk.here] or near
        loaded = await desk.load(entry.id for entry in near[:100])
        marking = self.ruling is Ruling.MARK
        due = [one for one in loaded if (one.reprieve_open if marking else one.owed)]
        if len(due) > 1:
            raise Refusal(
                f"That could be {series([str(one) for one in due], 'or')}. Name the character."
            )
        return casting.reference(due[0]) if due else ""


class RollOwed(RollRad):
    """The button under a wound. It must never roll for someone who no longer owes."""

    voice = Voice.STAGE
    continues = True

    async def run(self, desk: Desk) -> None:
        character = await casting.actor(desk, self.character)
        if self.table and RadTable(self.table) not in character.owed:
            raise Refusal(f"{character} no longer owes that roll.")
        await super().run(desk)


class Kill(Concealable):
    gm_only = True
    offers_undo = True

    target: Text

    async def run(self, desk: Desk) -> None:
        targets = await casting.many(desk, self.target)
        desk.play.begin("Certain Death", cause=True)
        for target in targets:
            target.epitaph = "" if desk.play.secret else self.note
            rad.die(
                desk.play,
                target,
                "Marked for Death" if target.marked_for_death else "Certain Death",
            )


class TestMorale(Rolling):
    gm_only = True
    offers_undo = True

    target: Text
    tn: Number | None = None

    async def run(self, desk: Desk) -> None:
        targets = await casting.subjects(desk, self.target)
        desk.take_dice(self.dice, None)
        desk.play.begin("Morale Test", cause=True)
        morale.test(desk.play, targets, self.tn, self.given)


class Intimidate(Rolling):
    """Deliberate Terror: a demand backed by a horror that has already been resolved."""

    demand: Note
    character: Text = ""
    target: Text = ""

    async def run(self, desk: Desk) -> None:
        play, actor = desk.play, await casting.actor(desk, self.character)
        if self.secret:
            desk.require_gm("A secret roll of that kind")
        witnesses = await casting.many(desk, self.target or "enemies", actor)
        desk.take_dice(self.dice, actor)
        play.begin(f"{actor} demands: {self.demand}", actor, cause=True)
        morale.intimidate(play, actor, witnesses, self.given)
