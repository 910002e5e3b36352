"""From a card to its network, with fresh weights."""

from torch import nn

from ..errors import ModelError
from .card import OWN, Card
from .ensemble import Ensemble
from .nets import ARCHITECTURES, COMBINERS, Architecture


def check_architecture(name: str, has_members: bool) -> Architecture:
    known = COMBINERS if has_members else ARCHITECTURES
    if name in known:
        return known[name]
    if name in COMBINERS:
        raise ModelError(f"{name} is an ensemble, and needs `members`")
    if name == OWN:
        raise ModelError("this is for your own network; name its class with --network")
    raise ModelError(f"unknown architecture {name!r:.60}; this build has {', '.join(known)}")


def build_network(card: Card, own: Architecture | None = None) -> nn.Module:
    """`own` is a user's class, in place of the card's architecture."""
    kind = own or check_architecture(card.architecture, bool(card.members))
    members = [build_network(member) for member in card.members]
    try:
        network = kind(len(members) or card.input.shape, len(card.labels), **card.arguments)
    except (TypeError, ValueError, RuntimeError, ZeroDivisionError) as error:
        raise ModelError(f"cannot build {card.architecture} for inputs of {card.input.shape}: {error}") from error
    return Ensemble(card.members, members, network) if members else network
