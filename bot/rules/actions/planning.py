"""From an order to an action that may be taken: defaults, prerequisites and cost.

Nothing here changes the state of play, so the odds, autocomplete and help can ask freely.
"""

from collections.abc import Iterator

from bot.rules.actions.book import catalog, melee, mounting, psychological
from bot.rules.actions.parts import build, handling, lines, reach, weapons
from bot.rules.actions.parts.action import Act, Action, Need, rulebook_of
from bot.rules.actions.parts.rolls import switches_target
from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.dice import Term, total
from bot.rules.model.order import Attempt, Order, Remedy
from bot.rules.model.tags import Tag
from bot.text.mentions import secret_name
from bot.text.names import index_of
from bot.text.refusal import Refusal, TooManyTargets

WAYS_OUT = {
    c.GRAPPLED.id: "Break Hold",
    c.RESTRAINED.id: "Break Hold",
    c.ENTANGLED_ARM.id: "Break Hold",
    c.CHOKED.id: "Break Hold",
    c.HOSTAGE.id: "Break Hold",
    c.BOUND.id: "Escape Restraints",
    c.PINNED.id: "Tear Free",
    c.PRONE.id: "Stand Up",
}
_FOR_WEAPONS = (
    Need(
        "",
        lambda act: not weapons.is_on_the_ground(act),
        "The {weapon} is on the ground.",
        remedy="Pick Up",
        advice="Pick it up, or use weapon:unarmed.",
    ),
    Need(
        "",
        lambda act: (
            act.tool.loaded
            or not (act.tool.reloads and act.action.wields and act.action.wields.nocked)
        ),
        "The {weapon} is not loaded.",
        remedy="Reload",
    ),
)
_SEEN = Need(
    "",
    lambda act: (
        not act.target.has(c.HIDDEN)
        # An area needs no target in sight, unless naming one would give its square away.
        or (act.action.targets.most > 4 and (act.order.by_gm or act.order.to or not act.target.at))
        or (not act.hostile and (act.target.team == act.actor.team or Tag.SIGHT in act.own_tags))
        or act.actor.has(*c.HOLDS, other=act.target)
    ),
    "{target} is Hidden, and cannot be targeted until spotted.",
    remedy="Surprise Test",
)
_IN_SIGHT = Need(
    "",
    lambda act: (
        act.order.by_gm
        or act.actor.npc
        or not act.target.offstage
        or act.actor.has(*c.HOLDS, other=act.target)
    ),
    "{target} is out of sight.",
    advice="Move to where they can be seen.",
)


def _attacks_the_insulted(act: Act) -> bool:
    if Tag.ATTACK not in act.own_tags or not act.actor.has(c.INSULTED):
        return False
    return any(
        foe.id in act.order.targets or lines.is_in_the_blast(act, foe)
        for foe in act.play.characters.values()
        if act.actor.has(c.INSULTED, other=foe)
    )


_LETS_THE_INSULT_SINK_IN = Need(
    "",
    lambda act: not _attacks_the_insulted(act),
    "After that insult, {actor} cannot attack the same foe again this turn.",
)
_FOR_HOSTILITY = (
    Need("", lambda act: act.target.alive or act.action.skip, "{target} is already gone."),
    Need(
        "",
        lambda act: (
            not (act.order.locations or act.order.precision)
            or act.order.by_gm
            or act.attempt.check  # The roll has used the Aim up.
            or any(act.actor.has(c.AIMING, other=first) for first in act.targets[:1])
        ),
        "Choosing where to hit takes Aim.",
        remedy="Aim",
    ),
)


def plan(play: Play, order: Order) -> Act:
    """Fill in an order's defaults."""
    actor = play.characters[order.actor]
    action, implied = catalog.of_order(play, order)
    order = order.model_copy(update={"action": action.name, "option": order.option or implied})
    order.targets = _targets(play, action, actor, order)
    queue: list[int | None] = list(order.targets if action.targets.each else order.targets[:1])
    act = Act(play, action, Attempt(order=order, queue=queue or [None]))
    act.weapon = weapons.choose(act)
    if act.weapon:
        order.weapon = act.weapon.name
    order.option = _option(act)
    melee.apply_aim(act)
    if action.shots:
        act.attempt.queue = _spread(act, action.shots(act))
    return act


def _targets(play: Play, action: Action, actor: Character, order: Order) -> list[int]:
    rule = action.targets
    targets = [play.characters[target] for target in order.targets]
    if actor in targets:
        if rule.least and len(targets) == 1:
            raise Refusal(f"{actor} cannot be the target of their own {action.label}.")
        if rule.least or rule.most <= 1:
            targets.remove(actor)
    if rule.around and order.to:
        return [one.id for one in rule.around(play, actor, order.to)]
    if rule.default:
        targets = rule.default(play, actor, targets)
    if len(targets) < rule.least:
        raise Refusal(f"{action.label} needs a target. Name one with the target option.")
    if rule.most and len(targets) > rule.most:
        most = "one target" if rule.most == 1 else f"up to {rule.most} targets"
        text = f"{action.label} takes {most}, and that names {len(targets)}."
        raise TooManyTargets(text, [target.id for target in targets])
    return [target.id for target in targets] if rule.most else []


def _option(act: Act) -> str | None:
    options, typed = act.action.options, act.order.option
    if options is None:
        if typed:
            raise Refusal(f"{act.action.label} has no variants. Put that in note instead.")
        return None
    if not options.names:
        return typed
    if typed:
        return index_of(f"variant of {act.action.label}", options.names).pick(typed)
    return options.default(act) if options.default else options.names[0]


