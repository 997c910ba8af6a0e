"""A new box tries each output until somebody buzzes to say that they heard it."""

from msgspec.structs import replace

from referee.diagnostics import lines
from referee.messages import _
from referee.ui.menu import following
from referee.ui.scene import Context, Scene
from referee.ui.views import Hint, Notice

OPENING_S = 8.0
ANSWER_S = 6.0  # a television takes a second or two to wake its sound
TOO_SOON_S = 0.7  # a buzz this soon after the question began answers the one before
ROUNDS = 3
LOOK_EVERY_S = 0.1


def is_needed(context: Context) -> bool:
    """With no display, nobody would know what a buzz was for."""
    devices, equipment = context.settings.devices, context.equipment
    is_settled = devices.speaker or devices.heard_on
    return not is_settled and equipment.has_display and len(equipment.speaker.guesses) > 1


def remember(context: Context, output: str) -> None:
    settings = context.settings
    if output != settings.devices.heard_on:
        context.change(replace(settings, devices=replace(settings.devices, heard_on=output)))


class FindSpeaker(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._speaker = context.equipment.speaker
        self._tries_left = ROUNDS * len(self._speaker.guesses)
        self._asked: list[tuple[float, str]] = []
        self._trying = self._speaker.output
        self._has_asked = False
        self._move_on_at = context.now + OPENING_S

    def view(self) -> Notice:
        return Notice("speaker", lines.CAN_YOU_HEAR, self._trying.partition(":")[0])

    def hints(self) -> tuple[Hint, ...]:
        return Hint("buzzer", "yes", _("I can hear it")), Hint("barn", "no", _("Skip"))

    def tick(self) -> None:
        now = self.context.now
        if now >= self._move_on_at:
            self._tries_left -= 1
            if not (self._tries_left and self._speaker.guesses):
                return self._give_up()
            self._trying = following(self._speaker.guesses, self._trying)
            self._has_asked, self._move_on_at = False, now + OPENING_S
            self._speaker.prefer(self._trying)
        if not self._has_asked and self._speaker.output == self._trying:
            self._has_asked, self._move_on_at = True, now + ANSWER_S
            self._asked.append((now, self._trying))
            self.announcer.chime("fanfare")
            self.announcer.say(lines.CAN_YOU_HEAR)
        return self.context.wake_at(now + LOOK_EVERY_S)

    def buzz(self, seat: int, at: float) -> None:
        if heard := [output for asked_at, output in self._asked if at > asked_at + TOO_SOON_S]:
            remember(self.context, heard[-1])
            self.announcer.chime("win")
            self.context.go_home()

    def barn(self) -> None:
        self._give_up()
        self.context.ignore_barn(0.5)

    def oops(self) -> None:
        self._give_up()

    def _give_up(self) -> None:
        self._speaker.prefer("")
        self.context.go_home()
