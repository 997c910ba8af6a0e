"""The tokens that count the rounds."""

from pygame import Rect

from referee.rules.crazy_farm.setup import TOKENS
from referee.ui.drawing.canvas import Canvas
from referee.ui.drawing.layout import inset, pack
from referee.ui.drawing.palette import PAPER, PAPER_EDGE, SOFT_INK


def draw_tokens(canvas: Canvas, turned: int, area: Rect) -> None:
    """A token shows its number until it is turned, and then the barn."""
    for number, token in enumerate(pack(area, TOKENS, gap=canvas.px(3)), start=1):
        if number <= turned:
            canvas.picture("token", token)
        else:
            canvas.pill(inset(token, token.width // 14), PAPER, PAPER_EDGE, 3)
            canvas.text(str(number), inset(token, token.width // 8), 44, SOFT_INK)
