"""A slow processor, made by stopping a program for part of every tenth of a second."""

import contextlib
import os
import signal
import threading
import time

import psutil

PERIOD_S = 0.1  # as a CPU quota has


@contextlib.contextmanager
def throttled(processes, share):
    """Lets these processes run for only this share of the time, and on one core."""
    stop = threading.Event()
    for process in processes:
        for thread in process.threads():
            with contextlib.suppress(ProcessLookupError):
                os.sched_setaffinity(thread.id, {max(os.sched_getaffinity(0))})

    def throttle():
        while not stop.is_set():
            for sign, part in ((signal.SIGSTOP, 1 - share), (signal.SIGCONT, share)):
                for process in processes:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        process.send_signal(sign)
                time.sleep(part * PERIOD_S)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
