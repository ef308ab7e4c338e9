"""The words of dice, sheets, turns and places."""

from bot.views.glossary import Terms

_DICE: Terms = {
    ("Test", "How to roll", "Roll", "d12", "Dice", "Total", "Success", "Failure"): (
        "Roll a d12, the twelve-sided die, and add a PRISM and a skill or an attribute.",
        "A total that reaches the TN is a success. Anything less is a failure.",
    ),
    ("Opposed test", "Ties", "Ties resist"): (
        "Both sides roll, and the defender's total is the TN.",
        "A tie goes to the attacker, except where the card adds 1 for “ties resist”.",
    ),
    ("Target Number", "TN", "Base"): (
        "The total that a test must reach. Lower is easier.",
        "It starts at a base of 4, or at an opponent's total. Pain, Distress and circumstances "
        "move it.",
    ),
    ("Margin",): (
        "How far a total beats its TN.",
        "On a hit, each point raises the wound one level. On a defense, each point lowers it.",
    ),
    ("Advantage", "Disadvantage", "Bonus"): (
        "Advantage lowers the TN, and Disadvantage raises it. Neither adds a die.",
        "A bonus is added to the total instead. Any roll takes all three as options.",
    ),
    ("Epic Failure", "Natural 1", "Fumble"): (
        "A fumble: a first die of 1 fails the test, whatever the total. †",
        "After a fall, the GM may make the wound worse.",
    ),
    ("Exploding die", "Exploding 12", "Explodes"): (
        "A 12 on a test explodes: it is rolled again and added, as often as it comes up. †",
    ),
    ("Stand-in", "†", "Dagger mark"): (
        "A † marks a stand-in: a number that the bot made up, because the two chapters that it "
        "follows use it without printing it.",
        "Play works as it is. A GM who has the whole book can replace any of them with /tables.",
    ),
    ("Odds", "Forecast"): (
        "/odds works out the exact chances of one roll, and rolls nothing.",
        "A forecast is the GM's: it plays a whole fight many times, and counts how it ends.",
    ),
}

_SHEETS: Terms = {
    ("PRISM", "PRISMs"): (
        "One of five broad talents: Physical Performance, Mental Performance, Reflexes, "
        "Influence & Allure, and Spirituality.",
        "Most tests add one of them to the die, together with a skill or an attribute.",
    ),
    ("Attribute",): ("A narrower trait of body or will, such as Strength. 0 is ordinary.",),
    ("Skill",): ("Something learned, such as Archery. It is rolled together with a PRISM.",),
    ("Sheet", "Character", "Hero"): (
        "A sheet holds all about one character: ratings, gear and wounds. A hero is a player's.",
    ),
    ("Closed sheet", "Open sheet"): (
        "An NPC's sheet is closed: players see how hurt it looks, and none of its numbers.",
        "The GM can make it an open sheet, with /npc set.",
    ),
    ("GM", "Game Master"): (
        "The Game Master, who runs the world and its foes, and can overrule the bot.",
        "A button marked (GM) is theirs to press.",
    ),
    ("NPC", "Foe", "Template"): (
        "An NPC is anyone who is not a player's character, friend or foe.",
        "A template is a saved sheet, from which the GM makes as many as are needed.",
    ),
    ("Party", "Side", "Enemies", "Group", "Bystander", "Leader"): (
        "The party is the players' side. Their enemies are those on any other.",
        "A bystander is on no side, and takes no turns. A group shares one turn.",
        "When a leader falls, the GM is offered a Morale Test for the rest.",
    ),
    ("Party store", "Store", "Loot", "Item"): (
        "The store holds the items that the party shares, such as loot from beaten foes.",
        "/party lists it, and /give hands things out.",
    ),
    ("Favor", "Intervention"): (
        "Points of Favor are burned to Pray, one to three, for a smaller or larger intervention.",
    ),
    ("TAB",): (
        "A bonus from another chapter. Enter it on the sheet, and it helps resist a Battle Cry.",
    ),
    ("Terror Level", "Terror"): (
        "How fearsome and seasoned a foe is. It guides the GM. The bot adds it to no roll.",
    ),
    ("Hotness Bonus",): ("An optional rule: up to 4 off the TN of a social test, for allure.",),
    ("Spell", "Power", "Drain", "Cast"): (
        "A spell of Power 0 takes 2 AP to cast, at TN 6. Power 1 to 3 takes 4 AP, at TN 8 to 12.",
        "Its Drain is Mental Trauma that the caster takes, whether or not it works.",
    ),
    ("Size", "Small", "Large", "Huge"): (
        "Small and human sizes fill one square, large fills 2 by 2, and huge 3 by 3. †",
        "Nobody can hold, push or throw a creature that is two sizes larger. †",
    ),
    ("Body", "Four-legged", "Serpent", "Winged", "Formless"): (
        "A four-legged, serpent, winged or formless body has other Hit Locations, and no hands.",
    ),
    ("Incorporeal entities", "Incorporeal", "Ghosts"): (
        "One with no body has no Physical track, and makes no R.A.D.",
        "Ordinary blows and holds do nothing to it. Magic and holy effects deal it Mental Trauma.",
        "When its last Mental box fills, it is Dispersed.",
    ),
}

