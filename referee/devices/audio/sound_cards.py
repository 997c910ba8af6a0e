"""Which sound cards there are, and which to try first."""

import contextlib
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from referee.devices.audio.arrays import known_channels

Direction = Literal["input", "output"]

NODES = Path("/dev/snd")
CONNECTORS = Path("/sys/class/drm")
SOUND_SERVERS = ("pulse", "pipewire")
RAW_HDMI = "vc4-hdmi"
TELEVISIONS = {  # as hdmi.conf names them
    "referee-vc4hdmi0": "HDMI 0",
    "referee-vc4hdmi1": "HDMI 1",
    "referee-vc4hdmi": "HDMI",
}


@dataclass(frozen=True)
class Card:
    name: str  # without ALSA's number, which changes between boots
    index: int
    rate: int
    channels: int
    alsa_card: str = ""  # its number or id, unless it is a plug-in or not ALSA's at all
    is_default: bool = False
    also_records: bool = False

    @property
    def is_television(self) -> bool:
        return self.name in TELEVISIONS.values()


def listed(devices: list[dict[str, Any]], default: int, direction: Direction) -> list[Card]:
    """From PortAudio's list."""
    cards = []
    for device in devices:
        name, channels = device["name"], device[f"max_{direction}_channels"]
        if not channels or name.startswith(RAW_HDMI):
            continue
        number = re.search(r"hw:(\d+),", name)
        television = name.removeprefix("referee-") if name in TELEVISIONS else ""
        card = Card(
            name=TELEVISIONS.get(name) or _without_number(name),
            index=device["index"],
            rate=round(device["default_samplerate"]),
            channels=channels,
            alsa_card=number[1] if number else television,
            is_default=device["index"] == default,
            # Not asked of PortAudio, which says that a microphone in use has no channels.
            also_records=bool(number and any(NODES.glob(f"pcmC{number[1]}D*c"))),
        )
        cards.append(card)
    return cards


def choose(cards: list[Card], name: str = "", favourite: str = "") -> list[Card]:
    """Those worth trying, in order. A `name` rules out the rest; a `favourite` only comes first."""
    if name:
        return _named(cards, name)
    if sys.platform != "linux":
        return sorted(cards, key=lambda card: card.is_default, reverse=True)
    has_server = any(card.name in SOUND_SERVERS for card in cards)
    favourites = _named(cards, favourite) if favourite else []

    def preference(card: Card) -> tuple[bool, ...]:
        label = card.name.casefold()
        is_real = bool(card.alsa_card) and (card.is_television or "hdmi" not in label)
        is_built_in = card.is_television or "headphones" in label
        return (
            card in favourites,
            card.name == favourite,
            has_server and card.is_default,
            is_real,
            not card.also_records,  # such as a microphone with a headphone socket
            len(known_channels(card.name, card.channels)) > 1,
            "usb" in label,
            is_real and not is_built_in,
            card.is_television,  # which is known to be there, while the jack may be empty
            card.is_default,
        )

    # ALSA also lists its converters and mixers.
    useful = [card for card in cards if card.alsa_card or card.is_default]
    return sorted(useful, key=preference, reverse=True)


def _named(cards: list[Card], name: str) -> list[Card]:
    wanted = _without_number(name).casefold()
    exact = [card for card in cards if card.name.casefold() == wanted]
    either_socket = [card for card in cards if card.is_television and "hdmi" in wanted]
    return exact or either_socket or [card for card in cards if wanted in card.name.casefold()]


def _without_number(name: str) -> str:
    return re.sub(r"\((plug)?hw:\d+,\d+\)", "", name).strip()


def plugged_in(direction: Direction) -> frozenset[tuple[Path, int | bytes]]:
    """Changes when a card, a sound server or a television comes or goes, or udev grants access."""
    usual_server = f"{os.environ.get('XDG_RUNTIME_DIR', '/run')}/pulse/native"
    server = Path(os.environ.get("PULSE_SERVER", usual_server).removeprefix("unix:"))
    found: set[tuple[Path, int | bytes]] = set()
    with contextlib.suppress(OSError):
        found.add((server, server.stat().st_ctime_ns))
    for node in NODES.glob("pcm*c" if direction == "input" else "pcm*p"):
        with contextlib.suppress(OSError):
            if os.access(node, os.R_OK | os.W_OK):
                found.add((node, node.stat().st_ino))  # opening one changes its dates
    # HDMI's sound node is always there. A forced mode fixes `status`, but the EDID still comes.
    for connector in CONNECTORS.glob("*-HDMI-*") if direction == "output" else ():
        for fact in (connector / "status", connector / "enabled", connector / "edid"):
            with contextlib.suppress(OSError):
                found.add((fact, fact.read_bytes()))
    return frozenset(found)
