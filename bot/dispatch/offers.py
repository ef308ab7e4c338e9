"""The choices that events call for."""

from collections.abc import Iterator

from bot.rules.core.play import Play
from bot.rules.harm import injuries
from bot.rules.harm.horror import ALL as HORRORS
from bot.rules.model import events as ev
from bot.rules.model.events import Call, Event
from bot.rules.model.vocabulary import Level, RadTable
from bot.store.offer import Offer, Tone
from bot.text.mentions import spell_out
from bot.usecases.act import Answer, Perform
from bot.usecases.exploring import meeting
from bot.usecases.harm import Injure, Kill, Worsen, Wound
from bot.usecases.harm_morale import TestMorale
from bot.usecases.heal import DamageArmor
from bot.usecases.horror import FaceHorror, FaceRoomsHorror
from bot.usecases.rad import RollOwed, RollRad, Ruling
from bot.usecases.turn_card import OpenPanel
from bot.usecases.undo import Undo

_CALLING = (ev.Asked, ev.Offered, ev.Owed, ev.Fated, ev.Nudged)


def for_events(events: list[Event], play: Play, *, secret: bool) -> list[Offer]:
    found = [(e, offer) for e in events if isinstance(e, _CALLING) for offer in _for(e, secret)]
    several = len({event.who for event, _ in found if not isinstance(event, ev.Nudged)}) > 1
    for event, offer in found:
        if several and event.who:
            offer.label = f"{spell_out(event.who)}: {offer.label}"
        if called := play.find(event.subject):
            offer.for_user = called.played_by
    return [offer for _, offer in found]


def _for(event: Event, secret: bool) -> Iterator[Offer]:
    if isinstance(event, ev.Asked):
        for option in event.options:
            answer = Answer(actor=event.actor, choice=event.choice, option=option, secret=secret)
            tone = Tone.PRIMARY if option == event.options[0] else Tone.PLAIN
            yield Offer.of(option, answer, tone, f"choice {event.choice}")
    elif isinstance(event, ev.Offered):
        tone = Tone.PRIMARY if event.label == "Tackle" else Tone.PLAIN
        yield Offer.of(
            event.label, Perform(order=event.order), tone, group=f"by {event.order.actor}"
        )
    elif isinstance(event, ev.Owed):
        who = _subject(event)
        owed = RollOwed(character=who, table=event.table)
        yield Offer.of(event.table.label, owed, Tone.DANGER, f"owed {who} {event.table}")
        if event.table is RadTable.DEATH:
            waiver = RollOwed(character=who, ruling=Ruling.WAIVE)
            yield Offer.of("Waive (GM)", waiver, group=f"owed {who} {event.table}")
    elif isinstance(event, ev.Fated) and event.may_be_marked:
        mark = RollOwed(character=_subject(event), ruling=Ruling.MARK)
        yield Offer.of("Marked for Death (GM)", mark)
    elif isinstance(event, ev.Fated) and event.may_be_waived:
        yield Offer.of("Waive (GM)", RollOwed(character=_subject(event), ruling=Ruling.WAIVE))
    elif isinstance(event, ev.Nudged) and event.call is Call.HELD_TURN:
        yield Offer.of("Run turn", OpenPanel(actor=event.targets[0]), Tone.PRIMARY)
    elif isinstance(event, ev.Nudged) and (event.targets or event.side):
        yield from (*_for_nudge(event), *_for_a_room(event))


def _for_a_room(nudge: ev.Nudged) -> Iterator[Offer]:
    if nudge.call is Call.MEETING:
        yield from meeting.offers(nudge.targets)
    elif nudge.call is Call.HORROR and nudge.level:
        test = FaceRoomsHorror(horror=nudge.piece, level=nudge.level, targets=nudge.targets)
        yield Offer.of("Face the horror", test, Tone.DANGER)


def _subject(event: Event) -> int:
    assert event.subject
    return event.subject


def _for_nudge(nudge: ev.Nudged) -> Iterator[Offer]:
    target = nudge.targets or nudge.side
    match nudge.call:
        case Call.SORROW:
            for level in (Level.SHAKEN, Level.IMPAIRED, Level.UNSTABLE, Level.BROKEN):
                test = FaceHorror(horror=HORRORS[0].name, level=level, targets=target)
                yield Offer.of(f"Sorrow of Death: {level.title()}", test, group=f"sorrow {target}")
        case Call.MORALE:
            yield Offer.of("Morale Test", TestMorale(target=target))
        case Call.COMPROMISE:
            assert nudge.location
            assert nudge.type
            wear = DamageArmor(
                target=target,
                piece=nudge.piece,
                location=str(nudge.location.value),
                type=nudge.type,
            )
            if nudge.shield:
                whole = DamageArmor(target=target, piece=nudge.piece)
                yield Offer.of(f"Compromise {nudge.piece}", whole, group=f"wear {target}")
                yield Offer.of(f"Only at the {nudge.location.label}", wear, group=f"wear {target}")
            else:
                yield Offer.of(f"Compromise {nudge.piece}", wear)
        case Call.INJURY:
            for name in injuries.fitting(nudge.location, nudge.type):
                side = nudge.location.side if nudge.location else None
                mark = Injure(target=target, injury=name, immediate=False, side=side)
                yield (
                    Offer.of(name, mark)
                    if nudge.location
                    else Offer.of(name, mark).listed_in("Injury…")
                )
        case Call.MENTAL_TRAUMA:
            assert nudge.level
            harm = Wound(target=target, level=nudge.level, resist=True)
            yield Offer.of(f"Mental Trauma: {nudge.level.title()}", harm)
        case Call.WORSEN:
            assert nudge.level
            yield Offer.of("Worsen the wound", Worsen(target=nudge.targets[0], level=nudge.level))
        case Call.CERTAIN_DEATH:
            yield Offer.of("Certain Death", Kill(target=target), Tone.DANGER)
        case Call.ROLL_AGAINST_DEATH:
            yield Offer.of("Roll Against Death", RollRad(character=nudge.targets[0]), Tone.DANGER)


def is_for_gms(offer: Offer, play: Play) -> bool:
    request = offer.request
    final = play.rolled or play.showed_a_foe or play.showed_a_secret
    return bool(getattr(request, "ruling", None)) or (final and isinstance(request, Undo))
