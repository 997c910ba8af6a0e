"""The process in which the camera is read and the cards are seen, since either may hang or crash.

Run with a part of the camera's name. It takes tasks, and gives reports and the camera's status.
"""

import os
import queue
import time
from collections import deque

from referee.devices import child_pipes
from referee.devices.camera import cameras
from referee.devices.status import Device, DeviceError, DeviceStatus, FaultKind, StatusReporter
from referee.sight.messages import BareTable, Report, View
from referee.worker import start_thread

LOOKS_AGAIN_S = 1.0
SPOILT_FOR_S = 1.5  # a hand that passes under the lens is no fault
ALIVE_EVERY_S = 0.5
_NICENESS = 5  # a press or a shout comes first


def serve(wanted: str) -> None:
    import cv2

    from referee.devices.camera.capture import Shot, shots
    from referee.sight.looking import Looking

    def report(message: Report | BareTable | DeviceStatus | None) -> None:
        child_pipes.reports.put((message,))

    def capture() -> None:
        while True:
            try:
                name, path = cameras.find(wanted)
                for shot in shots(path):
                    looking.film(shot)
                    newest.append((name, shot))
                    child_pipes.orders.put(())
            except DeviceError as error:
                status.failed(error)
            time.sleep(LOOKS_AGAIN_S)

    os.nice(_NICENESS)
    cv2.setNumThreads(1)
    status, looking = StatusReporter(report, Device.CAMERA), Looking(report)
    newest: deque[tuple[str, Shot]] = deque(maxlen=1)  # a slow processor skips frames
    clear_at = time.monotonic()
    start_thread("capture", capture)
    while True:
        try:
            order = child_pipes.orders.get(timeout=ALIVE_EVERY_S)
        except queue.Empty:
            report(None)
            continue
        if order:
            looking.obey(*order)
        if order == (None,):
            os._exit(0)
        if newest and child_pipes.orders.empty():  # or orders would queue behind a slow reader
            name, shot = newest.pop()
            looking.feed(shot)
            if looking.view is View.CLEAR:
                clear_at = shot.at
                status.working(name)
            elif shot.at > clear_at + SPOILT_FOR_S:
                status.failed(looking.view.value, FaultKind.SPOILT)


if __name__ == "__main__":
    child_pipes.run(serve)
