"""What is said while the box is taught the family's voices. Players are called by their colour."""

from referee.language.names import ANIMALS
from referee.messages import spoken

CHECKING = spoken("Let me hear you. When your light is on, shout once.")
TEACH_ME = spoken("Teach me your voices!")
HALF_A_MINUTE = spoken("It takes about half a minute.")
A_MINUTE = spoken("It takes about a minute.")
MINUTES = spoken("It takes about {minutes} minutes.", minutes=range(2, 7))
THREE_TIMES = spoken("When your light is on, shout three times.")
NOT_KNOWN = spoken("I don't know all your sounds yet.")
OR_PLAY = spoken("Or press menu to play anyway.")
SHOUT_LIKE = spoken("Shout like the {animal}!", animal=ANIMALS.values())

TOO_LOUD = spoken("Too loud! Sit back a little.")
TOO_NOISY = spoken("It's too noisy, so I may miss your shouts. Is the television on?")
TOO_ALIKE = spoken("That sounds like your {animal}. Try another sound!", animal=ANIMALS.values())
ONE_MORE = spoken("One more time!")
YOUR_TURN = spoken("Shout now, or press the barn to skip.")
NO_MICROPHONE = spoken("I can't find my microphone.")
LEARNING = spoken("Thank you! Let me think.")
