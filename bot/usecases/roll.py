"""/roll."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Number, Rolling, Text, Who
from bot.formats import dice_notation
from bot.rules.core import contests, hotness, skill_tests
from bot.rules.model.character import Character
from bot.rules.model.dice import Term
from bot.rules.model.events import Threw
from bot.rules.model.stats import Pool
from bot.text.refusal import Refusal

HotnessRating = Annotated[int, Field(ge=0, le=hotness.MOST)]


def pool_name(ctx: Context, pool: Pool) -> str:
    return " + ".join(map(ctx.tables.stats.label, pool))


class Roll(Rolling):
    test: Text
    character: Who = ""
    tn: Number | None = None
    against: Who = ""
    against_test: Text = ""
    assist: Who = ""
    hotness: HotnessRating = 0
    force: bool = False

    async def run(self, ctx: Context) -> None:
        if dice_notation.looks_like_dice(self.test):
            await self._plain(ctx)
            return
        pool = ctx.tables.stats.read_pool(self.test)
        actor = await lookup.actor(ctx, self.character)
        opponent = await lookup.one(ctx, self.against, actor) if self.against else None
        ctx.response.in_scene_of(actor)
        ctx.take_dice(self.dice, actor)
        versus = f" against {opponent}" if opponent else ""
        ctx.play.begin(f"{actor}: {pool_name(ctx, pool)}{versus}", actor, cause=True)
        contest = self.contest(ctx, actor, pool, opponent)
        if self.assist:
            skill_tests.assist(ctx.play, contest, await lookup.one(ctx, self.assist, actor))
        contests.make(ctx.play, contest)

    def contest(
        self, ctx: Context, actor: Character, pool: Pool, opponent: Character | None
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
            self.given,
            tn=self.tn,
            opponent=opponent,
            opposing_pool=theirs,
            hotness=allure,
        )

    async def _plain(self, ctx: Context) -> None:
        expression = dice_notation.parse(self.test)
        unused = self.against or self.against_test or self.assist or self.situation or self.hotness
        if unused or (self.tn is None and (self.advantage or self.disadvantage)):
            raise Refusal(
                "Plain dice take only bonus, tn, and with a tn, advantage or disadvantage. "
                "Name a skill to use the other options."
            )
        actor = await lookup.actor(ctx, self.character) if self.character else None
        if actor:
            ctx.response.in_scene_of(actor)
        ctx.take_dice(self.dice, None)
        ctx.play.hand.only_for = None
        terms, by_hand = [], False
        for sign, number, sides in expression.parts:
            thrown = [ctx.play.face(sides) for _ in range(number)] if sides else []
            by_hand |= any(entered for _, entered in thrown)
            faces = ", ".join(str(face) for face, _ in thrown)
            value = sum(face for face, _ in thrown) if sides else number
            terms.append(Term(f"{number}d{sides} ({faces})" if sides else "", sign * value))
        terms += [Term("", self.bonus)] * bool(self.bonus)
        tn = None if self.tn is None else self.tn + abs(self.disadvantage) - abs(self.advantage)
        ctx.play.begin(f"{actor or ctx.caller.name} rolls {self.test[:80]}", actor, cause=True)
        ctx.play.emit(Threw(terms=terms, tn=tn, by_hand=by_hand))
