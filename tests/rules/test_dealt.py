from random import Random

import pytest

from referee.errors import Refused
from referee.rules.crazy_farm.cards import CRAZY, deal
from tests.rules.computer_games import crazy_farm_states
from tests.rules.table import Table


def dealt(*decks, flips=None, **options):
    names = ("Lily", "Noah", "Mia", "Tom")[: len(decks)]
    table = Table(*names, decks=decks, **options)
    table.flip(flips or len(decks))
    return table


def test_the_rulebooks_number_example():
    """A 4 is revealed that matches Noah's, and its owner shouts Noah's animal."""
    table = Table("Noah", "Ada", decks=["4a 1b", "4c 2d"], timing="shouts")
    table.flip(2)
    table.shout("cow", by="Ada")
    assert table.rulings == [("win", "Ada", "Noah")]
    assert (table.deck("Noah"), table.pile("Noah"), table.pile("Ada")) == ("1b 4c", "4a", "")


def test_the_rulebooks_pattern_example():
    """Noah's 4 has Lily's pattern. He shouts "peep-peep", she takes his pile, and flips next."""
    table = dealt("2c 1a", "4c 3b", timing="shouts")
    table.shout("chick", by="Noah")
    assert table.rulings == [("win", "Noah", "Lily")]
    assert (table.deck("Lily"), table.result["turn"]) == ("1a 4c", "Lily")


def test_the_rulebooks_multiple_matches_example():
    """Noah's 4 has Lily's pattern and Mia's number, and he picks Lily."""
    table = dealt("2c 1a", "4c 3b", "4e 5f", first="Mia", timing="shouts")
    table.shout("chick", by="Noah")
    assert table.rulings == [("win", "Noah", "Lily")]
    assert (table.deck("Lily"), table.deck("Mia"), table.result["turn"]) == ("1a 4c", "5f", "Lily")


def test_a_bare_press_is_aimed_at_whoever_matches_and_pressed_too():
    table = dealt("4a 1b", "4c 3b", "2a 5f")
    at = table.buzz("Lily")
    assert table.rulings == [("win", "Lily", "Noah")]
    table.buzz("Mia", at + 300)
    assert table.rulings == [("win", "Lily", "Mia")]


def test_a_false_call_takes_back_your_own_pile():
    table = dealt("1a 7g", "2b 6f")
    table.buzz("Noah")
    assert table.rulings == [("no_match", None, "Noah")]
    assert (table.deck("Noah"), table.result["turn"]) == ("6f 2b", "Noah")


def test_a_wrong_sound_takes_the_opponents_pile():
    table = dealt("1a 7g", "1b 6f", "3c 4d", timing="shouts")
    table.shout("pig", by="Lily")
    assert table.rulings == [("wrong_sound", "Noah", "Lily")]
    assert (table.deck("Lily"), table.pile("Lily"), table.pile("Noah")) == ("7g 1b", "1a", "")


def test_a_tie_swaps_piles_and_play_goes_on_from_the_last_flipper():
    table = dealt("1a 7g", "1b 6f", "3c 4d", flips=2)
    table.buzz("Noah", table.buzz("Lily") + 40)
    assert table.rulings == [("tie", "Lily", "Noah")]
    assert (table.deck("Lily"), table.deck("Noah"), table.result["turn"]) == (
        "7g 1b",
        "6f 1a",
        "Mia",
    )


@pytest.mark.parametrize(("late_ms", "kind"), [(500, "annulled"), (501, "no_match")])
def test_a_claim_on_a_match_that_was_just_covered_costs_nothing(late_ms, kind):
    table = dealt("1a 7g 5e", "1b 6f")
    table.buzz("Noah", table.flip() + late_ms)
    assert table.latest.kind == kind


def test_two_separate_matches_are_two_rulings_in_one_duel():
    table = dealt("1a 7g", "1b 6f", "2c 5e", "3c 4d")
    at = table.buzz("Lily")
    table.buzz("Tom", at + 100)
    table.buzz("Noah", at + 200)
    assert table.rulings == [("win", "Lily", "Noah"), ("win", "Tom", "Mia")]
    table.event("undo")
    assert (table.rulings, table.pile("Lily")) == ([], "1a")


