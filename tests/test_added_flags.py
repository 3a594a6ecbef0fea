"""--flags."""

import pathlib

import pytest
from support import PRMT, assert_refused, wrap

KERNEL = "kernels/vertex/hip-gfx942-O3"
CELLS = "conformance/control/hip-gfx90a-opt-O3"


def only(*names):
    return ["--filter", "^(" + "|".join(names) + ")$"]


@pytest.fixture
def spy(llvm22, tmp_path):
    """A toolchain, and a function that gives its calls that name a file."""
    log = tmp_path / "calls"
    folder = wrap(tmp_path / "a spy", llvm22, f'echo "${{0##*/}} $*" >>"{log}"; exec "$real" "$@"')
    return folder, lambda file: [line for line in log.read_text().splitlines() if file in line]


def test_each_tool_gets_the_flags_that_it_knows_and_a_case_gets_none(assay, spy):
    toolchain, calls_on = spy
    flags = "-verify-machineinstrs -fno-unroll-loops"
    run = assay.run("--toolchain", toolchain, f"--flags={flags}", *only(KERNEL, CELLS, PRMT))
    assert set(run.outcomes.values()) == {"pass"}
    assert run.results["flags"] == flags
    assert f"with {flags}" in run.text

    (clang,) = calls_on("vertex/kernel.h")
    assert "-mllvm -verify-machineinstrs -fno-unroll-loops" in clang
    others = calls_on("hip-gfx942-O3/t.o") + calls_on("cells.")
    assert {call.split()[0] for call in others} == {"llc", "opt"}
    assert all(" -verify-machineinstrs" in call and "unroll" not in call for call in others)
    assert ["-verify" in call for call in calls_on("prmt-known-bits")] == [False]


def test_a_fault_under_the_flags_is_new_and_its_file_has_them(assay):
    test = "conformance/convert/hip-gfx900-O2"
    plain = assay.run(*only(test))
    assert plain.only["outcome"] == "known"
    flagged = assay.run(*only(test), "--flags", "-mllvm -enable-misched=0")
    assert (flagged.status, flagged.only["outcome"]) == (1, "fail")
    assert "%llc -enable-misched=0 -mtriple" in pathlib.Path(flagged.only["cells"][0]["file"]).read_text()


@pytest.mark.parametrize("flags", ["-no-such-flag", "-enable-mischd", "-enable-misched=perhaps", "word"])
def test_a_flag_that_no_tool_accepts_is_refused(assay, flags):
    assert_refused(assay("run", *only(KERNEL), f"--flags={flags}"), f"'{flags}'")


def test_a_test_that_no_flag_reaches_does_not_pass_for_them(assay):
    run = assay.run(*only(KERNEL, CELLS), "--flags=-fno-unroll-loops")
    assert run.outcomes == {KERNEL: "pass", CELLS: "unsupported"}
    assert "accept none of the flags" in run.text


def test_a_back_end_without_the_flags_feature_is_not_blamed_unless_it_crashes(assay, llvm22, tmp_path):
    tests = only("kernels/vertex/cuda-sm_90-O3", "conformance/control/cuda-sm_75-O2")
    run = assay.run(*tests, "--flags=-global-isel")
    assert list(run.outcomes.values()) == ["unsupported"] * 2
    assert "the nvptx back end compiles nothing with the flags: 2 cuda" in run.text

    body = (
        '[[ $* == *-global-isel*nvptx* ]] && { echo "LLVM ERROR: boom"; kill -ABRT $$; }; exec "$real" "$@"'
    )
    run = assay.run("--toolchain", wrap(tmp_path / "crasher", llvm22, body), *tests, "--flags=-global-isel")
    assert list(run.outcomes.values()) == ["fail"] * 2


def test_results_with_flags_are_not_taken_for_those_without(assay):
    for number, flags in ((1, ""), (2, "-enable-misched=0")):
        done = assay(
            "run", *only(PRMT), "--shard", f"{number}/2", "--out", f"parts/{number}", "--flags", flags
        )
        assert done.returncode == 0, done.stderr
    assert_refused(assay("merge", "parts", "--out", "whole"), "llvm-22.1.0 with -enable-misched=0")


def test_ctest_takes_them_too(configure, spy):
    toolchain, calls_on = spy
    ctest = configure(f"-DASSAY_TOOLCHAIN={toolchain}", "-DASSAY_FLAGS=-verify-machineinstrs")
    assert ctest("-R", KERNEL).returncode == 0
    assert ["-verify-machineinstrs" in call for call in calls_on("hip-gfx942-O3/t.o")] == [True]
