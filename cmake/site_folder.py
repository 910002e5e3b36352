"""Print the folder, relative to a prefix, in which this Python looks for packages."""

import site
import sys
import sysconfig
from pathlib import Path

prefix = Path(sys.argv[1])
searched = [folder for folder in map(Path, site.getsitepackages()) if folder.is_relative_to(prefix / "lib")]
usual = Path(sysconfig.get_path("platlib", "posix_prefix", {"platbase": str(prefix)}))
print((searched or [usual])[0].relative_to(prefix))
