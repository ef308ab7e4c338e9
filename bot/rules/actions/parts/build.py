"""What a creature's size and body rule out."""

from bot.rules.actions.parts.action import Act, Need
from bot.rules.actions.parts.body import Hands
from bot.rules.model.bodies import Body
from bot.rules.model.tags import Tag


def _takes_a_hand(act: Act) -> bool:
    """Jaws and coils serve for a hold, and claws for a climb."""
    declared = act.action.body.hands
    if declared is Hands.WEAPON:
        return act.weapon is not None and act.weapon.hands_needed > 0
    return declared is not Hands.NONE and not act.own_tags & {Tag.CONTROL, Tag.CATCH, Tag.CLIMBING}


def _is_too_big(act: Act) -> bool:
    """Whether the target is too massive to be held, pushed, tripped or thrown."""
    tags = act.own_tags
    is_a_hold = Tag.ATTACK in tags and (Tag.CONTROL in tags or act.action.body.hands is Hands.GRIP)
    if not (act.maybe_target and (is_a_hold or Tag.DISPLACE in tags)):
        return False
    sizes = act.target.size.over(act.actor.size)
    return sizes > 0 and sizes >= act.play.number("sizes_too_big")


def _has_no_throat(act: Act) -> bool:
    is_a_choke = act.action.body.hands is Hands.BOTH and Tag.DISPLACE not in act.own_tags
    aimed = act.maybe_target is not None and Tag.CONTROL in act.own_tags
    return is_a_choke and aimed and act.target.body is Body.FORMLESS


NEEDS = (
    Need("", lambda act: act.actor.has_hands or not _takes_a_hand(act), "{actor} has no hands."),
    Need(
        "",
        lambda act: not _is_too_big(act),
        "{target} is too big for {actor} to hold, push, trip or throw.",
    ),
    Need("", lambda act: not _has_no_throat(act), "{target} has no throat to choke."),
)
