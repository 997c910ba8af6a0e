"""Crazy Farm dealt by the box. Rulings go in a banner, so the cards are never hidden or moved."""

import math
from dataclasses import dataclass

from pygame import Rect, Vector2

from referee.games.crazy_farm.drawing.calls import (
    MOVE_SECONDS,
    draw_call_picture,
)
from referee.games.crazy_farm.drawing.cards import draw_card
from referee.games.crazy_farm.drawing.tokens import draw_tokens
from referee.games.crazy_farm.views import Call, Dealt, Hand, Move
from referee.rules.crazy_farm.cards import CARDS_EACH
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import (
    TURN_SECONDS,
    draw_trimmed_face,
    draw_turning_face,
)
from referee.ui.drawing.layout import (
    around,
    columns,
    cut_left,
    cut_right,
    cut_top,
    fitted,
    grid,
    inset,
    middle,
    part,
    rows,
)
from referee.ui.drawing.palette import INK, ORANGE, SEAT_INKS, SUN, WHITE
from referee.ui.views import Face

LAND_SECONDS = 0.18
WIDEST_CARD, TALLEST_CARD = 1.35, 1.6
FACE_SHARE = 0.36  # of a card's shorter side
EVEN_SHARES = 2  # a deck is drawn at its tallest once it has this many times its share
DECK_LAYERS = 10
FLYING_CARDS = 3
FLIGHT_SHARE = 0.7  # of a move's time that each card is in the air; the rest staggers them


@dataclass(frozen=True)
class HandAreas:
    """Where the parts of a hand lie."""

    card: Rect
    deck: Rect


def draw_dealt(canvas: Canvas, dealt: Dealt, area: Rect) -> None:
    banner, cells = _lay_out(canvas, dealt.hands, area)
    _draw_banner(canvas, dealt, banner)
    areas = {
        hand.face.seat: _draw_hand(canvas, dealt, hand, cell)
        for hand, cell in zip(dealt.hands, cells, strict=True)
    }
    if dealt.call:
        _draw_flights(canvas, dealt.call.moves, dealt.call.since, areas, area)
    _draw_flights(canvas, dealt.redeal, dealt.redeal_since, areas, area)


def _lay_out(canvas: Canvas, hands: tuple[Hand, ...], area: Rect) -> tuple[Rect, list[Rect]]:
    """Room for the banner, and for each hand."""
    if len(hands) == 5 and not canvas.portrait:  # in one row the cards would be small
        far_left, banner, far_right, left, near, right = grid(area, 6, 3, canvas.px(6))
        return banner, [near, left, far_left, far_right, right]
    banner, table = cut_top(area, canvas.px(100 if canvas.portrait else 64), canvas.px(6))
    cells = _clockwise(canvas, table, len(hands))
    if canvas.flat and not canvas.portrait:  # each hand lies towards its player
        from_left = sorted(hands, key=lambda hand: -round(math.sin(math.radians(hand.angle)), 3))
        cells = [cells[from_left.index(hand)] for hand in hands]
    return banner, cells


def _clockwise(canvas: Canvas, area: Rect, count: int) -> list[Rect]:
    gap = canvas.px(6)
    if not canvas.portrait:
        return grid(area, count, count, gap)
    if count <= 3:
        return grid(area, count, 1, gap)
    top, bottom = rows(area, 1, 1, gap=gap)
    across = (count + 1) // 2
    return grid(top, across, across, gap) + grid(bottom, count - across, across, gap)[::-1]


