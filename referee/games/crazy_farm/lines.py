"""What is said during Crazy Farm."""

from referee.language.clips import WHO, Template
from referee.rules.animals import Animal
from referee.rules.crazy_farm.cards import CARDS_EACH
from referee.rules.crazy_farm.events import Reason
from referee.rules.seats import COLOURS

WITH_CARDS = "Crazy Farm"
BOX_DEALS = "Crazy Farm, I deal"
LESSON = "Learn to play"

EXPERT = "Expert"
OTHER_SIDES = "Other sides"
PICK_OTHER_SIDE = "Buzz until you see the other side of your card. Then press the barn."
HEAD_STARTS = "Head starts"
PICK_HEAD_START = "Buzz for a bigger head start. Then press the barn."
HEAD_START = {
    ms: f"{ms} milliseconds" if ms else "No head start"
    for ms in (0, 100, 200, 300, 400, 500, 750, 1000)
}
SHOUTING = "Play by shouting"
TEACH = "Teach me your voices"

DEAL = Template("Deal {} cards each.", CARDS_EACH.values())
LEAVE_OUT = "Leave out two number cards."
BOTH_PRESS = "In a duel, both players press."
FIRST_TO_BUZZ = "First to buzz starts!"
FIRST_TO_SHOUT = "First to shout their own animal starts!"
STARTS = Template("{} starts!", WHO)

WINS = Template("{} wins!", WHO)
CALLED_FIRST = Template("{} was called first!", WHO)
TIE = "It's a tie!"
WRONG_SOUND = "Wrong sound!"
NO_MATCH = "No match!"
TOO_LATE = "Too late! It was covered."
DID_NOT_CATCH = "I didn't catch that."
CORRECTION = "Sorry, I was wrong."

TAKES_THE_PILE = Template("{} takes the winner's pile, and flips next.", WHO)
LOSER_TAKES_THE_PILE = "The loser takes the winner's pile, and flips next."
TAKES_OWN_PILE = Template("{} takes back their own pile, and flips next.", WHO)
TAKE_OWN_PILE = "Take back your own pile, and flip next."
SWAP_PILES = "Swap piles, and play on."
PASS_PILES = "Pass your piles to the left, and play on."
NO_CARDS_MOVE = "No cards move."
WINNER_PRESS = "Winner, press your buzzer, or just play on."
TRY_AGAIN = "Try again!"
IS_NOW = Template("{} is now the {}.", COLOURS.values(), Animal)
USE_BUZZERS = "I can't hear you. Use your buzzers."
CAN_HEAR = "I can hear you again."

ROUND_OVER = {1: "Crazy Farm! Turn the first token.", 2: "Crazy Farm! Turn the second token."}
REDEAL = "Deal out that pile to everyone. Then all piles go under the decks."
LEFT_FLIPS = "The next player flips."
NEW_ROUND = "Crazy Farm! A new round."
LAST_TOKEN = "Crazy Farm! That's the last token."
SMALLEST_DECK = "Smallest deck, buzz!"
SMALLEST_PILE = "Smallest discard pile, buzz!"
COUNT_CARDS = "Count the cards"
COUNT_DECK = "Buzz once for each card in your deck. Then press the barn."
COUNT_PILE = "Buzz once for each card in your discard pile. Then press the barn."
I_AM_OUT = "I'm out!"
WHO_IS_OUT = "Who has no cards left? Buzz!"
TRY_A_HEAD_START = Template("Try a head start for {}?", WHO)
CHANGE_HEAD_START = "Change the head start?"
MENU_FOR_YES = "Press menu to say yes."
HEAD_START_SET = "The head start is set."

OOPS = "Oops! What happened?"
OOPS_UNSEEN = "Press the barn for a mistake, or menu to undo. Buzz if you won."
PRESS_FOR = Template("{} button:", ("barn", "menu", *COLOURS.values()))
WHO_WON = "Who won?"
WHO_LOST = "Who lost?"
WHO_TIED = "Who tied?"
PRESS_YOUR_BUZZER = "Press your buzzer."
EARLIER = "Earlier duels"
REASONS = {
    Reason.WRONG_SOUND: "Wrong sound",
    Reason.NO_MATCH: "No match",
    Reason.COVERED: "Covered",
    Reason.NOT_IN_DUEL: "Not in the duel",
    Reason.TIE: "Tie",
}
GIVE_BACK = Template("If the cards have moved, {} gives them back.", WHO)
PUT_BACK = "If any cards have moved, put them back."
TOKEN_BACK = "Turn the token back."

PAUSED = "Paused. Press the barn to carry on."
LESSON_OPENING = "I will flip the cards. Watch yours."
LESSON_NO_MATCH = "These don't match, so we wait."
LESSON_NUMBER = "The same number! Press your buzzer!"
LESSON_PATTERN = "The same pattern! Press your buzzer!"
LESSON_GOAL = "Get rid of all your cards to win."
LESSON_TOKENS = "After three of those, the smallest deck wins."
LESSON_SHOUT = "In a real game, shout the other player's animal sound too!"
