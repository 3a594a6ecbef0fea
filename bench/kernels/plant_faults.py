#!/usr/bin/env python3
"""plant_faults.py [TARGET...]: plants each fault of faults.toml, and sees it fail its test on each target.

The compiler is given an overlay, in which it finds the faulty file in the place of the right one.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ASSAY = os.environ.get("ASSAY_COMMAND", ROOT / "assay")
TARGETS = {
    "cpu": ("llvm-22.1.0", "cpu-O3"),
    "cuda": ("llvm-22.1.0", "cuda-sm_90-O3"),
    # With waves of 64, GEMM's group is a single wave, and can do without its barrier.
    "hip": ("llvm-22.1.0", "hip-gfx1100-O2-g"),
    "spirv": ("llvm-22.1.0", "spirv-O0"),
    "sycl": ("dpcpp-2025.3.2", "sycl-spir64-O3"),
    "openmp": ("/usr/lib/llvm-22", "openmp-O2"),
}
SIMULATED = ("cuda", "hip")


def overlay_of(faults: dict[str, list[str]], folder: Path) -> Path:
    roots = []
    for family, (file, right, wrong) in faults.items():
        source = ROOT / "kernels" / family / file
        if right not in source.read_text():
            sys.exit(f"{source} no longer says: {right}")
        (folder / family).write_text(source.read_text().replace(right, wrong))
        roots.append({"type": "file", "name": str(source), "external-contents": str(folder / family)})
    (folder / "overlay.json").write_text(
        json.dumps({"version": 0, "use-external-names": False, "roots": roots})
    )
    return folder / "overlay.json"


def survivors(target: str, faults: dict[str, list[str]]) -> list[str]:
    """Only what was executed and found wrong counts as caught."""
    toolchain, variant = TARGETS[target]
    with tempfile.TemporaryDirectory() as name:
        chosen = ["--toolchain", toolchain, "--filter", f"kernels/({'|'.join(faults)})/{variant}$"]
        flags = f"--flags=-ivfsoverlay {overlay_of(faults, Path(name))}"
        subprocess.run(
            [ASSAY, "run", *chosen, flags, "--no-history", "--out", name], capture_output=True, check=False
        )
        tests = json.loads(Path(name, "results.json").read_bytes())["tests"]
    return [
        f"{test['family']} ({test['outcome']}): {faults[test['family']][2]}"
        for test in tests
        if test["outcome"] != "fail" or test["symptom"] != "wrong-code"
    ]


def main() -> int:
    table = tomllib.loads(Path(__file__).with_name("faults.toml").read_text())
    has_survivors = False
    for target in sys.argv[1:] or TARGETS:
        lists = {
            family: kinds["anywhere"] + (kinds.get("of_groups", []) if target in SIMULATED else [])
            for family, kinds in table.items()
        }
        missed = []
        for turn in range(max(map(len, lists.values()))):
            missed += survivors(
                target, {family: faults[turn] for family, faults in lists.items() if turn < len(faults)}
            )
        planted = sum(map(len, lists.values()))
        print(
            f"{target}: {planted - len(missed)} of {planted} faults failed their test",
            *missed,
            sep="\n  ",
            flush=True,
        )
        has_survivors |= bool(missed)
    return int(has_survivors)


if __name__ == "__main__":
    sys.exit(main())
