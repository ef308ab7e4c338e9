"""The lines that a site's plan gives its people, and the ending that it gives the party."""

from bot.rules.core import belongings, contests, prepared, states
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.belongings import Party
from bot.rules.model.character import PARTY, Character, Scene
from bot.rules.model.dice import Term
from bot.rules.model.events import Entered, Said
from bot.rules.model.sites import Stairs, Topic
from bot.text.refusal import Refusal

_FIRST_WORDS = 0


def greet(play: Play, scene: Scene) -> None:
    """Whoever has come into sight says what they have to say first."""
    progress = prepared.progress_of(scene)
    for npc in filter(None, map(play.find, progress.roles)):
        role = prepared.role_of(play, npc)
        if not (role and role.says) or npc.offstage or npc.down:
            continue
        if (role.at, _FIRST_WORDS) not in progress.spoken:
            progress.spoken.append((role.at, _FIRST_WORDS))
            play.begin(str(npc), npc)
            play.emit(Said(who=str(npc), text=role.says))


def open_topics(play: Play, scene: Scene, npc: Character) -> dict[int, Topic]:
    """Those that have not been raised, by number."""
    role = prepared.role_of(play, npc)
    if not role or npc.beaten or npc.offstage:
        return {}
    spoken = prepared.progress_of(scene).spoken
    return {n: topic for n, topic in enumerate(role.topics, 1) if (role.at, n) not in spoken}


def ask(play: Play, scene: Scene, hero: Character, npc: Character | None, number: int) -> None:
    """Each topic is raised once, whoever asks and however it goes."""
    role = prepared.role_of(play, npc) if npc else None
    if not (npc and role and (topic := open_topics(play, scene, npc).get(number))):
        raise Refusal("That has been asked already, or they are no longer here.")
    prepared.progress_of(scene).spoken.append((role.at, number))
    play.begin(str(hero), hero)
    play.emit(Said(who=str(hero), text=topic.ask))
    is_won_over = topic.tn is None or _persuades(play, hero, topic.tn)
    play.begin(str(npc), npc)
    play.emit(Said(who=str(npc), text=topic.answer if is_won_over else topic.otherwise))
    if is_won_over and topic.joins:
        npc.side = PARTY
        play.note(f"{npc} comes along.")
    if is_won_over and topic.yields:
        for member in (x for x in play.fighters(scene) if x.team == npc.team and not x.down):
            states.gain(play, member, c.SURRENDERED)


def _persuades(play: Play, hero: Character, tn: int) -> bool:
    pool = play.tables.stats.complete(("social_skills",))
    return contests.make(play, contests.gather(play, hero, pool, [Term("to persuade", tn)])).passed


def tell_the_ending(play: Play, scene: Scene, stairs: Stairs) -> bool:
    """Returns whether any fits. What it needs is handed over."""
    party = (member for member in play.fighters(scene) if member.is_of_the_party)
    holders: list[Party | Character] = [play.party, *party]
    for ending in stairs.endings:
        if ending.needs:
            holder = next((x for x in holders if belongings.find(x, ending.needs)), None)
            if not holder:
                continue
            belongings.take(holder, ending.needs, 1)
        play.emit(Entered(place=stairs.name, text=ending.text, is_the_end=True))
        return True
    return False
