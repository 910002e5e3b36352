"""Architectures, one to a file. Each takes the shape of one input and the number of labels, and gives logits."""

from collections.abc import Callable

from torch import nn

from .aligned_cnn import AlignedCNN
from .combiners import LightGBMStack, LogisticStack, Vote
from .feature_mlp import FeatureMLP
from .pooled_image_cnn import PooledImageCNN
from .published.cart import CART
from .published.cldnn import CLDNN
from .published.clp import CLP
from .published.image_cnn import ImageCNN
from .published.inception import Inception
from .published.lstm import LSTM
from .published.mrnet import MRNet
from .published.recovernet import RecoveredMRNet, RecoverNet
from .published.resnet import ResNet
from .published.small_kernel_cnn import SmallKernelCNN
from .published.svm import SVM
from .published.vtcnn2 import VTCNN2
from .zoom_cnn import ZoomCNN

Architecture = Callable[..., nn.Module]

ARCHITECTURES: dict[str, Architecture] = {
    "feature_mlp": FeatureMLP,
    "zoom_cnn": ZoomCNN,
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
