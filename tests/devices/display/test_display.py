import os
import threading
from contextlib import closing, contextmanager

import numpy as np
import pygame
import pytest

from referee.devices.display import display as display_module
from referee.devices.display import panels
from referee.devices.display.display import Display
from referee.devices.inputs import Control, Press, Release, Shown, Touch
from tests.devices.inbox import Inbox, Remote
from tests.stand_ins.desktop import VirtualDesktop
from tests.stand_ins.waiting import wait_until

RED_565 = 0xF800


@pytest.fixture
def inbox(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(display_module, "CHECK_EVERY", 0.05)
    return Inbox()


@contextmanager
def running(inbox, **options):
    stop = threading.Event()
    with closing(Display(inbox.post, **options)) as display:
        pump = threading.Thread(target=display.run, args=[stop])
        pump.start()
        try:
            yield display
        finally:
            stop.set()
            pump.join()


def red_corner(surface, _now):
    surface.fill("black")
    surface.set_at((0, 0), "red")
    return False


@pytest.mark.parametrize(
    ("rotation", "corner"), [(0, (0, 0)), (90, (39, 0)), (180, (39, 19)), (270, (0, 19))]
)
def test_a_touch_lands_on_what_was_drawn_there_in_any_rotation(inbox, rotation, corner):
    with running(inbox, rotation=rotation, size=(40, 20)) as display:
        display.show(1, red_corner)
        inbox.wait_for(Shown)
        assert pygame.display.get_surface().get_at(corner) == pygame.Color("red")
        x, y = (corner[0] + 0.5) / 40, (corner[1] + 0.5) / 20
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=corner, touch=True))
        pygame.event.post(pygame.Event(pygame.FINGERDOWN, x=x, y=y))
        assert [(touch.x, touch.y) for touch in inbox.wait_for(Touch)] == [(0, 0)]


def test_an_animation_gets_frames_until_it_ends_and_is_shown_once(inbox):
    frames = []
    with running(inbox) as display:
        display.show(7, lambda _, now: frames.append(now) or len(frames) < 3)
        wait_until(lambda: len(frames) == 3)
        display.show(8, red_corner)
        shown = inbox.wait_for(Shown, 2)
    assert [each.number for each in shown] == [7, 8]
    assert frames[0] < shown[0].at < frames[1]


def test_a_picture_that_cannot_be_drawn_is_reported_and_the_next_is_drawn(inbox):
    with running(inbox) as display:
        display.show(1, lambda *_: 1 / 0)
        assert "division by zero" in inbox.status("display", working=False)
        inbox.wait_for(Shown)
        display.show(2, lambda *_: True)
        inbox.status("display", working=True)


def test_keys_found_together_are_level(inbox):
    with closing(Display(inbox.post)) as display:
        for place in (pygame.KSCAN_P, pygame.KSCAN_KP_1, pygame.KSCAN_F1):
            pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=place))
        stop = threading.Event()
        display.show(1, lambda *_: stop.set())
        display.run(stop)
    first, second = inbox.all(Press)
    assert (first.button, second.button, first.at) == (2, 1, second.at)


