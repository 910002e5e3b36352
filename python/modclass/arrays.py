"""Names for the array types that cross the package."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.complex64]
Reals = NDArray[np.float32]
Indices = NDArray[np.int64]
