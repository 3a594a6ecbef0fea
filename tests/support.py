"""Runs the harness as a user does, against real and deliberately faulty toolchains."""

import json
import os
import re
import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ["ASSAY_TEST_BUILD"])
HARNESS = BUILD / "bin/assay"
JUDGES = BUILD / "libexec/assay/judges"
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
FOUNDING = "intel-20103|llvm-56986|intel-3271|pixeltrack-licm|rocfft-lds"
PRMT = "reduced/nvptx/intel-20103-prmt-known-bits.ll"
LLVM_TOOLS = ["clang", "llc", "opt", "llvm-as", "llvm-link"]


def call(*command, **options):
    return subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, check=False, **options
    )


def succeed(*command, **options):
    done = call(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def compile_for_cpu(llvm, source, *flags):
    """A shared library beside `source`."""
    library = source.with_suffix(".so")
    succeed(llvm / "bin/clang", "--no-default-config", "-fPIC", "-c", *flags, source, "-o", f"{library}.o")
    succeed(JUDGES / "ld.lld", "-shared", f"{library}.o", "-o", library)
    return library


def prefix_of(release):
    return Path(subprocess.check_output([HARNESS, "toolchains", "path", release], text=True).strip())


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/bash\n{body}\n")
    path.chmod(0o755)
    return path


def wrap(folder, real, body='exec "$real" "$@"', tools=LLVM_TOOLS, suffix=""):
    """A toolchain of scripts, in which $real is the tool of that name in the prefix `real`."""
    for tool in tools:
        write_script(
            folder / "bin" / (tool + suffix), f"real={shlex.quote(str(real / 'bin' / tool))}\n{body}"
        )
    return folder


def editing(folder, real, suffix, script):
    """A toolchain that edits each output of this suffix with sed."""
    body = f"""\"$real" "$@" || exit
    [[ ${{@: -2:1}} == -o && ${{@: -1}} == *{suffix} ]] && sed -Ei '{script}' "${{@: -1}}"; exit 0"""
    return wrap(folder, real, body)


def with_assertions(folder, real, tripped_by):
    """A toolchain that says that it has assertions, and fails one if its arguments contain this text."""
    body = f"""
        [[ $1 == --version ]] && {{ "$real" "$@" | sed 's/Optimized build/& with assertions/'; exit; }}
        [[ $* == *{tripped_by}* ]] && {{ echo "llc: Assertion \\`Width == 32' failed."; kill -ABRT $$; }}
        exec "$real" "$@"
    """
    return wrap(folder, real, body)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited for a minute"
        time.sleep(0.02)


def processes_mentioning(text):
    return call("pgrep", "-af", text).stdout.splitlines()


def assert_refused(done, *words):
    assert done.returncode == 2, done.stdout + done.stderr
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for word in words:
        assert str(word) in done.stderr


@dataclass
class Run:
    status: int
    text: str
    results: dict

    @property
    def tests(self):
        return {test["name"].removeprefix("Assay :: "): test for test in self.results["tests"]}

    @property
    def outcomes(self):
        return {name: test["outcome"] for name, test in self.tests.items()}

    @property
    def only(self):
        (test,) = self.results["tests"]
        return test


class Assay:
    def __init__(self, folder):
        self.folder = folder
        self.out = folder / "the results"

    def __call__(self, *arguments, env=None, **options):
        return call(HARNESS, *arguments, cwd=self.folder, env=os.environ | (env or {}), **options)

    def run(self, *arguments, **options):
        done = self("run", "--out", self.out, *arguments, **options)
        assert done.returncode in (0, 1), done.stderr
        return Run(done.returncode, done.stdout, json.loads((self.out / "results.json").read_text()))


def made_up_test(name, outcome="pass", target="cuda", **fields):
    return {"name": f"Assay :: {name}", "outcome": outcome, "labels": [target], "metrics": {}} | fields


def made_up_bug(**fields):
    bug = {"id": "t-1-bug", "report": "https://example.org/1", "kind": "wrong-code", "cause": "The cause."}
    return bug | {"affects": "llvm", "signatures": [["boom"]]} | fields


def made_up_run(folder, *tests, toolchain="old", day=1, host="here", **fields):
    """A result directory, as small as the format allows."""
    folder.mkdir(parents=True, exist_ok=True)
    results = {
        "format_version": 1,
        "toolchain": {"name": toolchain, "product": "llvm", "version": "22.1.0", "hash": toolchain},
        "host": {"name": host},
        "started": f"2026-01-{day:02}T00:00:00Z",
        "tests": tests,
    }
    (folder / "results.json").write_text(json.dumps(results | fields))
    return folder


class Cases:
    """A directory of cases; `arguments` select them and no others."""

    def __init__(self, folder):
        self.folder = folder
        self.arguments = ["--cases", folder, "--filter", "^extra/"]
        folder.mkdir()

    def add(self, *lines, name="test-1-case.ll", affects="none", kind="crash", body=""):
        header = ["The cause.", "BUG: https://example.org/1", f"KIND: {kind}", f"AFFECTS: {affects}", *lines]
        file = self.folder / name
        file.write_text("".join(f"; {line}\n" for line in header) + body)
        return file
