"""Writing a whole server as JSON, in files that can each be imported."""

import itertools
from base64 import b64encode
from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from bot.formats import sheet_json
from bot.formats.map_files import MapFile
from bot.formats.server_json import InPlay, Member, Role, SavedMap, ServerFile
from bot.rules.model import ids, limits
from bot.rules.model.belongings import Party
from bot.rules.model.character import Character, Scene
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.ids import Record
from bot.rules.model.sheet import FORMAT, Sheet
from bot.rules.model.tables import Replacements
from bot.rules.model.visits import Site

_LOCAL = {"gm": None, "turn": 0}
"""What means nothing in another campaign."""


class Media(NamedTuple):
    """A stored picture, or a handout's text."""

    key: str
    content: bytes


def write(
    rules: HouseRules,
    tables: Replacements,
    records: list[Record],
    party: Party,
    maps: list[MapFile],
    media: Sequence[Media] = (),
) -> list[bytes]:
    """One file if it can be imported as one, or else several that can."""
    records = deepcopy(records)
    numbers = {old: number for number, old in enumerate(ids.used_by(records), 1)}
    for record in records:
        ids.renumber(record, numbers.__getitem__)
    texts = {handout.text for handout in party.handouts}

    def file(some: list[Record], *, lean: bool, bulky: Sequence[MapFile | Media] = ()) -> bytes:
        drawn = [x for x in bulky if isinstance(x, MapFile)]
        kept = [x for x in bulky if isinstance(x, Media)]
        some = sorted(some, key=lambda record: (getattr(record, "chosen", 0), record.id))
        server = ServerFile(
            house_rules=rules,
            tables=tables,
            party=party,
            maps=[SavedMap(layout=x.layout, picture=b64encode(x.picture).decode()) for x in drawn],
            pictures={x.key: b64encode(x.content).decode() for x in kept if x.key not in texts},
            texts={x.key: x.content.decode(errors="replace") for x in kept if x.key in texts},
            characters=[_member(x, lean=lean) for x in some if isinstance(x, Character)],
            scenes=[x.model_copy(update=_LOCAL) for x in some if isinstance(x, Scene)],
            sites=[x for x in some if isinstance(x, Site)],
        )
        return server.model_dump_json().encode()

    def in_parts(groups: list[list[Record]]) -> list[bytes]:
        content, half = file(list(itertools.chain(*groups)), lean=True), len(groups) // 2
        if len(content) <= limits.SERVER_FILE_BYTES or not half:
            return [content]
        return in_parts(groups[:half]) + in_parts(groups[half:])

    def of_bulk(bulky: list[MapFile | Media]) -> list[bytes]:
        content, half = file([], lean=True, bulky=bulky), len(bulky) // 2
        if len(content) <= limits.SERVER_FILE_BYTES or not half:
            return [content] if bulky else []
        return of_bulk(bulky[:half]) + of_bulk(bulky[half:])

    whole = file(records, lean=False, bulky=[*maps, *media])
    if len(whole) <= limits.SERVER_FILE_BYTES:
        return [whole]
    return of_bulk([*maps, *media]) + in_parts(_together(records))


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


def _together(records: list[Record]) -> list[list[Record]]:
    """Groups that refer to nothing outside them, since each file is read by itself."""
    group_of = {record.id: [record] for record in records}
    for record in records:
        for other in _needs(record) & group_of.keys():
            if group_of[other] is not group_of[record.id]:
                joined = group_of[other] + group_of[record.id]
                group_of |= {member.id: joined for member in joined}
    return list({group[0].id: group for group in group_of.values()}.values())


def _needs(record: Record) -> set[int]:
    """The ids of the records that it makes no sense without."""
    if isinstance(record, Site):
        return set(record.remains.progress.resting)
    if isinstance(record, Scene):
        return {record.site or 0, *(record.progress.resting if record.progress else ())}
    return record.links | {record.fighter.scene if record.fighter else 0}
