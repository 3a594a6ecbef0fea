#!/usr/bin/env python3
"""What recording a run and writing the report cost with 100 and with 1,000 runs of 2,000 tests."""

import datetime
import json
import os
import pathlib
import random
import subprocess
import tempfile
import time
from typing import Any

LAUNCHER = pathlib.Path(__file__).resolve().parents[2] / "assay"
TESTS = 2000


def made_up_test(index: int, run: int, noise: random.Random) -> dict[str, Any]:
    """A tenth are timed, a tenth have resources, and a twentieth are bugs; some change along the way."""
    test: dict[str, Any] = {
        "name": f"Assay :: made/up/test-{index}",
        "outcome": "pass",
        "labels": ["cuda"],
        "metrics": {},
    }
    is_late = run > index % 997
    if index % 10 == 0:
        seconds = noise.lognormvariate(0, 0.05) * (1.5 if is_late and index % 100 == 0 else 1)
        test |= {"metrics": {"compile_time": seconds}, "samples": {"compile_time": [seconds]}}
    elif index % 10 == 1:
        test["metrics"] = {
            "registers": 32 + 8 * is_late,
            "spills": 0,
            "scratch": 0,
            "code_size": 4096,
            "occupancy": 8,
        }
    elif index % 20 == 2:
        bug = {
            "id": f"bug-{index}",
            "report": "unreported",
            "kind": "crash",
            "cause": "",
            "affects": "llvm",
            "signatures": [],
        }
        test |= {
            "bug": bug,
            "outcome": "known" if is_late else "pass",
            "output": "a stack frame\n" * 100 * is_late,
        }
    return test


def write_run(folder: pathlib.Path, run: int) -> pathlib.Path:
    noise = random.Random(run)
    started = datetime.datetime(2024, 1, 1) + datetime.timedelta(days=run)
    results = {
        "format_version": 1,
        "toolchain": {
            "name": f"nightly-{run}",
            "product": "llvm",
            "version": "23.0.0",
            "hash": f"{run:032x}",
        },
        "host": {"name": "builder"},
        "started": f"{started.isoformat()}Z",
        "tests": [made_up_test(index, run, noise) for index in range(TESTS)],
    }
    file = folder / f"{run % 50}.json"
    file.write_text(json.dumps(results))
    return file


def measure(*arguments: str | pathlib.Path) -> tuple[float, float]:
    """Seconds and peak MB."""
    start = time.perf_counter()
    child = subprocess.Popen([LAUNCHER, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"assay {arguments[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        os.environ["ASSAY_HISTORY"] = str(folder / "history.db")
        for first in range(0, 1000, 50):
            files = [write_run(folder, run) for run in range(first, first + 50)]
            measure("history", "import", *files[:-1])
            recording, _ = measure("history", "import", files[-1])
            if first + 50 in (100, 1000):
                reporting, memory = measure("report", "--out", folder / "page.html")
                page, database = (
                    (folder / file).stat().st_size / 2**20 for file in ("page.html", "history.db")
                )
                print(f"{first + 50} runs: recording {recording:.2f} s; report {reporting:.2f} s,", end=" ")
                print(f"{memory:.0f} MB; page {page:.2f} MB; database {database:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
