import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from referee.app.hardware import new_painter
from referee.games.chickens.views import ChickensView
from referee.games.crazy_farm.views import Dealt, Oops, Play
from referee.ui.views import (
    TILES_PER_PAGE,
    Checklist,
    Fault,
    Menu,
    Notice,
    Result,
    Screen,
    Seats,
    Sheet,
    Tonight,
    Turn,
)
from tests.tools import gallery
from tests.tools.gallery import GALLERY, SETTLED, SIZES, START
from tests.ui.looking import paint, pixels

FINGER = 1 / 9  # of the shorter side: 5 mm on a 2.8-inch panel, 10 mm on a 7-inch one
BUSY = {"hints": gallery.FOUR_HINTS, "faults": gallery.FAULTS * 2, "keys": gallery.KEYS}


def keys_of(screen):
    return {key for _, key in paint(screen)[1].targets}


def test_the_gallery_has_every_view():
    assert {type(screen.view) for screen in GALLERY.values()} == set(new_painter().drawings)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_screen_fits_and_its_targets_suit_a_finger(size):
    for name, screen in GALLERY.items():
        surface, drawn = paint(screen, size)
        assert surface.spills == [], name
        for area, key in drawn.targets:
            assert surface.get_rect().contains(area), (name, key)
            assert min(area.size) >= FINGER * min(size), (name, key)
            assert drawn.key_at(*area.center) == key, (name, key)
        for (one, key), (other, _) in combinations(drawn.targets, 2):
            assert not one.colliderect(other), (name, key)


@pytest.mark.parametrize("size", [(800, 480), (320, 240), (240, 320)], ids=str)
def test_nothing_spills_while_moving_even_with_faults_taking_room(size):
    for name, screen in GALLERY.items():
        for seconds in (0, 0.15, 0.45, 2):
            surface, _ = paint(replace(screen, **BUSY), size, START + seconds)
            assert surface.spills == [], (name, seconds)


@pytest.mark.parametrize("size", [(1, 1), (30, 20), (900, 40), (40, 900), (128, 128)], ids=str)
def test_a_window_dragged_to_a_silly_size_is_still_painted(size):
    for name, screen in GALLERY.items():
        surface, _ = paint(screen, size, START + 0.3)
        assert surface.get_at((0, 0)) != pygame.Color("black"), name


@pytest.mark.parametrize(
    "view",
    [
        Menu("Title", ()),
        Seats("Title", "buzzer", ()),
        Play(0, Notice("barn", "Title")),
        Oops(replace(gallery.FINISH, title="Title", lanes=()), "", ()),
        Result("Title", (), ()),
        Dealt((), 0, None, line="Title"),
        ChickensView(gallery.FARMERS, "Title"),
        Sheet("Title", (), ()),
        Tonight("Title", (), (), ()),
        Turn(gallery.COW, "cow", "Title", 0, 0),
        Checklist("Title", ()),
    ],
    ids=lambda view: type(view).__name__,
)
@pytest.mark.parametrize("size", [(320, 240), (240, 320)], ids=str)
def test_a_view_with_nothing_in_it_is_still_drawn(view, size):
    assert pixels(Screen(view), size) != pixels(Screen(Oops(None, "", ())), size)


def test_every_animation_ends_and_a_still_screen_stays_still():
    for name, screen in GALLERY.items():
        assert not paint(screen, (320, 240), START + 4)[1].moving, name
        for seconds in (0.1, 0.7, 1.2):
            if not paint(screen, (320, 240), START + seconds)[1].moving:
                early = pixels(screen, (320, 240), START + seconds)
                assert early == pixels(screen, (320, 240)), (name, seconds)


@pytest.mark.parametrize(
    "name", ["play_win", "play_expert", "oops_first", "result", "dealt_call", "chickens_flip"]
)
def test_a_screen_that_moves_asks_for_more_frames(name):
    assert paint(GALLERY[name], now=START + 0.1)[1].moving
    assert pixels(GALLERY[name], now=START + 0.1) != pixels(GALLERY[name])


def test_what_was_drawn_before_makes_no_difference():
    surface = pygame.Surface((320, 240))
    painter = new_painter()
    for name, screen in reversed(GALLERY.items()):
        painter.draw(surface, screen, START + 0.3)
        fresh = pygame.image.tobytes(surface, "RGB")
        assert fresh == pixels(screen, (320, 240), START + 0.3), name


def test_no_display_is_opened():
    program = (
        "import pygame\n"
        "from tests.tools.gallery import GALLERY, new_painter\n"
        "new_painter().draw(pygame.Surface((320, 240), depth=16), GALLERY['play_win'], 0)\n"
        "assert not pygame.display.get_init()"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_an_unknown_picture_is_named():
    with pytest.raises(LookupError, match="unicorn"):
        paint(Screen(Notice("unicorn", "Hello")))


def test_a_menu_offers_the_cursors_page():
    settings = Menu("Settings", gallery.SETTINGS)
    arrows = {"previous page", "next page"}
    first_page = {tile.key for tile in gallery.SETTINGS[:TILES_PER_PAGE]}
    assert keys_of(Screen(settings)) == first_page | arrows
    assert keys_of(Screen(replace(settings, cursor=TILES_PER_PAGE))) == {"help", "flag"} | arrows


def test_one_page_needs_no_arrows():
    assert keys_of(Screen(Menu("Home", gallery.HOME))) == {tile.key for tile in gallery.HOME}


def test_only_control_buttons_hints_can_be_touched():
    assert keys_of(Screen(Notice("barn", "Hello"), gallery.FOUR_HINTS)) == {"barn", "oops"}


def test_every_letter_can_be_touched():
    assert keys_of(Screen(GALLERY["keypad"].view)) == set(gallery.LETTERS)


def test_the_common_corrections_are_one_touch_away():
    common = {"undo", "wrong_sound", "no_match", "winner"}
    assert keys_of(GALLERY["oops_first"]) >= common | {"next page"}


def test_all_fourteen_food_piles_can_be_touched():
    piles = {f"{seat} {food}" for seat in (1, 2) for food in gallery.FOODS}
    assert keys_of(GALLERY["chickens_real"]) >= piles


def test_touching_the_sky_does_nothing():
    assert paint(GALLERY["menu_home"])[1].key_at(1, 1) == ""


def test_a_fault_is_shown_on_every_screen():
    for name, screen in GALLERY.items():
        one, other = (replace(screen, faults=(Fault("usb", text),)) for text in ("No", "Yes"))
        assert pixels(one, (320, 240), SETTLED) != pixels(other, (320, 240), SETTLED), name
