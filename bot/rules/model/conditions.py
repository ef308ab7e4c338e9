"""Every condition, declared: how long it lasts, what it forbids, what it does to rolls."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.rules.model.tags import Tag, Tags, tags
from bot.rules.model.vocabulary import Pace


class On(Enum):
    OWN_TN = "TN"
    OWN_TOTAL = "to the total"
    """Any roll of the bearer's, a defense included."""
    RESISTING = "to resist"
    """The bearer's total when someone else acts."""
    ATTACKERS_TN = "TN for attackers"


class Limbs(StrEnum):
    """What a binding ties."""

    HANDS = "hands"
    LEGS = "legs"
    ALL = "hands and legs"

    @property
    def forbids(self) -> Tags:
        hands, legs = tags(Tag.WEAPON, Tag.HANDS, Tag.SPELL), tags(Tag.MOVE)
        return {Limbs.HANDS: hands, Limbs.LEGS: legs, Limbs.ALL: hands | legs}[self]


class Grip(StrEnum):
    """How a hold was taken, if not by hand from the front. The last three are a whip's."""

    REAR = "rear"
    NECK = "neck"
    ARM = "arm"
    LEG = "leg"


class Modifier(NamedTuple):
    amount: int | str
    """A number, or the name of a stand-in. A stacked condition multiplies it."""
    when: Tags
    """Applies to a roll with any of these tags."""
    on: On = On.OWN_TN
    unless: Tags = frozenset()
    against_other: bool = False
    """Applies only toward the character whom the condition names."""
    spends: bool = False


class Lasts(Enum):
    CLEARED = "until it is ended"
    OWN_START = "until their next turn"
    OWN_END = "through their next turn"
    OTHER_START = "until the other character's next turn"
    TURN = "for this turn"
    ROUND = "for this round"
    SCENE = "for the scene"
    REST = "until a rest"


class Rests(Enum):
    """What sustains a state, as far as it depends on where people stand."""

    ANYWHERE = auto()
    IN_PLACE = auto()
    """The bearer's staying where they are."""
    TOGETHER = auto()
    """Its two ends' staying within reach."""
    BOTH_STILL = auto()
    """Neither end's moving, unless one takes the other along."""


class Support(Enum):
    """What else sustains a state. `core/support.py` says how each is judged."""

    FOOTING = auto()
    FREE_LEGS = auto()
    FREE_ARMS = auto()
    FREE_BODY = auto()
    """The bearer is neither Restrained nor Helpless."""
    MOTION = auto()
    SUBMERGED = auto()
    SURFACED = auto()
    BUOYED = auto()
    """The other is within reach, and not under the water."""
    STANCE = auto()
    """The bearer's Defensive Stance."""
    SIGHT = auto()
    """The bearer can see the other."""
    OTHERS_ARMS = auto()
    GRIP = auto()
    """The other has the hands for it, or the whip."""
    HOLD = auto()
    """The other has the bearer Grappled."""
    THREAT = auto()
    """The other keeps the weapon in hand and on the bearer, and the bearer cannot resist."""


