"""From what was typed to the characters and the scene that were meant.

Every look-up starts from `known`, so a hidden NPC cannot be named, suggested or listed.
"""

import re
from collections import Counter
from collections.abc import Iterable

from bot.context.desk import Desk
from bot.rules.model import limits
from bot.rules.model.character import ENEMIES, PARTY, Character, Scene
from bot.store.records import Listing
from bot.text.names import Index, fold, quoted, series, split_list
from bot.text.refusal import Refusal

_BY_ID = re.compile(r"#([0-9]{1,12})$")
_EVERYONE = "everyone"
_GONE = "That character is no longer here. /sheet list shows who is."
NO_CHARACTER = "You have no character here yet. Make one with /sheet create."


def reference(character: Character | Listing) -> str:
    """Text that will go on meaning this character, whatever is renamed."""
    return f"#{character.id}"


def known(desk: Desk, *, templates: bool = False) -> list[Listing]:
    """Who the caller may know of: those in the scene at hand first, the dead last."""
    here = desk.at_hand
    entries = [
        entry
        for entry in desk.roster.values()
        if (desk.is_gm or not entry.secret) and (templates or not entry.template)
    ]
    return sorted(entries, key=lambda entry: (not entry.alive, not here or entry.scene != here))


def index(entries: list[Listing]) -> Index[Listing]:
    """Two characters can share a name only if one is secret. The GM sees both, numbered."""
    uses = Counter(fold(entry.name) for entry in entries)
    labels = [(f"{e.name} {reference(e)}", e) for e in entries if uses[fold(e.name)] > 1]
    names = [(entry.name, entry) for entry in entries]
    return Index("character", labels + names, "/sheet list shows who is here.")


def namesakes(text: str, entries: list[Listing]) -> list[Listing]:
    key = fold(text)
    return [entry for entry in entries if fold(entry.name) == key]


def find(desk: Desk, text: str, among: list[Listing] | None = None) -> Listing:
    """An exact name wins. Otherwise the living of this scene are tried before everyone."""
    entries = known(desk) if among is None else among
    exact = namesakes(text, entries)
    # "#12" means an id, even where someone is called "12". No name may end that way.
    if match := _BY_ID.search(text):
        entry = desk.roster.get(int(match[1]))
        if entry is None or entry not in entries:
            raise Refusal(_GONE)
        return entry
    if len(exact) == 1:
        return exact[0]
    here = desk.at_hand
    near = index([entry for entry in entries if entry.alive and here and entry.scene == here])
    return (near if not exact and near.candidates(text) else index(entries)).pick(text)


async def load_one(desk: Desk, entry: Listing) -> Character:
    found = await desk.load([entry.id])
    if not found:
        raise Refusal(_GONE)
    return found[0]


async def one(desk: Desk, text: str) -> Character:
    return await load_one(desk, find(desk, text))


def _stage(desk: Desk, character: Character) -> None:
    if character.fighter and desk.intent.stage is None:
        desk.intent.stage = character.fighter.scene


def own(desk: Desk) -> list[Listing]:
    """The caller's characters, the active one first."""
    mine = [entry for entry in desk.roster.values() if entry.player == desk.caller.user]
    return sorted(mine, key=lambda entry: (not entry.alive, -entry.chosen))


def _require_control(desk: Desk, character: Character | Listing) -> None:
    if not desk.controls(character):
        raise Refusal(f"{character.name} is not your character. Only its player or a GM may.")


async def actor(desk: Desk, text: str = "", *, templates: bool = False) -> Character:
    """The character that the caller acts as or edits."""
    if not text:
        character = await _default_actor(desk)
        _stage(desk, character)
        return character
    mine = index(own(desk)).candidates(text) if not desk.is_gm else []
    everyone = known(desk, templates=templates)
    prefer_mine = len(mine) == 1 and not index(everyone).exact(text)
    return await act_as(desk, mine[0] if prefer_mine else find(desk, text, everyone))


async def act_as(desk: Desk, entry: Listing) -> Character:
    _require_control(desk, entry)
    character = await load_one(desk, entry)
    _stage(desk, character)
    return character


async def _default_actor(desk: Desk) -> Character:
    mine, scene_id = own(desk), desk.here
    if scene_id is None and desk.is_gm:
        scene_id = desk.only_scene
    if scene_id is None and desk.caller.in_dm and desk.running:
        raise Refusal(f"{_several_scenes(desk)} Or say who with the character option.")
    if scene_id is not None:
        up = await desk.load(desk.scene(scene_id).current)
        ours = [c for c in up if c.player == desk.caller.user or (c.npc and desk.is_gm)]
        if ours:
            return max(ours, key=lambda c: (not c.down, c.fighter.ap if c.fighter else 0))
        if desk.here:
            mine = [entry for entry in mine if entry.scene == scene_id] or mine
    if not mine:
        hint = "Say who with the character option." if desk.is_gm and desk.roster else NO_CHARACTER
        raise Refusal(hint)
    if desk.here and not desk.caller.in_dm and mine[0].scene not in {None, desk.here}:
        raise Refusal(
            f"{mine[0].name} is in another scene. Use /scene join here with a different character."
        )
    return await load_one(desk, mine[0])


