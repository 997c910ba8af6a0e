"""How fair and quick the buzzers are: python -m tests.tools.benchmarks.buzzers

It runs the real `referee play` for five players, drawing at 800x480 and speaking to a virtual
speaker. Presses are edges with kernel stamps, fed to the real lgpio on a stand-in chip. Start-up
and idling are measured on gpiozero's mock pins. It exits with 3 if a target is missed.

Memory is the box's peak and what its sound process adds. Pages of a library that both map are
counted once, whether or not any other program has them too.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import psutil

from referee.settings.values import Pins
from tests.stand_ins.pi import StandInPi
from tests.stand_ins.sound import VirtualSound
from tests.stand_ins.throttle import throttled
from tests.stand_ins.waiting import wait_until
from tests.tools.benchmarks import MISSED
from tests.tools.benchmarks.buzzers_baseline import BOUNCE_TIME

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve")
PLAYERS = "Ann:cow,Ben:pig,Cat:cat,Dan:dog,Eve:duck"
PINS = Pins()
MOCK = {"GPIOZERO_PIN_FACTORY": "mock"}
TIE_MS = 40
DUEL_MS = 200
DUEL_EVERY_S = 0.72  # a player is in every second or third duel, and must not seem to be drumming
SLOW_DUEL_EVERY_S = 1.03  # out of step with the throttle
HELD_S = 0.09
LONGEST_CHATTER_S = 0.010
SHARES = {"a fifth": 0.2, "a tenth": 0.1}
STALE_MS = 1500
STARTS = 5


class Program:
    """A process that prints JSON events, each of which is stamped as it arrives."""

    def __init__(self, words, env, folder):
        self.events = []
        began = time.monotonic()
        self.process = psutil.Popen(
            [sys.executable, "-m", *words],
            env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[3]), **env},
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        threading.Thread(target=self._read, daemon=True).start()
        self.ready_s = wait_until(lambda: self.events, timeout=60)[0]["arrived"] - began

    def _read(self):
        for line in self.process.stdout:
            self.events.append({"arrived": time.monotonic(), **json.loads(line)})

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def cpu_s(self):
        return sum(sum(each.cpu_times()[:2]) for each in self.family())

    def peak_mb(self):
        """The first process's peak, and the pages that its children have and it does not."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        peak = int(status.split("VmHWM:")[1].split()[0]) * 1024
        counted = {}
        for each in self.family():
            for path, shared, own in resident(each):
                if each is not self.process:
                    peak += own + max(0, shared - counted.get(path, 0))
                counted[path] = max(shared, counted.get(path, 0))
        return peak / 1e6


def resident(process):
    """For each file that it maps, the bytes that it can share, and those that are its own."""
    for each in process.memory_maps(grouped=True):
        yield each.path, each.rss - each.anonymous, each.anonymous


