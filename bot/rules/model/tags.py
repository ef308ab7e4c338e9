"""What an action or a roll is, for the conditions and injuries that care.

A roll's tags also hold the keys of its ratings, so an effect can name any skill.
"""

from enum import StrEnum


class Tag(StrEnum):
    ANY = "all tests"
    ATTACK = "attacks"
    MELEE = "melee"
    RANGED = "ranged"
    SPELL = "spells"
    CONTROL = "control tests"
    DEFENSE_TEST = "defense tests"
    POISON = "poison"
    SUPERNATURAL = "supernatural fear"
    EXERTION = "exertion"
    RUNNING = "running"
    CLIMBING = "climbing"
    JUMPING = "jumping"
    BALANCE = "balance"
    SPEECH = "speech"
    SIGHT = "sight"
    DEPTH = "depth"
    HEARING = "hearing"
    SMOKE = "smoke"
    AIMED_SHOT = "aimed shots"
    UNRESTED = "unrested"
    PHYSICAL_ACTION = "physical actions"
    ILL_INTENT = "sensing ill intent"
    HOSTILE = "hostile actions"
    DISPLACE = "displacing"
    MOVE = "moving"
    SPRINT = "sprinting"
    HANDS = "using the hands"
    WEAPON = "using a weapon"
    STEADY = "steady"
    """Leaves an Aim undisturbed."""
    STIR = "stirring"
    """A small movement that anyone watching would see."""
    DEFENDED = "defended"
    """The target makes a deliberate defense."""
    RESISTING = "resisting"
    """A roll that sets someone else's TN."""
    INTERRUPTING = "interrupting"
    AIDING = "aiding"
    ON_FOOT = "on foot"
    CATCH = "catching"
    """A tackle, grab, grapple or block."""
    CONTACT = "at contact"
    """A catch made with reserved AP as a chase closes."""


Tags = frozenset[str]


def tags(*names: str) -> Tags:
    return frozenset(names)


def is_a_blow(action_tags: Tags) -> bool:
    """An attack that hits or misses, as against a hold."""
    return Tag.ATTACK in action_tags and Tag.CONTROL not in action_tags
