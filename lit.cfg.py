"""lit's entry to the suite: see docs/running.md for its parameters."""

import pathlib
import sys
from typing import Any

config: Any  # lit defines these two.
lit_config: Any

root = pathlib.Path(__file__).resolve().parent
sys.path.insert(0, str(root / "suites"))
sys.dont_write_bytecode = True

import assay_lit

assay_lit.configure(config, lit_config, root)
