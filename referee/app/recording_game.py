"""Which game is being recorded, and telling the table so."""

import math
from typing import Any

from referee.app.recording import FILM, LOOKS_EVERY_S, Recorder
from referee.messages import _
from referee.sight.messages import Film
from referee.ui import lines
from referee.ui.in_play import GameInPlay
from referee.ui.scene import Context
from referee.ui.views import Fault

_SIGN = Fault("microphone", _("Recording"))


class RecordingGame:
    def __init__(self, context: Context, recorder: Recorder) -> None:
        self._context, self._recorder = context, recorder
        self._game: GameInPlay[Any] | None = None
        self._looks_at = -math.inf
        self._is_on = True

    @property
    def signs(self) -> tuple[Fault, ...]:
        return (_SIGN,) if self._is_on else ()

    def tick(self) -> None:
        if not self._is_on:
            return
        context, recorder, game = self._context, self._recorder, self._context.in_play
        if self._looks_at == -math.inf:
            context.announcer.then(lines.RECORDING)
        if game and game is not self._game and not game.state.winners:
            if self._game:  # it was left for another
                context.sight.film(Film(None, context.now))
                for film in recorder.folder.glob("film*.avi"):
                    film.unlink(missing_ok=True)
            self._game = game
            recorder.begin(game, context.now)
            context.sight.film(Film(str(recorder.folder / FILM), context.now))
        if context.now >= self._looks_at:
            self._looks_at = context.now + LOOKS_EVERY_S
            recorder.keep_up(context.now, context.hearing.status)
        context.wake_at(self._looks_at)
        if recorder.fault or (self._game and self._game.state.winners):
            self._is_on = False
            context.sight.film(Film(None, context.now))
            recorder.close()
            context.announcer.then(lines.RECORDING_STOPPED)
            if recorder.fault:
                context.notice(
                    _("{what}: {detail}")(what=_SIGN.text, detail=recorder.fault), "storage"
                )
