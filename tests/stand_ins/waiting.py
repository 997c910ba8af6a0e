"""Waiting for a condition, not for a duration."""

import contextlib
import os
import signal
import time


def wait_until(condition, timeout=15.0, what=""):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what or condition}"
        time.sleep(0.005)
    return value


@contextlib.contextmanager
def paused(child):
    """Whatever is sent to this process meanwhile reaches it at once, however slow the test is."""
    child.send_signal(signal.SIGSTOP)
    try:
        os.waitid(os.P_PID, child.pid, os.WSTOPPED)
        yield
    finally:
        child.send_signal(signal.SIGCONT)
