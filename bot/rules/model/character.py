"""A sheet in play: who owns it, where it stands in a scene, what it is waiting on."""

from typing import Self

from pydantic import Field

from bot.rules.model import limits
from bot.rules.model.belongings import Lying
from bot.rules.model.conditions import (
    COLLAPSED,
    GIVEN_UP,
    HELPLESS,
    HIDDEN,
    PACE_OF,
    SURPRISED,
    SWIMMING,
    UNAWARE,
    UNCONSCIOUS,
    UNDERWATER,
    Kind,
)
from bot.rules.model.engines import Engine
from bot.rules.model.gear import Weapon
from bot.rules.model.ledger import Ledger
from bot.rules.model.light import Patch
from bot.rules.model.maps import SceneMap
from bot.rules.model.motion import Chase, Runner, Stride
from bot.rules.model.order import Choice
from bot.rules.model.sheet import Condition, Sheet
from bot.rules.model.squares import Square
from bot.rules.model.visits import Progress
from bot.rules.model.vocabulary import Document, Level, Name, Note, Pace, Side, Status
from bot.text.mentions import mention

PARTY, ENEMIES, BYSTANDERS = "party", "enemies", "bystanders"
UNARMED = "Unarmed"


class Glimpse(Document):
    """How an NPC looked when the party lost sight of it."""

    status: Status = Status.ALIVE
    down: bool = False
    gave_up: bool = Field(default=False, exclude_if=lambda gave_up: not gave_up)
    wounds: list[Level] = Field(default=[], max_length=24)


class Hunt(Document):
    """What a fighter who plays itself remembers of its enemies."""

    last_seen: Square | None = None
    searched: str = Field(default="0", pattern="^[0-9a-f]{1,10000}$")
    """A bit for each square that it has found empty since, as in `SceneMap.seen`."""


class Fighter(Document):
    """A place in a scene."""

    scene: int
    initiative: int
    ap: int = 0
    acted: bool = False
    actions_taken: int = 0
    runner: Runner | None = None
    at: Square | None = None
    """None where nobody has been placed, and the GM is trusted with distances."""
    spread: list[Square] = Field(default=[], max_length=35, exclude_if=lambda offsets: not offsets)
    """The other squares that a large body fills, as offsets from `at`."""
    rides: int | None = Field(default=None, exclude_if=lambda mount: mount is None)
    rider: int | None = Field(default=None, exclude_if=lambda rider: rider is None)
    """Its mount, and who rides it. Both follow from the Mounted condition."""
    falling: int = Field(default=0, exclude=True)
    """The feet that it is falling from the saddle, until this command has dealt the harm."""
    blundered: bool = Field(default=False, exclude=True)
    """Whether it has come onto a trap, until this command has dealt the harm."""
    sprints: int = 0
    """Rounds in a row, outside a chase."""
    height: int = 0
    """The feet that it has climbed above its square, up the face of a drop or of raised ground."""
    stride: Stride = Field(default_factory=Stride)
    in_fog: bool = False
    """Whether it is an NPC that nobody in the party can see."""
    last_seen: Glimpse | None = None
    in_the_wings: bool = False
    """Whether it came onto a fogged map with no place given, and so cannot be seen yet."""
    holds_turn: bool = False
    """Whether its turn came while the party did not know of it, so that it acts at any time."""
    last_target: int | None = None
    handed_over: bool = Field(default=False, exclude_if=lambda handed: not handed)
    """Whether the GM has left the rest of this turn to its tactic."""
    hunt: Hunt | None = Field(default=None, exclude_if=lambda hunt: hunt is None)

    def out_of_rounds(self) -> "Fighter":
        """Where it stands and how it is seen, with nothing left of its turns."""
        of_a_fight = {"ap", "acted", "actions_taken", "sprints", "stride", "holds_turn"}
        of_a_fight |= {"handed_over", "hunt"}
        kept = {name: value for name, value in self if name not in of_a_fight}
        return Fighter(**kept | {"initiative": 0})


