"""Events as a short card: what came of it, with the arithmetic left to Details."""

from collections.abc import Iterator

from bot.rules.model import events as ev
from bot.rules.model.dice import total
from bot.rules.model.events import Event
from bot.text.names import series
from bot.ui.cards import headlines, story, text
from bot.ui.cards.card import GAP, Card
from bot.ui.cards.story import Beat
from bot.ui.cards.text import bold, plain


def _own_rolls(beat: Beat) -> list[ev.Rolled]:
    """The actor's, or where several face one thing, everyone's. A defense is a detail."""
    actor = beat.opening.who if beat.opening else ""
    rolls = [event for event in beat.events if isinstance(event, ev.Rolled)]
    return [one for one in rolls if one.who == actor] or rolls


def _numbers(rolled: ev.Rolled) -> str:
    check = rolled.check
    against = "" if check.tn is None else f" vs {text.number(total(check.tn))}"
    return text.number(check.roll.total) + against


def one_line(beat: Beat) -> str:
    rolls = [one for one in _own_rolls(beat) if one.check.tn is not None]
    numbers = f" ({', '.join(map(_numbers, rolls[:4]))})" if rolls else ""
    notes = (event.text for event in beat.events if isinstance(event, ev.Noted))
    bare = beat.opening and getattr(beat.opening, "text", "") == beat.headline
    note = next(notes, "") if bare else ""
    return plain(" · ".join(filter(None, (f"{beat.headline}{numbers}", note))))


def _roll(event: ev.Rolled, actor: str) -> str:
    check, roll = event.check, event.check.roll
    label = event.who if event.who != actor else roll.label
    bonus = total(roll.bonuses)
    added = f" {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else ""
    working = f"d12 ({' + '.join(map(str, roll.faces))}){added} = " if roll.faces else "totals "
    against = f" vs TN **{text.number(total(check.tn))}**" if check.tn is not None else ""
    verdict = f": {found}" if (found := headlines.verdict(event)) else ""
    by_hand = " · entered by hand" if roll.by_hand else ""
    return (
        f"{bold(label or 'Roll')} {working}**{text.number(roll.total)}**{against}{verdict}{by_hand}"
    )


def _standing(standing: ev.Standing) -> str:
    if standing.boxes is None:
        return f" · {standing.words}"
    return (
        f" · {standing.track.modifier} {text.signed(standing.modifier)}"
        if standing.modifier
        else ""
    )


def _said(event: Event, actor: str) -> Iterator[str]:
    match event:
        case ev.Wounded(overflowed_from=full):
            overflow = f" ({full.title()} was full)" if full else ""
            taken = f"{bold(event.who)} takes **{event.level.title()}**{overflow}"
            yield taken + _standing(event.standing)
        case ev.Healed():
            yield f"{bold(event.who)}: {plain(event.text)}{_standing(event.standing)}"
        case ev.Damaged() if not event.rank:
            stopped = next((change.label for change in event.changes if not change.to), "")
            yield f"No harm to {plain(event.who)}" + (f": {plain(stopped)}" if stopped else "")
        case ev.Damaged() | ev.Rolled():
            pass
        case _:
            yield from story.lines_of(event, actor, plain_text=True)


def body(beat: Beat) -> list[str]:
    """A line for the roll and one for what it did. With several rolls, a line for each."""
    actor, rolls = beat.opening.who if beat.opening else "", _own_rolls(beat)
    lines: list[str] = []
    after_rolls: list[list[str]] = []
    for event in beat.events:
        if any(event is one for one in rolls):
            assert isinstance(event, ev.Rolled)
            after_rolls.append([_roll(event, actor)])
        else:
            (after_rolls[-1] if after_rolls else lines).extend(_said(event, actor))
    if len(after_rolls) == 1:
        roll, *rest = after_rolls[0]
        return list(filter(None, [" ".join(lines), roll, _joined(rest)]))
    return [*lines, *map(_joined, after_rolls)]


def _joined(parts: list[str]) -> str:
    return " · ".join(part.removesuffix(".") if parts[1:] else part for part in parts)


def _footer(events: list[Event]) -> str:
    spent = [event for event in events if isinstance(event, ev.Spent)]
    parts = []
    if len({event.who for event in spent}) == 1:
        last = spent[-1]
        left = f"{last.who}: {last.left} of {last.most} AP left"
        parts.append(f"Cost {total(last.costs)} AP" if last.left is None else left)
    if any(isinstance(event, ev.Leaned) for event in events):
        parts.append("†")
    return " · ".join(parts)


def card(events: list[Event]) -> Card:
    beats = story.beats(events)
    mains = [beat for beat in beats if beat.is_main]
    actors = [
        beat.opening.who for beat in mains if getattr(beat.opening, "action", "") and beat.opening
    ]
    if len(set(actors)) > 1:
        heading = f"{series(list(dict.fromkeys(actors)))} act"
        lines = [_with_what_waits(beat) for beat in beats if beat.headline]
        return Card(plain(heading), lines, _footer(events), story.color(events))
    heading, spoken_for = story.title(beats)
    lines = []
    for beat in sorted(beats, key=lambda beat: not any(beat is one for one in spoken_for)):
        if any(beat is one for one in spoken_for) or not beat.headline:
            lines += body(beat)
        else:
            lines += (
                [GAP, bold(beat.headline), *body(beat)]
                if lines
                else [bold(beat.headline), *body(beat)]
            )
    return Card(plain(heading), lines, _footer(events), story.color(events))


def _with_what_waits(beat: Beat) -> str:
    """Whatever waits on someone must still be said."""
    waiting = (e for e in beat.events if isinstance(e, ev.Asked | ev.Nudged))
    return " ".join([one_line(beat), *(line for event in waiting for line in _said(event, ""))])
