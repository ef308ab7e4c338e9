"""Opening a site's containers, taking what is there to take, and sharing it out."""

from collections.abc import Iterator

from bot.rules.core import belongings, fog, litter, prepared
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.belongings import Item, Lying, Party
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Noted
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sites import Container
from bot.rules.model.squares import Square
from bot.rules.model.visits import Body
from bot.rules.rounds import locks
from bot.rules.sites import places
from bot.text.names import first_few, series

Source = Container | Body | Character | Lying
_LISTED = 20


def is_beaten(npc: Character) -> bool:
    """Whether it is a foe who cannot keep what it carries."""
    is_a_foe = npc.npc and not (npc.is_of_the_party or npc.bystander)
    return is_a_foe and (npc.helpless or npc.has(c.BOUND, c.SURRENDERED))


def _is_at_hand(play: Play, scene: Scene, taker: Character, at: Square | None) -> bool:
    """Whether it has been seen, and is in their room or next to them."""
    if not (at and taker.at):
        return True
    rooms = prepared.rooms_of(play, scene)
    is_beside = taker.at.steps_to(at) <= 1 and play.ground_of(taker).is_passable(taker.at, at)
    return (is_beside or rooms.at(at) == rooms.at(taker.at)) and fog.has_seen(play, scene, at)


def containers_near(play: Play, scene: Scene, taker: Character) -> list[Container]:
    plain = prepared.plain_containers(play, scene)
    return [container for container in plain if _is_at_hand(play, scene, taker, container.at)]


def open_container(play: Play, scene: Scene, opener: Character, container: Container) -> None:
    play.begin(f"{opener} tries {places.the(container.name)}", opener)
    locked = locks.on_container(scene, container)
    if locked and not locks.try_keys(play, opener, locked):
        play.note("It is locked.", Outcome.LOCKED)
        return
    look_inside(play, scene, container)


def look_inside(play: Play, scene: Scene, container: Container) -> None:
    prepared.progress_of(scene).opened.append(container.at)
    play.showed_a_secret = True
    if container.items:
        text = f"It holds {listed(list(container.items))}."
        things = list(map(belongings.label, container.items))
        play.emit(Noted(text=text, outcome=Outcome.FOUND, things=things, source=container.name))
    else:
        play.note("It is empty.")


def listed(items: list[Item]) -> str:
    return series(first_few([belongings.label(item) for item in items], _LISTED))


def sources(play: Play, scene: Scene, taker: Character) -> Iterator[Source]:
    """Whatever has something in it or on it that they could take now."""
    progress = prepared.progress_of(scene)
    for container in containers_near(play, scene, taker):
        if container.items and container.at in {*progress.opened} - {*progress.emptied}:
            yield container
    yield from (x for x in progress.bodies if x.items and _is_at_hand(play, scene, taker, x.at))
    for npc in play.fighters(scene):
        if is_beaten(npc) and not (npc.secret or npc.fell_unseen) and belongings.loot_of(npc):
            yield npc
    for lying in litter.around(play, taker):
        is_in_sight = lying.at and fog.in_sight(play, scene, [lying.at])
        if is_in_sight or _is_at_hand(play, scene, taker, lying.at):
            yield lying


def take_all(play: Play, scene: Scene, taker: Character) -> list[Item]:
    """Returns the loot. What one of the party had dropped goes back to them instead."""
    loot = Party()  # A store of its own, where like things are counted together.
    for source in list(sources(play, scene, taker)):
        for item in _emptied(play, scene, source):
            belongings.receive(loot, item.model_copy(deep=True))
    return loot.items


def _emptied(play: Play, scene: Scene, source: Source) -> list[Item]:
    match source:
        case Container():
            prepared.progress_of(scene).emptied.append(source.at)
            return list(source.items)
        case Body():
            items, source.items = source.items, []
            return items
        case Character():
            return belongings.strip(source)
    owner = play.find(source.owner)
    if owner and owner.is_of_the_party and owner.alive and play.scene_of(owner) is scene:
        litter.pick_up(play, owner, source)
        play.note(f"{owner} has the {source.item.name} again.")
        return []
    litter.lift(play, scene, source)
    return [source.item]


def divides(item: Item, among: int) -> bool:
    """Weapons and armor are not dealt round, since whoever is handed one puts it to use."""
    return item.count >= among and not (item.weapon or item.armor)


def stow(play: Play, loot: list[Item], among: list[Character], *, is_new: bool = True) -> None:
    """Each of these gets an even share of what divides, and the party store takes the rest.

    `is_new` is false for what the party had already.
    """
    things = list(map(belongings.label, loot)) if is_new else []
    shares, rest = [], []
    for item in loot:
        each = item.count // len(among) if among and divides(item, len(among)) else 0
        for hero in among if each else ():
            belongings.receive(hero, item.model_copy(update={"count": each, "flame": None}))
        shares += [item.model_copy(update={"count": each})] if each else []
        if left := item.count - each * len(among):
            rest.append(item.model_copy(update={"count": left}))
            belongings.receive(play.party, rest[-1])
    if shares:
        whom = series([str(hero) for hero in among])
        text = f"{'Each' if among[1:] else 'All'} to {whom}: {listed(shares)}."
        play.emit(Noted(text=text, things=things))
    if rest:
        play.emit(
            Noted(text=f"To the party store: {listed(rest)}.", things=[] if shares else things)
        )
