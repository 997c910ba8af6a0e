"""The box's work with the disk, done off the game's thread."""

import logging
from functools import partial
from pathlib import Path

from referee.app.hardware import Hardware
from referee.devices.status import Device, DeviceStatus, StatusReporter, cause_of
from referee.games.registry import SECTIONS
from referee.messages import Message, Text, _
from referee.records import profiles, table
from referee.records.writing import RecordWriter
from referee.settings import file as settings_file
from referee.settings.paths import Paths
from referee.settings.values import Settings
from referee.storage import files
from referee.storage.saver import Saver
from referee.worker import Job, Worker

_SAVED_WITHIN_S = 10.0  # a worn SD card can stall for seconds

log = logging.getLogger(__name__)


class Disk:
    def __init__(self, hardware: Hardware, paths: Paths, settings_path: Path) -> None:
        self._post, self._settings_path = hardware.post, settings_path
        self.writer = RecordWriter(
            lambda cause: hardware.post(DeviceStatus(Device.STORAGE, not cause, cause))
        )
        self.profiles = profiles.stored(paths.profiles)
        self.table = table.stored(paths.table)
        self._settings = self._saver("settings", _("Could not save the settings: {cause}"))
        self._profiles = self._saver("profiles", _("Could not save the profiles: {cause}"))
        self._reads = Worker("reading")  # so that no save waits behind a long read
        self.workers = self._reads, self._settings.worker, self._profiles.worker
        folders = paths.state, paths.games, paths.voices, settings_path.parent
        files.clear_drafts(*folders, paths.voices / "learnt")  # before anything is written

    def read(self, job: Job) -> None:
        def attempt() -> None:
            try:
                job()
            except Exception as error:
                log.warning("the files could not be read", exc_info=True)
                failure = _("Could not read the files: {cause}")(cause=cause_of(error))
                self._post(DeviceStatus(Device.FILES, False, failure))
            else:
                self._post(DeviceStatus(Device.FILES, True))  # which wakes the waiting scene

        self._reads.add(attempt)

    def save_profiles(self, known: list[profiles.Profile]) -> None:
        save = partial(self.profiles.write, profiles.as_json(known))
        self._profiles.add(self.profiles.path, save, replaces=True)

    def save_table(self, stored: table.StoredTable) -> None:
        save = partial(self.table.write, files.as_json(stored))
        self._profiles.add(self.table.path, save, replaces=True)

    def save_settings(self, before: Settings, after: Settings) -> None:
        path = self._settings_path
        self._settings.add(path, partial(settings_file.save, path, before, after, SECTIONS))

    def write_settings_if_missing(self) -> None:
        path = self._settings_path
        self._settings.add(path, partial(settings_file.write_if_missing, path, SECTIONS))

    def close(self) -> None:
        self._reads.close()
        self.writer.close(wait_s=3)
        for saver in (self._settings, self._profiles):
            saver.close(_SAVED_WITHIN_S)

    def _saver(self, name: str, failure: Message) -> Saver:
        reporter = StatusReporter(self._post, Device.FILES)

        def report(cause: Text) -> None:
            if cause:
                reporter.failed(failure(cause=cause))
            else:
                reporter.working()

        return Saver(name, report)
