"""Psychological Warfare, and calling out in a fight."""

from dataclasses import replace

from bot.rules.actions.parts import body, defenses, effects, needs, weapons
from bot.rules.actions.parts.action import (
    MAYBE_ONE,
    ONE,
    Act,
    Action,
    Carries,
    Effect,
    Need,
    Resistance,
    Targets,
    effect,
)
from bot.rules.actions.parts.effects import tell
from bot.rules.actions.parts.rolls import Opposed
from bot.rules.core import contests, distance, states, support, tracks
from bot.rules.core.play import Play
from bot.rules.harm import trauma
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.dice import BASE_TN, Term
from bot.rules.model.order import Part
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Level
from bot.text.names import series

_MOCKERY = Opposed((("social_skills",),), defenses.DISCIPLINE, 1)


def _display(
    name: str,
    ap: int,
    targets: Targets,
    test: Opposed = _MOCKERY,
    *,
    spoken: bool = False,
    need: Need | None = None,
    afterward: tuple[Effect, ...] = (),
    takes: body.Demand = body.UNHANDED,
) -> Action:
    return Action(
        name,
        ap=ap,
        body=takes,
        test=test,
        needs=(need,) if need else (),
        then=(effects.taunt,),
        always=(effects.wear_out_tactic,),
        afterward=afterward,
        skip=effects.tactic_is_stale,
        tags=tags(Tag.HOSTILE, Tag.SPEECH) if spoken else tags(Tag.HOSTILE),
        targets=targets,
        carries=Carries.VOICE if spoken else Carries.SIGHT,
    )


def _is_laid_low(character: Character) -> bool:
    return character.helpless or character.has(c.RESTRAINED) or support.is_tied_fast(character)


def _onlookers(play: Play, actor: Character, named: list[Character]) -> list[Character]:
    """Naming only the fallen foe means that every enemy is watching."""
    if all(map(_is_laid_low, named)):
        return named + [foe for foe in play.enemies_of(actor) if foe not in named]
    return named


def _has_a_victim(act: Act) -> bool:
    present = [*act.targets, *act.play.fighters(act.play.scene_of(act.actor))]
    return any(
        _is_laid_low(victim)
        and (victim in act.targets or victim.team != act.actor.team)
        and distance.within(act.play, act.actor, victim, distance.reach(act.play))
        for victim in present
    )


@effect("If anyone is Shaken, the actor and one ally each shed a Shaken caused by the enemy here.")
def _take_heart(act: Act) -> None:
    scene = act.play.scene_of(act.actor)

    def cheer(character: Character) -> bool:
        taunts = [
            wound
            for wound in character.mental_trauma
            if wound.level is Level.SHAKEN and wound.taunt_in == (scene.id if scene else 0)
        ]
        if taunts:
            trauma.erase(act.play, character, taunts[-1:], "sheds one Shaken")
        return bool(taunts)

    if act.attempt.landed:
        cheer(act.actor)
        any(cheer(ally) for ally in act.play.allies_of(act.actor))


@effect(
    "Each ally tests Discipline against 4 + the caller's Pain and Distress, or takes one Shaken. "
    f"Each then has {c.ANSWERING.summary}"
)
def _cry(act: Act) -> None:
    play, caller = act.play, act.actor
    if play.scene_of(caller):
        states.gain(play, caller, c.CRIED_OUT)
    suffering = tracks.suffering(caller, play.tables)
    tn = [Term("base", BASE_TN), Term(f"{caller}'s suffering", suffering, caller.id)]
    for ally in act.targets:
        if not contests.make(play, contests.gather(play, ally, ("discipline",), tn)).passed:
            effects.shake(act, ally, by_enemy=False)
        states.gain(play, ally, c.ANSWERING, caller)


@effect("A carried weapon is drawn as part of it, at no cost.")
def _draw_slowly(act: Act) -> None:
    actor, named = act.actor, act.order.weapon
    stowed = [weapon for weapon in actor.weapons_by_habit if not actor.is_ready(weapon)]
    if named:
        weapon = weapons.named(actor, named)
    else:
        weapon = None if actor.weapon_to_lose else next(iter(stowed), None)
    has_the_arms = support.has_use_of_arms(actor)
    if has_the_arms and weapon in stowed and weapon and weapon.hands_needed <= len(actor.free_arms):
        act.play.note(f"{actor} slowly draws the {series(weapons.draw(act, weapon))}.")


def _hearers(play: Play, actor: Character, named: list[Character]) -> list[Character]:
    allies = (one for one in named or play.allies_of(actor) if one.team == actor.team)
    up = (one for one in allies if one is not actor and not one.down)
    return [one for one in up if distance.perceives(play, one, actor, by_eye=False)]


SIGNALS = (
    Action(
        "Brief Utterance",
        ap=1,
        body=body.UNHANDED,
        aliases=("Brief Utterance", "Say"),
        then=(tell("{actor} says a few words."),),
        tags=tags(Tag.STEADY, Tag.SPEECH),
        targets=MAYBE_ONE,
    ),
    Action(
        "Simple Gesture",
        ap=1,
        body=body.UNHANDED,
        then=(tell("{actor} signals without a sound."),),
        tags=tags(Tag.STEADY, Tag.STIR),
        targets=MAYBE_ONE,
    ),
)

ACTIONS = (
    *SIGNALS,
    _display(
        "Battle Cry",
        1,
        needs.ENEMIES,
        Opposed(
            (("social_skills",), ("physical", "strength")),
            Resistance(pool=("discipline", "tab"), of_the_mind=True),
            1,
        ),
        spoken=True,
    ),
    Action(
        "Painful Cry for Help",
        ap=1,
        body=body.UNHANDED,
        aliases=("Cry for Help",),
        needs=(
            Need("a wound", lambda act: act.actor.physical_trauma, "{actor} is not wounded."),
            Need(
                "once a scene",
                lambda act: not act.actor.has(c.CRIED_OUT),
                "{actor} has cried for help once this scene.",
                advice="Use Brief Utterance.",
            ),
        ),
        then=(_cry,),
        tags=tags(Tag.SPEECH),
        targets=Targets(0, 60, _hearers),
    ),
    _display("Insulting Gesture", 1, ONE),
    replace(
        _display("Intentional Coolness", 4, needs.ENEMIES, afterward=(_draw_slowly,)),
        reads=(Part.WEAPON,),
    ),
    _display(
        "Teabag",
        2,
        Targets(1, 60, _onlookers, each=True, one_roll=True),
        need=Need(
            "a fallen or helpless foe within reach",
            _has_a_victim,
            "That takes a fallen or helpless foe, within reach.",
        ),
        afterward=(_take_heart,),
        takes=body.STANDING,
    ),
)
