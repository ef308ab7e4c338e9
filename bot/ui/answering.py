"""The one wrapper around every command, button and form."""

import logging

from pydantic import ValidationError

from bot.context.caller import NO_SERVER
from bot.context.request import Request, Sender
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.outcome import Press
from bot.formats import uploads
from bot.store.errors import StoreUnavailable
from bot.text.refusal import Refusal
from bot.ui import callers, failures, forecasting
from bot.ui.cards import pages
from bot.ui.cards.card import Card
from bot.ui.delivery import Delivery
from bot.ui.host import AnyInteraction, Asked, host_of
from bot.ui.invite import invite_link
from bot.ui.messages import pack
from bot.ui.reconciler import Reconciler
from bot.ui.reply import Reply
from bot.views.forecast import Forecasting

log = logging.getLogger(__name__)

_BUG = "Something went wrong on my side, and it is in the host's log."


async def answer(
    interaction: AnyInteraction,
    dispatcher: Dispatcher,
    live: Reconciler,
    asked: Asked,
    server: int | str | None,
) -> None:
    reply, committed = Reply(interaction), False
    try:
        request = asked if isinstance(asked, Request | Press) else await asked()
        if isinstance(request, Press):
            server = request.campaign
        lenient = server is None if isinstance(request, Press) else request.sender is Sender.ANYONE
        # Its data would be deleted as a departed server's, in the middle of play.
        absent = interaction.guild_id and not host_of(interaction).is_in(interaction.guild_id)
        if absent and not (lenient or server == NO_SERVER):
            await reply.send(pack([_invitation(interaction)]), private=True)
            return
        caller = await callers.identify(
            interaction, dispatcher, server, lenient=lenient, character=_own_character(request)
        )
        if isinstance(server, int) and server != (caller.campaign or NO_SERVER):
            raise Refusal("That belongs to a server that you or I are no longer in.")
        outcome = await dispatcher.handle(caller, request)
        delivery = Delivery(interaction.client, dispatcher, live, reply, caller, outcome)
        if outcome.private and isinstance(outcome.private.report, Forecasting):
            await forecasting.deliver(delivery, dispatcher.forecasts, outcome.private.report)
        else:
            committed = True
            await delivery.run()
    except Exception as error:  # noqa: BLE001 - whatever it was, the caller gets an answer
        await _apologize(reply, error, committed=committed)
    finally:
        reply.claim()


def _invitation(interaction: AnyInteraction) -> Card:
    card = pages.refusal("This server has my commands, but I am not a member of it.")
    link = invite_link(interaction.application_id)
    card.lines.append(f"Someone with Manage Server can [add me with this link]({link}).")
    return card


def _own_character(request: Request | Press) -> str | None:
    if isinstance(request, Request) and request.sender is Sender.PLAYER_EVEN_IN_A_DM:
        return str(getattr(request, "character", ""))
    return None


def _explain(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, ValidationError):
        log.debug("Bad input", exc_info=error)
        return f"{uploads.faults(error)} Correct that, and try again."
    if isinstance(error, StoreUnavailable):
        log.warning("%s", error)
        return str(error)
    if isinstance(error, failures.FAILURES):
        log.warning("Discord failed: %s", error)
        return f"That did not go through: {failures.why(error, 'more rights')}. Try again."
    log.error("Unexpected error", exc_info=error)
    return _BUG


async def _apologize(reply: Reply, error: Exception, *, committed: bool) -> None:
    card = pages.refusal(_explain(error))
    if committed:
        card = Card("That was done, but I could not show all of it", [*card.lines, "See /log."])
    try:
        await reply.send(pack([card]), private=True)
    except failures.FAILURES as failure:
        log.warning("Could not answer: %s", failure)
