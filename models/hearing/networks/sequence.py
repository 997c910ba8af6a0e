"""The originals of the encoder and the time warping in the detector's sequence.py."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.hearing.detector import sequence
from referee.hearing.detector.sequence import ENDS, HEADS, SIZE, SKIPPED, TAKE_LENGTH
from referee.hearing.detector.sound import HERTZ, MEL_FILTERS

WHISPER, REVISION = "openai/whisper-tiny", "169d4a4341b33bc18d8881c4b69c2e104e1cc0af"
WIDTH, BANDS = 384, MEL_FILTERS.shape[1]


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv1d(BANDS, WIDTH, 3, padding=1)
        self.second = nn.Conv1d(WIDTH, WIDTH, 3, stride=2, padding=1)
        self.positions = nn.Parameter(torch.zeros(TAKE_LENGTH // 2, WIDTH))
        self.before, self.between = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.attention, self.attended = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.standard = nn.BatchNorm1d(WIDTH, affine=False, momentum=0.02)
        self.last = nn.Linear(WIDTH, SIZE + 1)

    def start_from_whisper(self) -> None:
        from huggingface_hub import hf_hub_download
        from safetensors.torch import load_file

        stored = load_file(hf_hub_download(WHISPER, "model.safetensors", revision=REVISION))
        own = {name.removeprefix("model.encoder."): one for name, one in stored.items()}
        own = {name.removeprefix("layers.0."): one for name, one in own.items()}
        own["self_attn.k_proj.bias"] = torch.zeros(WIDTH)
        names = {"second": "conv2", "before": "self_attn_layer_norm", "between": "final_layer_norm"}
        names |= {"attended": "self_attn.out_proj", "widen": "fc1", "narrow": "fc2"}
        state = {"positions": own["embed_positions.weight"][: TAKE_LENGTH // 2]}
        for part in ("weight", "bias"):
            state |= {f"{ours}.{part}": own[f"{theirs}.{part}"] for ours, theirs in names.items()}
            state[f"attention.{part}"] = torch.cat(
                [own[f"self_attn.{n}_proj.{part}"] for n in "qkv"]
            )
        # Whisper has 80 bands of equal area. Each is interpolated from ours, which grow wider.
        mels = np.linspace(0, 15 + 27 * np.log(8) / np.log(6.4), 82)[1:-1]
        theirs = np.where(mels < 15, mels * 200 / 3, 1000 * 6.4 ** ((mels - 15) / 27))
        widths = MEL_FILTERS.sum(axis=0)
        spread = [np.interp(theirs, HERTZ @ MEL_FILTERS / widths, row) for row in np.eye(BANDS)]
        weight = torch.einsum("owk,bw->obk", own["conv1.weight"], torch.tensor(np.float32(spread)))
        offsets = torch.from_numpy(np.log10(widths / np.median(widths)) / 2)
        state |= {"first.weight": weight, "first.bias": own["conv1.bias"] - weight.sum(2) @ offsets}
        self.load_state_dict(self.state_dict() | state)

    def forward(self, heard: torch.Tensor) -> torch.Tensor:
        """From [sound, frame, band] to [sound, frame, SIZE + 1]."""
        hidden = _gelu(self.first(heard.mT * sequence.INPUT_GAIN + sequence.INPUT_OFFSET))
        hidden = _gelu(self.second(hidden)).mT
        hidden = hidden + self.positions[: hidden.shape[1]]
        projected = self.attention(self.before(hidden)).unflatten(2, (3, HEADS, -1))
        attended = functional.scaled_dot_product_attention(*projected.permute(2, 0, 3, 1, 4))
        hidden = hidden + self.attended(attended.transpose(1, 2).flatten(2))
        hidden = (hidden + self.narrow(_gelu(self.widen(self.between(hidden)))))[:, SKIPPED:]
        standard = functional.dropout(self.standard(hidden.flatten(0, 1)), 0.1, self.training)
        frames = self.last(standard).float().unflatten(0, hidden.shape[:2])
        counts = frames[..., SIZE:].sigmoid() + sequence.LEAST_WEIGHT
        return torch.cat([functional.normalize(frames[..., :SIZE], dim=2), counts], dim=2)

    def arrays(self) -> dict[str, np.ndarray]:
        found = {name: one for name, one in self.state_dict().items() if "standard" not in name}
        for name in ("first.weight", "second.weight"):
            found[name] = found[name].mT.flatten(1)
        weight = found["last.weight"] / (self.standard.running_var + self.standard.eps).sqrt()
        found["last.weight"] = weight
        found["last.bias"] = found["last.bias"] - weight @ self.standard.running_mean
        return {name: one.contiguous().numpy() for name, one in found.items()}


def _gelu(hidden: torch.Tensor) -> torch.Tensor:
    return functional.gelu(hidden, approximate="tanh")


def warp(shouts: torch.Tensor, takes: torch.Tensor) -> torch.Tensor:
    """From two of [group, sound, frame, SIZE + 1] to [cut, group, shout, take]."""
    counts = shouts[..., SIZE]
    weighted = shouts[..., :SIZE] * counts[..., None]
    gains = torch.einsum("gsfd,gted->fegst", weighted, takes[..., :SIZE]).contiguous().unbind()
    paths = gains[0] - 1e4 * (torch.arange(len(gains[0])) > sequence.LATEST_START).view(-1, 1, 1, 1)
    margin, scores = torch.full_like(paths[:2], -1e4), []
    for frame in range(1, len(gains)):
        padded, cost = torch.cat([margin, paths]), sequence.WARPING_COST * counts[..., frame, None]
        paths = torch.maximum(torch.maximum(paths, padded[:-2]) - cost, padded[1:-1]) + gains[frame]
        if frame + 1 in ENDS:
            scores.append(paths.amax(dim=0) / counts[..., : frame + 1].sum(dim=2, keepdim=True))
    return torch.stack(scores)
