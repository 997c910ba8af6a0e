"""Rows of cards that a family lays out to be learnt."""

import pytest

from referee.sight.messages import ROWS, ShowRow
from referee.sight.reader.pictures import Frame
from referee.sight.reader.rows import row_on
from tests.sight.drawn import drawn_pack
from tests.sight.filmed_game import jpeg
from tests.sight.studio import Conditions, Studio


@pytest.mark.parametrize("gap", [72, 70])
def test_a_close_row_that_is_left_on_the_table_is_not_learnt_as_the_crazy_farm_card(gap):
    def picture(*places):
        cards = [studio.card(pack.learnt[name], place, 2) for name, place in places]
        return Frame.of_jpeg(0, jpeg(studio.picture(studio.laid(cards)))).whole

    studio, pack = Studio(Conditions(size=(1280, 720)), 400), drawn_pack(400)
    table, row = picture(), [(name, (gap * (n - 3), 0)) for n, name in enumerate(ROWS[6])]
    last = row_on(table, picture(*row), ShowRow(())).cards
    assert len(last) == 7

    asking = ShowRow((last,) * 7)
    assert [row_on(table, picture(*row), asking).cards for _ in range(3)] == [()] * 3
    [crazy] = row_on(table, picture(*row, ("crazy", (0, 140))), asking).cards
    assert min(down for _, down in crazy.outline) > max(down for _, down in last[3].outline)
