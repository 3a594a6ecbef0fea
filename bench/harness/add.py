#!/usr/bin/env python3
"""add.py [NAME]...: buries crash cases of the corpus in unrelated code, and has `assay add` dig them out."""

import json
import pathlib
import random
import re
import shlex
import subprocess
import sys
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
CASES = [
    "nvptx/llvm-57405",
    "nvptx/llvm-63347",
    "nvptx/llvm-79459",
    "nvptx/llvm-171890",
    "amdgpu/amdgpujl-756",
    "amdgpu/llvm-54274",
    "amdgpu/llvm-167500",
    "spirv/llvm-187960",
    "spirv/llvm-195402",
    "spirv/llvm-201417",
]
UNRELATED_KERNELS = 32


def filter_kernel(name: str, convention: str) -> str:
    """A loop of 70 lines, in the syntax that every release reads."""
    noise = random.Random(name)
    pointer = "float addrspace(1)*"
    taps = "".join(
        f"  %at{tap} = add i32 %i, {noise.randrange(64)}\n"
        f"  %from{tap} = getelementptr float, {pointer} %in, i32 %at{tap}\n"
        f"  %x{tap} = load float, {pointer} %from{tap}\n"
        f"  %term{tap} = fmul float %x{tap}, {noise.randrange(1, 99)}.5\n"
        f"  %sum{tap + 1} = {noise.choice(['fadd', 'fsub'])} float %sum{tap}, %term{tap}\n"
        for tap in range(11)
    )
    return (
        f"define {convention} void @{name}({pointer} %in, {pointer} %out, i32 %n, float %sum0) {{\n"
        f"entry:\n  br label %loop\nloop:\n  %i = phi i32 [0, %entry], [%next, %loop]\n{taps}"
        f"  %to = getelementptr float, {pointer} %out, i32 %i\n  store float %sum11, {pointer} %to\n"
        "  %next = add i32 %i, 1\n  %more = icmp slt i32 %next, %n\n"
        "  br i1 %more, label %loop, label %done\ndone:\n  ret void\n}\n"
    )


def body_of(case: pathlib.Path) -> list[str]:
    return [line for line in case.read_text().splitlines() if line and not line.startswith(";")]


def bury(case: pathlib.Path) -> str:
    convention = {"nvptx": "ptx_kernel", "amdgpu": "amdgpu_kernel", "spirv": "spir_kernel"}[case.parent.name]
    kernels = [filter_kernel(f"filter{index}", convention) for index in range(UNRELATED_KERNELS)]
    own = body_of(case)
    heading = [line for line in own if line.startswith("target ")]
    rest = [line for line in own if line not in heading]
    return "\n".join([*heading, *kernels[:19], *rest, *kernels[19:]])


def assay(*arguments: str | pathlib.Path) -> str:
    return subprocess.run([ROOT / "assay", *arguments], capture_output=True, text=True, check=False).stdout


def trial(name: str, work: pathlib.Path) -> bool:
    (case,) = (ROOT / "reduced").glob(f"{name}-*.ll")
    buried = work / "buried.ll"
    buried.write_text(bury(case))
    command = shlex.split(re.findall(r"RUN: %(llc .*) %s", case.read_text())[0])
    start = time.perf_counter()
    assay("add", buried, "--bug", "unknown", "--out", work / "new", "--", *command, buried)
    seconds = time.perf_counter() - start
    (new,) = (work / "new").iterdir()

    # The same bug: on each release, the corpus's case and the new one fail together, and the new
    # one's output has the old one's signature.
    log = work / "crash.log"
    proof = assay("prove", "--cases", new.parent, "--filter", f"^extra/|{name}-", "--out", work / "proof")
    bad: dict[bool, set[str]] = {False: set(), True: set()}
    for results in (work / "proof").glob("*/results.json"):
        for test in json.loads(results.read_bytes())["tests"]:
            if test["outcome"] == "known":
                bad["extra/" in test["name"]].add(results.parent.name)
                if "extra/" in test["name"]:
                    log.write_text(test["output"])
    found = json.loads(assay("triage", "--json", log))
    is_same = any(case.name in match for match in found["matches"] + found["similar"])
    is_proven = "no disagreement" in proof
    print(
        f"{name}: {len(body_of(buried))} lines to {len(body_of(new))} in {seconds:.0f} s;",
        f"{'the same' if is_same else 'ANOTHER'} signature; {'proven' if is_proven else 'NOT PROVEN'};",
        f"{len(bad[True])} bad releases, differing in {sorted(bad[True] ^ bad[False]) or 'none'}",
        flush=True,
    )
    return is_same and is_proven and bad[True] == bad[False]


if __name__ == "__main__":
    outcomes = []
    for chosen in sys.argv[1:] or CASES:
        with tempfile.TemporaryDirectory() as folder:
            outcomes.append(trial(chosen, pathlib.Path(folder)))
    sys.exit(not all(outcomes))
