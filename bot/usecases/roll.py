"""/roll."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, To
from bot.context.request import Number, Rolling, Sender, Text, Who
from bot.formats import dice_notation
from bot.rules.core import contests, hotness, skill_tests
from bot.rules.core.play import Play
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.dice import Term
from bot.rules.model.events import Noted, Threw
from bot.rules.model.stats import Pool
from bot.text.refusal import Refusal
from bot.usecases import unused

HotnessRating = Annotated[int, Field(ge=0, le=hotness.MOST)]


def pool_name(ctx: Context, pool: Pool) -> str:
    return " + ".join(map(ctx.tables.stats.label, pool))


def read_test(ctx: Context, text: str) -> tuple[Pool, int]:
    """The ratings and the modifier, where plain dice will not do."""
    test = dice_notation.parse_test(text, ctx.tables.stats)
    if test is None:
        raise Refusal("That takes a skill, an attribute or a PRISM. Plain dice are for /roll.")
    return ctx.tables.stats.read_pool(test.ratings), test.modifier


class Roll(Rolling):
    sender = Sender.PLAYER_EVEN_IN_A_DM

    test: Text
    character: Who = ""
    tn: Number | None = None
    against: Who = ""
    against_test: Text = ""
    assist: Who = ""
    hotness: HotnessRating = 0
    force: bool = False

    async def run(self, ctx: Context) -> Post | None:
        await self._roll(ctx)
        return Post(To.GM, events=ctx.play.events) if self.secret else None

    async def _roll(self, ctx: Context) -> None:
        if ctx.caller.in_dm and (self.against or self.assist):
            ctx.asker.require_gm("In a DM, a test with another character in it")
        if not self.hotness:
            unused.refuse(ctx, self, "force", why="it only lets a Hotness Bonus through")
        if self.tn is not None:
            unused.refuse(ctx, self, "against_test", why="tn takes the place of their roll")
        test = dice_notation.parse_test(self.test, ctx.tables.stats)
        if test is None:
            await self._plain(ctx)
            return
        pool = ctx.tables.stats.read_pool(test.ratings)
        actor = await lookup.actor(ctx, self.character)
        opponent = await lookup.one(ctx, self.against, actor) if self.against else None
        ctx.response.in_scene_of(actor)
        ctx.take_dice(self.dice, actor)
        versus = f" against {opponent}" if opponent else ""
        ctx.play.begin(f"{actor}: {pool_name(ctx, pool)}{versus}", actor, cause=True)
        if test.label:
            label = test.label[: limits.NOTE]
            ctx.play.emit(Noted(text=f"“{label}”", quote=label))
        contest = self.contest(ctx, actor, pool, opponent, test.modifier)
        if self.assist:
            skill_tests.assist(ctx.play, contest, await lookup.one(ctx, self.assist, actor))
        contests.make(ctx.play, contest)

    def contest(
        self,
        ctx: Context,
        actor: Character,
        pool: Pool,
        opponent: Character | None,
        modifier: int = 0,
    ) -> contests.Contest:
        if self.against_test and not opponent:
            raise Refusal("Say who resists, with the against option.")
        if self.force:
            ctx.asker.require_gm("Forcing")
        allure = None
        if self.hotness:
            if not ctx.work.settings.hotness:
                raise Refusal("The Hotness Bonus is off here. A GM can use /setup hotness:True.")
            allure = hotness.bonus(ctx.play, self.hotness, pool, opponent, susceptible=self.force)
        theirs = ctx.tables.stats.read_pool(self.against_test) if self.against_test else None
        return skill_tests.gather(
            ctx.play,
            actor,
            pool,
            self.given.model_copy(update={"bonus": self.bonus + modifier}),
            tn=self.tn,
            opponent=opponent,
            opposing_pool=theirs,
            hotness=allure,
        )

    async def _plain(self, ctx: Context) -> None:
        expression = dice_notation.parse(self.test)
        of_a_test = (
            self.against or self.against_test or self.assist or self.situation or self.hotness
        )
        if of_a_test or (self.tn is None and (self.advantage or self.disadvantage)):
            raise Refusal(
                "Plain dice take only bonus, tn, and with a tn, advantage or disadvantage. "
                "Name a skill to use the other options."
            )
        actor = await lookup.actor(ctx, self.character) if self.character else None
        if actor:
            ctx.response.in_scene_of(actor)
        ctx.take_dice(self.dice, None)
        ctx.play.hand.only_for = None
        entered = len(ctx.play.hand.faces)
        terms = [_throw(ctx.play, part) for part in expression.parts]
        by_hand = len(ctx.play.hand.faces) < entered
        if self.bonus:
            terms.append(Term("", self.bonus))
        tn = None if self.tn is None else self.tn + abs(self.disadvantage) - abs(self.advantage)
        dice = self.test.partition("#")[0].strip().removesuffix(expression.label).strip()
        label = f": “{expression.label[:80]}”" if expression.label else ""
        ctx.play.begin(f"{actor or ctx.caller.name} rolls {dice[:80]}{label}", actor, cause=True)
        ctx.play.emit(Threw(terms=terms, tn=tn, by_hand=by_hand))


def _throw(play: Play, part: dice_notation.Part) -> Term:
    sign, number, sides = part
    if sides is None:
        return Term("", sign * number)
    explodes, keep = part.reading if isinstance(part, dice_notation.SpecialPart) else (False, 0)
    dice = [play.die(sides, explodes=explodes) for _ in range(number)]
    totals = sorted(map(sum, dice), reverse=keep > 0)[: abs(keep) or None]
    faces = ", ".join("+".join(map(str, die)) for die in dice)
    kept = f"; keeps {', '.join(map(str, totals))}" if keep else ""
    return Term(f"{number}d{sides} ({faces}{kept})", sign * sum(totals))
