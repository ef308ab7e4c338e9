"""Which weapon an action uses, and what it costs to have it ready."""

from collections.abc import Callable

from bot.rules.actions.parts.action import Act, Wield
from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import UNARMED, Character
from bot.rules.model.conditions import Grip
from bot.rules.model.dice import Term
from bot.rules.model.gear import Trait, Weapon
from bot.rules.model.tables import nearest_row
from bot.rules.model.vocabulary import DamageType
from bot.text.names import Index
from bot.text.refusal import Refusal

DRAW_AP, NOCK_AP = 1, 2


def with_trait(text: str, *traits: Trait) -> Wield:
    return Wield(text, lambda weapon: weapon.has(*traits))


CLOSE = Wield("a melee weapon or bare hands", lambda weapon: weapon.melee, bare_handed=True)
BARE = Wield("bare hands", lambda _: False, bare_handed=True)
BOW_OR_CROSSBOW = Wield("a bow or crossbow", lambda weapon: weapon.shoots, nocked=True)
BOW = Wield("a bow", lambda weapon: weapon.shoots and not weapon.reloads)
NOCKED_BOW = Wield(BOW.text, BOW.accepts, nocked=True)
EXPLOSIVE = Wield("an Exploding Potion", lambda weapon: weapon.has(Trait.EXPLOSIVE), drawn=False)


def to_throw(text: str, accepts: Callable[[Weapon], bool], *, drawn: bool = True) -> Wield:
    return Wield(text, accepts, drawn=drawn, prefers=lambda weapon: weapon.thrown)


def fists(play: Play, character: Character) -> Weapon:
    stats = play.tables.unarmed[nearest_row(play.tables.unarmed, character.rating("strength"))]
    return Weapon(
        name=UNARMED, skill="unarmed_combat", type=DamageType.CONCUSSIVE, traits=[], **dict(stats)
    )


def lean_on(play: Play, character: Character, weapon: Weapon) -> None:
    if weapon.stock:
        play.lean("weapons", weapon.stock, weapon.name, character)
    elif weapon not in character.weapons:
        row = nearest_row(play.tables.unarmed, character.rating("strength"))
        play.lean("unarmed", row, "unarmed damage")


def named(character: Character, text: str) -> Weapon | None:
    """A weapon on the sheet, or None for bare hands."""
    names = [(weapon.name, weapon.name) for weapon in character.weapons]
    index = Index("weapon on that sheet", [*names, (UNARMED, UNARMED), ("fists", UNARMED)])
    name = index.pick(text)
    return next((weapon for weapon in character.weapons if weapon.name == name), None)


def habitual(character: Character, wield: Wield | None = None) -> Weapon | None:
    """The last one used, else the first listed, preferring any that is not on the ground."""
    if character.last_weapon == UNARMED and (wield is None or wield.bare_handed):
        return None
    fitting = [w for w in character.weapons_by_habit if wield is None or wield.accepts(w)]
    return min(fitting, key=lambda w: (w.dropped, wield and not wield.prefers(w)), default=None)


def choose(act: Act) -> Weapon | None:
    wield, actor = act.action.wields, act.actor
    if wield is None:
        return None
    weapon = named(actor, act.order.weapon) if act.order.weapon else habitual(actor, wield)
    if weapon is None and wield.bare_handed:
        return fists(act.play, actor)
    if weapon is None or not (wield.accepts(weapon) or act.order.force):
        raise Refusal(
            f"{act.action.label} takes {wield.text}. Name one with the weapon option, or add "
            "one with /sheet equip.",
            forcible=weapon is not None,
        )
    return weapon


def free_hands(act: Act) -> int:
    """Each hold takes one, unless it is a whip's."""
    holds = (
        hold
        for one in states.held_by(act.play, act.actor)
        for hold in one.conditions
        if hold.is_a(*c.HOLDS) and hold.other == act.actor.id and hold.grip in {None, Grip.REAR}
    )
    return act.actor.hands - sum(1 for _ in holds)


def is_wound_round_another(act: Act) -> bool:
    """A whip that holds someone can do nothing else."""
    holds = (
        hold
        for one in states.held_by(act.play, act.actor)
        if one is not act.maybe_target
        for hold in one.conditions
        if hold.other == act.actor.id and hold.grip not in {None, Grip.REAR}
    )
    whips = sum(weapon.has(Trait.WHIP) and weapon.in_hand for weapon in act.actor.weapons)
    return act.tool.has(Trait.WHIP) and sum(1 for _ in holds) >= max(1, whips)


def preparation(act: Act) -> list[Term]:
    """The drawing and nocking that an action does by itself."""
    wield, weapon = act.action.wields, act.weapon
    if not (wield and weapon):
        return []
    costs = [Term("Draw", DRAW_AP)] if wield.drawn and not weapon.ready else []
    if wield.nocked and weapon.shoots and not (weapon.loaded or weapon.reloads):
        costs.append(Term("Nock", NOCK_AP))
    return costs


def draw(character: Character, weapon: Weapon | None) -> list[str]:
    """Ready a weapon, and with it a shield unless both hands are taken."""
    readied = []
    if weapon and not weapon.in_hand:
        weapon.ready, weapon.dropped = True, False
        readied.append(weapon.name)
    if not character.shield and not (weapon and weapon.hands_needed >= character.hands):
        shield = next((p for p in character.armor if p.is_shield and not p.whole_broken), None)
        if shield and not shield.ready:
            shield.ready = True
            readied.append(shield.name)
    return readied


def prepare(act: Act) -> None:
    wield, weapon = act.action.wields, act.weapon
    if not (wield and weapon):
        return
    if wield.drawn and not weapon.in_hand:
        draw(act.actor, weapon)
    if wield.nocked and weapon.shoots:
        weapon.loaded = True
