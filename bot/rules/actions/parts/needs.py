"""Prerequisites that several families share."""

from bot.rules.actions.parts.action import Need, Targets
from bot.rules.core import distance, states, support
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.stats import BOOK


def rating(key: str, least: int) -> Need:
    text = f"{BOOK.label(key)} {least:+}"
    return Need(
        text, lambda act: act.actor.rating(key) >= least, f"{{actor}} needs {text} for that."
    )


def being(kind: c.Kind, refusal: str, remedy: str | None = None) -> Need:
    return Need(f"the actor has “{kind.label}”", lambda act: act.actor.has(kind), refusal, remedy)


def not_being(kind: c.Kind) -> Need:
    return Need(
        f"the actor does not have “{kind.label}” yet",
        lambda act: not act.actor.has(kind),
        f"{{actor}} already has “{kind.label}”, and it does not stack.",
    )


FREE_ARMS = Need(
    "the use of the arms",
    lambda act: support.has_use_of_arms(act.actor),
    "{actor} does not have the use of their arms.",
)
TARGET_ARMED = Need(
    "the target holds a weapon",
    lambda act: act.target.weapon_to_lose,
    "{target} has no weapon in hand.",
)
TARGET_UP = Need(
    "the target is not Prone",
    lambda act: not act.target.has(c.PRONE),
    "{target} is already Prone.",
)
TARGET_AWAKE = Need(
    "the target is conscious", lambda act: not act.target.down, "{target} is past noticing."
)
TARGET_HELD = Need(
    "the target is Grappled by the actor",
    lambda act: act.target.has(*c.HOLDS, other=act.actor),
    "{actor} must first have {target} Grappled.",
    remedy="Grapple",
)
BEHIND = Need(
    "Rear Position, a rear hold or an unaware target",
    lambda act: act.from_behind or act.target.unaware,
    "{actor} must be behind {target}: gain Rear Position, or a hold from the rear.",
    remedy="Reposition",
)


def _held(play: Play, actor: Character, named: list[Character]) -> list[Character]:
    return named or states.held_by(play, actor)[:1]


def _enemies(play: Play, actor: Character, named: list[Character]) -> list[Character]:
    if named or not actor.at:
        return named or play.enemies_of(actor)
    near = (
        foe for foe in play.enemies_of(actor) if distance.perceives(play, foe, actor, by_eye=False)
    )
    return list(near) or play.enemies_of(actor)[:1]


THE_HELD = Targets(1, 1, _held)
THE_HELD_AND_ANOTHER = Targets(1, 2, _held)
ENEMIES = Targets(1, 60, _enemies, each=True, one_roll=True)
