"""The last step of joining: each player finds their own picture, or stays a guest."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from referee.hearing.messages import Rename
from referee.language.names import colour
from referee.messages import _
from referee.records.profiles import PORTRAITS, Profile
from referee.rules.players import Player, guest_voice
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.guests import forget_guests
from referee.ui.menu import BACK, Choice, MenuScene, following, touched_seat
from referee.ui.profiles import label_of
from referee.ui.scene import Context, Scene
from referee.ui.scenes.roster import Roster
from referee.ui.views import Face, Hint, Seats

_GUEST, _NEW_GUEST = "guest", "new guest"  # steps that are no profile's id


class WhoIsWho(Scene):
    """A voice that a guest taught stays with the seat, until someone says that they are new."""

    def __init__(self, context: Context, roster: Roster, done: Callable[[], None], back: Scene):
        super().__init__(context)
        self._roster, self._done, self._back = roster, done, back
        known = context.profiles.known
        used = {profile.portrait for profile in known.values()}
        unused = (Profile.new(portrait) for portrait in PORTRAITS if portrait not in used)
        self._profiles = known | {profile.id: profile for profile in unused}
        self._steps = {
            player.seat: player.profile if player.profile and player.profile in known else _GUEST
            for player in roster.people()
        }

    def enter(self) -> None:
        self.announcer.say(lines.PICK_YOUR_PICTURE)
        if any(step == _GUEST and self._has_a_voice(seat) for seat, step in self._steps.items()):
            self.announcer.then(lines.VOICES_REMEMBERED)

    def view(self) -> Seats:
        people = sorted(self._roster.people(), key=lambda player: player.seat)
        return Seats(lines.WHO_IS_WHO, "profile", tuple(map(self._face, people)))

    def hints(self) -> tuple[Hint, ...]:
        return Hint("buzzer", "profile", _("My picture")), Hint("barn", "play", _("Start")), BACK

    def buzz(self, seat: int, at: float) -> None:
        if seat not in self._steps:
            return
        guests = [_GUEST, _NEW_GUEST] if self._has_a_voice(seat) else [_GUEST]
        taken = {step for other, step in self._steps.items() if other != seat}
        taken |= {each.profile for each in self._roster.playing.values() if each.profile}
        steps = [*guests, *(key for key in self._profiles if key not in taken)]
        self._steps[seat] = following(steps, self._steps[seat])
        self.announcer.chime(f"seat {seat}")
        profile = self._profiles.get(self._steps[seat])
        self.announcer.say(self.context.profiles.said_of(profile) if profile else self._label(seat))

    def touch(self, key: str) -> None:
        self.buzz(touched_seat(key), self.context.now)

    def oops(self) -> None:
        self.context.go(self._back)

    def barn(self) -> None:
        for seat, step in self._steps.items():
            if profile := self._profiles.get(step):
                self.context.profiles.keep(profile)
            self._roster.take_profile(seat, profile)
            if step == _NEW_GUEST:
                forget_guests(self.context, [seat])
        self._offer_voices(sorted(self._steps))

    def _offer_voices(self, seats: list[int]) -> None:
        """A guest who has just picked a picture may take their voice with them."""
        context = self.context
        for place, seat in enumerate(seats, 1):
            profile = self._profiles.get(self._steps[seat])
            if (
                profile
                and self._has_a_voice(seat)
                and not context.hearing.status.taught_by(profile.id)
            ):
                go_on = partial(self._offer_voices, seats[place:])
                yes = Choice("yes", lines.KEEP_MY_VOICE, partial(self._keep, seat, profile, go_on))
                choices = [Choice("no", lines.NOT_MY_VOICE, go_on), yes]
                question = lines.YOUR_VOICE(colour=colour(seat))
                context.go(MenuScene(context, question, choices.copy, self))
                self.announcer.say(question, lines.NOT_MY_VOICE)
                return
        self._done()

    def _keep(self, seat: int, profile: Profile, go_on: Callable[[], None]) -> None:
        self.context.hearing.send(Rename(guest_voice(seat), profile.id))
        go_on()

    def _has_a_voice(self, seat: int) -> bool:
        return bool(self.context.hearing.status.taught_by(guest_voice(seat)))

    def _label(self, seat: int) -> Speech:
        if profile := self._profiles.get(self._steps[seat]):
            return label_of(profile)
        if self._steps[seat] == _NEW_GUEST:
            return lines.NEW_GUEST
        if not (player := self._roster.players[seat]).guest and not player.profile:
            return player.name  # from the command line
        return lines.SAME_GUEST if self._has_a_voice(seat) else lines.GUEST

    def _face(self, player: Player) -> Face:
        seat, face = player.seat, self.context.profiles.face(player, key=f"seat {player.seat}")
        profile = self._profiles.get(self._steps[seat])
        picture = profile.portrait if profile else "guest"
        if not profile and self._has_a_voice(seat):
            picture = "forget" if self._steps[seat] == _NEW_GUEST else "teach"
        is_new = profile and profile.id not in self.context.profiles.known
        note = _("New") if is_new else ""
        return replace(
            face, picture=picture, badge=face.picture, label=self._label(seat), note=note
        )
