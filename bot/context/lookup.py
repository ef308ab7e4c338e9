"""From what was typed to the characters and the scene that were meant. No record changes.

Every look-up starts from `known`, so a hidden NPC cannot be named, suggested or listed.
"""

from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from bot.context import whose
from bot.context.context import Context
from bot.context.introductions import number_in
from bot.context.request import Who, Whom
from bot.rules.model import limits
from bot.rules.model.character import BYSTANDERS, ENEMIES, PARTY, Character, Scene
from bot.rules.rounds import turns
from bot.store.records import Listing
from bot.text.names import Index, fold, quoted, series, singulars, split_list
from bot.text.refusal import NameTaken, Refusal

_EVERYONE = "everyone"
_GONE = "That character is no longer here. /sheet list shows who is."
NO_CHARACTER = "You have no character here yet. Make one with /sheet create."


def _watchable(ctx: Context) -> list[int]:
    return [scene_id for scene_id in ctx.work.running if ctx.may_watch(scene_id)]


def known(ctx: Context, *, templates: bool = False) -> list[Listing]:
    """Who the caller may know of: those in the current scene first, the dead last."""
    here, shut = ctx.asker.current_scene, {*ctx.work.running} - {*_watchable(ctx)}
    entries = [
        entry._replace(alive=True) if entry.died_unseen and not ctx.asker.is_gm else entry
        for entry in ctx.work.roster.values()
        if (ctx.asker.is_gm or not entry.secret) and (templates or not entry.template)
        if entry.player or entry.scene not in shut
    ]
    return sorted(entries, key=lambda entry: (not entry.alive, not here or entry.scene != here))


def index(entries: list[Listing]) -> Index[Listing]:
    """Two characters can share a name only if one is secret. The GM sees both, numbered."""
    uses = Counter(fold(entry.name) for entry in entries)
    labels = [(f"{e.name} #{e.id}", e) for e in entries if uses[fold(e.name)] > 1]
    names = [(entry.name, entry) for entry in entries]
    return Index("character", labels + names, "/sheet list shows who is here.")


def namesakes(text: str, entries: list[Listing]) -> list[Listing]:
    key = fold(text)
    return [entry for entry in entries if fold(entry.name) == key]


class Viewpoint(NamedTuple):
    """Where names are read from: whose scene comes first, and who counts as the enemy."""

    scene: int | None
    team: str = PARTY


ANYWHERE = Viewpoint(None)


def viewpoint(
    ctx: Context, acting: Character | None = None, *, anywhere: bool = False
) -> Viewpoint:
    """The acting character's, else the caller's. With `anywhere`, no scene bounds it."""
    scene_id = acting.fighter.scene if acting and acting.fighter else ctx.asker.current_scene
    return Viewpoint(None if anywhere else scene_id, acting.team if acting else PARTY)


def find(
    ctx: Context, who: Who, among: list[Listing] | None = None, view: Viewpoint | None = None
) -> Listing:
    """An exact name wins. Otherwise the living of the scene are tried before everyone."""
    entry = _find(ctx, who, known(ctx) if among is None else among, view)
    _keep_secret(ctx, [entry])
    return entry


def _keep_secret(ctx: Context, entries: list[Listing]) -> None:
    """Discord shows what was typed on a public reply, so whatever found a secret gets none."""
    ctx.response.discreet |= not ctx.pressed and any(entry.secret for entry in entries)


def _find(ctx: Context, who: Who, entries: list[Listing], view: Viewpoint | None) -> Listing:
    if isinstance(who, int):
        entry = next((entry for entry in entries if entry.id == who), None)
        if entry is None:
            raise Refusal(_GONE)
        return entry
    exact = index(entries).exact(who)
    if not exact and fold(who).endswith("1"):  # The first of its kind has no number while alone.
        exact = index(entries).exact(fold(who)[:-1])
    if len(exact) == 1:
        return exact[0]
    here = (view or viewpoint(ctx)).scene
    near = index([entry for entry in entries if entry.alive and here and entry.scene == here])
    return (near if not exact and near.candidates(who) else index(entries)).pick(who)


async def load_one(ctx: Context, entry: Listing) -> Character:
    found = await ctx.work.load([entry.id])
    if not found:
        raise Refusal(_GONE)
    return found[0]


