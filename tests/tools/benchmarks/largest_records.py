"""Memory and time to judge the costliest records within the limits, beside a usual one."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import count, cycle, islice
from pathlib import Path

from referee.records.reading import LARGEST_FILE, MOST_EVENTS
from referee.rules.chickens.cards import FOODS
from referee.rules.crazy_farm.cards import NUMBER_CARDS

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve 🐮")  # one such letter quadruples the text in memory
ANIMALS = ("cow", "pig", "cat", "dog", "duck", "frog", "sheep", "chick", "donkey", "rooster")


def farm(dealt=False, **options):
    players = [
        {"name": name, "animal": ANIMALS[n], "other_side": ANIMALS[n + 5]}
        | ({"deck": [NUMBER_CARDS[8 * n]]} if dealt else {})
        for n, name in enumerate(NAMES)
    ]
    return {"format": 2, "game": "crazy-farm", "players": players, **options}


def presses():
    return ({"event": "buzz", "player": name} for name in cycle(NAMES))


def shouts():
    pairs = zip(cycle(NAMES), cycle(ANIMALS[1:8]))
    return ({"event": "shout", "player": name, "animal": animal} for name, animal in pairs)


def announced():
    for number, shout in enumerate(shouts(), 1):
        yield shout
        yield {"event": "ruling", "number": number, "kind": "win", "winner": shout["player"]}


def flips_and_false_calls():
    return cycle([{"event": "flip"}, next(presses())])


def disputes():
    yield next(presses())
    yield from cycle({"event": "dispute", "reason": "winner", "player": name} for name in NAMES)


CHICKENS = {"format": 1, "game": "feed-the-chickens", "players": [{"name": n} for n in NAMES[3:]]}
TOPS = {"event": "tops", "piles": {"Dan": dict.fromkeys(FOODS[:6], 1)}}
RECORDS = {
    "baseline: 30 duels": (farm(), presses, 30),
    "lone presses": (farm(), presses, MOST_EVENTS),
    "expert shouts": (farm(timing="shouts", expert=True), shouts, MOST_EVENTS),
    "and a ruling line each": (farm(timing="shouts", expert=True), announced, 2 * MOST_EVENTS),
    "disputes": (farm(expert=True), disputes, MOST_EVENTS),
    "the box deals": (farm(dealt=True), flips_and_false_calls, MOST_EVENTS),
    "chickens' scores": (CHICKENS, lambda: cycle([TOPS]), MOST_EVENTS),
    "one event too many": (farm(), presses, MOST_EVENTS + 1),
}


def write(path, setup, events, lines):
    """Each line of a long record is padded, so that the file reaches the limit on its size too."""
    width = LARGEST_FILE // max(lines, MOST_EVENTS) - 2
    with path.open("wb") as file:
        file.write(json.dumps(setup).encode() + b"\n")
        for t, event in zip(count(0, 5000), islice(events(), lines)):
            line = json.dumps({"t": t, **event}, ensure_ascii=False, separators=(",", ":"))
            file.write(line.encode().ljust(width) + b"\n")


def judged(*words):
    began = time.perf_counter()
    command = [sys.executable, "-m", "referee", "judge", *words]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    outcome = {0: "judged", 2: "refused"}[os.waitstatus_to_exitcode(status)]
    seconds, processor = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / 1024
    return f"{outcome} in {seconds:.1f} s ({processor:.1f} s of processor), {megabytes:.0f} MB"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=2 * MOST_EVENTS, help="at most, in each")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.jsonl")
        for name, (setup, events, lines) in RECORDS.items():
            write(path, setup, events, min(lines, parser.parse_args().lines))
            size = path.stat().st_size / 2**20
            print(f"{name} ({size:.1f} MB): {judged(path, '--json')}", flush=True)
