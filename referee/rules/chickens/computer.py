"""The box's part in Feed The Chickens: turning cards, and playing as an opponent."""

from random import Random

from referee.rules.chickens.cards import WORMS, food_of, is_food, value_of
from referee.rules.chickens.events import Feed, FlipBoth
from referee.rules.chickens.state import ChickensState

_LAST_CHANCE = 3.0  # what securing a pile is worth when no other card could start it
_BLOCKING = 2.0  # what it is worth to take the last card that could start the rival's pile
_ENDING = 100.0


def flip(state: ChickensState, t: float, rng: Random) -> FlipBoth:
    """Drawing at random from the unseen cards is the same as having shuffled them."""
    return FlipBoth(t, tuple(rng.sample(state.position.draw, 2)))


def best_feed(state: ChickensState, t: float) -> Feed:
    return max(state.feeds(t), key=lambda feed: _worth(state, feed))


def _worth(state: ChickensState, feed: Feed) -> float:
    position, feeder = state.position, str(state.position.feeder)
    then = state.after(feed)
    if then.winners:
        return _ENDING if feeder in then.winners else -_ENDING

    food = feed.pile or food_of(feed.card)
    own, rival = position.piles[feeder], position.piles[str(state.setup.other_of_two(feeder))]
    worth = float(value_of(feed.card) - own.get(food, 0))
    unfed = then.position.draw + then.position.discards + then.position.centre
    left = sum(is_food(card) and food_of(card) == food for card in unfed)
    if feed.card == WORMS:
        return worth - left / 2  # Worms are safest where little is left to cover them
    if food not in own:
        worth += _LAST_CHANCE / (1 + left)  # the rulebook's tip: take the last of a kind
    if food not in rival:
        worth += _BLOCKING / (1 + left)
    return worth
