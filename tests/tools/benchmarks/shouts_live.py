"""From a shout to its announced ruling, live: python -m tests.tools.benchmarks.shouts_live [DUELS]

The real `referee play` draws, speaks, and hears five synthetic players through a virtual array.
The baseline is one microphone with taught voices. Each is run again on a share of one core.
Onsets are timed by a recorder of our own on the microphone, and rulings as they are printed.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from referee.games.crazy_farm import shout_lines
from tests.end_to_end.array_table import ANIMAL_OF, WHO, ArrayTable
from tests.end_to_end.running import MENU
from tests.hearing.spoken import RATE, write_takes
from tests.hearing.table import SEATS
from tests.stand_ins.sound_cards import RESPEAKER
from tests.stand_ins.throttle import throttled

DUEL_EVERY_S, LEAD_S = 4.5, 1.0
SHARES = (1, 0.2, 0.1)
PLAYERS = "--players=" + ",".join(f"{WHO[seat]}:{ANIMAL_OF[seat]}" for seat in WHO)


def teach(folder):
    for player, (_, voice, _) in SEATS.items():
        for animal in ANIMAL_OF.values():
            write_takes(folder / "takes" / player / animal, voice, animal)
    command = ["teach", "--from", folder / "takes", "--voices", folder / "voices"]
    subprocess.run([sys.executable, "-m", "referee", *command], check=True, capture_output=True)


def first_loud(samples):
    return int(np.argmax(np.abs(samples) > 0.002)) / RATE


def play(table, box, sound):
    """Returns the moment of the recording's first sample, and each ruling with its moment."""
    recording, origin, told = table.sound.record(f"{RESPEAKER.id}-in"), np.inf, []
    player, seen = table.play(sound, wait=False), len(box.rulings)
    while player.poll() is None:
        now = time.monotonic()
        origin = min(origin, now - recording.seconds)
        told += [(now, ruling) for ruling in box.rulings[seen + len(told) :]]
        time.sleep(0.002)
    return origin + first_loud(recording.stop()) - first_loud(sound[:, 0]), told


def run(folder, array, share, count):
    rng = random.Random(0)
    duels = [(LEAD_S + n * DUEL_EVERY_S, *rng.sample(list(WHO), 2)) for n in range(count)]
    shouts = [(at, first, second) for at, first, second in duels]
    shouts += [(at + rng.uniform(0.12, 0.5), second, first) for at, first, second in duels]
    voices = [] if array else [f"--voices={folder / 'voices'}"]
    with (
        ArrayTable(Path(tempfile.mkdtemp(dir=folder))) as table,
        table.box(PLAYERS, *voices) as box,
    ):
        if array:
            table.heard(*((0, seat, seat) for seat in WHO), take=0)  # so as not to time espeak-ng
            box.press(MENU)
            box.choose("Roll call")
            began = time.monotonic()
            table.answer_the_roll(box)
            roll_call = f"; roll call {time.monotonic() - began:.1f} s"
            time.sleep(2)
        sound = table.heard(*shouts, after_s=3)
        process = psutil.Process(box.process.pid)
        process.cpu_percent()
        with throttled([process, *process.children()] if share < 1 else [], share):
            start, told = play(table, box, sound if array else sound[:, [0] * 4])
        used = process.cpu_percent() / 100
        handed_over = any(str(shout_lines.TOO_SLOW) in line for line in box.said)
    delays, wrong = [], 0
    for moment, ruling in told:
        at, first, _ = [duel for duel in duels if start + duel[0] < moment][-1]
        onset = at + first_loud(sound[round(at * RATE) :, 0])
        delays.append(1000 * (moment - start - onset))
        wrong += ruling["winner"] not in (None, WHO[first])
    slow = sum(delay > 500 for delay in delays)
    figures = np.percentile(delays, [50, 95, 100]) if delays else [np.nan] * 3
    print(
        f"{'Array' if array else 'One microphone'}, {share:.0%} of a core ({used:.1%} used):",
        f"{len(told)} of {count} ruled, {wrong} wrong winners, {slow} over 500 ms;",
        "median {:.0f}, p95 {:.0f}, worst {:.0f} ms;".format(*figures),
        ("handed over to the buzzers" if handed_over else "kept up") + (roll_call if array else ""),
        flush=True,
    )


def main(count=40):
    with tempfile.TemporaryDirectory() as name:
        teach(Path(name))
        for array in (True, False):
            for share in SHARES:
                run(Path(name), array, share, count if share == 1 else count // 4)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
