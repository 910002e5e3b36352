"""The files of a model's folder."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import yaml

from ..common import schema
from ..common.files import replacing
from ..errors import ModelError
from .card import CARD_FILE, OWN, WEIGHTS_FILE, Card

if TYPE_CHECKING:
    from torch import Tensor, nn

LARGEST_WEIGHTS = 1 << 30
LARGEST_HALF = 65504


def waiting_place(path: Path, card: Card) -> Path:
    return path.with_name(f".{hashlib.sha256(str(card.weights_sha256).encode()).hexdigest()[:12]}.{path.name}")


def is_finite(state: Mapping[str, "Tensor"]) -> bool:
    return all(tensor.isfinite().all() for tensor in state.values())


def save_model(card: Card, network: "nn.Module", folder: Path) -> None:
    """Our networks' learned weights are stored at half precision. Statistics and a user's are kept whole.

    A model that could not be loaded again is refused, and the folder is left as it was.
    """
    from safetensors.torch import save

    state = {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in network.state_dict().items()}
    if card.architecture == "exported":
        raise ModelError("an exported network is saved by copying its file")
    for name, _ in network.named_parameters() if card.architecture != OWN else ():
        if state[name].abs().max() < LARGEST_HALF:
            state[name] = state[name].half()
    weights = save(state)
    card = replace(card, weights_sha256=hashlib.sha256(weights).hexdigest())
    text = yaml.safe_dump(schema.plain(card), sort_keys=False, default_flow_style=None).encode()
    if not is_finite(state):
        raise ModelError(f"{folder}: not saved, since the network holds values that are not finite")
    if len(weights) > LARGEST_WEIGHTS:
        raise ModelError(f"{folder}: not saved, since its weights pass the limit of {LARGEST_WEIGHTS} bytes")
    schema.build(Card, schema.parse_yaml(text, f"{folder}: not saved: its card"), f"{folder}: not saved")
    folder.mkdir(parents=True, exist_ok=True)
    # Two files cannot change at once. The card does, and finds its weights under either name.
    with replacing(waiting := waiting_place(folder / WEIGHTS_FILE, card)) as scratch:
        scratch.write_bytes(weights)
    with replacing(folder / CARD_FILE) as scratch:
        scratch.write_bytes(text)
    waiting.replace(folder / WEIGHTS_FILE)


def check_size(path: Path) -> None:
    try:
        if path.stat().st_size > LARGEST_WEIGHTS:
            raise ModelError(f"{path}: larger than the limit of {LARGEST_WEIGHTS} bytes")
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}") from error


def read_weights(path: Path, card: Card) -> bytes:
    path = waiting if (waiting := waiting_place(path, card)).exists() else path
    check_size(path)
    weights = path.read_bytes()
    if card.weights_sha256 not in (None, hashlib.sha256(weights).hexdigest()):
        raise ModelError(f"{path}: damaged or replaced: its checksum is not the one in {CARD_FILE}")
    return weights
