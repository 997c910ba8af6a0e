"""The sound cards, through the one PortAudio that the speaker and the microphone share.

Any call here can hang for as long as a sound server is frozen. Keep them off the game's thread.
"""

import atexit
import contextlib
import ctypes
import importlib
import os
import re
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from referee.devices.status import DeviceError, FaultKind, cause_of
from referee.messages import _
from referee.worker import start_thread

Direction = Literal["input", "output"]

NODES = Path("/dev/snd")
SOUND_SERVERS = ("pulse", "pipewire")
MOST_CHANNELS = 8  # a device that offers more is a plug-in, which offers anything
BLOCK = {"input": 0.04, "output": 0.02}  # seconds; each block's waking is most of the idle cost
BLOCKS_BUFFERED = 3
LONGEST_DELAY = 1.0  # a driver that claims more is not keeping time
LISTING_TIME = 3.0


@dataclass(frozen=True)
class Card:
    name: str  # without the card's number, which changes between boots
    index: int
    rate: int
    channels: int
    is_hardware: bool
    is_default: bool


_lock = threading.Lock()
_streams: list[Any] = []
_scanned: frozenset[tuple[str, int]] | None = None
_known: dict[Direction, list[Card]] = {"input": [], "output": []}


def open_stream(direction: Direction, name: str, callback: Callable[..., None]) -> tuple[Any, Card]:
    """A float32 stream, not yet started, on the card with this name or else the likeliest."""
    with _lock:
        sounddevice = _scan()
        kind = sounddevice.RawInputStream if direction == "input" else sounddevice.RawOutputStream
        problem = DeviceError(_("none is plugged in"), FaultKind.ABSENT)
        if name:
            problem = DeviceError(_("{name} is not plugged in")(name=name), FaultKind.UNPLUGGED)
        for card in choose(_known[direction], name):
            try:
                stream = kind(
                    device=card.index,
                    samplerate=card.rate,
                    channels=card.channels if direction == "input" else 1,
                    dtype="float32",
                    blocksize=round(card.rate * BLOCK[direction]),
                    latency=BLOCKS_BUFFERED * BLOCK[direction],
                    callback=callback,
                )
            except sounddevice.PortAudioError as error:
                refusal = _("{name} would not open: {cause}")(name=card.name, cause=error.args[0])
                problem = DeviceError(refusal, FaultKind.BUSY)
            else:
                _streams.append(stream)
                return stream, card
        raise problem


def start_stream(stream: Any) -> None:
    with _lock:
        stream.start()


def close_stream(stream: Any) -> None:
    with _lock:
        if stream in _streams:
            _streams.remove(stream)
            stream.close()


def names(direction: Direction) -> list[str]:
    """The cards to choose from, likeliest first. At once, if a device has already looked."""

    def look() -> None:
        with _lock, contextlib.suppress(DeviceError):
            _scan()

    if _scanned is None:
        keep_stderr()
        start_thread("sound cards", look).join(LISTING_TIME)
    return list(dict.fromkeys(card.name for card in choose(_known[direction], "")))


def choose(cards: list[Card], name: str) -> list[Card]:
    """The cards worth trying, in order."""
    if name:
        wanted = _without_number(name).casefold()
        exact = [card for card in cards if card.name.casefold() == wanted]
        return exact or [card for card in cards if wanted in card.name.casefold()]
    has_server = any(card.name in SOUND_SERVERS for card in cards)

    def preference(card: Card) -> tuple[bool, ...]:
        # On a bare Pi the default is often HDMI, and a card that somebody added is a better guess.
        label = card.name.lower()
        is_hdmi = "hdmi" in label
        return (
            has_server and card.is_default,
            "usb" in label,
            card.is_hardware and not is_hdmi and "headphones" not in label,
            card.is_hardware and not is_hdmi,
            card.is_default,
        )

    if sys.platform != "linux":
        return sorted(cards, key=lambda card: card.is_default, reverse=True)
    # ALSA also lists its converters and mixers.
    useful = [card for card in cards if card.is_hardware or card.is_default]
    return sorted(useful, key=preference, reverse=True)


def keep_stderr() -> None:
    """While it scans, sounddevice points descriptor 2 at nothing. Our own messages must get out."""
    first = sys.__stderr__
    if first is not None and sys.stderr is first:
        copy = os.dup(first.fileno())
        sys.stderr = os.fdopen(copy, "w", buffering=1, encoding=first.encoding, errors=first.errors)


def _scan() -> Any:
    """PortAudio lists cards only when it starts, and restarting it ends every stream."""
    global _scanned
    present = plugged_in()
    if _streams and present == _scanned:
        return sys.modules["sounddevice"]
    while _streams:
        _streams.pop().close()
    _scanned = present
    try:
        sounddevice = _restart_portaudio()
    except Exception as error:
        _known.update({"input": [], "output": []})
        raise DeviceError(
            cause_of(error), FaultKind.NO_LIBRARY if isinstance(error, OSError) else FaultKind.OTHER
        ) from error
    for direction in _known:
        _known[direction] = _list(sounddevice, direction)
    return sounddevice


def _restart_portaudio() -> Any:
    sounddevice = sys.modules.get("sounddevice")
    if sounddevice and sounddevice._initialized:
        sounddevice._terminate()
    with contextlib.suppress(OSError):  # ALSA prints every underrun, unless it has a handler
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
    if sounddevice:
        sounddevice._initialize()
    else:
        sounddevice = importlib.import_module("sounddevice")  # which starts PortAudio
        atexit.unregister(sounddevice._exit_handler)  # a frozen server would hang the exit in it
    return sounddevice


def _list(sounddevice: Any, direction: Direction) -> list[Card]:
    default = sounddevice.default.device[direction]
    cards = []
    for device in sounddevice.query_devices():
        if channels := device[f"max_{direction}_channels"]:
            card = Card(
                name=_without_number(device["name"]),
                index=device["index"],
                rate=round(device["default_samplerate"]),
                channels=channels if channels <= MOST_CHANNELS else 1,
                is_hardware="hw:" in device["name"],
                is_default=device["index"] == default,
            )
            cards.append(card)
    return cards


def _without_number(name: str) -> str:
    return re.sub(r"\((plug)?hw:\d+,\d+\)", "", name).strip()


def plugged_in() -> frozenset[tuple[str, int]]:
    """Changes when a card or a sound server comes or goes, and when udev grants access."""
    usual_server = f"{os.environ.get('XDG_RUNTIME_DIR', '/run')}/pulse/native"
    server = Path(os.environ.get("PULSE_SERVER", usual_server).removeprefix("unix:"))
    found = set()
    with contextlib.suppress(OSError):
        found.add((server.name, server.stat().st_ctime_ns))
    for node in NODES.glob("pcm*"):
        with contextlib.suppress(OSError):
            if os.access(node, os.R_OK | os.W_OK):
                found.add((node.name, node.stat().st_ino))  # opening a card changes its dates
    return frozenset(found)
