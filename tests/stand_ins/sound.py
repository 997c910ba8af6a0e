"""A virtual microphone and speaker: a private PulseAudio server, reached through real PortAudio."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from pathlib import Path

import numpy as np

from tests.stand_ins.waiting import wait_until

RATE = 16000
FORMAT = [f"--rate={RATE}", "--channels=1", "--format=s16le"]


class VirtualSound:
    """Start the box with `{**os.environ, **sound.env}`. `running=False` waits for `restart`."""

    def __init__(self, running=True):
        self._running = running
        self._server = None
        self._clients = []

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="sound-"))  # a socket's path must be short
        alsa = self._folder / "alsa.conf"
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        client = self._folder / "client.conf"
        client.write_text("autospawn = no\n")
        self.env = {
            "ALSA_CONFIG_PATH": str(alsa),
            "PULSE_CLIENTCONFIG": str(client),
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "PULSE_SERVER": f"unix:{self._folder}/socket",
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "microphone.monitor",
        }
        if self._running:
            self.restart()
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self._folder, ignore_errors=True)

    def say(self, wav_path, wait=True, into="microphone"):
        """Plays a file into the microphone. Several can overlap if they do not wait."""
        options = [] if into == "microphone" else ["--no-remap"]
        player = self._client("paplay", "-d", into, "--latency-msec=60", *options, str(wav_path))
        if wait:
            assert player.wait(timeout=120) == 0
        return player

    def record(self, sink="speaker"):
        """Starts recording the speaker."""
        command = ["parec", "-d", f"{sink}.monitor", "--latency-msec=20", *FORMAT]
        return Recording(self._client(*command, stdout=subprocess.PIPE))

    def add_sink(self, name, channel_map="mono"):
        options = f"sink_name={name} rate={RATE} channel_map={channel_map} norewinds=1"
        self.load("module-null-sink", options, f"channels={channel_map.count(',') + 1}")

    def load(self, module, *options):
        client = self._client("pactl", "load-module", module, *options, stdout=subprocess.DEVNULL)
        assert client.wait() == 0

    def freeze(self):
        """The server stops answering, and tells nobody."""
        self._server.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.send_signal(signal.SIGCONT)

    def kill(self):
        for process in filter(None, [self._server, *self._clients]):
            process.kill()
            process.wait()
        self._server, self._clients = None, []

    def restart(self):
        self.kill()
        socket = self._folder / "socket"
        socket.unlink(missing_ok=True)
        sink = f"module-null-sink rate={RATE} channels=1 format=s16le norewinds=1"
        modules = [
            f"{sink} sink_name=microphone",
            f"{sink} sink_name=speaker",
            f"module-native-protocol-unix socket={socket} auth-anonymous=1",
        ]
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        private = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(self._folder))
        self._server = subprocess.Popen(
            ["pulseaudio", *options, "--disable-shm=yes", *(f"--load={each}" for each in modules)],
            env={**os.environ, **self.env, **private},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_until(
            lambda: self._client("pactl", "info", stdout=subprocess.DEVNULL).wait() == 0,
            what="the sound server",
        )

    def _client(self, *command, stdout=None):
        environment = {**os.environ, **self.env}
        client = subprocess.Popen(
            command, env=environment, stdout=stdout, stderr=subprocess.DEVNULL
        )
        self._clients.append(client)
        return client


class Recording:
    """What has come out of the speaker so far, at `rate`. It may be used in a `with`."""

    rate = RATE

    def __init__(self, recorder):
        self._recorder = recorder
        self._bytes = bytearray()
        threading.Thread(target=self._collect, daemon=True).start()
        wait_until(lambda: self._bytes, what="the recording to start")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def samples(self):
        data = bytes(self._bytes)
        return np.frombuffer(data, "<i2", len(data) // 2).astype(np.float32) / 32768

    @property
    def seconds(self):
        return len(self._bytes) / 2 / RATE

    def loud_seconds(self, since=0):
        """How much was audible, from sample `since` on, in steps of 10 ms."""
        samples, step = self.samples[since:], RATE // 100
        steps = samples[: len(samples) // step * step].reshape(-1, step)
        return np.count_nonzero(np.abs(steps).max(axis=1) > 0.005) / 100

    def stop(self):
        self._recorder.kill()
        return self.samples

    def _collect(self):
        with contextlib.closing(self._recorder.stdout) as pipe:
            while chunk := pipe.read1():
                self._bytes += chunk
