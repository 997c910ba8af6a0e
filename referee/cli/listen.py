"""`referee listen`: run a recording through what the microphone feeds."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.cli import options
from referee.cli.printing import warn
from referee.cli.progress import progress
from referee.devices.status import DeviceStatus, FaultKind
from referee.errors import Refused
from referee.hearing.recordings.animal_names import animal_named
from referee.rules.animals import Animal
from referee.settings.paths import Paths
from referee.text import printable

if TYPE_CHECKING:
    from referee.hearing.detector.decision import Detection
    from referee.hearing.detector.detector import Detector
    from referee.hearing.detector.health import ChannelWatch, Signs
    from referee.hearing.detector.sound import Block
    from referee.hearing.detector.voices import Voice
    from referee.hearing.recordings.audio_files import Recording
    from referee.hearing.vosk.recogniser import VoskRecogniser


@click.command()
@click.argument("file", metavar="FILE.wav", type=options.PATH)
@click.option("--animals", metavar="cow,pig", required=True, help="The animals in play.")
@options.folder("--voices", help="Voices that `referee teach` made.")
@options.folder("--seats", help="The roll call, as <player>/<animal>.wav or <player>.wav.")
@options.json(help="Print game-record events.")
def command(
    file: Path, animals: str, voices: Path | None, seats: Path | None, as_json: bool
) -> None:
    """Print each shout in a recording, with the moment it began."""
    from referee.hearing.recordings.audio_files import Recording

    in_play = _animals(animals)
    with Recording(file) as recording, _vosk() as recogniser:
        if seats:
            shouts = _placed(recording, seats, in_play, _voices(voices), recogniser)
        else:
            shouts = _named(recording, in_play, _voices(voices), recogniser)
        count = 0
        for shout in shouts:
            count += 1
            event = json.dumps(event_of(shout), separators=(",", ":"))
            print(event if as_json else printable(_sentence(shout)), flush=True)
    if recording.cut_short:
        warn(recording.cut_short)
    if recording.silent:
        warn(f"{file}: the recording is silent")
    elif not count and not as_json:
        print("No shouts were heard.")


def _animals(text: str) -> list[Animal]:
    names = text.replace(",", " ").split() or [""]
    return list(dict.fromkeys(animal_named(name, "--animals") for name in names))


@contextlib.contextmanager
def _vosk() -> Iterator[VoskRecogniser | None]:
    from referee.hearing.vosk.recogniser import VoskRecogniser

    def tell(status: DeviceStatus) -> None:
        if status.kind in (FaultKind.DAMAGED, FaultKind.STALLED):
            warn(f"the speech model: {status.detail}")

    recogniser = VoskRecogniser.installed_in(Paths.at().models, tell)
    try:
        if recogniser:
            recogniser.wait()
        yield recogniser
    finally:
        if recogniser:
            recogniser.close()


def _voices(folder: Path | None) -> dict[str, Voice]:
    from referee.hearing.detector.voices import by_player, voice_of
    from referee.hearing.voices.files import VoiceStore

    if not folder:
        return {}
    stored = (store := VoiceStore(folder)).load()
    if not stored.takes:
        nothing = f"{folder}: there are no voices there. Make them with `referee teach`."
        raise stored.faults[0] if stored.faults else Refused(nothing)
    for fault in stored.faults:
        warn(str(fault))
    own = by_player(stored.takes)
    return {player: voice_of(takes, store.learnt(player).examples) for player, takes in own.items()}


def _named(
    recording: Recording,
    animals: list[Animal],
    voices: dict[str, Voice],
    vosk: VoskRecogniser | None,
) -> Iterator[Detection]:
    from referee.hearing.detector.detector import Detector
    from referee.hearing.detector.in_play import InPlay

    known = frozenset(vosk.animals if vosk else ()).union(*(one.animals for one in voices.values()))
    if unknown := [animal for animal in animals if animal not in known]:
        advice = "" if vosk else ", or run `referee models install`"
        message = f"cannot hear {', '.join(unknown)}: give --voices that were taught them{advice}"
        if unknown == animals:
            raise Refused(message)
        warn(message)
    detector = Detector(voices, InPlay(tuple(animals), must_name=True), recogniser=vosk)
    blocks = ((block[:, None], None) for block in recording.blocks())
    return _heard(detector, blocks, recording.seconds, vosk)


def _placed(
    recording: Recording,
    folder: Path,
    animals: list[Animal],
    taught: dict[str, Voice],
    vosk: VoskRecogniser | None,
) -> Iterator[Detection]:
    from referee.hearing.detector.detector import Detector
    from referee.hearing.detector.direction.signature import too_alike
    from referee.hearing.detector.in_play import InPlay
    from referee.hearing.detector.voices import Voice
    from referee.hearing.messages import voice_key
    from referee.hearing.recordings.roll_call import read_roll_call, resampled

    roll_call = read_roll_call(folder, recording, warn)
    used, watch = roll_call.channels, roll_call.watch
    for one, other in too_alike(roll_call.seats) if len(used) > 1 else ():
        warn(f"{folder}: {one} and {other} cannot be told apart by direction, only by voice")
    by_key = {voice_key(name): voice for name, voice in taught.items()}
    voices = {name: by_key.get(voice_key(name), Voice()) for name in roll_call.seats}
    for name, examples in roll_call.examples.items():
        voices[name].given += tuple(examples)
    detector = Detector(voices, InPlay(tuple(animals)), roll_call.seats, vosk)
    told: set[int] = set()

    def blocks() -> Iterator[tuple[Block, Signs]]:
        for block in resampled(recording):
            signs = watch.feed(block)
            _tell_of_faults(recording, watch, used, told)
            yield block[:, used], tuple(signs[channel] for channel in used)

    yield from _heard(detector, blocks(), recording.seconds, vosk)
    if detector.moved:
        warn(f"{folder}: {', '.join(sorted(detector.moved))} may have moved since the roll call")


def _tell_of_faults(
    recording: Recording, watch: ChannelWatch, used: list[int], told: set[int]
) -> None:
    for channel, fault in watch.faults_among(used).items():
        if channel not in told:
            told.add(channel)
            remedy = "put right" if watch.signs[channel] else "left out"
            warn(f"{recording.path}: channel {channel + 1} is {remedy}, as {fault.value}")


def _heard(
    detector: Detector,
    blocks: Iterable[tuple[Block, Signs | None]],
    seconds: float,
    vosk: VoskRecogniser | None,
) -> Iterator[Detection]:
    from referee.hearing.detector.sound import RATE
    from referee.hearing.recordings.pairing import Pairing

    fed, pairing = 0, Pairing(detector)
    with progress("Listening") as advance:
        for block, signs in blocks:
            if vosk:
                vosk.wait()  # if it is starting again
            yield from (shouts := detector.feed(block, fed / RATE, signs))
            pairing.note(shouts)
            fed += len(block)
            advance(fed / RATE, seconds)
    yield from detector.finish()


def event_of(shout: Detection) -> dict[str, object]:
    event = {"t": max(0, round(shout.at * 1000)), "event": "shout"}
    if shout.animal:
        event["animal"] = shout.animal
    if shout.player:
        event["player"] = shout.player
    if shout.unsure:
        event["unsure"] = True
    return event


def _sentence(shout: Detection) -> str:
    of = f" of {shout.animal}" if shout.animal else ""
    by = f" by {shout.player}" if shout.player else ""
    doubt = " (unsure)" if shout.unsure else ""
    return f"{max(0, shout.at):9.3f} s  shout{of}{by}{doubt}"
