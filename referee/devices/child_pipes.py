"""A supervised program's end of its pipes to the box. Messages each way are pickled tuples."""

import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from typing import Any

Message = tuple[Any, ...]

orders: queue.SimpleQueue[Message] = queue.SimpleQueue()
reports: queue.SimpleQueue[Message] = queue.SimpleQueue()


def run(serve: Callable[..., None]) -> None:
    """Calls `serve` with the program's arguments. It ends with the box, even if that is stuck."""
    threading.excepthook = lambda _failure: os._exit(1)  # as when the box has gone
    threading.Thread(target=_take_orders).start()
    threading.Thread(target=_send_reports).start()
    threading.Thread(target=serve, args=sys.argv[1:]).start()
    threading.Event().wait()  # or the interpreter would begin to shut down


def _take_orders() -> None:
    while True:
        orders.put(pickle.load(sys.stdin.buffer))


def _send_reports() -> None:
    while True:
        pickle.dump(reports.get(), sys.stdout.buffer)
        sys.stdout.buffer.flush()
