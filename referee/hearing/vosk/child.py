"""The process in which Vosk runs, since a damaged model or a bad grammar crashes it uncatchably.

Run with the model's folder. It answers `("words", [...])` with those that the model knows, and
`("decode", grammar, sound)`, of 16 kHz 16-bit samples, with each word heard and its confidence.
"""

import json

from referee.devices.child_pipes import orders, reports, run

RATE = 16_000


def serve(folder: str) -> None:
    import vosk

    vosk.SetLogLevel(-1)
    model = vosk.Model(folder)
    while True:
        match orders.get():
            case ("words", words):
                # Symbol 0 is <eps>, which aborts the decoder.
                reports.put(tuple(word for word in words if model.vosk_model_find_word(word) > 0))
            case ("decode", grammar, sound):
                phrases = json.dumps(grammar, ensure_ascii=False)
                recogniser = vosk.KaldiRecognizer(model, RATE, phrases)
                recogniser.SetWords(True)
                recogniser.AcceptWaveform(sound)
                heard = json.loads(recogniser.FinalResult()).get("result", [])
                reports.put(tuple((word["word"], word["conf"]) for word in heard))


if __name__ == "__main__":
    run(serve)
