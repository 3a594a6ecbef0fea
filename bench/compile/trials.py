#!/usr/bin/env python3
"""trials.py TRIAL...: what docs/compile-time.md and docs/counter.md claim, measured again."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measuring import DEFAULT, assay, bench, counts, metrics, prefix_of, row_of
from planting import copies, in_a_pass, moved, planted

BASELINE = "llvm-21.1.8"
STEPS = [
    ("gather-slsr-cuda", "21.1.8", "22.1.0"),
    ("call-ladder-hip", "19.1.7", "20.1.8"),
    ("noalias-args-hip", "22.1.0", "23.1.3"),
    ("kernels-globals-spirv", "22.1.0", "23.1.3"),
    ("call-results-cuda", "19.1.7", "20.1.8"),
    ("wide-reduction-cuda", "21.1.8", "22.1.0"),
    ("private-rows-hip", "20.1.8", "21.1.8"),
    ("shared-constant-spirv", "20.1.8", "21.1.8"),
]
TABLE = ["fft-cuda", "vertex-hip", "vertex-cpu", "gather-slsr-cuda", "noalias-args-hip"]


def noise(work: Path) -> None:
    """A toolchain against itself by times, beside a busy core."""
    timed = partial(bench, work, "(byval-param|vertex)-cuda", DEFAULT, DEFAULT, "--quick", "--budget", "4")
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as busy:
        try:
            print(f"{sum(timed().returncode for _ in range(20))} alarms in 20")
        finally:
            busy.kill()


def steps(work: Path) -> None:
    for workload, old, new in STEPS:
        print(
            f"{old} to {new}:",
            row_of(bench(work, workload, f"llvm-{old}", f"llvm-{new}"), workload),
            flush=True,
        )


def catalog(work: Path) -> None:
    """Millions of instructions."""
    print("| Release |", " | ".join(f"`{name}`" for name in TABLE), "|\n| --- |" + " --- |" * len(TABLE))
    for release in assay("toolchains").stdout.split():
        if not release.startswith("llvm-") or release.startswith("llvm-spirv"):
            continue
        bench(work, "|".join(TABLE), None, release)
        figures = metrics(work / "out")
        cells = [
            f"{figures[name]['instructions'] / 1e6:.0f}" if "instructions" in figures[name] else ""
            for name in TABLE
        ]
        print(f"| {release.removeprefix('llvm-')} |", " | ".join(cells), "|", flush=True)


def cpu_seconds(run: Callable[[], object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cost(work: Path) -> None:
    """CPU seconds of one count with its profile: a whole measurement, less one that finds it cached."""
    for workload in ("vertex-hip", "fft-library-cuda"):
        cached = partial(
            assay, "bench", "compile", "--no-history", "--out", work / "out", "--filter", f"^{workload}$"
        )
        cached("--counter", "assay-count")
        rest = cpu_seconds(partial(cached, "--counter", "assay-count"))
        print(f"{workload}: native {metrics(work / 'out')[workload]['compile_time']:.2f} s")
        for counter in ("assay-count", "cachegrind"):
            seconds = cpu_seconds(partial(bench, work, workload, None, DEFAULT, "--counter", counter)) - rest
            print(f"  {counter}: {seconds:.2f} s, {counts(work, workload)[-1] / 1e6:.1f} M", flush=True)


def duration(work: Path) -> None:
    """All the default workloads: with nothing cached, and then with only the baseline's counts."""
    call: list[str | Path] = [
        "bench",
        "compile",
        "--no-history",
        "--out",
        work / "out",
        "--baseline",
        BASELINE,
    ]

    def report(title: str, *options: str | Path) -> None:
        start = time.perf_counter()
        assay(*call, *options)
        print(f"{title}: {time.perf_counter() - start:.0f} s", flush=True)

    report("nothing cached", "--no-cache")
    assay(*call[:-2], "--toolchain", BASELINE)
    # A wrapper that no run has seen has a hash that none has.
    (work / "new/bin").mkdir(parents=True)
    for tool in ("clang", "llc"):
        (work / "new/bin" / tool).write_text(
            f'#!/bin/sh\n# {work}\nexec {prefix_of(DEFAULT)}/bin/{tool} "$@"\n'
        )
        (work / "new/bin" / tool).chmod(0o755)
    report("the baseline cached", "--toolchain", work / "new")


if __name__ == "__main__":
    trials = {
        each.__name__: each
        for each in (noise, copies, planted, moved, in_a_pass, steps, catalog, cost, duration)
    }
    if not sys.argv[1:] or set(sys.argv[1:]) - set(trials):
        sys.exit(f"name some of these trials: {' '.join(trials)}")
    for chosen in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            trials[chosen](Path(folder))
