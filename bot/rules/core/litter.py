"""Things on the ground. They belong to the place, and anyone may take them."""

from contextlib import suppress

from bot.rules.core import belongings, distance, fog, hands
from bot.rules.core.play import Play
from bot.rules.model import limits
from bot.rules.model.belongings import Item, Lying
from bot.rules.model.character import Character, Scene
from bot.rules.model.gear import Weapon
from bot.rules.model.squares import Square
from bot.text.refusal import Refusal


def _heaps(play: Play, scene: Scene | None) -> list[list[Lying]]:
    """With no scene there is no place, so each character keeps what lies at their feet."""
    if scene:
        return [scene.lying, *(fighter.dropped for fighter in play.fighters(scene))]
    return [character.dropped for character in play.characters.values() if not character.fighter]


def in_scene(play: Play, scene: Scene | None) -> list[Lying]:
    return [lying for heap in _heaps(play, scene) for lying in heap]


def is_noticed(play: Play, scene: Scene | None, lying: Lying) -> bool:
    """Whether the party knows that it is there."""
    owner = play.find(lying.owner)
    if owner and owner.secret:
        return False
    if not (scene and lying.at) or (owner and not owner.npc):
        return True
    return fog.has_seen(play, scene, lying.at)


def around(play: Play, character: Character) -> list[Lying]:
    """What someone could pick up: their own things first, then the nearest."""
    scene = play.scene_of(character)
    here = character.at

    def rank(lying: Lying) -> tuple[bool, int]:
        return lying.owner != character.id, here.steps_to(lying.at) if here and lying.at else 0

    known = (x for x in in_scene(play, scene) if character.npc or is_noticed(play, scene, x))
    return sorted(known, key=rank)


def own_weapons(play: Play, character: Character) -> list[Weapon]:
    """The weapons that have left someone's hands, and that nobody has taken."""
    own = (x for x in in_scene(play, play.scene_of(character)) if x.owner == character.id)
    return [lying.item.weapon for lying in own if lying.item.weapon]


def is_left_behind(play: Play, character: Character, lying: Lying) -> bool:
    """Whether a chase has put a thing out of reach, where no map measures the way to it."""
    runner = character.runner
    reach = distance.reach(play)
    if lying.along is not None:
        return 3 * abs((distance.along_the_chase(play, character) or 0) - lying.along) > reach
    if not runner or runner.on_map:
        return False
    if runner.ran or runner.left_by:
        return True
    if character.at and lying.at:
        return not distance.bodies_touch(play, character, character.squares, [lying.at], reach)
    return False


def let_fall(
    play: Play, owner: Character, name: str, at: Square | None, *, near: Character | None = None
) -> None:
    """One of a thing leaves its owner, and lies on that square. Thrown, it is `near` someone."""
    hands.put_away(owner, name)
    weapon = hands.weapon_called(owner, name)
    if weapon and not weapon.shoots and belongings.supply(owner, weapon) == 0:
        return
    place = owner.weapons.index(weapon) if weapon else 0
    item = belongings.part_with(owner, weapon) if weapon else _the_one_in_use(owner, name)
    scene = play.scene_of(owner)
    heap = scene.lying if scene else owner.dropped
    if len(heap) < limits.LYING:
        along = distance.along_the_chase(play, near or owner)
        heap.append(Lying(item=item, at=at, along=along, owner=owner.id, place=place))
    else:
        belongings.take_back(owner, item)


def _the_one_in_use(owner: Character, name: str) -> Item:
    """Of several torches, it is the one that has been lit."""
    item = belongings.take(owner, name, 1)
    spares = belongings.find(owner, name)
    if spares and spares.name == name and spares.flame:
        item.flame = spares.flame
        spares.flame = None
    return item


def knock_from(play: Play, owner: Character, name: str, at: Square | None) -> None:
    """A fall that is harm, so that a void puts the thing back in hand."""
    let_fall(play, owner, name, at)
    owner.ledger.disarms[name] = play.cause()


def lift(play: Play, scene: Scene | None, lying: Lying) -> None:
    for heap in _heaps(play, scene):
        heap[:] = [other for other in heap if other is not lying]


def _give(taker: Character, lying: Lying) -> None:
    listed = len(taker.weapons)
    belongings.take_back(taker, lying.item)
    if lying.owner == taker.id and len(taker.weapons) > listed:
        taker.weapons.insert(lying.place, taker.weapons.pop())


def pick_up(play: Play, taker: Character, lying: Lying) -> list[str]:
    """It is theirs now, and in hand. Returns what was put away to make room."""
    held = dict(taker.held)
    burning = {item.name for item in taker.items if item.is_lit}
    _give(taker, lying)
    taker.held = held
    lift(play, play.scene_of(taker), lying)
    # A second burning torch is listed apart from the first, under a name of its own.
    lit = (item.name for item in taker.items if item.is_lit and item.name not in burning)
    return hands.take(taker, next(lit, lying.item.name))


def lose(play: Play, scene: Scene, names: list[str]) -> None:
    for lying in in_scene(play, scene):
        if lying.item.name in names:
            lift(play, scene, lying)


def gather(play: Play, scene: Scene) -> None:
    """Everything goes back to its owner, or to the party store if there is none to take it."""
    for lying in in_scene(play, scene):
        return_to_owner(play, scene, lying)


def return_to_owner(play: Play, scene: Scene, lying: Lying) -> None:
    _hand_back(play, play.find(lying.owner), lying)
    lift(play, scene, lying)


def gather_own(play: Play, character: Character) -> None:
    """Take up what was let fall outside any scene."""
    for lying in character.dropped:
        _hand_back(play, character, lying)
    character.dropped = []


def _hand_back(play: Play, owner: Character | None, lying: Lying) -> None:
    with suppress(Refusal):
        if owner:
            _give(owner, lying)
            return
    with suppress(Refusal):  # A full store must not keep a scene from ending.
        belongings.receive(play.party, lying.item)


def with_own(play: Play, character: Character) -> Character:
    """A copy that has its things back, for a file that must lose none of them."""
    whole = character.model_copy(deep=True)
    for lying in in_scene(play, play.scene_of(character)):
        if lying.owner == character.id:
            with suppress(Refusal):
                _give(whole, lying)
    whole.held = dict(character.held)
    return whole


def forget_weapons(play: Play, owner: Character) -> None:
    scene = play.scene_of(owner)
    for lying in in_scene(play, scene):
        if lying.owner == owner.id and lying.item.weapon:
            lift(play, scene, lying)


def forget_the_chase(play: Play, scene: Scene) -> None:
    for lying in in_scene(play, scene):
        lying.along = None


def forget_squares(play: Play, scene: Scene) -> None:
    for lying in in_scene(play, scene):
        lying.at = None
