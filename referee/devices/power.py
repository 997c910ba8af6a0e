"""Switching the box off.

The service has no right to. It leaves a file in its runtime folder, which a root unit watches.
"""

import os
from pathlib import Path

from referee.devices.status import cause_of
from referee.messages import Text, _


def can_shut_down() -> bool:
    return _request_file() is not None


def shut_down() -> Text:
    """Asks for the power to go off. Returns why it could not, or ""."""
    request = _request_file()
    if request is None:
        return _("only the installed box can switch itself off")
    try:
        request.touch()
    except OSError as error:
        return f"{request}: {cause_of(error)}"
    return ""


def _request_file() -> Path | None:
    folder = Path(os.environ.get("RUNTIME_DIRECTORY", ""))
    return folder / "poweroff" if folder.name == "referee" else None
