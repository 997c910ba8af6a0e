"""How long a ruling waits for espeak-ng, beside an English clip, and how long it is.

python -m tests.tools.benchmarks.speech
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

from referee.devices.audio import clips
from referee.devices.audio.sounds import Words
from referee.language.languages import Languages
from referee.language.names import WHO
from referee.messages import spoken

RATE = 48_000
RULINGS = [spoken("{who} wins!")(who=who) for who in WHO]


def measure(language):
    waits, lengths, began = [], [], os.times()
    for ruling in RULINGS:
        asked = time.perf_counter()
        sound = language.clip(ruling) or Words(language.aloud(ruling), language.espeak)
        lengths.append(len(clips.render([sound], RATE)) / RATE)
        waits.append(time.perf_counter() - asked)
    cpu_s = (sum(os.times()[:4]) - sum(began[:4])) / len(RULINGS)
    return statistics.median(waits), max(waits), cpu_s, min(lengths), max(lengths)


def main():
    clips.warm_up()
    print("| Language | Ready in, median (longest) | CPU | Lasts |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as no_clips:
        languages = Languages(Path(no_clips))
        for code in languages.codes:
            usual, longest, cpu, least, most = measure(languages[code])
            waits = f"{usual * 1000:.0f} ms ({longest * 1000:.0f} ms) | {cpu * 1000:.0f} ms"
            print(
                f"| {languages[code].about.english_name} | {waits} | {least:.1f} to {most:.1f} s |"
            )


if __name__ == "__main__":
    main()
