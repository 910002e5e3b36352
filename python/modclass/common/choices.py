"""Names that the command offers, kept where it can list them without loading NumPy."""

from typing import Literal, get_args

Augmentation = Literal["none", "rotation", "flip", "noise", "rotation_flip"]
AUGMENTATIONS: tuple[Augmentation, ...] = get_args(Augmentation)

PresetName = Literal["challenge", "radioml2016"]
PRESET_NAMES: tuple[PresetName, ...] = get_args(PresetName)
