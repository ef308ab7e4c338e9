"""/harm morale and /harm terror."""

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Number, Rolling, Text
from bot.rules.harm import morale
from bot.rules.model.vocabulary import Note


class TestMorale(Rolling):
    gm_only = True
    offers_undo = True

    target: Text
    tn: Number | None = None

    async def run(self, desk: Desk) -> None:
        targets = await lookup.subjects(desk, self.target)
        desk.take_dice(self.dice, None)
        desk.play.begin("Morale Test", cause=True)
        morale.test(desk.play, targets, self.tn, self.given)


class Intimidate(Rolling):
    """Deliberate Terror: a demand backed by a horror that has already been resolved."""

    demand: Note
    character: Text = ""
    target: Text = ""

    async def run(self, desk: Desk) -> None:
        play, actor = desk.play, await lookup.actor(desk, self.character)
        if self.secret:
            desk.require_gm("A secret roll of that kind")
        witnesses = await lookup.many(desk, self.target or "enemies", actor)
        desk.take_dice(self.dice, actor)
        play.begin(f"{actor} demands: {self.demand}", actor, cause=True)
        morale.intimidate(play, actor, witnesses, self.given)
