"""The library tests. `bench/libraries/plant.py` plants a fault in every one; here a few stand for all."""

import sys

import pytest
from compile_bench import QUICK, run_bench
from support import ROOT, call, editing

RANDOM = "libraries/thrust/random/cuda-sm_80-O3"
SCAN = "libraries/rocprim/block-scan/hip-gfx90a-O3"


def test_they_are_executed_and_their_kernels_are_measured(assay):
    done = assay.run("--filter", f"{RANDOM}|{SCAN}|libraries/libcudacxx/pipeline/cuda-sm_80")
    assert set(done.outcomes.values()) == {"pass"}
    assert [done.tests[name]["device"] for name in (RANDOM, SCAN)] == ["ptx-sim", "amdgpu-sim"]
    assert done.tests[SCAN]["metrics"]["registers.run(int const*, long*)"] > 0
    assert done.tests[SCAN]["category"] == "library"
    assert "asynchronous copies" in done.tests["libraries/libcudacxx/pipeline/cuda-sm_80-O3"]["not_executed"]


def test_a_wrong_value_fails_one(assay, llvm22):
    faulty = editing(assay.folder / "faulty", llvm22, ".module", "s/48271/48273/")
    done = assay.run("--toolchain", faulty, "--filter", RANDOM)
    assert (done.status, done.only["symptom"]) == (1, "wrong-code")
    assert "(32 of 32 differ)" in done.only["output"]


def test_a_filter_takes_them_only_if_it_asks_for_them(assay):
    def taken(pattern):
        return list(assay.run("--toolchain", "llvm-12.0.1", "--filter", pattern).tests)

    assert taken(f"llvm-76017.*cu$|{RANDOM.removeprefix('libraries/')}") == [
        "suites/cuda/llvm-76017-union-loses-bytes-in-padding.cu"
    ]
    assert taken(RANDOM.removeprefix("libraries/")) == [RANDOM]
    assert len(taken(f"llvm-76017.*cu$|{RANDOM}")) == 2


def test_a_package_that_cannot_be_had_leaves_a_gap_and_blames_nobody(assay):
    done = assay.run("--filter", SCAN, env={"ASSAY_PACKAGE_ROCPRIM": "/nowhere"})
    assert (done.only["outcome"], done.only["applies"]) == ("unsupported", True)
    assert "ASSAY_PACKAGE_ROCPRIM" in done.only["reason"]


def test_they_are_compile_time_workloads(assay):
    done, tests = run_bench(assay, *QUICK, "--filter", "libraries/rocprim/block-scan")
    assert (done.returncode, [test["outcome"] for test in tests.values()]) == (0, ["pass"])


@pytest.mark.parametrize(
    ("expectation", "complaint"),
    [
        ("arg0 == near([1, 2.001], 1e-3)", None),
        ("arg0 == near([1, 2.01], 1e-3)", "[1] is 2, not 2.01"),
        ("arg1 == near([0], 0.5, 1)", "[0] is nan"),
        ("arg0 ==\n//   [1]", "2 values, not 1"),
        ("arg0[:0] == []", "0 values"),
    ],
)
def test_an_expectation_that_is_not_met_or_is_empty_fails(tmp_path, expectation, complaint):
    (tmp_path / "t.cu").write_text(f"// EXPECT: {expectation}\n")
    done = call(
        sys.executable, ROOT / "libraries/expect.py", tmp_path / "t.cu", input="arg0: 1 2\narg1: nan\n"
    )
    assert (done.returncode, (complaint or "") in done.stdout) == (int(complaint is not None), True)