def test_an_unsure_shout_moves_nothing_and_the_match_stays_live():
    table = dealt("1a 7g", "1b 6f", timing="shouts")
    table.shout("cow", unsure=True)
    table.shout("cow")
    assert table.rulings == [("undecided", None, None), ("win", "Lily", "Noah")]


def test_the_crazy_farm_card_is_dealt_first_to_the_flippers_left():
    table = dealt("1a 2b crazy 7g", "3c 4d 6f", flips=5)
    assert (table.deck("Lily"), table.deck("Noah")) == ("7g 2b", "6f crazy 1a 3c 4d")
    assert (table.result["tokens"], table.result["turn"]) == (1, "Noah")


def test_a_player_with_no_cards_wins_at_once():
    table = dealt("1a", "1b 6f")
    table.buzz("Lily")
    assert (table.result["winners"], table.result["turn"]) == (["Lily"], None)


def test_a_cancelled_flip_leaves_the_duel_open_for_a_late_answer():
    table = dealt("1a 7g", "1b 6f", timing="shouts")
    at = table.flip()
    table.event("unflip", at)
    table.shout("cow", at - 200, by="Lily")
    table.shout("chick", at + 600, by="Noah")
    assert (table.rulings, table.deck("Lily")) == ([("win", "Lily", "Noah")], "7g")


@pytest.mark.parametrize(
    ("decks", "cause"), [(["1a", "1a"], "dealt twice"), (["8a", "1a"], "not a card")]
)
def test_impossible_cards_are_refused(decks, cause):
    with pytest.raises(Refused, match=cause):
        Table("Lily", "Noah", decks=decks)


def test_there_are_no_disputes_when_the_box_deals():
    with pytest.raises(Refused, match="when the box deals"):
        dealt("1a", "2b").dispute("covered")


@pytest.mark.parametrize(("players", "each"), [(2, 25), (3, 16), (4, 12), (5, 10)])
def test_a_deal_is_even_and_always_has_the_crazy_farm_card(players, each):
    for seed in range(50):
        decks = deal(players, Random(seed))
        assert {len(deck) for deck in decks} == {each}
        assert any(CRAZY in deck for deck in decks)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_no_card_is_ever_lost_or_doubled(players):
    kinds = set()
    for seed in range(15):
        for table in crazy_farm_states(players, Random(seed)):
            cards = table.position.cards
            held = [
                card for heap in (*cards.decks.values(), *cards.piles.values()) for card in heap
            ]
            assert sorted(held) == sorted(card for p in table.setup.players for card in p.deck)
        assert table.winners
        kinds |= {ruling.kind for ruling in table.position.rulings}
    assert kinds >= {"win", "no_match", "wrong_sound", "annulled"}  # computers make mistakes


def test_being_beaten_to_a_match_is_no_wrong_sound():
    """Mia matches Lily and Tom. She shouts at Lily just after Lily has given her pile to Noah."""
    table = dealt("1a 7g", "2a 6f", "1c 5e", "3c 4d", timing="shouts")
    at = table.shout("cow", by="Lily")
    table.shout("chick", at + 200, by="Mia")
    assert table.rulings == [("win", "Lily", "Noah")]
    table.shout("duck", by="Mia")
    assert table.rulings[1:] == [("win", "Mia", "Tom")]


def test_a_covered_match_is_annulled_once_when_both_are_too_late():
    table = dealt("1a 7g 5e", "1b 6f")
    at = table.flip()
    table.buzz("Noah", at + 100)
    table.buzz("Lily", at + 300)
    assert table.rulings == [("annulled", None, None)]


def test_shouting_your_own_animal_earns_no_tie():
    table = dealt("1a 7g", "1b 6f", timing="shouts")
    table.shout("cow", table.shout("cow", by="Lily") + 20, by="Noah")
    assert table.rulings == [("win", "Lily", "Noah")]


def test_a_stray_oink_does_not_turn_level_presses_into_a_win():
    table = dealt("1a 7g", "1b 6f", "3c 4d")
    at = table.buzz("Lily")
    table.buzz("Noah", at + 20)
    table.shout("pig", at + 100)
    assert table.rulings == [("tie", "Lily", "Noah")]
