"""/harm: wounds, falls, poison and the rest, for one target or many."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Concealable, Number, Positive, Request, Rolling, Text, Yards
from bot.rules.harm import blows, discomfort, hazards, injuries, rad, trauma
from bot.rules.harm.blows import Path, Threat
from bot.rules.harm.hazards import Substance
from bot.rules.model.character import Character
from bot.rules.model.sheet import Hazard, Penalty
from bot.rules.model.vocabulary import (
    DAMAGE_TYPES,
    LEVELS,
    LOCATIONS,
    DamageType,
    Level,
    Location,
    Name,
    Note,
    Rating,
    Split,
    Track,
)
from bot.text.names import fold
from bot.text.refusal import Refusal
from bot.usecases.gm_set import tags_in


def _level(text: str, track: Track) -> Level | None:
    if not text or fold(text) == "none":
        return None
    return Level.of(track, LEVELS.pick(text).rank)


def _locations(text: str) -> tuple[Location, ...]:
    return tuple(LOCATIONS.pick_many(text)) if text else ()


class Harm(Rolling):
    """The frame of every /harm: find the targets, open the story, and harm each in turn."""

    offers_undo = True

    target: Text = ""

    def cause(self) -> str:
        raise NotImplementedError

    def befall(self, desk: Desk, target: Character) -> None:
        raise NotImplementedError

    async def run(self, desk: Desk) -> None:
        if self.secret:
            desk.require_gm("Secret harm")
        named = await lookup.subjects(desk, self.target)
        if not (targets := [target for target in named if target.alive]):
            raise Refusal(f"{named[0]} is {named[0].status}, and past all harm.")
        desk.take_dice(self.dice, targets[0])
        alone = targets[0] if len(targets) == 1 else None
        cause = self.cause()
        desk.play.begin(f"{alone}: {cause}" if alone else cause[0].upper() + cause[1:], cause=True)
        for target in targets:
            self.befall(desk, target)


class Wound(Harm):
    level: Text
    type: Text = ""
    location: Text = ""
    split: Split = Split.PRIMARY
    armor: bool = False
    resist: bool = False
    source: Note = ""
    permanent: bool = False
    continuing: bool = False

    def cause(self) -> str:
        return self.source or "Trauma"

    def befall(self, desk: Desk, target: Character) -> None:
        play, level, places = desk.play, LEVELS.pick(self.level), _locations(self.location)
        kind = DAMAGE_TYPES.pick(self.type) if self.type else None
        track = Track.MENTAL if kind is DamageType.MENTAL else level.track
        if self.permanent and level is Level.MINOR:
            raise Refusal("A Minor wound is never permanent. Raise the level, or drop permanent.")
        if track is Track.PHYSICAL and self.resist:
            raise Refusal("resist is for Mental Trauma. A body resists with /harm poison or blast.")
        if track is Track.PHYSICAL and self.armor and kind is None:
            raise Refusal("Armor depends on the kind of damage. Add the type option.")
        threat = Threat(level.rank, kind, self.source, self.note, permanent=self.permanent)
        if track is Track.PHYSICAL:
            blows.strike(play, target, threat, Path(places, self.split, through_armor=self.armor))
        else:
            threat.type = DamageType.MENTAL
            if self.resist:
                blows.resist_in_mind(play, target, threat, self.given)
            elif self.armor:
                blows.shrug_off(play, target, threat)
            blows.land(play, target, threat, track)
        if self.continuing:
            again = Hazard(
                name=self.source[:60] or (threat.type.label if threat.type else "harm"),
                type=threat.type or DamageType.CONCUSSIVE,
                location=places[0] if places and self.armor else None,
                **{track.value: Level.of(track, level.rank)},
            )
            hazards.keep_exposed(play, target, again)


class Fall(Harm):
    feet: Yards
    surface: Annotated[int, Field(ge=-4, le=4)] = 0
    helpless: bool = False
    armor: bool = False

    def cause(self) -> str:
        return f"a fall of {self.feet} ft"

    def befall(self, desk: Desk, target: Character) -> None:
        hazards.fall(
            desk.play,
            target,
            self.feet,
            self.given,
            surface=self.surface,
            helpless=self.helpless,
            padded=self.armor,
        )


class Exposure(Harm):
    """What the body resists with Stamina, and the mind by itself."""

    physical: Text = ""
    mental: Text = ""
    tn: Number | None = None
    scaling: Rating | None = None
    location: Text = ""
    continuing: bool = False

    def adjusted(self, substance: Substance) -> Substance:
        update: dict[str, object] = {"location": next(iter(_locations(self.location)), None)}
        for track, text in ((Track.PHYSICAL, self.physical), (Track.MENTAL, self.mental)):
            if text:
                update[track] = _level(text, track)
        update |= {key: n for key in ("tn", "scaling") if (n := getattr(self, key)) is not None}
        substance = substance.model_copy(update=update)
        if not (substance.physical or substance.mental) or (
            substance.physical and substance.tn is None
        ):
            raise Refusal("Give the physical level with its tn, a mental level, or both.")
        return substance

    def expose(
        self, desk: Desk, target: Character, substance: Substance, doses: int | None
    ) -> None:
        hazards.poison(desk.play, target, substance, doses, self.given)
        if self.continuing:
            hazards.keep_exposed(desk.play, target, substance.dosed(doses))


class Poison(Exposure):
    substance: Name
    doses: Positive | None = None

    def listed(self) -> Substance:
        index = hazards.substance_index()
        own = (self.mental or (self.physical and self.tn is not None)) and not index.exact(
            self.substance
        )
        if own and not index.candidates(self.substance):
            return Substance(name=self.substance)
        return hazards.substances()[index.pick(self.substance)]

    def cause(self) -> str:
        return self.listed().name + (f" ×{self.doses}" if self.doses else "")

    def befall(self, desk: Desk, target: Character) -> None:
        self.expose(desk, target, self.adjusted(self.listed()), self.doses)


class Filth(Exposure):
    def cause(self) -> str:
        return "Filth"

    def befall(self, desk: Desk, target: Character) -> None:
        self.expose(desk, target, self.adjusted(Substance(name=self.cause())), None)


class DarkMagic(Exposure):
    def cause(self) -> str:
        return "Dark Magic"

    def befall(self, desk: Desk, target: Character) -> None:
        substance = Substance(name=self.cause(), type=DamageType.DARKNESS)
        self.expose(desk, target, self.adjusted(substance), None)


class Blast(Harm):
    blast_value: Positive
    level: Text = "critical"
    type: Text = "concussive"
    location: Text = ""

    def cause(self) -> str:
        return "a blast"

    def befall(self, desk: Desk, target: Character) -> None:
        threat = Threat(
            LEVELS.pick(self.level).rank, DAMAGE_TYPES.pick(self.type), "Blast", self.note
        )
        path = Path(_locations(self.location), Split.EVEN)
        hazards.blast(desk.play, target, threat, self.blast_value, path, self.given)


class Discomfort(Harm):
    level: Text = ""
    penalty: Annotated[int, Field(ge=0, le=7)] | None = None
    speed_loss: Annotated[int, Field(ge=0, le=10)] | None = None

    def cause(self) -> str:
        return discomfort.NAME

    def befall(self, desk: Desk, target: Character) -> None:
        excess = self.penalty is not None or self.speed_loss is not None
        if excess:
            desk.require_gm("Setting that penalty")
            discomfort.encumber(desk.play, target, self.penalty, self.speed_loss)
        if self.level or not excess:
            rank = LEVELS.pick(self.level or "shaken").rank
            discomfort.endure(desk.play, target, rank, self.given, self.note)


class Injure(Harm):
    injury: Name
    immediate: bool | None = None
    custom: bool = False
    penalty: Rating = 0
    applies_to: Text = ""
    mental: Text = ""
    months: Positive = 6

    def described(self) -> injuries.Description:
        if not self.custom:
            return injuries.catalog()[injuries.index().pick(self.injury)]
        worst = LEVELS.pick(self.mental).rank if self.mental else 0
        stages = [(Level.of(Track.MENTAL, rank), self.months) for rank in range(worst, 0, -1)]
        return injuries.Description(name=self.injury, recovery=stages)

    def cause(self) -> str:
        return self.described().name

    def befall(self, desk: Desk, target: Character) -> None:
        note = "" if desk.play.secret else self.note
        injury = self.described().model_copy(update={"note": note}, deep=True)
        if self.penalty:
            injury.penalties.append(
                Penalty(amount=self.penalty, applies_to=tags_in(desk, self.applies_to))
            )
        borne = any(old.name == injury.name for old in target.injuries)
        # An internal injury flares later, on its trigger. An external one strikes at once.
        immediate = (borne or not injury.internal) if self.immediate is None else self.immediate
        injuries.inflict(desk.play, target, injury, immediate=immediate)


class Worsen(Request):
    gm_only = True
    continues = True

    target: Text
    level: Level

    async def run(self, desk: Desk) -> None:
        target = await lookup.actor(desk, self.target)
        wound = next((w for w in reversed(target.physical_trauma) if w.level is self.level), None)
        if wound is None:
            raise Refusal(f"{target} no longer has that wound.")
        desk.play.begin(f"{target}: Epic Failure")
        trauma.shift(desk.play, target, wound, Level.of(Track.PHYSICAL, self.level.rank + 1))


class Kill(Concealable):
    gm_only = True
    offers_undo = True

    target: Text

    async def run(self, desk: Desk) -> None:
        targets = await lookup.many(desk, self.target)
        desk.play.begin("Certain Death", cause=True)
        for target in targets:
            target.epitaph = "" if desk.play.secret else self.note
            rad.die(
                desk.play,
                target,
                "Marked for Death" if target.marked_for_death else "Certain Death",
            )
