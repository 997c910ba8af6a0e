"""The box's work with the disk, done off the game's thread."""

import contextlib
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from referee import storage
from referee.app.hardware import Hardware
from referee.devices.status import Device, DeviceStatus, cause_of
from referee.errors import Refused, TooNew
from referee.games.registry import SECTIONS
from referee.messages import Message, Text, _
from referee.records import profiles
from referee.records.writing import RecordWriter
from referee.settings import file as settings_file
from referee.settings.paths import Paths
from referee.settings.values import Settings
from referee.ui.profiles import Profiles
from referee.worker import Job, Worker

_SAVED_WITHIN_S = 10.0  # a tired card can stall for seconds
_SETTINGS_NOT_SAVED = _("Could not save the settings: {cause}")

log = logging.getLogger(__name__)


class Disk:
    def __init__(self, hardware: Hardware, paths: Paths, settings_path: Path) -> None:
        self._post, self._paths, self._settings_path = hardware.post, paths, settings_path
        self.writer = RecordWriter(
            lambda cause: hardware.post(DeviceStatus(Device.STORAGE, not cause, cause))
        )
        self._writes = Worker("saving")
        self._reads = Worker("reading")  # so that no save waits behind a long read
        self.workers = self._reads, self._writes
        folders = paths.state, paths.games, paths.voices, settings_path.parent
        storage.clear_drafts(*folders, *paths.voices.glob("[!.]*/"))  # before anything is written

    def read(self, job: Job) -> None:
        self._add(self._reads, job, _("Could not read the files: {cause}"))

    def read_profiles(self, notice: Callable[[Text, str], None]) -> Profiles:
        """A file that can be neither read nor set aside is never written over."""
        path = self._paths.profiles
        try:
            known, notices = profiles.read(path)
            for each in notices:
                notice(each, "profile")
            return Profiles(known, self._save_profiles)
        except Refused as refusal:
            notice(refusal.message, "profile")
            if not isinstance(refusal, TooNew):
                with contextlib.suppress(OSError):
                    storage.set_aside(path)
                    return Profiles({}, self._save_profiles)
        return Profiles({}, lambda known: None)

    def save_settings(self, before: Settings, after: Settings) -> None:
        save = partial(settings_file.save, self._settings_path, before, after, SECTIONS)
        self._add(self._writes, save, _SETTINGS_NOT_SAVED)

    def write_settings_if_missing(self) -> None:
        write = partial(settings_file.write_if_missing, self._settings_path, SECTIONS)
        self._add(self._writes, write, _SETTINGS_NOT_SAVED)

    def close(self) -> None:
        self._reads.close()
        self.writer.close(wait_s=3)
        self._writes.close(_SAVED_WITHIN_S)

    def _save_profiles(self, known: list[profiles.Profile]) -> None:
        save = partial(profiles.write, self._paths.profiles, known)
        self._add(self._writes, save, _("Could not save the profiles: {cause}"))

    def _add(self, worker: Worker, job: Job, failure: Message) -> None:
        def attempt() -> None:
            try:
                job()
            except Exception as error:
                log.warning("%s", failure(cause=repr(error)), exc_info=True)
                self._post(DeviceStatus(Device.FILES, False, failure(cause=cause_of(error))))
            else:
                self._post(DeviceStatus(Device.FILES, True))

        worker.add(attempt)
