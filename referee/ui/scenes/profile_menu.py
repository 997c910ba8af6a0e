"""Naming a player, forgetting their voice, and deleting them."""

from functools import partial

from msgspec.structs import replace

from referee.hearing.messages import Forget, Rename
from referee.records.profiles import LONGEST_NAME, PORTRAITS, Profile
from referee.rules.players import guest_voice
from referee.rules.seats import SEATS
from referee.text import folded
from referee.ui import lines
from referee.ui.menu import Choice, MenuScene, following, yes_or_no
from referee.ui.profiles import label_of
from referee.ui.scene import Context, Scene
from referee.ui.scenes.name_entry import NameEntry, capitalised


def players_choice(context: Context, back: Scene) -> Choice:
    def choices() -> list[Choice]:
        profiles = [
            Choice(
                profile.portrait,
                label_of(profile),
                partial(choose, profile.id),
                speech=[context.profiles.said_of(profile)],
            )
            for profile in context.profiles.known.values()
        ]
        if unused():
            profiles.append(Choice("plus", lines.NEW_PLAYER, add))
        if guests():
            profiles.append(Choice("forget", lines.FORGET_GUESTS, forget_guests))
        for voice in others():
            name = capitalised(voice)
            ask = partial(ask_first, voice, name)
            profiles.append(Choice("forget", name, ask, lines.FORGET_VOICE))
        return profiles

    def others() -> list[str]:
        """Voices of nobody who has a profile: taught by name, or left by an old one."""
        owned = [name for each in context.profiles.known.values() for name in (each.id, each.label)]
        return sorted(context.hearing.status.taught.keys() - {*map(folded, owned), *guests()})

    def ask_first(voice: str, name: str) -> None:
        def forget() -> None:
            context.hearing.send(Forget(voice))
            context.go(back)
            context.announcer.say(lines.VOICE_FORGOTTEN)

        yes = Choice("forget", lines.FORGET_VOICE, forget)
        no = Choice("teach", lines.KEEP_VOICE, partial(context.go, menu))
        context.go(yes_or_no(context, name, [name], yes, no, menu))

    def guests() -> list[str]:
        return _stored(context, *map(guest_voice, SEATS))

    def forget_guests() -> None:
        for voice in guests():
            context.hearing.send(Forget(voice))
        context.go(back)
        context.announcer.say(lines.GUESTS_FORGOTTEN)

    def choose(profile_id: str) -> None:
        context.go(_profile_menu(context, profile_id, menu))

    def unused() -> list[str]:
        used = {profile.portrait for profile in context.profiles.known.values()}
        return [portrait for portrait in PORTRAITS if portrait not in used]

    def add() -> None:
        profile = Profile.new(unused()[0])

        def keep(name: str) -> None:
            context.profiles.keep(replace(profile, name=capitalised(name)))

        context.go(NameEntry(context, profile.portrait, "", LONGEST_NAME, keep, menu))

    menu = MenuScene(context, lines.PLAYERS, choices, back)
    return Choice("name", lines.PLAYERS, menu.open)


def _profile_menu(context: Context, profile_id: str, back: Scene) -> MenuScene:
    profiles = context.profiles.known

    def spell() -> None:
        profile = profiles[profile_id]
        context.go(NameEntry(context, profile.portrait, profile.name, LONGEST_NAME, rename, back))

    def rename(name: str) -> None:
        _change(context, replace(profiles[profile_id], name=capitalised(name)))

    def next_picture() -> None:
        own = profiles[profile_id]
        used = {other.portrait for other in profiles.values()} - {own.portrait}
        free = [portrait for portrait in PORTRAITS if portrait not in used]
        _change(context, replace(own, portrait=following(free, own.portrait)))

    def voices() -> list[str]:
        # `referee teach` knows only names.
        return _stored(context, profile_id, profiles[profile_id].label)

    def forget() -> None:
        for voice in voices():
            context.hearing.send(Forget(voice))
        context.go(back)
        context.announcer.say(lines.VOICE_FORGOTTEN)

    def choices() -> list[Choice]:
        name, portrait = profiles[profile_id].name, profiles[profile_id].portrait
        picture = Choice(portrait, lines.PICTURE, next_picture, lines.PORTRAITS[portrait])
        choices = [Choice("name", lines.NAME, spell, name), picture]
        if voices():
            choices.append(Choice("forget", lines.FORGET_VOICE, forget))
        return [*choices, Choice("no", lines.DELETE_PLAYER, ask_first)]

    def ask_first() -> None:
        title, what = label_of(profiles[profile_id]), (lines.GOES_WITH_THEM, lines.GAMES_STAY)
        yes = Choice("forget", lines.YES_DELETE, delete)
        no = Choice(profiles[profile_id].portrait, lines.KEEP_PLAYER, partial(context.go, menu))
        context.go(yes_or_no(context, title, what, yes, no, menu, line=what))

    def delete() -> None:
        profile = profiles[profile_id]
        context.profiles.delete(profile)
        context.table.forget(profile.id)
        context.hearing.send(Forget(profile.id))
        if not _is_called(context, profile.label):
            context.hearing.send(Forget(profile.label))
        context.go(back)
        context.announcer.say(lines.PLAYER_DELETED)

    menu = MenuScene(context, label_of(profiles[profile_id]), choices, back)
    return menu


def _stored(context: Context, *voices: str) -> list[str]:
    return [voice for voice in voices if folded(voice) in context.hearing.status.taught]


def _change(context: Context, profile: Profile) -> None:
    """A voice that was taught under the old name goes with its player."""
    old, taught_by = context.profiles.known[profile.id].label, context.hearing.status.taught_by
    context.profiles.keep(profile)
    if _is_called(context, old):
        return
    if taught_by(old) and not taught_by(profile.id):
        context.hearing.send(Rename(old, profile.id))
    elif not taught_by(profile.label):
        context.hearing.send(Rename(old, profile.label))


def _is_called(context: Context, name: str) -> bool:
    return any(folded(each.label) == folded(name) for each in context.profiles.known.values())
