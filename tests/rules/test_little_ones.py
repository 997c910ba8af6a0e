"""A little one's head start follows her duels."""

from random import Random

import pytest

from referee.rules.crazy_farm import little_ones
from referee.rules.players import FIRST_HEAD_START_MS
from tests.rules.table import Table


def with_little_lily(*others):
    table = Table("Lily", *others, head_starts={"Lily": FIRST_HEAD_START_MS}, format=4)
    table.event("adjust", player="Lily", little_one=True)
    return table


def adjusted(table):
    for change in little_ones.adjustments(table.game.state, table.event("resume")):
        table.game.add(change)
    return table.game.state.setup.player("Lily").head_start_ms


def duel(table, **after_ms):
    begins = table.event("resume")
    for name, ms in after_ms.items():
        table.buzz(name, at=begins + max(ms, 0))
    return adjusted(table)


@pytest.mark.parametrize("others", [("Noah",), ("Noah", "Mia", "Tom")])
def test_a_child_who_takes_1700_ms_wins_about_half_of_her_duels_in_her_second_game(others):
    winners = []
    for rng in map(Random, range(20)):
        table = with_little_lily(*others)
        for _ in range(30):
            duel(table, Lily=rng.gauss(1700, 400), **{rng.choice(others): rng.uniform(500, 1000)})
        winners += [each["winner"] for each in table.result["rulings"][15:] if each["winner"]]
    assert 0.4 <= winners.count("Lily") / len(winners) <= 0.6


def test_a_child_who_only_copies_soon_wins_no_more_than_half_either():
    table, rng = with_little_lily("Noah"), Random(0)
    for _ in range(60):
        duel(table, Noah=0, Lily=rng.gauss(450, 100))
    winners = [each["winner"] for each in table.result["rulings"][5:] if each["winner"]]
    assert winners.count("Lily") / len(winners) <= 0.6


def test_copying_into_the_duel_of_two_others_costs_her_dearly():
    table = with_little_lily("Noah", "Mia")
    duel(table, Noah=0, Mia=200, Lily=450)
    table.dispute("no_match")
    assert adjusted(table) == FIRST_HEAD_START_MS - 300


def test_it_stays_within_the_rules_however_she_plays():
    table = with_little_lily("Noah")
    assert [duel(table, Noah=0) for _ in range(10)][-3:] == [1500] * 3
    assert [duel(table, Lily=0) for _ in range(18)][-3:] == [0] * 3


def test_a_duel_that_is_taken_back_or_is_not_hers_changes_nothing():
    table = with_little_lily("Noah", "Mia")
    after_one = duel(table, Noah=0, Lily=900)
    assert after_one == FIRST_HEAD_START_MS + 50
    assert duel(table, Noah=0, Mia=100) == after_one
    assert duel(table, Noah=0, Lily=1400) > after_one
    table.event("undo")
    assert adjusted(table) == after_one


@pytest.mark.parametrize("losers_press", ["only the others", "nobody"])
def test_she_still_wins_about_half_when_the_box_is_not_told_who_lost(losers_press):
    table, rng, hers = with_little_lily("Noah", "Mia", "Tom"), Random(0), []
    for _ in range(300):
        pair = rng.sample(table.setup.names, 2)
        times = {
            name: rng.gauss(1700, 400) if name == "Lily" else rng.uniform(500, 1000)
            for name in pair
        }
        given = table.game.state.setup.player("Lily").head_start_ms
        winner, loser = sorted(pair, key=lambda name: times[name] - given * (name == "Lily"))
        if loser == "Lily" or losers_press == "nobody":
            del times[loser]
        duel(table, **times)
        hers += [winner == "Lily"] * ("Lily" in pair)
    assert 0.4 <= sum(hers) / len(hers) <= 0.6
