"""What the buttons and lists do, by their labels."""

from bot.views.glossary import Terms

_LABELS = {
    # A turn
    "End turn | Next turn": "Passes play to whoever is next. Unspent AP are lost.",
    "My turn": "Opens your own controls, when several share a turn.",
    "Run turn | Run a held turn": "Opens the GM's private controls for the foes who are up.",
    "Play it": "Has the bot take the rest of the foes' turn, by their tactics.",
    "Play on": "Lets the foes go on with their turns, when they are waiting.",
    "Let it pass": "Turns down a chance to cut into a foe's turn.",
    "Act as": "Picks which of a group the controls are for.",
    "All attack": "Has each of a group attack the likeliest target.",
    "Act | Action | Other action | A family of actions": "Lists what you can do now, with costs.",
    "Move | Move here | To a square | A square": "Picks where to go. The pace is worked out.",
    "Cannot move": "Says what keeps you where you are.",
    "Go anyway": "Makes the move, though a foe may intercept it.",
    "Weapon": "Picks what your next attack is made with. Picking costs nothing.",
    "Target | Whom | Which | Aim at | Which horror | How bad": "Picks whom or what it is for.",
    "Do it | With details": "Takes the action as it is, or asks for a number or some words first.",
    "Maneuvers: ask | Maneuvers: strike": "Whether a foe's hit stops to ask for a maneuver.",
    "Pick a pace": "Sets how fast you run in this round of a chase.",
    "Next round": "Ends a chase's round, so that everyone moves.",
    "Again": "Makes the same roll once more.",
    "Roll a skill | Roll an attribute or a PRISM | A skill | An attribute or a PRISM": (
        "Picks what is to be tested."
    ),
    "Roll it anyway": "Makes a Roll Against Death that is not owed. It can kill.",
    "Details": "Shows you every die and modifier behind a card.",
    "Map | Look | Look at | Look closer": "Shows you the map, as far as you may see it.",
    "More": "Shows the choices that did not fit.",
    "Back": "Returns to the last choice.",
    # Mistakes
    "Undo | Undo it": "Takes back the last command. Once dice are rolled, that is for the GM.",
    "Redo": "Puts back what Undo took.",
    "Rewind | Rewind to before this | Rewind or void | Details, rewind or void": (
        "The GM takes back a command, and all that came after it."
    ),
    "Void | Void its wounds and conditions": "The GM takes back one command's harm, and no more.",
    "Force it": "The GM overrules the rule that was in the way.",
    "Fix it": "Opens the form again, with what you typed.",
    "Confirm | Save | Change | Reset | Remove | Delete": (
        "Does what the card describes. Until you press it, nothing changes."
    ),
    "Previously | Earlier | Later": "Tells the story so far, a page at a time.",
    "Log": "Lists the latest commands.",
    # Characters
    "Make a character | Make another character | Start as": (
        "Makes your character, from a ready-made hero or a blank sheet."
    ),
    "Portrait | Remove portrait": "A picture for a character's cards. /sheet portrait sets it.",
    "Handouts | Read a handout": "The texts and pictures that the GM has given you to keep.",
    "Choose another name": "Asks for a name that nobody has yet.",
    "Keep both | Overwrite": "Imports a sheet under a new name, or in place of the old one.",
    "Edit": "Opens a form with the sheet's name, ratings and notes.",
    "Add gear | Add an item | Something else": "Puts a weapon, armor or any item on a sheet.",
    "A whole kit | A weapon | Armor or a shield": "Adds one from the catalog, ready to use.",
    "Add a line | Last words": "Adds your own words to the story. Last words go on the memorial.",
    "Name what changed": "Gives a fracture its name, which stays on the sheet.",
    "Add a spell": "Records a spell on your sheet, so that you can cast it.",
    "Show sheet": "Shows you the whole sheet.",
    "Who is here": "Lists the characters that you know of.",
    "Take one": "Moves one of something from the party store to your sheet.",
    "Drop some load": "Sheds weight, so that you can move faster.",
    "Make it only a loan": "Lends the character until the scene ends, and does not give it away.",
    "Read": "Shows a private message that could not be sent to your DMs.",
    "Delete everything of mine": "Erases your characters and your data, for good.",
    # Scenes
    "Join | Join the scene": "Brings your character into the scene.",
    "Light or horror": "Opens a room's form, which has both at its foot.",
    "Play the adventure | Play again": "Starts a short adventure that needs no GM.",
    "Try again": "Goes back to when the party was last exploring, with everyone on their feet.",
    "Start a scene": "Opens a scene, in a thread of its own.",
    "First turn | Roll Initiative | Fight": "Starts the rounds.",
    "Resume": "Goes on with a scene that is paused.",
    "Show the scene | Show the chase": "Shows you who is where, and who is up.",
    "End scene": "Closes the scene, and sums it up. Wounds stay.",
    "Take the loot | Take theirs too": "Moves the beaten foes' things to the party store.",
    "Share it out | Share out evenly": "Divides things among the heroes. The store keeps the rest.",
    "Keep an NPC": "Saves someone whom the scene's end would clear away.",
    "Rest for | Heal one more | Keep one of these": "Changes a rest before the GM confirms it.",
    # Exploring
    "Explore | Start exploring": "Goes through the place with no turns, as a party.",
    "Go | Somewhere else": "Walks the party there. It stops at the first thing that matters.",
    "Go alone | Rejoin the party": "Moves only your character, or brings them back to the rest.",
    "Go for them": "Has the party close on the foes in sight, which may start a fight.",
    "Someone else": "Picks another of the party to do it.",
    # The GM
    "Reveal | Reveal outcome only": "Shows the table a secret card: all of it, or how it ended.",
    "Show to the players | Show an NPC": "Brings a hidden NPC out of hiding.",
    "Make it secret | Make it open": "Whether the table sees the card, or only the GM does.",
    "Bring them on": "Puts a staged encounter into play.",
    "Bring in | Move them here": "Adds characters to this scene.",
    "Add NPCs | Add foes": "Makes new NPCs, from a template or a line of stats.",
    "An ordinary person": "Makes an NPC with 0 in every rating, and no weapon.",
    "Lay a map | Which map": "Puts the scene on a ready-made or saved map.",
    "Who flees": "Picks the quarry of a chase.",
    "Place someone": "Sets where fighters stand.",
    "One foe more | One foe fewer": "Forecasts the same fight, with that change.",
    "Call a test": "Asks players to roll, with a button each.",
    "Face the horror": "Has those who saw it make their Horror Test.",
    "Worsen the wound": "Raises the last wound a level, as after a bad fall.",
    "Give each 2 torches": "Gives every hero here some light to carry.",
    "Keep as a site | Discard the unmet": "Keeps or drops the foes on a map whom nobody met.",
    "Sites | Whole site | Next room | Look at a room": "Shows the GM a site, or a room of it.",
    "Name, light | Lock or hide a door | Change, move or remove": "Edits a room of a site.",
    "Add a chest | Add a trap | Add stairs | Describe": "Puts that in a room of a site.",
    "Save as a house action": "Keeps what was improvised, so that it can be picked again.",
    "Delete both | Delete them all": "Deletes it, and the house rules that depend on it.",
    "Download": "Sends you a file of it.",
    "Show it | Show the list again": "Shows you that afresh, as it is now.",
    "Settings": "Shows who the GMs are, and which options are on.",
}


def _term(labels: str, meaning: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    names = tuple(labels.split(" | "))
    return names, (meaning, f"Also shown as: {' · '.join(names[1:])}") if names[1:] else (meaning,)


TERMS: Terms = dict(_term(labels, meaning) for labels, meaning in _LABELS.items())
