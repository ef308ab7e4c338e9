"""Whether an actor's hands and posture suit an action, and freeing the hands that it takes."""

from bot.rules.actions.parts.action import Act, Need
from bot.rules.actions.parts.body import ONE_ARM, Hands
from bot.rules.core import hands, litter, stowing, support
from bot.rules.model import conditions as c
from bot.rules.model.dice import Term
from bot.rules.model.gear import Trait


def _hands_wanted(act: Act) -> int:
    """The hands that it takes, beyond those that already hold its weapon or its target."""
    actor = act.actor
    declared = act.action.body.hands
    if declared is Hands.WEAPON:
        if not act.weapon or actor.is_ready(act.weapon):
            return 0
        is_drawn = act.action.wields is not None and act.action.wields.drawn
        return act.weapon.hands_needed if is_drawn else 1
    if declared in {Hands.NONE, Hands.ONE}:
        return int(declared is Hands.ONE)
    takes_both = declared is Hands.BOTH and act.option != ONE_ARM
    wanted = max(1, len(actor.arms)) if takes_both else 1
    return max(0, wanted - (support.hands_on(act.target, actor) if act.maybe_target else 0))


def _to_clear(act: Act) -> list[str]:
    """What must leave the hands. A Draw makes its own room, within its price.

    While no turns run, there is time to put a thing down and take it up again.
    """
    if not act.play.turns_of(act.actor):
        return []
    if act.action.body.hands is Hands.WEAPON and act.action.wields and act.action.wields.drawn:
        return []
    wanted = _hands_wanted(act)
    return hands.in_the_way(act.actor, wanted) if wanted else []


def _has_no_time(act: Act) -> bool:
    return act.action.reaction or act.at_contact


def cost(act: Act) -> list[Term]:
    if not _to_clear(act) or _has_no_time(act):
        return []
    return [Term("Stow", act.play.number("stow_ap"))]


def free_hands(act: Act) -> None:
    """Put away what is in the way. Out of turn, it is let fall."""
    actor = act.actor
    for thing in _to_clear(act):
        if _has_no_time(act):
            litter.let_fall(act.play, actor, thing, actor.at)
            act.play.note(f"{actor} lets the {thing} fall.")
        else:
            hands.put_away(actor, thing)
            stowing.tell_of(act.play, actor, [thing])


def _is_in_a_caught_hand(act: Act) -> bool:
    caught = set(act.actor.arms) - set(act.actor.usable_arms)
    return bool(act.weapon) and any(act.actor.held.get(side) == act.tool.name for side in caught)


def _is_wound_round_another(act: Act) -> bool:
    """A whip that holds someone can do nothing else."""
    if not (act.weapon and act.hostile and act.weapon.has(Trait.WHIP)):
        return False
    holds = support.holds_of(act.play, act.actor)
    wound = sum(hold.by_whip for _, hold in holds)
    whips = sum(whip.has(Trait.WHIP) and act.actor.is_ready(whip) for whip in act.actor.weapons)
    return wound >= max(1, whips)


NEEDS = (
    Need(
        "",
        lambda act: not (act.action.body.posture.takes_legs and act.actor.has(c.PRONE)),
        "{actor} is Prone, and must be on their feet for that.",
        remedy="Stand Up",
    ),
    Need(
        "",
        lambda act: not act.action.body.posture.takes_legs or support.can_stand(act.actor),
        "{actor} does not have the use of their legs.",
    ),
    Need(
        "",
        lambda act: not (act.action.body.posture.rules_out_a_sprint and act.actor.has(c.SPRINTING)),
        "{actor} cannot do that at a Sprint.",
        advice="Wait for the next turn.",
    ),
    Need(
        "",
        lambda act: not act.weapon or _hands_wanted(act) <= len(act.actor.arms),
        "The {weapon} takes more hands than {actor} has.",
        advice="A prosthetic gives one back.",
    ),
    Need(
        "",
        lambda act: _hands_wanted(act) <= len(act.actor.arms),
        "{actor} has no hand for that.",
        advice="A prosthetic gives one back.",
    ),
    Need(
        "",
        lambda act: (
            _hands_wanted(act) <= len(act.actor.usable_arms) and not _is_in_a_caught_hand(act)
        ),
        "{actor} has an Entangled Arm, and needs it for that.",
        remedy="Break Hold",
        advice="The other arm is free.",
    ),
    Need(
        "",
        lambda act: not act.weapon or _hands_wanted(act) <= len(act.actor.free_arms),
        "{actor} has hold of someone, and too few hands left for the {weapon}.",
        advice="Release them first.",
    ),
    Need(
        "",
        lambda act: _hands_wanted(act) <= len(act.actor.free_arms),
        "{actor} has no hand free for that.",
        advice="Release someone first.",
    ),
    Need(
        "",
        lambda act: not _is_wound_round_another(act),
        "{actor}'s {weapon} is wound round someone.",
        advice="Release them first.",
    ),
)
