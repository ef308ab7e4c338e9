"""Keeps a forecast's private message up to date while its worker plays."""

import asyncio
from dataclasses import replace

from bot.dispatch.forecasts import Forecasts
from bot.rules.forecast.tally import Tally
from bot.text.refusal import Refusal
from bot.ui import buttons
from bot.ui.cards import forecast as cards
from bot.ui.cards.card import Card, Color
from bot.ui.cards.text import plain
from bot.ui.delivery import Delivery
from bot.ui.messages import pack
from bot.ui.pictures import forecast as chart
from bot.views import forecast
from bot.views.forecast import Forecasting
from bot.views.reports import File


async def deliver(delivery: Delivery, forecasts: Forecasts, asked: Forecasting) -> None:
    """Answer at once, and then turn that answer into the forecast. Its buttons come last."""
    told = delivery.outcome.private
    assert told
    with forecasts.turn_of(delivery.outcome.campaign):
        choices = told.buttons
        told.buttons = []
        await delivery.run()
        if delivery.answer is None:
            return
        try:
            card = await _finished(delivery, forecasts, asked)
        except Refusal as failure:
            card = Card(plain(asked.title), [plain(str(failure))], color=Color.WAITING)
            choices = []
    [message, *_] = pack([card])
    await delivery.edit_answer(replace(message, view=buttons.laid_out(choices)))


async def _finished(delivery: Delivery, forecasts: Forecasts, asked: Forecasting) -> Card:
    async def show_progress(tally: Tally) -> None:
        [message] = pack([cards.so_far(forecast.forecast(asked, tally))])
        await delivery.edit_answer(message)

    view = forecast.forecast(asked, await forecasts.run(asked.snapshot, show_progress))
    card = cards.card(view)
    if not delivery.outcome.style.plain:
        png, card.alt = await asyncio.to_thread(chart.draw, view)
        card.picture = File("forecast.png", png)
    return card
