"""A small site, and helpers for exploring it by taps."""

import re

from tests.tavern import Said, choices, labels, selects, text_of

GRID = """
#######################
#@....#.......#...#...#
#.....+.......+...+...#
#.....#.......#...#...#
###+###################
#.....#################
#.....#################
#######################
"""
ROOMS = f'''
name = "The Barrow"
grid = """{GRID}"""

[rooms.Porch]
at = "B2"
text = "Roots hang from the roof."

[rooms.Hall]
at = "K3"
text = "A long table is laid for nobody."
gm_note = "Zzq: they can be bribed."

[rooms.Crypt]
at = "Q3"
text = "Six niches, five of them filled."

[rooms.Vault]
at = "U3"

[rooms.Kennel]
at = "D7"
'''
THUGS = '[[foes]]\nname = "Thug"\nat = ["L2", "L4"]\n'
WOLF = '[[foes]]\nname = "Wolf"\nat = "E7"\n'
LOCKED_DOOR = '[[doors]]\nat = "O3"\nlocked = 8\nkey = "Bone key"\n'
SECRET_DOOR = '[[doors]]\nat = "S3"\nsecret = 9\n'
PIT = '[[traps]]\nat = "E3"\nname = "Pit"\nfind = 8\nfall = 20\n'
COFFER = '[[containers]]\nat = "B4"\nname = "Coffer"\nitems = { Gold = 41, "Bone key" = 1 }\n'
EVERYTHING = (THUGS, WOLF, LOCKED_DOOR, SECRET_DOOR, PIT, COFFER)


def site_file(*parts, head=""):
    return "barrow.toml", (head + ROOMS + "\n".join(parts)).encode()


async def prepare(tavern, *parts, head=""):
    return await tavern.gm("site create", where=tavern.channel, file=site_file(*parts, head=head))


async def visit(tavern, site="The Barrow"):
    said = await tavern.gm("scene start", where=tavern.channel, site=site)
    tavern.here = tavern.channel.threads[-1]
    return said


async def arrive(tavern, *parts, head=""):
    """Kael and Brom, at the way in."""
    await tavern.heroes()
    await prepare(tavern, *parts, head=head)
    await visit(tavern)


def card(tavern):
    """The exploring card that is open."""
    public = (m for m in tavern.here.history()[::-1] if m.embeds and not m.flags.ephemeral)
    found = next(m for m in public if (m.embeds[0].title or "").startswith("Exploring"))
    assert "Search" in labels(found), text_of(found)
    return found


def shown(tavern):
    return text_of(card(tavern))


def ways(tavern):
    return choices(card(tavern))


def accepted(said):
    assert not said.refused, said
    return said


async def go(person, label):
    return accepted(await person.choose(card(person.tavern), label, "Go"))


async def tap(person, label):
    return accepted(await person.press(card(person.tavern), label))


async def explore_everything(person, most=300):
    """By taps alone, with loaded dice. Yields after each walk, and stops when no way is left."""
    tavern, searched = person.tavern, set()
    for _ in range(most):
        tavern.load(11)
        title, options = card(tavern).embeds[0].title, selects(card(tavern))[0]["options"]
        onward = [
            x["label"] for x in options if re.search("nexplored|Locked", x.get("description", ""))
        ]
        if title not in searched:
            searched.add(title)
            await tap(person, "Search")
        elif "Pick the lock" in labels(card(tavern)):
            await tap(person, "Pick the lock")
        elif onward:
            await go(person, onward[0])
            yield
        elif back := [
            x for x in ways(tavern) if x.startswith("Back") and not _was_searched(x, searched)
        ]:
            await go(person, back[0])
        else:
            return
    raise AssertionError(f"There is no end to it: {shown(tavern)}")


def _was_searched(way_back, titles):
    return any(way_back.endswith(title.split(" · ")[1]) for title in titles)


async def fill_in(person, form, **boxes):
    """Submit a form that was opened in a DM, with these boxes changed."""
    assert form.result.modal, form
    fields = [row["component"] for row in form.result.modal["components"]]
    values = {box["custom_id"]: box.get("value") or "" for box in fields}
    assert boxes.keys() <= values.keys()
    return Said(await person.user.submit_modal(form.result, values | boxes))


async def squares(tavern):
    """Where everyone in the scene stands, by name."""
    text = (await tavern.gm("map show")).text
    return dict(re.findall(r"^\w+, ([\w ]+): ([A-Z]+\d+)", text, re.MULTILINE))


async def items(tavern, name):
    return {item["name"]: item["count"] for item in (await tavern.sheet(name))["items"]}
