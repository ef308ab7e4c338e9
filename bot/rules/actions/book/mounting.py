"""Getting onto a mount, and off it."""

from bot.rules.actions.parts import body
from bot.rules.actions.parts.action import Act, Action, Carries, Need, Targets, effect
from bot.rules.core import distance, riding, states
from bot.rules.core.play import Play
from bot.rules.model.bodies import Body
from bot.rules.model.character import Character


def _can_bear(mount: Character, rider: Character) -> bool:
    return (
        mount.size.over(rider.size) > 0 and mount.body is not Body.HUMAN and not mount.incorporeal
    )


def on_offer(play: Play, rider: Character) -> list[Character]:
    """The creatures in view that would carry someone, the nearest first."""
    found = [
        mount
        for mount in play.fighters(play.scene_of(rider))
        if _can_bear(mount, rider) and not mount.unseen and riding.is_on_its_feet(mount)
        if riding.is_free(mount) and riding.is_willing(mount, rider)
    ]
    return sorted(found, key=lambda mount: distance.feet(play, rider, mount) or 0)


def _are_in_one_scene(act: Act) -> bool:
    scene = act.play.scene_of(act.actor)
    return scene is not None and scene is act.play.scene_of(act.target)


@effect("The actor rides the target: they share a turn and a place, at the target's Speed.")
def _mount(act: Act) -> None:
    states.mount(act.play, act.actor, act.target)


@effect("The actor stands beside the mount. Any move that was under way ends.")
def _dismount(act: Act) -> None:
    states.dismount(act.play, act.actor)


ON_FOOT = Need(
    "not Mounted",
    lambda act: not act.actor.mount,
    "{actor} is in the saddle.",
    remedy="Dismount",
)
_FOR_MOUNTING = (
    ON_FOOT,
    Need(
        "both are in a scene",
        _are_in_one_scene,
        "{actor} and {target} must be in one scene.",
        advice="Use /scene add, or /chase mount.",
    ),
    Need(
        "the target is a beast larger than the actor",
        lambda act: _can_bear(act.target, act.actor),
        "{target} cannot carry {actor}: a mount is a beast, and larger than its rider.",
    ),
    Need(
        "the target is free",
        lambda act: riding.is_free(act.target) and not act.actor.ridden,
        "{target} is not free to be ridden.",
    ),
    Need(
        "the target is on its feet",
        lambda act: riding.is_on_its_feet(act.target),
        "{target} is not on its feet.",
    ),
    Need(
        "the target is not hostile",
        lambda act: riding.is_willing(act.target, act.actor),
        "{target} is hostile, and will not carry {actor}.",
        advice="The GM can change its side with /npc set.",
    ),
    Need(
        "the target is not running in a chase",
        lambda act: not act.target.runner,
        "{target} is running in the chase.",
        advice="Catch it first.",
    ),
)

ACTIONS = (
    Action(
        "Mount",
        ap="mounting_ap",
        body=body.FOOTWORK,
        needs=_FOR_MOUNTING,
        then=(_mount,),
        targets=Targets(1, 1, lambda play, actor, named: named or on_offer(play, actor)[:1]),
        carries=Carries.TOUCH,
        verb="mounts",
    ),
    Action(
        "Dismount",
        ap="mounting_ap",
        body=body.FOOTWORK,
        needs=(Need("Mounted", lambda act: act.actor.mount, "{actor} is on foot."),),
        then=(_dismount,),
    ),
)
