"""The display's Qt widgets."""

import warnings

import PyQt5.QtCore  # noqa: F401  pyqtgraph takes the Qt that is already imported, and GNU Radio's is 5.

# At exit pyqtgraph looks at every object, and one of PyTorch's complains of being looked at.
warnings.filterwarnings("ignore", ".*torch.distributed.reduce_op", module="pyqtgraph")
