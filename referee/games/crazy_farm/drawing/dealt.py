"""Crazy Farm dealt by the box. Rulings go in a banner, so the cards are never hidden or moved."""

from dataclasses import dataclass

from pygame import Rect, Vector2

from referee.games.crazy_farm.drawing.calls import (
    MOVE_SECONDS,
    draw_call_picture,
    draw_margin,
    draw_moves,
)
from referee.games.crazy_farm.drawing.cards import CARD_ASPECT, draw_card
from referee.games.crazy_farm.drawing.tokens import draw_tokens
from referee.games.crazy_farm.views import Call, Dealt, Hand, Move
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.faces import (
    TURN_SECONDS,
    draw_head_start,
    draw_seat_panel,
    draw_trimmed_face,
    draw_turning_face,
)
from referee.ui.drawing.layout import (
    around,
    columns,
    cut_bottom,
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
from referee.ui.drawing.palette import INK, ORANGE, SUN, WHITE
from referee.ui.views import Face

LAND_SECONDS = 0.18
FLYING_CARDS = 3
FLIGHT_SHARE = 0.7  # of a move's time that each card is in the air; the rest staggers them


@dataclass(frozen=True)
class HandAreas:
    """Where the parts of a hand lie."""

    card: Rect
    face: Rect
    deck: Rect
    pile: Rect
    head_start: Rect


def draw_dealt(canvas: Canvas, dealt: Dealt, area: Rect) -> None:
    banner, table = cut_top(area, canvas.px(100 if canvas.portrait else 74), canvas.gap)
    _draw_banner(canvas, dealt, banner)
    cells = _clockwise(canvas, table, len(dealt.hands))
    places = {
        hand.face.seat: _draw_hand(canvas, dealt, hand, cell)
        for hand, cell in zip(dealt.hands, cells, strict=True)
    }
    if dealt.call:
        _draw_flights(canvas, dealt.call.moves, dealt.call.since, places, area)
    _draw_flights(canvas, dealt.redeal, dealt.redeal_since, places, area)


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
    if canvas.portrait:
        tokens, area = cut_right(area, area.height // 3, canvas.gap)
    else:
        tokens, area = cut_right(area, canvas.px(132), canvas.gap)
    draw_tokens(canvas, dealt.tokens, tokens)
    call = dealt.call
    if not call:
        if dealt.line:
            canvas.text(dealt.line, canvas.panel(area), 30)
        return
    picture, area = cut_left(area, area.height * (1 if canvas.portrait else 1.2), canvas.gap)
    draw_call_picture(canvas, call, picture)
    words, beside = rows(area, 4, 3) if canvas.portrait else columns(area, 1, 1, gap=canvas.gap)
    title, margin = rows(words, 2, 1)
    canvas.text(call.title, title, 44)
    draw_margin(canvas, call, margin)
    if dealt.line:
        canvas.text(dealt.line, canvas.panel(beside), 24)
    else:
        draw_moves(canvas, call.moves, beside, call.since)


def _draw_hand(canvas: Canvas, dealt: Dealt, hand: Hand, area: Rect) -> HandAreas:
    face = hand.face
    inside = draw_seat_panel(canvas, face, area, face.seat in dealt.matching)
    places = _divide(canvas, inside, any(each.face.head_start_ms for each in dealt.hands))
    card = places.card
    if face.seat == dealt.flipped:
        # Whole and face up at once, as reactions are timed from this frame. It only settles.
        lift = 1 - canvas.progress(dealt.flipped_since, LAND_SECONDS)
        card = card.move(0, -round(lift * canvas.px(8)))
        canvas.rounded(card.inflate(canvas.gap, canvas.gap), ORANGE, card.width // 8)
    draw_card(canvas, hand.top, card)
    if face.note:
        note, _ = cut_bottom(card, max(card.height // 6, canvas.px(26)))
        canvas.pill(note, WHITE, INK)
        canvas.text(face.note, inset(note, canvas.px(1)), 26)
    _draw_player(canvas, face, dealt.call, places.face)
    draw_head_start(canvas, face, places.head_start)
    flips_next = face.seat == dealt.turn
    if flips_next:
        canvas.pill(places.deck, SUN, INK)
    _draw_count(canvas, "flip" if flips_next else "deck", hand.deck, places.deck)
    _draw_count(canvas, "pile", hand.pile, places.pile)
    canvas.touch(area, face.key)
    return places


def _draw_player(canvas: Canvas, face: Face, call: Call | None, area: Rect) -> None:
    turned = call.turned if call and call.turned and call.turned.seat == face.seat else None
    if call and turned and canvas.progress(call.turned_since, TURN_SECONDS) < 1:
        draw_turning_face(canvas, turned, area, call.turned_since)
        return
    draw_trimmed_face(canvas, face, area)
    if call and call.kind == "win" and face.seat in (each.seat for each in call.faces):
        canvas.picture("winner", part(fitted(area), 0.56, 0.56, 0.44, 0.44))


def _draw_count(canvas: Canvas, picture: str, count: int, area: Rect) -> None:
    icon, figure = columns(fitted(inset(area, canvas.px(2)), 2.1), 1, 1.1)
    canvas.picture(picture, icon)
    canvas.text(str(count), figure, 30)


def _divide(canvas: Canvas, area: Rect, helped: bool) -> HandAreas:
    """The card above its player in a narrow place, and beside them in a wide one."""
    if area.width > 0.95 * area.height:
        area = middle(area, area.height * 1.7)
        card, player = columns(area, 1, 1, gap=canvas.gap)
        player = middle(player, height=player.width * 1.4)
    else:
        card, player = cut_top(
            area, min(area.width / CARD_ASPECT, area.height * 0.56), canvas.px(2)
        )
    head_start, player = cut_bottom(player, canvas.px(22) if helped else 0)
    if player.width > 1.2 * player.height:
        counts, face = cut_right(player, min(player.width * 0.4, canvas.px(84)))
        deck, pile = rows(middle(counts, height=counts.width), 1, 1)
    else:
        counts, face = cut_bottom(player, min(player.width * 0.24, canvas.px(44)))
        deck, pile = columns(middle(counts, counts.height * 4.6), 1, 1)
    return HandAreas(fitted(inset(card, canvas.px(2)), CARD_ASPECT), face, deck, pile, head_start)


def _draw_flights(
    canvas: Canvas, moves: tuple[Move, ...], since: float, places: dict[int, HandAreas], room: Rect
) -> None:
    """A few card backs fly from each giver's pile to the taker's deck."""
    for move in moves:
        flown = canvas.progress(since, MOVE_SECONDS)
        pile, deck = places[move.giver.seat].card, places[move.taker.seat].deck
        for card in range(FLYING_CARDS):
            delay = (1 - FLIGHT_SHARE) * card / FLYING_CARDS
            way = (flown - delay) / FLIGHT_SHARE
            if 0 <= way < 1:
                centre = Vector2(pile.center).smoothstep(deck.center, way)
                back = around((centre.x, centre.y), pile.width / 2, pile.height / 2)
                canvas.picture("card_back", back.clamp(room))
