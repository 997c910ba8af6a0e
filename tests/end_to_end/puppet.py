"""The real `referee`, with a thread that works its mock pins for a test in another process."""

import copyreg
import os
import sys
import threading
import time
from multiprocessing.connection import Connection

import pygame
from gpiozero import Device

from referee.app.box import Box
from referee.app.hardware import Hardware
from referee.cli import main
from referee.devices.inputs import Press, Shown
from referee.games.crazy_farm.views import Dealt
from referee.language.language import Language
from referee.rules.crazy_farm.cards import match
from referee.settings.values import Pins
from referee.ui.drawing.painter import Painter

drawn = {}
latest = {"answer": (0, 0), "picture": 0, Shown: Shown(0, 0)}
copyreg.pickle(Language, lambda language: (Language, (language.clips.parent,)))
on_each_frame = []


def remember_each_frame(draw):
    def drawing(painter, surface, screen, now):
        result = draw(painter, surface, screen, now)
        drawn.update(screen=screen, surface=surface, moving=result.moving)
        for watcher in on_each_frame:
            watcher(screen)
        return result

    return drawing


def follow_each_press():
    """Notes the picture that answered the latest press, and the latest that reached the display."""
    handle, show, turn = Box._handle, Hardware.show, Box.turn

    def handling(box, event):
        latest[type(event)] = event
        handle(box, event)

    def showing(hardware, number, screen):
        latest["picture"] = number
        show(hardware, number, screen)

    def turning(box, *arguments):
        wake_at = turn(box, *arguments)
        if (press := latest.pop(Press, None)) is not None:
            latest["answer"] = press.at, latest["picture"]
        return wake_at

    Box._handle, Hardware.show, Box.turn = handling, showing, turning


def has_answered_a_press_since(moment):
    pressed_at, picture = latest["answer"]
    return pressed_at >= moment and latest[Shown].number >= picture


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


def note_the_lights():
    """From now on, so that a test need not catch a light while it is on."""
    drawn["lights"] = seen = []
    light = Hardware.light

    def lighting(hardware, seat, on):
        light(hardware, seat, on)
        seen.append((seat, is_high(Pins().lights[seat - 1])))

    Hardware.light = lighting


def lights_noted():
    noted = drawn["lights"].copy()
    del drawn["lights"][: len(noted)]
    return noted


def spot_every_match(pin):
    """The first player presses as their match is drawn, however far behind the test is."""

    def watch(screen):
        if isinstance(view := screen.view, Dealt) and not view.call:
            own, *others = view.hands
            if any(match(own.top, other.top) for other in others) and view.hands != drawn.get(
                "hands"
            ):
                drawn["hands"] = view.hands
                tap(pin)

    on_each_frame.append(watch)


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
    follow_each_press()
    exec(os.environ.get("PUPPET_MISCHIEF", ""))
    threading.Thread(target=serve, args=(Connection(int(sys.argv[1])),), daemon=True).start()
    del sys.argv[1]
    main()