def test_a_desktop_that_does_not_answer_is_no_display(inbox, monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("DISPLAY", "not a display")
    with closing(Display(inbox.post)) as display:
        display.show(3, red_corner)
        assert (display.found, display.keys) == (False, {})
        assert [each.number for each in inbox.all(Shown)] == [3]
        assert inbox.status("display", working=False)


def test_a_pi_with_no_cable_in_is_not_probed_until_there_is_one(inbox, tmp_path, monkeypatch):
    for name, status in {"card1-HDMI-A-1": "disconnected", "card1-Writeback-1": "unknown"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "status").write_text(f"{status}\n")
    started = []
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    monkeypatch.setattr(panels, "CONNECTORS", tmp_path)
    monkeypatch.setattr(panels, "_start_sdl", started.append)  # or it would take a real screen
    with running(inbox):
        assert (inbox.status("display", working=False), started) == ("no display is connected", [])
        (tmp_path / "card1-HDMI-A-1/status").write_text("connected\n")
        assert wait_until(lambda: started)[0] == "kmsdrm"


@pytest.mark.parametrize(
    ("modes", "asked_for"),
    [
        ([(3840, 2160), (1920, 1080), (1280, 720)], (1280, 720)),
        ([(3840, 2160), (1920, 1080)], (1920, 1080)),
        ([(2560, 1600)], (0, 0)),
        ([(1920, 1080), (1280, 720)], (0, 0)),
    ],
)
def test_a_4k_television_is_asked_for_fewer_pixels_and_frames_wait_for_it(
    monkeypatch, modes, asked_for
):
    """No KMSDRM display can be had here, so SDL's dummy one is given its name and its modes."""
    asked, set_mode = [], pygame.display.set_mode
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    for hint in ("SDL_RENDER_VSYNC", "SDL_FRAMEBUFFER_ACCELERATION"):
        monkeypatch.setenv(hint, "")  # so that it is put back afterwards
        monkeypatch.delenv(hint)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: modes[:1])
    monkeypatch.setattr(pygame.display, "list_modes", lambda: modes)

    def noting(size, flags):
        asked.append((size, os.environ.get("SDL_RENDER_VSYNC")))
        return set_mode((80, 48))

    monkeypatch.setattr(pygame.display, "set_mode", noting)
    panels.SdlPanel(None, "")
    pygame.display.quit()
    assert asked == [(asked_for, "1")]


def test_a_late_panel_gets_the_picture_and_its_loss_is_noticed(inbox, tmp_path, monkeypatch):
    panel, facts = tmp_path / "fb1", tmp_path / "facts/fb1"
    facts.mkdir(parents=True)
    for name, value in {"virtual_size": "6,4", "bits_per_pixel": 16, "stride": 16}.items():
        (facts / name).write_text(f"{value}\n")
    monkeypatch.setattr(panels, "FRAMEBUFFERS", facts.parent)
    with running(inbox, rotation=180, framebuffer=str(panel)) as display:
        assert inbox.status("display", working=False) == f"{panel} is missing"
        display.show(1, red_corner)
        panel.touch()
        wait_until(lambda: np.fromfile(panel, "<u2").any())
        assert np.fromfile(panel, "<u2").reshape(4, 8)[3, 5] == RED_565
        panel.unlink()
        inbox.status("display", working=False)
        assert not display.found


WINDOW = """
import threading
from referee.devices.display.display import Display
sizes = []
def pump():
    global display
    display = Display(post, size=(400, 300))
    display.show(1, lambda surface, now: sizes.append(surface.get_size()))
    display.run(threading.Event())
threading.Thread(target=pump, daemon=True).start()
"""


def test_a_real_window_takes_keys_clicks_a_new_size_and_sigterm():
    with VirtualDesktop() as desktop, Remote(desktop.env) as box:
        box.run(WINDOW)
        box.wait_for(Shown)
        assert box.run("display.keys")[Control.BARN] == "Space"
        window = desktop.window()
        desktop.xdotool("keydown", "q", "sleep", 0.9, "keyup", "q")  # long enough to repeat
        desktop.key("5", "space", "BackSpace", "Escape")
        box.wait_for(Release, 5)
        assert [press.button for press in box.all(Press)] == [1, 5, *Control]
        desktop.xdotool("windowsize", window, 500, 320)
        wait_until(lambda: box.run("sizes[-1]") == (500, 320))
        desktop.click(450, 20)
        assert [(touch.x, touch.y) for touch in box.wait_for(Touch)] == [(450, 20)]
        box.process.terminate()
        assert box.process.wait(timeout=10) == -15


@pytest.mark.parametrize(("layout", "shown"), [("fr", "AP,XT"), ("ru", "QPMXT")])
def test_keys_go_by_their_place_in_any_layout(layout, shown):
    with VirtualDesktop() as desktop, Remote(desktop.env) as box:
        desktop.set_layout(layout)
        box.run(WINDOW)
        box.wait_for(Shown)
        desktop.window()
        desktop.key("24", "33", "58", "53", "28", "10")  # X's codes for where Q P M X T 1 are
        assert [press.button for press in box.wait_for(Press, 6)] == [1, 2, 3, 4, 5, 1]
        assert "".join(box.run("display.keys")[seat] for seat in range(1, 6)) == shown
