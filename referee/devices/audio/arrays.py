"""Which channels of a known microphone array are its microphones, and not processed or loopback."""

from typing import NamedTuple


class KnownArray(NamedTuple):
    name: str  # part of the sound card's, in lower case
    channels: int  # which tells one firmware from another
    use: tuple[int, ...]  # counted from 0, as the makers do
    is_analogue: bool = False  # then its mixer holds the gain that its driver chose


KNOWN_ARRAYS = (
    KnownArray("xvf3800", 6, (2, 3, 4, 5)),
    KnownArray("xvf3800", 2, (1,)),  # this firmware has no raw channel; 1 is meant for recognisers
    KnownArray("respeaker 4 mic array", 6, (1, 2, 3, 4)),
    KnownArray("respeaker lite", 2, (0,)),  # one processed signal, twice
    KnownArray("usb camera-b", 4, (0, 1, 2, 3)),  # PS3 Eye
    KnownArray("2mic", 2, (0, 1), is_analogue=True),  # ReSpeaker 2-Mics HAT
)


def known_array(card_name: str, channels: int) -> KnownArray | None:
    name = card_name.casefold()
    known = (each for each in KNOWN_ARRAYS if each.name in name and each.channels == channels)
    return next(known, None)


def known_channels(card_name: str, channels: int) -> tuple[int, ...]:
    """Empty for any other card, such as a plain stereo pair, of which every channel is used."""
    return array.use if (array := known_array(card_name, channels)) else ()
