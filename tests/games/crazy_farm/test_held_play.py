"""While the table deals, argues, counts or pauses, no press or shout is a claim."""

from random import Random

import pytest

from referee.games.crazy_farm.views import Oops, Play
from referee.hearing.messages import HearShouts
from referee.rules.animals import Animal
from referee.ui.views import Result, Seats
from tests.app.bench import BARN, MENU, OOPS
from tests.games.crazy_farm.test_duels import EXPERTS

FIVE = "Lily:chick,Noah:cow,Mia:pig,Tom:duck,Dad:cat"
LILY_BEAT_NOAH = [("win", "Lily", "Noah")]
either_timing = pytest.mark.parametrize("timing", ["buzzers", "shouts"])


def claim(table, seat, then=0.7):
    if table.box.in_play.state.timing == "shouts":
        table.wait(0.4)
        table.shout(None, by=seat, ago=0.4)
        table.wait(then)
    else:
        table.press(seat, then=then)


def after_a_duel(bench, timing):
    table = bench(FIVE, timing=timing)
    claim(table, 1, then=0.1)
    claim(table, 2, then=6)
    assert table.rulings == LILY_BEAT_NOAH
    return table


@either_timing
def test_a_loser_who_protests_in_oops_wins_no_new_duel(bench, timing):
    table = after_a_duel(bench, timing)
    table.press(OOPS)
    claim(table, 2, then=3)
    assert (type(table.view), table.rulings) == (Oops, LILY_BEAT_NOAH)


@pytest.mark.parametrize("before_s", [0.2, 3])
def test_a_child_who_buzzes_in_oops_does_not_change_what_a_parent_chooses(bench, before_s):
    table = after_a_duel(bench, "buzzers")
    table.press(OOPS, MENU)
    table.press(4, 2, then=before_s)
    table.press(BARN)
    assert table.rulings == [("wrong_sound", "Noah", "Lily")]


def test_barn_still_chooses_in_oops_after_a_long_argument(bench):
    table = after_a_duel(bench, "buzzers")
    table.press(OOPS, then=13)
    table.press(BARN, BARN)
    assert (table.rulings, table.view.tokens) == ([], 0)


def test_after_a_long_argument_over_the_result_barn_takes_the_win_back(bench):
    table = after_a_duel(bench, "buzzers")
    table.goes_out(3)
    table.press(OOPS, then=13)
    table.press(BARN)
    assert (table.record().game.state.winners, len(table.box.archive.names())) == ((), 1)


@either_timing
def test_a_laugh_or_a_fidget_while_dealing_starts_nothing(bench, timing):
    table = after_a_duel(bench, timing)
    table.goes_out(1)
    table.press(BARN)
    assert table.hears().endswith("Deal 10 cards each. Press the barn when you are ready.")
    claim(table, 5, then=5)
    table.press(BARN, then=0.2)
    table.shout("cat", by=5, ago=0.4)  # begun before the barn was pressed
    claim(table, 3, then=0.2)
    claim(table, 4, then=4)
    assert (table.record().setup.first, table.rulings) == ("Mia", [])


def test_barn_twice_four_seconds_apart_is_one_token_and_then_ready(bench):
    table = bench(FIVE)
    table.press(BARN, then=4)
    assert (table.view.tokens, table.screen.held, table.lights) == (1, True, {1, 2, 3, 4, 5})
    table.hears()
    table.press(BARN, then=4)
    assert (table.view.tokens, table.screen.held, table.lights) == (1, False, set())
    assert table.hears().endswith("The player to the left of the dealer flips.")


def test_a_token_turned_by_mistake_is_taken_back_with_two_presses(bench):
    table = after_a_duel(bench, "buzzers")
    table.press(BARN, OOPS, BARN)
    assert (table.view.tokens, table.screen.held, table.rulings) == (0, False, LILY_BEAT_NOAH)


def test_a_correction_during_the_redeal_leaves_play_held(bench):
    table = after_a_duel(bench, "buzzers")
    table.press(BARN, OOPS, MENU, BARN)
    assert (table.rulings[0][0], table.screen.held) == ("wrong_sound", True)


@pytest.mark.parametrize("after_s", [2.2, 10])
@either_timing
def test_an_expert_who_lost_answers_with_their_buzzer(bench, timing, after_s):
    table = bench(EXPERTS, expert=True, timing=timing)
    claim(table, 1, then=after_s)
    assert table.hears().endswith("Who lost? Press your buzzer.")
    table.press(3, 3, then=0.3)
    table.wait(5)
    assert (table.rulings, table.faces[2].picture) == ([("win", "Lily", "Mia")], "sheep")


def test_experts_who_leave_who_lost_unanswered_can_duel_on(bench):
    table = bench(EXPERTS, expert=True)
    table.duel(1)
    table.duel(3, 2, gap_ms=150)
    assert table.rulings == [("win", "Lily", None), ("win", "Mia", "Noah")]
    assert table.result["rulings"][1]["margin_ms"] == 150


