#!/usr/bin/env python3
"""triage.py DIR: holds each crash in the results below DIR against the corpus, and times large logs."""

import collections
import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile
import time

LAUNCHER = pathlib.Path(__file__).resolve().parents[2] / "assay"
LOG_BYTES = 100 * 2**20
BUILD_LINES = (
    b"[123/4567] Building CXX object lib/Target/CMakeFiles/Target.dir/Lowering.cpp.o\n"
    b"/src/lib/Lowering.cpp:88:12: warning: unused variable 'Mask' [-Wunused-variable]\n"
    b"   88 |   unsigned Mask = 0xff00;\n"
)


def failures(results: pathlib.Path) -> set[tuple[str, str]]:
    """Each known bug's name, with its output on each release."""
    return {
        (test["bug"]["id"], test["output"])
        for file in results.glob("*/results.json")
        for test in json.loads(file.read_bytes())["tests"]
        if test["outcome"] == "known" and test["bug"]["kind"] == "crash"
    }


def match_each(logs: set[tuple[str, str]]) -> bool:
    tally: collections.Counter[str] = collections.Counter()
    for bug, log in sorted(logs):
        found = json.loads(subprocess.check_output([LAUNCHER, "triage", "--json"], input=log, text=True))
        same, similar = (
            {pathlib.Path(case).stem for crash in found["crashes"] for case in crash[key]}
            for key in ("matches", "similar")
        )
        if same - {bug}:
            print(f"{bug} is matched to {same - {bug}}")
        own = "own" if bug in same else "similar to its own" if bug in similar else f"none ({bug})"
        tally["another's" if same - {bug} else own] += 1
    print(f"{len(logs)} logs matched:", ", ".join(f"{count} {kind}" for kind, count in tally.most_common()))
    return "another's" not in tally


def time_log(name: str, piece: bytes) -> None:
    with tempfile.NamedTemporaryFile() as log:
        while log.tell() < LOG_BYTES:
            log.write(piece)
        log.flush()
        start = time.perf_counter()
        child = subprocess.Popen(
            [LAUNCHER, "triage", log.name], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        print(
            f"100 MB, {name}: {time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1024:.0f} MB,",
            f"exit status {os.waitstatus_to_exitcode(status)}",
        )


if __name__ == "__main__":
    corpus = failures(pathlib.Path(sys.argv[1]))
    one_crash = next(log for _, log in sorted(corpus) if "Stack dump" in log).encode() + b"\n"
    time_log("10 crashes", BUILD_LINES * 55_000 + one_crash)
    time_log("1,000 crashes", BUILD_LINES * 500 + one_crash)
    time_log("one line", b"0x1234 " * 100_000)
    time_log("binary", random.Random(1).randbytes(2**20))
    sys.exit(not match_each(corpus))
