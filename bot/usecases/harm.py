"""/harm: wounds, falls, poison and the rest, for one target or many."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import (
    Concealable,
    Number,
    Positive,
    Request,
    Rolling,
    Sender,
    Text,
    Who,
    Whom,
    Yards,
)
from bot.rules.harm import damage, discomfort, hazards, injuries, rad, wounds
from bot.rules.harm.blows import Path, Threat
from bot.rules.harm.hazards import Substance
from bot.rules.harm.horror import CONTAMINATION
from bot.rules.model import limits
from bot.rules.model.bodies import locations_named
from bot.rules.model.character import Character
from bot.rules.model.sheet import Penalty
from bot.rules.model.vocabulary import (
    DAMAGE_TYPES,
    LEVELS,
    DamageType,
    Level,
    Location,
    Name,
    Note,
    Rating,
    Side,
    Split,
    Track,
)
from bot.text.names import fold
from bot.text.refusal import Refusal
from bot.usecases import unused
from bot.usecases.gm_set import tags_in

_ODDS = ("advantage", "disadvantage")


def _level(text: str, track: Track) -> Level | None:
    if not text or fold(text) == "none":
        return None
    return Level.of(track, LEVELS.pick(text).rank)


def _locations(text: str) -> tuple[Location, ...]:
    return tuple(locations_named(text)) if text else ()


class Harm(Rolling):
    """The frame of every /harm: find the targets, open the story, and harm each in turn."""

    sender = Sender.PLAYER
    offers_undo = True

    target: Whom = ""

    def cause(self) -> str:
        raise NotImplementedError

    def befall(self, ctx: Context, target: Character) -> None:
        raise NotImplementedError

    async def run(self, ctx: Context) -> None:
        if self.secret:
            ctx.asker.require_gm("Secret harm")
        named = await lookup.subjects(ctx, self.target)
        ctx.response.in_scene_of(*named)
        if not (targets := [target for target in named if target.alive]):
            raise Refusal(f"{named[0]} is {named[0].status}, and past all harm.")
        ctx.take_dice(self.dice, targets[0])
        ctx.follow_the_card()
        alone = targets[0] if len(targets) == 1 else None
        cause = self.cause()
        ctx.play.begin(f"{alone}: {cause}" if alone else cause[0].upper() + cause[1:], cause=True)
        for target in targets:
            self.befall(ctx, target)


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

    @property
    def own_words(self) -> set[str]:
        return {self.note, self.source}

    def cause(self) -> str:
        return self.source or "Trauma"

    async def run(self, ctx: Context) -> None:
        await super().run(ctx)
        if not self.resist:
            unused.refuse_idle_dice(ctx, self, why="nothing is rolled for that wound")

    def _refuse_unused(self, ctx: Context, level: Level, kind: DamageType | None) -> None:
        mental = level.track is Track.MENTAL or kind is DamageType.MENTAL
        if mental:
            ignored = ["location", "split", *([] if kind is DamageType.MENTAL else ["type"])]
            unused.refuse(ctx, self, *ignored, why="that is Mental Trauma")
        if len(_locations(self.location)) < 2:
            unused.refuse(ctx, self, "split", why="location does not name several Hit Locations")
        if not self.resist:
            unused.refuse(ctx, self, *_ODDS, why="there is no test without resist")

    def befall(self, ctx: Context, target: Character) -> None:
        level = LEVELS.pick(self.level)
        kind = DAMAGE_TYPES.pick(self.type) if self.type else None
        self._refuse_unused(ctx, level, kind)
        wounds.inflict(
            ctx.play,
            target,
            level.track,
            Threat(level.rank, kind, self.source, self.note, permanent=self.permanent),
            Path(_locations(self.location), self.split, through_armor=self.armor),
            self.given,
            resisted=self.resist,
            continuing=self.continuing,
        )


class Fall(Harm):
    feet: Yards
    surface: Annotated[int, Field(ge=-4, le=4)] = 0
    helpless: bool = False
    armor: bool = False

    def cause(self) -> str:
        return f"a fall of {self.feet} ft"

    def befall(self, ctx: Context, target: Character) -> None:
        if self.helpless or not damage.fall(self.feet)[1]:
            unused.refuse(ctx, self, *_ODDS, why="that fall allows no Falling Defense Test")
        hazards.fall(
            ctx.play,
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
    shield: bool = False
    continuing: bool = False

    def adjusted(self, substance: Substance) -> Substance:
        first, *also = _locations(self.location) or (None,)
        update: dict[str, object] = {"location": first, "also": also}
        if self.shield:
            update |= {"shield": True, "armor": True}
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

    def _refuse_unused(self, ctx: Context, substance: Substance, doses: int | None) -> None:
        if not substance.physical:
            of_the_body = ("tn", "scaling", "location", "shield")
            unused.refuse(ctx, self, *of_the_body, why="there is no physical level")
        if not (doses or self.continuing):
            unused.refuse(ctx, self, "scaling", why="there is no further dose or round")
        if doses and doses > 1 and not (substance.physical and substance.scaling):
            unused.refuse(ctx, self, "doses", why="no scaling raises the TN for each")

    def expose(
        self, ctx: Context, target: Character, substance: Substance, doses: int | None
    ) -> None:
        self._refuse_unused(ctx, substance, doses)
        hazards.poison(ctx.play, target, substance, doses, self.given)
        if self.continuing:
            hazards.keep_exposed(ctx.play, target, substance.dosed(doses))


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

    def befall(self, ctx: Context, target: Character) -> None:
        self.expose(ctx, target, self.adjusted(self.listed()), self.doses)


class Filth(Exposure):
    def cause(self) -> str:
        return "Filth"

    def befall(self, ctx: Context, target: Character) -> None:
        self.expose(
            ctx,
            target,
            self.adjusted(Substance(name=self.cause(), horror=CONTAMINATION.number)),
            None,
        )


class DarkMagic(Exposure):
    def cause(self) -> str:
        return "Dark Magic"

    def befall(self, ctx: Context, target: Character) -> None:
        substance = Substance(name=self.cause(), type=DamageType.DARKNESS)
        self.expose(ctx, target, self.adjusted(substance), None)


class Blast(Harm):
    blast_value: Positive
    level: Text = "critical"
    type: Text = "concussive"
    location: Text = ""

    def cause(self) -> str:
        return "a blast"

    def befall(self, ctx: Context, target: Character) -> None:
        threat = Threat(
            LEVELS.pick(self.level).rank, DAMAGE_TYPES.pick(self.type), "Blast", self.note
        )
        path = Path(_locations(self.location), Split.EVEN)
        hazards.blast(ctx.play, target, threat, self.blast_value, path, self.given)


class Discomfort(Harm):
    level: Text = ""
    penalty: Annotated[int, Field(ge=0, le=7)] | None = None
    speed_loss: Annotated[int, Field(ge=0, le=10)] | None = None

    def cause(self) -> str:
        return discomfort.NAME

    def befall(self, ctx: Context, target: Character) -> None:
        excess = self.penalty is not None or self.speed_loss is not None
        if excess:
            ctx.asker.require_gm("Setting that penalty")
            discomfort.encumber(ctx.play, target, self.penalty, self.speed_loss)
        if excess and not self.level:
            unused.refuse(ctx, self, *_ODDS, "dice", why="there is no test without a level")
        else:
            rank = LEVELS.pick(self.level or "shaken").rank
            discomfort.endure(ctx.play, target, rank, self.given, self.note)


def _open_note(ctx: Context, note: str, target: Character) -> str:
    """For a part of the sheet that cannot keep a secret."""
    return "" if ctx.play.secret or ctx.is_away_from(target) else note


class Injure(Harm):
    injury: Name
    immediate: bool | None = None
    custom: bool = False
    penalty: Rating = 0
    applies_to: Text = ""
    mental: Text = ""
    months: Positive = 6
    burning: bool = False
    side: Side | None = None

    def described(self) -> injuries.Description:
        if not self.custom:
            return injuries.catalog()[injuries.index().pick(self.injury)]
        worst = LEVELS.pick(self.mental).rank if self.mental else 0
        stages = [(Level.of(Track.MENTAL, rank), self.months) for rank in range(worst, 0, -1)]
        return injuries.Description(name=self.injury, recovery=stages)

    def cause(self) -> str:
        return self.described().name

    def _refuse_unused(self, ctx: Context, injury: injuries.Description) -> None:
        if not self.custom:
            unused.refuse(ctx, self, "mental", "months", why="that injury is not a custom one")
        if not self.mental:
            unused.refuse(ctx, self, "months", why="no mental level is given")
        if not self.penalty:
            unused.refuse(ctx, self, "applies_to", why="no penalty is given")
        if not injury.while_burning:
            unused.refuse(ctx, self, "burning", why="fire and acid do not change that injury")
        if self.immediate is False:
            unused.refuse(ctx, self, "burning", why="immediate is False")

    def befall(self, ctx: Context, target: Character) -> None:
        note = ", ".join(filter(None, [self.side, _open_note(ctx, self.note, target)]))
        changes = {"note": note[: limits.NOTE].strip(), "side": self.side}
        injury = self.described().model_copy(update=changes, deep=True)
        self._refuse_unused(ctx, injury)
        if self.penalty:
            injury.penalties.append(
                Penalty(amount=self.penalty, applies_to=tags_in(ctx, self.applies_to))
            )
        immediate = self.immediate
        if immediate is None:
            immediate = injuries.strikes_at_once(target, injury)
        # The buttons for an injury ask what a survived Critical wound leaves.
        with ctx.play.following(rad.cause_of_mark(target) if ctx.pressed else None):
            injuries.inflict(ctx.play, target, injury, immediate=immediate, burning=self.burning)


class Worsen(Request):
    sender = Sender.GM
    continues = True

    target: Who
    level: Level

    async def run(self, ctx: Context) -> None:
        target = await lookup.actor(ctx, self.target)
        ctx.response.in_scene_of(target)
        ctx.play.begin(f"{target}: Epic Failure")
        wounds.worsen(ctx.play, target, self.level)


class Kill(Concealable):
    sender = Sender.GM
    offers_undo = True

    target: Whom

    async def run(self, ctx: Context) -> None:
        targets = await lookup.many(ctx, self.target)
        ctx.response.in_scene_of(*targets)
        ctx.follow_the_card()
        ctx.play.begin("Certain Death", cause=True)
        for target in targets:
            target.epitaph = _open_note(ctx, self.note, target)
            rad.die(
                ctx.play,
                target,
                rad.MARKED_FOR_DEATH if target.marked_for_death else "Certain Death",
            )
