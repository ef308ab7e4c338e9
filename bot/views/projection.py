"""The state of play as one viewer may know it. Every other view is made from this."""

from dataclasses import dataclass, replace

from bot.rules.actions.book import powers
from bot.rules.core import engines, fog, litter
from bot.rules.core.play import Play
from bot.rules.ground import cache
from bot.rules.model.belongings import Party
from bot.rules.model.character import Character, Fighter, Glimpse, Scene
from bot.rules.model.conditions import FLED, UNCONSCIOUS
from bot.rules.model.handouts import Handout
from bot.rules.model.sheet import Condition, HorrorState, Wound
from bot.rules.model.vocabulary import Track
from bot.rules.rounds import initiative
from bot.rules.sites import spoils
from bot.views import known_sites, secrecy
from bot.views.journal_entry import Veil
from bot.views.viewer import Viewer

_IN_PLAIN_VIEW = {
    *("size", "body", "portrait"),
    *("id", "name", "side", "group", "situation", "status", "owed", "marked_for_death"),
    *(
        "weapons",
        "held",
        "gripping",
        "threatens_with",
        "last_weapon",
        "armor",
        "mount",
        "injuries",
        "prosthetics",
        "incorporeal",
    ),
    *("physical_trauma", "mental_trauma", "conditions", "interception", "fighter", "pending"),
}
"""All that shows of a closed sheet. A new field is kept from players until it is listed here."""


@dataclass(frozen=True)
class Known:
    """What one viewer may know. Its records may be the real ones, so they are only to be read."""

    viewer: Viewer
    play: Play
    veils: secrecy.Veils | None
    """For wording events and refusals. None is the GM's."""
    orders: dict[int, list[int]]
    """Each scene's order of turns, which everyone can watch, though not work out."""

    def is_closed(self, character: Character) -> bool:
        """Whether only its outside is known, so that its ratings here mean nothing."""
        return character.id in (self.veils or ())

    def scene(self, scene: Scene) -> Scene:
        return self.play.scenes[scene.id]

    def up(self, scene: Scene) -> list[Character]:
        return [self.play.characters[member] for member in self.scene(scene).current]

    def in_order(self, scene: Scene) -> list[Character]:
        return [self.play.characters[member] for member in self.orders[scene.id]]


def project(play: Play, viewer: Viewer) -> Known:
    """What this viewer may know, and nothing more."""
    known = play.unheard()
    veils = None if viewer.is_gm else secrecy.veils_of(play.characters.values())
    if veils is not None:
        unknown = {who for who, veil in veils.items() if veil is Veil.HIDDEN}
        characters = {
            who: _character(character, viewer, veils)
            for who, character in play.characters.items()
            if who not in unknown
        }
        scenes = {number: _scene(play, scene, unknown) for number, scene in play.scenes.items()}
        party = play.party.model_copy(update={"gm_notebook": [], "maps": {}, "staged_maps": {}})
        party.handouts = handouts(play.party, viewer)
        heroes = (character.name for character in characters.values() if not character.npc)
        rulebook = powers.as_players_know(play.rulebook, play.tables, party.powers_seen, heroes)
        known = replace(known, characters=characters, scenes=scenes, party=party, rulebook=rulebook)
        known.grounds = play.grounds | {
            number: cache.ground(play.layouts[drawn.key], drawn)
            for number, scene in scenes.items()
            if (drawn := scene.map) and drawn is not play.scenes[number].map
        }
        known.sites = known_sites.being_visited(play)
        known.lightings = {n: fog.lighting_as_seen(play, scene) for n, scene in play.scenes.items()}
    orders = {
        number: [f.id for f in initiative.in_order(play, scene) if f.id in known.characters]
        for number, scene in play.scenes.items()
    }
    return Known(viewer, known, veils, orders)


def handouts(party: Party, viewer: Viewer) -> list[Handout]:
    """Those that this viewer may read. A player is not told who else has one."""
    if viewer.is_gm:
        return party.handouts
    return [x.model_copy(update={"to": []}) for x in party.handouts if x.is_for(viewer.user)]


