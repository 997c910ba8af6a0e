"""The `referee` command. Each subcommand has a file, and imports its heavy parts only when run."""

import importlib
import io
import os
import signal
import sys

import click

from referee.cli import logs
from referee.errors import Refused
from referee.text import printable

COMMANDS = ("play", "judge", "demo", "history", "listen", "teach", "models", "doctor")


def _app(names: tuple[str, ...]) -> click.Group:
    return click.Group(
        commands={name: importlib.import_module(f"referee.cli.{name}").command for name in names},
        help="A referee for Crazy Farm and Feed The Chickens. With no command, it plays."
        " With --verbose, any command logs to standard error.",
    )


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # its greeting would spoil --json
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # more would only spin beside the game
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not suit the terminal
    words = sys.argv[1:] if arguments is None else arguments
    logs.configure(verbose="--verbose" in words)
    words = [word for word in words if word != "--verbose"]
    if not words or (words[0].startswith("-") and words[0] != "--help"):
        words = ["play", *words]
    app = _app((words[0],) if words[0] in COMMANDS else COMMANDS)
    try:
        sys.exit(app.main(words, "referee", standalone_mode=False) or 0)
    except click.Abort:
        sys.exit(128 + signal.SIGINT)
    except click.ClickException as mistake:
        mistake.show()
        sys.exit(mistake.exit_code)
    except Refused as refusal:
        print("referee:", printable(str(refusal)), file=sys.stderr)
        sys.exit(2)
