"""The hearing service: the microphone and all that hears it, on a thread of its own."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from referee.devices.audio.microphone import Microphone
from referee.devices.inputs import Input
from referee.devices.status import Device, DeviceStatus, StatusReporter
from referee.hearing.messages import Command, OnRollCall, Report, Status, UseMicrophone
from referee.settings.paths import Paths
from referee.worker import Worker

if TYPE_CHECKING:
    from referee.hearing.pipeline import Pipeline

LINGER_S = 20.0  # the microphone stays on through a short pause, to be ready when play goes on
STATUS_EVERY_S = 0.1  # while only the sound changes it; this is the level meter's pace
CLOSING_S = 3.0
BACKLOG = 500  # blocks

log = logging.getLogger(__name__)


class Service:
    """Any thread may call it. Only `close` waits."""

    def __init__(
        self,
        post: Callable[[Input | Report], None],
        paths: Paths,
        microphone_name: str,
        open_microphone: Callable[..., Microphone] = Microphone,
        on_roll_call: OnRollCall | None = None,
    ) -> None:
        self._post, self._microphone_name = post, microphone_name
        self._open_microphone = partial(open_microphone, self._on_status, self._on_block)
        self._microphone: Microphone | None = None
        self._off_at = self._reported_at = 0.0
        self._pipeline: Pipeline | None = None
        self._worker = Worker("hearing")
        self._worker.add(partial(self._load, paths, on_roll_call))

    def obey(self, number: int, command: Command) -> None:
        self._worker.add(partial(self._obey, number, command))

    def playback(self, samples: np.ndarray, rate: int, at: float) -> None:
        self._soon(lambda pipeline: pipeline.playback(samples, rate, at))

    def playback_stopped(self, at: float) -> None:
        self._soon(lambda pipeline: pipeline.echo.stop(at))

    def close(self) -> None:
        self._soon(lambda pipeline: pipeline.close())
        self._worker.add(self._switch_off)
        self._worker.close(CLOSING_S)

    def _load(self, paths: Paths, on_roll_call: OnRollCall | None) -> None:
        try:
            from referee.hearing.pipeline import Pipeline  # slow, and buzzers need none of it

            self._pipeline = Pipeline(self._post, paths, self._later, on_roll_call)
        except Exception as error:
            log.exception("hearing could not start")
            StatusReporter(self._post, Device.MICROPHONE).failed(error)
        self._obey(0, None)

    def _obey(self, number: int, command: Command) -> None:
        if isinstance(command, UseMicrophone):
            self._microphone_name = command.name
            self._switch_off()
        self._do(lambda pipeline: pipeline.obey(number, command))
        if not self._pipeline:
            self._post(Status(number, ready=True))

    def _on_block(self, block: np.ndarray, rate: int, at: float) -> None:
        if self._worker.waiting < BACKLOG:
            self._worker.add(partial(self._feed, block, rate, at))

    def _feed(self, block: np.ndarray, rate: int, at: float) -> None:
        if self._microphone:
            report = abs(at - self._reported_at) >= STATUS_EVERY_S
            self._reported_at = at if report else self._reported_at
            self._do(lambda pipeline: pipeline.feed(block, rate, at), report)

    def _on_status(self, status: DeviceStatus) -> None:
        self._post(status)
        if not status.working:
            self._soon(lambda pipeline: pipeline.microphone_failed())

    def _later(self, job: Callable[[], object]) -> None:
        self._soon(lambda _: job())

    def _soon(self, job: Callable[["Pipeline"], object]) -> None:
        self._worker.add(partial(self._do, job))

    def _do(self, job: Callable[["Pipeline"], object], report: bool = True) -> None:
        if not (pipeline := self._pipeline):
            return
        for step in (job, self._report) if report else (job,):
            try:
                step(pipeline)
            except Exception:
                log.exception("hearing failed, and carries on")
                pipeline.start_afresh()

    def _report(self, pipeline: "Pipeline") -> None:
        if pipeline.has_a_use:
            self._off_at = time.monotonic() + LINGER_S
            self._microphone = self._microphone or self._open_microphone(self._microphone_name)
        elif pipeline.task or time.monotonic() >= self._off_at:
            self._switch_off()
        pipeline.report()

    def _switch_off(self) -> None:
        if self._microphone and self._pipeline:
            self._microphone.close()
            self._microphone = None
            self._pipeline.sound_lost()
