#!/usr/bin/env python3
"""trials.py [noise|planted|steps|catalog]...: what docs/compile-time.md claims, measured again."""

import json
import pathlib
import shlex
import statistics
import subprocess
import sys
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
LAUNCHER = HERE.parents[1] / "assay"
TRIALS = 20
STEPS = [
    ("gather-slsr-cuda", "llvm-21.1.8", "llvm-22.1.0"),
    ("call-ladder-hip", "llvm-19.1.7", "llvm-20.1.8"),
    ("noalias-args-hip", "llvm-22.1.0", "llvm-23.1.3"),
    ("kernels-globals-spirv", "llvm-22.1.0", "llvm-23.1.3"),
]
TABLE = [
    "fft-cuda",
    "vertex-hip",
    "vertex-cpu",
    "gather-slsr-cuda",
    "call-ladder-hip",
    "noalias-args-hip",
]

Path = pathlib.Path


def assay(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([LAUNCHER, *arguments], capture_output=True, text=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return done


def bench(work: Path, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return assay("bench", "compile", "--no-cache", "--no-history", "--out", work / "out", *arguments)


def metrics(work: Path) -> dict[str, dict[str, float]]:
    tests = json.loads((work / "out/results.json").read_bytes())["tests"]
    return {test["name"].rpartition("/")[2]: test["metrics"] for test in tests}


def ir_file(work: Path, name: str, size: int) -> Path:
    file = work / f"{name}.ll"
    file.write_bytes(
        subprocess.check_output([sys.executable, HERE / "generators/unrolled_body.py", str(size)])
    )
    return file


def noise(work: Path) -> None:
    """A toolchain against itself, beside a busy core: by times, where the noise is, and by counts."""
    itself = ["--toolchain", "llvm-22.1.0", "--baseline", "llvm-22.1.0"]
    timed = ["--quick", "--budget", "4", "--filter", "^(byval-param|vertex)-cuda$"]
    counted: list[str | Path] = ["--source", ir_file(work, "small", 2)]
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as busy:
        try:
            for name, way in (("times", timed), ("counts", counted)):
                alarms = sum(bench(work, *itself, *way).returncode for _ in range(TRIALS))
                print(f"a toolchain against itself, by {name}: {alarms} alarms in {TRIALS}", flush=True)
        finally:
            busy.kill()


def planted(work: Path) -> None:
    """llc is made to compile more declarations than it was given: 1% more instructions."""
    llc = shlex.quote(assay("toolchains", "path", "llvm-22.1.0").stdout.strip() + "/bin/llc")
    source = ir_file(work, "small", 2)

    def toolchain(name: str, declarations: int) -> Path:
        heavier = work / f"{name}.ll"
        heavier.write_text(
            source.read_text() + "".join(f"declare void @d{n}()\n" for n in range(declarations))
        )
        script = work / name / "bin/llc"
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(f'#!/bin/bash\nexec {llc} "${{@/#*small.ll/{heavier}}}"\n')
        script.chmod(0o755)
        return script.parents[1]

    def count(declarations: int) -> float:
        bench(work, "--toolchain", toolchain("probe", declarations), "--source", source)
        return metrics(work)["small.ll"]["instructions"]

    plain, probe = count(0), 30
    needed = max(1, round(0.01 * plain / ((count(probe) - plain) / probe)))
    pair: list[str | Path] = ["--baseline", toolchain("clean", 0), "--toolchain", toolchain("laden", needed)]
    found = sum("slower" in bench(work, *pair, "--source", source).stdout for _ in range(TRIALS))
    extra = metrics(work)["small.ll"]["instructions"] / plain - 1
    print(f"{extra:.2%} of planted work: found {found} times in {TRIALS}", flush=True)


def steps(work: Path) -> None:
    for workload, old, new in STEPS:
        output = bench(work, "--baseline", old, "--toolchain", new, "--filter", workload).stdout
        line = [line for line in output.splitlines() if workload in line][-1]
        print(f"{old} to {new}:", *line.split(), flush=True)


def catalog(work: Path) -> None:
    """CPU time as a ratio of the default release's, which is timed in turns with each."""
    print("| Release |", " | ".join(TABLE), "|\n| --- |", " --- |" * len(TABLE))
    for release in assay("toolchains").stdout.split():
        if not release.startswith("llvm-") or release.startswith("llvm-spirv"):
            continue
        pair = ["--baseline", "llvm-22.1.0", "--toolchain", release]
        bench(work, *pair, "--quick", "--budget", "0", "--filter", f"^({'|'.join(TABLE)})$")
        times = [
            {
                test["name"].rpartition("/")[2]: test.get("samples", {}).get("compile_time")
                for test in json.loads(file.read_bytes())["tests"]
            }
            for file in (work / "out/baseline/results.json", work / "out/results.json")
        ]
        cells = [
            f"{statistics.median(times[1][name]) / statistics.median(times[0][name]):.2f}"
            if times[1][name]
            else ""
            for name in TABLE
        ]
        print(f"| {release.removeprefix('llvm-')} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    trials = {trial.__name__: trial for trial in (noise, planted, steps, catalog)}
    for chosen in sys.argv[1:] or trials:
        with tempfile.TemporaryDirectory() as folder:
            trials[chosen](Path(folder))
