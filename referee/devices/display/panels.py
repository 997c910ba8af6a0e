"""What pictures can go to: a window, a whole display, or a framebuffer."""

import ctypes
import functools
import os
import sys
from pathlib import Path

import pygame

from referee.devices.status import DeviceError, FaultKind, cause_of
from referee.messages import Text, _

USUAL_SIZE = (800, 480)
MOST_PIXELS = 1920 * 1080  # pictures are drawn in software
TELEVISION_MODES = ((1280, 720), (1920, 1080))
UNSEEN_DRIVERS = ("dummy", "offscreen")
CONNECTORS = Path("/sys/class/drm")
FRAMEBUFFERS = Path("/sys/class/graphics")
COLOUR_MASKS = {16: (0xF800, 0x07E0, 0x001F, 0), 32: (0xFF0000, 0x00FF00, 0x0000FF, 0)}


class SdlPanel:
    def __init__(self, size: tuple[int, int] | None, caption: str) -> None:
        chosen = os.environ.get("SDL_VIDEODRIVER", "")
        wanted = chosen or ("" if _has_desktop() else "kmsdrm")
        # SDL would stop every thread while it probed, each time that it was retried.
        if wanted.lower() == "kmsdrm" and not _may_have_cable():
            raise DeviceError(_("no display is connected"), FaultKind.ABSENT)
        try:
            _start_sdl(wanted)
        except pygame.error as error:
            raise DeviceError(_("no display could be opened: {cause}")(cause=str(error))) from error
        driver = pygame.display.get_driver().lower()
        if driver in UNSEEN_DRIVERS and not chosen:
            raise DeviceError(_("the desktop is not answering"))  # SDL falls back without a word
        self.takes_input = driver not in UNSEEN_DRIVERS
        self.is_window = self.takes_input and driver != "kmsdrm"
        self._has_cable = driver == "kmsdrm"
        if driver == "x11":  # SDL would load OpenGL, which can take 80 MB, just to copy pixels
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_caption(caption)
        if driver == "kmsdrm":
            # Left to choose, SDL tries desktop OpenGL first, and then shows black without an error.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "opengles2")
            # Flipping without waiting tears the picture, and some kernels have garbled it.
            os.environ.setdefault("SDL_RENDER_VSYNC", "1")
            try:
                pygame.display.set_mode(size or _affordable_mode(), pygame.FULLSCREEN)
            except pygame.error as error:  # this is where SDL loads EGL
                raise DeviceError(cause_of(error), FaultKind.NO_LIBRARY) from error
            pygame.mouse.set_visible(False)
        else:
            pygame.display.set_mode(size or USUAL_SIZE, pygame.RESIZABLE)
        pygame.key.stop_text_input()  # or a held key may bring up a menu of accents
        width, height = self.surface().get_size()
        window = _("{width}x{height} window")(width=width, height=height)
        self.name: Text = window if self.is_window else f"{width}x{height} {driver}"

    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        if surface is None:
            raise DeviceError(_("the display was closed"))
        return surface

    def flip(self) -> None:
        pygame.display.flip()

    def check(self) -> None:
        if self._has_cable and not _may_have_cable():  # KMSDRM itself never notices
            raise DeviceError(_("the display was unplugged"), FaultKind.UNPLUGGED)


class Framebuffer:
    """An SPI panel, which SDL cannot drive. A plain file is taken as 16 bits a pixel."""

    is_window = False
    takes_input = False

    def __init__(self, path: Path, size: tuple[int, int] | None) -> None:
        self._path = path
        self.check()
        width, height = size or USUAL_SIZE
        depth, stride = 16, width * 2
        facts = FRAMEBUFFERS / path.resolve().name
        if facts.is_dir():
            width, height = map(int, (facts / "virtual_size").read_text().split(","))
            depth = int((facts / "bits_per_pixel").read_text())
            stride = int((facts / "stride").read_text())
        if depth not in COLOUR_MASKS:
            refusal = _("{path} has {depth} bits a pixel, not 16 or 32")
            raise DeviceError(refusal(path=str(path), depth=depth), FaultKind.BAD_SETTING)
        _start_sdl("dummy")  # pictures cannot be converted until SDL has a mode
        pygame.display.set_mode((width, height))
        self._canvas = pygame.Surface((width, height))
        padded = (stride * 8 // depth, height)
        self._pixels = pygame.Surface(padded, 0, depth, COLOUR_MASKS[depth])
        self.name: Text = f"{width}x{height} {path}"
        self.flip()  # a panel that cannot be written to has not been found

    def surface(self) -> pygame.Surface:
        return self._canvas

    def flip(self) -> None:
        self._pixels.blit(self._canvas, (0, 0))
        with self._path.open("r+b") as panel:
            panel.write(self._pixels.get_buffer().raw)

    def check(self) -> None:
        if not self._path.exists():
            raise DeviceError(_("{path} is missing")(path=str(self._path)), FaultKind.BAD_SETTING)


Panel = SdlPanel | Framebuffer
"""`surface` has the pixels the way round that the panel has. `check` raises if it has gone."""


@functools.cache
def sdl() -> ctypes.CDLL:
    """The SDL that pygame has loaded, for the two calls that pygame does not pass on."""
    return ctypes.CDLL(pygame.display.__file__)


def _affordable_mode() -> tuple[int, int]:
    """The OS picks a television's highest resolution. (0, 0) keeps the mode that it has."""
    width, height = pygame.display.get_desktop_sizes()[0]
    offered = pygame.display.list_modes() if width * height > MOST_PIXELS else []
    return next((mode for mode in TELEVISION_MODES if mode in offered), (0, 0))


def _start_sdl(driver: str) -> None:
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or SIGTERM becomes an event that nobody may read
    before = os.environ.get("SDL_VIDEODRIVER")
    if driver:
        os.environ["SDL_VIDEODRIVER"] = driver
    try:
        pygame.display.init()
    finally:
        if before is None:
            os.environ.pop("SDL_VIDEODRIVER", None)
        else:
            os.environ["SDL_VIDEODRIVER"] = before


def _has_desktop() -> bool:
    named = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(named) or sys.platform != "linux"


def _may_have_cable() -> bool:
    """A connector that has not been probed yet is "unknown", and so is the Pi's Writeback."""
    statuses = (path for path in CONNECTORS.glob("*/status") if "Writeback" not in path.parent.name)
    return any(path.read_text().strip() != "disconnected" for path in statuses)
