"""What is said about the camera during a game."""

from referee.messages import spoken

CANNOT_SEE = spoken("I can't see the cards now. Play on, and press the barn for a Crazy Farm card.")
CAN_SEE = spoken("I can see the cards again.")
PILES_UNKNOWN = spoken("I don't know whose pile is whose. Choose Find the piles in the menu.")
FIND_THE_PILES = spoken("Find the piles")
WHO_FLIPS = spoken("Who flips next?")
NO_DECK = spoken("I don't know your cards yet. Show them to me in Settings, under Camera.")
LOOK_CLOSER = spoken("Look at the table")
JUST_FLIP = spoken("Clear the piles away, and flip when you are ready.")
