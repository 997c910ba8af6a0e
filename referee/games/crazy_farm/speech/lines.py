"""What is said during Crazy Farm."""

from referee.language.names import WHO
from referee.messages import _, spoken
from referee.rules.crazy_farm.cards import CARDS_EACH
from referee.rules.crazy_farm.events import Reason
from referee.ui.lines import Addressed

WITH_CARDS = spoken("Crazy Farm")
BOX_DEALS = spoken("Crazy Farm, I deal")
LESSON = spoken("Learn to play")

EXPERT = spoken("Expert")
OTHER_SIDES = spoken("Other sides")
PICK_OTHER_SIDE = spoken("Buzz until you see the other side of your card. Then press the barn.")
LITTLE_ONE = spoken("Little one")
LITTLE_ONE_IS = spoken("I give a little one a head start, to make the duels even.")
SHY = spoken("Buzz instead of shouting")
SHY_IS = spoken("They use their buzzer, while the others shout.")
SHOUTING = spoken("Play by shouting")
BUZZING = spoken("Play with buzzers")

DEAL = spoken("Deal {cards} cards each.", cards=CARDS_EACH.values())
LEAVE_OUT = spoken("Leave out two number cards.")
WHEN_READY = spoken("Press the barn when you are ready.")
FIRST_TO_BUZZ = spoken("First to buzz starts!")
FIRST_TO_SHOUT = spoken("First to shout their own animal starts!")
STARTS = Addressed(spoken("{who} starts!", who=WHO), spoken("You start!"))

WINS = Addressed(spoken("{who} wins!", who=WHO), spoken("You win!"))
WINNER = spoken("{who}!", who=WHO)
FLIPS = Addressed(spoken("{who} flips.", who=WHO), spoken("flips.", context="after a name"))
TAKES = Addressed(
    spoken("{who} takes the pile.", who=WHO), spoken("takes the pile.", context="after a name")
)
CALLED_FIRST = Addressed(
    spoken("{who} was called first!", who=WHO), spoken("Your animal was called first!")
)
COMEBACK = spoken("What a comeback!")
STREAKS = {3: spoken("Three in a row!"), 5: spoken("Five in a row!")}
MARGINS = {1: spoken("By a whisker!"), 2: spoken("By a hop!"), 3: spoken("By a mile!")}
NECK_AND_NECK = spoken("Neck and neck!")
NEW_BEST = spoken("A new personal best!")
TIE = spoken("It's a tie!")
WRONG_SOUND = spoken("Wrong sound!")
NO_MATCH = spoken("No match!")
TOO_LATE = spoken("Too late! It was covered.")
DID_NOT_CATCH = spoken("I didn't catch that.")
CORRECTION = spoken("Sorry, I was wrong.")

TAKE_THE_PILE = spoken("Take the winner's pile, and flip next.")
LOSER_TAKES_THE_PILE = spoken("The loser takes the winner's pile, and flips next.")
LOSER_TAKES = spoken("The loser takes the pile.")
TAKE_OWN_PILE = spoken("Take back your own pile, and flip next.")
ONLY_TAKE_OWN_PILE = spoken("Take back your own pile.")
SWAP_PILES = spoken("Swap piles, and put them under your decks.")
SWAP = spoken("Swap piles.")
PASS_PILES = spoken("Pass your piles to the left, under the decks.")
NEXT_IN_TURN = spoken("Go on to the left of whoever flipped last.")
GET_THE_CARDS = spoken("You get the cards.")
GET_OWN_CARDS = spoken("You get your cards back.")
SWAP_CARDS = spoken("You swap cards.")
YOUR_CARD_NEXT = spoken("Your card is next.")
WERE_NEXT = spoken("You were next to flip.")
OR_IN_TURN = spoken("If cards have been flipped since, go on to the left of the last one.")
PLAY_ON = spoken("Play on!")
LOSER_PRESS = spoken("Who lost? Press your buzzer.")
NO_CARDS_MOVE = spoken("No cards move.")
WINNER_PRESS = spoken("Winner, press your buzzer, or just play on.")
TRY_AGAIN = spoken("Try again!")