async def one(ctx: Context, who: Who, acting: Character | None = None) -> Character:
    return await load_one(ctx, find(ctx, who, view=viewpoint(ctx, acting)))


def own(ctx: Context) -> list[Listing]:
    """The caller's characters, the active one first."""
    return whose.owned(ctx.work.roster.values(), ctx.caller.user)


def _require_control(ctx: Context, character: Character | Listing) -> None:
    if not ctx.asker.controls(character):
        raise Refusal(f"{character.name} is not your character. Only its player or a GM may.")


async def actor(
    ctx: Context, who: Who = "", *, templates: bool = False, acting: bool = False
) -> Character:
    """The character that the caller acts as or edits.

    With `acting`, one that is lent to them is the default on its turn.
    """
    if not who:
        return await _default_actor(ctx, acting=acting)
    everyone = known(ctx, templates=templates)
    entry = _own_by_part_of_name(ctx, who, everyone) or find(ctx, who, everyone)
    _require_control(ctx, entry)
    return await load_one(ctx, entry)


def _own_by_part_of_name(ctx: Context, who: Who, everyone: list[Listing]) -> Listing | None:
    if ctx.asker.is_gm or isinstance(who, int) or index(everyone).exact(who):
        return None
    mine = index(own(ctx)).candidates(who)
    return mine[0] if len(mine) == 1 else None


async def _default_actor(ctx: Context, *, acting: bool) -> Character:
    asker, user, here = ctx.asker, ctx.caller.user, ctx.asker.current_scene
    if here is None and ctx.caller.in_dm and ctx.work.running and asker.is_gm:
        raise Refusal(f"{_several_scenes(ctx)} Or say who with the character option.")
    scene_id = nearest_scene(ctx) if asker.is_gm else here
    up = await ctx.work.load(ctx.play.scenes[scene_id].current) if scene_id else []
    if scene_id and asker.is_gm and not any(character.npc for character in up):
        up += turns.holders(ctx.play, await scene(ctx, scene_id))
    if ours := [
        one
        for one in up
        if (one.npc and asker.is_gm)
        or (one.alive and (one.player == user or (acting and one.lent_to == user)))
    ]:
        return max(ours, key=lambda c: (not c.down, c.fighter.ap if c.fighter else 0))
    mine = whose.playing(ctx.work.roster.values(), user, here)
    if not mine:
        has_others = asker.is_gm and ctx.work.roster
        raise Refusal("Say who with the character option." if has_others else NO_CHARACTER)
    if here and not ctx.caller.in_dm and mine.scene not in {None, here}:
        raise Refusal(
            f"{mine.name} is in another scene. Use /scene join here with a different character."
        )
    return await load_one(ctx, mine)


def collectives(ctx: Context, view: Viewpoint | None = None) -> dict[str, list[Listing]]:
    """The names that stand for several: the party, the enemies, each side and each group."""
    here, team = view or viewpoint(ctx)
    living = [entry for entry in known(ctx) if entry.alive]
    present = [e for e in living if e.scene == here] if here else _out_of_scene(ctx, living)
    # Those staged for later are reached by name or by group, never in passing.
    present = [entry for entry in present if not (entry.encounter or entry.away)]
    in_view = [entry for entry in present if not _is_hidden(ctx, entry)]
    found = {
        PARTY: [entry for entry in present if entry.team == PARTY],
        ENEMIES: [entry for entry in in_view if entry.team not in {team, BYSTANDERS}],
        _EVERYONE: in_view,
    }
    for pool, field in ((present, "team"), (present, "group"), (living, "group")):
        for name in sorted({getattr(entry, field) for entry in pool} - {None, *found}):
            found[name] = [entry for entry in pool if getattr(entry, field) == name]
            # Wolf 3, who is here, is meant before a group of wolves that is not.
            if here and pool is living:
                kin = [entry for entry in present if number_in(entry.name, name)]
                found[name] = kin or found[name]
    return found


def _is_hidden(ctx: Context, entry: Listing) -> bool:
    """The fog hides nobody from the GM. Only the record, once loaded, tells it from hiding."""
    loaded = ctx.play.find(entry.id)
    return loaded.kept_secret if loaded else entry.secret


