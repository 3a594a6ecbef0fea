#!/usr/bin/env python3
"""Each simulator's speed: the instructions of all threads over the whole CPU time of `assay verify`."""

import os
import pathlib
import re
import subprocess
import tempfile

LAUNCHER = pathlib.Path(__file__).resolve().parents[2] / "assay"
MODULES = {"ptx-sim": "cuda-sm_(75-O0|90-O3)", "amdgpu-sim": "hip-gfx(90a-O0|942-O3)"}
FAMILIES = "fft|nonbonded|reduce|vertex"  # The checks of the others end too soon to time.


def measure(device: str, folder: str) -> None:
    bundle = ["bundle", "--filter", f"/({FAMILIES})/{MODULES[device]}$", "--out", folder]
    subprocess.run([LAUNCHER, *bundle], check=True, capture_output=True)
    total_instructions, total_seconds = 0, 0.0
    for module in sorted(pathlib.Path(folder).glob("modules/kernels/*/*")):
        before = os.times()
        output = subprocess.check_output(
            [LAUNCHER, "verify", module.parent.name, module, "--device", device], text=True
        )
        after = os.times()
        seconds = after.children_user + after.children_system - before.children_user - before.children_system
        instructions = int(re.findall(r"executed_instructions: (\d+)", output)[0])
        total_instructions, total_seconds = total_instructions + instructions, total_seconds + seconds
        print(f"{module.parent.name} {module.name}: {instructions / seconds / 1e6:.0f} million a second")
    print(f"{device} in all: {total_instructions / total_seconds / 1e6:.0f} million a second")


for simulator in MODULES:
    with tempfile.TemporaryDirectory() as scratch:
        measure(simulator, scratch)
