"""The answer to a press on a card that is out of date."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender
from bot.usecases import turn_card, turn_choices
from bot.usecases.exploring import choices
from bot.usecases.newcomer import first_steps
from bot.views import exploring, tracker, turn
from bot.views.reports import Page, Panel
from bot.views.viewer import TABLE


class ShowCurrentCard(Reading):
    sender = Sender.ANYONE

    async def run(self, ctx: Context) -> Post:
        in_a_players_dm = ctx.caller.in_dm and not ctx.asker.is_gm
        if in_a_players_dm or not ctx.asker.current_scene:
            offers = [] if ctx.caller.in_dm else first_steps()
            return reply(Page("No scene is running here"), *offers, replaces=True)
        scene = await lookup.scene(ctx, ctx.asker.current_scene)
        ctx.response.scene = scene.id
        if scene.exploring:
            known = ctx.known(TABLE)
            return reply(
                exploring.card(known, scene), *choices.for_card(known, scene), replaces=True
            )
        if turn_card.crew(ctx, scene):
            return reply(Panel(), replaces=True)
        if scene.current:
            return reply(turn.card(ctx.known(), scene), replaces=True)
        offers = turn_choices.for_tracker(scene)
        return reply(tracker.tracker(ctx.known(), scene), *offers, replaces=True)
