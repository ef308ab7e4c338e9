"""Events as a short card: what came of it, with the arithmetic left to Details."""

import re
from collections.abc import Iterator
from itertools import chain

from bot.rules.model import events as ev
from bot.rules.model.dice import total
from bot.rules.model.events import Event
from bot.text.names import series
from bot.ui.cards import groups, headlines, moments, story, text
from bot.ui.cards.card import GAP, Card
from bot.ui.cards.story import Beat
from bot.ui.cards.text import bold, plain
from bot.views.moments import Kind

_A_CROWD = 3
_ROUTINE = (ev.Spent, ev.Rolled, ev.Damaged, ev.Wounded, ev.Moved)


def _own_rolls(beat: Beat) -> list[ev.Rolled]:
    """The actor's, or where several face one thing, everyone's. A defense is a detail."""
    actor = beat.opening.who if beat.opening else ""
    rolls = [event for event in beat.events if isinstance(event, ev.Rolled)]
    return [one for one in rolls if one.who == actor] or rolls


def _numbers(rolled: ev.Rolled) -> str:
    check = rolled.check
    against = "" if check.tn is None else f" vs {text.number(total(check.tn))}"
    return text.number(check.roll.total) + against


def _routine(beat: Beat) -> str:
    rolls = [x for x in _own_rolls(beat) if x.check.tn is not None and not x.check.epic_failure]
    numbers = f" ({', '.join(map(_numbers, rolls[:4]))})" if rolls else ""
    notes = (event.text for event in beat.events if isinstance(event, ev.Noted))
    quotes = (f"“{event.text}”" for event in beat.events if isinstance(event, ev.Said))
    bare = beat.opening and getattr(beat.opening, "text", "") == beat.headline
    note = next(chain(quotes, notes), "") if bare else ""
    parts = (f"{beat.headline}{numbers}", note, *_given_up(beat))
    return " · ".join(dict.fromkeys(filter(None, parts)))


def _given_up(beat: Beat) -> Iterator[str]:
    """What it cost the actor besides AP, such as a shield put away or an Aim."""
    for event in beat.events:
        if isinstance(event, ev.Noted) and event.in_passing:
            yield event.text
        elif isinstance(event, ev.Changed) and not event.gained and event.who == _actor(beat):
            yield f"{event.condition} ends"


def one_line(beat: Beat, *, plain_text: bool) -> str:
    """A moment leads it, in bold."""
    moment, dagger = beat.moment, " †" * bool(beat.leaning)
    if not moment:
        return plain(_routine(beat)) + dagger
    rest = plain(moments.gist(moment) or _routine(beat))
    return (
        " · ".join(filter(None, (bold(moments.title(moment, plain_text=plain_text)), rest)))
        + dagger
    )


def in_lines(beats: list[Beat], *, plain_text: bool) -> list[str]:
    """A line for each beat, but one for all that is routine in what a group does."""
    routine = [beat for beat in beats if _is_routine(beat)]
    crowds: dict[str, list[Beat]] = {}
    for beat in routine:
        crowds.setdefault(groups.stem(_actor(beat)), []).append(beat)
    lines = []
    for beat in (beat for beat in beats if beat.headline or beat.moment):
        crowd = crowds[groups.stem(_actor(beat))] if any(beat is x for x in routine) else []
        if isinstance(beat.opening, ev.RoundEnded):
            lines += [bold(beat.headline), *body(beat)]
        elif len(set(map(_actor, crowd))) < _A_CROWD:
            lines.append(one_line(beat, plain_text=plain_text))
        elif beat is crowd[0]:
            lines.append(_of_a_crowd(crowd))
    return lines


def _actor(beat: Beat) -> str:
    return beat.opening.who if beat.opening else ""


def _is_routine(beat: Beat) -> bool:
    """Whether it is only a move, or an attack that missed or just wounded."""
    is_an_action = isinstance(beat.opening, ev.Began) and bool(beat.opening.action)
    is_plain = all(isinstance(event, _ROUTINE) for event in beat.events)
    attacks = [rolled.attack for rolled in _own_rolls(beat)]
    moves = not attacks and any(isinstance(event, ev.Moved) for event in beat.events)
    return is_an_action and (moves or (is_plain and any(attacks)))


