"""The box tests itself, with the same checks as `referee doctor`."""

from referee.devices.inputs import Button, Control
from referee.diagnostics import lines
from referee.diagnostics.questions import Question
from referee.hearing.messages import ShowLevel
from referee.messages import _
from referee.sight.messages import Aim
from referee.ui import lines as menu_lines
from referee.ui.menu import BACK
from referee.ui.scene import Context, Scene
from referee.ui.scenes import find_speaker
from referee.ui.views import CHECKS_PER_PAGE, Check, Checklist, Hint

LOOK_EVERY_S = 0.2


class SelfTest(Scene):
    """It asks its questions, and then any buzzer moves through what it found."""

    def __init__(self, context: Context, back: Scene) -> None:
        super().__init__(context)
        self._back = back
        self._cursor = 0
        self._asked: Question | None = None
        self._checkup = context.checkup()

    def enter(self) -> None:
        self.context.hearing.send(ShowLevel(load_model=True))
        if self.context.sight.is_chosen:
            self.context.sight.send(Aim())
        self.context.in_background(self._checkup.check_storage)
        self._checkup.ask()
        self._follow()

    def tick(self) -> None:
        level, live = self.context.hearing.status.level, self.context.sight.live
        self._checkup.tick(self.context.now, level, live.view if live else None)
        self._follow()
        self.context.wake_at(self.context.now + LOOK_EVERY_S)

    def view(self) -> Checklist:
        findings = self._checkup.findings()
        checks = tuple(
            Check(each.picture, each.label, each.passed, each.detail, each.button)
            for each in findings.values()
        )
        if self._asked in findings:
            return Checklist(self._asked.words, checks, list(findings).index(self._asked))
        return Checklist(menu_lines.SELF_TEST, checks, self._cursor % len(checks))

    def hints(self) -> tuple[Hint, ...]:
        if self._asked is None:
            return Hint("buzzer", "next", _("Next")), Hint("barn", "again", _("Test again")), BACK
        if self._asked.is_about_a_control:
            return (Hint("buzzer", "no", _("It doesn't work")),)
        refusal = {"button": _("Skip"), "light": _("None is lit"), "speaker": _("No sound")}
        return Hint("barn", "no", refusal[self._asked.kind]), BACK

    def lit(self) -> frozenset[int] | None:
        return self._checkup.lit or None

    def buzz(self, seat: int, at: float) -> None:
        if self._asked:
            self._press(seat)
        else:
            self._cursor += 1

    def barn(self) -> None:
        if self._asked:
            self._press(Control.BARN)
        else:
            self.context.go(SelfTest(self.context, self._back))

    def oops(self) -> None:
        self._press_or_leave(Control.OOPS)

    def menu(self) -> None:
        self._press_or_leave(Control.MENU)

    def touch(self, key: str) -> None:
        if key in ("next page", "previous page") and not self._asked:
            self._cursor += CHECKS_PER_PAGE if key == "next page" else -CHECKS_PER_PAGE

    def _press_or_leave(self, control: Control) -> None:
        questions = self._checkup.questions
        is_wanted = self._asked is not None and self._asked.is_about_a_control
        if is_wanted and not questions.is_known_good(control):
            self._press(control)
        elif not questions.is_repeat(control, self.context.now):
            self.context.hearing.rest()
            self.context.sight.stop_showing()
            self.context.go(self._back)

    def _press(self, button: Button) -> None:
        questions, speaker = self._checkup.questions, self.context.equipment.speaker
        questions.press(button, self.context.now)
        if Question("speaker") in questions.answers and speaker.output in speaker.guesses:
            was_heard = questions.answers[Question("speaker")] is not None
            find_speaker.remember(self.context, speaker.output if was_heard else "")
        self._follow()

    def _follow(self) -> None:
        """Speaks each new question, and at the end goes to the first thing that is wrong."""
        question = self._checkup.questions.asking
        if question == self._asked:
            return
        self._asked = question
        self.announcer.chime("tick")
        if question:
            self.announcer.say(question.words)
            return
        findings = list(self._checkup.findings().values())
        amiss = [each for each in findings if each.passed is False]
        first = max(amiss, key=lambda each: each.is_essential, default=findings[0])
        self._cursor = findings.index(first)
        self.announcer.say(
            lines.ALL_WELL if all(each.passed for each in findings) else lines.NEEDS_A_LOOK
        )
        for finding in amiss:
            self.announcer.show(_("{what}: {detail}")(what=finding.label, detail=finding.detail))
