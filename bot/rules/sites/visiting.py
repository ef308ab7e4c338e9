"""A scene's visit to a site: coming, entering each room, and leaving it as it was left."""

from copy import deepcopy

from bot.rules import scenes
from bot.rules.core import fog, litter, prepared
from bot.rules.core.play import Play
from bot.rules.ground import cache, rooms
from bot.rules.model import situations
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Began, Call, Entered, Nudged
from bot.rules.model.light import Light
from bot.rules.model.sites import Stairs
from bot.rules.model.squares import Square
from bot.rules.model.visits import Remains, Site
from bot.rules.rounds import battle_map, placing
from bot.rules.sites import places, sleepers
from bot.text.names import fold


def visitor_of(play: Play, site: Site) -> Scene | None:
    running = (scene for scene in play.scenes.values() if not scene.ended)
    return next((scene for scene in running if scene.site == site.id), None)


def remains_in(scene: Scene) -> Remains:
    return Remains(**{name: deepcopy(getattr(scene, name)) for name in Remains.model_fields})


def as_it_stands(play: Play, site: Site) -> Scene:
    """The scene that is visiting a site, or else an empty one that stands in for it."""
    if visitor := visitor_of(play, site):
        return visitor
    empty = Scene(id=site.id, name=site.name, incident=site.id, talk=True)
    _take_on(play, empty, site)
    return empty


def _take_on(play: Play, scene: Scene, site: Site) -> None:
    for name, kept in site.remains:
        setattr(scene, name, deepcopy(kept))
    scene.site = site.id
    play.grounds.pop(scene.id, None)
    set_light(scene, site.plan.light)


def set_light(scene: Scene, light: Light) -> None:
    unlit = [name for name in scene.situation if situations.BY_NAME[name].light is None]
    scene.situation = unlit if light is Light.GOOD else [*unlit, situations.HINDRANCES[light].name]


def arrive(play: Play, scene: Scene, site: Site, at: Square | None = None) -> None:
    """The party stands there, or where it last was, or at the way in."""
    party = play.fighters(scene)
    for member in party:
        assert member.fighter
        member.fighter.at = None
    _take_on(play, scene, site)
    scene.talk = True
    scene.turn = play.new_id()
    placing.put(play, party, at or meeting_place(play, scene))
    fog.lift(play, scene)


def come_by_stairs(play: Play, scene: Scene, site: Site, stairs: Stairs, came_from: str) -> None:
    """The party comes out where the stairs say, or at those that lead back, or at the way in."""
    back = (
        x.at for x in site.plan.stairs if x is not stairs and fold(x.to or "") == fold(came_from)
    )
    floor = cache.floor_plan(play.layouts[site.remains.map.key])
    given = stairs.arrive if stairs.arrive and rooms.of(floor).at(stairs.arrive) else None
    arrive(
        play, scene, site, given or next(back, None) or site.plan.start or rooms.of(floor).entrance
    )


def meeting_place(play: Play, scene: Scene) -> Square:
    """Where the party gathers while none of it is on the map."""
    start = prepared.progress_of(scene).left_at or prepared.plan_of(play, scene).start
    return start or prepared.rooms_of(play, scene).entrance


def leave(play: Play, scene: Scene) -> list[Character]:
    """Hand the site back all that belongs to it. Returns the dead, who are only bodies now."""
    assert scene.site
    assert scene.progress
    if not scene.talk:
        _pick_up_weapons(play, scene)
        scenes.end_rounds(play.unheard(), scene)
    bodies = sleepers.lay_to_rest(play, scene, sleepers.others(play, scene))
    party = [x for x in play.fighters(scene) if x.is_of_the_party and x.at]
    party.sort(
        key=lambda member: (not member.alive, member.id in prepared.progress_of(scene).apart)
    )
    scene.progress.left_at = party[0].at if party else scene.progress.left_at
    scene.progress.apart = []
    site = play.sites[scene.site]
    play.sites[site.id] = site.model_copy(update={"remains": remains_in(scene)})
    scene.site = scene.progress = None
    scene.lying = []
    scene.patches = []
    return bodies


def _pick_up_weapons(play: Play, scene: Scene) -> None:
    """When a visit ends in mid-fight, nobody of the party has had the chance to."""
    for lying in litter.in_scene(play, scene):
        if lying.item.weapon and (owner := play.find(lying.owner)) and owner.is_of_the_party:
            litter.return_to_owner(play, scene, lying)


def begin_exploring(play: Play, scene: Scene) -> None:
    """A plain map is explored as a site with nothing in it."""
    battle_map.require(play, scene)
    scene.progress = prepared.progress_of(scene)
    scene.turn = play.new_id()


def notice_rooms(play: Play, scene: Scene) -> None:
    """Tell of each room that someone of the party is the first to stand in."""
    found, entered = prepared.rooms_of(play, scene), prepared.progress_of(scene).entered
    for member in play.fighters(scene):
        room = found.at(member.at) if member.at and member.is_of_the_party else None
        if room and room not in entered:
            opening = Began(text="", aside=True)
            play.emit(opening)
            opening.text = enter_room(play, scene, room)


def enter_room(play: Play, scene: Scene, number: int) -> str:
    """Read out its text, and give the GM its note and its horror. Returns its name."""
    prepared.progress_of(scene).entered.append(number)
    name = places.names(play, scene)[number]
    room = prepared.described_rooms(play, scene).get(number)
    play.emit(Entered(place=name, text=room.text if room else ""))
    if room and room.gm_note:
        play.emit(Nudged(call=Call.SITE_NOTE, text=f"{name}: {room.gm_note}", targets=[]))
    if room and room.horror:
        party = [x.id for x in play.fighters(scene) if x.is_of_the_party and not x.down]
        apart = prepared.progress_of(scene).apart
        inside = [x for x in party if _is_in(play, scene, x, number)]
        witnesses = inside if set(inside) & set(apart) else [x for x in party if x not in apart]
        horror, level = room.horror.horror, room.horror.level
        text = f"{name} holds a horror: {horror}, at {level.title()}."
        play.emit(Nudged(call=Call.HORROR, text=text, targets=witnesses, piece=horror, level=level))
    return name


def _is_in(play: Play, scene: Scene, who: int, room: int) -> bool:
    at = play.characters[who].at
    return at is not None and prepared.rooms_of(play, scene).at(at) == room
