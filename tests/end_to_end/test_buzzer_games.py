"""Whole games through mock pins alone, with the real loop, painter and PortAudio."""

import time

import numpy as np
import pygame
import pytest

from referee.app.hardware import new_painter
from referee.games.crazy_farm.views import Call, Oops, Play
from referee.ui.views import Result
from tests.end_to_end.running import BARN, MENU, OOPS, Running
from tests.stand_ins.sound import VirtualSound


def duel(box, winner, loser):
    """Returns the ruling as drawn, once the box is ready for the next."""
    box.sees(Play, lambda play: play.ready)
    before = len(box.rulings)
    box.ask("lights_noted")
    box.slap(winner, loser, gap_s=0.3)
    box.wait(lambda: len(box.rulings) > before)
    lights = []
    box.wait(lambda: lights.extend(box.ask("lights_noted")) or (winner, False) in lights)
    assert (lights[0], lights[-1]) == ((winner, True), (winner, False))
    return box.sees(Play, lambda play: play.ready and isinstance(play.call, Call)).call


@pytest.mark.parametrize(("seats", "expert"), [((1, 2), False), ((1, 2, 3, 4, 5), True)])
def test_a_game_from_set_up_to_rematch(tmp_path, seats, expert):
    with VirtualSound() as sound, Running(tmp_path, env=sound.env) as box:
        box.hears("Found: buzzers, display, speaker.")
        box.choose("Crazy Farm")
        box.press(*seats)
        box.wait(lambda: box.lights == set(seats))
        if expert:
            box.press(MENU)
            box.choose("Expert")
            box.press(OOPS)
        box.press(BARN, BARN, BARN, 2)
        box.hears(f"Deal {50 // len(seats)} cards each.")
        box.ask("note_the_lights")
        duel(box, 1, 2)

        with sound.record() as speaker:
            call = duel(box, seats[-1], 1)
            box.wait(lambda: speaker.loud_seconds() > 0.7)  # more than the chimes alone
        box.hears("Purple wins!" if expert else "Pig wins!")
        assert [face.seat for face in call.faces] == [seats[-1]]
        assert [(move.giver.seat, move.taker.seat) for move in call.moves] == [(seats[-1], 1)]
        assert bool(call.turned) == expert
        box.wait(lambda: the_pixels_show_the_screen(box))

        box.turn_tokens(1, 2, 3)
        box.confirm_the_winner(2)
        assert [face.seat for face in box.sees(Result).winners] == [2]
        result = box.result()
        assert (len(result["rulings"]), result["tokens"], result["winners"]) == (2, 3, ["Blue"])
        assert result["animals"]["Red"] == ("sheep" if expert else "cow")

        box.deal_again()
        box.press(1)
        assert box.sees(Play).tokens == 0
        assert (box.result()["rulings"], box.result()["animals"]["Red"]) == ([], "cow")


def the_pixels_show_the_screen(box):
    pixels, wanted = box.ask("pixels"), pygame.Surface((800, 480))
    new_painter().draw(wanted, box.screen, time.monotonic())
    return np.array_equal(pixels, pygame.surfarray.array3d(wanted))


def test_each_kind_of_dispute_with_buttons_alone_and_a_kill(tmp_path):
    (tmp_path / "settings.toml").write_text("duel_ms = 1000\n")
    with Running(tmp_path, "--players", "Lily:chick,Noah:cow,Mia:pig") as box:
        box.ask("note_the_lights")
        duel(box, 1, 2)
        for labels, wanted in [
            (["Wrong sound"], [("wrong_sound", "Noah", "Lily")]),
            (["No match"], [("no_match", None, "Lily")]),
            (["Covered"], [("annulled", None, None)]),
            (["Tie", "Noah"], [("tie", None, None)]),
            (["Who won?", "Mia", "Noah"], [("win", "Mia", "Noah")]),
            (["Not in the duel"], [("no_match", None, "Lily"), ("win", "Noah", None)]),
            (["That was nothing"], [("win", "Mia", "Noah")]),
        ]:
            box.press(OOPS)
            for label in labels:
                box.choose(label)
            box.sees(Play)
            got = [
                (each["kind"], each["winner"], each["loser"]) for each in box.result()["rulings"]
            ]
            assert got == wanted
        box.press_until(BARN, lambda: box.view.tokens == 1)
        box.hears("first token")
    with Running(tmp_path) as box:
        assert (box.sees(Play).tokens, box.screen.held) == (1, True)
        box.press(OOPS, BARN)
        assert box.result()["rulings"][-1]["disputed"]
        box.press(OOPS)
        assert box.sees(Oops).finish.title == "Duel 1 of 1: Mia wins!"
