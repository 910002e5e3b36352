"""Networks that were made elsewhere: ONNX, `torch.export` and TorchScript files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor, nn

from ..common import schema
from ..common.extras import require
from ..errors import ModclassError, ModelError, one_line
from .card import Card

Runner = tuple[Callable[[Tensor], Any], Sequence[object]]
"""A function, and the shape that it declares for its input, if any. A size that is not an int is free."""


@dataclass(frozen=True)
class Conventions:
    output: Literal["logits", "probabilities"] = "logits"
    channels: Literal["first", "last"] = "first"


def open_onnx(path: Path, device: str, threads: int) -> Runner:
    """Given as bytes, a graph cannot refer to other files."""
    runtime = require("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 4
    session = runtime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    port = session.get_inputs()[0]
    return lambda x: torch.from_numpy(session.run(None, {port.name: x.cpu().numpy()})[0]), port.shape


def open_export(path: Path, device: str, threads: int) -> Runner:
    program = torch.export.load(path)
    name = program.graph_signature.user_inputs[0]
    port = next(node for node in program.graph.nodes if node.name == name)
    return program.module().to(device), port.meta["val"].shape


def open_script(path: Path, device: str, threads: int) -> Runner:
    from torch.jit._serialization import load  # PyTorch 2.16 no longer has it as torch.jit.load.

    return load(path, device).eval(), ()


OPENERS = {".onnx": open_onnx, ".pt2": open_export, ".pt": open_script}


class Exported(nn.Module):
    """Fits a file's layout, batch size and output to what a model needs."""

    def __init__(self, path: Path, card: Card, device: str, threads: int) -> None:
        super().__init__()
        given = card.arguments if card.architecture == "exported" else {}
        self.conventions = schema.build(Conventions, given, f"{path.parent}: arguments")
        try:
            # In a tuple, the file's module is hidden from eval(), which an exported one refuses.
            self.runner = OPENERS[path.suffix.lower()](path, device, threads)
            with torch.inference_mode():
                answers = self(torch.ones(2, *card.input.shape, device=device)).shape[1]
        except ModclassError:
            raise
        except Exception as error:  # Each runtime has errors of its own.
            raise ModelError(f"{path}: cannot run it on inputs of {card.input.shape}: {one_line(error)}") from error
        if answers != len(card.labels):
            raise ModelError(f"{path}: it gives {answers} values, but its card has {len(card.labels)} labels")

    def forward(self, x: Tensor) -> Tensor:
        run, declared = self.runner
        count = len(x)
        x = x.movedim(1, -1).contiguous() if self.conventions.channels == "last" else x
        for axis, size in enumerate(declared[1:], 1):
            if x.ndim < len(declared) and isinstance(size, int) and size == 1:
                x = x.unsqueeze(axis)
        batch = declared[0] if declared and isinstance(declared[0], int) else max(count, 2)
        padded = torch.cat([x, x.new_ones(-count % batch, *x.shape[1:])])
        output = torch.cat([run(rows).flatten(1) for rows in padded.split(batch)])[:count]
        return output.clamp(min=1e-30).log() if self.conventions.output == "probabilities" else output
