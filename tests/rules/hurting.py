"""Short ways to hurt someone and to read the chart afterward."""

from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.harm import blows, horror, trauma
from bot.rules.model.dice import total
from bot.rules.model.events import Nudged, Rolled
from bot.rules.model.gear import Armor
from bot.rules.model.sheet import Wound
from bot.rules.model.vocabulary import DamageType, Level, Location


def wound(game, target, *levels, **fields):
    for level in levels:
        trauma.record(game.play, target, Wound(level=level, **fields))


def hit(game, target, level, *locations, kind="blades", dice=(), **path):
    game.faces(*dice)
    threat = blows.Threat(Level(level).rank, DamageType(kind))
    blows.strike(game.play, target, threat, blows.Path(tuple(map(Location, locations)), **path))


def frighten(game, target, level, *dice, number=2, incident=None, **options):
    game.faces(*dice)
    incident = incident or game.play.new_id()
    dread = horror.ALL[number - 1]
    horror.face(game.play, target, dread, Level(level).rank, incident, NO_CIRCUMSTANCES, **options)


def armor(name, layer="main", covers=(10,), **ratings):
    return Armor(name=name, layer=layer, covers=covers, ratings=ratings)


def body(character):
    return [wound.level for wound in character.physical_trauma]


def mind(character):
    return [wound.level for wound in character.mental_trauma]


def places(character):
    return [(wound.level, wound.location) for wound in character.physical_trauma]


def tns(game):
    return [total(event.check.tn) for event in game.events(Rolled)]


def calls(game):
    return [nudge.call for nudge in game.events(Nudged)]
