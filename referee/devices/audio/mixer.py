"""A card's own volume, which most start with 20 dB down, and some with muted."""

import logging
import re
import subprocess

# By name, since turning up a microphone's playback control would make the speaker howl.
OUTPUT_CONTROLS = ("Master", "PCM", "Speaker", "Headphone", "Headset", "Playback", "Digital")
PATIENCE_S = 3.0

log = logging.getLogger(__name__)


def turn_up(alsa_card: str) -> None:
    """To 0 dB, above which a card would distort. The box's own volume scales its samples."""

    def amixer(*words: str) -> str:
        command = ["amixer", "-c", alsa_card, *words]
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S).stdout

    try:
        for name, index in re.findall(r"'(.+)',(\d+)", amixer("scontrols")):
            if name in OUTPUT_CONTROLS:
                control = f"{name},{index}"
                shown = amixer("sset", control, "playback", "0dB", "unmute")
                if not re.search(r"Playback \S+ \[[1-9]\d*%\].*dB", shown):
                    # It has no scale in dB, or calls its quietest 0 dB.
                    amixer("sset", control, "playback", "100%", "unmute")
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("the speaker's mixer could not be set: %s", error)
