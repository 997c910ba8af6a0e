"""`referee doctor`: checks each part of the box, and says how to fix what is wrong."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from referee.cli import options
from referee.cli.options import language_named, settings_path
from referee.cli.printing import show
from referee.devices.status import DeviceStatus
from referee.diagnostics.findings import Finding, of_file, of_settings
from referee.errors import Refused
from referee.games.registry import SECTIONS
from referee.language.language import ENGLISH
from referee.language.languages import AUTOMATIC, Languages
from referee.messages import Text, _, in_words
from referee.settings.paths import Paths
from referee.text import printable

VERDICTS = {True: _("ok"), False: _("FAILED"), None: _("untested")}
_TO_CHOOSE_FROM = {
    "speakers": _("Speakers to choose from: {names}"),
    "microphones": _("Microphones to choose from: {names}"),
    "cameras": _("Cameras to choose from: {names}"),
}


@click.command()
@options.state_dir
@options.config
@options.language
@options.json(help="Ask nothing, and print JSON.")
@click.option(
    "--report", metavar="FILE", type=options.PATH, help="Also save a report, with no names in it."
)
def command(
    state_dir: Path | None,
    config: Path | None,
    language: str | None,
    as_json: bool,
    report: Path | None,
) -> None:
    """Check each part, and say how to fix what is wrong.

    At a terminal it asks you to press each button. It exits with 1 if the buzzers or the storage
    would spoil a game; the box plays without any other part.
    """
    from referee.app.stored_files import troubles
    from referee.devices.audio.microphone import microphones
    from referee.devices.audio.speaker import speakers
    from referee.devices.camera.cameras import cameras
    from referee.diagnostics.command import StandaloneCheckup
    from referee.settings import file as settings_file

    paths = Paths.at(state_dir)
    if report:
        from referee.cli import reporting

        reporting.check_writable(report := report.expanduser().absolute())
    settings, notices = settings_file.read(settings_path(paths, config), SECTIONS)
    setting = AUTOMATIC if paths.are_unused and not config else settings.language
    try:
        spoken = Languages(paths.clips).of_the_setting(setting)
    except Refused as refusal:
        spoken = ENGLISH
        notices.append((f"{settings_path(paths, config).name}:", refusal.message))
    spoken = language_named(language, paths) or spoken
    at_a_terminal = sys.stdin is not None and sys.stdin.isatty()
    check_model = partial(_check_speech_model, paths.models)
    nearest = partial(_nearest_channels, paths.seats)
    with StandaloneCheckup(paths, settings, spoken, at_a_terminal, check_model, nearest) as checkup:
        if at_a_terminal and checkup.has_buzzers and not as_json:
            with contextlib.suppress(KeyboardInterrupt):
                print(spoken.words(_("Ctrl-C ends the questions.")))
                checkup.ask(lambda question: print(question, flush=True))
        findings = [*checkup.findings(), *checkup.keyboards(), *map(of_settings, notices)]
        findings += map(
            of_file, [*troubles(paths, settings_path(paths, config)), *map(str, spoken.faults)]
        )
        names = {"speakers": speakers(), "microphones": microphones(), "cameras": [*cameras()]}
    can_play = not any(finding.is_essential for finding in findings)
    checks = {"can_play": can_play, "checks": [*map(_as_json, findings)], **names}
    if as_json:
        print(json.dumps(checks))
    else:
        show(_lines(findings, names, spoken.words))
    if report:
        print("Measuring this machine's speed for the report.", file=sys.stderr, flush=True)
        reporting.save(report, paths, settings, checks)
        print(f"The report is in {printable(str(report))}.", file=sys.stderr)
    sys.exit(0 if can_play else 1)


def _check_speech_model(models: Path) -> DeviceStatus:
    """Loads the model, which takes seconds."""
    from referee.hearing.vosk import speech_model

    return speech_model.check(models)


def _nearest_channels(path: Path, channels: int) -> dict[int, int]:
    """For each seat, the channel that heard it first, if the roll call had this many."""
    from referee.hearing.voices import seats

    roll_call = seats.stored(path).look()
    if roll_call is None or roll_call.channels != channels:
        return {}
    return {
        number: min(zip(seat.signature.delays_us, roll_call.used, strict=True))[1]
        for number, seat in roll_call.seats.items()
    }


def _as_json(finding: Finding) -> dict[str, object]:
    return {
        "name": str(finding.label).lower(),
        "passed": finding.passed,
        "found": in_words(finding.found),
        "fix": in_words(finding.fix),
        "bounce_ms": finding.bounce_ms,
    }


def _lines(
    findings: list[Finding], names: dict[str, list[str]], words: Callable[[Text], str]
) -> Iterator[str]:
    first = max(len(words(verdict)) for verdict in VERDICTS.values())
    second = max(len(words(finding.label)) for finding in findings)
    for finding in findings:
        verdict, label, detail = map(
            words, (VERDICTS[finding.passed], finding.label, finding.detail)
        )
        yield f"{verdict:{first}}  {label:{second}}  {detail[:1].upper()}{detail[1:]}"
    for kind, choices in names.items():
        if choices:
            yield words(_TO_CHOOSE_FROM[kind](names=", ".join(map(json.dumps, choices))))
