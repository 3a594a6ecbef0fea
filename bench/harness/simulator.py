#!/usr/bin/env python3
"""The simulator's speed: thread-instructions over the CPU time of `assay verify`, all else included."""

import os
import pathlib
import re
import subprocess
import tempfile

LAUNCHER = pathlib.Path(__file__).resolve().parents[2] / "assay"
CLANG_MODULES = "/cuda-sm_(75-O0|90-O3)$"

with tempfile.TemporaryDirectory() as folder:
    subprocess.run(
        [LAUNCHER, "bundle", "--filter", CLANG_MODULES, "--out", folder], check=True, capture_output=True
    )
    total_instructions, total_seconds = 0, 0.0
    for module in sorted(pathlib.Path(folder).glob("modules/kernels/*/*")):
        before = os.times()
        output = subprocess.check_output(
            [LAUNCHER, "verify", module.parent.name, module, "--device", "ptx-sim"], text=True
        )
        after = os.times()
        seconds = after.children_user + after.children_system - before.children_user - before.children_system
        instructions = int(re.findall(r"executed_instructions: (\d+)", output)[0])
        total_instructions, total_seconds = total_instructions + instructions, total_seconds + seconds
        print(f"{module.parent.name} {module.name}: {instructions / seconds / 1e6:.0f} million a second")
    print(f"in all: {total_instructions / total_seconds / 1e6:.0f} million a second")
