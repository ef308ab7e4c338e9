"""What an action asks of its actor's body: hands, posture, and whether it moves them."""

from dataclasses import dataclass
from enum import Enum

from bot.rules.model.tags import Tag, Tags


class Hands(Enum):
    """The values are as the action reference gives them."""

    NONE = ""
    WEAPON = None
    """Whatever its weapon takes."""
    ONE = "a free hand"
    GRIP = "a hand for the target"
    BOTH = "both hands"
    """Or the only one, for someone who has lost the other. Any that is on the target counts."""


class Posture(Enum):
    ANY = ""
    UPRIGHT = "not Prone"
    SETTLED = "not Sprinting"
    PLANTED = "not Prone or Sprinting"

    @property
    def takes_legs(self) -> bool:
        return self in {Posture.UPRIGHT, Posture.PLANTED}

    @property
    def rules_out_a_sprint(self) -> bool:
        """Whether it came before the action or comes after it."""
        return self in {Posture.SETTLED, Posture.PLANTED}


@dataclass(frozen=True)
class Demand:
    hands: Hands
    posture: Posture
    moves: bool

    @property
    def tags(self) -> Tags:
        """What a binding or a hold can forbid of it."""
        handles = self.hands in {Hands.ONE, Hands.GRIP, Hands.BOTH}
        return frozenset([Tag.HANDS] * handles + [Tag.MOVE] * self.moves)


ONE_ARM = "one arm"
"""The variant in which an action for both hands takes one."""

UNHANDED = Demand(Hands.NONE, Posture.ANY, moves=False)
STANDING = Demand(Hands.NONE, Posture.UPRIGHT, moves=False)
CRAWLING = Demand(Hands.NONE, Posture.ANY, moves=True)
FOOTWORK = Demand(Hands.NONE, Posture.UPRIGHT, moves=True)
WIELDING = Demand(Hands.WEAPON, Posture.ANY, moves=False)
ONE_HANDED = Demand(Hands.ONE, Posture.ANY, moves=False)
HANDIWORK = Demand(Hands.ONE, Posture.SETTLED, moves=False)
GRIPPING = Demand(Hands.GRIP, Posture.ANY, moves=False)
CHOKING = Demand(Hands.BOTH, Posture.ANY, moves=False)
LIFTING = Demand(Hands.BOTH, Posture.UPRIGHT, moves=False)
