"""The real `referee play`, by real voices: python -m tests.tools.benchmarks.shouts_live SOURCES

It draws, speaks, and hears a held-out family through a stand-in array. First five players go from
power-on through a calm roll call to the end of an excited game with protests and a visitor. Then
its speed and memory are measured, on a whole core and on a fifth of one, and those of another
checkout with the same sound.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import psutil

from referee.games.crazy_farm.views import Play
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.sound import RATE
from referee.hearing.detector.voices import Take
from referee.hearing.voices.files import VoiceStore
from referee.hearing.voices.seats import KnownSeat, SeatsFile
from referee.rules.seats import COLOURS
from referee.storage import files
from tests.end_to_end.array_table import ArrayTable
from tests.end_to_end.running import BARN, ROOT
from tests.stand_ins.sound_cards import RESPEAKER
from tests.stand_ins.throttle import throttled
from tests.stand_ins.waiting import wait_until
from tests.tools.benchmarks import evening_games, evening_tables
from tests.tools.benchmarks.evening_rows import FAMILIES, whole
from tests.tools.benchmarks.evenings import arguments, enrolled, recordings_of

TURNS_A_ROUND, TURNS_TIMED = 6, 20
LOUD = 0.004


def whole_game(game, folder):
    roll_call, names = game.roll_call(), dict(enumerate(game.names, 1))
    colours = {name: COLOURS[seat].title() for seat, name in names.items()}
    due = []
    with ArrayTable(folder) as table, table.box() as box:
        box.choose("Crazy Farm")
        box.press(1, 2, 3, 4, 5, BARN, BARN)
        began = time.monotonic()
        # Each recording has 0.4 s before its shout, in which a player sees what is wanted.
        called = table.answer_the_roll(
            box, lambda seat, animal: _cut(roll_call[names[seat]][animal])
        )
        print(f"Roll call: {len(called)} shouts in {time.monotonic() - began:.0f} s", flush=True)
        box.press_until(BARN, lambda: not box.screen.held)
        time.sleep(3)
        table.play(roll_call[names[1]][game.animals[names[1]]])
        box.sees(Play)
        for tokens in (1, 2, 3):
            recording = game.lively(turns=TURNS_A_ROUND, visitor=True)
            due += [colours[first.player] for first, *_ in recording.duels]
            table.play(recording.samples)
            box.turn_tokens(tokens)
        box.confirm_the_winner(1)
        result = box.result()
    print("Duels:  ", *due)
    print("Rulings:", *(one["winner"] or one["kind"] for one in result["rulings"]))
    print(f"{result['tokens']} tokens; {result['winners'][0]} wins the game", flush=True)


def _cut(shout):
    """Without the silence after it, since the next player would not wait that long."""
    sizes = np.abs(shout).max(axis=1)
    return shout[: np.flatnonzero(sizes > 0.03 * sizes.max())[-1]]


def seated(game, roll_call, folder):
    seats = enrolled(roll_call)[1]
    known = {n: KnownSeat(name, seats[name]) for n, name in enumerate(game.names, 1)}
    (folder / "seats.json").write_bytes(files.as_json(SeatsFile(1, 4, (0, 1, 2, 3), known)))
    for name, shouts in roll_call.items():
        takes = [Take(name, animal, enrol(shout).take) for animal, shout in shouts]
        VoiceStore(folder / "voices").save(name, takes)


@contextlib.contextmanager
def playing(checkout, game, table):
    """Yields the box's process, and a list that gains each ruling with its moment."""
    players = ",".join(f"{name}:{animal}" for name, animal in game.animals.items())
    words = ["--json", "--timing=shouts", f"--players={players}", f"--state-dir={table.state}"]
    env = os.environ | table.env | {"SDL_VIDEODRIVER": "dummy"}
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    box = psutil.Popen(
        [sys.executable, "-m", "referee", "play", *words], cwd=checkout, env=env, **quiet
    )
    told = []
    events = ((time.monotonic(), json.loads(line)) for line in box.stdout)
    threading.Thread(target=told.extend, args=(events,), daemon=True).start()
    try:
        wait_until(lambda: told, 60, "the box to be ready")
        yield box, told
    finally:
        box.kill()


def first_loud(samples):
    return int(np.argmax(np.abs(samples) > LOUD)) / RATE


def speed(checkout, game, roll_call, recording, share, folder):
    seated(game, roll_call, folder)
    with ArrayTable(folder) as table, playing(checkout, game, table) as (box, told):
        box.cpu_percent()
        before = {thread.id: sum(thread[1:]) for thread in box.threads()}
        # A recorder of our own on the microphone finds when the sound really began.
        heard, origin = table.sound.record(f"{RESPEAKER.id}-in"), np.inf
        with throttled([box, *box.children()] if share < 1 else [], share):
            player = table.play(recording.samples, wait=False)
            while player.poll() is None:
                origin = min(origin, time.monotonic() - heard.seconds)
                time.sleep(0.005)
        start = (
            origin
            + first_loud(heard.stop())
            - first_loud(table.channels_of(recording.samples).mean(axis=1))
        )
        used, status = box.cpu_percent(), Path(f"/proc/{box.pid}/status").read_text()
        listening_s = max(sum(thread[1:]) - before.get(thread.id, 0) for thread in box.threads())
    delays = [
        1000 * late
        for first, *_ in recording.duels
        for moment, event in told
        if event["event"] == "ruling" and event["winner"] == first.player
        if 0 < (late := moment - start - first.at) < 2
    ]
    median, p95 = np.percentile(delays or [np.nan], [50, 95])
    peak_mb = int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    print(
        f"{checkout}, {share:.0%} of a core: {len(delays)} of {len(recording.duels)} right;",
        f"median {median:.0f} ms, p95 {p95:.0f} ms; {peak_mb:.0f} MB; {used:.1f}% of a core,",
        f"of which the busiest thread {100 * listening_s * RATE / len(recording.samples):.1f}%",
        flush=True,
    )


def main():
    parser = arguments(__doc__)
    parser.add_argument("--family", choices=FAMILIES, default="moods and protests")
    parser.add_argument("--no-game", action="store_true", help="measure only the speed")
    parser.add_argument("--shares", nargs="*", type=float, default=[1, 0.2], help="of a core")
    asked = parser.parse_args()
    recordings = recordings_of(asked)

    def family():
        return evening_games.Game(evening_tables.kitchen(0), FAMILIES[asked.family], recordings, 0)

    if not asked.no_game:
        with tempfile.TemporaryDirectory() as name:
            whole_game(family(), Path(name))
    game = family()
    roll_call, recording = whole(game), game.lively(turns=TURNS_TIMED)
    for share in asked.shares:
        for checkout in filter(None, (ROOT, asked.beside)):
            with tempfile.TemporaryDirectory() as name:
                speed(checkout, game, roll_call, recording, share, Path(name))


if __name__ == "__main__":
    main()
