"""Everything that a rule may read, change or report during one command."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from bot.rules.ground import cache
from bot.rules.ground.ground import OPEN, Ground
from bot.rules.ground.lighting import Lighting
from bot.rules.ground.mapped import Mapped
from bot.rules.ground.pathfinder import Pathfinder
from bot.rules.model import causes, limits
from bot.rules.model.belongings import Party
from bot.rules.model.causes import Cause
from bot.rules.model.character import Character, Scene
from bot.rules.model.conditions import Kind
from bot.rules.model.dice import D12, Dice, Hand, Roll, Term
from bot.rules.model.events import Began, Event, Leaned, Noted
from bot.rules.model.outcomes import Outcome
from bot.rules.model.rulebook import Rulebook
from bot.rules.model.sheet import Condition
from bot.rules.model.tables import Tables
from bot.rules.model.visits import Site


@dataclass
class Play:
    """The state in reach of a command.

    Rules change it in place and may refuse at any point. Whoever made it then discards it whole.
    """

    tables: Tables
    dice: Dice
    new_id: Callable[[], int]
    characters: dict[int, Character] = field(default_factory=dict)
    """With anyone who is here come their scene's fighters, and anyone linked to them."""
    scenes: dict[int, Scene] = field(default_factory=dict)
    sites: dict[int, Site] = field(default_factory=dict, kw_only=True)
    """Those of the scenes, and any that is being prepared. To change one, put a copy here."""
    rulebook: Rulebook[Any] = field(kw_only=True)
    """Actions are declared above this layer. `action.rulebook_of` gives them their type."""
    layouts: dict[str, str] = field(default_factory=dict, kw_only=True)
    """Of the scenes' maps, by key."""
    grounds: dict[int, Mapped] = field(default_factory=dict, kw_only=True)
    """By scene. Whatever changes a scene's map drops its ground from here."""
    lightings: dict[int, Lighting] = field(default_factory=dict, kw_only=True)
    """By scene, for a player, who can see a light without knowing who carries it."""
    pathfinder: Pathfinder = field(default_factory=Pathfinder, kw_only=True)
    party: Party = field(default_factory=Party, kw_only=True)
    hand: Hand = field(default_factory=Hand)
    events: list[Event] = field(default_factory=list)
    command: int | None = None
    """The command under way, which harm records as its cause. A later step has its first's."""
    follows_from: Cause | None = field(default=None, kw_only=True)
    """The cause of the earlier harm that is being settled now."""
    secret: bool = False
    """Whether the causes of what is recorded now are for the GM alone."""
    margin_beats_armor: bool = False
    rolled: bool = False
    showed_a_foe: bool = False
    showed_a_secret: bool = False
    """Whether the party has learned something of a site that an undo would not make it forget."""
    lost_from_sight: set[int] = field(default_factory=set)
    """The NPCs that the party could see at some time during this command, and then could not."""
    came_into_sight: set[int] = field(default_factory=set)
    """Those that it could not see at some time during this command, and then could."""
    _leaned: set[tuple[str, int | None]] = field(default_factory=set)

    def unheard(self) -> "Play":
        """The same state, for asking what if: nothing that it reports is kept."""
        return replace(self, events=[], _leaned=set())

    def cause(self) -> Cause | None:
        """What harm that is dealt now records."""
        cause = causes.both(self.follows_from, causes.of(self.command))
        return cause and Cause(chains=cause.chains)

    @contextmanager
    def following(self, cause: Cause | None, *, alone: bool = False) -> Iterator[None]:
        """Have harm inherit an earlier cause. With `alone`, this command has no part in it."""
        command = self.command
        earlier = self.follows_from
        self.follows_from = causes.both(earlier, cause)
        if alone and cause:
            self.command = None
        try:
            yield
        finally:
            self.command = command
            self.follows_from = earlier

    def find(self, character_id: int | None) -> Character | None:
        return None if character_id is None else self.characters.get(character_id)

    def mount_of(self, rider: Character) -> Character | None:
        return self.find(rider.fighter.rides) if rider.fighter else None

    def rider_of(self, mount: Character) -> Character | None:
        return self.find(mount.fighter.rider) if mount.fighter else None

    def kind(self, condition: Condition) -> Kind | None:
        return self.rulebook.kind(condition.name)

    def label(self, condition: Condition) -> str:
        kind = self.kind(condition)
        return kind.label if kind else condition.label

    def scene_of(self, character: Character) -> Scene | None:
        return self.scenes.get(character.fighter.scene) if character.fighter else None

    def ground_of(self, character: Character) -> Ground:
        return self.map_of(self.scene_of(character)) or OPEN

    def map_of(self, scene: Scene | None) -> Mapped | None:
        if not (scene and scene.map and scene.map.key in self.layouts):
            return None
        if scene.id not in self.grounds:
            self.grounds[scene.id] = cache.ground(self.layouts[scene.map.key], scene.map)
        return self.grounds[scene.id]

    def turns_of(self, character: Character) -> Scene | None:
        """The character's scene, if turns and AP apply in it."""
        scene = self.scene_of(character)
        return scene if scene and scene.round else None

    def is_turn_of(self, character: Character) -> bool:
        """Whether it may act now: it is up, or it holds a turn."""
        scene = self.turns_of(character)
        if not (scene and character.fighter):
            return False
        return character.id in scene.current or character.fighter.holds_turn

    def fighters(self, scene: Scene | None) -> list[Character]:
        if scene is None:
            return []
        everyone = map(self.characters.__getitem__, sorted(self.characters))
        return [one for one in everyone if (place := one.fighter) and place.scene == scene.id]

    def enemies_of(self, character: Character) -> list[Character]:
        team = character.team
        others = (other for other in self.fighters(self.scene_of(character)) if other.team != team)
        return [other for other in others if _counts_for(character, other) and not other.bystander]

    def allies_of(self, character: Character) -> list[Character]:
        team = character.team
        others = (other for other in self.fighters(self.scene_of(character)) if other.team == team)
        return [
            other for other in others if other is not character and _counts_for(character, other)
        ]

    def face(self, sides: int = D12, roller: Character | None = None) -> tuple[int, bool]:
        """One bare die, and whether it was entered by hand."""
        self.rolled = True
        given = self.hand.take(sides, roller.id if roller else None)
        return (self.dice.randint(1, sides), False) if given is None else (given, True)

    def die(self, sides: int, *, explodes: bool) -> list[int]:
        """The faces of one plain die. One that explodes is rolled again on its highest."""
        faces = [self.face(sides)[0]]
        while explodes and faces[-1] == sides and len(faces) <= limits.EXPLOSIONS:
            faces.append(self.face(sides)[0])
        return faces

    def roll(self, roller: Character, label: str, bonuses: Iterable[Term]) -> Roll:
        """The exploding d12 of a test."""
        face, by_hand = self.face(D12, roller)
        faces = [face]
        while faces[-1] == D12 and self.tables.switches.exploding_die:
            self.lean("switches", "exploding_die", "exploding 12")
            if len(faces) > limits.EXPLOSIONS:
                break
            faces.append(self.face(D12, roller)[0])
        return Roll(label=label, faces=faces, bonuses=list(bonuses), by_hand=by_hand)

    def number(self, name: str, owner: Character | None = None) -> int:
        """One of the stand-in numbers, reported as used."""
        label = name.replace("_", " ").replace(" tn", " TN").replace(" ap", " AP")
        self.lean("numbers", name, label, owner)
        return int(getattr(self.tables.numbers, name))

    def amount(self, given: int | str) -> int:
        """A number, or the stand-in of that name."""
        return self.number(given) if isinstance(given, str) else given

    def lean(
        self,
        section: str,
        row: object,
        name: str,
        owner: Character | None = None,
        values: tuple[str, ...] = (),
    ) -> None:
        """Report the use of a table row, or of some `values` in it, if any is a stand-in."""
        key = (name, owner.id if owner else None)
        if key not in self._leaned and self.tables.is_stand_in(section, row, *values):
            self._leaned.add(key)
            self.emit(Leaned(name=name, who=str(owner or "")))

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def begin(self, text: str, who: Character | None = None, *, cause: bool = False) -> None:
        self.emit(Began(text=text, who=str(who or ""), cause=cause))

    def begin_for_all(self, text: str) -> None:
        self.emit(Began(text=text, for_all=True))

    def note(
        self, text: str, outcome: Outcome | None = None, *, amount: int = 0, whom: str = ""
    ) -> None:
        self.emit(Noted(text=text, outcome=outcome or "", amount=amount, whom=whom))

    def note_on_sheet(self, who: Character, text: str, outcome: Outcome | None = None) -> None:
        self.emit(Noted(text=text, outcome=outcome or "", who=str(who), from_sheet=True))


def _counts_for(character: Character, other: Character) -> bool:
    """Whether the other is up, and known to be here. A default must never reach a hidden NPC."""
    return not other.down and (not other.offstage or character.offstage)
