"""The `referee` command. Each subcommand has a file, and imports its heavy parts only when run."""

import atexit
import contextlib
import errno
import importlib
import io
import os
import signal
import sys

import click

from referee.cli import logs
from referee.cli.printing import warn
from referee.errors import Refused

COMMANDS = (
    *("play", "judge", "demo", "history", "listen", "teach", "models", "doctor"),
    *("learn-deck", "watch", "backup", "restore"),
)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _be_verbose(context: click.Context, option: click.Parameter, is_given: bool) -> None:
    if is_given:
        logs.configure(verbose=True)


_VERBOSE = click.Option(
    ["--verbose"],
    is_flag=True,
    expose_value=False,
    callback=_be_verbose,
    help="Log to standard error.",
)


class _Commands(click.Group):
    """Only the command that is run is imported. Options with no command are those of `play`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"referee.cli.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        for each in (command, *getattr(command, "commands", {}).values()):
            if _VERBOSE not in each.params:
                each.params.append(_VERBOSE)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, ["play", *args] if args[0].startswith("-") else args)


@click.group(
    cls=_Commands,
    params=[_VERBOSE],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "ignore_unknown_options": True},
)
@click.version_option(package_name="crazy-farm-referee", message="%(prog)s %(version)s")
@click.pass_context
def _referee(context: click.Context) -> None:
    """A referee for Crazy Farm and Feed The Chickens. With no command, it plays."""
    if not context.invoked_subcommand:
        context.invoke(importlib.import_module("referee.cli.play").command)


def main() -> None:
    def leave() -> None:
        """Python would stop the other threads, and that aborts one that is in C++, as in soxr."""
        with contextlib.suppress(OSError):  # `run` has reported it
            _flush()
        os._exit(code)

    code = 1
    atexit.register(leave)  # before the libraries register theirs, and so it is called after them
    try:
        run(sys.argv[1:])
    except SystemExit as ending:
        code = ending.code if isinstance(ending.code, int) else int(bool(ending.code))
        raise


def run(arguments: list[str]) -> None:
    """Ends by raising SystemExit."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # its greeting would spoil --json
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # more would only spin beside the game
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not suit the terminal
    logs.configure(verbose=False)
    try:
        try:
            sys.exit(_referee.main(arguments, "referee", standalone_mode=False) or 0)
        finally:
            _flush()
    except click.Abort:
        sys.exit(128 + signal.SIGINT)
    except click.ClickException as mistake:
        warn(mistake.format_message())
    except Refused as refusal:
        warn(str(refusal))
    except BrokenPipeError:  # as after `| head`
        sys.exit(1)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        warn(f"{error.filename or 'the output'}: cannot be written: {error.strerror}")
    sys.exit(2)


def _flush() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
