"""Feed The Chickens: each farmer's seven piles, with the centre between them."""

from pygame import Rect

from referee.games.chickens.views import ChickensView, Farmer, FoodCard
from referee.ui.drawing import shapes
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import draw_seat_panel, draw_trimmed_face
from referee.ui.drawing.layout import (
    around,
    columns,
    cut_bottom,
    cut_left,
    fitted,
    grid,
    middle,
    part,
    rows,
)
from referee.ui.drawing.palette import FADED, INK, NAVY, SEAT_COLOURS, SOFT_INK, WHITE

WORMS = 4
FOOD_ASPECT = 0.8
SLIDE_SECONDS = 0.25
MOST_IN_A_ROW = 10


def draw_chickens(canvas: Canvas, chickens: ChickensView, area: Rect) -> None:
    dealing = bool(chickens.centre) or chickens.farmers[0].draw is not None
    first, between, second = rows(area, 1, 1.3 if dealing else 0.4, 1, gap=canvas.gap)
    for farmer, row in zip(chickens.farmers, (first, second), strict=True):
        _draw_farmer(canvas, farmer, row, farmer.face.seat == chickens.active)
    if not dealing:
        canvas.text(chickens.line, between, 32)
        return
    line, between = cut_bottom(between, between.height * 0.24)
    canvas.text(chickens.line, line, 28)
    decks, centre = cut_left(between, canvas.px(96), canvas.gap)
    for farmer, deck in zip(chickens.farmers, rows(decks, 1, 1), strict=True):
        picture, count = columns(deck, 1, 1)
        canvas.picture("deck", picture)
        canvas.text(str(farmer.draw or 0), count, 34, centred=False)
    if len(chickens.centre) <= 2:
        centre = middle(between, centre.width - decks.width)
    _draw_centre(canvas, chickens, centre)


def _draw_farmer(canvas: Canvas, farmer: Farmer, area: Rect, active: bool) -> None:
    gap, count = canvas.px(4), len(farmer.piles)
    if canvas.portrait:
        player, *piles = grid(area, count + 1, (count + 2) // 2, gap)
    else:
        area = middle(area, height=area.width / 5)
        player, rest = cut_left(area, area.width / 7, gap)
        piles = grid(rest, count, count, gap)
    face, score = rows(draw_seat_panel(canvas, farmer.face, player, active), 3, 2)
    draw_trimmed_face(canvas, farmer.face, face)
    canvas.text(str(farmer.score), score, 56, NAVY)
    canvas.touch(player, farmer.face.key)
    for pile, cell in zip(farmer.piles, piles, strict=True):
        _draw_food(canvas, pile, cell, SEAT_COLOURS[farmer.face.seat])
        canvas.touch(cell, pile.key)


def _draw_centre(canvas: Canvas, chickens: ChickensView, area: Rect) -> None:
    """Each card bears its flipper's shape. The latest pair slides in from their sides."""
    count = len(chickens.centre)
    if not count:
        return
    most = MOST_IN_A_ROW // 2 + 1 if canvas.portrait else MOST_IN_A_ROW
    across = count if count <= most else (count + 1) // 2
    cells = grid(
        middle(area, across * area.height * FOOD_ASPECT * 1.1), count, across, canvas.px(4)
    )
    slide = round((1 - canvas.progress(chickens.since, SLIDE_SECONDS)) * canvas.px(30))
    for place, (card, cell) in enumerate(zip(chickens.centre, cells, strict=True)):
        seat = chickens.farmers[place % 2].face.seat
        cell = middle(cell, height=cell.width * 1.7)
        shown = cell.move(0, slide if place % 2 else -slide) if place >= count - 2 else cell
        _draw_food(canvas, card, shown, SEAT_COLOURS[seat])
        canvas.drawing(shapes.seat_shape(seat), fitted(part(shown, 0.68, 0.06, 0.25, 0.22)))
        canvas.touch(cell, card.key)


def _draw_food(canvas: Canvas, card: FoodCard, area: Rect, edge: str) -> None:
    if card.value is None:
        inside = canvas.choice(area, card.chosen, FADED)
    else:
        inside = canvas.choice(area, card.chosen, WHITE, edge)
    label, inside = cut_bottom(inside, max(inside.height // 5, canvas.px(22)))
    label = around(label.center, area.width - canvas.px(8), label.height)
    canvas.text(card.label, label, 18, SOFT_INK if card.value is None else INK)
    if inside.width > 1.4 * inside.height:
        value, picture = columns(inside, 1, 2)
    else:
        height = min(inside.height * 0.48, inside.width * 0.6)
        value = Rect(inside.topleft, (height * 0.62, height))
        picture = part(inside, 0.12, 0.25, 0.88, 0.75)
    if card.value == WORMS and card.picture != "worms":
        canvas.picture(card.picture, part(picture, 0.45, 0, 0.55, 0.55))
        canvas.picture("worms", part(picture, 0, 0.2, 0.8, 0.8))
    else:
        canvas.picture(card.picture, picture, faded=card.value is None and not card.chosen)
    if card.value is not None:
        canvas.text(str(card.value), value, 56, NAVY)
