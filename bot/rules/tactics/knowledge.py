"""What a fighter could know. A tactic is handed this, and never the whole state of play."""

from dataclasses import dataclass, replace

from bot.rules.core import distance, fog, sight
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import PARTY, Character, Fighter
from bot.rules.model.squares import feet_between

_LOOKOUTS = 5


@dataclass
class Outlook:
    """The fight as one fighter knows it. Its records are the real ones, and are only to be read."""

    play: Play
    """With everyone left out whom it cannot know of."""
    actor: Character
    fighter: Fighter
    allies: list[Character]
    """The rest of its side, standing or not."""
    enemies: list[Character]
    """Those whom it or a friend near by can see, and who fight on."""
    fallen: list[Character]
    """Enemies in sight who are down, or who seem to be."""
    expects_more: bool
    """Whether it has reason to look for enemies that it cannot see."""

    def feet_to(self, other: Character) -> float:
        """0 where no distance is known."""
        return distance.feet(self.play, self.actor, other) or 0


def outlook(play: Play, actor: Character) -> Outlook:
    """Friends share what they see, but give no hint of one whom the party does not know of."""
    assert actor.fighter
    scene = play.scene_of(actor)
    assert scene
    team = actor.team
    allies = []
    others = []
    unknown = set()
    for other in play.fighters(scene):
        if other is actor:
            continue
        if other.team != team:
            others.append(other)
        elif other.secret and not actor.secret:
            unknown.add(other.id)
        else:
            allies.append(other)
    watchers = [actor, *_lookouts(play, actor, allies)]
    unknown.update(other.id for other in others if not _is_noticed(play, watchers, other))
    hostile = [other for other in others if not (other.id in unknown or other.bystander)]
    known = play
    if unknown:
        characters = {who: x for who, x in play.characters.items() if who not in unknown}
        # A light shows, whoever carries it.
        lightings = {scene.id: sight.lighting_of(play, scene)}
        known = replace(play, characters=characters, lightings=lightings)
    return Outlook(
        known,
        actor,
        actor.fighter,
        allies,
        [other for other in hostile if not (other.beaten or other.has(c.FEIGNING))],
        [other for other in hostile if other.alive and other.down],
        team != PARTY or any(map(_is_at_large, others)),
    )


def _lookouts(play: Play, actor: Character, allies: list[Character]) -> list[Character]:
    """The nearest few friends who could call out to it."""
    here = actor.at
    if not (here and fog.can_be_missed(actor)):
        return []
    earshot = 3 * play.tables.numbers.display_yards
    alert = (ally for ally in allies if not (ally.down or ally.unaware))
    near = sorted((feet_between(here, x.at), x.id) for x in alert if x.at)
    return [play.characters[ally] for feet, ally in near[:_LOOKOUTS] if feet <= earshot]


def _is_noticed(play: Play, watchers: list[Character], other: Character) -> bool:
    actor = watchers[0]
    if actor.conditions and actor.has(*c.HOLDS, other=other):
        return True
    if other.has(c.HIDDEN) or other.kept_secret:
        return False
    if not fog.can_be_missed(actor):
        return not other.offstage  # The party knows what its players are shown.
    if not other.at:
        return not (other.fighter and other.fighter.in_the_wings)
    return any(distance.in_sight(play, watcher, other) for watcher in watchers)


def _is_at_large(foe: Character) -> bool:
    """Whether the party knows of it, and has not seen it beaten."""
    assert foe.fighter
    if foe.secret or foe.bystander:
        return False
    glimpse = foe.fighter.last_seen if foe.fighter.in_fog else None
    return not (glimpse.down or glimpse.gave_up) if glimpse else not foe.beaten
