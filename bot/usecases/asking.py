"""A form for the few fields that a request still lacks, so that any command can be a button."""

from dataclasses import replace
from typing import Any

from bot.context.context import Context
from bot.context.request import TYPED, FormAnswer, Reading, Request, Sender
from bot.formats import uploads
from bot.store.offer import KINDS, Offer
from bot.views.reports import Form, FormField


def fields_of(request: Request) -> dict[str, Any]:
    """All that was given, even where that is the default: some requests tell the two apart."""
    return request.model_dump(mode="json", exclude_unset=True)


def box(field: str, label: str, example: str = "", text: str = "") -> FormField:
    return FormField(field, label, text, long=False, example=example)


def form(label: str, kind: type[Request], *boxes: FormField, **given: object) -> Offer:
    """A button that asks for each box, and then sends the request with those as its fields."""
    title = label.removesuffix("…")
    return Offer.of(label, AskFor(title=title, kind=kind.__name__, given=given, boxes=[*boxes]))


def kind_of(offer: Offer) -> type[Request]:
    """What an offer ends up sending, whether or not a form comes first."""
    kind = KINDS[offer.fields["kind"] if offer.kind == AskFor.__name__ else offer.kind]
    assert issubclass(kind, Request)
    return kind


def with_fields(offer: Offer, **more: object) -> Offer:
    """The offer, with more fields in what it ends up sending."""
    if offer.kind == AskFor.__name__:
        more = {"given": offer.fields.get("given", {}) | more}
    return replace(offer, fields=offer.fields | more)


class AskFor(Reading):
    sender = Sender.PLAYER

    title: str
    kind: str
    given: dict[str, Any] = {}
    boxes: list[FormField]

    async def run(self, ctx: Context) -> Form:
        answer = AsAnswered(kind=self.kind, given=self.given)
        return Form(self.title, self.boxes, Offer.of("Save", answer))


class AsAnswered(FormAnswer):
    """It never runs. The request that it turns into is authorized as if it had been typed."""

    sender = Sender.BOT

    kind: str
    given: dict[str, Any] = {}

    def completed(self, draft: dict[str, str]) -> Request:
        typed = {field: text for field, text in draft.items() if text.strip()}
        with uploads.located("That form"):
            request = KINDS[self.kind].model_validate(self.given | typed, context=TYPED)
        assert isinstance(request, Request)
        return request
