"""Bringing a site's foes into the scene as the party comes upon them, and taking them out again."""

from itertools import count

from bot.context import introductions
from bot.context.context import Context
from bot.formats import statline
from bot.rules import scenes
from bot.rules.core import belongings, fog, prepared, states
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.character import BYSTANDERS, Character, Scene
from bot.rules.model.events import Call, Nudged
from bot.rules.model.sheet import Sheet
from bot.rules.model.sites import Foe
from bot.rules.model.squares import Square
from bot.rules.sites import sleepers, talking, visiting
from bot.text.names import first_few, fold, series
from bot.text.refusal import Refusal
from bot.usecases import templates

_NAMED = 8


async def settle(ctx: Context, *, is_heard: bool) -> None:
    """After any command in an explored scene. A room waits until the table can hear of it."""
    scene = ctx.play.scenes.get(ctx.response.scene or 0)
    if not (scene and scene.progress) or scene.ended:
        return
    await ctx.work.load_scene(scene.id)
    if not ctx.play.map_of(scene):
        return
    if is_heard:
        visiting.notice_rooms(ctx.play, scene)
    if woken := await _wake(ctx, scene, by_a_fight=not scene.talk):
        if not scene.talk:
            _keep_the_peace(ctx, scene)
        _ask_the_gm(ctx, scene, woken)
    if is_heard:
        talking.greet(ctx.play, scene)


async def muster(ctx: Context, scene: Scene) -> None:
    """Before the rounds begin: those who see or hear the fight are in it, and nobody else."""
    if scene.talk and scene.progress and ctx.play.map_of(scene):
        absent = sleepers.left_behind(ctx.play, scene, by_a_fight=True)
        forget(ctx, sleepers.lay_to_rest(ctx.play, scene, absent))
        await _wake(ctx, scene, by_a_fight=True)
        _keep_the_peace(ctx, scene)
        scene.progress.apart = []


def _keep_the_peace(ctx: Context, scene: Scene) -> None:
    """Those who talked stand by, unless there is nobody else to fight."""
    at_peace = prepared.progress_of(scene).at_peace
    able = [x for x in sleepers.others(ctx.play, scene) if not (x.beaten or x.bystander)]
    talkers = [npc for npc in able if npc.id in at_peace]
    if len(talkers) == len(able):
        at_peace[:] = [who for who in at_peace if all(npc.id != who for npc in talkers)]
    elif talkers:
        for npc in talkers:
            npc.side = BYSTANDERS
        names = series(first_few([str(npc) for npc in talkers], _NAMED))
        text = f"Having talked, {names} will stand by. /npc set side:enemies brings them in."
        ctx.play.emit(Nudged(call=Call.SITE_NOTE, text=text, targets=[]))


def end_the_fight(ctx: Context, scene: Scene) -> None:
    """No more turns. A scene with a map goes on to explore it."""
    play = ctx.play
    has_a_map = play.map_of(scene) is not None
    if scene.talk and (scene.progress or not has_a_map):
        raise Refusal("This scene has no turns now. /scene next starts the rounds.")
    play.secret = False
    play.begin_for_all("The fight is over" if scene.round else "No turns for now")
    scenes.end_rounds(play, scene)
    if has_a_map:
        _let_them_go(ctx, scene)
        visiting.begin_exploring(play, scene)


def _let_them_go(ctx: Context, scene: Scene) -> None:
    """Whoever has run is gone from the place."""
    for npc in sleepers.others(ctx.play, scene):
        if npc.has(c.FLED, c.FLEEING) and not (npc.down or npc.has(*c.HOLDS)):
            scenes.leave(ctx.play.unheard(), npc)
            forget(ctx, [npc] if npc.extra else [])


def walk_away(ctx: Context, scene: Scene) -> None:
    """After a walk: those whom the party has left behind wait there for it."""
    behind = sleepers.left_behind(ctx.play, scene, by_a_fight=False)
    forget(ctx, sleepers.lay_to_rest(ctx.play, scene, behind))


def forget(ctx: Context, dead: list[Character]) -> None:
    for character in dead:
        ctx.work.remove(character)


