"""`referee play --record`: one game's sound, film, roll call and record, for replaying it."""

import contextlib
import re
import shlex
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from referee.devices.status import cause_of
from referee.errors import Refused
from referee.hearing.detector.sound import RATE
from referee.hearing.messages import Status, voice_key
from referee.messages import Text, _
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.settings.paths import Paths
from referee.storage import files
from referee.ui.in_play import GameInPlay
from referee.worker import Worker

LEAST_FREE_MB = 300  # is left on the disk, so that games can still be saved
LONGEST_S = 3600
LOOKS_EVERY_S = 1.0
SOUND, FILM, ROLL_CALL, VOICES, RECORD = (
    "sound.wav",
    "film.avi",
    "roll-call",
    "voices",
    "game.jsonl",
)
_BACKLOG = 2000  # blocks. A disk that is too slow leaves gaps, and does not fill the memory.
_GAP_S = 0.05
_NEARLY_FULL = _("the disk is nearly full")


def prepare(folder: Path) -> Path:
    """Raises Refused unless it is new or empty, and has room."""
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise Refused(f"--record: {folder} is not empty, so choose a new folder")
        folder.chmod(0o700)
        if not _has_room(folder):
            raise Refused(f"--record: {folder} has less than {LEAST_FREE_MB} MB free")
    except OSError as error:
        raise Refused(f"--record: {folder} cannot be written: {cause_of(error)}") from None
    return folder


class Recorder:
    """Any thread may call it. The sound and the film begin together, as the game does."""

    def __init__(self, folder: Path, paths: Paths) -> None:
        self.folder, self._paths = folder, paths
        self.fault: Text = ""  # why it has stopped by itself
        self._worker = Worker("recording")
        self._game: GameInPlay[Any] | None = None
        self._began, self._is_over = 0.0, False
        self._sound: Any = None  # its library is loaded only by a box that records
        self._copied: set[str] = set()  # the players whose voices have been
        self._roll_call: dict[tuple[int, Animal], np.ndarray] = {}

    def begin(self, game: GameInPlay[Any], at: float) -> None:
        """A game that was left for another is recorded over."""
        self._soon(partial(self._begin, game, at))

    def hear(self, block: np.ndarray, rate: int, at: float) -> None:
        if self._game and self._worker.waiting < _BACKLOG:
            self._soon(partial(self._write_sound, block, rate, at))

    def called(self, seat: int, animal: Animal, shout: np.ndarray) -> None:
        """The roll call comes before its game, so it waits in memory."""
        self._soon(partial(self._roll_call.__setitem__, (seat, animal), shout))

    def keep_up(self, now: float, hearing: Status) -> None:
        self._soon(partial(self._keep_up, now, hearing))

    def close(self, wait_s: float = 0) -> None:
        self._worker.add(self._end)
        self._worker.close(wait_s)

    def _soon(self, job: Callable[[], object]) -> None:
        def do() -> None:
            try:
                if not self._is_over:
                    job()
            except (OSError, Refused, RuntimeError) as error:
                self.fault = cause_of(error)
                self._end()

        self._worker.add(do)

    def _begin(self, game: GameInPlay[Any], at: float) -> None:
        self._close_the_sound()
        (self.folder / SOUND).unlink(missing_ok=True)
        if self._game:
            self._copied.clear()
            for folder in (ROLL_CALL, VOICES):
                shutil.rmtree(self.folder / folder, ignore_errors=True)
        self._game, self._began = game, at
        if self._paths.deck.is_file():
            shutil.copyfile(self._paths.deck, self.folder / self._paths.deck.name)

    def _write_sound(self, block: np.ndarray, rate: int, at: float) -> None:
        import soundfile

        if not self._sound:
            self._sound = soundfile.SoundFile(
                self.folder / SOUND, "w", rate, block.shape[1], "PCM_16"
            )
        sound = self._sound
        if (sound.samplerate, sound.channels) != (rate, block.shape[1]) or at < self._began:
            return
        while (gap := round((at - self._began) * rate) - sound.frames) > _GAP_S * rate * bool(
            sound.frames
        ):
            sound.write(np.zeros((min(gap, rate), sound.channels), np.int16))  # it was switched off
        sound.write(block.clip(-1, 1))

    def _keep_up(self, now: float, hearing: Status) -> None:
        """So that a power cut leaves nearly all of it."""
        if not _has_room(self.folder) or (self._game and now > self._began + LONGEST_S):
            self.fault = _NEARLY_FULL if not _has_room(self.folder) else _("it has lasted an hour")
            self._end()
        elif game := self._game:
            if self._sound:
                self._sound.flush()
            for player in game.next_setup.players:
                self._write_the_roll_call(player)
                self._copy_the_voice(player, hearing.voice_of(player))
            self._copy_the_record()

    def _write_the_roll_call(self, player: Player) -> None:
        import soundfile

        for seat, animal in [key for key in self._roll_call if key[0] == player.seat]:
            path = self.folder / ROLL_CALL / _as_a_file_name(player.name) / f"{animal}.wav"
            path.parent.mkdir(parents=True, exist_ok=True)
            soundfile.write(path, self._roll_call.pop((seat, animal)), RATE, "FLOAT")

    def _copy_the_voice(self, player: Player, voice: str) -> None:
        """A roll call asks little of a voice that the box knows, so a replay needs that too."""
        from referee.hearing.voices.files import VoiceStore

        if player.name not in self._copied:
            self._copied.add(player.name)
            stored = VoiceStore(self._paths.voices).load().takes
            if takes := [take for take in stored if voice_key(take.player) == voice_key(voice)]:
                VoiceStore(self.folder / VOICES).save(_as_a_file_name(player.name), takes)

    def _copy_the_record(self) -> None:
        if self._game and self._game.path.is_file():
            files.write_whole(self.folder / RECORD, self._game.path.read_bytes())
            files.write_whole(
                self.folder / "replay.txt", "".join(self._commands(self._game)).encode()
            )

    def _commands(self, game: GameInPlay[Any]) -> Iterator[str]:
        setup = game.next_setup
        yield f"The sound and the film begin at t = {game.t(self._began):.0f} in the record.\n\n"
        yield f"referee judge {RECORD}\n"
        if (self.folder / SOUND).exists():
            animals = ",".join(str(player.animal) for player in setup.players if player.animal)
            known = {"--seats": ROLL_CALL, "--voices": VOICES}.items()
            options = "".join(
                f" {flag} {name}" for flag, name in known if (self.folder / name).exists()
            )
            yield f"referee listen {SOUND} --animals {animals}{options}\n"
        if (self.folder / FILM).exists():
            names = [name.replace(",", " ") for name in setup.names]
            first = setup.names.index(getattr(setup, "first", None) or setup.names[0])
            players = shlex.quote(",".join(names[first:] + names[:first]))
            yield f"referee watch {FILM} --deck {self._paths.deck.name} --players={players}\n"

    def _end(self) -> None:
        was_over, self._is_over = self._is_over, True
        with contextlib.suppress(OSError, RuntimeError):
            self._close_the_sound()
            if not was_over:
                self._copy_the_record()

    def _close_the_sound(self) -> None:
        sound, self._sound = self._sound, None
        if sound:
            sound.close()


def _has_room(folder: Path) -> bool:
    return shutil.disk_usage(folder).free > LEAST_FREE_MB * 1_000_000


def _as_a_file_name(name: str) -> str:
    return re.sub(r"[/\\\0]|^[._]", "-", name)
