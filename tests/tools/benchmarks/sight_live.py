"""The real `referee play` with a camera and an array: python -m tests.tools.benchmarks.sight_live

Five players show the box their deck, give the roll call, and play a filmed game by shouts, with no
control button pressed from the deal on. The voices are synthetic. The film is made beforehand.
"""

import argparse
import difflib
import tempfile
import time
from pathlib import Path

import psutil

from referee.games.crazy_farm.views import Play
from referee.rules.seats import COLOURS
from referee.sight.messages import ROWS
from referee.ui.views import Seats, Viewfinder
from tests.end_to_end.array_table import ANIMAL_OF, ArrayTable
from tests.end_to_end.running import BARN, OOPS
from tests.sight.drawn import drawn_pack
from tests.sight.filmed_game import PLAYERS, FilmedGame, jpeg
from tests.sight.studio import Conditions, Studio
from tests.stand_ins.camera import StandInCamera
from tests.tools.benchmarks import card_photographs

SEAT_OF = {name: seat for seat, name in enumerate(PLAYERS, 1)}
LAYING_S = 1.0  # the stand-in family's time to lay a row; a real one takes far longer


def still(game, names=()):
    studio = game.studio
    cards = [
        studio.card(game.pack.learnt[one], (72 * n - 216, 0), 2) for n, one in enumerate(names)
    ]
    return [jpeg(studio.picture(studio.laid(cards))) for _ in range(3)]


def show_the_deck(box, camera, rows):
    for label in ("Settings", "Camera", "Camera", "Show me your cards"):
        box.choose(label)
    box.sees(Viewfinder, lambda view: view.photo)
    box.press(BARN)
    began = time.monotonic()
    for number, scene in enumerate(rows, 1):
        box.sees(Viewfinder, lambda view, n=number: view.title.startswith(f"Row {n} "))
        time.sleep(LAYING_S)
        camera.show(scene)
    box.hears("Now I know your cards")
    own_s = time.monotonic() - began - LAYING_S * len(rows)
    print(f"The box took {own_s:.0f} s over the deck, besides the laying of the cards", flush=True)
    box.press(OOPS, OOPS)


def shouts_of(game):
    """A false or late caller names the player on their left."""
    for duel in game.duels:
        for at, name in duel.presses:
            other = (
                {duel.winner: duel.loser, duel.loser: duel.winner}[name] if duel.winner else None
            )
            yield at, SEAT_OF[name], ANIMAL_OF[SEAT_OF[other] if other else SEAT_OF[name] % 5 + 1]


def report(game, result):
    colour = {name: COLOURS[seat].title() for name, seat in SEAT_OF.items()}.get
    true = [(duel.kind, colour(duel.winner), colour(duel.loser)) for duel in game.duels]
    ruled = [(one["kind"], one["winner"], one["loser"]) for one in result["rulings"]]
    print(
        f"{len(true)} duels, {len(ruled)} rulings, {result['tokens']} of {len(game.tokens)} tokens"
    )
    for kind, a, b, c, d in difflib.SequenceMatcher(None, true, ruled, False).get_opcodes():
        if kind != "equal":
            print(f"  from duel {a + 1}: {true[a:b]} ruled as {ruled[c:d]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=Path, help="the folder of real photographs, for the hands")
    parser.add_argument("--seed", type=int, default=400)
    parser.add_argument("--seconds", type=float, default=900, help="at which the game is cut short")
    parser.add_argument("--height", type=int, default=1080, help="of the camera's picture")
    asked = parser.parse_args()
    hands = asked.cards and card_photographs.hands(asked.cards)
    conditions = Conditions(size=(asked.height * 16 // 9, asked.height))
    studio = Studio(conditions, asked.seed, hands=hands)
    game = FilmedGame(studio, drawn_pack(asked.seed), 5, asked.seed, most_s=asked.seconds)
    film, rows = list(game.frames()), [still(game, row) for row in ROWS]
    with (
        tempfile.TemporaryDirectory() as state,
        ArrayTable(Path(state)) as table,
        StandInCamera(table.pi, still(game)) as camera,
    ):
        sound = table.heard(*shouts_of(game), after_s=game.seconds - game.duels[-1].presses[-1][0])
        with table.box() as box:
            show_the_deck(box, camera, rows)
            camera.show(film[:3])
            box.choose("Crazy Farm")
            box.press(1, 2, 3, 4, 5, BARN, BARN)
            table.answer_the_roll(box)
            box.sees(Seats, lambda seats: "starts" in seats.title)
            time.sleep(3)
            table.play(table.heard((0.3, 1, ANIMAL_OF[1]), after_s=1))
            box.sees(Play)
            time.sleep(2)
            own = psutil.Process(box.process.pid)
            [child] = [one for one in own.children() if "sight" in " ".join(one.cmdline())]
            player = table.play(sound, wait=False)
            camera.play(film)
            child.cpu_percent(), own.cpu_percent()
            time.sleep(game.seconds - 12 if len(game.tokens) == 3 else game.seconds)
            peak = int(Path(f"/proc/{child.pid}/status").read_text().split("VmHWM:")[1].split()[0])
            print(
                f"Sight: {child.cpu_percent():.0f}% of a core, {peak * 1024 / 1e6:.0f} MB."
                f" The box itself: {own.cpu_percent():.0f}%, {own.memory_info().rss / 1e6:.0f} MB."
            )
            player.wait()
            report(game, box.result())


if __name__ == "__main__":
    main()
