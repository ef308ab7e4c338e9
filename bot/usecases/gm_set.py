"""/gm effect and /gm set: the GM changes things directly."""

from typing import Annotated, Any

from pydantic import Field

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Concealable, Number, Positive, Request, Sender, Text, Who, Whom
from bot.rules.actions.book import stealth
from bot.rules.core import states
from bot.rules.harm import rad
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.bodies import locations_named
from bot.rules.model.character import Character
from bot.rules.model.conditions import Grip, Kind, Limbs
from bot.rules.model.sheet import Condition, Edge, Timer
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import Name, Status
from bot.rules.rounds import placing
from bot.text.names import Index, index_of
from bot.text.refusal import Refusal
from bot.usecases import unused

_WITH_A_TN = (c.BOUND, *stealth.PRETENSES)
"""The conditions whose amount is the TN to slip them or to see through them."""
_NO_DETAIL = "Only Bound, Grappled, Restrained and Aiming take a detail. Put that in note."


def tag_index(ctx: Context) -> Index[str]:
    return ctx.tables.stats.kinds_of_test


def tags_in(ctx: Context, text: str) -> list[str]:
    return tag_index(ctx).pick_many(text) if text else [Tag.ANY.value]


class SetEffect(Concealable):
    sender = Sender.GM
    offers_undo = True

    name: Name
    target: Whom = ""
    by: Who = ""
    modifier: Number = 0
    applies_to: Text = ""
    rounds: Positive | None = None
    hours: Annotated[int, Field(ge=1, le=limits.HOURS)] | None = None
    scene: bool = False
    custom: bool = False
    detail: Text = ""

    async def run(self, ctx: Context) -> None:
        play, targets = ctx.play, await lookup.subjects(ctx, self.target)
        other = await lookup.one(ctx, self.by, targets[0]) if self.by else None
        ctx.response.in_scene_of(*targets)
        conditions = play.rulebook.condition_index
        own = (self.custom or self.modifier) and not conditions.exact(self.name)
        if not own and not conditions.candidates(self.name):
            advice = "For an effect of your own, add modifier or custom:True."
            try:
                conditions.pick(self.name)
            except Refusal as refusal:
                raise Refusal(f"{refusal.text} {advice}") from None
        play.begin("The GM sets the scene", cause=True)
        for target in targets:
            if own:
                self._custom(ctx, target)
            else:
                self._listed(ctx, target, conditions.pick(self.name), other)
        states.tidy(play)

    def _timer(self, ctx: Context, target: Character) -> Timer | None:
        if sum(map(bool, (self.rounds, self.hours, self.scene))) > 1:
            raise Refusal("Give only one of rounds, hours and scene.")
        if self.rounds:
            # The turn under way, if it is theirs, is the first.
            return Timer(edge=Edge.TURN_END, whose=target.id, count=self.rounds)
        if self.hours:
            return Timer(edge=Edge.HOUR, count=self.hours)
        return Timer(edge=Edge.SCENE_END) if self.scene else None

    def _listed(self, ctx: Context, target: Character, kind: Kind, other: Character | None) -> None:
        listed = f"{kind.label} is a listed condition, with rules of its own"
        unused.refuse(ctx, self, "custom", "applies_to", why=listed)
        if not (kind.stacks_to or kind in _WITH_A_TN):
            unused.refuse(ctx, self, "modifier", why=listed)
        timer = self._timer(ctx, target)
        details = {"amount": abs(self.modifier), "note": self.note, "timer": timer}
        if other and other is not target and kind.rests is c.Rests.TOGETHER:
            mover, still = (other, target) if kind.kept_up_by_other else (target, other)
            placing.bring_within_reach(ctx.play, mover, still)
        states.impose(ctx.play, target, kind, other, **details, **self._detail_of(kind))

    def _detail_of(self, kind: Kind) -> dict[str, Any]:
        if not self.detail:
            return {}
        if kind is c.BOUND:
            return {"limbs": Limbs(index_of("set of limbs", Limbs).pick(self.detail))}
        if kind in c.HOLDS:
            return {"grip": Grip(index_of("grip", Grip).pick(self.detail))}
        if kind is c.AIMING:
            return {"location": locations_named(self.detail)[0]}
        raise Refusal(_NO_DETAIL)

    def _custom(self, ctx: Context, target: Character) -> None:
        if self.detail:
            raise Refusal(_NO_DETAIL)
        unused.refuse(ctx, self, "by", why="an effect of your own links to nobody")
        if not self.modifier:
            unused.refuse(ctx, self, "applies_to", why="no modifier is given")
        name = self.name.lower()
        effect = Condition(
            name=name,
            amount=self.modifier,
            applies_to=tags_in(ctx, self.applies_to) if self.modifier else [],
            timer=self._timer(ctx, target),
            secret=ctx.play.secret,
        )
        states.add(ctx.play, target, effect, replacing=lambda old: old.name == name)


class SetValues(Request):
    sender = Sender.GM
    offers_undo = True

    character: Who
    ap: Annotated[int, Field(ge=0, le=limits.RATING)] | None = None
    status: Status | None = None
    marked_for_death: bool | None = None

    async def run(self, ctx: Context) -> None:
        play, character = ctx.play, await lookup.actor(ctx, self.character)
        ctx.response.in_scene_of(character)
        if (self.ap, self.status, self.marked_for_death) == (None, None, None):
            raise Refusal("Give ap, status or marked_for_death. Ratings are set by /sheet edit.")
        play.begin(f"The GM rules on {character}", character)
        if self.ap is not None:
            if not character.fighter:
                raise Refusal(f"{character} is in no scene, so has no AP. Use /scene add.")
            play.note_on_sheet(character, f"{character}'s AP: {character.fighter.ap} → {self.ap}.")
            character.fighter.ap = self.ap
        if self.marked_for_death is not None:
            rad.set_mark(play, character, marked=self.marked_for_death)
            when = "now" if self.marked_for_death else "no longer"
            play.note(f"{character} is {when} Marked for Death.")
        if self.status:
            rad.set_status(play, character, self.status)
        states.tidy(play)
