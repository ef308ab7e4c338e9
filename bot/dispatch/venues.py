"""Where a command's table is, and which scenes' live messages it has put out of date."""

from bot.context.context import Context
from bot.context.posts import Post, To
from bot.dispatch.outcome import Stirred, Venue
from bot.rules.model.events import TurnBegan


def _scene_id(ctx: Context) -> int | None:
    return ctx.response.scene or (ctx.asker.current_scene if ctx.caller.in_dm else None)


def of(ctx: Context) -> Venue:
    work, scenes, scene_id = ctx.work, ctx.play.scenes, _scene_id(ctx)
    home = ctx.asker.last_channel if ctx.caller.in_dm else ctx.caller.channel
    fighters = ctx.play.fighters(scenes.get(scene_id or 0))
    new = {number for number, scene in scenes.items() if not scene.ended} - {
        *work.running,
        scene_id,
    }
    return Venue(
        home,
        work.places.get(scene_id or 0),
        frozenset(fighter.played_by for fighter in fighters if fighter.played_by),
        [place for number, place in work.places.items() if number in new and not place.thread],
        {number: scenes[number].name if number in scenes else "" for number in work.places},
        work.settings.standing_threads.get(home or 0),
        work.settings.standing_thread,
    )


def stirred(ctx: Context, posts: list[Post]) -> list[Stirred]:
    found = [
        Stirred(work.store.id, scene)
        for work in (ctx.work, *ctx.visited)
        for scene in sorted(work.changed_scenes)
    ]
    scene = ctx.play.scenes.get(_scene_id(ctx) or 0)
    struck = tuple(ctx.response.correction.struck)
    new_tracker = any(post.to is To.NEW_TRACKER for post in posts)
    if scene and scene.by_post:
        new_tracker |= any(isinstance(event, TurnBegan) for event in ctx.play.events)
    if scene and (struck or new_tracker):
        found.append(Stirred(ctx.campaign, scene.id, struck, new_tracker))
    return found
