import json
import os

import pytest
from support import HARNESS, ROOT, assert_refused, succeed, wrap, write_script

SWAP = ROOT / "reduced/nvptx/unreported-15-bswap-v2i32.ll"
LLC = ["llc", "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_100", SWAP, "-o", os.devnull]


def sweep(assay, releases, *arguments):
    done = assay("sweep", "--json", "--releases", releases, *arguments)
    return done.returncode, json.loads(done.stdout)


def test_a_bug_that_comes_and_goes(assay):
    twice = ROOT / "reduced/amdgpu/llvm-123173-promote-alloca-self-index.ll"
    command = ["llc", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx906", twice, "-o", os.devnull]
    status, found = sweep(assay, "llvm-17.0.6,llvm-21.1.8,llvm-22.1.0,nvcc-12.9", "--", *command)
    assert status == 1
    assert list(found["results"].values()) == ["fail", "pass", "fail", "unsupported"]
    assert found["transitions"] == [
        "Fixed between llvm-17.0.6 and llvm-21.1.8",
        "Broken between llvm-21.1.8 and llvm-22.1.0",
    ]


def test_an_unknown_processor_is_unsupported_though_llc_only_warns(assay):
    _, found = sweep(assay, "llvm-17.0.6,llvm-23.1.3", "--", *LLC)
    assert found["results"] == {"llvm-17.0.6": "unsupported", "llvm-23.1.3": "fail"}
    assert "Cannot select" in found["details"]["llvm-23.1.3"]


def test_input_that_cannot_be_parsed_is_unsupported_and_a_failed_check_is_not(assay, tmp_path):
    (tmp_path / "new syntax.ll").write_text("; CHECK: absent\ndefine void @f(ptr %p) {\n  ret void\n}\n")
    pipeline = "llc -mtriple=nvptx64 <'new syntax.ll' | FileCheck 'new syntax.ll'"
    _, found = sweep(assay, "llvm-12.0.1,llvm-22.1.0", "--", "bash", "-o", "pipefail", "-c", pipeline)
    assert found["results"] == {"llvm-12.0.1": "unsupported", "llvm-22.1.0": "fail"}


def test_a_tool_that_a_release_lacks_is_not_taken_from_path(assay, tmp_path):
    write_script(tmp_path / "bin/llvm-spirv", "exit 0")
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    done = assay("sweep", "--releases", "llvm-22.1.0", "--", "sh", "-c", "llvm-spirv || true", env=env)
    assert (done.returncode, "it has no llvm-spirv" in done.stdout) == (2, True)
    assert_refused(assay("sweep", "--releases", "llvm-22.1.0", "--", "no-such-program"), "no-such-program")
    assert_refused(assay("sweep"), "--")


def test_a_hang_is_a_failure(assay):
    _, found = sweep(assay, "llvm-22.1.0", "--timeout", "0.2", "--", "sleep", "60")
    assert "time limit" in found["details"]["llvm-22.1.0"]


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], 1),
        (["--find-fix"], 0),
        (["--signature", "another bug"], 125),
        (["--build", "false"], 125),
        (["--typo"], 128),
    ],
)
def test_the_predicate_speaks_gits_language(assay, llvm22, options, status):
    assert assay("predicate", "--toolchain", llvm22, *options, "--", *LLC).returncode == status


def test_a_build_that_does_not_start_is_skipped_and_a_wrong_path_stops_the_bisection(assay, tmp_path):
    write_script(tmp_path / "build/bin/llc", "exit 1")
    assert assay("predicate", "--toolchain", "build", "--", *LLC).returncode == 125
    assert assay("predicate", "--toolchain", "./biuld", "--", *LLC).returncode == 128


def test_git_bisect_finds_the_commit_past_one_that_does_not_build(llvm21, llvm22, tmp_path):
    def git(*arguments):
        return succeed("git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments, cwd=tmp_path)

    git("init", "-q")
    for number, real in enumerate([llvm21, llvm21, llvm21, llvm21, llvm22, llvm22]):
        wrap(tmp_path / "build", real, tools=["llc"])
        write_script(tmp_path / "make", f"exit {int(number == 2)}")
        git("add", ".")
        git("commit", "-q", "--allow-empty", "-m", f"change {number}")
    git("bisect", "start", "HEAD", "HEAD~5")
    output = git(
        "bisect", "run", HARNESS, "predicate", "--toolchain", "build", "--build", "./make", "--", *LLC
    )
    assert "cannot tell" in output
    assert git("log", "-1", "--format=%s", "refs/bisect/bad") == "change 4\n"