def _of_a_crowd(crowd: list[Beat]) -> str:
    """As in "Goblins 1 to 5 attack: 3 misses; Kael takes Minor and Moderate"."""
    rolls = [rolled for beat in crowd for rolled in _own_rolls(beat)]
    wounds: dict[str, list[str]] = {}
    for event in (event for beat in crowd for event in beat.events):
        if isinstance(event, ev.Wounded):
            wounds.setdefault(event.who, []).append(event.level.title())
    misses = sum(not rolled.passed for rolled in rolls)
    in_vain = len(rolls) - misses - sum(map(len, wounds.values()))
    results = [f"{misses} miss{'es' * (misses > 1)}"] * bool(misses)
    results += [f"{in_vain} without harm"] * (in_vain > 0)
    results += [f"{who} takes {series(levels)}" for who, levels in wounds.items()]
    deed = f"attack: {'; '.join(results)}" if rolls else "move"
    dagger = " †" * any(beat.leaning for beat in crowd)
    return plain(f"{groups.named(sorted(map(_actor, crowd), key=len))} {deed}") + dagger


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
    is_leaning = False
    for event in beat.events:
        if any(event is one for one in rolls):
            assert isinstance(event, ev.Rolled)
            after_rolls.append([])
            said = [_roll(event, actor)]
        else:
            said = list(_said(event, actor))
        is_leaning |= any(event is x for x in beat.leaning)
        if said and is_leaning:
            said[0], is_leaning = _marked(said[0]), False
        (after_rolls[-1] if after_rolls else lines).extend(said)
    lines = [line for line in groups.merged(lines) if line.replace("**", "") != beat.headline]
    if len(after_rolls) != 1:
        lines += map(_joined, after_rolls)
    elif any(isinstance(event, ev.Asked) for event in beat.events):
        lines = list(filter(None, [" ".join(lines), *after_rolls[0]]))
    else:
        roll, *rest = after_rolls[0]
        lines = list(filter(None, [" ".join(lines), roll, _joined(rest)]))
    return [*lines[:-1], _marked(lines[-1])] if lines and is_leaning else lines


def _marked(line: str) -> str:
    """With the † of a stand-in."""
    return line if "†" in line else re.sub(r"(\.?)$", r" †\1", line, count=1)


def _joined(parts: list[str]) -> str:
    return " · ".join(part.removesuffix(".") if parts[1:] else part for part in parts)


def _footer(events: list[Event]) -> str:
    spent = [event for event in events if isinstance(event, ev.Spent)]
    parts = []
    if len({event.who for event in spent}) == 1:
        last = spent[-1]
        left = f"{last.who}: {last.left} of {last.most} AP left"
        parts.append(f"Cost {total(last.costs)} AP" if last.left is None else left)
    parts.append(text.daggers(event.name for event in events if isinstance(event, ev.Leaned)))
    return " · ".join(filter(None, parts))


def card(events: list[Event], *, plain_text: bool = False) -> Card:
    beats = story.beats(events)
    mains = [beat for beat in beats if beat.is_main]
    actors = [
        beat.opening.who for beat in mains if getattr(beat.opening, "action", "") and beat.opening
    ]
    if len(set(actors)) > 1:
        heading = f"{groups.named(actors)} act"
        waiting = (event for event in events if isinstance(event, ev.Asked | ev.Nudged))
        lines = in_lines(beats, plain_text=plain_text)
        lines += [line for event in waiting for line in _said(event, "")]
        return Card(plain(heading), lines, _footer(events), story.color(events))
    heading, spoken_for = story.title(beats)
    if beats and isinstance(beats[0].opening, ev.RoundEnded) and (actors or not spoken_for):
        heading, spoken_for = beats[0].headline, beats[:1]  # What came after it is told after it.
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
    told = Card(plain(heading), lines, _footer(events), story.color(events))
    moment = story.greatest(beats)
    if moment and moment.kind is Kind.KILL and any(beat.moment is moment for beat in spoken_for):
        # Its gist has the roll and the wound, and so stands for the usual title too.
        told = story.dressed(told, beats, plain_text=plain_text)
        told.lines.remove(plain(heading))
        return told
    return story.dressed(told, beats, plain_text=plain_text)
