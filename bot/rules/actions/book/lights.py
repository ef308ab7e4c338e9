"""Lighting a torch or a lantern, putting it out, and dropping it."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.rules.actions.parts import body, weapons
from bot.rules.actions.parts.action import Act, Action, Need, Options, effect
from bot.rules.core import belongings, distance, flames, hands, litter, sight, visibility
from bot.rules.core.play import Play
from bot.rules.ground import lighting
from bot.rules.model import conditions as c
from bot.rules.model.belongings import Item
from bot.rules.model.character import Character
from bot.rules.model.light import Light
from bot.rules.model.squares import FEET, Square
from bot.rules.model.tags import Tag, tags

_Lights = Callable[[Play, Character], list[Item]]


def _unlit(_: Play, actor: Character) -> list[Item]:
    return [item for item in flames.carried_by(actor) if not item.is_lit]


def _in_hand(_: Play, actor: Character) -> list[Item]:
    held = (item for item in flames.carried_by(actor) if item.name in actor.held.values())
    return sorted(held, key=lambda item: not item.is_lit)


def _burning_near(play: Play, actor: Character) -> list[Item]:
    """In hand, or on the ground within reach."""
    here = distance.square_of(actor)
    reach = distance.reach(play)
    lying = [
        thing.item
        for thing in litter.around(play, actor)
        if not (here and thing.at) or distance.touches(play, actor, here, thing.at, reach)
    ]
    return [item for item in (*actor.items, *lying) if item.is_lit]


def _which(lights: _Lights) -> Options:
    def first(act: Act) -> str:
        return next(map(flames.kind_of, lights(act.play, act.actor)), None) or flames.TORCH

    return Options("which light", (flames.TORCH, flames.LANTERN), first)


def _chosen(lights: _Lights, act: Act) -> Item | None:
    return next((x for x in lights(act.play, act.actor) if flames.kind_of(x) == act.option), None)


@effect("A Torch or a Lantern on the sheet is in hand and alight. What was in the way is put away.")
def _light(act: Act) -> None:
    actor = act.actor
    item = _chosen(_unlit, act)
    if item is None and not belongings.find(actor, act.option):  # The GM forced it.
        item = Item(name=act.option.title())
        belongings.write(actor, item)
    if item:
        weapons.tell_of_stowing(act, hands.take(actor, item.name))
        flames.light(act.play, item)
        act.play.note(f"{actor} lights the {item.name}.")


@effect("A light in hand, or on the ground within reach, goes out. The rest of it keeps.")
def _put_out(act: Act) -> None:
    if item := _chosen(_burning_near, act):
        flames.put_out(item)
        act.play.note(f"{act.actor} puts out the {item.name}.")


@effect("A light in hand falls to the ground, and goes on shining there.")
def _drop(act: Act) -> None:
    if item := _chosen(_in_hand, act):
        litter.let_fall(act.play, act.actor, item.name, act.actor.at)
        act.play.note(f"{act.actor} drops the {item.name}.")


LIGHT = Action(
    "Light",
    ap="light_ap",
    body=body.UNHANDED,
    options=_which(_unlit),
    needs=(
        Need(
            "an unlit Torch or Lantern",
            partial(_chosen, _unlit),
            "{actor} has no such Torch or Lantern to light.",
            advice="Add one with /sheet item.",
        ),
        Need(
            "a hand for it", lambda act: act.actor.free_arms, "{actor} has no hand free for that."
        ),
        Need(
            "not Underwater",
            lambda act: not act.actor.has(c.UNDERWATER),
            "Nothing burns under water.",
            advice="Come up first.",
        ),
    ),
    then=(_light,),
    tags=tags(Tag.HANDS),
)
PUT_OUT = Action(
    "Put Out",
    ap="stow_ap",
    body=body.UNHANDED,
    aliases=("Put Out", "Douse", "Extinguish"),
    options=_which(_burning_near),
    needs=(
        Need(
            "a light within reach",
            partial(_chosen, _burning_near),
            "{actor} has no burning light in reach.",
        ),
    ),
    then=(_put_out,),
    tags=tags(Tag.HANDS),
)
DROP = Action(
    "Drop Light",
    ap=0,
    body=body.UNHANDED,
    aliases=("Drop Light", "Drop"),
    options=_which(_in_hand),
    needs=(
        Need("a light in hand", partial(_chosen, _in_hand), "{actor} has no such light in hand."),
    ),
    then=(_drop,),
    tags=tags(Tag.STEADY),
)
ACTIONS = (LIGHT, PUT_OUT, DROP)


def called_for(play: Play, actor: Character) -> Iterator[str]:
    """Those of these actions that a turn card offers."""
    if sight.carries_a_light(actor):
        yield DROP.label
    elif flames.carried_by(actor) and _would_help(play, actor):
        yield LIGHT.label
    if _burning_near(play, actor):
        yield PUT_OUT.label


def _would_help(play: Play, actor: Character) -> bool:
    """Whether the scene is poorly lit, or any square that a torch would reach."""
    scene = play.scene_of(actor)
    lit = sight.lighting_of(play, scene)
    if lit.ambient is not Light.GOOD or visibility.light_on(play, actor) is not Light.GOOD:
        return True
    if lit.is_plain or not actor.at:
        return False
    x, y = actor.at
    reach = int(sight.torchlight(play, actor.at).dim_feet // FEET)
    corners = Square(x - reach, y - reach), Square(x + reach, y + reach)
    return bool(lighting.levels(play.ground_of(actor), lit, *corners).min() < Light.GOOD)
