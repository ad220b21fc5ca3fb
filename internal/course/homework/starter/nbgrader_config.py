"""The course's settings for nbgrader. This file is yours to edit."""

import sys
from pathlib import Path
from typing import Any

folder: Path = Path(__file__).resolve().parent / "homework"
sys.path.insert(0, str(folder / ".nnlab"))

from nnlab_marking import configure

c: Any = get_config()  # type: ignore[name-defined]  # noqa: F821

# The Go stub, the kernel and its sandbox.
configure(c, folder)

# The seconds that one cell may take.
c.Execute.timeout = 30