async def _wake(ctx: Context, scene: Scene, *, by_a_fight: bool) -> list[Character]:
    """The nearest first, for as long as the scene and the campaign have room."""
    play, progress = ctx.play, prepared.progress_of(scene)
    _drop_those_who_are_elsewhere(ctx, scene)
    foes = prepared.unwoken(play, scene)
    posts = [*(foe.at for foe in foes), *(berth.at for berth in progress.resting.values())]
    if not (stirred := posts and sleepers.stirred(play, scene, posts, by_a_fight=by_a_fight)):
        return []
    if by_a_fight and (beaten := {x.at for x in progress.resting.values() if x.is_beaten}):
        stirred -= beaten - sleepers.stirred(play, scene, beaten, by_a_fight=False)
    heroes = [x.at for x in play.fighters(scene) if x.is_of_the_party and x.at]
    waiting: list[tuple[Foe | int, Square]] = [(foe, foe.at) for foe in foes]
    waiting += [(who, berth.at) for who, berth in progress.resting.items()]
    waking = [(who, at) for who, at in waiting if at in stirred]
    waking.sort(key=lambda pair: min(map(pair[1].steps_to, heroes), default=0))
    woken = []
    for who, _ in waking[: limits.FIGHTERS - len(play.fighters(scene))]:
        if isinstance(who, int):
            [npc] = await ctx.work.load([who])
            berth = progress.resting.pop(who)
            sleepers.rouse(play, scene, npc, berth.at)
            if berth.has_surrendered:
                states.gain(play, npc, c.SURRENDERED, quietly=True)
        elif who.heroes > sleepers.party_size(play.fighters(scene)):
            progress.woken.append(who.at)  # So that it does not turn up behind a party that grows.
            continue
        elif ctx.work.has_room:
            npc = ctx.work.bring_to_life(await made_from(ctx, scene, who))
            progress.woken.append(who.at)
            progress.roles |= {npc.id: who.at} if who.has_a_role else {}
            sleepers.rouse(play, scene, npc, who.at)
        else:
            continue
        woken.append(npc)
    fog.lift(play, scene)
    return woken


def _drop_those_who_are_elsewhere(ctx: Context, scene: Scene) -> None:
    """The GM may have removed one, given it to a player, or brought it into a scene by hand."""
    progress = prepared.progress_of(scene)
    if not progress.resting:
        return
    for who in list(progress.resting):
        loaded, listed = ctx.play.find(who), ctx.work.roster.get(who)
        if loaded:
            is_waiting = loaded.npc and not loaded.fighter
        else:
            is_waiting = bool(listed and not (listed.scene or listed.player))
        if not is_waiting or who in ctx.work.removed:
            del progress.resting[who]


async def made_from(ctx: Context, scene: Scene, foe: Foe) -> Character:
    """Those of one name in one room are a group, and share a turn."""
    npc = Character.from_sheet(await sheet_of(ctx, foe), 0)
    taken = {fold(entry.name) for entry in ctx.work.listings.values()}
    names = (introductions.numbered(foe.name, number) for number in count(1))
    npc.name = next(name for name in names if fold(name) not in taken)
    npc.stem = foe.name
    npc.made_from = foe.template
    npc.extra = True
    npc.leader = foe.leader
    for item in foe.items:
        belongings.receive(npc, item.model_copy(deep=True))
    starter = statline.starter_npcs().get(foe.template, {})
    npc.side = BYSTANDERS if foe.is_a_bystander else starter.get("side")
    rooms = prepared.rooms_of(ctx.play, scene)
    namesakes = (x for x in prepared.plan_of(ctx.play, scene).foes if x.name == foe.name)
    if sum(rooms.at(other.at) == rooms.at(foe.at) for other in namesakes) > 1:
        npc.group = foe.name
    return npc


async def sheet_of(ctx: Context, foe: Foe) -> Sheet:
    """From its template as that is now. If that is gone, the GM is told."""
    if foe.stats:
        sheet = Sheet(name=foe.name)
        statline.apply(sheet, foe.stats, ctx.tables)
        return sheet
    if templates.templates(ctx).exact(foe.template):
        return await templates.sheet_of(ctx, foe.template)
    text = f"The template {foe.template} is gone, so {foe.name} has no ratings. Use /sheet edit."
    ctx.play.emit(Nudged(call=Call.SITE_NOTE, text=text, targets=[]))
    return Sheet(name=foe.name)


def _ask_the_gm(ctx: Context, scene: Scene, woken: list[Character]) -> None:
    at_peace = prepared.progress_of(scene).at_peace
    able = [npc for npc in woken if not (npc.beaten or npc.bystander or npc.id in at_peace)]
    if not able:
        return
    seen, unseen = (
        [str(x) for x in able if x.offstage == is_unseen] for is_unseen in (False, True)
    )
    lines = [f"The party sees {series(first_few(seen, _NAMED))}."] if seen else []
    if unseen:
        lines.append(f"Near by, and unseen: {series(first_few(unseen, _NAMED))}.")
    lines.append("What happens?" if scene.talk else "They join the fight.")
    call = Call.MEETING if scene.talk else Call.SITE_NOTE
    ctx.play.emit(Nudged(call=call, text=" ".join(lines), targets=[npc.id for npc in able]))
