"""What is said during Feed The Chickens."""

from typing import NamedTuple

from referee.language.names import SOUNDS, WHO
from referee.messages import Message, spoken
from referee.rules.animals import Animal
from referee.ui.lines import Addressed

BOX_DEALS = spoken("Feed The Chickens")
KEEP_SCORE = spoken("Chickens, keep score")
DOUBLE_DECK = spoken("Double deck")
RENAME_FOODS = spoken("Rename the foods")

FOODS = {
    "kale": spoken("Kale"),
    "corn": spoken("Corn"),
    "peas": spoken("Peas"),
    "watermelon": spoken("Watermelon"),
    "apple": spoken("Apple"),
    "carrot": spoken("Carrot"),
    "tomato": spoken("Tomato"),
}
WORMS = spoken("Worms")
CLUCK = SOUNDS[Animal.ROOSTER]
NO_PILE = spoken("No pile")
BOTH_FLIP = spoken("Both buzz to flip your cards.")
FLIP = spoken("Buzz to flip the cards.")
FEEDS = Addressed(spoken("{who} feeds!", who=WHO), spoken("You feed!"))
HOW_TO_FEED = spoken("Buzz to pick a card. Press the barn to feed it.")
TIE = spoken("It's a tie! Flip again.")
NO_FOOD = spoken("No food this time.")
SPECIAL = spoken("Worms against the Old Shoe! Pick a pile for the Worms.")
PASS = spoken("No, thank you")
SHUFFLED = spoken("I'm shuffling the cards.")
HAS = Addressed(spoken("{who} has", who=WHO), spoken("You have"))

BARN_TO_COUNT = spoken("When you have finished, press the barn to count.")
HOW_TO_SCORE = spoken("Press the buzzer that matches each top card, or the barn for no pile.")
NO_SUCH_CARD = spoken("That card is on another pile.")
MOST_HENS = spoken("Fed the most hens")
WORM_CATCHER = spoken("Worm catcher")
WHO_FED_LAST = spoken("Equal totals! Whoever fed last, buzz!")


class Help(NamedTuple):
    picture: str
    topic: Message
    answer: Message


HELP = (
    Help(
        "tie",
        spoken("Ties"),
        spoken("Leave the cards in the middle, and flip again. The higher card takes them all."),
    ),
    Help(
        "worms",
        WORMS,
        spoken("Worms are worth four, and beat any food. Feed one food card from the middle."),
    ),
    Help(
        "shoe",
        spoken("The Old Shoe"),
        spoken("The Shoe is worth nothing. If it meets Worms alone, the Worms may go on a pile."),
    ),
    Help(
        "shuffle",
        spoken("Reshuffling"),
        spoken("When a draw pile runs out, shuffle the discards and any spare card. Deal again."),
    ),
)
