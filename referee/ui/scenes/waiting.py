"""The microphone's level, and waiting for hearing to be ready."""

from collections.abc import Callable

from referee.devices.status import Device
from referee.messages import _
from referee.ui.scene import Context, Scene
from referee.ui.views import Hint, Meter, Notice


def meter(context: Context) -> Meter:
    if context.is_down(Device.MICROPHONE):
        return Meter(0, _("No microphone"))
    reading = context.hearing.status.level
    return Meter(reading.level, reading.warning.value if reading.warning else "")


class Waiting(Scene):
    """Holds the table back while hearing gets ready, when its shouts would be missed."""

    def __init__(
        self, context: Context, ready: Callable[[], Scene], skip: Callable[[], Scene]
    ) -> None:
        super().__init__(context)
        self._ready, self._skip = ready, skip

    def view(self) -> Notice:
        return Notice("wait", _("Just a moment"))

    def hints(self) -> tuple[Hint, ...]:
        return (Hint("barn", "next", _("Skip")),)

    def successor(self) -> Scene | None:
        context = self.context
        found = context.hearing.status.working or context.is_down(Device.MICROPHONE)
        return self._ready() if context.hearing.ready and found else None

    def barn(self) -> None:
        self.context.go(self._skip())

    oops = menu = barn
