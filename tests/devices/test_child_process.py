"""What the box can tell of a library that failed in a process of its own."""

import contextlib
import os
import signal

import pytest

from referee.devices.child_process import ChildEnded, ChildProcess

PROGRAM = """
import os, resource, signal
from referee.devices.child_pipes import orders, reports, run
from referee.worker import start_thread

def read_a_frame():
    raise ValueError("the frame has no pixels")

def serve():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    reports.put(("ready",))
    while True:
        eval(*orders.get())

run(serve)
"""


@pytest.fixture
def program(tmp_path):
    path = tmp_path / "sight" / "child.py"
    path.parent.mkdir()
    path.write_text(PROGRAM)
    return str(path)


@pytest.mark.parametrize(
    ("mishap", "logged"),
    [
        ("read_a_frame()", ["in read_a_frame", "ValueError: the frame has no pixels"]),
        ("start_thread('capture', read_a_frame)", ["ValueError: the frame has no pixels"]),
        ("os.kill(os.getpid(), signal.SIGSEGV)", ["Segmentation fault"]),
    ],
)
def test_a_crash_is_logged_with_its_cause(program, caplog, mishap, logged):
    with contextlib.closing(ChildProcess(program)) as child:
        assert child.reply(60) == ("ready",)
        child.send(mishap)
        with pytest.raises(ChildEnded):
            child.check(60)
    (message,) = caplog.messages
    assert message.startswith("sight.child crashed: ")
    assert [words for words in logged if words not in message] == []


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_process_that_is_ended_as_the_box_shuts_down_has_not_crashed(program, caplog, ending):
    with contextlib.closing(ChildProcess(program)) as child:
        assert child.reply(60) == ("ready",)
        os.kill(child.pid, ending)
        child.wait()
    assert caplog.messages == []
