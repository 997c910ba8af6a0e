"""Whole games through mock pins alone, with the real loop, painter and PortAudio."""

import time

import numpy as np
import pygame
import pytest

from referee.app.hardware import new_painter
from referee.games.crazy_farm.views import Call, Oops, Play
from referee.rules.crazy_farm.setup import REST_MS
from referee.ui.views import Result, Seats
from tests.end_to_end.running import BARN, MENU, OOPS, Running
from tests.stand_ins.sound import VirtualSound


def duel(box, winner, loser):
    """Returns the ruling as drawn, once the box is ready for the next."""
    box.sees(Play, lambda play: play.ready)
    before = len(box.rulings)
    box.slap(winner)
    box.wait(lambda: len(box.rulings) > before)
    box.slap(loser)
    assert winner in box.lights
    box.sees(Play, lambda play: isinstance(play.call, Call) and not play.ready)
    call = box.sees(Play, lambda play: play.ready).call
    time.sleep(REST_MS / 1000)
    box.wait(lambda: not box.lights)
    return call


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
        box.press(BARN, 2)
        box.hears(f"Deal {50 // len(seats)} cards each.")
        duel(box, 1, 2)

        with sound.record() as speaker:
            call = duel(box, seats[-1], 1)
            box.wait(lambda: speaker.loud_seconds() > 0.7)  # more than the chimes alone
        box.hears("Purple wins!" if expert else "Pig wins!")
        assert [face.seat for face in call.faces] == [seats[-1]]
        assert [(move.giver.seat, move.taker.seat) for move in call.moves] == [(seats[-1], 1)]
        assert bool(call.turned) == expert
        box.wait(lambda: the_pixels_show_the_screen(box))

        for tokens in (1, 2):
            box.press_until(BARN, lambda tokens=tokens: box.view.tokens == tokens)
        box.press_until(BARN, lambda: isinstance(box.view, Seats))
        box.press_until(2, lambda: 2 in box.lights)
        assert [face.seat for face in box.sees(Result).winners] == [2]
        result = box.result()
        assert (len(result["rulings"]), result["tokens"], result["winners"]) == (2, 3, ["Blue"])
        assert result["animals"]["Red"] == ("sheep" if expert else "cow")

        box.press_until(BARN, lambda: isinstance(box.view, Seats))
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
        duel(box, 1, 2)
        for presses, wanted in [
            ((BARN, BARN), [("wrong_sound", "Noah", "Lily")]),
            ((BARN, MENU), [("no_match", None, "Lily")]),
            ((BARN, 1), [("annulled", None, None)]),
            ((MENU, 1, BARN), [("tie", None, None)]),
            ((3, 2), [("win", "Mia", "Noah")]),
            ((BARN, 2), [("no_match", None, "Lily"), ("win", "Noah", None)]),
            ((MENU, MENU), [("win", "Mia", "Noah")]),
        ]:
            box.press(OOPS)
            box.sees(Oops)
            box.press(*presses)
            box.sees(Play)
            got = [
                (each["kind"], each["winner"], each["loser"]) for each in box.result()["rulings"]
            ]
            assert got == wanted
        box.press(BARN)
        box.hears("first token")
    with Running(tmp_path) as box:
        play = box.sees(Play)
        assert (play.tokens, play.call.title, play.call.disputed) == (1, "Pig wins!", True)
