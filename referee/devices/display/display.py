"""The display, with its keyboard, mouse and touch."""

import contextlib
import logging
import math
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import pygame

from referee.devices.display.panels import Framebuffer, Panel, SdlPanel, sdl
from referee.devices.inputs import Button, Post, Press, Quit, Release, Shown, Touch, Typed
from referee.devices.keys import KEY_NAMES, button_for
from referee.devices.status import Device, FaultKind, StatusReporter, cause_of
from referee.messages import _

Paint = Callable[[pygame.Surface, float], bool]
"""Draws on an upright surface at a monotonic time. True asks for another frame."""

FRAME = 1 / 30
KEY_POLL = 0.005  # SDL's events carry no time, so a polled key's stamp is only as fine as this
TOUCH_POLL = 0.025
IDLE_POLL = 0.1
CHECK_EVERY = 2.0
REDRAW_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)
US_KEYS = {  # what a US keyboard has at each place, since keys go by place and not by letter
    getattr(pygame, f"KSCAN_{name}"): name.removeprefix("KP_")
    for key in (*KEY_NAMES.values(), "Return", "KP_Enter", *"12345", *(f"KP_{n}" for n in "12345"))
    for name in [key.upper()]
}
EDITING_KEYS = {
    pygame.K_BACKSPACE: "delete",
    pygame.K_RETURN: "done",
    pygame.K_KP_ENTER: "done",
    pygame.K_ESCAPE: "cancel",
}

log = logging.getLogger(__name__)


