#!/usr/bin/env python3
"""amdgpu_mutations.py [COUNT [FIRST]]: how many changes of one executed instruction the checks catch.

Each change is drawn from a seed of its own, counting from FIRST, and is written over the instruction in the
code object. An instruction counts as executed if a trap in its place is reached.
"""

import collections
import concurrent.futures
import dataclasses
import os
import pathlib
import random
import re
import subprocess
import sys
import tempfile

LAUNCHER = pathlib.Path(__file__).resolve().parents[2] / "assay"
MODULES = "/(fft|nonbonded|reduce|vertex)/hip-(gfx90a-O2|gfx942-O3|gfx1100-O3|gfx1201-O3)$"
KINDS = {"opcode": 30, "operand": 30, "offset": 20, "wait": 15, "barrier": 5}
OPPOSITES = [("add", "sub"), ("mul", "add"), ("and", "or"), ("xor", "or"), ("min", "max"), ("lshl", "lshr")]
OPPOSITES += [("lshlrev", "lshrrev"), ("lt", "ge"), ("gt", "le"), ("eq", "ne"), ("scc0", "scc1")]
OPPOSITES += [("execz", "execnz"), ("vccz", "vccnz"), ("mov", "not"), ("fmac", "mul")]
REGISTER = re.compile(r"\b([vs])(?:(\d+)\b|\[(\d+):(\d+)\])")


@dataclasses.dataclass(frozen=True)
class Instruction:
    text: str
    offset: int  # In the file.
    size: int


def output_of(*command: object, text: str = "") -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, input=text, capture_output=True, text=True, check=False).stdout


class Module:
    def __init__(self, file: pathlib.Path, tools: pathlib.Path) -> None:
        self.file, self.tools = file, tools
        self.processor = file.name.split("-")[1]
        section = re.findall(r"\.text +PROGBITS +(\w+) (\w+)", output_of(tools / "llvm-readelf", "-SW", file))
        shift = int(section[0][0], 16) - int(section[0][1], 16)
        listing = output_of(tools / "llvm-objdump", "-d", file)
        lines = re.findall(r"^\t(.*?) *// (\w+):((?: \w{8})+)", listing, re.MULTILINE)
        self.code = [
            Instruction(text, int(at, 16) - shift, 4 * len(words.split())) for text, at, words in lines
        ]

    def verify_with(self, old: Instruction, text: str) -> subprocess.CompletedProcess[str] | None:
        """None if the new instruction does not exist, or does not fit."""
        flags = ["-triple=amdgcn", f"-mcpu={self.processor}", "-show-encoding"]
        listing = output_of(self.tools / "llvm-mc", *flags, text=text + "\ns_nop 0")
        encodings = [
            bytes.fromhex(re.sub("0x|,", "", found)) for found in re.findall(r"encoding: \[(.*)\]", listing)
        ]
        if len(encodings) != 2 or len(encodings[0]) > old.size:
            return None
        contents = bytearray(self.file.read_bytes())
        contents[old.offset : old.offset + old.size] = (encodings[0] + 2 * encodings[1])[: old.size]
        with tempfile.NamedTemporaryFile() as mutant:
            pathlib.Path(mutant.name).write_bytes(contents)
            command = [
                str(LAUNCHER),
                "verify",
                self.file.parent.name,
                mutant.name,
                "--device",
                "amdgpu-sim:2000000",
            ]
            return subprocess.run(command, capture_output=True, text=True, check=False)


def changed(text: str, kind: str, chance: random.Random) -> str | None:
    mnemonic, _, operands = text.partition(" ")
    if kind in ("wait", "barrier"):
        wanted = r"s_waitcnt|s_wait_(loadcnt|dscnt|kmcnt|loadcnt_dscnt)" if kind == "wait" else "s_barrier.*"
        return "s_nop 0" if re.fullmatch(wanted, mnemonic) else None
    if kind == "offset":
        offset = re.search(r"offset[01]?:(-?\d+)", text)
        step = 4 if "offset:" in text else 1
        return offset and f"{text[: offset.start(1)]}{int(offset[1]) + step}{text[offset.end(1) :]}"
    if kind == "opcode":
        words = mnemonic.split("_")
        swaps = [(a, b) for pair in OPPOSITES for a, b in (pair, pair[::-1]) if a in words]
        if not swaps:
            return None
        old, new = chance.choice(swaps)
        return "_".join(new if word == old else word for word in words) + " " + operands
    registers = list(REGISTER.finditer(text))
    if not registers:
        return None
    found = chance.choice(registers)
    first, last = int(found[2] or found[3]), int(found[2] or found[4])
    step = (last - first + 1) * (-1 if first > last - first else 1)
    other = f"{first + step}" if found[2] else f"[{first + step}:{last + step}]"
    return f"{text[: found.start()]}{found[1]}{other}{text[found.end() :]}"


def trial(seed: int, modules: list[Module]) -> tuple[str, bool]:
    chance = random.Random(seed)
    (kind,) = chance.choices(list(KINDS), list(KINDS.values()))
    while True:
        module = chance.choice(modules)
        changes = [(old, new) for old in module.code if (new := changed(old.text, kind, chance))]
        if not changes:
            continue
        old, new = chance.choice(changes)
        done = module.verify_with(old, new)
        if done is None:
            continue
        if done.returncode == 1:  # So it was executed.
            return kind, True
        trapped = module.verify_with(old, "s_trap 2")
        if trapped is not None and "trapped" in trapped.stderr:
            name = f"{module.file.parent.name}/{module.file.name}"
            print(
                f"{seed}: {name} {old.offset:#x}: {old.text} -> {new}: status {done.returncode}", flush=True
            )
            return kind, False


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    seeds = range(first, first + count)
    tools = pathlib.Path(output_of(LAUNCHER, "toolchains", "path", "llvm-22.1.0").strip()) / "bin"
    with tempfile.TemporaryDirectory() as folder:
        output_of(LAUNCHER, "bundle", "--full", "--filter", MODULES, "--out", folder)
        modules = [Module(file, tools) for file in sorted(pathlib.Path(folder).glob("modules/kernels/*/*"))]
        for module in modules:
            unchanged = module.verify_with(module.code[0], module.code[0].text)
            if unchanged is None or unchanged.returncode != 0:
                sys.exit(f"{module.file} is not right as it is")
        print("The survivors:")
        with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            tally = collections.Counter(pool.map(lambda seed: trial(seed, modules), seeds))
    for kind in KINDS:
        print(f"{kind}: {tally[kind, True]} of {tally[kind, True] + tally[kind, False]}")
    print(f"caught: {sum(tally[kind, True] for kind in KINDS)} of {count}")


if __name__ == "__main__":
    main()
