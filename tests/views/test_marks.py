"""Marks on a map's picture, and how it is framed."""

from bot.rules.model.maps import Layout
from bot.rules.model.squares import Square
from bot.ui.pictures.battle import frame
from bot.ui.pictures.battle.picture import draw
from bot.views.map_view import Mark, MarkKind
from tests.views.test_board import views_of


def plain():
    _, gms = views_of(Layout(width=60, height=40))
    return gms


def test_each_kind_of_mark_looks_different_and_is_in_the_alt_text():
    view = plain()
    drawn = [draw(view._replace(marks=[Mark(kind, Square(5, 4), "7")])) for kind in MarkKind]
    assert len({draw(view)[0], *(picture for picture, _ in drawn)}) == len(MarkKind) + 1
    assert all("7 at F5" in alt for _, alt in drawn)


def test_hundreds_of_marks_leave_room_in_the_alt_text_for_every_kind():
    kinds = list(MarkKind)
    marks = [Mark(kinds[n % len(kinds)], Square(n % 60, n // 60)) for n in range(600)]
    _, alt = draw(plain().whole()._replace(marks=marks))
    assert all(heading in alt for heading in ("Kael", "Traps", "Rooms"))


def test_the_frame_holds_its_focus_and_need_not_hold_the_tokens():
    room = [Square(40, 20), Square(58, 39)]
    around = frame.around(plain()._replace(focus=room))
    assert all(map(around.shows, room))
    assert not around.shows(Square(1, 2))
    assert frame.around(plain().whole())[:4] == (0, 0, 60, 40)
