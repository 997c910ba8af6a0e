"""What is said while the camera is set up."""

from referee.messages import spoken
from referee.sight.messages import Mistake

CAMERA = spoken("Camera")
NO_CAMERA = spoken("I can't find a camera. Plug one in.")
AIM = spoken("Aim the camera")
HOW_TO_AIM = spoken("Point the camera down, so that I can see where everyone's cards will be.")
SHOW_DECK = spoken("Show me your cards")
GLOW = spoken("Light a little one's buzzer for a match")
CLEAR_THE_TABLE = spoken("Then clear the table, and press the barn.")

FIRST_ROW = spoken(
    "Choose one pattern. Lay its cards in a row from 1 to 7, with gaps between them."
)
NEXT_ROW = spoken("Now another pattern, from 1 to 7.")
CRAZY_CARD = spoken("Now the Crazy Farm card, by itself.")
THE_BACK = spoken("Now turn that card face down.")
LEARNT = spoken("Thank you! Now I know your cards.")
MISSING = spoken("Number {number} is missing.", number=range(1, 8))
TOO_FEW = spoken("I can't see all seven. Leave a gap between them.")
TOO_MANY = spoken("I can see too many cards.")
LOOK_AT = spoken("Look at the card in place {number}.", number=range(1, 8))
MISTAKES = {
    Mistake.DOUBLED: spoken("I have seen that card before."),
    Mistake.MISPLACED: spoken("It looks like another number."),
    Mistake.OTHER_PATTERN: spoken("It looks like another pattern."),
}
OR_KEEP = spoken("Put it right, or press the barn if I am wrong.")
