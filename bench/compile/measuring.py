"""What the trials share."""

import functools
import json
import os
import re
import subprocess
import sys
from pathlib import Path

ASSAY = os.environ.get("ASSAY_COMMAND", Path(__file__).resolve().parents[2] / "assay")
DEFAULT = "llvm-22.1.0"

Done = subprocess.CompletedProcess[str]


def assay(*arguments: str | Path) -> Done:
    done = subprocess.run([ASSAY, *arguments], capture_output=True, text=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return done


@functools.cache
def prefix_of(release: str) -> Path:
    return Path(assay("toolchains", "path", release).stdout.strip())


def bench(work: Path, workloads: str, old: str | Path | None, new: str | Path, *options: str) -> Done:
    chosen: list[str | Path] = ["--filter", f"^({workloads})$", "--toolchain", new, *options]
    chosen += ["--baseline", old] if old else []
    return assay("bench", "compile", "--no-cache", "--no-history", "--out", work / "out", *chosen)


def metrics(folder: Path) -> dict[str, dict[str, float]]:
    tests = json.loads((folder / "results.json").read_bytes())["tests"]
    return {test["name"].rpartition("/")[2]: test["metrics"] for test in tests}


def counts(work: Path, workload: str) -> list[float]:
    """The baseline's, if there was one, and then the toolchain's."""
    sides = [
        metrics(folder)
        for folder in (work / "out/baseline", work / "out")
        if (folder / "results.json").exists()
    ]
    return [side[workload]["instructions"] for side in sides if workload in side]


def row_of(done: Done, workload: str) -> str:
    row = re.search(rf"(?m)^  {workload} +(slower|faster|unchanged|inconclusive) .*", done.stdout)
    return " ".join(row[0].split()) if row else f"{workload} has no verdict"