def _draw_banner(canvas: Canvas, dealt: Dealt, area: Rect) -> None:
    is_square = area.width < 2 * area.height
    if is_square:
        tokens, area = cut_top(area, canvas.px(44), canvas.gap)
    elif canvas.portrait:
        tokens, area = cut_right(area, area.height // 3, canvas.gap)
    else:
        tokens, area = cut_right(area, canvas.px(132), canvas.gap)
    draw_tokens(canvas, dealt.tokens, tokens)
    if not (dealt.call or dealt.line):
        return
    if canvas.flat and not (canvas.portrait or dealt.line):
        far, near = (rows if is_square else columns)(area, 1, 1, gap=canvas.gap)
        _draw_news(canvas, dealt, canvas.panel(near))
        canvas.repeat_upside_down(near, middle(far, *near.size))
    else:
        _draw_news(canvas, dealt, canvas.panel(area))


def _draw_news(canvas: Canvas, dealt: Dealt, area: Rect) -> None:
    call = dealt.call
    if not call:
        canvas.text(dealt.line, area, 30)
        return
    picture, area = cut_left(area, min(area.height, area.width / 3), canvas.gap)
    draw_call_picture(canvas, call, picture)
    canvas.text(call.title, area, 44)


def _draw_hand(canvas: Canvas, dealt: Dealt, hand: Hand, area: Rect) -> HandAreas:
    """The card takes all the room. Its player and their deck sit on its lower corners."""
    face = hand.face
    area = middle(area, area.height * WIDEST_CARD, area.width * TALLEST_CARD)
    card = inset(area, canvas.px(5))
    side = min(card.size)
    is_marked = face.seat in dealt.matching or face.seat in canvas.lit
    if is_marked or face.seat == dealt.flipped:
        # Whole and face up at once, as reactions are timed from this frame. Only its rim grows.
        landed = 1 if is_marked else canvas.progress(dealt.flipped_since, LAND_SECONDS)
        rim = inset(area, (1 - landed) * canvas.px(5))
        canvas.rounded(rim, INK if is_marked else ORANGE, side // 10)
    draw_card(canvas, hand.top, card)

    player = Rect(0, 0, side * FACE_SHARE, side * FACE_SHARE)
    player.bottomleft = card.bottomleft
    canvas.panel(player, WHITE, SEAT_INKS[face.seat], 3)
    _draw_player(canvas, face, dealt.call, player)
    deck = Rect(0, 0, side * 0.26, side * 0.32)
    deck.bottomright = card.bottomright
    flips_next = face.seat == dealt.turn
    canvas.panel(deck, SUN if flips_next else WHITE, SEAT_INKS[face.seat])
    _draw_deck(canvas, hand.deck / (EVEN_SHARES * CARDS_EACH[len(dealt.hands)]), deck)
    canvas.touch(area, face.key)
    if not (canvas.flat and 90 < hand.angle < 270):
        return HandAreas(card, deck)
    canvas.repeat_upside_down(area, area)
    return HandAreas(card, _opposite(deck, area))


def _opposite(piece: Rect, whole: Rect) -> Rect:
    left, top = whole.right - piece.right, whole.bottom - piece.bottom
    return Rect((whole.left + left, whole.top + top), piece.size)


def _draw_player(canvas: Canvas, face: Face, call: Call | None, area: Rect) -> None:
    turned = call.turned if call and call.turned and call.turned.seat == face.seat else None
    if call and turned and canvas.progress(call.turned_since, TURN_SECONDS) < 1:
        draw_turning_face(canvas, turned, area, call.turned_since)
        return
    draw_trimmed_face(canvas, face, area)
    if call and call.kind == "win" and face.seat in (each.seat for each in call.faces):
        canvas.picture("winner", part(fitted(area), 0.56, 0.56, 0.44, 0.44))


def _draw_deck(canvas: Canvas, height: float, area: Rect) -> None:
    """A stack of cards, since a figure here would be taken for the card's number."""
    inside = inset(area, area.width * 0.1)
    for layer in range(min(math.ceil(height * DECK_LAYERS), DECK_LAYERS)):
        rise = layer / (DECK_LAYERS - 1)
        canvas.picture("card_back", part(inside, 0.3 * rise, 0.36 * (1 - rise), 0.7, 0.64))


def _draw_flights(
    canvas: Canvas, moves: tuple[Move, ...], since: float, places: dict[int, HandAreas], room: Rect
) -> None:
    """A few card backs fly from each giver's pile to the taker's deck."""
    for move in moves:
        assert move.giver and move.taker  # the box knows both when it deals
        flown = canvas.progress(since, MOVE_SECONDS)
        pile, deck = places[move.giver.seat].card, places[move.taker.seat].deck
        for card in range(FLYING_CARDS):
            delay = (1 - FLIGHT_SHARE) * card / FLYING_CARDS
            way = (flown - delay) / FLIGHT_SHARE
            if 0 <= way < 1:
                centre = Vector2(pile.center).smoothstep(deck.center, way)
                back = around((centre.x, centre.y), min(pile.size) / 2, min(pile.size) * 0.7)
                canvas.picture("card_back", back.clamp(room))