def test_a_stray_buzz_while_everyone_counts_wins_nothing(bench):
    table = bench(FIVE)
    for _ in range(3):
        table.token()
    table.press(5, then=60)
    assert (type(table.view), table.result["winners"]) == (Seats, [])
    table.press(5, 2, BARN)
    assert (type(table.view), table.result["winners"]) == (Result, ["Noah"])


@pytest.mark.parametrize(
    ("label", "rulings"),
    [("That was nothing", []), ("Wrong sound", [("wrong_sound", "Noah", "Lily")])],
)
def test_a_shout_begun_just_before_a_correction_does_not_steal_it(bench, label, rulings):
    table = after_a_duel(bench, "shouts")
    table.press(OOPS, *[MENU] * 2 * (label == "Wrong sound"))
    table.press(BARN, then=0.1)
    table.shout("chick", by="Noah", ago=0.5)
    table.wait(3)
    assert table.rulings == rulings


def test_a_shout_begun_before_oops_and_recognised_in_it_is_not_the_duel_corrected(bench):
    table = after_a_duel(bench, "shouts")
    table.press(OOPS, then=0.1)
    table.shout("chick", by="Noah", ago=0.5)
    table.press(BARN)
    assert table.rulings == []


def test_a_pause_reminds_the_table_less_and_less_often_and_never_ends_by_itself(bench):
    table = bench(FIVE)
    table.press(MENU)
    table.hears()
    reminders = []
    for seconds in (30, 570, 600):
        table.wait(seconds)
        reminders.append(table.hears().count("The game is waiting."))
    assert (reminders, table.screen.held) == ([1, 3, 1], True)
    table.press(BARN)
    assert (table.hears(), table.view.tokens) == ("Play on!", 0)
    table.duel(1, 2)
    assert table.rulings == LILY_BEAT_NOAH


def test_the_table_switches_between_shouts_and_buzzers_for_good(bench):
    table = after_a_duel(bench, "shouts")
    table.press(MENU)
    table.choose("Play with buzzers")
    table = table.unplug()
    table.shout("cow", by="Mia", ago=0)
    table.wait(5)
    table.duel(4, 5)
    table.press(MENU)
    table.choose("Play by shouting")
    assert (type(table.view), type(table.parts.hearing.task)) == (Play, HearShouts)
    table.duel(1, 2)
    claim(table, 3, then=4)
    assert [winner for _, winner, _ in table.rulings] == ["Lily", "Tom", "Mia"]
    table.press(MENU)
    table.choose("Play with buzzers")
    table.goes_out(1)
    table.press(BARN, BARN, 1)
    assert table.record().setup.timing == "buzzers"
    table.close()


# What is pressed or chosen to hold play.
HOLDS = {
    "dealing": [MENU, "I'm out!", 1, BARN, 2, 2, BARN],
    "oops": [OOPS],
    "who won": [OOPS, "Who won?"],
    "menu": [MENU],
    "settings": [MENU, "Settings"],
    "we have finished": [MENU, "We have finished"],
    "joining": [MENU, "Who is playing"],
    "who is out": [MENU, "I'm out!"],
    "smallest deck": [BARN] * 7,
    "oops at the end": [MENU, "I'm out!", 1, BARN, OOPS],
}
DEALT_HOLDS = {"pause": [BARN], "oops": [OOPS], "menu": [MENU]}


def make_a_racket(table, steps, seed):
    """Holds play by these steps, and checks that nothing comes of whatever follows."""
    for step in steps:
        table.choose(step) if type(step) is str else table.press(step, then=1.6)
    game, rng = table.box.in_play, Random(seed)
    before = list(game.events), table.result, list(table.console.events)
    for _ in range(40):
        assert table.screen.held
        if rng.random() < 0.5:
            table.press(rng.randint(1, 5), then=0)
        else:
            animal, seat = rng.choice([None, *Animal]), rng.choice([None, 1, 2, 3, 4, 5])
            table.shout(animal, seat, unsure=rng.random() < 0.2, ago=rng.uniform(0.2, 1.2))
        table.wait(rng.choice([0, 0.02, 0.3, 1.1, 4, 15]))
    assert table.box.in_play is game
    assert (list(game.events), table.result, list(table.console.events)) == before


@either_timing
@pytest.mark.parametrize("hold", HOLDS)
def test_no_ruling_token_or_winner_comes_of_a_racket_while_play_is_held(bench, hold, timing):
    make_a_racket(after_a_duel(bench, timing), HOLDS[hold], seed=hold + timing)


@either_timing
@pytest.mark.parametrize("hold", DEALT_HOLDS)
def test_nor_when_the_box_deals(bench, hold, timing):
    table = bench()
    table.box.shouting = timing == "shouts"
    table.choose("Crazy Farm, I deal")
    table.press(1, 2, 3, BARN, BARN, 1)
    table.wait(9)
    assert table.box.in_play.state.timing == timing
    make_a_racket(table, DEALT_HOLDS[hold], seed=hold + timing)