class Character(Sheet):
    id: int
    player: int | None = None
    """None for an NPC."""
    chosen: int = 0
    """Of a player's characters, the one chosen last is active."""
    lent_to: int | None = None
    """Who plays it for now, until its scene ends or the loan is ended."""
    away: bool = False
    """Whether its player is absent, so that its turns are skipped."""
    on_auto: bool = Field(default=False, exclude_if=lambda on: not on)
    """Whether its player is absent, and has left its turns to its tactic."""
    fighter: Fighter | None = None
    pending: Choice | None = None
    last_weapon: str | None = None
    gripping: list[Side] = Field(default=[], max_length=2, exclude_if=lambda sides: not sides)
    """The hands that have hold of someone."""
    threatens_with: str | None = Field(default=None, exclude_if=lambda weapon: weapon is None)
    """The weapon of its Execution Position. A hostage's sheet must not name it."""
    in_tow: float = Field(default=0, ge=0, exclude_if=lambda pounds: not pounds)
    """What those whom it holds weigh, with their gear."""
    dropped: list[Lying] = Field(default=[], exclude_if=lambda things: not things)
    """What it let fall where there was no scene to keep it."""
    last_action: str | None = None
    recent: list[str] = []
    """The ids of its last few actions, the latest first."""
    situation: list[str] = []
    reprieve_open: bool = False
    """Whether it died on a 1-4, so that the GM may still mark it for death."""
    ledger: Ledger = Field(default_factory=Ledger, exclude_if=Ledger.is_blank)

    side: Name | None = None
    group: Name | None = None
    leader: bool = False
    hidden: bool = False
    unknown: bool = False
    """Whether it is an NPC that came in under fog, and that the party has not noticed."""
    met: bool = False
    """Whether the party has ever seen it, so that it is known again once it leaves a scene."""
    stem: Name | None = None
    """For one that the bot numbers: its name without the number."""
    made_from: Name | None = None
    """The template that it is a copy of, or else the name that it was made under."""
    open_sheet: bool = False
    extra: bool = False
    """An NPC that is cleared away when its scene ends."""
    encounter: Name | None = None
    """The staged encounter that it is waiting in."""
    template: bool = False
    gm_note: Note = ""

    @classmethod
    def from_sheet(cls, sheet: Sheet, character_id: int, player: int | None = None) -> Self:
        return cls(id=character_id, player=player, **dict(sheet.model_copy(deep=True)))

    def __str__(self) -> str:
        return mention(self.id, self.name)

    @property
    def npc(self) -> bool:
        return self.player is None

    @property
    def played_by(self) -> int | None:
        return self.lent_to or self.player

    @property
    def secret(self) -> bool:
        """Whether players do not know that it exists."""
        return self.kept_secret or self.unknown

    @property
    def offstage(self) -> bool:
        """Whether players do not witness what it does, though they may know of it."""
        return bool(self.fighter and self.fighter.in_fog) or self.secret

    @property
    def fell_unseen(self) -> bool:
        """Whether it is down, though it was on its feet when the party last saw it."""
        glimpse = self.fighter.last_seen if self.fighter and self.fighter.in_fog else None
        return glimpse is not None and not glimpse.down and self.down and not self.secret

    @property
    def kept_secret(self) -> bool:
        """By the GM, and not just by a wall."""
        return self.hidden or self.template or self.encounter is not None

    @property
    def team(self) -> str:
        return self.side or (ENEMIES if self.npc else PARTY)

    @property
    def is_of_the_party(self) -> bool:
        """Whether what it sees and finds is known to the players."""
        return (not self.npc or self.team == PARTY) and not self.kept_secret

    @property
    def bystander(self) -> bool:
        """Present, but nobody's enemy, and with no turns."""
        return self.side == BYSTANDERS

    @property
    def runner(self) -> Runner | None:
        return self.fighter.runner if self.fighter else None

    @property
    def at(self) -> Square | None:
        return self.fighter.at if self.fighter else None

    @property
    def squares(self) -> list[Square]:
        """All that it fills, starting with `at`."""
        if not (self.fighter and (at := self.fighter.at)):
            return []
        return [at, *map(at.plus, self.fighter.spread)] if self.fighter.spread else [at]

    @property
    def ridden(self) -> bool:
        return self.fighter is not None and self.fighter.rider is not None

    @property
    def swims(self) -> bool:
        return self.has(SWIMMING, UNDERWATER)

    @property
    def unseen(self) -> bool:
        """Whether players may not know where it stands."""
        return self.offstage or (self.npc and self.has(HIDDEN))

    @property
    def links(self) -> set[int]:
        """The characters that its state refers to."""
        ids = {condition.other for condition in self.conditions}
        if self.pending:
            ids.update(self.pending.attempt.order.targets)
        return {other for other in ids if other is not None}

    def condition(self, *kinds: Kind, other: "Character | None" = None) -> Condition | None:
        """Find a condition. One that names nobody counts toward any `other`."""
        for condition in self.conditions:
            name = condition.name
            for kind in kinds:
                if kind.id == name and (other is None or condition.other in {other.id, None}):
                    return condition
        return None

    def has(self, *kinds: Kind, other: "Character | None" = None) -> bool:
        return bool(self.conditions) and self.condition(*kinds, other=other) is not None

    @property
    def alive(self) -> bool:
        return self.status is Status.ALIVE

    @property
    def down(self) -> bool:
        if self.status is not Status.ALIVE or self.owed:
            return True
        return bool(self.conditions) and self.condition(UNCONSCIOUS, COLLAPSED) is not None

    @property
    def gave_up(self) -> bool:
        """Whether it is fleeing, has fled or has surrendered."""
        return self.has(*GIVEN_UP)

    @property
    def beaten(self) -> bool:
        return self.down or self.gave_up

    @property
    def helpless(self) -> bool:
        return self.down or self.has(HELPLESS)

    @property
    def unaware(self) -> bool:
        return self.has(UNAWARE, SURPRISED)

    @property
    def pace(self) -> Pace:
        return next((pace for kind, pace in PACE_OF.items() if self.has(kind)), Pace.STILL)

    @property
    def weapons_by_habit(self) -> list[Weapon]:
        """The last one used first, then those in hand, then as listed."""
        return sorted(super().weapons_by_habit, key=lambda weapon: weapon.name != self.last_weapon)

    @property
    def free_arms(self) -> list[Side]:
        return [side for side in self.usable_arms if side not in self.gripping]

    @property
    def hauled(self) -> float:
        return self.carried + self.in_tow