@dataclass(frozen=True, eq=False)
class Kind:
    label: str
    summary: str
    modifiers: tuple[Modifier, ...] = ()
    lasts: Lasts = Lasts.CLEARED
    group: str = ""
    """Gaining one of a group ends the others."""
    link: str = ""
    """The word before the other character's name. One instance is kept for each other."""
    forbids: Tags = frozenset()
    ended_by: Tags = frozenset()
    """The bearer's own action with one of these tags ends it."""
    kept_by: Tags | None = None
    """If set, the bearer's own action without one of these tags ends it."""
    stacks_to: int = 0
    kept_up_by_other: bool = False
    takes_effort: bool = False
    """Ends when the bearer goes down."""
    bookkeeping: bool = False
    """Enforces a limit, and is never shown."""
    reads: str = ""
    """What follows the bearer's name in a sentence, where "is" and the label would not do."""

    rounds: int | str = ""
    """How many of the bearer's turns it counts down, or the stand-in that says."""
    id: str = ""
    """What sheets store. It starts as the label in lower case, and must outlive any new label."""
    rests: Rests = Rests.ANYWHERE
    yields_to: str = ""
    """The id of a stronger condition, beside which it has no effect."""
    hours: int | str = ""
    """How long it takes to wear off, or the stand-in that says."""
    until: str = ""
    """What ends it, where no timer does."""
    sustained_by: tuple[Support, ...] = ()
    """It ends when any of these is gone."""
    takes_ground: bool = False
    """It ends with any turn in which the bearer stands still."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or self.label.lower())

    @property
    def duration(self) -> str:
        if self.until:
            return f"until {self.until}"
        return "until its time runs out" if self.rounds or self.hours else self.lasts.value

    @property
    def name(self) -> str:
        """The id, as `Condition` calls it."""
        return self.id


_MELEE, _ATTACK, _ANY = tags(Tag.MELEE), tags(Tag.ATTACK), tags(Tag.ANY)
_PRECISE, _MOVE = tags(Tag.RANGED, Tag.SPELL), tags(Tag.MOVE)
_HOLD_ENDS = "the hold is broken or released"
_NO_SPRINT, _ASHORE = tags(Tag.SPRINT), tags(Tag.ON_FOOT, Tag.CLIMBING)
_IN_A_GRIP = (Support.OTHERS_ARMS, Support.GRIP)
_OFF_GUARD = tags(Tag.RANGED, Tag.SPELL, Tag.CONTROL, Tag.SPRINT, Tag.CLIMBING, Tag.JUMPING)

# fmt: off
# Position
PRONE = Kind(
    "Prone", "On the ground: easier to hit and to grapple, and worse in melee.",
    (Modifier("prone_attacker", _MELEE), Modifier("prone_target", _MELEE, On.ATTACKERS_TN)),
    Lasts.SCENE, group="stance", forbids=tags(Tag.SPRINT, Tag.RUNNING))
CROUCHING = Kind(
    "Crouching", "Low down. What that hides is the GM's call.", lasts=Lasts.SCENE, group="stance")
MOUNTED = Kind(
    "Mounted", "Shares a turn and a place with the mount, and moves at its Speed.",
    lasts=Lasts.SCENE, group="stance", link="on", until="they dismount or are unhorsed")
WALKING = Kind(
    "Walking", "+1 TN on shots and spells.", (Modifier(1, _PRECISE),),
    Lasts.OWN_START, group="pace", takes_effort=True)
DOUBLE_TIME = Kind(
    "Double-Time", "+3 TN on shots and spells.", (Modifier(3, _PRECISE),),
    Lasts.OWN_START, group="pace", takes_effort=True)
SPRINTING = Kind(
    "Sprinting", "+8 TN on attacks and spells, except to catch a quarry at contact.",
    (Modifier(8, _ATTACK | _PRECISE, unless=tags(Tag.CONTACT)),),
    Lasts.OWN_START, group="pace", takes_effort=True)
TACTICAL_MOVEMENT = Kind(
    "Tactical Movement", "Double-Time, but own attacks are +2 TN and interceptors face +4 TN.",
    (Modifier(2, _ATTACK | _PRECISE), Modifier(4, tags(Tag.INTERRUPTING), On.ATTACKERS_TN)),
    Lasts.OWN_START, group="pace", takes_effort=True)
CAREFUL_STEP = Kind(
    "Careful Step", "Half a Walk, with its +1 TN. The GM may ease tests of footing or silence.",
    (Modifier(1, _PRECISE),), Lasts.OWN_START, group="pace", takes_effort=True)
EVADING = Kind(
    "Not Drawing Fire", "Attackers face +6 TN while the movement lasts.",
    (Modifier(6, _ATTACK, On.ATTACKERS_TN),), Lasts.OWN_START, ended_by=tags(Tag.HOSTILE),
    takes_effort=True, sustained_by=(Support.MOTION,), takes_ground=True)
REAR_POSITION = Kind(
    "Rear Position", "Behind a foe: allows Backstab, Rear Choke and Cut Throat; no shield helps.",
    lasts=Lasts.OTHER_START, link="on", rests=Rests.TOGETHER, takes_effort=True,
    sustained_by=(Support.FREE_BODY,))
HIDDEN = Kind(
    "Hidden", "Cannot be targeted until spotted. The first attack finds its target unaware.",
    lasts=Lasts.SCENE, ended_by=tags(Tag.HOSTILE, Tag.SPEECH), takes_effort=True)
UNAWARE = Kind(
    "Unaware", "No defense, shield or interception. Being attacked ends it.", lasts=Lasts.SCENE)
SURPRISED = Kind("Surprised", "Unaware, and loses the next turn.", lasts=Lasts.OWN_END)
IN_COVER = Kind(
    "In Cover", "Partial cover from shots, until the next move.",
    lasts=Lasts.SCENE, rests=Rests.IN_PLACE)
WINDED = Kind("Winded", "No Sprint for a round.", lasts=Lasts.ROUND, forbids=_NO_SPRINT)
SWIMMING = Kind(
    "Swimming", "At the surface. Each turn takes a swim, or 2 AP to Tread Water.",
    lasts=Lasts.SCENE, group="water", ended_by=_ASHORE)
UNDERWATER = Kind(
    "Underwater", "Submerged, and holding breath. Each turn takes a swim, or 2 AP to stay still.",
    lasts=Lasts.SCENE, group="water", ended_by=_ASHORE, forbids=tags(Tag.SPEECH))
HOLDING_BREATH = Kind(
    "Holding Breath", "For a time set by Swimming. Under the water, Out of Breath follows.",
    lasts=Lasts.SCENE, ended_by=tags(Tag.SPEECH))
OUT_OF_BREATH = Kind(
    "Out of Breath", "Falls unconscious in a few rounds, and begins Drowning.",
    rounds="slow_choke_rounds", until="they come up", sustained_by=(Support.SUBMERGED,))
DROWNING = Kind(
    "Drowning", "Dies in a few rounds, with no R.A.D., without a Rescue.",
    rounds="drowning_rounds", until="they are brought up", sustained_by=(Support.SUBMERGED,))
HELD_AFLOAT = Kind(
    "Held Afloat", "Does not sink, and goes along with the one who swims for both.",
    link="by", kept_up_by_other=True, until="they are ashore, or are left",
    sustained_by=(Support.SURFACED, Support.BUOYED, Support.OTHERS_ARMS))
WATER_BREATHING = Kind("Water Breathing", "Needs no air, and never drowns.", until="the GM ends it")

# Preparation
AIMING = Kind(
    "Aiming", "−1 TN for each Aim, to −3, and a chosen Hit Location.",
    (Modifier(-1, _ATTACK, against_other=True, spends=True),),
    Lasts.SCENE, group="aim", link="at", kept_by=tags(Tag.STEADY), stacks_to=3, takes_effort=True,
    sustained_by=(Support.SIGHT, Support.FREE_BODY))
FEINT = Kind(
    "Feint", "−2 TN on the next melee action against that foe.",
    (Modifier(-2, tags(Tag.MELEE, Tag.CONTROL), against_other=True, spends=True),),
    Lasts.OWN_END, link="on", takes_effort=True)
BRACED = Kind(
    "Braced", "+2 to resist being moved or knocked down.",
    (Modifier(2, tags(Tag.DISPLACE), On.RESISTING),),
    Lasts.OWN_START, rests=Rests.IN_PLACE, takes_effort=True, sustained_by=(Support.FOOTING,))
DEFENSIVE_STANCE = Kind(
    "Defensive Stance",
    "Melee attackers face +2 TN against a defense; own Defense Tests are −2 TN.",
    (Modifier(2, tags(Tag.DEFENDED), On.ATTACKERS_TN), Modifier(-2, tags(Tag.DEFENSE_TEST))),
    Lasts.OWN_START, takes_effort=True, sustained_by=(Support.FREE_BODY,))
BODYGUARD = Kind(
    "Bodyguard", "Rolls the defense in melee for the one guarded, at +2.",
    lasts=Lasts.OWN_START, group="guard", link="for", rests=Rests.TOGETHER, takes_effort=True,
    ended_by=_OFF_GUARD, sustained_by=(Support.FOOTING, Support.FREE_LEGS, Support.FREE_ARMS))
ASSISTED = Kind(
    "Assisted", "+2 on the next test, however many help.",
    (Modifier(2, _ANY, On.OWN_TOTAL, tags(Tag.DEFENSE_TEST, Tag.RESISTING), spends=True),),
    Lasts.OWN_END, group="assist", link="by", rests=Rests.TOGETHER, kept_up_by_other=True,
    sustained_by=(Support.OTHERS_ARMS,))
ASSISTED_CONTROL = Kind(
    "Assisted Control", "+2 on the next Control Test, for each helper.",
    (Modifier(2, tags(Tag.CONTROL), On.OWN_TOTAL, spends=True),),
    Lasts.OWN_END, link="by", rests=Rests.TOGETHER, kept_up_by_other=True,
    sustained_by=(Support.OTHERS_ARMS,))
FOCUSED = Kind(
    "Focused", "−1 TN on the next spell for each Focus in a row, to −3.",
    (Modifier(-1, tags(Tag.SPELL), spends=True),), Lasts.SCENE, stacks_to=3, takes_effort=True)
CENTERED = Kind(
    "Centered", "−2 TN to resist supernatural assaults on the mind.",
    (Modifier(-2, tags(Tag.SUPERNATURAL)),), Lasts.OWN_START)
ANSWERING = Kind(
    "Answering a Cry", "−4 TN on one action that directly aids the caller.",
    (Modifier(-4, tags(Tag.AIDING), spends=True),), Lasts.OTHER_START, link="from")
CHANGED_TARGET = Kind(
    "Changed Target", "+1 TN on the next shot.",
    (Modifier(1, tags(Tag.RANGED), spends=True),), Lasts.TURN)
DEVICE = Kind(
    "Device Ready", "Holds a prepared alchemical device or compound.",
    stacks_to=20, until="it is used")
BEACON = Kind(
    "Beacon", "Enemies favor this target over comparable ones.",
    lasts=Lasts.OWN_START, takes_effort=True)
FEIGNING = Kind(
    "Feigning", "Seems beaten or dead to anyone who does not see through it.",
    lasts=Lasts.SCENE, group="feigning", kept_by=tags(Tag.STEADY), takes_effort=True,
    ended_by=tags(Tag.HOSTILE, Tag.MOVE, Tag.SPEECH, Tag.HANDS, Tag.STIR), rests=Rests.IN_PLACE)
RETREATING = Kind(
    "Feigning Retreat", "Seems to be fleeing, unless seen through. Each turn takes a move.",
    lasts=Lasts.SCENE, group="feigning", kept_by=tags(Tag.STEADY, Tag.MOVE), takes_effort=True,
    ended_by=tags(Tag.HOSTILE), sustained_by=(Support.FREE_LEGS,), takes_ground=True)
DISGUISED = Kind(
    "Disguised", "Unrecognized by anyone who does not see through it.", until="it is taken off")

# Out of turn
WAITING = Kind(
    "Laying in Wait", "Holds the rest of a turn, to interrupt on a trigger.",
    lasts=Lasts.OWN_START, takes_effort=True)
PARRYING = Kind(
    "Arrow Parry", "Meets arrows with Reflexes + Archery.",
    lasts=Lasts.OWN_START, group="arrows", takes_effort=True,
    sustained_by=(Support.STANCE, Support.FREE_ARMS))
CATCHING = Kind(
    "Catch Arrow", "Meets arrows with Reflexes + Unarmed Combat.",
    lasts=Lasts.OWN_START, group="arrows", takes_effort=True,
    sustained_by=(Support.STANCE, Support.FREE_ARMS))
PERFECT_PARRY = Kind("Perfect Parry", "May have shot the arrow down.", lasts=Lasts.TURN)
CAUGHT_ARROW = Kind("Caught Arrow", "May fire the arrow back at once.", lasts=Lasts.TURN)
DISENGAGED = Kind("Disengaged", "That foe cannot intercept.", lasts=Lasts.TURN, link="from")
EXPOSED_RETREAT = Kind(
    "Open to Interception", "That foe can Block, Trip or Grab without a roll.",
    lasts=Lasts.TURN, link="by")
BLOCKED = Kind("Blocked", "Cannot pass that foe.", lasts=Lasts.TURN, link="by")

# Hindrance
HEAVY_SUPPRESSION = Kind(
    "Heavily Suppressed", "A higher TN on shots and throws.",
    (Modifier("heavy_suppression", tags(Tag.RANGED)),), Lasts.OTHER_START,
    yields_to="overwhelmingly suppressed")
OVERWHELMING_SUPPRESSION = Kind(
    "Overwhelmingly Suppressed", "+4 TN on attacks.", (Modifier(4, _ATTACK),),
    Lasts.OTHER_START)
HESITANT = Kind(
    "Hesitant", "+1 TN on melee against the one with the whirling weapon.",
    (Modifier(1, tags(Tag.MELEE, Tag.CONTROL), against_other=True),), Lasts.OTHER_START, link="of")
REBUKED = Kind(
    "Rebuked", "+1 TN on the next hostile action against the invoker.",
    (Modifier(1, tags(Tag.HOSTILE), against_other=True, spends=True),), Lasts.OWN_END, link="by")
WEARY = Kind("Weary", "Worn out. Its effects are the GM's call.", lasts=Lasts.REST)
UNRESTED = Kind(
    "Unrested", "Chronic Anemia, after a scene of exertion: +1 TN on Physical Performance.",
    (Modifier(1, tags("physical"), unless=tags(Tag.UNRESTED)),), Lasts.REST)
INTOXICATED = Kind(
    "Intoxicated", "−1 to the attributes that the drink dulls.", hours="intoxicated_hours")
IMMOBILE = Kind(
    "Immobile", "Cannot stand or move unless Assisted. A prosthetic ends it.",
    lasts=Lasts.SCENE, forbids=_MOVE, yields_to="assisted")

# Control
GRAPPLED = Kind(
    "Grappled", "Cannot move away. May still attack or Break Hold.",
    group="hold", link="by", forbids=_MOVE, rests=Rests.TOGETHER, kept_up_by_other=True,
    until=_HOLD_ENDS, sustained_by=_IN_A_GRIP)
RESTRAINED = Kind(
    "Restrained", "Grappled, and cannot attack, cast or use the hands.",
    group="hold", link="by", forbids=tags(Tag.MOVE, Tag.ATTACK, Tag.SPELL, Tag.HANDS, Tag.WEAPON),
    rests=Rests.TOGETHER, kept_up_by_other=True, until=_HOLD_ENDS, sustained_by=_IN_A_GRIP)
ENTANGLED_ARM = Kind(
    "Entangled Arm", "That arm, and what it holds, cannot be used until the hold ends.",
    link="by", kept_up_by_other=True, reads="has an Entangled Arm",
    until=_HOLD_ENDS, sustained_by=(Support.HOLD,))
CHOKED = Kind(
    "Choked", "Falls unconscious if the hold lasts.",
    link="by", forbids=tags(Tag.SPEECH), kept_up_by_other=True, until=_HOLD_ENDS,
    sustained_by=(Support.HOLD,))
STRANGLED = Kind(
    "Strangled", "Dies if the hold lasts another minute.",
    link="by", kept_up_by_other=True, until=_HOLD_ENDS, sustained_by=(Support.HOLD,))
BOUND = Kind(
    "Bound", "Tied hands cannot use weapons, grab or cast; tied legs cannot move.",
    until="they escape or are untied")
PINNED = Kind(
    "Pinned", "Fixed in place, but able to act.", lasts=Lasts.SCENE, forbids=_MOVE,
    rests=Rests.IN_PLACE)
HOSTAGE = Kind(
    "Hostage", "The captor holds an Execution Position. Moving away takes breaking free.",
    link="of", forbids=_MOVE, rests=Rests.BOTH_STILL, kept_up_by_other=True, reads="is a Hostage",
    until="either of them moves, or the weapon or the control is lost",
    sustained_by=(Support.OTHERS_ARMS, Support.THREAT))
HELPLESS = Kind(
    "Helpless", "Cannot defend, and can be bound or executed.",
    forbids=_MOVE | _ATTACK | tags(Tag.HANDS, Tag.SPELL, Tag.WEAPON), until="the GM ends it")

# The will to fight
FLEEING = Kind(
    "Fleeing", "Beaten, and running. Attacking ends it.",
    lasts=Lasts.SCENE, group="beaten", ended_by=tags(Tag.HOSTILE), takes_effort=True)
FLED = Kind(
    "Fled", "Has got away, and takes no turns.",
    lasts=Lasts.SCENE, group="beaten", ended_by=tags(Tag.HOSTILE), reads="has Fled")
SURRENDERED = Kind(
    "Surrendered", "Has given up, and takes no turns. Attacking ends it.",
    lasts=Lasts.SCENE, group="beaten", ended_by=tags(Tag.HOSTILE), reads="has Surrendered")

# The body
UNCONSCIOUS = Kind(
    "Unconscious", "Helpless, and takes no turns. Only the stable wake.", hours="waking_hours")
COLLAPSED = Kind("Collapsed", "Helpless for now, and takes no turns.", hours="waking_hours")
BLEEDING = Kind(
    "Bleeding", "Takes a Minor wound every few rounds until First Aid.",
    rounds="bleeding_rounds", until="First Aid")
FATAL_BLEEDING = Kind(
    "Fatal Bleeding", "Dies in a few rounds, with no R.A.D., without First Aid.",
    rounds="fatal_bleeding_rounds", until="First Aid")
EXPOSED = Kind("Exposed", "A hazard comes due again each round.", until="it is neutralized")
DISPERSED = Kind(
    "Dispersed", "An incorporeal entity whose manifestation has ended.", until="the GM ends it")

# Limits
INTERCEPTED = Kind("Interception Used", "", lasts=Lasts.ROUND, bookkeeping=True)
HAD_THE_CHANCE = Kind("Was Asked", "", lasts=Lasts.TURN, link="about", bookkeeping=True)
DECIDING = Kind("Deciding", "", lasts=Lasts.TURN, link="about", bookkeeping=True)
ALERTED = Kind("Alerted", "", lasts=Lasts.TURN, bookkeeping=True)
RESOLUTE = Kind("Resolute", "", lasts=Lasts.SCENE, group="morale", bookkeeping=True)
WAVERING = Kind("Wavering", "", lasts=Lasts.SCENE, group="morale", bookkeeping=True)
LOOKED = Kind("Looked", "", lasts=Lasts.ROUND, link="for", bookkeeping=True)
AFLOAT = Kind("Kept Afloat", "", lasts=Lasts.TURN, bookkeeping=True)
SLUNG = Kind("Shield Slung", "", lasts=Lasts.SCENE, bookkeeping=True)
SCORCHED = Kind("Burned This Round", "", lasts=Lasts.SCENE, bookkeeping=True)
TAUNTED = Kind("Taunted", "", lasts=Lasts.TURN, bookkeeping=True)
INSULTED = Kind("Insulted", "", lasts=Lasts.TURN, link="by", bookkeeping=True)
UNIMPRESSED = Kind("Unimpressed", "", lasts=Lasts.SCENE, link="by", bookkeeping=True)
CRIED_OUT = Kind("Cried Out", "", lasts=Lasts.SCENE, bookkeeping=True)
INVOKED = Kind("Invoked Against", "", lasts=Lasts.SCENE, bookkeeping=True)
# fmt: on

HOLDS = (GRAPPLED, RESTRAINED)
GIVEN_UP = (FLEEING, FLED, SURRENDERED)
PACE_OF = {
    WALKING: Pace.WALK,
    CAREFUL_STEP: Pace.WALK,
    DOUBLE_TIME: Pace.DOUBLE_TIME,
    TACTICAL_MOVEMENT: Pace.DOUBLE_TIME,
    SPRINTING: Pace.SPRINT,
}
DECLARED = tuple(value for value in globals().values() if isinstance(value, Kind))
"""Everything above, in order, for the rulebook."""
