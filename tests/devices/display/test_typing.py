import threading
from contextlib import closing

import pygame

from referee.devices.display.display import Display
from referee.devices.inputs import Press, Typed


def test_keys_are_letters_only_while_a_name_is_being_typed(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    posted = []

    def press(*keys):
        for key, letter in keys:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=letter))
        stop = threading.Event()
        display.show(1, lambda *_: stop.set())
        display.run(stop)

    with closing(Display(posted.append)) as display:
        display.takes_typing = True
        press((pygame.K_q, "Q"), (pygame.K_BACKSPACE, ""), (pygame.K_e, "ë"))
        display.takes_typing = False
        press((pygame.K_q, "q"))
    assert [each.letter for each in posted if isinstance(each, Typed)] == ["Q", "delete", "ë"]
    assert [each.button for each in posted if isinstance(each, Press)] == [1]
