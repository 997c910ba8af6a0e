"""Which voice can say a name. A synthesiser spells out any word with a letter that it lacks."""

import re
import unicodedata

# espeak-ng's voices, and the letters that each reads. It reads neither Chinese characters nor
# Hebrew without vowels well enough for a child to know their name.
_VOICES = {
    "ru": "\u0430-\u044f\u0451",
    "uk": "\u0430-\u0449\u044c\u044e\u044f\u0454\u0456\u0457\u0491",
    "sr": "\u0430-\u0438\u043a-\u0448\u0452\u0458-\u045b\u045f",
    "el": "\u0390\u03ac-\u03ce",
    "hy": "\u0561-\u0587",
    "ka": "\u10d0-\u10f0",
    "ar": "\u0621-\u063a\u0641-\u0652",
    "fa": "\u0621-\u063a\u0641-\u0652\u067e\u0686\u0698\u06a9\u06af\u06cc",
    "hi": "\u0901-\u0963",
    "bn": "\u0981-\u09e3",
    "pa": "\u0a01-\u0a71",
    "gu": "\u0a81-\u0ae3",
    "ta": "\u0b82-\u0bd7",
    "te": "\u0c01-\u0c63",
    "kn": "\u0c82-\u0ce3",
    "ml": "\u0d02-\u0d7f",
    "am": "\u1200-\u135a",
    "ja": "\u3041-\u3094\u30a1-\u30f4\u30fc",
    "ko": "\uac00-\ud7a3",
}
_LATIN = re.compile(r"LATIN \w+ (?:LETTER|LIGATURE) (?:DOTLESS )?(\w\w?)\b")
_ANY_LATIN_VOICE_READS = "àáâäçèéêëíîïñóôöøùúûüß"


def spelt_for_a_voice(name: str, letters: str, voice: str) -> tuple[str, str] | None:
    """The name as it is to be read, and the voice to read it. `letters` are those of `voice`."""
    name = unicodedata.normalize("NFC", name)
    name = "".join(each for each in name if unicodedata.category(each) not in ("So", "Sk", "Cf"))
    own = set(letters.lower())
    if "a" in own:
        own |= set(_ANY_LATIN_VOICE_READS)
        name = "".join(each if each.lower() in own else _without_accent(each) for each in name)
    used = "".join(each for each in name.lower() if unicodedata.category(each)[0] in "LM")
    if not any(map(str.isalnum, name)):
        return None
    if own.issuperset(used) or used.isascii():  # every voice falls back on English for these
        return name, voice
    for other, reads in _VOICES.items():
        if re.fullmatch(f"[{reads}]+", used):
            return name, other + "".join(voice.partition("+")[1:])
    return None


def _without_accent(letter: str) -> str:
    if plain := _LATIN.match(unicodedata.name(letter, "")):
        return plain[1] if letter.isupper() else plain[1].lower()
    return "" if "\u0300" <= letter <= "\u036f" or "\ufe00" <= letter <= "\ufe0f" else letter
