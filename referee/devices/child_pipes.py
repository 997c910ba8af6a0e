"""A supervised program's end of its pipes to the box. Messages each way are pickled tuples.

If the program raises, its last message is the traceback, as a string.
"""

import contextlib
import os
import pickle
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

Message = tuple[Any, ...]

orders: queue.SimpleQueue[Message] = queue.SimpleQueue()
reports: queue.SimpleQueue[Message | str] = queue.SimpleQueue()


def run(serve: Callable[..., None]) -> None:
    """Calls `serve` with the program's arguments. It ends with the box, even if that is stuck."""
    threading.excepthook = _report_the_crash
    threading.Thread(target=_take_orders).start()
    threading.Thread(target=serve, args=sys.argv[1:]).start()
    try:
        _send_reports()
    finally:
        os._exit(1)


def _report_the_crash(failure: threading.ExceptHookArgs) -> None:
    reports.put("".join(traceback.format_exception(failure.exc_value)))


def _take_orders() -> None:
    with contextlib.suppress(EOFError):
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    os._exit(1)  # the box has gone


def _send_reports() -> None:
    while True:
        pickle.dump(report := reports.get(), sys.stdout.buffer)
        sys.stdout.buffer.flush()
        if isinstance(report, str):
            return
