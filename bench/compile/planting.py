"""The trials that plant work in a compiler, or change nothing but its path."""

import os
import shutil
import subprocess
from pathlib import Path

from measuring import DEFAULT, bench, counts, prefix_of, row_of

SMALL = [
    "byval-param-cuda",
    "noalias-args-hip",
    "unrolled-body-cuda",
    "many-kernels-hip",
    "mathlib-spirv",
    "nonbonded-cuda",
    "reduce-cpu",
    "vertex-hip",
    "vertex-spirv",
    "reduce-cuda",
]
# Two instructions a turn.
SPIN = '{{ long turns = {}; asm volatile("1: dec %0; jns 1b" : "+r"(turns)); }}'


def copies(work: Path) -> None:
    """A toolchain against a copy of itself, at a path of another length each time."""
    copy = work / "copy"
    shutil.copytree(prefix_of(DEFAULT), copy, symlinks=True)
    alarms, furthest = 0, 0.0
    for trial in range(100):
        copy = copy.rename(work / ("x" * (trial + 1)))
        workload = SMALL[trial % len(SMALL)]
        alarms += bench(work, workload, DEFAULT, copy, "--threshold", "0.1").returncode
        old, new = counts(work, workload)
        furthest = max(furthest, abs(new / old - 1))
    print(f"{alarms} alarms in 100; the counts differed by at most {furthest:.5%}")


def laden(folder: Path, turns: int, allocations: int) -> Path:
    """The default release with a library that spins, and then keeps some blocks, which moves all the heap."""
    (folder / "bin").mkdir(parents=True, exist_ok=True)
    source = f"""void* malloc(unsigned long);
        __attribute__((constructor)) static void work(void) {{
          {SPIN.format(turns)}
          for (int block = 0; block < {allocations}; ++block) malloc(24 + 72 * block);
        }}"""
    library = folder / f"{turns:010}-{allocations:02}.so"
    subprocess.run(
        ["cc", "-w", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source, text=True, check=True
    )
    for tool in ("clang", "llc"):
        script = folder / "bin" / tool
        script.write_text(f'#!/bin/sh\nLD_PRELOAD={library} exec {prefix_of(DEFAULT)}/bin/{tool} "$@"\n')
        script.chmod(0o755)
    return folder


def planted(work: Path, moves_heap: bool = False) -> None:
    """0.2% more work, twice in each of ten workloads."""
    clean = laden(work / "clean", 0, 0)
    plain: dict[str, float] = {}
    found = 0
    for trial in range(20):
        workload = SMALL[trial % len(SMALL)]
        if workload not in plain:
            bench(work, workload, None, clean)
            plain[workload] = counts(work, workload)[-1]
        slower = laden(work / "laden", round(0.001 * plain[workload]) + trial, moves_heap * (trial + 1))
        row = row_of(bench(work, workload, clean, slower, "--threshold", "0.1"), workload)
        found += " slower " in row
        print(row, flush=True)
    print(f"0.2% of planted work: found {found} times in 20")


def moved(work: Path) -> None:
    """The same, in a build whose heap lies otherwise in each trial."""
    planted(work, moves_heap=True)


def in_a_pass(work: Path) -> None:
    """0.5% more work in one pass of the tree that bench/assertions/build-llvm has made in $LLVM_TREE."""
    tree = Path(os.environ["LLVM_TREE"])
    workload = "byval-param-cuda"  # It has one function, so the pass runs once.
    source = tree / "source/llvm/lib/CodeGen/MachineSink.cpp"
    opening = "bool MachineSinking::runOnMachineFunction(MachineFunction &MF) {"
    sound = source.read_text()

    def built(name: str, text: str) -> Path:
        if source.read_text() != text:
            source.write_text(text)
        subprocess.run(["ninja", "-C", tree / "build", "llc"], check=True, capture_output=True)
        (work / name / "bin").mkdir(parents=True)
        shutil.copy(tree / "build/bin/llc", work / name / "bin")
        return work / name

    clean = built("clean", sound)
    bench(work, workload, None, clean)
    spin = SPIN.format(round(0.0025 * counts(work, workload)[-1]))
    try:
        slower = built("laden", sound.replace(opening, opening + spin))
    finally:
        source.write_text(sound)
    print(row_of(bench(work, workload, clean, slower, "--threshold", "0.1"), workload))