def _out_of_scene(ctx: Context, living: list[Listing]) -> list[Listing]:
    """With no scene in view, a player counts once, as their active character. A GM's all count."""
    active = {entry.player: entry for entry in sorted(living, key=lambda entry: entry.chosen)}
    gm = ctx.caller.user if ctx.asker.is_gm else None
    return [e for e in living if e.player in {None, gm} or active[e.player] is e]


def find_many(ctx: Context, whom: Whom, view: Viewpoint | None = None) -> list[Listing]:
    entries = known(ctx)
    if isinstance(whom, list):
        return [find(ctx, character_id, entries) for character_id in whom]
    if isinstance(whom, int) or namesakes(whom, entries):
        return [find(ctx, whom, entries, view)]
    several = collectives(ctx, view)
    groups = {fold(name): members for name, members in several.items()}
    found: list[Listing] = []
    parts = split_list(whom)
    if len(parts) > limits.FIGHTERS:
        raise Refusal(f"Name at most {limits.FIGHTERS} at once.")
    for text in parts or [whom]:
        part = _singular(text, groups, entries)
        if fold(part) not in groups or namesakes(text, entries):
            found.append(find(ctx, part, entries, view))
        elif groups[fold(part)]:
            found += groups[fold(part)]
            _keep_secret(ctx, groups[fold(part)])
        else:
            raise Refusal(
                f"Nobody here counts as {quoted(part)}. Name them instead, or make characters "
                "with /sheet create or /npc add."
            )
    if len(found := list(dict.fromkeys(found))) > limits.FIGHTERS:
        raise Refusal(f"That is {len(found)} characters. Name at most {limits.FIGHTERS} at once.")
    return found


def _singular(text: str, groups: Container[str], entries: list[Listing]) -> str:
    """The group of Goblin 1 and Goblin 2 is called Goblin, and people say Goblins."""
    found = [key for key in singulars(text) if key in groups and fold(text) not in groups]
    return found[0] if len(found) == 1 and not index(entries).candidates(text) else text


async def many(ctx: Context, whom: Whom, view: Viewpoint | None = None) -> list[Character]:
    """A name, a list of names, a group, a side, "party" or "enemies", in the order given."""
    if (
        isinstance(whom, str)
        and fold(whom) in {ENEMIES, _EVERYONE}
        and (here := (view or viewpoint(ctx)).scene)
    ):
        await ctx.work.load_scene(here)
    entries = find_many(ctx, whom, view) if whom else []
    return await ctx.work.load(entry.id for entry in entries)


async def subjects(ctx: Context, whom: Whom) -> list[Character]:
    """Those whom something befalls. A player may name only their own."""
    characters = await many(ctx, whom) if whom else [await actor(ctx)]
    for character in characters:
        _require_control(ctx, character)
    return characters


def nearest_scene(ctx: Context) -> int | None:
    """The current scene, or from outside any, the caller's character's or the only one."""
    mine, running = own(ctx)[:1], _watchable(ctx)
    only = running[0] if len(running) == 1 else None
    return ctx.asker.current_scene or (mine[0].scene if mine else None) or only


def _several_scenes(ctx: Context) -> str:
    names = series([ctx.play.scenes[one].name for one in _watchable(ctx)[:8]])
    way = "Pick one with /gm table." if ctx.caller.in_dm else "Use this in the scene's thread."
    return f"Several scenes are running: {names}. {way}"


async def scene(ctx: Context, scene_id: int | None = None) -> Scene:
    """A running scene with its fighters. The nearest, unless one is given."""
    scene_id = scene_id or nearest_scene(ctx)
    if scene_id is None and _watchable(ctx):
        raise Refusal(_several_scenes(ctx))
    found = await ctx.work.load_scene(scene_id) if scene_id else None
    if found is None or found.ended:
        raise Refusal("No scene is running here. A GM opens one with /scene start.")
    return found


def require_free(ctx: Context, names: Iterable[str], but: int | None = None) -> None:
    """Refuse a name that the caller can see is taken."""
    taken = {fold(entry.name): entry.name for entry in known(ctx) if entry.id != but}
    for name in names:
        if fold(name) in taken:
            text = f"There is already a character called {taken[fold(name)]}. Choose another name."
            raise NameTaken(text, name)
