"""The real `referee`, with a thread that works its mock pins for a test in another process."""

import copyreg
import os
import sys
import threading
import time
from multiprocessing.connection import Connection

import pygame
from gpiozero import Device

from referee.cli import main
from referee.language.language import Language
from referee.ui.drawing.painter import Painter

drawn = {}
copyreg.pickle(Language, lambda language: (Language, (language.clips.parent,)))


def remember_each_frame(draw):
    def drawing(painter, surface, screen, now):
        result = draw(painter, surface, screen, now)
        drawn.update(screen=screen, surface=surface, moving=result.moving)
        return result

    return drawing


def tap(*pins, gap_s=0):
    for pin in pins:
        Device.pin_factory.pin(pin).drive_low()
        time.sleep(gap_s)
    time.sleep(0.01)  # or it would be noise
    for pin in pins:
        Device.pin_factory.pin(pin).drive_high()


def is_high(pin):
    return bool(Device.pin_factory.pin(pin).state)


def screen():
    return drawn.get("screen")


def pixels():
    return None if drawn["moving"] else pygame.surfarray.array3d(drawn["surface"])


def serve(test):
    while True:
        try:
            name, arguments, options = test.recv()
        except EOFError:
            os._exit(1)
        test.send(globals()[name](*arguments, **options))


if __name__ == "__main__":
    Painter.draw = remember_each_frame(Painter.draw)
    exec(os.environ.get("PUPPET_MISCHIEF", ""))
    threading.Thread(target=serve, args=(Connection(int(sys.argv[1])),), daemon=True).start()
    main(sys.argv[2:])
