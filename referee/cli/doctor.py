"""`referee doctor`: checks each part of the box, and says how to fix what is wrong."""

import contextlib
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli.options import Config, StateDir, settings_path
from referee.cli.printing import show
from referee.settings.paths import Paths

if TYPE_CHECKING:
    from referee.diagnostics.findings import Finding

VERDICTS = {True: "ok", False: "FAILED", None: "untested"}


def command(
    state_dir: StateDir = None,
    config: Config = None,
    as_json: Annotated[bool, typer.Option("--json", help="Ask nothing, and print JSON.")] = False,
) -> None:
    """Check each part, and say how to fix what is wrong.

    At a terminal it asks you to press each button. It exits with 1 if the buzzers or the storage
    would spoil a game; the box plays without any other part.
    """
    from referee.devices.audio.microphone import microphones
    from referee.devices.audio.speaker import speakers
    from referee.diagnostics.command import Visit
    from referee.diagnostics.findings import of_settings
    from referee.settings import file as settings_file

    paths = Paths.at(state_dir)
    settings, notices = settings_file.read(settings_path(paths, config))
    at_a_terminal = sys.stdin is not None and sys.stdin.isatty()
    with Visit(paths, settings, at_a_terminal) as visit:
        if at_a_terminal and visit.has_buzzers and not as_json:
            with contextlib.suppress(KeyboardInterrupt):
                print("Ctrl-C ends the questions.")
                visit.ask(lambda question: print(question, flush=True))
        findings = [*visit.findings(), *map(of_settings, notices)]
        names = {"speakers": speakers(), "microphones": microphones()}
    can_play = not any(finding.is_essential for finding in findings)
    if as_json:
        print(json.dumps({"can_play": can_play, "checks": [*map(_as_json, findings)], **names}))
    else:
        show(_lines(findings, names))
    raise typer.Exit(0 if can_play else 1)


def _as_json(finding: "Finding") -> dict[str, object]:
    fields = ("passed", "found", "fix", "bounce_ms")
    return {"name": finding.label.lower(), **{field: getattr(finding, field) for field in fields}}


def _lines(findings: "list[Finding]", names: dict[str, list[str]]) -> Iterator[str]:
    width = max(len(finding.label) for finding in findings)
    for finding in findings:
        yield f"{VERDICTS[finding.passed]:8}  {finding.label:{width}}  {finding.detail}"
    for kind, choices in names.items():
        if choices:
            yield f"{kind.capitalize()} to choose from: {', '.join(map(json.dumps, choices))}"
