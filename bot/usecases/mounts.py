"""From a mount that is only named, on a sheet or by /chase mount, to a creature in the scene."""

from bot.context import introductions, lookup
from bot.context.context import Context
from bot.rules import scenes
from bot.rules.actions.book import mounting
from bot.rules.core import riding, states
from bot.rules.model import limits
from bot.rules.model.bodies import Body, Size
from bot.rules.model.character import Character, Fighter
from bot.rules.model.sheet import Mount
from bot.text.names import fold

_STRENGTH = 5
"""Of a mount that has only a name: the starter Horse's, so that a rider is a light load."""


def bring_in(ctx: Context) -> None:
    """Give a creature to each rider in a scene whose sheet only names a mount."""
    for rider in list(ctx.play.characters.values()):
        if not (rider.mount and rider.fighter) or rider.fighter.rides is not None:
            continue
        if riding.is_on_its_feet(rider) and not rider.ridden:
            saddle(ctx, rider, rider.mount)
        else:
            rider.mount = None


def saddle(ctx: Context, rider: Character, wanted: Mount) -> None:
    """Seat a rider on a free creature of that name, or else on a new one.

    Outside a scene, or in a full one, the sheet keeps the mount until there is a place for it.
    """
    play = ctx.play
    rider.mount = wanted
    scene = play.scene_of(rider)
    if not (scene and rider.fighter):
        return
    mount = _found(ctx, rider, wanted.name)
    is_full = (
        len(play.fighters(scene)) >= limits.FIGHTERS
        or len({*ctx.work.roster, *play.characters}) >= limits.CHARACTERS
    )
    if mount is None and is_full:
        return
    mount = mount or _made(ctx, rider, wanted.name)
    assert mount.fighter
    mount.attributes["speed"] = wanted.speed
    if wanted.stamina:
        mount.attributes["stamina"] = wanted.stamina
    mount.fighter.at = None  # It comes to the rider.
    was_up = scene.current == [mount.id]
    states.mount(play.unheard(), rider, mount)
    if was_up and not scene.paused:
        scenes.end_turn(play, scene)


def _found(ctx: Context, rider: Character, name: str) -> Character | None:
    current = ctx.play.mount_of(rider)
    for mount in filter(None, (current, *mounting.on_offer(ctx.play, rider))):
        is_meant = fold(name) in {fold(mount.name), fold(mount.stem or "")}
        # To take a creature that the table can see would give an unseen rider away.
        if is_meant and (mount is current or not (mount.runner or rider.unseen)):
            return mount
    return None


def _made(ctx: Context, rider: Character, name: str) -> Character:
    assert rider.fighter
    in_use = {fold(entry.name) for entry in lookup.known(ctx)}
    in_use |= {
        fold(other.name)
        for other in ctx.play.fighters(ctx.play.scene_of(rider))
        if not other.secret
    }
    free_name = name
    number = 1
    while fold(free_name) in in_use:
        number += 1
        free_name = introductions.numbered(name, number)
    mount = Character(
        id=ctx.play.new_id(),
        name=free_name,
        stem=name,
        made_from=name,
        attributes={"strength": _STRENGTH},
        size=Size.LARGE,
        body=Body.FOUR_LEGGED,
        hidden=rider.hidden,
        unknown=rider.unknown,
        open_sheet=not rider.npc,
        extra=True,
        fighter=Fighter(
            scene=rider.fighter.scene,
            initiative=rider.fighter.initiative,
            in_fog=rider.fighter.in_fog,
        ),
    )
    return ctx.work.add(mount)
