import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.table import ANIMALS, Table


def test_the_first_press_wins_against_the_other_of_two():
    table = Table("Lily", "Noah")
    table.buzz("Noah", at=1000)
    assert table.rulings == [("win", "Noah", "Lily")]
    assert table.latest.verdict.margin_ms is None


@pytest.mark.parametrize(("second", "kind"), [(1040.1, "tie"), (1040.2, "win")])
def test_the_tie_window_includes_its_edge(second, kind):
    table = Table("Lily", "Noah")
    table.buzz("Noah", at=1000.1)
    table.buzz("Lily", at=second)
    assert table.latest.kind == kind


def test_three_level_players_pass_their_piles_clockwise():
    table = Table("Lily", "Noah", "Mia")
    for name, at in [("Mia", 1000), ("Lily", 1010), ("Noah", 1030)]:
        table.buzz(name, at)
    assert table.latest.moves == (("Lily", "Noah"), ("Noah", "Mia"), ("Mia", "Lily"))


def test_a_masher_cannot_win_until_they_stop_for_half_a_second():
    table = Table("Lily", "Noah")
    for at in range(1000, 9000, 400):
        table.buzz("Noah", at)
    assert len(table.rulings) == 1
    table.buzz("Noah", at=8600 + 500)
    assert len(table.rulings) == 2


def test_a_slow_childs_press_is_a_late_answer_and_not_a_fresh_win():
    table = Table("Lily", "Noah", "Mia")
    table.buzz("Noah", at=1000)
    assert table.rulings == [("win", "Noah", None)]
    table.buzz("Lily", at=3499)
    assert table.rulings == [("win", "Noah", "Lily")]


def test_an_answered_duel_closes_sooner():
    table = Table("Lily", "Noah", "Mia")
    table.buzz("Noah", at=1000)
    table.buzz("Lily", at=1200)
    table.buzz("Mia", at=2700)
    assert table.rulings == [("win", "Noah", "Lily"), ("win", "Mia", None)]


def test_a_head_start_lets_the_later_press_win_and_the_box_waits_for_it():
    table = Table("Lily", "Noah", head_starts={"Lily": 300})
    table.buzz("Noah", at=1000)
    assert table.latest.certain_at == 1340
    table.buzz("Lily", at=1200)
    assert table.rulings == [("win", "Lily", "Noah")]
    assert (table.latest.verdict.margin_ms, table.latest.certain_at) == (100, 1200)


@pytest.mark.parametrize(("shouted_at", "loser"), [(500, "Mia"), (499, None)])
def test_a_shout_just_before_the_press_names_the_opponent(shouted_at, loser):
    table = Table("Lily", "Noah", "Mia")
    table.shout("pig", at=shouted_at)
    table.buzz("Noah", at=1000)
    assert table.rulings == [("win", "Noah", loser)]


@pytest.mark.parametrize(
    ("by", "unsure", "kind"),
    [("Noah", False, "wrong_sound"), ("Noah", True, "win"), (None, False, "win")],
)
def test_only_a_sure_shout_in_the_winners_own_voice_costs_them_the_duel(by, unsure, kind):
    table = Table("Lily", "Noah")
    table.buzz("Noah", at=1000)
    table.shout("frog", at=1050, by=by, unsure=unsure)
    assert table.latest.kind == kind


def test_an_expert_loser_turns_over_only_once_it_is_known_who_lost():
    table = Table("Lily", "Noah", "Mia", expert=True)
    table.buzz("Noah")
    assert table.result["animals"]["Mia"] == "pig"
    table.event("settle", loser="Mia")
    assert table.result["animals"]["Mia"] == "sheep"
    assert not table.latest.verdict.disputed


def test_a_new_tie_window_holds_from_the_next_duel():
    table = Table("Lily", "Noah")
    table.event("set", at=0, tie_ms=100)
    table.buzz("Noah", at=1000)
    table.buzz("Lily", at=1090)
    assert table.latest.kind == "tie"


NAMES = list(ANIMALS)
presses = st.lists(
    st.tuples(st.sampled_from(NAMES), st.integers(0, 900).map(lambda tens: tens * 10)),
    max_size=25,
)


def judged(seating, arrivals):
    table = Table(*seating, head_starts={"Lily": 200}, expert=True)
    for name, at in arrivals:
        table.buzz(name, at)
    rulings = [{**each, "players": set(each["players"])} for each in table.result["rulings"]]
    return rulings, table.result["animals"]


@given(presses, st.data())
def test_the_order_of_arrival_never_changes_a_ruling(pressed, data):
    assert judged(NAMES, data.draw(st.permutations(pressed))) == judged(NAMES, pressed)


@given(presses, st.permutations(NAMES))
def test_a_seat_never_changes_a_ruling(pressed, seating):
    assert judged(seating, pressed) == judged(NAMES, pressed)


def test_a_press_that_arrives_a_hundred_events_late_still_takes_its_place():
    table = Table("Lily", "Noah")
    for duel in range(1, 101):
        table.buzz("Noah", at=duel * 5000)
    table.buzz("Lily", at=4900)
    assert table.rulings == [("win", "Lily", "Noah")] + [("win", "Noah", "Lily")] * 99
