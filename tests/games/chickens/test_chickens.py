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


def count(table, *tops):
    """Each farmer's top cards, food by food, with a dash for no pile."""
    table.press(BARN, then=2)
    table.press(*(BARN if top == "-" else int(top) for top in "".join(tops)))


def test_a_whole_game_is_counted_with_one_press_for_each_pile(scoring):
    presses = scoring.presses
    count(scoring, "3123214", "2-31-32")
    assert (scoring.presses - presses, scoring.result["scores"]) == (15, {"Red": 16, "Blue": 11})
    assert "Cow has 16, Pig has 11, Cow wins the game!" in scoring.hears()


def test_the_score_is_counted_aloud_as_it_grows(scoring):
    count(scoring, "3")
    scoring.hears()
    scoring.press(2, BARN, 4)
    assert (scoring.hears(), scoring.view.face.note) == ("5, Peas Watermelon 9, Apple", "9")


def test_a_box_with_two_buzzers_gives_a_three_with_menu_and_barn(scoring):
    count(scoring)
    scoring.press(MENU, BARN)
    assert scoring.result["piles"] == {"Red": {"kale": 3}, "Blue": {}}


def test_a_wrong_press_is_taken_back_and_a_power_cut_loses_no_pile(scoring):
    count(scoring, "31")
    scoring.press(OOPS, 2)
    table = scoring.unplug()
    count(table, "-" * 7, "1------")  # Barn keeps what the box knows
    assert table.result["piles"] == {"Red": {"kale": 3, "corn": 2}, "Blue": {"kale": 1}}
    table.close()


def test_equal_totals_go_to_whoever_fed_last(scoring):
    count(scoring, "32-----", "23-----")
    assert scoring.hears().endswith("Equal totals! Whoever fed last, buzz!")
    scoring.press(2)
    assert (type(scoring.view), scoring.result["winners"]) == (Result, ["Blue"])


def test_a_hen_that_is_touched_is_seen_and_heard_to_be_fed(scoring):
    scoring.touch("2 corn", then=0)
    assert (scoring.view.fed, scoring.view.fed_since) == ("2 corn", scoring.now)
    assert scoring.hears().endswith("Cluck-cluck!")


def test_each_farmer_has_a_true_award(scoring):
    count(scoring, "4------", "11-----")
    assert [face.award for face in scoring.view.faces] == ["Worm catcher", "Fed the most hens"]


def test_a_card_that_tops_the_other_pile_is_not_offered(scoring):
    count(scoring, "1------", "1")
    assert [tile.label for tile in scoring.view.tiles] == ["No pile", "2", "3", "Worms"]
    assert scoring.hears().endswith("That card is on another pile.")
    assert scoring.result["piles"] == {"Red": {"kale": 1}, "Blue": {}}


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
