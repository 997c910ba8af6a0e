"""`referee models voice`"""

from pathlib import Path

import click

from referee.cli import options
from referee.cli.options import family_language
from referee.cli.printing import show
from referee.errors import Refused
from referee.records import profiles
from referee.settings.paths import Paths
from referee.text import tidy

_LONGEST_NAME = 100


@click.command()
@options.language
@click.option("--from", "voice", metavar="NAME|FILE.onnx", help="Use this Piper voice instead.")
@click.option(
    "--name", "names", metavar="NAME", multiple=True, help="A player who has no profile. Repeat it."
)
@options.state_dir
def command(
    language: str | None, voice: str | None, names: tuple[str, ...], state_dir: Path | None
) -> None:
    """Give the box a natural voice: fetch one of Piper's, and make every clip with it.

    Run it again after adding a player. It makes only what is missing.
    """
    from referee.cli.progress import progress
    from referee.language import make_clips, piper_voice

    paths = Paths.at(state_dir)
    spoken = family_language(language, paths)
    usual = spoken.about.piper
    known = [profile.name for profile in profiles.read(paths.profiles)[0].values()]
    if any(len(name) > _LONGEST_NAME for name in names):
        raise Refused(f"--name: a name has at most {_LONGEST_NAME} letters")
    players = list(dict.fromkeys(filter(None, map(tidy, [*known, *names]))))
    link = paths.clips / spoken.code
    piper_voice.refuse_without_piper()
    with make_clips.alone_in(paths.clips):
        if not (voice := voice or make_clips.voice_in_use(link) or usual):
            raise Refused(f"{spoken.about.english_name} names no Piper voice: give one with --from")
        with progress("Downloading") as advance:
            reader = piper_voice.reader_of(voice, paths.piper_voices, advance)
        model = reader.model
        is_shipped = spoken.ships_clips and model.stem == usual
        texts = make_clips.script(spoken, players, with_the_rest=not is_shipped)
        with progress("Making clips") as advance:
            made = make_clips.make(link, model, texts, reader.read, advance)
    players = list(filter(spoken.own_reading_of, players))
    named = f", and can name {', '.join(players)}" if players else ""
    clips = "1 clip" if made == 1 else f"{made} clips"
    show([f"Made {clips}. From its next start the box speaks with {model.stem}{named}."])
