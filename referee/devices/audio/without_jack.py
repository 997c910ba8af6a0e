"""Keeps Linux's PortAudio from looking for a JACK server, which the box never uses.

Even with no server, libjack opens a database in /dev/shm. If that is full, it leaves an empty file
there, and every later start of PortAudio on the machine waits 18 s for it. Neither library has a
switch for this, so JACK's entry in PortAudio's table of drivers is replaced, in this process only.
ALSA's JACK plug-in loads libjack too, so its device is taken out of ALSA's list.
"""

import contextlib
import ctypes
from collections.abc import Iterator
from pathlib import Path

LIBRARY = "libportaudio.so.2"
ALSA = "libasound.so.2"

_Starter = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int)
_no_server = _Starter(lambda _driver, _index: 0)  # as JACK's own answers when there is none


def leave_out_jack() -> None:
    """Call it before importing sounddevice. It does nothing to a PortAudio that has no JACK."""
    with contextlib.suppress(OSError, AttributeError):
        jack = ctypes.cast(ctypes.CDLL(LIBRARY).PaJack_Initialize, ctypes.c_void_p).value
        for pointer in _writable_pointers():
            if pointer.value == jack:
                pointer.value = ctypes.cast(_no_server, ctypes.c_void_p).value
    with contextlib.suppress(OSError, AttributeError):
        _hide_alsas_jack_device()


def _hide_alsas_jack_device() -> None:
    """PortAudio opens every device in ALSA's configuration to see whether it works."""
    alsa, device = ctypes.CDLL(ALSA), ctypes.c_void_p()
    if alsa.snd_config_update() >= 0:
        configuration = ctypes.c_void_p.in_dll(alsa, "snd_config")
        if configuration and not alsa.snd_config_search(
            configuration, b"pcm.jack", ctypes.byref(device)
        ):
            alsa.snd_config_delete(device)


def _writable_pointers() -> Iterator[ctypes.c_void_p]:
    """The table has no public name, but it is in the library's page or two of variables."""
    for line in Path("/proc/self/maps").read_text(errors="replace").splitlines():
        span, access, *_, file = line.split()
        if access.startswith("rw") and LIBRARY in file:
            start, end = (int(each, 16) for each in span.split("-"))
            addresses = range(start, end, ctypes.sizeof(ctypes.c_void_p))
            yield from map(ctypes.c_void_p.from_address, addresses)
