"""The button for each command that a refusal may advise."""

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender, Who
from bot.rules.model.vocabulary import Pace, RadTable
from bot.store.offer import Offer, Tone
from bot.usecases.asking import box, form
from bot.usecases.battle_map import ShowMap
from bot.usecases.belongings import SetItem, ShowParty
from bot.usecases.chase import DeclarePace, DropLoad, ShowChase
from bot.usecases.gm_menus import Errand, FillIn
from bot.usecases.log import ShowLog
from bot.usecases.move import Place
from bot.usecases.newcomer import MakeCharacter
from bot.usecases.npc import AddNpcs
from bot.usecases.outfitting import OpenGear
from bot.usecases.rad import RollOwed
from bot.usecases.rest import Rest
from bot.usecases.rules import LookUp
from bot.usecases.scene import JoinScene, SetScene, ShowScene, StartScene
from bot.usecases.scene_end import EndScene
from bot.usecases.scene_next import NextTurn
from bot.usecases.setup import Setup
from bot.usecases.sheet import ListSheets, ShowSheet
from bot.usecases.sheet_gear import DefineSpell
from bot.usecases.sites.panels import ShowSite
from bot.views.reports import Page


class PickPace(Reading):
    sender = Sender.PLAYER

    character: Who = ""

    async def run(self, ctx: Context) -> Post:
        paces = {pace.title(): DeclarePace(pace=pace, character=self.character) for pace in Pace}
        offers = (Offer.of(label, pace, group="pace") for label, pace in paces.items())
        return reply(Page("Pick a pace", ["Everyone moves when the round ends."]), *offers)


def _errand(errand: Errand) -> Offer:
    return Offer.of(errand.value, FillIn(errand=errand))


BUTTONS = {
    "/sheet create": Offer.of("Make a character", MakeCharacter(), Tone.PRIMARY),
    "/sheet show": Offer.of("Show sheet", ShowSheet()),
    "/sheet list": Offer.of("Who is here", ListSheets()),
    "/npc list": Offer.of("Who is here", ListSheets()),
    "/sheet equip": Offer.of("Add gear", OpenGear()),
    "/sheet item": form(
        "Add an item…", SetItem, box("name", "Item", "Torch"), box("count", "How many", "2")
    ),
    "/sheet spell": form(
        "Add a spell…",
        DefineSpell,
        box("name", "Spell", "Firebolt"),
        box("power", "Its Power, from 0 to 3", "0"),
        box("level", "The harm that it does, if any", "Moderate"),
        box("heals", "The wound that it heals, if any", "Minor"),
        box("drain", "Its Drain, if any", "Shaken"),
    ),
    "/party": Offer.of("Party store", ShowParty()),
    "/npc add": form(
        "Add NPCs…",
        AddNpcs,
        box("name", "Name", "Goblin"),
        box("count", "How many", "3"),
        box("stats", "Stats, for someone new", "ppp 1, armed combat 1, club"),
    ),
    "/scene start": Offer.of("Start a scene", StartScene(), Tone.PRIMARY),
    "/scene join": Offer.of("Join the scene", JoinScene(), Tone.PRIMARY),
    "/scene add": _errand(Errand.BRING_IN),
    "/scene resume": Offer.of("Resume", SetScene(paused=False), Tone.PRIMARY),
    "/scene next": Offer.of("Next turn", NextTurn()),
    "/scene show": Offer.of("Show the scene", ShowScene()),
    "/scene end": Offer.of("End scene", EndScene(), Tone.DANGER),
    "/scene place": form(
        "Place someone…",
        Place,
        box("target", "Whom", "enemies"),
        box("yards", "How many yards away", "20"),
        box("at", "Or where: a square, or beside whom", "C3"),
    ),
    "/npc set hidden:False": _errand(Errand.SHOW),
    "/map show": Offer.of("Map", ShowMap()),
    "/map start": _errand(Errand.MAP),
    "/site show": Offer.of("Sites", ShowSite()),
    "/chase start": _errand(Errand.CHASE),
    "/chase pace": Offer.of("Pick a pace", PickPace(), Tone.PRIMARY),
    "/chase show": Offer.of("Show the chase", ShowChase()),
    "/chase drop": form("Drop some load…", DropLoad, box("pounds", "How many pounds", "20")),
    **{
        f"{table.label}: use /rad": Offer.of(table.label, RollOwed(table=table), Tone.DANGER)
        for table in RadTable
    },
    "/rest": Offer.of("Rest", Rest()),
    "/log": Offer.of("Log", ShowLog()),
    "/setup": Offer.of("Settings", Setup()),
    **{
        f"/rules topic:{topic}": Offer.of(topic.capitalize(), LookUp(topic=topic))
        for topic in ("actions", "conditions", "situations", "stats", "weapons")
    },
}
"""By the words in which a refusal names the command."""
