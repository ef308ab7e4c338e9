"""/gm effect, /gm set and /gm time: the GM changes things directly."""

from typing import Annotated

from pydantic import Field

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Concealable, Number, Positive, Request, Text
from bot.rules.core import states
from bot.rules.harm import injuries, rad
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.conditions import CONDITIONS, PRONE, Kind
from bot.rules.model.sheet import Condition
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import Name, Status
from bot.text.names import Index
from bot.text.refusal import Refusal

_NOT_ROLLS = {Tag.STEADY, Tag.DEFENDED, Tag.RESISTING, Tag.CONTACT}


def tag_index(desk: Desk) -> Index[str]:
    stats = desk.tables.stats
    ratings = [(name, key) for key, names in stats.names.items() for name in names]
    kinds = [(tag.value.capitalize(), tag.value) for tag in Tag if tag not in _NOT_ROLLS]
    return Index("skill or kind of test", [*kinds, *ratings], "Try a skill, melee, or all tests.")


def tags_in(desk: Desk, text: str) -> list[str]:
    return tag_index(desk).pick_many(text) if text else [Tag.ANY.value]


class SetEffect(Concealable):
    gm_only = True
    offers_undo = True

    name: Name
    target: Text = ""
    by: Text = ""
    modifier: Number = 0
    applies_to: Text = ""
    rounds: Positive | None = None
    custom: bool = False

    async def run(self, desk: Desk) -> None:
        play, targets = desk.play, await lookup.subjects(desk, self.target)
        other = await lookup.one(desk, self.by) if self.by else None
        own = (self.custom or self.modifier) and not CONDITIONS.exact(self.name)
        if not own and not CONDITIONS.candidates(self.name):
            advice = "For an effect of your own, add modifier or custom:True."
            try:
                CONDITIONS.pick(self.name)
            except Refusal as refusal:
                raise Refusal(f"{refusal.text} {advice}") from None
        play.begin("The GM sets the scene", cause=True)
        for target in targets:
            if own:
                self._custom(desk, target)
            else:
                self._listed(desk, target, CONDITIONS.pick(self.name), other)
        states.tidy(play)

    def _listed(self, desk: Desk, target: Character, kind: Kind, other: Character | None) -> None:
        if other is target:
            raise Refusal(f"{target} cannot be both ends of that. Name someone else in by.")
        timer = states.turns_of_own(desk.play, target, self.rounds) if self.rounds else None
        if kind is PRONE:
            states.let_go(desk.play, target)
        amount = abs(self.modifier)
        states.gain(desk.play, target, kind, other, amount=amount, note=self.note, timer=timer)

    def _custom(self, desk: Desk, target: Character) -> None:
        name = self.name.lower()
        states.remove(desk.play, target, lambda old: old.name == name, quietly=True)
        effect = Condition(
            name=name,
            amount=self.modifier,
            applies_to=tags_in(desk, self.applies_to) if self.modifier else [],
            timer=states.turns_of_own(desk.play, target, self.rounds) if self.rounds else None,
        )
        if effect.timer and self.rounds:
            effect.timer.count = self.rounds  # The turn under way, if it is theirs, is the first.
        states.add(desk.play, target, effect)


class SetValues(Request):
    gm_only = True
    offers_undo = True

    character: Text
    ap: Annotated[int, Field(ge=0, le=limits.RATING)] | None = None
    status: Status | None = None
    marked_for_death: bool | None = None

    async def run(self, desk: Desk) -> None:
        play, character = desk.play, await lookup.actor(desk, self.character)
        if (self.ap, self.status, self.marked_for_death) == (None, None, None):
            raise Refusal("Give ap, status or marked_for_death. Ratings are set by /sheet edit.")
        play.begin(f"The GM rules on {character}", character)
        if self.ap is not None:
            if not character.fighter:
                raise Refusal(f"{character} is in no scene, so has no AP. Use /scene add.")
            character.fighter.ap = self.ap
            play.note_on_sheet(character, f"{character} has {self.ap} AP.")
        if self.marked_for_death is not None:
            character.marked_for_death = self.marked_for_death
            when = "now" if self.marked_for_death else "no longer"
            play.note(f"{character} is {when} Marked for Death.")
        if self.status is Status.DEAD and character.alive and not character.incorporeal:
            rad.die(play, character, "The GM's ruling")
        elif self.status:
            character.status, character.owed, character.epitaph = self.status, [], ""
            play.note(f"{character} is {self.status}.")
        states.tidy(play)


class PassTime(Request):
    gm_only = True
    offers_undo = True

    months: Positive
    target: Text = ""

    async def run(self, desk: Desk) -> None:
        living = (entry.id for entry in lookup.known(desk) if entry.alive)
        everyone = await lookup.many(desk, self.target) if self.target else await desk.load(living)
        desk.play.begin(f"{self.months} month{'s pass' if self.months > 1 else ' passes'}")
        desk.play.note("The Mental Trauma of permanent injuries steps down as its time runs out.")
        for character in everyone:
            injuries.pass_months(desk.play, character, self.months)
