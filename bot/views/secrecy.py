"""Events and text as players may hear them. `projection` does the same for the state of play."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Never

from bot.rules.harm import horror
from bot.rules.model import events as ev
from bot.rules.model.character import Character
from bot.rules.model.dice import Check, Roll, Term, total
from bot.rules.model.events import Event
from bot.rules.model.outcomes import Outcome
from bot.rules.model.vocabulary import MINOR
from bot.text.mentions import SECRET_NAME, mentioned, spell_out
from bot.views.journal_entry import Heard, Veil

SOMETHING = "Something"
Veils = Mapping[int, Veil]


def veils_of(characters: Iterable[Character], seen: Container[int] = ()) -> dict[int, Veil]:
    """How much of each NPC is kept from players. `seen` are those in sight a moment ago."""
    veils = {}
    for character in characters:
        if character.secret:
            veils[character.id] = Veil.HIDDEN
        elif character.offstage and character.id not in seen:
            veils[character.id] = Veil.OUT_OF_SIGHT
        elif character.npc and not character.open_sheet:
            veils[character.id] = Veil.CLOSED
    return veils


def text(raw: str, veils: Veils | None) -> str:
    """Spell out the mentions: all of them for the GM, whose `veils` are None."""

    def name_of(who: int, name: str) -> str:
        if veils is not None and who == SECRET_NAME:
            return SOMETHING.lower()
        return SOMETHING if veils and veils.get(who) is Veil.HIDDEN else name

    return spell_out(raw, name_of)


def conceal(character: Character, words: Container[str]) -> None:
    """Keep from players the cause of whatever carries any of these words."""
    for wound in (*character.physical_trauma, *character.mental_trauma):
        wound.secret |= wound.note in words or wound.source in words
    for condition in character.conditions:
        condition.secret |= condition.note in words


def disclose(character: Character, command: int) -> None:
    """Let a player see the causes of what a command brought on them.

    Whatever carries a GM's note stays secret, as that note does on a revealed card.
    """
    for wound in (*character.physical_trauma, *character.mental_trauma):
        if wound.cause and wound.cause.includes(command) and not wound.note:
            wound.secret = False
    for condition in character.conditions:
        has_note = condition.note and not condition.hazard
        if condition.cause and condition.cause.includes(command) and not has_note:
            condition.secret = False
    for record in character.horrors:
        told = [step for step in record.history if step.cause and step.cause.includes(command)]
        for step in told:
            step.secret = False
        if told and record.known:
            record.known = horror.last_known(record)


def disclose_milestones(character: Character, events: list[Event]) -> None:
    """A fracture or a badge is an outcome, and its player must be able to play it."""
    told = [e for e in events if isinstance(e, ev.Horrified) and e.subject == character.id]
    for record in character.horrors:
        if any(event.milestone and event.horror == record.horror for event in told):
            record.known = None


def hidden_in(veils: Veils) -> set[int]:
    return {who for who, veil in veils.items() if veil is Veil.HIDDEN}


def offstage_in(veils: Veils) -> set[int]:
    return {who for who, veil in veils.items() if veil is not Veil.CLOSED}


def actors(events: Iterable[Event]) -> set[int]:
    """Those who open a beat."""
    return {e.subject for e in events if isinstance(e, ev.Began) and e.subject}


def everyone_in(events: Iterable[Event]) -> set[int]:
    return {who for event in events for who in involved(event)}


def involved(event: Event) -> set[int]:
    """Everyone that an event mentions."""
    texts = [value for value in vars(event).values() if isinstance(value, str)]
    if isinstance(event, ev.Rolled):
        texts += [term.label for term in event.check.tn or ()]
    return {who for raw in texts if "\x02" in raw for who in mentioned(raw)}


def view(events: list[Event], veils: Veils | None, heard: Heard = Heard.ALL) -> list[Event]:
    """Events as players may hear them, or with `veils` None, as the GM does."""
    return named(events if veils is None else audible(events, veils, heard), veils)


def named(events: list[Event], veils: Veils | None) -> list[Event]:
    """Spell out the mentions."""
    return [ev.reworded(event, partial(text, veils=veils)) for event in events]


def audible(events: list[Event], veils: Veils, heard: Heard) -> list[Event]:
    """What players hear, with mentions still in place."""
    told = [_undecided(event) for event in events if not event.gm_only]
    if heard is Heard.NOTHING:
        told = [event for event in told if _is_a_summons(event, veils)]
    if offstage_in(veils):
        told = [event for beat in ev.in_beats(told) for event in _without_the_hidden(beat, veils)]
    if heard is Heard.OUTCOME:
        told = [seen for beat in ev.in_beats(told) for seen in _outcomes(beat)]
    return [seen for event in told if (seen := _closed(event, veils))]


def _undecided(event: Event) -> Event:
    if isinstance(event, ev.Rolled) and event.hide_result:
        return replace(event, passed=None, check=replace(event.check, tn=None))
    return event


def _is_a_summons(event: Event, veils: Veils) -> bool:
    """A turn, or a button that a player owes, must reach them however secret its cause."""
    if isinstance(event, ev.Owed | ev.Asked | ev.Offered):
        return bool(event.who) and event.subject not in veils
    return isinstance(event, ev.TurnBegan)


def _without_the_hidden(beat: list[Event], veils: Veils) -> Iterator[Event]:
    """What an unseen NPC does is not told, unless it acts on the players or on one they see."""
    hidden, everyone = offstage_in(veils), everyone_in(beat)
    if not everyone & hidden:
        yield from beat
        return
    if isinstance(beat[0], ev.TurnBegan) and beat[0].subject not in hidden_in(veils):
        yield beat[0]
        yield from _with_their_stand_ins(beat[1:], lambda event: not involved(event) & hidden)
        return
    unseen_actor = beat[0].subject in hidden
    among_npcs = unseen_actor and isinstance(beat[0], ev.Began) and everyone <= veils.keys()
    for_all = (
        beat[0].for_all if isinstance(beat[0], ev.Began) else isinstance(beat[0], ev.RoundEnded)
    )
    if among_npcs or (everyone <= hidden and not for_all):
        return

    def is_told(event: Event) -> bool:
        names = involved(event)
        if isinstance(event, ev.Began):
            return True
        if isinstance(event, ev.Rolled) and unseen_actor and names - hidden:
            return True
        if event.subject in hidden or (names and names <= hidden):
            return False
        return bool(names) or not unseen_actor

    yield from _with_their_stand_ins(beat, is_told)


def _with_their_stand_ins(beat: list[Event], is_told: Callable[[Event], bool]) -> Iterator[Event]:
    """A stand-in is read just before the event that needs it, and is told only if that is."""
    stand_ins: list[Event] = []
    was_told = True
    for event in beat:
        if isinstance(event, ev.Leaned):
            stand_ins.append(event)
            continue
        if was_told := is_told(event):
            yield from (*stand_ins, event)
        stand_ins = []
    if was_told:
        yield from stand_ins


def _unclassified(_: Never) -> None:
    """A new kind of event fails mypy here, and is hidden until it has a case of its own."""


def _outcomes(beat: list[Event]) -> Iterator[Event]:
    """What came of it, without the dice or the cause."""
    cause_hidden = any(isinstance(event, ev.Began) and event.cause for event in beat)
    return filter(None, (_outcome(event, cause_hidden=cause_hidden) for event in beat))


def _outcome(event: Event, *, cause_hidden: bool) -> Event | None:
    match event:
        case ev.Began():
            return ev.Began(text="Behind the screen") if cause_hidden else event
        case ev.Rolled() if event.passed is not None:
            outcome = Outcome.SUCCEEDS if event.passed else Outcome.FAILS
            return ev.Noted(text=f"{event.who} {outcome}.", outcome=outcome)
        case ev.Damaged():
            # It says nothing but who was threatened, so that "2 of 3 harmed" counts them all.
            return ev.Damaged(who=event.who, track=event.track, base=MINOR)
        case ev.Horrified():
            return event if event.milestone else None
        case ev.Threw():
            return ev.Noted(text=f"The dice come to {total(event.terms)}.")
        case ev.Noted():
            return event if event.outcome and not cause_hidden else None
        case ev.Changed():
            return replace(event, detail="") if cause_hidden else event
        case ev.Fated():
            return replace(event, face=None)
        case ev.Spent() | ev.Wounded() | ev.Healed() | ev.Owed() | ev.Asked() | ev.Offered():
            return event
        case (
            ev.TurnBegan() | ev.RoundEnded() | ev.Moved() | ev.Decided() | ev.Entered() | ev.Said()
        ):
            return event
        case ev.Rolled() | ev.Leaned() | ev.Nudged() | ev.Edited() | ev.Handed():
            pass
        case _:
            _unclassified(event)
    return None


def _closed(event: Event, veils: Veils) -> Event | None:
    """Of a closed sheet, players learn roll totals, the wound dealt and a condition in words."""
    veil = veils.get(event.subject or 0)
    match event:
        case ev.Rolled():
            check = replace(event.check, tn=None) if event.hide_tn else event.check
            return replace(event, check=_closed_check(check, veil, veils))
        case ev.Damaged():
            return replace(event, changes=_closed_changes(event.changes, veils))
        case ev.Spent() | ev.Horrified() | ev.Noted(from_sheet=True):
            return None if veil else event
        case ev.Wounded() | ev.Healed():
            outward = replace(event.standing, boxes=None, modifier=0)
            return replace(event, standing=outward) if veil else event
        case ev.TurnBegan():
            return replace(event, ap=None) if veil else event
        case ev.Leaned():
            return ev.Leaned(name="an NPC's statistics") if veil else event
        case ev.Began() | ev.Noted() | ev.Threw() | ev.Changed() | ev.RoundEnded() | ev.Decided():
            return event
        case (
            ev.Owed()
            | ev.Fated()
            | ev.Asked()
            | ev.Offered()
            | ev.Moved()
            | ev.Entered()
            | ev.Said()
            | ev.Handed()
        ):
            return event
        case ev.Nudged() | ev.Edited():
            pass
        case _:
            _unclassified(event)
    return None


def _closed_changes(changes: list[ev.Change], veils: Veils) -> list[ev.Change]:
    """A closed sheet's layers of armor show as one."""
    seen: list[ev.Change] = []
    for protects, run in groupby(changes, lambda one: one.owner in veils and bool(one.by)):
        steps = list(run)
        if protects:
            seen.append(ev.Change("protection", sum(step.by for step in steps), steps[-1].to))
        else:
            seen += [ev.Change("capped", 0, s.to) if s.owner in veils else s for s in steps]
    return seen


def _closed_check(check: Check, roller: Veil | None, veils: Veils) -> Check:
    if not veils:
        return check
    roll, tn, opposing = check.roll, check.tn, check.opposing
    if roller:
        label = "" if roller is Veil.HIDDEN else roll.label
        roll = Roll(label=label, faces=[], bonuses=[Term("", roll.total)], by_hand=roll.by_hand)
    if tn and (closed := [term for term in tn if term.owner in veils]):
        defender_closed = opposing is not None and tn[0] in closed
        label = tn[0].label if defender_closed else "circumstances"
        rest = [term for term in tn if term not in closed]
        merged = Term(label, total(closed))
        tn = [merged, *rest] if defender_closed else [*rest, merged]
        opposing = None if defender_closed else opposing
    return Check(roll=roll, tn=tn, opposing=opposing, epic_failure=check.epic_failure)
