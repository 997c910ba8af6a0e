"""The process in which Vosk runs, since a damaged model or a bad grammar crashes it uncatchably.

Run with the model's folder. Each line of JSON on standard input is answered by one on standard
output: `{"words": [...]}` by those that the model knows, and `{"grammar": [...], "sound": "..."}`
(16 kHz 16-bit samples in base 64) by the words heard, each with its confidence.
"""

import base64
import json
import os
import queue
import sys
import threading
from typing import Any

RATE = 16_000


def _serve(folder: str, questions: queue.SimpleQueue[bytes]) -> None:
    import vosk

    vosk.SetLogLevel(-1)
    model = vosk.Model(folder)
    while True:
        question = json.loads(questions.get())
        answer: list[Any]
        if "words" in question:
            # Symbol 0 is <eps>, which aborts the decoder.
            answer = [word for word in question["words"] if model.vosk_model_find_word(word) > 0]
        else:
            grammar = json.dumps(question["grammar"], ensure_ascii=False)
            recogniser = vosk.KaldiRecognizer(model, RATE, grammar)
            recogniser.SetWords(True)
            recogniser.AcceptWaveform(base64.b64decode(question["sound"]))
            words = json.loads(recogniser.FinalResult()).get("result", [])
            answer = [(word["word"], word["conf"]) for word in words]
        print(json.dumps(answer), flush=True)


def _read_until_the_box_goes(questions: queue.SimpleQueue[bytes]) -> None:
    # Not sys.stdin, whose lock a daemon thread would still hold when a failed load exits.
    with open(os.dup(sys.stdin.fileno()), "rb") as pipe:
        for line in pipe:
            questions.put(line)
    os._exit(0)  # even while Vosk is stuck: the pipe closes however the box ends


if __name__ == "__main__":
    asked: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_until_the_box_goes, args=(asked,), daemon=True).start()
    _serve(sys.argv[1], asked)