ROUND_OVER = {
    1: spoken("Crazy Farm! Turn the first token."),
    2: spoken("Crazy Farm! Turn the second token."),
}
REDEAL = spoken("Crazy Farm, so deal out that pile!")
WAS_THAT_THE_CARD = spoken("Was that the Crazy Farm card?")
BARN_IF_IT_WAS = spoken("If it was, press the barn again.")
DEAL_OUT = spoken("Whoever flipped it, deal your pile to everyone.")
TO_THE_LEFT = spoken("Start on your left, with that card.")
UNDER_THE_DECKS = spoken("Then put your new cards and your piles under your decks.")
AFTER_THE_REDEAL = spoken("The player to the left of the dealer flips.")
ROUND = spoken("Round {number}", number=(1, 2, 3))
NEW_ROUND = spoken("Crazy Farm! A new round.")
LAST_TOKEN = spoken("Crazy Farm! That's the last token.")
COUNT_YOUR_DECKS = spoken("Count your decks.")
IS_THAT_RIGHT = spoken("Press the barn if that is right.")
CHOOSE_WINNER = spoken("Choose the winner")
SMALLEST_DECK = spoken("Smallest deck, buzz!")
SMALLEST_PILE = spoken("Smallest discard pile, buzz!")
FINISHED = spoken("We have finished")
SHARE_OUT = spoken("Share their cards out among you.")
DEAL_IN = spoken("Take a few cards from every deck.")
I_AM_OUT = spoken("I'm out!")
WHO_IS_OUT = spoken("Who has no cards left? Buzz!")
CAME_BACK = spoken("A great comeback")

OOPS = spoken("Oops! What happened?")
THAT_WAS_NOTHING = spoken("That was nothing")
WAS_IT_A_TOKEN = spoken("Oops! Was that the Crazy Farm card?")
NO_DUEL_YET = spoken("There has been no duel yet.")
ONE_STEP_BACK = spoken("One step back")
LAST_DUEL = spoken("The last duel")
WHAT_HAPPENED = _("What happened?")
NOT_SURE = spoken("Not sure")
ALL_IN_THE_DUEL = spoken("All in the duel")
TIED_WITH = spoken("Who was just as quick?")
WRONG_ANIMAL = spoken("Wrong animal showing")
WHOSE_ANIMAL = spoken("Whose animal should turn over?")
WHO_WON = spoken("Who won?")
WHO_LOST = spoken("Who lost?")
WHO_TIED = spoken("Who tied?")
EARLIER = spoken("Earlier duels")
REASONS = {
    Reason.WRONG_SOUND: spoken("Wrong sound"),
    Reason.NO_MATCH: spoken("No match"),
    Reason.COVERED: spoken("Covered"),
    Reason.NOT_IN_DUEL: spoken("Not in the duel"),
    Reason.TIE: spoken("Tie"),
}
GIVE_BACK = spoken("If the cards have moved, give them back.")
PUT_BACK = spoken("If any cards have moved, put them back.")
TOKEN_BACK = spoken("Turn the token back.")

HOW_TO_PLAY = spoken("Flip in turn. When your card matches another, shout that animal!")
ON_HOLD = spoken("Paused")
PAUSED = spoken("Paused. Press the barn to carry on.")
LESSON_OPENING = spoken("I will flip the cards. Watch yours.")
LESSON_NO_MATCH = spoken("These don't match, so we wait.")
LESSON_NUMBER = spoken("The same number!")
LESSON_PATTERN = spoken("The same pattern!")
LESSON_SHOUT = spoken("Shout the other animal's sound, and press your buzzer!")
LESSON_GOAL = spoken("Get rid of all your cards to win.")
LESSON_TOKENS = spoken("After three of those, the smallest deck wins.")
