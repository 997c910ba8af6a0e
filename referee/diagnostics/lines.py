"""What is said while the box tests itself."""

from referee.language.clips import Template
from referee.rules.seats import COLOURS

PRESS_BUZZER = Template("Press the {} buzzer.", COLOURS.values())
PRESS_CONTROL = Template("Press the {} button.", ("barn", "oops", "menu"))
PRESS_LIT = "Press the buzzer that is lit."
CAN_YOU_HEAR = "If you can hear me, press a buzzer."
ALL_WELL = "Everything is working!"
NEEDS_A_LOOK = "Something needs a look."
