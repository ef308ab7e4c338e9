"""/gm call: a test that players answer by button."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, To
from bot.context.request import Concealable, Number, Sender, Text, Voice, Whom
from bot.rules.core import contests
from bot.rules.model.character import Character
from bot.rules.model.events import Rolled
from bot.store.offer import Offer, Tone
from bot.text.names import series
from bot.text.refusal import Refusal
from bot.usecases import unused
from bot.usecases.roll import Roll, pool_name, read_test
from bot.views.journal_entry import Heard


class CallForTest(Concealable):
    sender = Sender.GM
    note_is_public = True
    voice = Voice.SCENE

    test: Text
    targets: Whom = "party"
    tn: Number | None = None
    hide_tn: bool = False
    hide_result: bool = False

    async def run(self, ctx: Context) -> Post | None:
        name = pool_name(ctx, read_test(ctx, self.test)[0])
        if self.tn is None:
            unused.refuse(ctx, self, "hide_tn", why="no tn is given")
        named = await lookup.many(ctx, self.targets)
        called = [one for one in named if self.secret or not one.offstage]
        ctx.response.in_scene_of(*called)
        if self.secret:
            self._roll_for_all(ctx, called, name)
            return None
        if not 1 <= len(called) <= 25:
            raise Refusal("A call takes from 1 to 25 characters that the players can see.")
        hidden = self.hide_tn or self.hide_result
        shown = f" at TN {self.tn}" if self.tn is not None and not hidden else ""
        ctx.response.heard = Heard.ALL
        ctx.response.discreet |= hidden
        ctx.play.begin(f"The GM calls for {name}{shown}")
        ctx.play.note(f"{series([str(one) for one in called])}: press your button to roll.")
        post = Post(To.TABLE)
        asked = self.model_dump(include={"test", "tn", "hide_tn", "hide_result"})
        for one in called:
            roll = Offer.of(
                f"Roll for {one.name}", AnswerCall(character=one.id, **asked), Tone.PRIMARY
            )
            post.offers.append(roll.meant_for(one.played_by))
            if one.played_by:
                post.pings[one.played_by] = f"{one.name} must roll"
        return post

    def _roll_for_all(self, ctx: Context, called: list[Character], name: str) -> None:
        pool, modifier = read_test(ctx, self.test)
        ctx.response.heard = Heard.NOTHING
        ctx.play.begin(f"A secret test of {name}", cause=True)
        for one in called:
            if one.alive:
                contest = Roll(test=self.test, tn=self.tn).contest(ctx, one, pool, None, modifier)
                contests.make(ctx.play, contest)


class AnswerCall(Roll):
    sender = Sender.PLAYER

    hide_tn: bool = False
    hide_result: bool = False

    async def run(self, ctx: Context) -> Post | None:
        await super().run(ctx)
        for event in ctx.play.events:
            if isinstance(event, Rolled):
                event.hide_tn, event.hide_result = self.hide_tn, self.hide_result
        return Post(To.GM, events=ctx.play.events) if self.hide_result else None