class Display:
    """Make it, `run` it and close it on the main thread. `rotation` is in degrees clockwise."""

    def __init__(
        self,
        post: Post,
        rotation: int = 0,
        size: tuple[int, int] | None = None,
        framebuffer: str = "",
        caption: str = "",
    ) -> None:
        self._post = post
        self._status = StatusReporter(post, Device.DISPLAY)
        self._rotation = rotation % 360
        self._size = size
        self._framebuffer = framebuffer
        self._caption = caption
        self._panel: Panel | None = None
        self._upright = pygame.Surface((0, 0))
        self.takes_typing = False  # keys are buttons, except while a name is being typed
        self._text_is_on = False
        self._keyboard_used = False
        self._key_names = KEY_NAMES
        self._paint_failed_at = -math.inf
        self._paint: Paint | None = None
        self._unshown: int | None = None
        self._draw_at = math.inf
        self._lock = threading.Lock()
        self._wake = threading.Event()
        self._check()

    @property
    def found(self) -> bool:
        return self._panel is not None

    @property
    def keys(self) -> Mapping[Button, str]:
        panel = self._panel
        return self._key_names if panel and (panel.is_window or self._keyboard_used) else {}

    def show(self, number: int, paint: Paint) -> None:
        """From any thread. A picture replaced before its first frame is never `Shown`."""
        with self._lock:
            self._paint = paint
            self._draw_at = 0.0
            if self._panel is None:
                self._post(Shown(number, time.monotonic()))
                return
            self._unshown = number
            if self._panel.is_window:
                with contextlib.suppress(pygame.error):  # a full queue needs no waking
                    pygame.event.post(pygame.Event(pygame.USEREVENT))
        self._wake.set()

    def run(self, stop: threading.Event) -> None:
        check_at = time.monotonic() + CHECK_EVERY
        while not stop.is_set():
            self._wake.clear()
            if time.monotonic() >= check_at:
                self._check()
                check_at = time.monotonic() + CHECK_EVERY
            if self._panel is None:
                stop.wait(IDLE_POLL)
                continue
            try:
                self._pump(self._panel)
            except Exception as error:
                self._lose(error)

    def close(self) -> None:
        with self._lock:
            self._panel = None
            if self._unshown is not None:
                self._post(Shown(self._unshown, time.monotonic()))
                self._unshown = None
        pygame.display.quit()

    def _check(self) -> None:
        try:
            if self._panel is not None:
                self._panel.check()
                return
            if self._framebuffer:
                self._panel = Framebuffer(Path(self._framebuffer), self._size)
            else:
                self._panel = SdlPanel(self._size, self._caption)
        except Exception as error:
            self._lose(error)
        else:
            self._draw_at = 0.0
            self._key_names = _key_names()
            self._status.working(self._panel.name)

    def _lose(self, error: Exception) -> None:
        self.close()
        self._status.failed(error)

    def _pump(self, panel: Panel) -> None:
        self._read_events(panel)
        if time.monotonic() >= self._draw_at:
            self._draw(panel)
            self._read_events(panel)
        pause = max(0.0, min(IDLE_POLL, self._draw_at - time.monotonic()))
        if panel.is_window:  # pygame's own wait wakes every millisecond to look
            sdl().SDL_WaitEventTimeout(None, math.ceil(pause * 1000))
        elif panel.takes_input:
            self._wake.wait(min(pause, KEY_POLL if self.keys else TOUCH_POLL))
        else:
            self._wake.wait(pause)

    def _draw(self, panel: Panel) -> None:
        with self._lock:
            paint, number = self._paint, self._unshown
            self._draw_at = math.inf
        if paint is None:
            return
        began = time.monotonic()
        wants_more = self._paint_on(panel, paint, began)
        panel.flip()
        now = time.monotonic()
        with self._lock:
            if number is not None:
                self._post(Shown(number, now))
            if self._unshown == number:
                self._unshown = None
            if wants_more:
                # On a slow Pi, drop frames rather than leave the game's thread no time.
                rest = (now - began) / 2
                self._draw_at = min(self._draw_at, max(began + FRAME, now + rest))

    def _paint_on(self, panel: Panel, paint: Paint, now: float) -> bool:
        surface = panel.surface()
        if self._rotation and self._upright.get_size() != self._upright_size(panel):
            self._upright = pygame.Surface(self._upright_size(panel))
        try:
            wants_more = paint(self._upright if self._rotation else surface, now)
        except Exception as error:
            log.exception("a picture could not be drawn")
            # The report brings a new picture. If that one draws, the fault is not withdrawn
            # straight away, or the two would take turns for ever.
            self._paint_failed_at = now
            failure = _("a picture could not be drawn: {cause}")(cause=cause_of(error))
            self._status.failed(failure, FaultKind.DAMAGED)
            return False
        if self._rotation:
            surface.blit(pygame.transform.rotate(self._upright, -self._rotation), (0, 0))
        if now - self._paint_failed_at > CHECK_EVERY:
            self._status.working(panel.name)
        return wants_more

    def _upright_size(self, panel: Panel) -> tuple[int, int]:
        width, height = panel.surface().get_size()
        return (height, width) if self._rotation % 180 else (width, height)

    def _read_events(self, panel: Panel) -> None:
        typing = self.takes_typing
        if self._text_is_on != typing:  # letters come as text, since an accent may take two keys
            self._text_is_on = typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()
        events = pygame.event.get()
        at = time.monotonic()  # one stamp for all, since their order in the queue proves nothing
        for event in events:
            if event.type == pygame.QUIT:
                self._post(Quit())
            elif event.type in REDRAW_EVENTS:
                self._draw_at = 0.0
            elif event.type == pygame.KEYMAPCHANGED:
                self._key_names = _key_names()
            elif typing and event.type == pygame.TEXTINPUT:
                for letter in filter(str.isprintable, event.text):
                    self._post(Typed(letter))
            elif typing and event.type == pygame.KEYDOWN:
                if event.key in EDITING_KEYS:
                    self._post(Typed(EDITING_KEYS[event.key]))
            elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self._key(event, at)
            elif event.type == pygame.FINGERDOWN:
                self._touch(panel, event.x, event.y, at)
            elif _is_click(event):
                width, height = panel.surface().get_size()
                self._touch(panel, (event.pos[0] + 0.5) / width, (event.pos[1] + 0.5) / height, at)

    def _key(self, event: pygame.event.Event, at: float) -> None:
        scancode = getattr(event, "scancode", 0)  # which an on-screen keyboard may not give
        name = US_KEYS.get(scancode, "") if scancode else pygame.key.name(event.key)
        button = button_for(name)
        if button is not None:
            self._keyboard_used = True
            self._post(Press(button, at) if event.type == pygame.KEYDOWN else Release(button, at))

    def _touch(self, panel: Panel, across: float, down: float, at: float) -> None:
        """`across` and `down` are fractions of the panel."""
        for _quarter in range(self._rotation // 90):
            across, down = down, 1 - across
        width, height = self._upright_size(panel)
        self._post(Touch(int(across * width), int(down * height), at))


def _key_names() -> Mapping[Button, str]:
    """As this layout has them. A keyboard for another alphabet has the US letters on it too."""
    names = dict(KEY_NAMES)
    for button, name in KEY_NAMES.items():
        code = sdl().SDL_GetKeyFromScancode(getattr(pygame, f"KSCAN_{name.upper()}"))
        if isinstance(button, int) and ord(" ") < code <= 0xFF:
            names[button] = chr(code).upper()
    return names


def _is_click(event: pygame.event.Event) -> bool:
    """SDL repeats every touch as a click, marked as such."""
    is_left = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
    return is_left and not getattr(event, "touch", False)