def _spread(act: Act, shots: int) -> list[int | None]:
    """Share shots among the targets in order, with as few switches as possible."""
    queue = act.attempt.queue
    if len(queue) > shots:
        raise Refusal(
            f"{act.action.label} has {shots} shots, which cannot reach {len(queue)} targets."
        )
    each, spare = divmod(shots, len(queue))
    return [target for n, target in enumerate(queue) for _ in range(each + (n < spare))]


def costs(act: Act) -> list[Term]:
    switches = sum(switches_target(act, index) for index in range(len(act.attempt.queue)))
    own = Term(act.action.label, act.ap)
    terms = [*weapons.preparation(act), own, Term("Change Target", switches)]
    return [term for term in terms if term.value]


def purse(act: Act) -> int | None:
    """The AP that the action is paid from, or None where AP do not apply."""
    fighter = act.actor.fighter
    if not (fighter and act.play.turns_of(act.actor)):
        return None
    return fighter.runner.reserved if fighter.runner and act.at_contact else fighter.ap


def _remedy(act: Act, name: str | None) -> Remedy | None:
    if name is None:
        return None
    action = rulebook_of(act.play).action(name).action
    aimed_at = [act.target.id] if act.maybe_target and action.targets.least else []
    keeps_weapon = name in {"Pick Up", "Reload", "Load Siege Engine"}
    order = Order(
        action=name,
        actor=act.actor.id,
        targets=[] if name == "Break Hold" else aimed_at,
        weapon=act.order.weapon if keeps_weapon else None,
    )
    cost = f": {action.ap} AP" if action.ap and isinstance(action.ap, int) else ""
    return Remedy(f"{name} first{cost}", order)


def _refuse(act: Act, cause: str, advice: str = "", remedy_name: str | None = None) -> Refusal:
    remedy = _remedy(act, remedy_name)
    if remedy:
        advice = f"{advice} {remedy.label}.".lstrip()
    return Refusal(cause, advice=advice, forcible=True, remedy=remedy)


def unmet_needs(act: Act) -> Iterator[Refusal]:
    """What stands in the way of the action as it bears on the current target."""
    tags = act.tags
    if hindrance := states.forbidding(act.play.rulebook, act.actor, tags):
        way_out = WAYS_OUT.get(hindrance.name)
        reads = f"is under {secret_name(hindrance.label)}" if hindrance.is_concealed else None
        text = f"{act.actor} {reads or hindrance.reads}, which rules out {act.action.label}."
        yield _refuse(act, text, remedy_name=way_out)
    if act.maybe_target and not _IN_SIGHT.holds(act):
        # Any other cause could tell where it is, or how it fares.
        yield _refuse(act, act.fill(_IN_SIGHT.refusal), _IN_SIGHT.advice)
        return
    general = [
        *(_FOR_WEAPONS if act.weapon else ()),
        *build.NEEDS,
        *handling.NEEDS,
        *((mounting.ON_FOOT,) if Tag.CLIMBING in tags else ()),
        *((_SEEN,) if act.maybe_target else ()),
        _LETS_THE_INSULT_SINK_IN,
        *(_FOR_HOSTILITY if act.maybe_target and Tag.HOSTILE in tags else ()),
    ]
    for need in (*general, *act.action.needs):
        if not need.holds(act):
            yield _refuse(act, act.fill(need.refusal), act.fill(need.advice), need.remedy)
    is_seen = not act.maybe_target or _SEEN.holds(act)
    if is_seen and (too_far := reach.obstacle(act)) and not lines.bends_round(act):
        yield too_far


def first_obstacle(play: Play, order: Order) -> Refusal | None:
    """Why an order would be refused as things stand. It reports nothing."""
    try:
        act = plan(play.unheard(), order)
        return None if order.force else next(obstacles(act), None)
    except Refusal as refusal:
        return refusal


def obstacles(act: Act) -> Iterator[Refusal]:
    """Everything that a GM would have to force past, the most basic first."""
    actor, play = act.actor, act.play
    if actor.down:
        why = f"owes a roll, {actor.owed[0].label}: use /rad" if actor.owed else "is down"
        yield _refuse(act, f"{actor} {why}.")
    if (scene := play.scene_of(actor)) and scene.paused:
        yield _refuse(act, "This scene is paused, until the GM's /scene resume.")
    speaks_while_waiting = actor.has(c.WAITING) and act.action in psychological.SIGNALS
    on_time = act.action.reaction or act.at_contact or speaks_while_waiting
    if play.turns_of(actor) and not (on_time or play.is_turn_of(actor)):
        way_in = "Interrupt" if actor.has(c.WAITING) else None
        yield _refuse(
            act, f"It is not {actor}'s turn. The tracker shows who is up.", remedy_name=way_in
        )
    for target in dict.fromkeys(act.attempt.queue):
        other = play.find(target)
        yield from unmet_needs(
            act.toward(other) if other and other is not act.maybe_target else act
        )
    left, terms = purse(act), costs(act)
    if left is not None and total(terms) > left:
        parts = " + ".join(f"{term.value} {term.label}" for term in terms)
        detail = f" ({parts})" if len(terms) > 1 else ""
        yield _refuse(
            act,
            f"That costs {total(terms)} AP{detail}, and {actor} has {left}. Choose something "
            "cheaper, or end the turn.",
        )
