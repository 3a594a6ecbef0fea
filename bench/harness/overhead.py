#!/usr/bin/env python3
"""overhead.py [ARGUMENT OF assay run]...: what a warm run costs beyond the tools that it calls."""

import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

LAUNCHER = pathlib.Path(__file__).resolve().parents[2] / "assay"


def wall_seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([LAUNCHER, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def run_watching_memory(*arguments: str) -> tuple[float, float]:
    """Wall seconds, and the harness's own peak in MB, which getrusage would mix with its children's."""
    start = time.perf_counter()
    peak = 0.0
    with subprocess.Popen([LAUNCHER, *arguments], stdout=subprocess.DEVNULL) as harness:
        while harness.poll() is None:
            for line in pathlib.Path(f"/proc/{harness.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = max(peak, int(line.split()[1]) / 1024)
            time.sleep(0.02)
    return time.perf_counter() - start, peak


def main() -> None:
    with tempfile.TemporaryDirectory() as out:
        run = ["run", "--out", out, *sys.argv[1:]]
        wall_seconds(*run)
        wall, peak = run_watching_memory(*run)
        tests = json.loads(pathlib.Path(out, "results.json").read_bytes())["tests"]
    cores = len(os.sched_getaffinity(0))
    tools = sum(test["metrics"].get("tool_time", 0) for test in tests)
    print(f"launcher, warm: {statistics.median(wall_seconds('--version') for _ in range(11)):.3f} s")
    print(f"run of {len(tests)} tests: {wall:.1f} s; the tools' CPU time: {tools:.1f} s on {cores} cores")
    print(f"(wall time - 2 s) / (CPU time / cores): {(wall - 2) / (tools / cores):.2f}")
    print(f"harness, peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    main()
