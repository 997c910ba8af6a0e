"""Showing the box a deck. The real reader looks at drawn rows of cards."""

from functools import cache

import pytest

from referee.devices.status import Device, DeviceStatus
from referee.sight import deck_file
from referee.sight.messages import ROWS, Row, ShownCard, Snapshot
from referee.sight.reader.rows import row_on
from tests.app.bench import BARN, MENU, OOPS
from tests.sight import scenes

A, B = (list(row) for row in ROWS[:2])


@cache
def empty_table():
    return scenes.picture()


@pytest.fixture
def table(bench, tmp_path):
    (tmp_path / "settings.toml").write_text('[devices]\ncamera = "Acme"\n')
    table = bench()
    for label in ("Settings", "Camera", "Show me your cards"):
        table.choose(label)
    table.send(DeviceStatus(Device.CAMERA, True), Snapshot(b"live"))
    table.press(BARN)
    return table


def show(table, *sprites):
    table.hears()
    table.send(row_on(empty_table(), scenes.picture(sprites), table.parts.sight.task))
    table.wait(3)
    return table.hears()


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ([*B[:3], None, *B[4:]], "Number 4 is missing."),
        ([*B[:4], "5a", *B[5:]], "Look at the card in place 5. I have seen that card before."),
        ([B[0], B[2], B[1], *B[3:]], "Look at the card in place 2. It looks like another number."),
        ([*B[:5], None, None], "I can't see all seven."),
    ],
)
def test_a_mistake_in_a_row_is_pointed_out_and_the_row_can_be_shown_again(table, names, said):
    show(table, *scenes.row(A, down=-120))
    assert said in show(table, *scenes.row(names))
    assert table.view.title == "Row 2 of 9"
    show(table, *scenes.row(B))
    assert table.view.title == "Row 3 of 9"


def test_the_family_can_overrule_it_and_can_go_back_a_row(table):
    show(table, *scenes.row(A))
    show(table, *scenes.row([B[1], B[0], *B[2:]]))
    assert [slot.is_right for slot in table.view.slots[:3]] == [False, False, None]
    table.press(BARN, OOPS)
    show(table, *scenes.row(B))  # it still lies there, so it is not taken again at once
    assert table.view.title == "Row 2 of 9"
    table.press(BARN)
    assert table.view.title == "Row 3 of 9"


def test_earlier_rows_may_stay_on_the_table_and_a_hand_is_waited_for(table):
    first = scenes.row(A, down=-120)
    show(table, *first)
    assert show(table, *first, *scenes.row(B), scenes.hand((0, 150))) == ""
    assert "Now another pattern" in show(table, *first, *scenes.row(B))


def test_a_row_that_is_laid_from_the_other_side_of_the_table_is_turned_round(table):
    show(table, *scenes.row(A))
    show(table, *scenes.row(B[::-1]))
    lefts = [[card.outline[0][0] for card in row] for row in table.parts.sight.task.earlier]
    assert (lefts[0], lefts[1]) == (sorted(lefts[0]), sorted(lefts[1], reverse=True))
    table.press(MENU)
    assert table.parts.sight.task.earlier[0][0].outline[0][0] == max(lefts[0])


def test_the_deck_is_kept_only_once_it_is_whole(table):
    for number, names in enumerate(ROWS):
        assert not table.paths.deck.exists()
        table.send(Row(number, tuple(ShownCard(name.encode(), (), 0.05) for name in names)))
    assert all(
        jpeg == name.encode() for name, jpeg in deck_file.read(table.paths.deck).faces.items()
    )
    assert (table.view.title, table.parts.sight.task) == ("Camera", None)
