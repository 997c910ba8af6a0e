"""How a Vosk model might write each animal's sound. Each language's folder has its spellings."""

import tomllib
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from referee.errors import Refused
from referee.hearing.recordings.animal_names import animal_named
from referee.hearing.vosk.model_install import installed, language_of
from referee.language import about
from referee.rules.animals import Animal
from referee.text import decode

OWN_FILE, DECOYS = "spellings.toml", "decoys"
_ANY_OTHER_WORD = ("[unk]", "<UNK>", "<unk>")  # which some models seldom choose, hence the decoys

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Spellings:
    phrases: Mapping[Phrase, Animal]
    other_words: tuple[str, ...] = _ANY_OTHER_WORD  # or every sound is forced onto an animal

    @classmethod
    def for_models_in(cls, folder: Path, language: str = "") -> "Spellings":
        """The folder's own file if it has one, else those of its model's language."""
        if (own := folder / OWN_FILE).exists():
            return cls._of(own, _read(own))
        spoken = about.FOLDERS / (language or language_of(installed(folder)))
        facts = about.read(spoken)
        return cls._of(spoken / about.FILE, {**facts.spellings, DECOYS: facts.decoys})

    @classmethod
    def _of(cls, file: Path, table: Mapping[str, object]) -> "Spellings":
        phrases: dict[Phrase, Animal] = {}
        decoys: list[str] = []
        for name, entry in table.items():
            if not isinstance(entry, list) or not all(isinstance(each, str) for each in entry):
                raise Refused(f'{file}: {name} needs a list of spellings, such as ["moo", "mu"]')
            if name == DECOYS:
                decoys += " ".join(entry).lower().split()
                continue
            animal = animal_named(name, file)
            for spelling in filter(str.strip, entry):
                if phrases.setdefault(tuple(spelling.lower().split()), animal) != animal:
                    raise Refused(f"{file}: {spelling!r} is listed for two animals")
        if both := [word for word in decoys if (word,) in phrases]:
            raise Refused(f"{file}: {both[0]!r} is listed for an animal and as a decoy")
        return cls(phrases, (*dict.fromkeys(decoys), *_ANY_OTHER_WORD))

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


def _read(file: Path) -> dict[str, object]:
    try:
        return tomllib.loads(unicodedata.normalize("NFC", decode(file.read_bytes())))
    except (OSError, ValueError) as error:
        raise Refused(f"{file}: {error}") from error
