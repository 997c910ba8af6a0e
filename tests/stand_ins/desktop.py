"""A real X server with no monitor, and a hand for its keyboard and mouse."""

import os
import subprocess


class VirtualDesktop:
    """Start the box with `{**os.environ, **desktop.env}`."""

    def __enter__(self):
        self._server = subprocess.Popen(
            [
                "Xvfb",
                "-nolisten",
                "tcp",
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1024x768x24",
                "-noreset",
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        number = self._server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        self.env = {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        return self

    def __exit__(self, *_):
        self._server.terminate()
        self._server.communicate()

    def xdotool(self, *arguments):
        return self._run("xdotool", *map(str, arguments))

    def window(self):
        """Waits for the box's window and gives it the keyboard, as a window manager would."""
        window = self.xdotool("search", "--sync", "--onlyvisible", "--class", ".").split()[0]
        self.xdotool("windowfocus", "--sync", window)
        return window

    def set_layout(self, layout):
        self._run("setxkbmap", layout)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def click(self, x, y):
        self.xdotool("mousemove", "--window", self.window(), x, y, "click", 1)

    def _run(self, *command):
        environment = {**os.environ, **self.env}
        return subprocess.check_output(command, env=environment, text=True, timeout=20)
