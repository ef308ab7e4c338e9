"""The will to fight: the Morale Test, and Deliberate Terror."""

from bot.rules.core import bolting, contests, states
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.dice import Term
from bot.rules.model.order import Circumstances
from bot.rules.model.outcomes import Outcome
from bot.text.names import series
from bot.text.refusal import Refusal


def _still_up(characters: list[Character]) -> list[Character]:
    if up := [one for one in characters if not one.down]:
        return up
    raise Refusal(f"{characters[0]} is down, and past fear. Name someone who is still up.")


def _remember(play: Play, fighter: Character, *, holds: bool) -> None:
    """An NPC's tactic follows its latest test."""
    if fighter.npc and fighter.fighter:
        states.gain(play, fighter, c.RESOLUTE if holds else c.WAVERING)


def test(play: Play, fighters: list[Character], tn: int | None, given: Circumstances) -> None:
    """Each tests Discipline. It causes no Trauma: the GM, or a tactic, acts on a failure."""
    play.lean("procedures", "morale", "morale test")
    term = Term("morale", play.number("morale_tn")) if tn is None else Term("stated", tn)
    wavering = []
    holds = True
    for fighter in _still_up(fighters):
        contest = contests.gather(play, fighter, ("discipline",), [term], given=given)
        if contests.make(play, contest).passed:
            _remember(play, fighter, holds=True)
            continue
        holds = False
        if not bolting.bolt(play, fighter):
            _remember(play, fighter, holds=False)
            wavering.append(str(fighter))
    if wavering:
        verdict = f"{series(wavering)} {'wavers' if len(wavering) == 1 else 'waver'}"
        play.note(
            f"{verdict}, and may retreat or surrender.",
            Outcome.WAVERS,
            amount=len(wavering),
            whom=series(wavering),
        )
    elif holds:
        play.note("Morale holds.", Outcome.MORALE_HOLDS)


def intimidate(
    play: Play, actor: Character, witnesses: list[Character], given: Circumstances
) -> None:
    """One roll of Social Skills against each witness's Discipline, after a horror."""
    if actor.down:
        raise Refusal(f"{actor} is down, and can demand nothing.")
    if not (witnesses := [one for one in witnesses if one is not actor]):
        raise Refusal(f"Name someone other than {actor} as the target.")
    play.lean("procedures", "intimidation", "Intimidation test")
    shared = None
    for witness in _still_up(witnesses):
        contest = contests.gather(
            play,
            actor,
            ("social_skills",),
            [contests.TIES_RESIST],
            given=given,
            resisted=(witness, ("discipline",)),
        )
        check = contests.roll_out(play, contest, shared)
        shared = check.roll
        contests.report(play, actor, check)
        if check.passed:
            _remember(play, witness, holds=False)
        play.note(f"{witness} is {'cowed' if check.passed else 'unmoved'}.")
    play.note("It causes no further Trauma. The GM decides what each one does.")
