"""What is said during Feed The Chickens."""

from referee.language.clips import WHO, Template
from referee.rules.chickens.cards import FOODS

BOX_DEALS = "Feed The Chickens"
KEEP_SCORE = "Chickens, keep score"
DOUBLE_DECK = "Double deck"
RENAME_FOODS = "Rename the foods"

FOOD = Template("{}", FOODS)
WORMS = "Worms"
NO_PILE = "No pile"
BOTH_FLIP = "Both buzz to flip your cards."
FLIP = "Buzz to flip the cards."
FEEDS = Template("{} feeds!", WHO)
HOW_TO_FEED = "Buzz to pick a card. Press the barn to feed it."
TIE = "It's a tie! Flip again."
NO_FOOD = "No food this time."
SPECIAL = "Worms against the Old Shoe! Pick a pile for the Worms."
PASS = "No, thank you"
SHUFFLED = "I'm shuffling the cards."
HAS = Template("{} has", WHO)

HOW_TO_SCORE = "Buzz until you see your top card. Press the barn for the next food."
COUNT = "Count the score"
READY_TO_COUNT = "Press the barn to count the score, or buzz to keep playing."
WHO_FED_LAST = "Equal totals! Whoever fed last, buzz!"

TIES = "Ties"
OLD_SHOE = "The Old Shoe"
RESHUFFLING = "Reshuffling"
ANSWERS = {
    TIES: "Leave the cards in the middle, and flip again. The higher card takes them all.",
    WORMS: "Worms are worth four, and beat any food. Feed one food card from the middle.",
    OLD_SHOE: "The Shoe is worth nothing. If it meets Worms alone, the Worms may go on a pile.",
    RESHUFFLING: "When a draw pile runs out, shuffle the discards and any spare card. Deal again.",
}
