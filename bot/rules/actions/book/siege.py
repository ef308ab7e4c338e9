"""Siege engines. They are nobody's: whoever is beside one can load it, fire it or wreck it."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules.actions.book import ranged
from bot.rules.actions.parts import body
from bot.rules.actions.parts.action import Act, Action, Need, Wield, effect
from bot.rules.actions.parts.rolls import Realism
from bot.rules.core import engines
from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.engines import Engine, EngineKind
from bot.rules.model.gear import Weapon
from bot.rules.model.order import Order
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, tags
from bot.text.names import fold, words
from bot.text.refusal import Refusal

_AT_THE_ENGINE = body.Demand(body.Hands.NONE, body.Posture.SETTLED, moves=False)
"""A winch or a lever is worked with whatever is in hand, so nothing is stowed for it."""


def _called(play: Play, actor: Character, text: str | None) -> dict[str, Engine]:
    """The engines that a name could mean, such as "the ballista". With no name, all of them."""
    known = engines.known_to(play, actor)
    said = set(words(text or "")) - {"", "the", "siege", "engine"}
    exact = {name: engine for name, engine in known.items() if fold(name) == fold(text or "")}
    return exact or {name: engine for name, engine in known.items() if said <= set(words(name))}


def _engine(act: Act) -> Engine:
    return engines.by_name(act.play.scene_of(act.actor))[act.tool.name]


def _standing(text: str, *kinds: EngineKind, loaded: bool) -> Wield:
    """An engine of these kinds. One that is beside the actor and fit for the job comes first."""

    def find(act: Act) -> Weapon:
        play = act.play
        called = _called(play, act.actor, act.order.weapon)
        found = {name: engine for name, engine in called.items() if engine.kind in kinds}
        if not found:
            raise Refusal(
                f"{act.action.label} takes {text}, and there is none such here. A GM puts one "
                "down with /scene place."
            )

        def drawbacks(name: str) -> tuple[bool, bool, bool, int]:
            engine = found[name]
            is_far = not engines.is_beside(play, act.actor, engine)
            return is_far, engine.wrecked, engine.loaded != loaded, -engine.reloads_done

        name = min(found, key=drawbacks)
        return engines.as_weapon(play, name, found[name])

    return Wield(text, lambda weapon: weapon.stock in kinds, drawn=False, standing=find)


def _of_the_engine(holds: Callable[[Engine], bool]) -> Callable[[Act], bool]:
    return lambda act: holds(_engine(act))


_TO_WORK_IT = (
    Need(
        "the actor is beside the engine",
        lambda act: engines.is_beside(act.play, act.actor, _engine(act)),
        "{actor} is not beside the {weapon}.",
        advice="Move up to it first.",
    ),
    Need(
        "it is not wrecked",
        _of_the_engine(lambda engine: not engine.wrecked),
        "The {weapon} is wrecked.",
        advice="A GM replaces it with /scene place.",
    ),
    Need("a hand to work it", lambda act: act.actor.free_arms, "{actor} has no hand for that."),
)


@effect("The engine is loaded, once its crew have done as many Reloads as it needs.")
def _reload(act: Act) -> None:
    engine = _engine(act)
    act.play.lean("weapons", engine.kind, engine.kind, values=("reloads",))
    engine.reloads_done += 1
    left = engines.reloads_needed(act.play, engine) - engine.reloads_done
    if left > 0:
        text = f"The {act.tool.name} needs {left} more Reload{'s' if left > 1 else ''}."
        act.play.note(text, Outcome.STILL_SPANNING, amount=left)
        return
    engine.loaded = True
    engine.reloads_done = 0
    act.play.note(f"The {act.tool.name} is loaded.", Outcome.LOADED)


@effect("")
def _empty(act: Act) -> None:
    _engine(act).loaded = False


LOAD = Action(
    "Load Siege Engine",
    ap=4,
    body=_AT_THE_ENGINE,
    test=Realism((("mechanisms",),), on_request=True),
    needs=(
        *_TO_WORK_IT,
        Need(
            "it is empty",
            _of_the_engine(lambda engine: not engine.loaded),
            "The {weapon} is already loaded.",
        ),
    ),
    then=(_reload,),
    tags=tags(Tag.HANDS),
    wields=_standing("a siege engine", *EngineKind, loaded=False),
)
_LOADED = Need(
    "it is loaded",
    _of_the_engine(lambda engine: engine.loaded),
    "The {weapon} is not loaded.",
    remedy=LOAD.name,
)
_AIMED = Need(
    "a target, or a square",
    lambda act: act.targets or act.order.to,
    "The {weapon} needs something to aim at.",
    advice="Name a target, or a square with at.",
)


def _firing(kind: EngineKind, like: Action, test: Realism, *needs: Need) -> Action:
    """A shot or a blast like any other, but from an engine."""
    return replace(
        like,
        name=f"Fire {kind}",
        aliases=(),
        verb=f"fires a {kind.lower()} at",
        body=_AT_THE_ENGINE,
        test=test,
        needs=(*_TO_WORK_IT, _LOADED, *needs),
        always=(_empty,),
        afterward=(),
        tags=like.tags | {Tag.HANDS},
        wields=_standing(f"a {kind.lower()}", kind, loaded=True),
    )


FIRE = {
    EngineKind.BALLISTA: _firing(EngineKind.BALLISTA, ranged.LOOSE, Realism((("archery",),))),
    EngineKind.CATAPULT: _firing(
        EngineKind.CATAPULT, ranged.POTION, Realism((("archery",), ("mechanisms",))), _AIMED
    ),
}
ACTIONS = (LOAD, *FIRE.values())


def beside(play: Play, actor: Character, text: str | None = None) -> dict[str, Engine]:
    """The working engines within reach."""
    return {
        name: engine
        for name, engine in _called(play, actor, text).items()
        if not engine.wrecked and engines.is_beside(play, actor, engine)
    }


def meant(play: Play, order: Order) -> Action | None:
    """An attack or a Reload that names an engine, or a Reload with nothing else to load."""
    actor = play.characters[order.actor]
    word = fold(order.action)
    if word == "reload" and not order.weapon:
        has_a_crossbow = any(weapon.reloads and not weapon.loaded for weapon in actor.weapons)
        return LOAD if not has_a_crossbow and engines.known_to(play, actor) else None
    if not order.weapon or any(fold(order.weapon) in fold(own.name) for own in actor.weapons):
        return None
    if not (named := _called(play, actor, order.weapon)):
        return None
    if word in {"attack", "strike", "shoot", "loose"}:
        return FIRE[next(iter(named.values())).kind]
    return LOAD if word == "reload" else None


def to_wreck(act: Act) -> Engine | None:
    """The engine that a Sabotage names, or with nothing named, one within reach."""
    near = beside(act.play, act.actor, act.option)
    named = _called(act.play, act.actor, act.option) if act.option else {}
    return next(iter((near or named).values()), None)


def is_within_reach(act: Act) -> bool:
    engine = to_wreck(act)
    return engine is None or engines.is_beside(act.play, act.actor, engine)


def wreck(act: Act, engine: Engine) -> None:
    engine.wrecked = True
    engine.loaded = False
    engine.reloads_done = 0
    name = engines.name_of(act.play.scene_of(act.actor), engine)
    act.play.note(f"{act.actor} wrecks the {name}.", Outcome.WRECKED)
