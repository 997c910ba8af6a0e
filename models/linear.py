"""A linear layer that multiplies with numpy, whose BLAS is three times PyTorch's on AMD."""

import numpy as np
import torch


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(context, rows: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor):
        context.save_for_backward(rows, weight)
        return torch.from_numpy(_plain(rows) @ _plain(weight)).add_(bias)

    @staticmethod
    def backward(context, slope: torch.Tensor):
        rows, weight = map(_plain, context.saved_tensors)
        slopes = np.ascontiguousarray(_plain(slope))
        return (
            torch.from_numpy(slopes @ weight.T) if context.needs_input_grad[0] else None,
            torch.from_numpy(rows.T @ slopes),
            torch.from_numpy(np.ones(len(slopes), slopes.dtype) @ slopes),
        )


def linear(inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
    """`weight` is [inputs, outputs], as the box has it."""
    rows = _Linear.apply(inputs.reshape(-1, len(weight)), weight, bias)
    return rows.reshape(*inputs.shape[:-1], -1)


def _plain(values: torch.Tensor) -> np.ndarray:
    return values.detach().numpy()
