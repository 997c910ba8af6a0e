"""What is said in the roll call."""

from referee.messages import spoken

CHOICE = spoken("Roll call")
ROLL_CALL = spoken("Roll call!")
HOW = spoken("Shout your animal when your light is on.")
PLAY_ON = spoken("Thank you! Play on.")
BOX_MOVED = spoken("I think I have been moved.")
PLAYER_MOVED = spoken("I think somebody has moved.")
ALIKE = spoken("I can't tell your seats apart. Sit further apart, and shout again.")
STILL_ALIKE = spoken("I still can't tell your seats apart.")
ONE_MICROPHONE = spoken("With one microphone, I can't hear where you sit.")
