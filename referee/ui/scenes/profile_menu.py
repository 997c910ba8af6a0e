"""Naming a profile, and forgetting its voice."""

from functools import partial

from msgspec.structs import replace

from referee.listening.messages import Forget
from referee.records.profiles import LONGEST_NAME
from referee.rules.players import guest_voice
from referee.rules.seats import SEATS
from referee.ui import lines
from referee.ui.menu import Choice, MenuScene
from referee.ui.profiles import label_of
from referee.ui.scene import Context, Scene
from referee.ui.scenes.name_entry import NameEntry


def players_choice(context: Context, back: Scene) -> Choice:
    def choices() -> list[Choice]:
        profiles = [
            Choice(profile.portrait, label_of(profile), partial(choose, profile.id))
            for profile in context.profiles.known.values()
        ]
        if guests():
            profiles.append(Choice("forget", lines.FORGET_GUESTS, forget_guests))
        return profiles

    def guests() -> list[str]:
        return list(filter(context.listening.status.taught_by, map(guest_voice, SEATS)))

    def forget_guests() -> None:
        for voice in guests():
            context.listening.send(Forget(voice))
        context.go(back)
        context.announcer.say(lines.GUESTS_FORGOTTEN)

    def choose(profile_id: str) -> None:
        context.go(_profile_menu(context, profile_id, menu))

    def show() -> None:
        if choices():
            context.go(menu)
        else:
            context.announcer.say(lines.NO_PROFILES)

    menu = MenuScene(context, lines.PLAYERS, choices, back)
    return Choice("name", lines.PLAYERS, show)


def _profile_menu(context: Context, profile_id: str, back: Scene) -> MenuScene:
    profiles = context.profiles.known

    def spell() -> None:
        profile = profiles[profile_id]
        context.go(NameEntry(context, profile.portrait, profile.name, LONGEST_NAME, rename, back))

    def rename(name: str) -> None:
        context.profiles.keep(replace(profiles[profile_id], name=name.title()))

    def voices() -> list[str]:
        own = profile_id, profiles[profile_id].label  # `referee teach` knows only names
        return list(filter(context.listening.status.taught_by, own))

    def forget() -> None:
        for voice in voices():
            context.listening.send(Forget(voice))
        context.go(back)
        context.announcer.say(lines.VOICE_FORGOTTEN)

    def choices() -> list[Choice]:
        choices = [Choice("name", lines.NAME, spell, profiles[profile_id].name)]
        if voices():
            choices.append(Choice("forget", lines.FORGET_VOICE, forget))
        return choices

    return MenuScene(context, label_of(profiles[profile_id]), choices, back)
