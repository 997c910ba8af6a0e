"""`referee models`: the speech model that hears shouts, and the voice that the box speaks in."""

from pathlib import Path

import click

from referee.cli import options, voice
from referee.cli.options import family_language
from referee.errors import Refused
from referee.rules.animals import Animal
from referee.settings.paths import Paths


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show or install the speech model, or make a voice."""
    if context.invoked_subcommand:
        return
    from referee.hearing.vosk.model_install import installed
    from referee.hearing.vosk.recogniser import try_out
    from referee.hearing.vosk.spellings import Spellings

    models = Paths.at().models
    if model := installed(models):
        _describe(model, try_out(model, Spellings.for_models_in(models)))
    else:
        print(f"No speech model is installed in {models}. Run: referee models install")


command.add_command(voice.command, "voice")


@command.command()
@click.option("--from", "source", metavar="ZIP|FOLDER|URL", help="Install this Vosk model instead.")
@options.language
@options.state_dir
def install(source: str | None, language: str | None, state_dir: Path | None) -> None:
    """Download the small Vosk model (about 45 MB) for the box's language, unless one is installed.

    With --language, a model of another language is replaced.
    """
    from referee.cli.progress import progress
    from referee.hearing.vosk import model_install
    from referee.hearing.vosk.recogniser import try_out
    from referee.hearing.vosk.spellings import Spellings

    paths = Paths.at(state_dir)
    models, wanted = paths.models, family_language(language, paths)
    if source is None and (model := model_install.installed(models)):
        is_wanted = model_install.language_of(model) == wanted.code
        if is_wanted or language is None:
            option = "--from" if is_wanted else f"--language {wanted.code}"
            print(f"A speech model is already installed in {model}. Use {option} to change it.")
            return
    if not (source or wanted.about.vosk):
        raise Refused(f"{wanted.about.english_name} names no Vosk model: give one with --from")
    spellings = Spellings.for_models_in(models, wanted.code)
    heard: set[Animal] = set()
    failures = []
    for address in [source] if source else model_install.addresses(wanted.about.vosk):
        try:
            with progress("Downloading") as advance:
                model = model_install.install(
                    address,
                    models,
                    lambda folder: heard.update(try_out(folder, spellings)),
                    advance,
                    sha256=None if source else wanted.about.vosk_sha256,
                    language=wanted.code,
                )
        except Refused as refusal:
            failures.append(str(refusal))
        else:
            _describe(model, frozenset(heard))
            return
    advice = "" if source else ". Run this again, or fetch the zip yourself and use --from"
    raise Refused("; ".join(dict.fromkeys(failures)) + advice)


def _describe(model: Path, heard: frozenset[Animal]) -> None:
    print(f"The speech model in {model} has spellings for {len(heard)} of {len(Animal)} animals.")
    if missing := [animal for animal in Animal if animal not in heard]:
        print(f"It cannot hear: {', '.join(missing)}. Give those in a roll call, or spell them")
        print(f"with the model's own words in {model.parent / 'spellings.toml'}.")
