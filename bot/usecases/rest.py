"""/gm time and /rest."""

from typing import Annotated, NamedTuple

from pydantic import Field

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, reply
from bot.context.request import Request, Sender, Text, Whom
from bot.rules.harm import healing, injuries
from bot.rules.model import clock, limits
from bot.rules.model.character import PARTY, Character
from bot.rules.model.sheet import Wound
from bot.rules.rounds import countdowns, downtime
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal
from bot.usecases import dangers
from bot.views import secrecy
from bot.views.journal_entry import digest
from bot.views.reports import Page, Section

Span = Annotated[int, Field(ge=0, le=limits.NUMBER)]
_A_NIGHT = 8
_LENGTHS = (_A_NIGHT, clock.DAY, 3 * clock.DAY, 7 * clock.DAY, 14 * clock.DAY, clock.MONTH)


class TakesTime(Request):
    sender = Sender.GM
    offers_undo = True

    months: Span = 0
    days: Span = 0
    hours: Span = 0
    target: Whom = ""

    @property
    def span(self) -> int:
        return self.months * clock.MONTH + self.days * clock.DAY + self.hours


async def _everyone(ctx: Context) -> list[Character]:
    return await ctx.work.load(entry.id for entry in lookup.known(ctx) if entry.alive)


def _pass_hours(
    ctx: Context, everyone: list[Character], hours: int, named: list[Character]
) -> None:
    """Time passes for NPCs wherever they are, which is no news for the party."""
    told = len(ctx.play.events)
    downtime.pass_hours(ctx.play, everyone, hours)
    offstage = {one.id for one in everyone if one.npc and one.team != PARTY}
    offstage -= {one.id for one in named}
    for event in ctx.play.events[told:]:
        event.gm_only |= not offstage.isdisjoint(secrecy.everyone_in([event]))


def _advance_the_clock(ctx: Context, hours: int) -> None:
    ctx.play.party.hours += hours
    ctx.play.note(f"It is {clock.date(ctx.play.party.hours)} of the campaign.")


class PassTime(TakesTime):
    travel: bool = False
    dice: Text = ""

    async def run(self, ctx: Context) -> None:
        if not self.span:
            raise Refusal("Say how long, with months, days or hours.")
        named = await lookup.many(ctx, self.target)
        everyone = named or await _everyone(ctx)
        dangers.require_settled(everyone)
        ctx.response.in_scene_of(*named)
        ctx.take_dice(self.dice, None)
        verb = "passes" if self.span in {1, clock.DAY, clock.MONTH} else "pass"
        ctx.play.begin_for_all(f"{clock.span(self.span)} {verb}")
        if not named:
            _advance_the_clock(ctx, self.span)
        _pass_hours(ctx, everyone, self.span, named)
        for one in everyone if self.travel else ():
            if named or one.team == PARTY:
                injuries.travel(ctx.play, one, self.span // clock.DAY)
        if any(map(downtime.wounds_of, (one for one in everyone if one.team == PARTY))):
            ctx.play.note("Wounds heal at a rest, and this time counts toward it: see /rest.")


class _Line(NamedTuple):
    """One thing that a rest could mend. With no wound, it is bleeding or an exposure."""

    character: Character
    wound: Wound | None
    label: str
    heals: bool
    why_not: str


class Rest(TakesTime):
    """It shows what would heal, and each press of its controls comes back here."""

    flipped: list[int] = []
    """The lines on which the GM has overruled the recovery times."""
    seen: str = ""
    """A digest of the lines, so that a press acts only on what was shown."""
    confirmed: bool = False
    replaces: bool = False
    """Whether it was picked on the proposal for a rest of another length."""

    async def run(self, ctx: Context) -> Posts:
        hours = self.span or _A_NIGHT
        party = await lookup.many(ctx, self.target or PARTY, lookup.ANYWHERE)
        dangers.require_settled(await _everyone(ctx))
        resting = [one for one in party if one.alive]
        lines = [line for one in resting for line in _lines(ctx, one, hours)]
        seen = digest(repr([(x.character.id, x.label, x.heals) for x in lines])) or ""
        if self.seen not in {"", seen}:
            raise Refusal("Their wounds have changed since that was shown. Use /rest again.")
        lines = [x._replace(heals=x.heals != (n in self.flipped)) for n, x in enumerate(lines)]
        if not self.confirmed:
            post = self.model_copy(update={"seen": seen})._propose(ctx, resting, lines, hours)
            post.replaces = self.replaces or bool(self.seen)
            return post
        ctx.play.begin(f"A rest of {clock.span(hours)}")
        _advance_the_clock(ctx, hours)
        for one in resting:
            mended = [line.wound for line in lines if line.character is one and line.heals]
            downtime.rest(ctx.play, one, list(filter(None, mended)), treated=None in mended)
        _pass_hours(ctx, await _everyone(ctx), hours, resting)
        return None

    def _propose(
        self, ctx: Context, resting: list[Character], lines: list[_Line], hours: int
    ) -> Post:
        stand_ins = bool(ctx.play.events)
        ctx.play.events.clear()
        offers = []
        for number, line in enumerate(lines):
            flipped = sorted({*self.flipped} ^ {number})
            offer = Offer.of(
                f"{line.character.name}: {line.label}", self.model_copy(update={"flipped": flipped})
            )
            offers.append(offer.listed_in("Keep one of these…" if line.heals else "Heal one more…"))
        for length in _LENGTHS:
            days, rest_of_a_day = divmod(length, clock.DAY)
            other = Rest(days=days, hours=rest_of_a_day, target=self.target, replaces=True)
            offers.append(Offer.of(clock.span(length), other).listed_in("Rest for…"))
        offers.append(
            Offer.of("Confirm", self.model_copy(update={"confirmed": True}), Tone.PRIMARY)
        )

        def listed(*, heals: bool) -> list[str]:
            return [
                f"{x.character.name}: {x.label}{'' if heals else x.why_not}"
                for x in lines
                if x.heals == heals
            ]

        fading = [
            f"{one.name}: {condition.label}"
            for one in resting
            for condition in downtime.wearing_off(ctx.play, one, hours)
        ]
        then = clock.date(ctx.play.party.hours + hours)
        proposal = Page(
            f"A rest of {clock.span(hours)}",
            [
                "Nothing changes until you confirm." if lines else "Nobody has a wound to heal.",
                f"It will be {then}, for everyone.",
            ],
            [
                Section("Would heal", listed(heals=True)),
                Section("Would wear off", fading),
                Section("Would stay", listed(heals=False)),
            ],
            "† stand-ins: recovery times. /tables replaces them." if stand_ins else "",
        )
        return reply(proposal, *offers)


def _lines(ctx: Context, one: Character, hours: int) -> list[_Line]:
    lines = []
    if urgent := one.condition(*countdowns.LEFT_TO_THE_GM):
        lines.append(_Line(one, None, f"{urgent.label} is treated", not one.marked_for_death, ""))
    for wound, left in downtime.prospects(ctx.play, one, hours):
        why_not = " (not by time alone)" if left is None else f" ({clock.span(left)} more)"
        lines.append(
            _Line(
                one, wound, healing.wound_label(wound, one), left == 0, why_not if left != 0 else ""
            )
        )
    return lines
