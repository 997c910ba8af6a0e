"""The part of the checkup that needs a person: pressing each button, seeing and hearing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from referee.devices.inputs import Button, Control
from referee.diagnostics import lines
from referee.language.names import colour
from referee.messages import Message

PATIENCE_S = 10.0
DOUBLE_PRESS_S = 0.5
UNANSWERED_BEFORE_GIVING_UP = 2


@dataclass(frozen=True)
class Question:
    kind: Literal["button", "light", "speaker"]
    button: Button | None = None

    @property
    def words(self) -> Message:
        if self.kind == "speaker":
            return lines.CAN_YOU_HEAR
        if self.kind == "light":
            return lines.PRESS_LIT
        if isinstance(self.button, int):
            return lines.PRESS_BUZZER(colour=colour(self.button))
        return lines.PRESS_CONTROL[str(self.button)]

    @property
    def is_about_a_control(self) -> bool:
        """If so any buzzer says "no", and otherwise Barn does."""
        return isinstance(self.button, Control)


class Questions:
    """Asks one at a time, and moves on by itself if no answer comes.

    An answer is the button that was pressed, or None for "no".
    """

    def __init__(
        self, questions: Sequence[Question], is_worth_asking: Callable[[Question], bool], now: float
    ) -> None:
        self.answers: dict[Question, Button | None] = {}
        self.asking: Question | None = None
        self.give_up_at = now
        self._waiting = list(questions)
        self._is_worth_asking = is_worth_asking
        self._latest: tuple[Button, float] | None = None
        self._move_on(now)

    def press(self, button: Button, now: float) -> None:
        question, is_repeat = self.asking, self.is_repeat(button, now)
        self._latest = (button, now)
        if question is None or is_repeat:
            return
        if isinstance(button, Control) == question.is_about_a_control:
            if not (question.kind == "button" and self.is_known_good(button)):  # a stray press
                self._answer(question, button, now)
        elif question.is_about_a_control or button is Control.BARN:
            self._answer(question, None, now)

    def is_repeat(self, button: Button, now: float) -> bool:
        latest = self._latest
        return latest is not None and latest[0] == button and now < latest[1] + DOUBLE_PRESS_S

    def is_known_good(self, button: Button) -> bool:
        return self.answers.get(Question("button", button)) == button

    def tick(self, now: float) -> None:
        if self.asking is None or now < self.give_up_at:
            return
        self._answer(self.asking, None, now)
        if self._latest is None and len(self.answers) >= UNANSWERED_BEFORE_GIVING_UP:
            self.answers.clear()  # nobody is there, so silence proves nothing
            self.stop()

    def stop(self) -> None:
        self._waiting.clear()
        self.asking = None

    def _answer(self, question: Question, answer: Button | None, now: float) -> None:
        self.answers[question] = answer
        self._move_on(now)

    def _move_on(self, now: float) -> None:
        self.asking, self.give_up_at = None, now + PATIENCE_S
        while self._waiting and self.asking is None:
            question = self._waiting.pop(0)
            if self._is_worth_asking(question):
                self.asking = question
