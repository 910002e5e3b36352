"""Where GNU Radio Companion and our blocks for it are. This imports nothing that a broken install could lack."""

import os
import shutil
import sys
from pathlib import Path

from ..errors import ModclassError

BLOCKS = Path("share/gnuradio/grc/blocks")
A_BLOCK = "modclass_monitor.block.yml"


def blocks_folder() -> Path | None:
    """Every way of installing puts them under the prefix that holds the package."""
    return next((prefix / BLOCKS for prefix in Path(__file__).parents if (prefix / BLOCKS / A_BLOCK).is_file()), None)


def find_companion(program: str = "gnuradio-companion") -> str | None:
    return shutil.which(program, path=f"{Path(sys.executable).parent}{os.pathsep}{os.getenv('PATH', '')}")


def start_companion(program: str, arguments: tuple[str, ...]) -> None:
    """It starts flowgraphs with the Python that runs it, so that must be the one with the blocks and PyTorch."""
    if not (companion := find_companion(program)) or not (folder := blocks_folder()):
        raise ModclassError(f"there is no {A_BLOCK if companion else program}; see `modclass doctor`")
    paths = os.pathsep.join(filter(None, [str(folder), os.getenv("GRC_BLOCKS_PATH")]))
    os.execve(sys.executable, [sys.executable, companion, *arguments], os.environ | {"GRC_BLOCKS_PATH": paths})
