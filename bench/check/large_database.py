#!/usr/bin/env python3
"""large_database.py: what `assay check` costs on a database of 5,000 entries, beside its device compiles.

Those are 50, of the kernel families, as CUDA and as HIP. Run it on a quiet machine.
"""

import concurrent.futures
import json
import os
import pathlib
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable

ROOT = pathlib.Path(__file__).resolve().parents[2]
ENTRIES = 5000
FOR_A_DEVICE = 50
HOST_FLAGS = [f"-I/opt/project/module{number}/include" for number in range(20)] + [
    "-O2",
    "-std=c++17",
    "-Wall",
]


def wall_seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def tool_commands() -> dict[str, list[str]]:
    shown = subprocess.check_output([ROOT / "assay", "toolchains", "show"], text=True)
    return {name: shlex.split(words) for name, words in re.findall(r"(?m)^  %(\S+) +(.*)$", shown)}


def device_commands(folder: pathlib.Path) -> list[list[str]]:
    """Each makes a device's object, and so for CUDA calls ptxas, as a project's own build would."""
    families = sorted(ROOT.glob("kernels/*/kernel.h"))
    tools = tool_commands()
    commands = []
    for number in range(FOR_A_DEVICE):
        source = folder / f"device{number}.cpp"
        source.write_text(f'#include "{families[number // 2 % len(families)]}"\n')
        cuda = [
            *tools["cuda-sdk"],
            "--offload-arch=sm_80",
            f"--ptxas-path={ptxas_beside(tools['cuda-sdk'])}",
            "-c",
        ]
        hip = [*tools["hip"], "--offload-arch=gfx90a", "-S", "-Xclang", "-emit-obj"]
        flags = ["-O3", "-std=c++17", "-DFEW_SHAPES", str(source), "-o", f"{source}.o"]
        commands.append((cuda if number % 2 == 0 else hip) + flags)
    return commands


def ptxas_beside(cuda: list[str]) -> pathlib.Path:
    sdk = next(word for word in cuda if word.startswith("--cuda-path=")).split("=", 1)[1]
    return pathlib.Path(sdk).parents[1] / "bin/ptxas"


def write_database(folder: pathlib.Path, commands: list[list[str]]) -> None:
    hosts = [
        ["ccache", "g++", *HOST_FLAGS, "-c", f"host{n}.cpp", "-o", f"host{n}.o"]
        for n in range(ENTRIES - len(commands))
    ]
    entries = [
        {"directory": str(folder), "file": words[-3], "command": shlex.join(words)}
        for words in commands + hosts
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries, indent=2))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        commands = device_commands(folder)
        write_database(folder, commands)

        def compile_all() -> None:
            with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
                list(pool.map(subprocess.check_call, commands))

        def check() -> None:
            subprocess.run(
                [ROOT / "assay", "check", folder, "--out", folder / "out", "--no-history"],
                check=True,
                capture_output=True,
            )

        before, first, second, after = map(wall_seconds, (compile_all, check, check, compile_all))
    print(f"The compiles alone: {before:.1f} s before, {after:.1f} s after")
    print(f"check: {first:.1f} s, which is {2 * first / (before + after):.3f} times their mean")
    print(f"check again: {second:.1f} s")


if __name__ == "__main__":
    main()
