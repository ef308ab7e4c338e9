"""/roll."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Number, Rolling, Text
from bot.formats import dice_notation
from bot.rules.core import contests, hotness
from bot.rules.model.character import Character
from bot.rules.model.dice import Term
from bot.rules.model.events import Threw
from bot.rules.model.stats import Pool
from bot.text.refusal import Refusal

ASSIST_BONUS = 2
HotnessRating = Annotated[int, Field(ge=0, le=hotness.MOST)]


def pool_name(desk: Desk, pool: Pool) -> str:
    return " + ".join(map(desk.tables.stats.label, pool))


class Roll(Rolling):
    test: Text
    character: Text = ""
    tn: Number | None = None
    against: Text = ""
    against_test: Text = ""
    assist: Text = ""
    hotness: HotnessRating = 0
    force: bool = False

    async def run(self, desk: Desk) -> None:
        if dice_notation.looks_like_dice(self.test):
            await self._plain(desk)
            return
        pool = desk.tables.stats.read_pool(self.test)
        actor = await lookup.actor(desk, self.character)
        opponent = await lookup.one(desk, self.against) if self.against else None
        desk.take_dice(self.dice, actor)
        versus = f" against {opponent}" if opponent else ""
        desk.play.begin(f"{actor}: {pool_name(desk, pool)}{versus}", actor, cause=True)
        contest = self.contest(desk, actor, pool, opponent)
        if self.assist:
            helper = await lookup.one(desk, self.assist)
            if helper is actor or helper.down:
                raise Refusal(f"{helper} cannot assist with that. Name someone else who is up.")
            if all(term.label != "Assisted" for term in contest.actor.bonuses):
                contest.actor.bonuses.append(Term("Assisted", ASSIST_BONUS))
            desk.play.note(f"{helper} assists.")
        contests.make(desk.play, contest)

    def contest(
        self, desk: Desk, actor: Character, pool: Pool, opponent: Character | None
    ) -> contests.Contest:
        if not actor.alive:
            raise Refusal(f"{actor} is {actor.status}. /sheet create makes someone new.")
        if opponent is actor:
            raise Refusal(f"{actor} cannot oppose their own test. Name someone else in against.")
        if self.against_test and not opponent:
            raise Refusal("Say who resists, with the against option.")
        tn = None if self.tn is None else [Term("stated", self.tn)]
        resisted = None
        if opponent and tn is None:
            theirs = desk.tables.stats.read_pool(self.against_test) if self.against_test else pool
            tn, resisted = [contests.TIES_RESIST] * ("discipline" in theirs), (opponent, theirs)
        if self.force:
            desk.require_gm("Forcing")
        if self.hotness:
            if not desk.settings.hotness:
                raise Refusal("The Hotness Bonus is off here. A GM can use /setup hotness:True.")
            if tn is None:
                raise Refusal("The Hotness Bonus lowers a TN. Give tn, or name someone in against.")
            tn.append(
                hotness.bonus(desk.play, self.hotness, pool, opponent, susceptible=self.force)
            )
        return contests.gather(
            desk.play, actor, pool, tn, given=self.given, target=opponent, resisted=resisted
        )

    async def _plain(self, desk: Desk) -> None:
        expression = dice_notation.parse(self.test)
        unused = self.against or self.against_test or self.assist or self.situation or self.hotness
        if unused or (self.tn is None and (self.advantage or self.disadvantage)):
            raise Refusal(
                "Plain dice take only bonus, tn, and with a tn, advantage or disadvantage. "
                "Name a skill to use the other options."
            )
        actor = await lookup.actor(desk, self.character) if self.character else None
        desk.take_dice(self.dice, None)
        desk.play.hand.only_for = None
        terms, by_hand = [], False
        for sign, number, sides in expression.parts:
            thrown = [desk.play.face(sides) for _ in range(number)] if sides else []
            by_hand |= any(entered for _, entered in thrown)
            faces = ", ".join(str(face) for face, _ in thrown)
            value = sum(face for face, _ in thrown) if sides else number
            terms.append(Term(f"{number}d{sides} ({faces})" if sides else "", sign * value))
        terms += [Term("", self.bonus)] * bool(self.bonus)
        tn = None if self.tn is None else self.tn + abs(self.disadvantage) - abs(self.advantage)
        desk.play.begin(f"{actor or desk.caller.name} rolls {self.test[:80]}", actor, cause=True)
        desk.play.emit(Threw(terms=terms, tn=tn, by_hand=by_hand))
