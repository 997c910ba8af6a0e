"""Google's YAMNet: the weights that the encoder starts from, and its ear for a cough."""

from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from models.hearing import sources
from referee.hearing.detector.sound import Samples, excerpt

HEARD = 15_600  # samples
COUGHS = slice(42, 45)  # its classes for a cough, a cleared throat and a sneeze
FIRST_WEIGHT = 33  # each layer's tensors are its weight, its bias and its output


class Yamnet:
    def __init__(self, folder: Path) -> None:
        self._model = Interpreter(str(sources.YAMNET.files(folder)[0][0]))
        self._model.allocate_tensors()

    def layers(self, count: int) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each weight is [out, time, frequency, in]."""
        firsts = range(FIRST_WEIGHT, FIRST_WEIGHT + 3 * count, 3)
        return [(self._dequantised(n), self._dequantised(n + 1)) for n in firsts]

    def cough(self, sound: Samples) -> float:
        model = self._model
        model.set_tensor(model.get_input_details()[0]["index"], 0.5 * excerpt(sound, 0, HEARD))
        model.invoke()
        return float(model.get_tensor(model.get_output_details()[0]["index"])[0, COUGHS].max())

    def _dequantised(self, index: int) -> np.ndarray:
        [tensor] = (one for one in self._model.get_tensor_details() if one["index"] == index)
        steps, values = tensor["quantization_parameters"], self._model.get_tensor(index)
        shape = np.where(
            np.arange(values.ndim) == steps["quantized_dimension"] % values.ndim, -1, 1
        )
        return (values * steps["scales"].reshape(shape)).astype(np.float32)