def collectives(
    desk: Desk, team: str = PARTY, *, anywhere: bool = False
) -> dict[str, list[Listing]]:
    """The names that stand for several: the party, the enemies, each side and each group."""
    here = None if anywhere else desk.at_hand
    living = [entry for entry in known(desk) if entry.alive]
    present = [e for e in living if e.scene == here] if here else _out_of_scene(desk, living)
    # Those staged for later are reached by name or by group, never in passing.
    present = [entry for entry in present if not entry.encounter]
    found = {
        PARTY: [entry for entry in present if entry.team == PARTY],
        ENEMIES: [entry for entry in present if entry.team != team and not entry.secret],
        _EVERYONE: [entry for entry in present if not entry.secret],
    }
    for pool, field in ((present, "team"), (present, "group"), (living, "group")):
        for name in sorted({getattr(entry, field) for entry in pool} - {None, *found}):
            found[name] = [entry for entry in pool if getattr(entry, field) == name]
    return found


def _out_of_scene(desk: Desk, living: list[Listing]) -> list[Listing]:
    """With no scene in view, a player counts once, as their active character. A GM's all count."""
    active = {entry.player: entry for entry in sorted(living, key=lambda entry: entry.chosen)}
    gm = desk.caller.user if desk.is_gm else None
    return [e for e in living if e.player in {None, gm} or active[e.player] is e]


def find_many(desk: Desk, text: str, team: str = PARTY, *, anywhere: bool = False) -> list[Listing]:
    """With `anywhere`, a name for several reaches past the scene at hand."""
    entries = known(desk)
    if namesakes(text, entries):
        return [find(desk, text, entries)]
    groups = {
        fold(name): members for name, members in collectives(desk, team, anywhere=anywhere).items()
    }
    found: list[Listing] = []
    parts = split_list(text)
    if len(parts) > limits.FIGHTERS:
        raise Refusal(f"Name at most {limits.FIGHTERS} at once.")
    for part in parts or [text]:
        if fold(part) not in groups or namesakes(part, entries):
            found.append(find(desk, part, entries))
        elif groups[fold(part)]:
            found += groups[fold(part)]
        else:
            raise Refusal(
                f"Nobody here counts as {quoted(part)}. Name them instead, or make characters "
                "with /sheet create or /npc add."
            )
    if len(found := list(dict.fromkeys(found))) > limits.FIGHTERS:
        raise Refusal(f"That is {len(found)} characters. Name at most {limits.FIGHTERS} at once.")
    return found


async def many(desk: Desk, text: str, acting: Character | None = None) -> list[Character]:
    """A name, a list of names, a group, a side, "party" or "enemies", in the order given."""
    if not text:
        return []
    entries = find_many(desk, text, acting.team if acting else PARTY)
    characters = await desk.load(entry.id for entry in entries)
    for character in characters:
        _stage(desk, character)
    return characters


async def subjects(desk: Desk, text: str) -> list[Character]:
    """Those whom something befalls. A player may name only their own."""
    characters = await many(desk, text) if text else [await actor(desk)]
    for character in characters:
        _require_control(desk, character)
    return characters


def scene_in_view(desk: Desk) -> int | None:
    """This thread's scene, else the caller's character's, else the only one there is."""
    mine = next((entry.scene for entry in own(desk)[:1]), None)
    return desk.here or mine or desk.only_scene


def _several_scenes(desk: Desk) -> str:
    names = series([desk.scene(one).name for one in desk.running[:8]])
    way = "Pick one with /gm table." if desk.caller.in_dm else "Use this in the scene's thread."
    return f"Several scenes are running: {names}. {way}"


async def scene(desk: Desk, scene_id: int | None = None) -> Scene:
    scene_id = scene_id or scene_in_view(desk)
    if scene_id is None and desk.running:
        raise Refusal(_several_scenes(desk))
    if scene_id not in desk.running or scene_id is None:
        raise Refusal("No scene is running here. A GM opens one with /scene start.")
    desk.intent.stage = scene_id
    return await desk.load_scene(scene_id)


def require_free(desk: Desk, names: Iterable[str], but: int | None = None) -> None:
    """Refuse a name that the caller can see is taken."""
    taken = {fold(entry.name): entry.name for entry in known(desk) if entry.id != but}
    for name in names:
        if fold(name) in taken:
            raise Refusal(
                f"There is already a character called {taken[fold(name)]}. Choose another name."
            )
