"""A sheet's view is plain text, which its card escapes."""

from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet, Wound
from bot.rules.model.tables import stock_tables
from bot.ui.cards import sheets
from bot.views import sheet
from bot.views.reports import SheetReport


def ada(**fields):
    return Character.from_sheet(Sheet(name="Ada", **fields), 1, 7)


def test_a_view_is_as_the_character_was_when_it_was_made():
    character = ada()
    view = sheet.view(character, stock_tables())
    character.physical_trauma.append(Wound(level="severe"))
    assert view == sheet.view(ada(), stock_tables())
    assert view != sheet.view(character, stock_tables())


def test_the_card_escapes_what_a_player_wrote():
    view = sheet.view(ada(notes="*sly*"), stock_tables())
    card = sheets.card(SheetReport(1, view, []), plain_text=False)
    assert view.details["Notes"] == ["*sly*"]
    assert card.sections == [("Notes", [r"\*sly\*"])]
