"""Architectures, one to a file. Each takes the shape of one input and the number of labels, and gives logits."""

from collections.abc import Callable

from torch import nn

from ..errors import ModelError
from ..model.card import OWN, Card
from .aligned_cnn import AlignedCNN
from .cart import CART
from .cldnn import CLDNN
from .clp import CLP
from .combiners import LightGBMStack, LogisticStack, Vote
from .ensemble import Ensemble
from .feature_mlp import FeatureMLP
from .image_cnn import ImageCNN
from .inception import Inception
from .lstm import LSTM
from .mrnet import MRNet
from .pooled_image_cnn import PooledImageCNN
from .recovernet import RecoveredMRNet, RecoverNet
from .resnet import ResNet
from .small_kernel_cnn import SmallKernelCNN
from .svm import SVM
from .vtcnn2 import VTCNN2

Architecture = Callable[..., nn.Module]

ARCHITECTURES: dict[str, Architecture] = {
    "feature_mlp": FeatureMLP,
    "pooled_image_cnn": PooledImageCNN,
    "aligned_cnn": AlignedCNN,
    "vtcnn2": VTCNN2,
    "image_cnn": ImageCNN,
    "small_kernel_cnn": SmallKernelCNN,
    "mrnet": MRNet,
    "recovernet": RecoverNet,
    "recovernet_mrnet": RecoveredMRNet,
    "clp": CLP,
    "lstm": LSTM,
    "resnet": ResNet,
    "cldnn": CLDNN,
    "inception": Inception,
    "cart": CART,
    "svm": SVM,
}
COMBINERS: dict[str, Architecture] = {
    "average": Vote,
    "boosting": Vote,
    "logistic_stack": LogisticStack,
    "lightgbm_stack": LightGBMStack,
}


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
