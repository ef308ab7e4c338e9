"""Events as a card: the outcome first, the arithmetic after."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import assert_never

from bot.rules.actions.book.melee import GISTS
from bot.rules.model import events as ev
from bot.rules.model.dice import Roll, total
from bot.rules.model.events import Event
from bot.rules.model.vocabulary import CRITICAL, Fate, Level, Track
from bot.text.names import series
from bot.ui.cards import groups, headlines, text
from bot.ui.cards import moments as moment_words
from bot.ui.cards.card import GAP, Card, Color
from bot.ui.cards.text import bold, plain
from bot.views import moments, results
from bot.views.moments import Kind, Moment

_BY_HAND = " · entered by hand"


@dataclass
class Beat:
    opening: ev.Opening | None
    events: list[Event] = field(default_factory=list)
    leaning: list[Event] = field(default_factory=list)
    """Those of its events that rest on a stand-in."""

    @cached_property
    def moment(self) -> Moment | None:
        return moments.of([*filter(None, [self.opening]), *self.events])

    @property
    def is_main(self) -> bool:
        return isinstance(self.opening, ev.Began) and not self.opening.aside

    @property
    def is_a_rolled_aside(self) -> bool:
        """Such as an interception."""
        is_aside = isinstance(self.opening, ev.Began) and self.opening.aside
        return is_aside and any(isinstance(event, ev.Rolled) for event in self.events)

    @cached_property
    def headline(self) -> str:
        match self.opening:
            case ev.TurnBegan(who=who, ap=ap):
                return f"{who} is up" + (f", with {ap} AP" if ap is not None else "")
            case ev.RoundEnded(round=number):
                opening = f"Round {number} ends"
            case ev.Began():
                opening = self.opening.text
            case None:
                opening = ""
        action = self.opening.action if isinstance(self.opening, ev.Began) else ""
        result = results.result(self.events, action) if opening or self.opening is None else None
        is_a_test = isinstance(result, ev.Rolled | results.PassedOfSeveral)
        if is_a_test and isinstance(self.opening, ev.RoundEnded):
            return opening  # Somebody's Stamina test is not how the round went.
        return " — ".join(filter(None, (opening, headlines.words(result) if result else "")))


def beats(events: list[Event]) -> list[Beat]:
    found = [_beat(told) for told in ev.in_beats(events)]
    return [
        beat
        for beat in found
        if beat.events or beat.is_main or isinstance(beat.opening, ev.TurnBegan)
    ]


def _beat(told: list[Event]) -> Beat:
    """A stand-in is reported just before the event that needs it, or else just after."""
    opening = told[0] if told and isinstance(told[0], ev.Opening) else None
    beat, is_leaning = Beat(opening), False
    for event in told[bool(opening) :]:
        if isinstance(event, ev.Leaned):
            is_leaning = True
        elif not isinstance(event, ev.Offered):
            beat.events.append(event)
            beat.leaning += [event] * is_leaning
            is_leaning = False
    beat.leaning += beat.events[-1:] * is_leaning
    return beat


def _dice(roll: Roll) -> str:
    return f"d12 ({' + '.join(map(str, roll.faces))})" + text.added(roll.bonuses)


def _rolled(event: ev.Rolled, actor: str) -> Iterator[str]:
    check, roll = event.check, event.check.roll
    label = (
        " · ".join(filter(None, (event.who if event.who != actor else "", roll.label))) or "Roll"
    )
    working = f"{_dice(roll)} = " if roll.faces else "totals "
    against = f" vs TN **{text.number(total(check.tn))}**" if check.tn is not None else ""
    verdict = f": {found}" if (found := headlines.verdict(event)) else ""
    yield (
        f"{bold(label)} {working}**{text.number(roll.total)}**{against}{verdict}"
        + _BY_HAND * roll.by_hand
    )
    if check.tn and (len(check.tn) > 1 or check.opposing):
        first = text.summed(check.tn[:1])
        if opposing := check.opposing:
            first += f" ({_dice(opposing)})"
        yield f"TN {text.number(total(check.tn))} = {first}{text.added(check.tn[1:])}"


def _level(track: Track, rank: int) -> str:
    if rank > CRITICAL:
        return f"{Level.of(track, CRITICAL).title()} + {rank - CRITICAL}"
    return Level.of(track, rank).title() if rank else "nothing"


def _damaged(event: ev.Damaged) -> Iterator[str]:
    chain = _level(event.track, event.base)
    for change in event.changes:
        step = f" {'−' if change.by < 0 else '+'} {abs(change.by)} " if change.by else ", "
        chain += f"{step}{plain(change.label)} → {_level(event.track, change.to)}"
    kind = event.type.label if event.type and event.track is Track.PHYSICAL else ""
    where = ", ".join(filter(None, (kind, event.where)))
    if event.changes or event.location or not event.base:
        yield f"{where}: {chain}" if where else chain


def _fated(event: ev.Fated) -> str:
    die = f": d12 ({event.face})" if event.face else ""
    return (
        f"{plain(event.cause)}{die} → {bold(event.who)} is **{event.fate.label}**"
        + _BY_HAND * event.by_hand
    )


def _spent(event: ev.Spent) -> str:
    parts = f" ({text.summed(event.costs)})" if len(event.costs) > 1 else ""
    cost = f"Cost {total(event.costs)} AP{parts}" if event.costs else "AP returned"
    return (
        cost
        if event.left is None
        else f"{cost} · {plain(event.who)}: {event.left} of {event.most} AP left"
    )


def _threw(event: ev.Threw) -> str:
    working = ""
    for term in event.terms:
        sign = "−" if term.value < 0 else "+"
        working += f" {sign} {term.label or abs(term.value)}"
    against = f" vs TN **{text.number(event.tn)}**" if event.tn is not None else ""
    rolled = text.number(total(event.terms))
    return (
        f"{working.removeprefix(' + ').strip()} = **{rolled}**{against}" + _BY_HAND * event.by_hand
    )


def _with_track(said: str, standing: ev.Standing, *, plain_text: bool) -> list[str]:
    """Boxes get a line to themselves, so that a phone does not break them."""
    track = text.track(standing, plain_text=plain_text)
    return [f"{said} · {track}"] if plain_text or standing.boxes is None else [said, track]


def lines_of(event: Event, actor: str, *, plain_text: bool) -> Iterator[str]:  # noqa: C901
    who = bold(event.who)
    match event:
        case ev.Noted() | ev.Nudged():
            yield plain(event.text)
        case ev.Rolled():
            yield from _rolled(event, actor)
        case ev.Threw():
            yield _threw(event)
        case ev.Damaged():
            yield from _damaged(event)
        case ev.Wounded(overflowed_from=full):
            overflow = f" ({full.title()} was full)" if full else ""
            said = f"{who} takes **{event.level.title()}**{overflow}"
            yield from _with_track(said, event.standing, plain_text=plain_text)
        case ev.Healed():
            said = f"{who}: {plain(event.text)}"
            yield from _with_track(said, event.standing, plain_text=plain_text)
        case ev.Changed(gained=True):
            yield f"{who}: {bold(event.condition)} {plain(event.detail)}".rstrip()
        case ev.Changed():
            yield f"{who}: {plain(event.condition)} ends"
        case ev.Moved(feet=0, gait=ev.Gait.PUSHED):
            yield f"{who} has no room to be driven back."
        case ev.Moved():
            yield f"{who} {event.gait} {headlines.distance(event)}."
        case ev.Entered():
            yield from (
                f"*{plain(line)}*" for line in map(str.strip, event.text.splitlines()) if line
            )
        case ev.Said():
            yield f"> {plain(event.text)}"
        case ev.Handed():
            yield "Those who have it find it again under /party."
        case ev.Edited():
            yield plain(str(event))
        case ev.Horrified():
            yield f"{who} {bold(event.text) if event.milestone else plain(event.text)}."
        case ev.Owed():
            yield f"{who} is down, with a roll to make: **{event.table.label}**."
        case ev.Fated():
            yield _fated(event)
        case ev.Asked():
            yield plain(event.prompt)
            yield from (f"{bold(name)}: {GISTS[name]}" for name in event.options if name in GISTS)
        case ev.Decided():
            yield bold(f"{moment_words.verdict(event)}.")
        case (
            ev.Began() | ev.RoundEnded() | ev.TurnBegan() | ev.Spent() | ev.Offered() | ev.Leaned()
        ):
            pass  # These make a heading, the last line, a button or the footer.
        case _:
            assert_never(event)


def body(beat: Beat, *, plain_text: bool) -> list[str]:
    actor = beat.opening.who if beat.opening else ""
    found: list[str] = []
    roller = None
    for event in beat.events:
        # Where several face one thing, each gets a paragraph.
        if not actor and isinstance(event, ev.Rolled):
            found += [] if roller in {None, event.who} else [GAP]
            roller = event.who
        found += lines_of(event, actor, plain_text=plain_text)
    return [*groups.merged(found)] + [
        _spent(event) for event in beat.events if isinstance(event, ev.Spent)
    ]


def title(story: list[Beat]) -> tuple[str, list[Beat]]:
    """The headline of a whole story, and the beats that it speaks for."""
    if main := next((beat for beat in story if beat.is_main), None):
        return main.headline, [main]
    turns = [beat for beat in story if isinstance(beat.opening, ev.TurnBegan)]
    if turns and isinstance(last := turns[-1].opening, ev.TurnBegan):
        if len(turns) == 1:
            return f"Round {last.round}: {turns[0].headline}", turns
        names = [beat.opening.who for beat in turns if beat.opening]
        whom = series(names) if len(names) <= 4 else series([*names[:3], f"{len(names) - 3} more"])
        return f"Round {last.round}: {whom} are up", [beat for beat in turns if not beat.events]
    if story and (closing := story[-1]).opening and not isinstance(closing.opening, ev.Began):
        return closing.headline, [closing]
    if story and story[0].opening is None:
        for_the_gm = all(isinstance(event, ev.Nudged) for event in story[0].events)
        return "For the GM" if for_the_gm else story[0].headline or "Kingsmark", story[:1]
    if any(beat.events for beat in story):
        return "Between turns", []
    return "The turn passes", []


def color(events: list[Event]) -> Color:
    for event in reversed(events):
        match event:
            case ev.Fated(fate=Fate.DEAD | Fate.LOST):
                return Color.GRAVE
            case ev.Asked() | ev.Owed() | ev.Nudged():
                return Color.WAITING
            case ev.Wounded():
                return Color.HURT if event.level.track is Track.PHYSICAL else Color.MIND
            case ev.TurnBegan():
                return Color.INFO
            case ev.Healed():
                return Color.GOOD
    passed = any(isinstance(event, ev.Rolled) and event.passed for event in events)
    return Color.GOOD if passed else Color.NEUTRAL


def card(events: list[Event], *, plain_text: bool) -> Card:
    story = beats(events)
    heading, spoken_for = title(story)
    lines: list[str] = []
    for beat in story:
        titled = any(beat is other for other in spoken_for)
        told = body(beat, plain_text=plain_text)
        untitled = beat.opening is None or not beat.headline
        if not (untitled or (titled and (not lines or not told))):
            lines += [GAP, bold(beat.headline)] if lines else [bold(beat.headline)]
        lines += told
    footer = text.daggers(event.name for event in events if isinstance(event, ev.Leaned))
    return dressed(Card(plain(heading), lines, footer, color(events)), story, plain_text=plain_text)


def greatest(story: list[Beat]) -> Moment | None:
    """The moment that a card is about. An aside's die is not, nor is any one die among several."""
    is_ones_own = sum(beat.is_main for beat in story) < 2
    found = (
        beat.moment
        for beat in story
        if beat.moment and (beat.moment.kind <= Kind.FIGHT_OVER or (beat.is_main and is_ones_own))
    )
    return min(found, key=lambda moment: moment.kind, default=None)


def dressed(card: Card, story: list[Beat], *, plain_text: bool) -> Card:
    """With a moment as its title, if it has one. What was its title becomes its first line."""
    if moment := greatest(story):
        said = bold(f"{moment_words.words(moment)}.")
        lead = [*filter(None, [plain(moment_words.gist(moment))]), card.title]
        card.lines = [*lead, *(line for line in card.lines if line != said)]
        card.title = plain(moment_words.title(moment, plain_text=plain_text))
        card.color = moment_words.color(moment)
    return card


def struck(events: list[Event], why: str) -> Card:
    heading, _ = title(beats(events))
    return Card(plain(why), [f"~~{plain(heading)}~~"] if events else [])
