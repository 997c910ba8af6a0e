import pytest

from referee.games.chickens.views import ChickensView
from referee.ui.views import Result
from tests.app.bench import BARN, MENU, OOPS


@pytest.fixture
def scoring(bench):
    table = bench()
    table.choose("Chickens, keep score")
    table.press(1, 2, BARN, BARN)
    return table


@pytest.mark.parametrize("seats", [(1, 2), (3,)])
def test_the_box_deals_a_game_to_its_end_by_buttons(bench, seats):
    table = bench(seed=len(seats))
    table.choose("Feed The Chickens")
    table.press(*seats, BARN, BARN)
    while type(table.view) is ChickensView:
        if table.view.active is None:
            table.press(*seats)
        elif any(hint.button == "barn" for hint in table.screen.hints):
            table.press(table.view.active, BARN)
        else:
            table.wait(1)
    assert (type(table.view), table.result["over"]) == (Result, True)
    assert "shuffling" in table.hears()
    assert table.record().game.state == table.box.in_play.state


def test_a_flip_waits_for_both_farmers_and_can_be_undone_after_a_power_cut(bench):
    table = bench()
    table.choose("Feed The Chickens")
    table.press(1, 2, BARN, BARN, 1)
    assert (table.view.centre, table.lights) == ((), {1})
    table.press(2)
    centre = table.view.centre
    table = table.unplug()
    assert [card.label for card in table.view.centre] == [card.label for card in centre]
    table.press(OOPS)
    assert [farmer.draw for farmer in table.view.farmers] == [13, 12]
    table.close()


def test_the_score_is_counted_aloud_and_the_winner_named(scoring):
    scoring.press(1, 1, 1, 2, BARN, 1, 1, 2, 2, 2, *[BARN] * 6)
    scoring.hears()
    scoring.press(BARN)
    assert scoring.hears().endswith("Equal totals! Whoever fed last, buzz!")
    assert scoring.result["scores"] == {"Red": 5, "Blue": 5}
    scoring.press(2)
    assert scoring.hears().startswith("Cow. 3 5, Pig. 1 5, Pig wins the game!")


def test_a_hen_is_seen_and_heard_to_be_fed(scoring):
    scoring.hears()
    scoring.press(BARN, 2, then=0)
    assert (scoring.view.fed, scoring.view.fed_since) == ("2 corn", scoring.now)
    assert scoring.hears().endswith("Cluck-cluck!")


def test_each_farmer_has_a_true_award(scoring):
    scoring.press(1, 1, 1, 1, 2, BARN, 2, *[BARN] * 7)
    assert [face.award for face in scoring.view.faces] == ["Worm catcher", "Fed the most hens"]


def test_who_fed_last_is_not_asked_when_the_totals_differ(scoring):
    scoring.touch("2 tomato")
    scoring.press(BARN, BARN)
    assert (type(scoring.view), scoring.result["winners"]) == (Result, ["Blue"])


def test_a_card_that_tops_the_other_pile_is_passed_over_with_the_cause(scoring):
    scoring.press(1, 2)
    assert scoring.result["piles"] == {"Red": {"kale": 1}, "Blue": {"kale": 2}}
    assert scoring.view.line == "The deck has no more of this card: Kale 1"


@pytest.mark.parametrize("topic", ["Ties", "Worms", "The Old Shoe", "Reshuffling"])
def test_help_is_a_spoken_picture(scoring, topic):
    scoring.press(MENU, BARN)
    scoring.choose(topic)
    assert (scoring.view.title, scoring.hears().endswith(scoring.view.line)) == (topic, True)


def test_house_rules_are_settings_that_the_record_keeps(bench):
    table = bench()
    table.choose("Feed The Chickens")
    table.press(1, MENU)
    table.choose("Double deck")
    table.choose("Rename the foods")
    table.press(BARN)
    for key in (*"YAM", "done"):
        table.touch(key)
    table = table.unplug()
    table.choose("Feed The Chickens")
    table.press(1, BARN, BARN)
    assert (table.view.farmers[0].draw, table.view.farmers[0].piles[0].label) == (25, "Yam")
    assert table.record().setup.foods[0] == "yam"
    table.close()
