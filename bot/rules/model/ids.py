"""Every id that a character, a scene or a site holds, so that each can be moved to another game."""

from collections.abc import Callable, Iterable

from bot.rules.model.character import Character, Scene
from bot.rules.model.dice import Term
from bot.rules.model.ledger import Ledger, forget_causes
from bot.rules.model.order import Choice
from bot.rules.model.visits import Remains, Site
from bot.text import mentions

NewId = Callable[[int], int]
Record = Character | Scene | Site


def used_by(records: Iterable[Record]) -> list[int]:
    """In rising order, which breaks ties in Initiative and so must be kept."""
    found: set[int] = set()

    def note(old: int) -> int:
        found.add(old)
        return old

    for record in records:
        renumber(record, note)
    return sorted(found)


def renumber(record: Record, new: NewId) -> None:
    record.id = new(record.id)
    if isinstance(record, Site):
        _renumber_place(record.remains, new)
        return
    if isinstance(record, Scene):
        record.incident = new(record.incident)
        record.site = record.site and new(record.site)
        _renumber_place(record, new)
        record.patches = [patch.model_copy(update={"cause": None}) for patch in record.patches]
        record.initiatives = {new(gone): score for gone, score in record.initiatives.items()}
        for turn in (record.current, record.left, *record.suspended):
            turn[:] = map(new, turn)
        return
    # The journal stays behind, and causes refer to it.
    forget_causes(record)
    record.ledger = Ledger()
    for lying in record.dropped:
        lying.owner = record.id
    if record.fighter:
        record.fighter.scene = new(record.fighter.scene)
        record.fighter.rides = record.fighter.rides and new(record.fighter.rides)
        record.fighter.rider = record.fighter.rider and new(record.fighter.rider)
        record.fighter.last_target = record.fighter.last_target and new(record.fighter.last_target)
    if runner := record.runner:
        runner.follows = runner.follows and new(runner.follows)
    for condition in record.conditions:
        condition.other = condition.other and new(condition.other)
        if timer := condition.timer:
            timer.whose = timer.whose and new(timer.whose)
    for horror in record.horrors:
        horror.incident = horror.incident and new(horror.incident)
    for wound in (*record.physical_trauma, *record.mental_trauma):
        wound.taunt_in = wound.taunt_in and new(wound.taunt_in)
        wound.scene = wound.scene and new(wound.scene)
    if record.pending:
        _renumber_choice(record.pending, new)


def _renumber_place(place: Scene | Remains, new: NewId) -> None:
    for lying in place.lying:
        lying.owner = lying.owner and new(lying.owner)
    if progress := place.progress:
        progress.resting = {new(who): berth for who, berth in progress.resting.items()}
        progress.roles = {new(who): at for who, at in progress.roles.items()}
        progress.at_peace = list(map(new, progress.at_peace))
        progress.apart = list(map(new, progress.apart))


def _renumber_choice(choice: Choice, new: NewId) -> None:
    attempt, order = choice.attempt, choice.attempt.order
    choice.id, choice.chooser = new(choice.id), choice.chooser and new(choice.chooser)
    choice.command = None  # The journal stays behind.
    choice.prompt = mentions.renumbered(choice.prompt, new)
    choice.hand.only_for = choice.hand.only_for and new(choice.hand.only_for)
    order.actor, order.targets = new(order.actor), list(map(new, order.targets))
    attempt.queue = [target and new(target) for target in attempt.queue]
    checks = list(filter(None, (attempt.check, *attempt.maneuvers.values())))
    rolls = [attempt.shared_roll, *(roll for one in checks for roll in (one.roll, one.opposing))]
    for terms in (*(check.tn or [] for check in checks), *(r.bonuses for r in rolls if r)):
        terms[:] = [
            Term(mentions.renumbered(label, new), value, owner and new(owner))
            for label, value, owner in terms
        ]
