"""The keys that stand in for buttons."""

from collections.abc import Mapping

from referee.devices.inputs import Button, Control
from referee.messages import Text, _

KEY_NAMES: Mapping[Button, str] = {
    1: "Q",
    2: "P",
    3: "M",
    4: "X",
    5: "T",
    Control.BARN: "Space",
    Control.OOPS: "Backspace",
    Control.MENU: "Escape",
}
"""Clockwise round the keyboard, with the first two seats furthest apart."""

_LABELS = {"Space": _("Space"), "Backspace": _("Backspace"), "Escape": _("Escape")}
_BUTTONS: Mapping[str, Button] = {
    **{name.lower(): button for button, name in KEY_NAMES.items()},
    **{str(button): button for button in KEY_NAMES if isinstance(button, int)},
    "return": Control.BARN,
    "enter": Control.BARN,
}


def button_for(key_name: str) -> Button | None:
    """A seat also answers to its digit, and Barn to Enter."""
    return _BUTTONS.get(key_name.lower())


def key_label(key_name: str) -> Text:
    """What the family calls that key."""
    return _LABELS.get(key_name, key_name)
