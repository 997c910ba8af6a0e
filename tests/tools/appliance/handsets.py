"""Runs inside the emulated machine as a set of Sony Buzz! handsets, for the kernel's real driver.

Each line written to /run/handsets is one report, naming the buttons that are down ("red1 red2"),
or a pause in seconds. Each change of the lamps is printed.
"""

import os
import struct
import threading
import time

# From the kernel's uhid.h.
CREATE, INPUT, SET_REPORT, SET_REPORT_REPLY = 11, 12, 13, 14
LONGEST_EVENT = 4380
USB, SONY, BUZZ = 3, 0x054C, 0x0002

COLOURS = ("red", "yellow", "green", "orange", "blue")
BUTTONS = [f"{colour}{handset}" for handset in (1, 2, 3, 4) for colour in COLOURS]
DESCRIPTOR = bytes.fromhex(
    "0501 0904 a101"  # A joystick,
    "a102 1500 2501 7501 9514 0509 1901 2914 8102 9504 8101 c0"  # with 20 buttons in three bytes,
    "a102 0600ff 0902 26ff00 7508 9507 9102 c0"  # and seven bytes out for the lamps.
    "c0"
)
HEADER = struct.Struct("IIxxH")  # Of a SET_REPORT event: its kind, its number, and its length.


def print_lamps(device):
    while event := os.read(device, LONGEST_EVENT):
        kind, request, length = HEADER.unpack_from(event)
        if kind == SET_REPORT:
            lamps = event[: HEADER.size + length][-6:-2]
            print("lit:", *(number for number, on in enumerate(lamps, 1) if on), flush=True)
            os.write(device, struct.pack("IIH", SET_REPORT_REPLY, request, 0))


def main():
    device = os.open("/dev/uhid", os.O_RDWR)
    identity = (b"Buzz handsets", b"usb-1", b"", len(DESCRIPTOR), USB, SONY, BUZZ, 0, 0)
    os.write(device, struct.pack("<I128s64s64sHHIIII", CREATE, *identity) + DESCRIPTOR)
    threading.Thread(target=print_lamps, args=[device], daemon=True).start()
    with os.fdopen(os.open("/run/handsets", os.O_RDWR)) as lines:
        for line in lines:
            if line[0].isdigit():
                time.sleep(float(line))
            else:
                down = sum(1 << BUTTONS.index(button) for button in line.split())
                os.write(device, struct.pack("<IH", INPUT, 3) + down.to_bytes(3, "little"))


if __name__ == "__main__":
    main()
