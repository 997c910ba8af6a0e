"""Collecting what a device posts, in this process or in one of its own."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from pathlib import Path

from referee.devices.status import DeviceStatus
from referee.messages import in_words
from tests.stand_ins.waiting import wait_until


class Inbox:
    def __init__(self):
        self.inputs = []

    def post(self, heard):
        self.inputs.append(heard)

    def all(self, kind):
        return [each for each in self.inputs if isinstance(each, kind)]

    def wait_for(self, kind, count=1):
        wait_until(lambda: len(self.all(kind)) >= count, what=f"{count} of {kind.__name__}")
        return self.all(kind)

    def status(self, device, working):
        """Waits until this is how the device stands, and returns the detail."""

        def latest():
            about_it = [each for each in self.all(DeviceStatus) if each.device == device]
            return about_it and about_it[-1].working == working and about_it[-1]

        return in_words(wait_until(latest, what=f"{device} working={working}").detail)


class Remote(Inbox):
    """Runs devices in another process, as stand-ins are chosen by the environment it starts with.

    `run` takes Python, in which `post` is defined, and returns its value if it is an expression.
    """

    def __init__(self, env, cwd=None):
        super().__init__()
        self._answers = queue.Queue()
        root = str(Path(__file__).parents[2])
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.devices.remote"],
            env={**os.environ, "PYGAME_HIDE_SUPPORT_PROMPT": "1", "PYTHONPATH": root, **env},
            cwd=cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        threading.Thread(target=self._collect, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def run(self, source):
        pickle.dump(source, self.process.stdin)
        self.process.stdin.flush()
        answer = self._answers.get(timeout=30)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def finish(self):
        """Lets the process end by itself, and returns its exit code."""
        self.process.stdin.close()
        return self.process.wait(timeout=20)

    def _collect(self):
        with self.process.stdout as pipe:
            while pipe.peek(1):
                is_input, value = pickle.load(pipe)
                (self.post if is_input else self._answers.put)(value)