_TURNS: Terms = {
    ("Scene", "Action Scene", "Gathering", "Talk", "Paused", "Tracker"): (
        "A stretch of play in one thread. Its tracker lists who is there, and how they are.",
        "While it is gathering, or is talk, there are no turns. While it is paused, all waits.",
    ),
    ("Recap",): ("The story so far, as you could know it. /recap tells it.",),
    ("Round", "Turn", "Up", "Turn card"): (
        "In a round everyone gets one turn, in the order of Initiative.",
        "Whoever is up acts now. The turn card holds their controls, and what they have done.",
    ),
    ("Action Points", "AP", "Cost", "Free"): (
        "Time to act in a turn: 5 + effective Speed, and never under 1.",
        "Most actions cost 1, 2 or 4 AP. Walking and Double-Time are free.",
        "What is not spent is lost when the turn ends.",
    ),
    ("Initiative", "Init"): (
        "The order of turns, highest first. Pain and Distress cut it at once.",
        "It is rolled once for a scene, as a d12 + Reflexes. †",
    ),
    ("Maneuver", "Manoeuvre"): (
        "What you may turn a melee hit into, in place of a plain wound: Disarm, Trip, Push Back, "
        "Feint, Insult or, bare-handed, Tackle.",
        "You choose after the roll, and it costs no more AP. Most need a margin of 1 or 2.",
    ),
    ("Hit", "Miss", "Melee", "Ranged"): (
        "An attack that reaches its TN is a hit. Anything less is a miss.",
        "Melee is hand to hand, against the target's defense. A ranged attack is a shot or a "
        "throw, against TN 4 and whatever is in the way.",
    ),
    ("Defense", "Defense Roll", "Defense Test", "Undefended"): (
        "The roll that a target makes against a blow. The bot rolls it, and it costs no AP.",
        "In melee it sets the attacker's TN. Against a missile it takes levels off the wound.",
        "Someone who is undefended is hit at TN 4. †",
    ),
    ("Control Test", "Hold"): (
        "The opposed test of wrestling, by which a hold is taken, tightened or broken.",
    ),
    ("Interception", "Intercepting", "Intercept", "Standing order"): (
        "Once a round, a fighter may attack, block, trip or grab a foe who enters, crosses or "
        "leaves their reach. It costs no AP.",
        "The standing order on their sheet says which. A successful Withdraw prevents it.",
    ),
    ("Reach",): ("How far a melee weapon strikes: for most, the next square, diagonals too.",),
    ("Pace", "Stationary", "Stand still"): (
        "How fast you move this round: stand still, Walk, Double-Time or Sprint.",
        "Walk and Double-Time cost no AP. The faster you go, the harder your shots and spells.",
    ),
    ("Hands", "In hand", "Stowed", "Slung"): (
        "Each hand holds one thing. A stowed weapon or a slung shield is carried, but not in hand.",
        "Attacking with a stowed weapon draws it, for 1 AP more.",
    ),
    ("Loaded", "Nocked", "Ammunition"): (
        "A bow must be nocked, and a crossbow loaded, before each shot.",
        "Ammunition is used up only if the sheet counts it.",
    ),
    ("Tiny Target", "Armor gap", "Uncovered part"): (
        "Something smaller than a Hit Location, such as an eye, an armor gap or an uncovered part.",
        "It takes an Aim first, and the TN is at least 12.",
    ),
    ("Lethal Opening",): (
        "A chance to kill outright, such as a target who is unaware. A failure wastes it.",
    ),
    ("Condition",): (
        "A passing state, such as Prone or Hidden, that changes what someone can do.",
        "The bot applies it and ends it. Look one up by name, or look up Conditions for them all.",
    ),
    ("Morale", "Morale Test", "Wavers"): (
        "A test of Discipline when a fight turns bad. Whoever fails wavers, and may run or yield.",
    ),
    ("Tactic", "Auto"): (
        "A tactic is how a foe fights when the bot plays it. On auto, foes take their own turns.",
    ),
    ("House action", "House"): ("An action or a condition that this campaign's GM has added.",),
}

_PLACES: Terms = {
    ("Square", "Yard", "yd", "ft", "Positions"): (
        "Positions are on a grid. A square is 5 feet (ft) across, and a yard (yd) is 3 feet.",
    ),
    ("Chase", "Quarry", "Pursuer", "Gap", "Contact"): (
        "In a chase the quarry flees, and each pursuer is a gap of some yards behind.",
        "All pick a pace, and move at once. At a gap of 0 there is contact, and a chance to grab.",
    ),
    ("Site", "Exploring", "Room"): (
        "A site is a map that remembers: its doors, traps, loot and foes are there next time.",
        "While exploring there are no turns or AP. The party goes from room to room by taps.",
    ),
    ("Fog", "Out of sight"): (
        "Fog covers what the party has not seen. A known foe who steps into it is out of sight.",
    ),
    ("Darkness", "Dark", "Dim", "Torchlight", "Torch", "Lantern"): (
        "A torch or a lantern lights 20 ft, and 20 more are dim. Dim light hinders a shot. †",
        "In the dark only the next square is made out. Torchlight shows you to others too. †",
    ),
    ("Trap", "Hazard", "Lock", "Locked", "Secret door"): (
        "A trap or a hazard harms whoever walks into it. Search finds a trap or a secret door.",
        "Make Trap Safe disarms one. What is locked takes Pick Lock or Force Lock.",
    ),
    ("Barrier",): ("A gate, a wall or the like. Sabotage marks its boxes, and it falls at ten.",),
    ("Encounter", "Staged"): ("Foes that the GM has staged for later. Nobody sees them yet.",),
}

TERMS = _DICE | _SHEETS | _TURNS | _PLACES
