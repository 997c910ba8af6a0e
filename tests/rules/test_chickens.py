from random import Random

import pytest

from referee.errors import Refused
from referee.games.registry import FORMATS
from referee.records.codec import EventReader, read_setup
from referee.rules.chickens import computer
from referee.rules.chickens.cards import FOODS, whole_deck
from tests.rules.computer_games import chickens_states

CHICKENS = FORMATS["feed-the-chickens"]


class Farm:
    def __init__(self, **house_rules):
        players = [{"name": "Pearl"}, {"name": "Gracie"}]
        setup = read_setup(
            {"game": "feed-the-chickens", "players": players, **house_rules}, FORMATS
        )
        self.yard = CHICKENS.start(setup)

    def event(self, event, **fields):
        read = EventReader(self.yard.setup, CHICKENS).read({"t": 0, "event": event, **fields})
        self.yard = self.yard.after(read)

    def flip(self, pearls, gracies, feed=None, pile=None):
        self.event("flip", cards=[pearls, gracies])
        if feed:
            self.event("feed", card=feed, pile=pile)

    def piles(self, name):
        return self.yard.result()["piles"][name]


@pytest.fixture
def farm():
    return Farm()


def test_the_rulebooks_tie_two_kale_against_two_corn(farm):
    farm.flip("kale 2", "corn 2")
    assert farm.yard.position.feeder is None
    farm.flip("peas 1", "apple 3")
    assert [feed.card for feed in farm.yard.feeds(0)] == ["kale 2", "corn 2", "peas 1", "apple 3"]


def test_the_rulebooks_old_shoe_gracies_worms_make_her_peas_worth_four(farm):
    farm.flip("kale 1", "peas 2", feed="peas 2")
    farm.flip("shoe", "worms", feed="worms", pile="peas")
    assert farm.piles("Gracie") == {"peas": 4}


def test_the_rulebooks_worms_start_a_pile_that_is_covered_later_at_a_loss(farm):
    farm.flip("worms", "shoe", feed="worms", pile="watermelon")
    farm.flip("worms", "watermelon 1", feed="watermelon 1")
    assert farm.piles("Pearl") == {"watermelon": 1}


def test_the_rulebooks_tip_the_computer_takes_the_last_of_a_kind_though_it_is_worth_one(farm):
    farm.flip("corn 1", "kale 3", feed="kale 3")
    farm.flip("peas 1", "kale 2", feed="kale 2")
    farm.flip("apple 2", "kale 1")
    assert computer.best_feed(farm.yard, 0).card == "kale 1"


def test_worms_and_the_shoe_are_not_special_after_a_tie(farm):
    farm.flip("kale 2", "corn 2")
    farm.flip("worms", "shoe")
    assert [feed.card for feed in farm.yard.feeds(0)] == ["kale 2", "corn 2"]


def test_with_no_food_in_the_centre_nobody_feeds(farm):
    farm.flip("worms", "worms")
    farm.flip("worms", "shoe")
    position = farm.yard.position
    assert (position.feeder, position.last_fed, len(position.discards)) == (None, None, 4)


def test_the_special_worms_may_be_declined(farm):
    farm.flip("worms", "shoe")
    farm.event("pass")
    assert (farm.piles("Pearl"), farm.yard.position.last_fed) == ({}, None)


@pytest.mark.parametrize(
    ("event", "fields", "cause"),
    [
        ("feed", {"card": "shoe"}, "never fed"),
        ("feed", {"card": "kale 2"}, "not in the centre"),
        ("feed", {"card": "worms", "pile": "corn"}, "one of: kale"),
        ("flip", {"cards": ["corn 2", "corn 3"]}, "must feed"),
        ("buzz", {"player": "Pearl"}, 'unknown event "buzz"'),
    ],
)
def test_a_forbidden_feed_is_refused_with_its_cause(farm, event, fields, cause):
    farm.flip("kale 3", "corn 1", feed="kale 3")
    farm.flip("worms", "shoe")
    with pytest.raises(Refused, match=cause):
        farm.event(event, **fields)


@pytest.mark.parametrize(
    ("card", "cause"),
    [("kale 3", "already been fed"), ("corn 1", "already been seen"), ("kale 5", "not a card")],
)
def test_an_impossible_card_is_refused_with_its_cause(farm, card, cause):
    farm.flip("kale 3", "corn 1", feed="kale 3")
    with pytest.raises(Refused, match=cause):
        farm.flip("peas 1", card)


def test_the_double_deck_has_two_of_each_renamed_food():
    farm = Farm(decks=2, foods=["Sweet Corn", *FOODS[1:]])
    farm.flip("sweet corn 3", " SWEET CORN  3")
    farm.flip("worms", "peas 1", feed="sweet corn 3")
    assert farm.piles("Pearl") == {"Sweet Corn": 3}


def test_seven_piles_end_the_game_but_the_higher_total_wins(farm):
    piles = {"Pearl": dict.fromkeys(FOODS, 1), "Gracie": {"kale": 4, "corn": 4}}
    farm.event("tops", piles=piles)
    assert farm.yard.winners == ("Gracie",)


def test_equal_totals_wait_to_hear_who_fed_last(farm):
    piles = {"Pearl": {"kale": 3}, "Gracie": {"corn": 3}}
    farm.event("tops", piles=piles, over=True)
    assert farm.yard.winners == ()
    farm.event("tops", piles=piles, over=True, last_fed="Pearl")
    assert farm.yard.winners == ("Pearl",)


def test_one_card_cannot_top_two_piles(farm):
    with pytest.raises(Refused, match='2 of "kale 3"'):
        farm.event("tops", piles={"Pearl": {"kale": 3}, "Gracie": {"kale": 3}})


@pytest.mark.parametrize("decks", [1, 2])
def test_no_card_is_ever_lost_or_doubled(decks):
    for seed in range(100):
        for yard in chickens_states(decks, Random(seed), careful=()):
            position = yard.position
            cards = position.draw + position.centre + position.discards + position.fed
            assert tuple(sorted(cards)) == whole_deck(FOODS, decks)
        assert yard.winners


def test_the_rulebooks_game_that_ends_with_neither_farmer_on_seven_piles():
    endings = ([*chickens_states(1, Random(seed))][-1].position for seed in range(200))
    ending = next(each for each in endings if max(map(len, each.piles.values())) < 7)
    assert set(ending.draw + ending.discards) <= {"worms", "shoe"}


def test_the_computer_beats_random_feeding_in_three_games_of_five():
    wins = 0
    for seed in range(2000):
        *_, yard = chickens_states(1, Random(seed), careful=[seed % 2])
        wins += yard.winners == (yard.setup.names[seed % 2],)
    assert wins >= 1200
