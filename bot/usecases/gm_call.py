"""/gm call: a test that players answer by button."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.journal_entry import Heard
from bot.context.offer import Offer, Tone
from bot.context.request import Number, Request, Text, Voice, Whom
from bot.rules.model.events import Rolled
from bot.rules.model.vocabulary import Note
from bot.text.names import series
from bot.text.refusal import Refusal
from bot.usecases.roll import Roll, pool_name, read_test


class CallForTest(Request):
    gm_only = True
    voice = Voice.SCENE

    test: Text
    targets: Whom = "party"
    tn: Number | None = None
    hide_tn: bool = False
    note: Note = ""

    async def run(self, ctx: Context) -> None:
        name = pool_name(ctx, read_test(ctx, self.test)[0])
        called = [one for one in await lookup.many(ctx, self.targets) if not one.secret]
        ctx.response.in_scene_of(*called)
        if not 1 <= len(called) <= 25:
            raise Refusal("A call takes from 1 to 25 characters that the players can see.")
        shown = f" at TN {self.tn}" if self.tn is not None and not self.hide_tn else ""
        ctx.response.heard = Heard.ALL
        ctx.response.discreet = self.hide_tn
        ctx.play.begin(f"The GM calls for {name}{shown}")
        ctx.play.note(f"{series([str(one) for one in called])}: press your button to roll.")
        if self.note:
            ctx.play.note(f"“{self.note}”")
        for one in called:
            answer = AnswerCall(test=self.test, character=one.id, tn=self.tn, hide_tn=self.hide_tn)
            ctx.response.offers.append(Offer.of(f"Roll for {one.name}", answer, Tone.PRIMARY))
            if one.player:
                ctx.response.pings[one.player] = f"{one.name} must roll"


class AnswerCall(Roll):
    hide_tn: bool = False

    async def run(self, ctx: Context) -> None:
        await super().run(ctx)
        for event in ctx.play.events:
            if isinstance(event, Rolled):
                event.hide_tn = self.hide_tn
