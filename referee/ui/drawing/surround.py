"""What surrounds every view: the farm behind, faults above and hints below."""

import math

from pygame import Rect

from referee.ui.drawing import shapes
from referee.ui.drawing.buttons import CONTROLS, draw_button, draw_key
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import cut_bottom, cut_left, cut_top, grid, inset, middle, pack, rows
from referee.ui.drawing.palette import ALARM, DUSK, FAR_HILL, GOLD, INK, MEADOW, RED, SKY, SUN
from referee.ui.views import Fault, Hint, Screen

HINT_SIZE = 22
FAULT_SIZE = 19
FAULTS_SHARE = 0.17  # of the height, at most


def draw_surround(canvas: Canvas, screen: Screen) -> Rect:
    """Returns the room left for the view."""
    whole = canvas.surface.get_rect()
    if screen.won:
        canvas.surface.fill(GOLD)  # for every seat, since a red screen looks like an error
    elif screen.held:
        canvas.surface.fill(DUSK)
    elif canvas.flat:
        canvas.surface.fill(FAR_HILL)  # a field from above, which has no way up
    else:
        ground, _ = cut_bottom(whole, canvas.px(150))
        canvas.surface.fill(SKY)
        canvas.drawing(shapes.hills(*ground.size), ground)

    # The hints' room is kept even when there are none, so that the view stays still.
    height = 40 if screen.faint_hints else 80 if canvas.portrait else 56
    foot, area = cut_bottom(inset(whole, canvas.gap), canvas.px(height), canvas.gap)
    if screen.held:
        sign, foot = cut_left(foot, min(foot.height, foot.width / 9), canvas.gap)
        canvas.picture("pause", sign)
    chips = middle(foot, canvas.px(250) * len(screen.hints))
    count = len(screen.hints)
    for hint, chip in zip(screen.hints, grid(chips, count, count, canvas.gap), strict=True):
        (_draw_faint_hint if screen.faint_hints else _draw_hint)(canvas, hint, chip)
        if hint.button in CONTROLS:
            canvas.touch(chip.inflate(0, 2 * canvas.gap).clip(whole), str(hint.button))
    return _draw_faults(canvas, screen.faults, area) if screen.faults else area


def _draw_faint_hint(canvas: Canvas, hint: Hint, area: Rect) -> None:
    pictures = dict.fromkeys((hint.button if hint.button in CONTROLS else "buzzer", hint.picture))
    for picture, place in zip(
        pictures, pack(inset(area, canvas.px(3)), len(pictures), gap=canvas.gap), strict=True
    ):
        canvas.picture(str(picture), place, faded=True)


def _draw_hint(canvas: Canvas, hint: Hint, area: Rect) -> None:
    inside = canvas.panel(area, MEADOW, MEADOW)
    if hint.awaited and canvas.answering() < 1:
        canvas.panel(area, SUN, INK, 4)
    pictured = hint.picture not in ("", hint.button)
    icons, words = _divide_hint(canvas, hint, inside, 1 + pictured)
    places = pack(icons, 1 + pictured, gap=canvas.px(2))
    draw_button(canvas, hint.button, places[0])
    if pictured:
        canvas.picture(hint.picture, inset(places[1], places[1].width // 12))
    if hint.button in canvas.keys:
        words, key = rows(words, 5, 4)
        draw_key(canvas, hint.button, key)
    canvas.text(hint.label, words, HINT_SIZE)


def _divide_hint(canvas: Canvas, hint: Hint, area: Rect, icons: int) -> list[Rect]:
    """Room for the button and its picture, then for the words beside or beneath them."""
    keyed = hint.button in canvas.keys
    if canvas.portrait:
        return rows(area, 4, 5 if keyed else 3)
    width, gap = icons * min(area.height, area.width // 4.2), canvas.px(6)
    _, words = cut_left(area, width, gap)
    needed = max(canvas.measure(hint.label, words, HINT_SIZE).width, keyed * canvas.px(110))
    return cut_left(middle(area, width + gap + needed), width, gap)


def _draw_faults(canvas: Canvas, faults: tuple[Fault, ...], area: Rect) -> Rect:
    """A strip that grows for wordy faults, but leaves most of the display to the game."""
    down = min(len(faults), 3) if canvas.portrait else math.ceil(len(faults) / 3)
    across, gap = math.ceil(len(faults) / down), canvas.px(4)
    most, _ = cut_top(area, area.height * FAULTS_SHARE)
    words = grid(most, len(faults), across, gap)[0].inflate(-canvas.px(70), 0)
    needed = max(canvas.measure(fault.text, words, FAULT_SIZE).height for fault in faults)
    height = min(most.height, (needed + canvas.px(16)) * down)
    strip, rest = cut_top(area, height, canvas.gap)
    for fault, cell in zip(faults, grid(strip, len(faults), across, gap), strict=True):
        picture, words = cut_left(canvas.panel(cell, ALARM, RED), canvas.px(36), gap)
        canvas.picture(fault.picture, picture)
        canvas.text(fault.text, words, FAULT_SIZE, centred=False)
    return rest
