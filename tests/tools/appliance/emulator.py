"""An emulated PC with a display and no network, driven through QEMU's monitor and guest agent."""

import base64
import json
import socket
import subprocess
import time
from pathlib import Path

PATIENCE_S = 1200  # Emulation on a busy computer is very slow.


def wait_for(what, condition, every_s=3.0):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(every_s)
    return result


def converse(address, *commands, timeout=PATIENCE_S):
    """Sends commands to the monitor or the agent, and returns the answer to the last."""
    with socket.socket(socket.AF_UNIX) as line:
        line.settimeout(timeout)
        line.connect(str(address))
        replies = map(json.loads, line.makefile())
        for name, arguments in commands:
            number = time.monotonic_ns()
            request = {"execute": name, "arguments": arguments, "id": number}
            line.sendall(json.dumps(request).encode() + b"\n")
            reply = next(reply for reply in replies if reply.get("id") == number)
            assert "return" in reply, reply
        return reply["return"]


class Machine:
    def __init__(self, root: Path, seen: Path):
        self.root, self.seen = root, seen
        self.monitor, self.agent = seen / "monitor.socket", seen / "agent.socket"

    def plug_in(self):
        options = {
            "-accel": "tcg",
            # An instruction takes 2 ns on its clock, so a busy host cannot trip the watchdog.
            "-icount": "shift=1",
            "-cpu": "Nehalem",
            "-m": "1024",
            "-nic": "none",
            "-display": "none",
            "-vga": "none",
            "-kernel": self.root / "vmlinuz",
            "-initrd": self.root / "initrd.img",
            "-append": "root=/dev/vda console=ttyS0 fsck.repair=yes mitigations=off",
            "-drive": f"file={self.root}.img,format=raw,if=virtio",
            "-serial": f"file:{self.seen}/console.log",
            "-qmp": f"unix:{self.monitor},server,nowait",
            "-chardev": f"socket,id=agent,path={self.agent},server=on,wait=off",
        }
        devices = [
            "VGA,xres=800,yres=480",
            "virtio-serial",
            "virtserialport,chardev=agent,name=org.qemu.guest_agent.0",
        ]
        command = ["qemu-system-x86_64"]
        for option in [*options.items(), *(("-device", device) for device in devices)]:
            command += option
        self.process = subprocess.Popen(command)
        wait_for("the machine to boot", self._answers)

    def pull_the_plug(self):
        """Whatever the guest had not yet sent to its disk is lost."""
        self.process.kill()
        self.process.wait()

    def is_off(self):
        return self.process.poll() is not None

    def run(self, script):
        """Runs a shell script as root, and returns what it printed."""
        start = {"path": "/bin/bash", "arg": ["-ec", script], "capture-output": True}
        started = converse(self.agent, ("guest-exec", start))

        def ended():
            status = converse(self.agent, ("guest-exec-status", started))
            return status["exited"] and status

        status = wait_for(script, ended, every_s=0.3)
        out, err = (base64.b64decode(status.get(key, "")) for key in ("out-data", "err-data"))
        assert status.get("exitcode") == 0, f"{script}\n{out.decode()}{err.decode()}"
        return out.decode().strip()

    def screenshot(self, name, kind="png"):
        picture = self.seen / f"{name}.{kind}"
        dump = {"filename": str(picture), "format": kind}
        converse(self.monitor, ("qmp_capabilities", {}), ("screendump", dump))
        return picture

    def brightness(self):
        """From 0 to 1. The text console is nearly black."""
        pixels = self.screenshot("latest", "ppm").read_bytes()
        return sum(pixels) / len(pixels) / 255

    def _answers(self):
        assert not self.is_off(), "The emulator stopped"
        try:
            converse(self.agent, ("guest-ping", {}), timeout=5)
        except OSError:
            return False
        return True
