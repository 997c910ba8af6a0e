"""What is said in the roll call, and about the microphone."""

from referee.language.names import ANIMALS
from referee.messages import spoken

CHOICE = spoken("Roll call")
WARM_UP = spoken("Warm-up race!")
EACH_ANIMAL = spoken("Shout each animal, fast!")
OWN_ANIMAL = spoken("Shout your animal!")
BOX_MOVED = spoken("I think I have been moved.")
PLAYER_MOVED = spoken("I think somebody has moved.")
ALIKE = spoken("I can't tell your seats apart. Sit further apart, and shout again.")
BY_VOICES = spoken("Never mind. I will go by your voices.")

TOO_LOUD = spoken("Too loud! Sit back a little.")
TOO_NOISY = spoken("It's too noisy, so I may miss your shouts. Is the television on?")
TOO_ALIKE = spoken("That sounds like your {animal}. Try another sound!", animal=ANIMALS.values())
GIGGLE = spoken("Was that a giggle? Once more!")
LOUDER = spoken("Louder, please!")
ONE_SHORT_SHOUT = spoken("Just one short shout!")
NOBODY_SHOUTED = spoken("Nobody is shouting, so I have stopped listening.")
ONE_MORE = spoken("One more time!")
MOVING_ON = spoken("Never mind. Let's go on.")
YOUR_TURN = spoken("Shout now, or press the barn to skip.")
NO_MICROPHONE = spoken("I can't find my microphone.")
OR_PLAY = spoken("Or press menu to play anyway.")
BROKEN = spoken("One of my microphones is not working. I will use the others.")
