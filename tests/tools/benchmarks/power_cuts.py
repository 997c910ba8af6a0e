"""Kills the real box with SIGKILL at random moments, and looks for rulings that it lost."""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from tests.end_to_end.running import Running

PLAYERS = "Lily:chick,Noah:cow,Mia:pig,Tom:duck,Ada:cat"

# The baseline holds lines in memory until there are 8 KB of them, as a buffered file would.
BUFFERED = """
from referee.records.writing import RecordWriter
held, append = bytearray(), RecordWriter.append
def buffered(writer, path, line, whole=None):
    held.extend(line)
    if len(held) > 8192 or b'"format"' in line:
        append(writer, path, bytes(held), whole)
        held.clear()
RecordWriter.append = buffered
"""


def cuts(count, mischief=""):
    """One game, carried on after each cut. Returns how many rulings were announced and lost."""
    rng, announced, lost = Random(0), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder)
        (state / "settings.toml").write_text("duel_ms = 80\n")
        for _ in range(count):
            with Running(state, "--players", PLAYERS, mischief=mischief) as box:
                for seat in rng.sample(range(1, 6), rng.randint(1, 5)):
                    time.sleep(rng.uniform(0.02, 0.12))
                    box.slap(seat)
                time.sleep(rng.uniform(0, 0.1))  # around the moment that the ruling is due
            kept = box.result()["rulings"]
            latest = {event["number"]: event for event in box.events if "number" in event}
            announced += len(latest)
            lost += sum(not _is_kept(said, kept) for said in latest.values())
    return announced, lost


def _is_kept(said, kept):
    """A press recorded just before the kill may have made a tie of it, not yet announced."""
    if said["number"] > len(kept):
        return False
    ruling = kept[said["number"] - 1]
    return {said["winner"], *said["players"]} <= {ruling["winner"], *ruling["players"]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    announced, lost = cuts(kills)
    print(f"The box: {kills} kills, {announced} rulings announced, {lost} lost")
    told, gone = cuts(kills // 10, BUFFERED)
    print(f"With a buffered file (baseline): {kills // 10} kills, {told} announced, {gone} lost")
    return lost > 0


if __name__ == "__main__":
    sys.exit(main())
