"""Naming a profile, and forgetting its voice."""

from functools import partial

from msgspec.structs import replace

from referee.app.box import Box
from referee.records.profiles import LONGEST_NAME
from referee.rules.players import guest_voice
from referee.rules.seats import SEATS
from referee.ui import lines
from referee.ui.menu import Choice, MenuScene
from referee.ui.profiles import spoken_label
from referee.ui.scene import Scene
from referee.ui.scenes.name_entry import NameEntry


def players_choice(box: Box, back: Scene) -> Choice:
    def choices() -> list[Choice]:
        profiles = [
            Choice(profile.portrait, spoken_label(profile), partial(choose, profile.id))
            for profile in box.family.profiles.values()
        ]
        return profiles + [Choice("forget", lines.FORGET_GUESTS, forget_guests)] * bool(guests())

    def guests() -> list[str]:
        return list(filter(box.ears.taught, map(guest_voice, SEATS)))

    def forget_guests() -> None:
        for voice in guests():
            box.ears.forget(voice)
        box.go(back)
        box.voice.say(lines.GUESTS_FORGOTTEN)

    def choose(profile_id: str) -> None:
        box.go(_profile_menu(box, profile_id, menu))

    def show() -> None:
        if choices():
            box.go(menu)
        else:
            box.voice.say(lines.NO_PROFILES)

    menu = MenuScene(box, lines.PLAYERS, choices, back)
    return Choice("name", lines.PLAYERS, show)


def _profile_menu(box: Box, profile_id: str, back: Scene) -> MenuScene:
    profiles = box.family.profiles

    def spell() -> None:
        profile = profiles[profile_id]
        box.go(NameEntry(box, profile.portrait, profile.name, LONGEST_NAME, rename, back))

    def rename(name: str) -> None:
        box.family.keep(replace(profiles[profile_id], name=name.title()))

    def forget() -> None:
        box.ears.forget(profile_id)
        box.go(back)
        box.voice.say(lines.VOICE_FORGOTTEN)

    def choices() -> list[Choice]:
        voice = [Choice("forget", lines.FORGET_VOICE, forget)] * box.ears.taught(profile_id)
        return [Choice("name", lines.NAME, spell, profiles[profile_id].name), *voice]

    return MenuScene(box, profiles[profile_id].label, choices, back)
