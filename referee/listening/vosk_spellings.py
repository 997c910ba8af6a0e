"""How a Vosk model might write each animal's sound. Spellings are data, a file per language."""

import tomllib
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from referee.errors import Refused
from referee.listening.animal_names import animal_named
from referee.rules.animals import Animal
from referee.text import decode

OWN_FILE = "spellings.toml"
_SHIPPED = Path(__file__).with_name("spellings")
_ANY_OTHER_WORD = ("[unk]", "<UNK>", "<unk>")  # without one, every noise is forced onto an animal

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Spellings:
    phrases: Mapping[Phrase, Animal]
    other_words: tuple[str, ...] = _ANY_OTHER_WORD

    @classmethod
    def for_models_in(cls, folder: Path) -> "Spellings":
        """The folder's own file if it has one, else every shipped language."""
        own = folder / OWN_FILE
        files = [own] if own.exists() else sorted(_SHIPPED.glob("*.toml"))
        return cls({phrase: animal for file in files for phrase, animal in _read(file).items()})

    @property
    def words(self) -> set[str]:
        return {word for phrase in self.phrases for word in phrase} | set(self.other_words)

    @property
    def animals(self) -> frozenset[Animal]:
        return frozenset(self.phrases.values())

    def within(self, vocabulary: set[str]) -> "Spellings":
        return Spellings(
            {words: animal for words, animal in self.phrases.items() if vocabulary >= set(words)},
            tuple(word for word in self.other_words if word in vocabulary),
        )

    def grammar(self, animals: Collection[Animal]) -> list[str]:
        """Empty if none of the animals can be spelt."""
        phrases = [" ".join(words) for words, animal in self.phrases.items() if animal in animals]
        return [*phrases, *self.other_words] if phrases else []

    def first_named(self, heard: Sequence[tuple[str, float]]) -> tuple[Animal, float] | None:
        """The animal whose spelling opens these words, and the confidence in it."""
        words = tuple(word for word, _ in heard)
        for length in range(len(words), 0, -1):
            if animal := self.phrases.get(words[:length]):
                return animal, min(confidence for _, confidence in heard[:length])
        return None


def _read(file: Path) -> dict[Phrase, Animal]:
    try:
        table = tomllib.loads(unicodedata.normalize("NFC", decode(file.read_bytes())))
    except (OSError, ValueError) as error:
        raise Refused(f"{file}: {error}") from error
    phrases: dict[Phrase, Animal] = {}
    for name, spellings in table.items():
        animal = animal_named(name, file)
        if not isinstance(spellings, list) or not all(isinstance(s, str) for s in spellings):
            raise Refused(f'{file}: {name} needs a list of spellings, such as ["moo", "mu"]')
        for spelling in filter(str.strip, spellings):
            if phrases.setdefault(tuple(spelling.lower().split()), animal) != animal:
                raise Refused(f"{file}: {spelling!r} is listed for two animals")
    return phrases
