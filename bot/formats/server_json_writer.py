"""Writing a whole server as JSON, in files that can each be imported."""

import itertools
from base64 import b64encode
from collections.abc import Sequence
from copy import deepcopy

from bot.formats import sheet_json
from bot.formats.map_files import MapFile
from bot.formats.server_json import InPlay, Member, Role, SavedMap, ServerFile
from bot.rules.model import ids, limits
from bot.rules.model.belongings import Party
from bot.rules.model.character import Character, Scene
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.sheet import FORMAT, Sheet
from bot.rules.model.tables import Replacements

_LOCAL = {"gm": None, "turn": 0}
"""What means nothing in another campaign."""


def write(
    rules: HouseRules,
    tables: Replacements,
    characters: list[Character],
    scenes: list[Scene],
    party: Party,
    maps: list[MapFile],
) -> list[bytes]:
    """One file if it can be imported as one, or else several that can."""
    characters, scenes = deepcopy((characters, scenes))
    records: list[Character | Scene] = [*characters, *scenes]
    numbers = {old: number for number, old in enumerate(ids.used_by(records), 1)}
    for record in records:
        ids.renumber(record, numbers.__getitem__)
    characters = sorted(characters, key=lambda one: (one.chosen, one.id))

    peopled = {one.fighter.scene for one in characters if one.fighter}

    def file(some: list[Character], *, lean: bool, drawn: Sequence[MapFile] = ()) -> bytes:
        here = {one.fighter.scene for one in some if one.fighter}
        if some[:1] == characters[:1] and not (lean and drawn):
            here |= {scene.id for scene in scenes} - peopled
        server = ServerFile(
            house_rules=rules,
            tables=tables,
            party=party,
            maps=[SavedMap(layout=x.layout, picture=b64encode(x.picture).decode()) for x in drawn],
            characters=[_member(one, lean=lean) for one in some],
            scenes=[scene.model_copy(update=_LOCAL) for scene in scenes if scene.id in here],
        )
        return server.model_dump_json().encode()

    def in_parts(groups: list[list[Character]]) -> list[bytes]:
        some = sorted(itertools.chain(*groups), key=lambda one: (one.chosen, one.id))
        content, half = file(some, lean=True), len(groups) // 2
        if len(content) <= limits.SERVER_FILE_BYTES or not half:
            return [content]
        return in_parts(groups[:half]) + in_parts(groups[half:])

    def of_maps(drawn: list[MapFile]) -> list[bytes]:
        content, half = file([], lean=True, drawn=drawn), len(drawn) // 2
        if len(content) <= limits.SERVER_FILE_BYTES or not half:
            return [content] if drawn else []
        return of_maps(drawn[:half]) + of_maps(drawn[half:])

    whole = file(characters, lean=False, drawn=maps)
    if len(whole) <= limits.SERVER_FILE_BYTES:
        return [whole]
    return of_maps(maps) + in_parts(_together(characters))


def _member(character: Character, *, lean: bool) -> Member:
    """With `lean`, the sheet leaves out whatever reads back the same without being written."""
    keys = Sheet.model_fields.keys() - {"format"}
    sheet = character.model_dump(mode="json", include=keys, exclude_defaults=lean)
    sheet["held"] = character.model_dump(mode="json", include={"held"})["held"]
    if lean and Sheet.model_validate(sheet).weapons != character.weapons:
        sheet |= character.model_dump(mode="json", include={"weapons"})
    role = character.model_dump(include=set(Role.model_fields))
    if not character.secret and character.name != character.stem:
        role["stem"] = None  # Its name is settled.
    if not lean:
        sheet = sheet_json.with_marks(sheet, character)
    return Member(
        id=character.id,
        sheet={"format": FORMAT} | sheet,
        in_play=InPlay(**{key: getattr(character, key) for key in InPlay.model_fields}),
        **role,
    )


def _together(characters: list[Character]) -> list[list[Character]]:
    """Groups that refer to nobody outside them, since each file is read by itself."""
    group_of = {one.id: [one] for one in characters}
    first_in: dict[int, int] = {}
    for one in characters:
        mate = first_in.setdefault(one.fighter.scene, one.id) if one.fighter else one.id
        for other in (one.links | {mate}) & group_of.keys():
            if group_of[other] is not group_of[one.id]:
                joined = group_of[other] + group_of[one.id]
                group_of |= {member.id: joined for member in joined}
    return list({group[0].id: group for group in group_of.values()}.values())
