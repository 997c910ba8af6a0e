import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.devices.buttons.debounce import Switch
from referee.devices.inputs import Press, Release


def heard(switch, *edges_ms, closed_first=True):
    """Edges alternate between closing and opening."""
    inputs = []
    for count, at_ms in enumerate(edges_ms):
        inputs += switch.edge((count % 2 == 0) == closed_first, at_ms / 1000)
    return inputs + switch.settle(edges_ms[-1] / 1000 + 1)


def test_a_bouncy_press_is_timed_by_its_first_edge():
    switch = Switch(1)
    assert heard(switch, 1000, 1002, 1003, 1007, 1008) == [Press(1, 1.0)]
    assert switch.bounce_ms == pytest.approx(8)


def test_letting_go_with_chatter_is_not_another_press():
    assert heard(Switch(1), 1000, 2000, 2003, 2005) == [Press(1, 1.0), Release(1, 2.005)]


def test_an_instant_tap_counts_and_so_does_the_next():
    switch = Switch(1)
    taps = [Press(1, 1.0), Release(1, 1.0), Press(1, 1.1), Release(1, 1.11)]
    assert heard(switch, 1000, 1000, 1100, 1110) == taps
    assert switch.bounce_ms == 0


def test_a_first_edge_that_the_kernel_mislabels_still_times_the_press():
    assert heard(Switch(1), 1000, 1002, closed_first=False) == [Press(1, 1.0)]


def test_chatter_that_arrives_after_the_release_was_told_is_still_chatter():
    switch = Switch(1)
    heard(switch, 1000, 2000)
    assert heard(switch, 2003, 2005) == []


def test_a_switch_found_closed_is_released_without_a_press():
    switch = Switch(1)
    switch.hold(0)
    assert heard(switch, 1000, 1001, 1002, closed_first=False) == [Release(1, 1.002)]


chatter = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=5)


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.tuples(st.integers(35, 900), chatter, st.integers(0, 900), chatter), min_size=1))
def test_every_slap_is_one_press_however_it_bounces(slaps):
    edges, starts, now = [], [], 0
    for rest, going_down, held, coming_up in slaps:
        starts.append(now + rest)
        for gap in [rest, *sum(going_down, ()), held, *sum(coming_up, ())]:
            now += gap
            edges.append(now)
    inputs = heard(Switch(1), *edges)
    assert inputs[::2] == [Press(1, at / 1000) for at in starts]
    assert [type(each) for each in inputs[1::2]] == [Release] * len(slaps)
