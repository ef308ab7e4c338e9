"""The buttons under a refusal, so that none is a dead end."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Concealable, FormAnswer, Request, Sender, Upload
from bot.rules.model.order import Order, Remedy
from bot.store.offer import Offer, Tone
from bot.text.mentions import spell_out
from bot.text.names import fold, split_list
from bot.text.refusal import Misnamed, NameTaken, Refusal, TooManyTargets
from bot.usecases import asking, more
from bot.usecases.act import Forcible, Perform
from bot.usecases.advice import BUTTONS

_QUOTED = re.compile("“[^”]*”")
_ADVISED = re.compile(
    "|".join(rf"(?<!\S){re.escape(text)}\b" for text in sorted(BUTTONS, key=len, reverse=True))
)


def can_be_forced(refusal: Refusal, request: Request | None) -> bool:
    return refusal.forcible and isinstance(request, Forcible)


def of(ctx: Context, refusal: Refusal, request: Request | None) -> list[Offer]:
    """Its own remedies, the request with a name put right, and the commands that it advises."""
    ways = [*_remedies(refusal, request)]
    more_ways = [] if ways else [*_advised(refusal, request)]
    if request and not isinstance(request, Upload | FormAnswer):
        more_ways[:0] = [*_renamed(refusal, request), *_narrowed(ctx, refusal, request)]
    ways += [offer for offer in more_ways if _may_use(ctx, offer)]
    if request and ctx.asker.is_gm and can_be_forced(refusal, request):
        ways.append(Offer.of("Force it", request.model_copy(update={"force": True}), Tone.DANGER))
    return ways


def _remedies(refusal: Refusal, request: Request | None) -> Iterator[Offer]:
    secret = isinstance(request, Concealable) and request.secret
    for remedy in refusal.remedy if isinstance(refusal.remedy, list) else [refusal.remedy]:
        if isinstance(remedy, Offer):
            yield remedy
        elif isinstance(remedy, Remedy) and request and request.writes:
            yield Offer.of(remedy.label, Perform(order=remedy.order, secret=secret), Tone.PRIMARY)


def _advised(refusal: Refusal, request: Request | None) -> Iterator[Offer]:
    """A name, or anything else that a user typed, is not advice."""
    own_words = _QUOTED.sub("", spell_out(refusal.text, lambda *_: ""))
    for command in dict.fromkeys(_ADVISED.findall(own_words)):
        offer = BUTTONS[command]
        who = _actor_of(request)
        # Joining is advised for someone other than the one who was refused.
        is_theirs = "character" in asking.kind_of(offer).model_fields and command != "/scene join"
        yield asking.with_fields(offer, character=who) if who and is_theirs else offer


def _actor_of(request: Request | None) -> object:
    """Whom a request names as acting, if anyone. Advice is for that character too."""
    order = getattr(request, "order", None)
    return order.actor if isinstance(order, Order) else getattr(request, "character", None)


def _renamed(refusal: Refusal, request: Request) -> Iterator[Offer]:
    """The same request, with another name in the one field that held the name that failed."""
    if not isinstance(refusal, Misnamed | NameTaken):
        return
    given = asking.fields_of(request)
    holders = [key for key, value in given.items() if _holds(value, refusal.typed)]
    if len(holders) != 1:
        return
    [field] = holders
    text = given.pop(field)
    if isinstance(refusal, NameTaken):
        box = asking.box(field, "Name", text=text)
        yield asking.form("Choose another name", type(request), box, **given)
        return
    values = {name: _replaced(text, refusal.typed, name) for name in refusal.meant}
    yield from _one_of(request, field, values)


def _narrowed(ctx: Context, refusal: Refusal, request: Request) -> Iterator[Offer]:
    """The same request, for just one of the targets that it named."""
    if isinstance(refusal, TooManyTargets) and "target" in request.model_fields_set:
        named = {entry.name: entry.id for entry in lookup.known(ctx) if entry.id in refusal.ids}
        yield from _one_of(request, "target", named)


def _one_of(request: Request, field: str, values: Mapping[str, object]) -> Iterator[Offer]:
    """The request with each of these values, by its label. Only one of them can be picked."""
    menu = "Which…" if len(values) > more.BUTTONS_IN_A_ROW else ""
    for label, value in islice(values.items(), more.OPTIONS):
        fields = asking.fields_of(request) | {field: value}
        yield Offer(label, type(request).__name__, fields, group="meant", menu=menu)


def _holds(value: object, typed: str) -> bool:
    """Whether an option is that name, or a list with it."""
    return isinstance(value, str) and fold(typed) in map(fold, (value, *split_list(value)))


def _replaced(text: str, typed: str, name: str) -> str:
    if fold(text) == fold(typed):
        return name
    return ", ".join(name if fold(part) == fold(typed) else part for part in split_list(text))


def _may_use(ctx: Context, offer: Offer) -> bool:
    """Whether the caller could have typed it here."""
    kind = asking.kind_of(offer)
    if ctx.work.settings.archived and not kind.when_archived:
        return False
    if ctx.asker.is_gm:
        return True
    if ctx.caller.in_dm:
        return kind.sender in {Sender.ANYONE, Sender.PLAYER_EVEN_IN_A_DM}
    return kind.sender is not Sender.GM
