"""The bench's box with the real hearing service, in a room whose sound keeps the bench's time."""

from referee.settings.paths import Paths
from tests.app.bench import Bench
from tests.app.room import Room
from tests.stand_ins.waiting import wait_until


class Family(Bench):
    def __init__(self, folder, players=None, **setup):
        def service(post):
            self.room = Room(Paths.at(folder), post)
            return self.room.service

        super().__init__(folder, players, hearing=service, now=Room.begins(), **setup)

    def settle(self):
        """Until the service and the scene have nothing more to tell each other."""
        hearing = self.box.hearing
        wait_until(lambda: self.wait(0) or hearing.ready, 120, "hearing to be ready")

    def makes(self, sound):
        """Lets a recording play out in the room, and returns the moment that it began."""
        self.settle()
        self.room.now = self.now
        return self.room.play(sound, lambda: self.wait(self.room.now - self.now) or self.settle())

    def close(self):
        self.room.service.close()
        super().close()

    def unplug(self):
        self.close()
        return type(self)(self.paths.state)

    def _tick(self):
        """Hearing's thread obeys in no time by the bench's clock, however busy the machine is."""
        super()._tick()
        while not self.box.hearing.up_to_date:
            self.room.settle()
            super()._tick()
