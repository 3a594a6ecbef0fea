#!/usr/bin/env python3
"""runtime_trials.py TRIAL...: what docs/run-time.md claims, measured again."""

import collections
import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ASSAY = os.environ.get("ASSAY_COMMAND", HERE.parents[1] / "assay")
TRIES = 20
# Their groups take so long that reading the clock is nothing beside it.
DRAGGED = ["gemm", "stencil", "kalman", "vertex", "sort", "attention", "crypto", "scan", "spmv", "quantised"]


def bench(work: Path, *options: str | Path) -> tuple[str, float]:
    start = time.perf_counter()
    command: list[str | Path] = [ASSAY, "bench", "runtime", "--no-history", "--out", work / "out", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return done.stdout, time.perf_counter() - start


def verdicts_in(output: str) -> list[str]:
    return re.findall(r"(?m)^  \S+/\S+ +(slower|faster|unchanged|inconclusive) ", output)


def peers(work: Path) -> None:
    """Five runs: the median of each ratio, and how far the least and the greatest are from it."""
    ratios = collections.defaultdict(list)
    for _ in range(5):
        bench(work, "--filter", "(fft|reduce|gemm|sort|vertex)/cpu")
        of_fft = []
        for test in json.loads((work / "out/results.json").read_bytes())["tests"]:
            for metric, ratio in test["metrics"].items():
                if metric.startswith("ratio."):
                    ratios[test["name"].rpartition("/")[2], metric].append(ratio)
                    of_fft += [ratio] if metric == "ratio.FFTW" else []
        ratios["geometric mean", "ratio.FFTW"].append(statistics.geometric_mean(of_fft))
    for (kernel, metric), values in ratios.items():
        print(
            f"{kernel} {metric}: {statistics.median(values):.2f}, from {min(values):.2f} to {max(values):.2f}"
        )


def dragging(folder: Path, percent: int, nops: int) -> Path:
    real = subprocess.check_output([ASSAY, "toolchains", "path", "llvm-22.1.0"], text=True).strip()
    flags = f"-finstrument-functions-after-inlining -DDRAG_PERCENT={percent} -DDRAG_NOPS={nops}"
    (folder / "bin").mkdir(parents=True)
    (folder / "bin/clang").write_text(
        '#!/bin/sh\ncase "$*" in *-march=native*/kernel.h*)\n'
        f'  set -- {flags} -include "{HERE}/drag.h" "$@";;\nesac\n'
        f'exec "{real}/bin/clang" "$@"\n'
    )
    (folder / "bin/clang").chmod(0o755)
    return folder


def compare_dragged(work: Path, percent: int) -> None:
    sides = [
        "--baseline",
        str(dragging(work / "old", 0, 1)),
        "--toolchain",
        str(dragging(work / "new", percent, 2)),
    ]
    verdicts: list[list[str]] = []
    longest = 0.0
    for family in itertools.islice(itertools.cycle(DRAGGED), TRIES):
        output, seconds = bench(work, *sides, "--filter", f"{family}/cpu")
        verdicts.append(verdicts_in(output))
        longest = max(longest, seconds)
        print(*re.findall(r"(?m)^  \S+/\S+ +\w+ .*", output), sep="\n", flush=True)
    flagged = sum("slower" in each for each in verdicts)
    print(f"{flagged} of {TRIES} comparisons found a slowdown, in {longest:.0f} s at most")
    print(dict(collections.Counter(itertools.chain(*verdicts))))


def planted(work: Path) -> None:
    compare_dragged(work, 10)


def harmless(work: Path) -> None:
    """The two sides differ by one nop."""
    compare_dragged(work, 0)


def duration(work: Path) -> None:
    """Every benchmark: beside the same toolchain, and beside the release before."""
    for baseline in ("llvm-22.1.0", "llvm-21.1.8"):
        output, seconds = bench(work, "--baseline", baseline)
        print(
            f"beside {baseline}: {seconds:.0f} s,", dict(collections.Counter(verdicts_in(output))), flush=True
        )


if __name__ == "__main__":
    trials = {each.__name__: each for each in (peers, planted, harmless, duration)}
    if not sys.argv[1:] or set(sys.argv[1:]) - set(trials):
        sys.exit(f"name some of these trials: {' '.join(trials)}")
    for chosen in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            trials[chosen](Path(folder))