@contextlib.contextmanager
def running(is_ours, env, tie_ms=TIE_MS):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.toml").write_text(f"tie_ms = {tie_ms}\nduel_ms = {DUEL_MS}\n")
        play = ["referee", "play", "--json", "--players", PLAYERS, "--state-dir", folder]
        usual = {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        env = {**usual, "REFEREE_MODELS_DIR": folder, **env}
        program = Program(
            play if is_ours else ["tests.tools.benchmarks.buzzers_baseline"], env, folder
        )
        try:
            yield program
        finally:
            program.process.kill()
            program.process.wait()


@contextlib.contextmanager
def on_a_chip(is_ours, sound, tie_ms):
    with StandInPi() as pi:
        factory = {} if is_ours else {"GPIOZERO_PIN_FACTORY": "lgpio"}
        with running(is_ours, {**pi.env, **sound.env, **factory}, tie_ms) as program:
            time.sleep(1)
            yield pi, program


@dataclass
class Duel:
    seats: list[int]  # counted from 0, in the order that they were pressed
    stamps: list[float]
    lit_after_ms: list[list[float]]  # for each chip, then each press

    @property
    def winner(self):
        gap_ms = (self.stamps[1] - self.stamps[0]) * 1000
        return None if round(gap_ms, 2) <= TIE_MS else NAMES[self.seats[0]]


def play_duels(pis, count, gaps_ms, rng, every_s=DUEL_EVERY_S, holds_s=(HELD_S,)):
    """Gives every chip the same edges, with the same stamps, in real time."""
    for number in range(count):
        began = time.monotonic()
        seats = [number * 2 % 5, (number * 2 + 1) % 5]
        rng.shuffle(seats)
        starts = (began, began + rng.uniform(*gaps_ms) / 1000)
        edges = [
            (at, seat, high)
            for seat, start in zip(seats, starts, strict=True)
            for at, high in slap(start, rng, holds_s[number % len(holds_s)])
        ]
        stamps, lit_after_ms = {}, [{} for _ in pis]
        for due, seat, high in sorted(edges):
            time.sleep(max(0, due - time.monotonic()))
            at = time.monotonic()
            stamps.setdefault(seat, at)
            for pi, lit in zip(pis, lit_after_ms, strict=True):
                light = PINS.lights[seat]
                if seat not in lit and pi.is_high(light) and pi.driven_at(light) > stamps[seat]:
                    lit[seat] = (pi.driven_at(light) - stamps[seat]) * 1000
                pi.edge(PINS.buzzers[seat], high, at)
        delays = [[lit.get(seat, HELD_S * 1000) for seat in seats] for lit in lit_after_ms]
        yield Duel(seats, [stamps[seat] for seat in seats], delays)
        time.sleep(max(0, min(stamps.values()) + every_s - time.monotonic()))


def slap(start, rng, held_s):
    """A press and a release, each chattering for up to 10 ms."""
    for at, high in ((start, False), (start + held_s, True)):
        chatter = rng.uniform(0, min(LONGEST_CHATTER_S, held_s / 2))
        bounces = sorted(rng.uniform(0, chatter) for _ in range(3))
        for count, after in enumerate([0, *bounces, chatter]):
            yield at + after, high == (count % 2 == 0)


def rulings(program, duels):
    """For each duel, its ruling as first announced and as last amended."""
    told = [event for event in program.events if event["event"] in ("ruling", "amended")]
    first = [event for event in told if event["event"] == "ruling"]
    if len(first) != len(duels):
        sys.exit(f"{len(duels)} duels were played, but {len(first)} were ruled on")
    last = {event["number"]: event for event in told}
    return [(event, last[event["number"]]) for event in first]


def measure_duels(sound, count):
    with on_a_chip(True, sound, TIE_MS) as (pi, box):
        duels = list(play_duels([pi], count, (1, 90), Random(1)))
        told, peak_mb = rulings(box, duels), box.peak_mb()
    errors, waits, wrong = [], [], 0
    for duel, (first, last) in zip(duels, told, strict=True):
        gap_ms = (duel.stamps[1] - duel.stamps[0]) * 1000
        errors.append(abs(last["margin_ms"] - gap_ms))
        waits.append((first["arrived"] - duel.stamps[0]) * 1000 - TIE_MS)
        wrong += first["winner"] != duel.winner
    lights = [delay for duel in duels for delay in duel.lit_after_ms[0]]
    yield f"Over {count:,} duels, at gaps of 1 to 90 ms:", None, None, None
    yield "  wrong as first announced", wrong, 0, None
    yield "  worst error in a margin, ms", max(errors), 0.1, None
    yield "  press to light, median ms", np.median(lights), None, None
    yield "  press to light, p99 ms", np.percentile(lights, 99), 10, None
    yield "  end of tie window to ruling, median ms", np.median(waits), None, None
    yield "  end of tie window to ruling, p99 ms", np.percentile(waits, 99), 30, None
    yield "  peak memory, MB", peak_mb, 100, None


def measure_races(sound, count):
    with contextlib.ExitStack() as stack:
        our_pi, box = stack.enter_context(on_a_chip(True, sound, tie_ms=0))
        their_pi, baseline = stack.enter_context(on_a_chip(False, sound, tie_ms=0))
        busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
        stack.callback(busy.kill)
        duels = list(play_duels([our_pi, their_pi], count, (1, 10), Random(2)))
        told, presses = rulings(box, duels), baseline.events[1:]
    ours = theirs = 0
    for duel, (first, _) in zip(duels, told, strict=True):
        ours += first["winner"] != NAMES[duel.seats[0]]
        named = next((each["seat"] for each in presses if each["arrived"] > duel.stamps[0]), 0)
        theirs += named != duel.seats[0] + 1
    lights = np.percentile([duel.lit_after_ms for duel in duels], 99, axis=(0, 2))
    yield f"Over {count:,} races at gaps of 1 to 10 ms, with one core busy:", None, None, None
    yield "  wrong first presser", ours, 0, theirs
    yield "  press to light, p99 ms", lights[0], None, lights[1]


def measure_throttled(sound, count, name):
    with on_a_chip(True, sound, TIE_MS) as (pi, box), throttled(box.family(), SHARES[name]):
        duels = list(play_duels([pi], count, (1, 90), Random(3), SLOW_DUEL_EVERY_S, (0.01, HELD_S)))
        time.sleep(STALE_MS / 1000)
        told = rulings(box, duels)
    pairs = [(duel, first) for duel, (first, _) in zip(duels, told, strict=True)]
    waits = [(first["arrived"] - duel.stamps[0]) * 1000 for duel, first in pairs]
    yield f"Over {count:,} duels, with {name} of a core:", None, None, None
    yield "  ties among them", sum(duel.winner is None for duel in duels), None, None
    yield "  wrong as first announced", sum(a.winner != b["winner"] for a, b in pairs), 0, None
    yield "  first press to ruling, median ms", np.median(waits), None, None
    yield "  first press to ruling, worst ms", max(waits), STALE_MS, None


def at_rest(is_ours, sound, idle_s):
    starts = []
    for _ in range(STARTS):
        with running(is_ours, {**MOCK, **sound.env}) as program:
            starts.append(program.ready_s)
    with running(is_ours, {**MOCK, **sound.env}) as program:
        time.sleep(3)
        before = program.cpu_s()
        time.sleep(idle_s)
        idle = (program.cpu_s() - before) / idle_s * 100
        return statistics.median(starts), idle, program.peak_mb()


def measure_rest(sound, idle_s):
    names = (f"  start to ready, median of {STARTS}, s", "  idle, % of a core", "  memory, MB")
    yield "On mock pins:", None, None, None
    ours, theirs = (at_rest(is_ours, sound, idle_s) for is_ours in (True, False))
    yield from zip(names, ours, (1.5, 3, 100), theirs, strict=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=1000)
    parser.add_argument("--races", type=int, default=200)
    parser.add_argument("--throttled", type=int, default=100, help="duels at each share")
    parser.add_argument("--idle", type=float, default=10, help="seconds")
    options = parser.parse_args()
    print(f"Baseline: gpiozero's Button.when_pressed with bounce_time={BOUNCE_TIME}.")
    print(f"{psutil.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f} beforehand.\n")
    print(f"{'':44}{'ours':>9}{'at most':>9}{'baseline':>9}")
    missed = False
    with VirtualSound() as sound:
        duels, races = measure_duels(sound, options.duels), measure_races(sound, options.races)
        slow = [measure_throttled(sound, options.throttled, name) for name in SHARES]
        for rows in (measure_rest(sound, options.idle), duels, races, *slow):
            for name, ours, target, baseline in rows:
                cells = ("" if each is None else f"{each:.4g}" for each in (ours, target, baseline))
                is_miss = target is not None and ours > target
                missed |= is_miss
                line = f"{name:44}" + "".join(f"{cell:>9}" for cell in cells)
                print(line.rstrip() + ("  MISSED" if is_miss else ""), flush=True)
    sys.exit(MISSED if missed else 0)


if __name__ == "__main__":
    main()