def sheet(character: Character, viewer: Viewer) -> Character:
    """An open sheet as this viewer may read it: effects, but not their secret causes."""
    if viewer.is_gm:
        return character
    is_theirs = viewer.user is not None and viewer.user in {character.player, character.lent_to}
    horrors = [
        record.model_copy(update={**dict(record.known), "known": None}) if record.known else record
        for record in character.horrors
        if record.known != HorrorState()
    ]
    return character.model_copy(
        update={
            "gm_note": "",
            "notebook": character.notebook if is_theirs else [],
            "physical_trauma": [_wound(wound) for wound in character.physical_trauma],
            "mental_trauma": [_wound(wound) for wound in character.mental_trauma],
            "conditions": [_condition(x) for x in character.conditions if not x.is_concealed],
            "horrors": horrors,
        }
    )


def _wound(wound: Wound) -> Wound:
    if not wound.secret:
        return wound
    return wound.model_copy(update={"source": "", "note": "", "type": None, "secret": False})


def _condition(condition: Condition) -> Condition:
    if not condition.secret:
        return condition
    return condition.model_copy(update={"note": "", "hazard": None, "secret": False})


def _character(character: Character, viewer: Viewer, veils: secrecy.Veils) -> Character:
    veil = veils.get(character.id)
    if veil is Veil.OUT_OF_SIGHT:
        return _as_last_seen(character)
    seen = sheet(character, viewer)
    if veil is Veil.CLOSED:
        blank = Character(id=seen.id, name=seen.name, held={})
        seen = blank.model_copy(update={key: getattr(seen, key) for key in _IN_PLAIN_VIEW})
        seen.items = [x.model_copy(update={"count": 1}) for x in character.items if x.is_lit]
        if spoils.is_beaten(character):  # What it carries is there for the taking.
            seen.items = character.items
        # What an unseen NPC does for this one, such as guarding it, would give it away.
        unseen = secrecy.offstage_in(veils)
        seen.conditions = [x for x in seen.conditions if x.other not in unseen]
    if character.fighter and character.unseen:
        seen.fighter = character.fighter.model_copy(update={"at": None})
    return seen


def _as_last_seen(npc: Character) -> Character:
    assert npc.fighter
    glimpse = npc.fighter.last_seen or Glimpse()
    seen = Character(id=npc.id, name=npc.name, side=npc.side, status=glimpse.status)
    seen.fighter = Fighter(
        scene=npc.fighter.scene,
        initiative=npc.fighter.initiative,
        acted=npc.fighter.acted,
        in_fog=True,
    )
    for track in Track:
        seen.trauma(track).extend(Wound(level=x) for x in glimpse.wounds if x.track is track)
    if glimpse.down and seen.alive:
        seen.conditions = [Condition(name=UNCONSCIOUS.id)]
    elif glimpse.gave_up and seen.alive:
        seen.conditions = [Condition(name=FLED.id)]
    return seen


def _scene(play: Play, scene: Scene, unknown: set[int]) -> Scene:
    spots = {
        name: square
        for name, square in scene.spots.items()
        if name not in scene.secret_spots and fog.has_seen(play, scene, square)
    }
    current = [member for member in scene.current if member not in unknown]
    lying = [thing for thing in scene.lying if litter.is_noticed(play, scene, thing)]
    in_view = [engine for engine in scene.engines if engines.is_in_view(play, scene, engine)]
    known = scene.model_copy(
        update={"spots": spots, "secret_spots": [], "current": current, "lying": lying}
    )
    known.engines = in_view
    if scene.map and play.map_of(scene) and (last_seen := scene.map.doors_as_last_seen):
        doors = {"doors": scene.map.doors | last_seen, "doors_as_last_seen": {}}
        known.map = scene.map.model_copy(update=doors)
    known.progress = known_sites.progress(play, scene)
    return known
