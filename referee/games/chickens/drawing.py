"""Feed The Chickens: each farmer's seven hens, one for each food, and the cards between them."""

import math

from pygame import Rect

from referee.games.chickens.views import ChickensView, Farmer, FoodCard, TopCard
from referee.ui.drawing import shapes
from referee.ui.drawing.buttons import draw_button_and_key
from referee.ui.drawing.canvas import SMALL_PRINT, Canvas
from referee.ui.drawing.faces import draw_face, draw_seat_panel, draw_trimmed_face
from referee.ui.drawing.layout import (
    around,
    columns,
    cut_bottom,
    cut_left,
    cut_top,
    fitted,
    grid,
    inset,
    middle,
    pack,
    part,
    rows,
)
from referee.ui.drawing.palette import FADED, GRASS, NAVY, SEAT_COLOURS, WHITE
from referee.ui.drawing.stage import draw_big_picture

WORMS = 4
FOOD_ASPECT = 0.8
SLIDE_SECONDS = 0.25
FEED_SECONDS = 1.2
PECKS = 3
POSTS = 15
FENCE = "#c99a62"
MOST_IN_A_ROW = 10


def draw_chickens(canvas: Canvas, chickens: ChickensView, area: Rect) -> None:
    dealing = bool(chickens.centre) or chickens.farmers[0].draw is not None
    first, between, second = rows(area, 1, 1.2 if dealing else 0.3, 1, gap=canvas.gap)
    for farmer, row in zip(chickens.farmers, (first, second), strict=True):
        _draw_farmer(canvas, chickens, farmer, row)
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


def draw_top_card(canvas: Canvas, asked: TopCard, area: Rect) -> None:
    subject, answers = rows(area, 1, 1, gap=canvas.gap)
    face, food, words = columns(subject, 3, 4, 3, gap=canvas.gap)
    draw_face(canvas, asked.face, inset(face, canvas.gap))
    draw_big_picture(canvas, asked.food.picture, food)
    name, total = rows(middle(words, height=canvas.px(160)), 1, 1)
    canvas.text(asked.food.label, name, 44)
    canvas.captioned("score", asked.face.note, total, 56)
    cells = pack(answers, len(asked.tiles), 0.8, canvas.gap, give=1.2)
    for place, (tile, cell) in enumerate(zip(asked.tiles, cells, strict=True)):
        card, button = rows(canvas.choice(cell, place == asked.cursor), 1, 1)
        if tile.picture:
            canvas.picture(tile.picture, card)
        else:
            canvas.text(tile.label, card, 96, NAVY)
        if pressed := tile.button or ("barn" if place == asked.cursor else None):
            draw_button_and_key(canvas, pressed, button)
        canvas.touch(cell, tile.key)


def _draw_farmer(canvas: Canvas, chickens: ChickensView, farmer: Farmer, area: Rect) -> None:
    gap, count, active = canvas.px(4), len(farmer.piles), farmer.face.seat == chickens.active
    if canvas.portrait:
        player, *piles = grid(area, count + 1, (count + 2) // 2, gap)
    else:
        area = middle(area, height=area.width / 4.2)
        player, rest = cut_left(area, area.width / 7, gap)
        piles = grid(rest, count, count, gap)
        _draw_run(canvas, rest)
    face, score = rows(draw_seat_panel(canvas, farmer.face, player, active), 3, 2)
    draw_trimmed_face(canvas, farmer.face, face)
    canvas.text(str(farmer.score), score, 56, NAVY)
    canvas.touch(player, farmer.face.key)
    for pile, cell in zip(farmer.piles, piles, strict=True):
        since = chickens.fed_since if pile.key == chickens.fed else -math.inf
        _draw_hen(canvas, pile, cell, since)
        canvas.touch(cell, pile.key)


def _draw_run(canvas: Canvas, area: Rect) -> None:
    """A strip of grass, with a fence behind."""
    canvas.rounded(part(area, 0, 0.42, 1, 0.58), GRASS, canvas.px(12))
    for top in (0.18, 0.3):
        canvas.rounded(part(area, 0, top, 1, 0.05), FENCE)
    for post in range(POSTS):
        canvas.rounded(part(area, post * 0.985 / (POSTS - 1), 0.1, 0.015, 0.38), FENCE)


def _draw_hen(canvas: Canvas, pile: FoodCard, area: Rect, fed_since: float) -> None:
    """A hungry hen, or one who is the plumper for her top card. She pecks as she is fed."""
    if pile.chosen:
        canvas.choice(area, True)
    trough, yard = cut_bottom(inset(area, canvas.px(3)), area.height * 0.36)
    eaten = canvas.progress(fed_since, FEED_SECONDS)
    hen = "hen_fed" if pile.value else "hen_hungry"
    if eaten < 1 and int(eaten * 2 * PECKS) % 2:
        hen = "hen_pecking"
    size = 0.72 + 0.07 * (pile.value or 0)
    canvas.picture(hen, part(fitted(yard), (1 - size) / 2, 1 - size, size, size))
    canvas.panel(trough, WHITE if pile.value else FADED, FENCE, 3)
    food, figure = columns(inset(trough, canvas.px(3)), 3, 2)
    falling = round(max(0, 1 - eaten * PECKS) * (food.top - area.top))
    canvas.picture(pile.picture, food.move(0, -falling), faded=not (pile.value or pile.chosen))
    if pile.value == WORMS:
        canvas.picture("worms", part(fitted(yard), 0, 0.55, 0.45, 0.45))
    if pile.value:
        canvas.text(str(pile.value), figure, 48, NAVY)
    if pile.renamed:
        name = cut_top(yard, max(canvas.px(20), SMALL_PRINT))[0]
        canvas.rounded(name, WHITE)
        canvas.text(pile.label, name, 18)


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
    inside = canvas.choice(area, card.chosen, WHITE, edge)
    label, inside = cut_bottom(inside, max(inside.height // 5, canvas.px(22)))
    label = around(label.center, area.width - canvas.px(8), label.height)
    canvas.text(card.label, label, 18)
    if inside.width > 1.4 * inside.height:
        value, picture = columns(inside, 1, 2)
    else:
        height = min(inside.height * 0.48, inside.width * 0.6)
        value = Rect(inside.topleft, (height * 0.62, height))
        picture = part(inside, 0.12, 0.25, 0.88, 0.75)
    canvas.picture(card.picture, picture)
    canvas.text(str(card.value), value, 56, NAVY)
