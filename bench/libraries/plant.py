#!/usr/bin/env python3
"""plant.py [FAULTS]: plants faults in each library test, one at a time, and counts those that fail it.

The default toolchain is wrapped in this script, which changes one instruction of the optimised IR before
the back end sees it. Where nothing is executed, the fault is a call that no library defines.
"""

import hashlib
import json
import os
import pathlib
import random
import re
import subprocess
import sys
import tempfile

ROOT = pathlib.Path(__file__).resolve().parents[2]
SWAPS = {
    r"= add( nuw)?( nsw)? ": "= sub ",
    r"= sub( nuw)?( nsw)? ": "= add ",
    r"= xor ": "= or ",
    r"= shl( nuw)?( nsw)? ": "= lshr ",
    r"= fadd ": "= fsub ",
    r"= fmul ": "= fdiv ",
    r"= icmp( samesign)? (slt|sgt|ult|ugt) ": "= icmp eq ",
    r"= fcmp( \w+)*? (olt|ogt) ": "= fcmp oeq ",
    r"@llvm.nvvm.f2i.rn(?=\(.*%)": "@llvm.nvvm.f2i.rz",
}


def with_wrong_instruction(module: str, seed: str) -> str:
    sites = [(match.span(), wrong) for right, wrong in SWAPS.items() for match in re.finditer(right, module)]
    (start, end), wrong = random.Random(seed).choice(sites)
    return module[:start] + wrong + module[end:]


def with_undefined_call(module: str) -> str:
    return (
        module.replace("  ret void", "  call void @planted()\n  ret void")
        + "declare hidden void @planted()\n"
    )


def act_as_clang(real: pathlib.Path, arguments: list[str]) -> int:
    if "-o" not in arguments or not re.search(r"/libraries/.*\.(cu|hip)$", source := arguments[-3]):
        return subprocess.run([real / "clang", *arguments], check=False).returncode
    is_hip = source.endswith(".hip")
    front = [word for word in arguments[:-2] if not (is_hip and word in ("-Xclang", "-emit-obj"))]
    kept = pathlib.Path(os.environ["ASSAY_PLANT_CACHE"], hashlib.sha256(str(front).encode()).hexdigest())
    if not kept.exists():
        subprocess.run([real / "clang", *front, "-emit-llvm", "-o", kept], check=True)
    if "// NOT-EXECUTED:" in pathlib.Path(source).read_text():
        module = with_undefined_call(kept.read_text())
    else:
        module = with_wrong_instruction(
            kept.read_text(), os.environ["ASSAY_PLANT_SEED"] + pathlib.Path(source).name
        )
    target = ["-mcpu=gfx90a", "-filetype=obj"] if is_hip else ["-mcpu=sm_80", "-mattr=+ptx80"]
    back = [str(real / "llc"), *target, "-o", arguments[-1]]
    return subprocess.run(back, input=module, text=True, check=False).returncode


def main() -> int:
    faults = int(sys.argv[1]) if len(sys.argv) > 1 else 4
    prefix = subprocess.check_output([ROOT / "assay", "toolchains", "path", "llvm-22.1.0"], text=True).strip()
    caught: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        (folder / "bin").mkdir()
        (folder / "bin/llc").symlink_to(f"{prefix}/bin/llc")
        (folder / "bin/clang").write_text(
            f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" --as-clang "{prefix}/bin" "$@"\n'
        )
        (folder / "bin/clang").chmod(0o755)
        for seed in range(faults):
            chosen = "^libraries/.*/(cuda-sm_80|hip-gfx90a)-O3"
            subprocess.run(
                [
                    ROOT / "assay",
                    "run",
                    "--toolchain",
                    folder,
                    "--filter",
                    chosen,
                    "--no-history",
                    "--out",
                    folder / "out",
                ],
                env=os.environ | {"ASSAY_PLANT_CACHE": name, "ASSAY_PLANT_SEED": str(seed)},
                stdout=subprocess.DEVNULL,
                check=False,
            )
            for test in json.loads((folder / "out/results.json").read_text())["tests"]:
                symptoms = caught.setdefault(test["name"].removeprefix("Assay :: "), [])
                symptoms += [test["symptom"]] if test["outcome"] in ("fail", "changed") else []
    for test, symptoms in caught.items():
        print(f"{len(symptoms)} of {faults}  {test}  {' '.join(sorted(set(symptoms)))}")
    print(f"{sum(map(len, caught.values()))} of {faults * len(caught)} faults failed their test")
    return 0 if all(caught.values()) else 1


if __name__ == "__main__":
    sys.exit(
        act_as_clang(pathlib.Path(sys.argv[2]), sys.argv[3:]) if sys.argv[1:2] == ["--as-clang"] else main()
    )
