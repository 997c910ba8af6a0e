"""`referee listen`: run a recording through what the microphone feeds."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from referee.cli import options
from referee.cli.printing import warn
from referee.cli.progress import progress
from referee.devices.status import DeviceStatus, FaultKind
from referee.errors import Refused
from referee.listening.animal_names import animal_named
from referee.rules.animals import Animal
from referee.settings.paths import Paths
from referee.text import printable

if TYPE_CHECKING:
    from referee.hearing.direction.listener import Placed
    from referee.hearing.listener import Heard
    from referee.hearing.sound import Samples
    from referee.hearing.voices import Voices
    from referee.listening.audio_files import Recording
    from referee.listening.vosk_recogniser import VoskRecogniser

Shout = TypeVar("Shout")


@click.command()
@click.argument("file", metavar="FILE.wav", type=options.PATH)
@click.option("--animals", metavar="cow,pig", required=True, help="The animals in play.")
@options.folder("--voices", help="Voices that `referee teach` made.")
@options.folder("--seats", help="A shout from each seat, as <player>.wav.")
@options.json(help="Print game-record events.")
def command(
    file: Path, animals: str, voices: Path | None, seats: Path | None, as_json: bool
) -> None:
    """Print each shout in a recording, with the moment it began."""
    from referee.listening.audio_files import Recording

    in_play = _animals(animals)
    with Recording(file) as recording, _vosk() as recogniser:
        shouts: Iterable[Heard | Placed]
        if seats:
            shouts = _placed(recording, seats, in_play, voices, recogniser)
        else:
            shouts = _named(recording, in_play, voices, recogniser)
        count = 0
        for shout in shouts:
            count += 1
            print(_event(shout) if as_json else printable(_sentence(shout)), flush=True)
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
    from referee.listening.vosk_recogniser import VoskRecogniser

    def tell(status: DeviceStatus) -> None:
        if status.kind in (FaultKind.DAMAGED, FaultKind.STALLED):
            warn(f"the speech model: {status.detail}")

    recogniser = VoskRecogniser.installed_in(Paths.at().models, tell)
    try:
        yield recogniser
    finally:
        if recogniser:
            recogniser.close()


def _voices(
    animals: list[Animal], folder: Path | None, recogniser: VoskRecogniser | None
) -> tuple[Voices | None, list[Animal]]:
    """What was taught, and the animals that neither that nor the recogniser knows."""
    from referee.listening.voice_files import VoiceStore

    takes, voices = [], None
    if folder:
        store = VoiceStore(folder)
        stored = store.load()
        if not (takes := stored.takes):
            nothing = f"{folder}: there are no voices there. Make them with `referee teach`."
            raise stored.faults[0] if stored.faults else Refused(nothing)
        for fault in stored.faults:
            warn(str(fault))
        voices = store.learnt(takes)
    known = {take.animal for take in takes}
    if recogniser:
        recogniser.wait()
        recogniser.try_on_family(takes, animals)
        known |= recogniser.animals
    return voices, [animal for animal in animals if animal not in known]


def _named(
    recording: Recording,
    animals: list[Animal],
    folder: Path | None,
    recogniser: VoskRecogniser | None,
) -> Iterator[Heard]:
    from referee.hearing.listener import Listener

    voices, unknown = _voices(animals, folder, recogniser)
    if unknown:
        advice = "" if recogniser else ", or run `referee models install`"
        message = f"cannot hear {', '.join(unknown)}: give --voices that were taught them{advice}"
        if unknown == animals:
            raise Refused(message)
        warn(message)
    listener = Listener(voices, recogniser)
    listener.expect(animals)
    yield from _fed(listener.feed, recording.blocks(), recording.seconds, recogniser)
    yield from listener.finish()


def _placed(
    recording: Recording,
    seats: Path,
    animals: list[Animal],
    folder: Path | None,
    recogniser: VoskRecogniser | None,
) -> Iterator[Heard | Placed]:
    from referee.hearing.direction.listener import ArrayListener, amended
    from referee.hearing.direction.signature import too_alike
    from referee.listening.array_files import OneSignal, channel_blocks, read_roll_call

    try:
        roll_call = read_roll_call(seats, recording)
    except OneSignal as refusal:
        if not folder:
            raise
        warn(f"{refusal}; going by the voices alone")
        yield from _named(recording, animals, folder, recogniser)
        return
    for one, other in too_alike(roll_call.seats):
        warn(f"{seats}: {one} and {other} cannot be told apart, so their shouts are unsure")
    listener = ArrayListener(roll_call.seats, _voices(animals, folder, recogniser)[0], recogniser)
    listener.expect(animals)

    def heard() -> Iterator[Placed]:
        blocks = channel_blocks(recording, roll_call.channels)
        yield from _fed(listener.feed, blocks, recording.seconds, recogniser)
        yield from listener.finish()

    yield from amended(heard())
    if listener.moved:
        warn(f"{seats}: {', '.join(sorted(listener.moved))} may have moved since the roll call")


def _fed(
    feed: Callable[[Samples, float], list[Shout]],
    blocks: Iterable[Samples],
    seconds: float,
    vosk: VoskRecogniser | None,
) -> Iterator[Shout]:
    from referee.hearing.sound import RATE

    fed = 0
    with progress("Listening") as advance:
        for block in blocks:
            if vosk:
                vosk.wait()  # if it is starting again
            yield from feed(block, fed / RATE)
            fed += len(block)
            advance(fed / RATE, seconds)


def _event(shout: Heard | Placed) -> str:
    event = {"t": max(0, round(shout.at * 1000)), "event": "shout"}
    if shout.animal:
        event["animal"] = shout.animal
    if shout.player:
        event["player"] = shout.player
    if shout.unsure:
        event["unsure"] = True
    return json.dumps(event, separators=(",", ":"))


def _sentence(shout: Heard | Placed) -> str:
    of = f" of {shout.animal}" if shout.animal else ""
    by = f" by {shout.player}" if shout.player else ""
    doubt = " (unsure)" if shout.unsure else ""
    return f"{max(0, shout.at):9.3f} s  shout{of}{by}{doubt}"
