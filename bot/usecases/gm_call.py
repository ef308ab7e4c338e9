"""/gm call: a test that players answer by button."""

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.journal_entry import Heard, Offer, Tone
from bot.context.request import Number, Request, Text, Voice
from bot.rules.model.events import Rolled
from bot.rules.model.vocabulary import Note
from bot.text.names import series
from bot.text.refusal import Refusal
from bot.usecases.roll import Roll, pool_name


class CallForTest(Request):
    gm_only = True
    voice = Voice.STAGE

    test: Text
    targets: Text = "party"
    tn: Number | None = None
    hide_tn: bool = False
    note: Note = ""

    async def run(self, desk: Desk) -> None:
        name = pool_name(desk, desk.tables.stats.read_pool(self.test))
        called = [one for one in await lookup.many(desk, self.targets) if not one.secret]
        if not 1 <= len(called) <= 25:
            raise Refusal("A call takes from 1 to 25 characters that the players can see.")
        shown = f" at TN {self.tn}" if self.tn is not None and not self.hide_tn else ""
        desk.intent.heard = Heard.ALL
        desk.intent.discreet = self.hide_tn
        desk.play.begin(f"The GM calls for {name}{shown}")
        desk.play.note(f"{series([str(one) for one in called])}: press your button to roll.")
        if self.note:
            desk.play.note(f"“{self.note}”")
        for one in called:
            answer = AnswerCall(
                test=self.test, character=lookup.reference(one), tn=self.tn, hide_tn=self.hide_tn
            )
            desk.intent.offers.append(Offer.of(f"Roll for {one.name}", answer, Tone.PRIMARY))
            if one.player:
                desk.intent.pings[one.player] = f"{one.name} must roll"


class AnswerCall(Roll):
    hide_tn: bool = False

    async def run(self, desk: Desk) -> None:
        await super().run(desk)
        for event in desk.play.events:
            if isinstance(event, Rolled):
                event.hide_tn = self.hide_tn
