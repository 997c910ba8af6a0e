"""The display's colours. Nothing is told by colour alone."""

from referee.rules.seats import COLOURS

INK = "#43302b"
SOFT_INK = "#6f5d55"
WHITE = "#ffffff"
PAPER = "#fffaf0"
PAPER_EDGE = "#d9c9ab"
FADED = "#e6eef0"
WAVE = "#a9d6f2"
SKY = "#d5eefc"
DUSK = "#c9c6e8"
FAR_HILL = "#c4e8b4"
MEADOW = "#e2f5d3"
GRASS = "#9bd47c"
SUN = "#ffd43b"
SUNLIGHT = "#fff0a8"
GOLD = "#ffe27a"
ORANGE = "#f58a1f"
GREEN = "#3da34d"
RED = "#d93a32"
ALARM = "#ffe0d6"
NAVY = "#27477e"

_PAINTS = {
    "red": ("#e8382f", "#ffdcd6", "#d12b22"),
    "blue": ("#2f96f3", "#d3e9ff", "#1873cc"),
    "yellow": ("#ffc90f", "#fff4c2", "#c98a00"),
    "green": ("#3dbb56", "#d8f4d5", "#23883a"),
    "purple": ("#7a3fc8", "#e9dbfb", "#7a3fc8"),
}
SEAT_COLOURS = {seat: _PAINTS[name][0] for seat, name in COLOURS.items()}
SEAT_TINTS = {seat: _PAINTS[name][1] for seat, name in COLOURS.items()}
SEAT_INKS = {seat: _PAINTS[name][2] for seat, name in COLOURS.items()}  # clear on white
