"""How something turned out, apart from wounds and conditions. Headlines are written from these."""

from enum import StrEnum


class Outcome(StrEnum):
    """The values are stored in the log. A comment says what the event's `amount` counts."""

    # Any action
    SUCCEEDS = "succeeds"
    FAILS = "fails"
    NO_EFFECT = "no effect"
    COMES_TO_NOTHING = "comes to nothing"
    HELD_UP = "held up on the way"

    # A paused action
    HIT = "hit"
    DEFEND = "defend!"
    GM_RULES = "the GM rules"

    # Position
    MOVED = "moved"  # Yards.
    PUSHED = "pushed"  # Feet.
    STANDING = "standing"
    CLIMBS = "climbs"  # Feet, which are negative on the way down.
    AT_THE_TOP = "at the top"
    AT_THE_BOTTOM = "at the bottom"
    BREAKS_FREE = "breaks free"

    # A chase
    GAINS_GROUND = "gains ground"  # Yards.
    LOSES_GROUND = "loses ground"  # Yards.
    DROPS_A_PACE = "drops a pace"
    DECLARED = "declared"
    COVERS_NO_GROUND = "covers no ground"
    CONTACT = "contact"
    CAUGHT = "caught"
    ESCAPED = "escaped"
    CHASE_OVER = "chase over"

    # Gear
    READY = "ready"
    IN_HAND = "in hand"
    NOCKED = "nocked"
    STILL_SPANNING = "still spanning"
    LOADED = "loaded"
    DISARMED = "disarmed"
    PULLED_FREE = "pulled free"
    PLANTED = "planted"
    SCATTERED = "scattered"  # The hour on the clock.
    LEAVES_SMOKE = "leaves smoke"
    LEAVES_FIRE = "leaves fire"
    COMPROMISED = "Compromised"
    BROKEN = "Broken"
    REPAIRED = "repaired"

    # Crafts
    TREATED = "treated"
    RESTORED = "restored"
    PREPARED = "prepared"
    ACTIVATED = "activated"
    COATED = "coated"
    NEUTRALIZED = "neutralized"
    WRECKED = "wrecked"
    BARRIER_MARKED = "barrier marked"  # Boxes.
    DESTROYED = "destroyed"

    # Exploring
    FOUND = "found something"
    LOCKED = "locked"
    UNLOCKED = "unlocked"
    MADE_SAFE = "made safe"

    # The mind and the spirit
    MORALE_HOLDS = "morale holds"
    WAVERS = "wavers"  # Characters.
    BOLTS = "bolts"
    INTERVENTION = "intervention"  # Favor.
    UNANSWERED = "unanswered"

    # A scene
    PAUSED = "paused"
    RESUMED = "resumed"


INTERVENTIONS = {1: "Modest", 2: "Substantial", 3: "Extraordinary"}
"""By the Favor burned."""


def bearing(hour: int) -> str:
    """Where a potion that scatters toward this hour lands, as its thrower sees it."""
    return ("ahead", "to the right", "short", "to the left")[(hour + 1) % 12 // 3]
