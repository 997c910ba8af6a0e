import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.devices.buttons.debounce import BUZZER_CONTACT, Switch
from referee.devices.inputs import Press, Release


def heard(switch, *edges_ms, closed_first=True):
    """Edges alternate between closing and opening."""
    inputs = []
    for count, at_ms in enumerate(edges_ms):
        inputs += switch.edge((count % 2 == 0) == closed_first, at_ms / 1000)
    later = edges_ms[-1] / 1000 + 1
    return inputs + switch.confirm(later) + switch.settle(later)


def test_a_bouncy_press_is_timed_by_its_first_edge():
    switch = Switch(1, BUZZER_CONTACT)
    assert heard(switch, 1000, 1002, 1003, 1007, 1008) == [Press(1, 1.0)]
    assert switch.bounce_ms == pytest.approx(8)


def test_letting_go_with_chatter_is_not_another_press():
    assert heard(Switch(1, BUZZER_CONTACT), 1000, 2000, 2003, 2005) == [
        Press(1, 1.0),
        Release(1, 2.005),
    ]


def test_an_instant_tap_over_usb_counts_and_so_does_the_next():
    switch = Switch(1)
    taps = [Press(1, 1.0), Release(1, 1.0), Press(1, 1.1), Release(1, 1.11)]
    assert heard(switch, 1000, 1000, 1100, 1110) == taps
    assert switch.bounce_ms == 0


def test_a_first_edge_that_the_kernel_mislabels_still_times_the_press():
    assert heard(Switch(1, BUZZER_CONTACT), 1000, 1002, closed_first=False) == [Press(1, 1.0)]


def test_chatter_that_arrives_after_the_release_was_told_is_still_chatter():
    switch = Switch(1, BUZZER_CONTACT)
    heard(switch, 1000, 2000)
    assert heard(switch, 2003, 2005) == []


def test_a_switch_found_closed_is_released_without_a_press():
    switch = Switch(1, BUZZER_CONTACT)
    switch.hold(0)
    assert heard(switch, 1000, 1001, 1002, closed_first=False) == [Release(1, 1.002)]


def spikes(start_ms, end_ms, every_ms):
    return [at + after for at in np.arange(start_ms, end_ms, every_ms) for after in (0, 0.02)]


@pytest.mark.parametrize("every_ms", [0.1, 1, 10, 20, 500])
def test_noise_presses_nothing_hurries_no_tap_and_holds_no_button_down(every_ms):
    switch = Switch(1, BUZZER_CONTACT)
    edges = [*spikes(0, 2000, every_ms), 2000, 2010, *spikes(2011, 6000, every_ms)]
    inputs = []
    for count, at_ms in enumerate(edges):
        inputs += switch.edge(count % 2 == 0, at_ms / 1000)
    assert inputs == [Press(1, 2.0), Release(1, 2.01)]
    assert switch.spikes > 5


def test_noise_does_not_let_go_of_a_button_that_is_held():
    edges = (1000, *spikes(1100, 4000, 7), 4000)
    assert heard(Switch(1, BUZZER_CONTACT), *edges) == [Press(1, 1.0), Release(1, 4.0)]


def test_a_first_touch_as_short_as_a_spike_still_times_a_press_on_a_quiet_lead():
    assert heard(Switch(1, BUZZER_CONTACT), 1000, 1000.02, 1009) == [Press(1, 1.0)]
    assert heard(Switch(1, BUZZER_CONTACT), 1000, 1000.02, 1020) == [Press(1, 1.02)]


chatter = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=5).filter(
    lambda bounces: sum(sum(bounces, ())) < 30
)


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.tuples(st.integers(60, 900), chatter, st.integers(1, 900), chatter), min_size=1))
def test_every_slap_is_one_press_however_it_bounces(slaps):
    edges, starts, now = [], [], 0
    for rest, going_down, held, coming_up in slaps:
        starts.append(now + rest)
        for gap in [rest, *sum(going_down, ()), held, *sum(coming_up, ())]:
            now += gap
            edges.append(now)
    inputs = heard(Switch(1, BUZZER_CONTACT), *edges)
    assert inputs[::2] == [Press(1, at / 1000) for at in starts]
    assert [type(each) for each in inputs[1::2]] == [Release] * len(slaps)
