"""A keyboard's keys are buttons, except while a name is being typed."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from referee.devices.display.display import Display

_EDITING = {pygame.K_BACKSPACE: "delete", pygame.K_RETURN: "done", pygame.K_KP_ENTER: "done"}


@dataclass(frozen=True)
class Typed:
    letter: str  # or "delete", "done" or "cancel"


class TypingDisplay(Display):
    on_typed: Callable[[Typed], None] | None = None  # set while keys are letters

    def _key(self, event: pygame.event.Event, at: float) -> None:
        on_typed = self.on_typed
        if on_typed is None or event.type != pygame.KEYDOWN:
            super()._key(event, at)
        elif event.key == pygame.K_ESCAPE:
            on_typed(Typed("cancel"))
        elif event.key in _EDITING:
            on_typed(Typed(_EDITING[event.key]))
        elif (letter := getattr(event, "unicode", "")) and letter.isprintable():
            on_typed(Typed(letter))
