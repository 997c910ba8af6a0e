"""`referee models`: which speech model is installed, and installing one."""

from pathlib import Path
from typing import Annotated

import typer

from referee.rules.animals import Animal
from referee.settings.paths import Paths

command = typer.Typer(help="Show or install the Vosk speech model.", rich_markup_mode=None)


@command.callback(invoke_without_command=True)
def show(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    from referee.listening.model_install import installed
    from referee.listening.vosk_recogniser import try_out
    from referee.listening.vosk_spellings import Spellings

    models = Paths.at().models
    if model := installed(models):
        _describe(model, try_out(model, Spellings.for_models_in(models)))
    else:
        print(f"No speech model is installed in {models}. Run: referee models install")


@command.command()
def install(
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="ZIP|FOLDER|URL", help="Install this Vosk model instead."),
    ] = None,
) -> None:
    """Download the small English model (41 MB), unless a model is installed already."""
    from referee.cli.progress import progress
    from referee.listening import model_install
    from referee.listening.vosk_recogniser import try_out
    from referee.listening.vosk_spellings import Spellings

    models = Paths.at().models
    if source is None and (model := model_install.installed(models)):
        print(f"A speech model is already installed in {model}. Use --from to change it.")
        return
    spellings = Spellings.for_models_in(models)
    heard: set[Animal] = set()
    with progress("Downloading") as advance:
        model = model_install.install(
            source or model_install.english_url(),
            models,
            lambda folder: heard.update(try_out(folder, spellings)),
            advance,
            sha256=None if source else model_install.ENGLISH_SHA256,
        )
    _describe(model, frozenset(heard))


def _describe(model: Path, heard: frozenset[Animal]) -> None:
    print(f"The speech model in {model} has spellings for {len(heard)} of {len(Animal)} animals.")
    if missing := [animal for animal in Animal if animal not in heard]:
        print(f"It cannot hear: {', '.join(missing)}. Teach the box those sounds, or spell them")
        print(f"with the model's own words in {model.parent / 'spellings.toml'}.")
