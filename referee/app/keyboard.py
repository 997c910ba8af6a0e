"""A keyboard's keys are buttons, except while a name is being typed."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from referee.devices.display.display import Display
from referee.devices.display.panels import Panel

_EDITING = {
    pygame.K_BACKSPACE: "delete",
    pygame.K_RETURN: "done",
    pygame.K_KP_ENTER: "done",
    pygame.K_ESCAPE: "cancel",
}


@dataclass(frozen=True)
class Typed:
    letter: str  # or "delete", "done" or "cancel"


class TypingDisplay(Display):
    on_typed: Callable[[Typed], None] | None = None  # set while keys are letters
    _takes_text = False

    def _read_events(self, panel: Panel) -> None:
        """Letters come as text, since an accent may take two keys."""
        on_typed = self.on_typed
        if self._takes_text != bool(on_typed):  # the display keeps it off for buzzers
            self._takes_text = not self._takes_text
            (pygame.key.start_text_input if on_typed else pygame.key.stop_text_input)()
        if on_typed:
            for event in pygame.event.get():
                if event.type == pygame.TEXTINPUT:
                    for letter in filter(str.isprintable, event.text):
                        on_typed(Typed(letter))
                elif event.type != pygame.KEYDOWN:
                    pygame.event.post(event)
                elif event.key in _EDITING:
                    on_typed(Typed(_EDITING[event.key]))
        super()._read_events(panel)
