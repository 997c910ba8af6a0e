"""What is said while the box tests itself."""

from referee.language.names import COLOURS
from referee.messages import spoken

PRESS_BUZZER = spoken("Press the {colour} buzzer.", colour=COLOURS.values())
PRESS_CONTROL = {
    "barn": spoken("Press the barn button."),
    "oops": spoken("Press the oops button."),
    "menu": spoken("Press the menu button."),
}
PRESS_LIT = spoken("Press the buzzer that is lit.")
CAN_YOU_HEAR = spoken("If you can hear me, press a buzzer.")
SELF_TEST = spoken("Test the box")
ALL_WELL = spoken("Everything is working!")
NEEDS_A_LOOK = spoken("Something needs a look.")
