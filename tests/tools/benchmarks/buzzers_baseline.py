"""The usual way to write a quiz box, for the buzzer benchmark to compare with.

It opens the same display, lights a buzzer when it is pressed, and prints each press.
"""

import json
import signal
from functools import partial

from gpiozero import LED, Button

from referee.settings.values import Pins

BOUNCE_TIME = 0.02


def pressed(seat, light):
    light.on()
    print(json.dumps({"event": "press", "seat": seat}), flush=True)


def main():
    import pygame  # here, so that the benchmark can read BOUNCE_TIME without it

    pygame.display.init()
    pygame.display.set_mode((800, 480))
    buttons = [Button(pin, bounce_time=BOUNCE_TIME) for pin in Pins().buzzers]
    for seat, (button, pin) in enumerate(zip(buttons, Pins().lights, strict=True), start=1):
        light = LED(pin)
        button.when_pressed = partial(pressed, seat, light)
        button.when_released = light.off
    print(json.dumps({"event": "ready"}), flush=True)
    signal.pause()


if __name__ == "__main__":
    main()
