"""The choices that a group makes about how it plays."""

from bot.rules.model.vocabulary import Document


class HouseRules(Document):
    player_dice: bool = False
    plain_text: bool = False
    hotness: bool = False
    margin_beats_armor: bool = False
    standing_thread: bool = False
    full_cards: bool = False