class Scene(Document):
    """Order and time. Who is in it is written on each character."""

    id: int
    name: str
    gm: int | None = None
    round: int = 0
    """0 until the first turn is called."""
    turn: int = 0
    """An id for the turn under way. No other turn has it, even after an undo."""
    current: list[int] = []
    suspended: list[list[int]] = []
    """Turns that an interruption has put on hold, the latest last."""
    left: list[int] = []
    """Those who took part and have gone."""
    initiatives: dict[int, int] = {}
    """Of those who have gone, which stands if they come back."""
    decided: bool = False
    """Whether the table has been told that this fight is over."""
    round_closed: bool = False
    """Whether this round's end has been resolved, while pursuers act at contact."""
    incident: int
    situation: list[str] = []
    spots: dict[str, Square] = {}
    secret_spots: list[str] = []
    """Those that were named out of the party's sight, until the GM shows them."""
    opening_yards: int | None = None
    """How far from the party newcomers of another side are put."""
    map: SceneMap | None = None
    site: int | None = None
    """The one that it is visiting."""
    progress: Progress | None = None
    """None unless its map is being explored."""
    seconds: int = Field(default=0, ge=0, le=10**9)
    """The time spent here that is not on the campaign's clock yet."""
    past_rounds: int = 0
    """Those of its earlier fights."""
    patches: list[Patch] = Field(default=[], max_length=limits.PATCHES, exclude_if=lambda x: not x)
    lying: list[Lying] = Field(default=[], max_length=limits.LYING)
    engines: list[Engine] = Field(default=[], max_length=limits.ENGINES)
    barriers: dict[str, int] = {}
    chase: Chase | None = None
    by_side: bool = False
    by_post: bool = False
    auto: bool = Field(default=False, exclude_if=lambda on: not on)
    """Whether NPCs take their turns unasked."""
    talk: bool = False
    """Whether it has no Initiative yet. The first turn called rolls everyone's."""
    remind_hours: int | None = None
    pass_hours: int | None = None
    """How long a turn may stand idle before its players are reminded, or it is passed."""
    paused: bool = False
    ended: bool = False

    @property
    def runs_itself(self) -> bool:
        """Whether it has no GM, so that the bot makes a GM's calls."""
        return self.auto and self.gm is None

    @property
    def exploring(self) -> bool:
        return self.talk and self.progress is not None and not (self.ended or self.chase)
