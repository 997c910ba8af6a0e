"""What is said while the box is taught the family's voices. Players are called by their colour."""

from referee.language.clips import Template
from referee.rules.animals import Animal

CHECKING = "Let me hear you. When your light is on, shout once."
TEACHING = "Teach me your voices! When your light is on, shout three times."
NOT_KNOWN = "I don't know all your sounds yet."
OR_PLAY = "Or press menu to play anyway."
SHOUT_LIKE = Template("Shout like the {}!", Animal)

TOO_LOUD = "Too loud! Sit back a little."
ONE_MORE = "One more time!"
YOUR_TURN = "Shout now, or press the barn to skip."
NO_MICROPHONE = "I can't find my microphone."
LEARNING = "Thank you! Let me think."
