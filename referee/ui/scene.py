"""A scene is one thing that the box is doing: it takes the inputs and says what to show."""

from typing import TYPE_CHECKING

from referee.listening.heard import Shouted
from referee.ui.views import Hint, View

if TYPE_CHECKING:
    from referee.app.box import Box

FLASH_S = 0.3


class Scene:
    """Inputs that a scene does not override are ignored."""

    def __init__(self, box: "Box") -> None:
        self.box = box

    def view(self) -> View:
        raise NotImplementedError

    def hints(self) -> tuple[Hint, ...]:
        return ()

    def lit(self) -> frozenset[int]:
        """The seats whose lights are on."""
        pressed = self.box.pressed_at.items()
        return frozenset(seat for seat, at in pressed if not self.box.reached(at + FLASH_S))

    def ready(self) -> bool:
        """Asked at start-up, until the scene can take what it is waiting for."""
        return True

    def enter(self) -> None:
        """The scene has come to the front, perhaps not for the first time."""

    def tick(self) -> None:
        """Called after every input, and when a moment asked of `box.reached` comes."""

    def buzz(self, seat: int, at: float) -> None:
        pass

    def barn(self) -> None:
        pass

    def oops(self) -> None:
        pass

    def menu(self) -> None:
        pass

    def touch(self, key: str) -> None:
        """`key` may be of an earlier picture, which was still on the display."""

    def shouted(self, shout: Shouted) -> None:
        pass

    def shown(self, number: int, at: float) -> None:
        """The picture with this `box.picture` number has reached the display."""
