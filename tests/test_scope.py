"""--target and --arch, and --rerun-failed."""

import json

import pytest
from support import PRMT, assert_refused, editing, prefix_of, wrap


def test_a_processor_gets_the_kernels_and_cells_of_its_back_end(assay):
    run = assay.run("--arch", "gfx906", "--filter", "vertex/(hip|cuda|cpu)-.*O3|conformance/control/.*O0")
    assert list(run.tests) == ["kernels/vertex/hip-gfx906-O3", "conformance/control/hip-gfx906-O0-all"]
    assert run.status == 0
    assert {(test["processor"], test["device"]) for test in run.tests.values()} == {("gfx906", "amdgpu-sim")}
    assert run.results["arch"] == ["gfx906"]


def test_a_fault_of_one_processor_is_found_only_by_asking_for_it(assay, llvm22):
    toolchain = editing(
        assay.folder / "faulty", llvm22, ".ptx", r"/^.target sm_120/,$ s/atom(.*)\.add\./atom\1.max./"
    )
    only = ["--toolchain", toolchain, "--filter", "vertex/cuda-sm_.*O3"]
    assert assay.run(*only, "--arch", "sm_100,sm_120").outcomes == {
        "kernels/vertex/cuda-sm_100-O3": "pass",
        "kernels/vertex/cuda-sm_120-O3": "fail",
    }


def test_a_case_is_tried_on_the_processor_and_blamed_only_for_its_own_bug(assay, llvm22):
    moved = PRMT.replace("nvptx/", "nvptx/sm_120/")
    only = ["--arch", "sm_120", "--filter", "reduced/.*intel-20103"]
    assert assay.run("--toolchain", "llvm-21.1.8", *only).outcomes == {moved: "known"}
    for value, outcome in [(30, "fail"), (31, "unsupported")]:
        store = rf"/^.target sm_120/,$ s/(st.global.*), .*;/\1, {value};/"
        toolchain = editing(assay.folder / "faulty", llvm22, ".ptx", store)
        assert assay.run("--toolchain", toolchain, *only).outcomes == {moved: outcome}


def test_own_cases_for_other_processors_are_said_to_be_left_out(assay, cases):
    for processor in ("gfx942", "gfx1100"):
        cases.add(f"RUN: %llc -mtriple=amdgcn -mcpu={processor} %s -o %t", name=f"t-1-{processor}.ll")
    cases.add("RUN: %llc -mtriple=nvptx64 %s -o %t", name="t-1-cuda.ll")
    assert len(assay.run(*cases.arguments, "--target", "hip").tests) == 2
    run = assay.run(*cases.arguments, "--target", "hip", "--arch", "gfx942")
    assert list(run.tests) == ["extra/own cases/t-1-gfx942.ll"]
    assert "written for other processors, whose bugs may be on gfx942 too" in run.text


def test_a_processor_that_the_toolchain_lacks_is_no_pass(assay, cases):
    cases.add("RUN: %llc -mtriple=amdgcn %s -o %t")
    run = assay.run("--cases", cases.folder, "--filter", "^extra/|vertex/hip", "--arch", "gfx999")
    assert (run.status, "no test ran for gfx999" in run.text) == (1, True)


def test_nvcc_is_not_blamed_for_a_processor_that_it_does_not_know(assay):
    run = assay.run(
        "--toolchain", prefix_of("nvcc-12.9"), "--arch", "sm_110", "--filter", "vertex/cuda-nvcc.*O3"
    )
    assert (run.only["outcome"], run.only["reason"]) == ("unsupported", "needs support for sm_110")


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["--target", "amd"], "amd"),
        (["--arch", "mi300"], "mi300"),
        (["--target", "cuda", "--arch", "gfx942"], "hip"),
    ],
)
@pytest.mark.parametrize("command", ["run", "bench compile", "bench runtime"])
def test_mistakes_are_refused(assay, command, arguments, word):
    assert_refused(assay(*command.split(), *arguments), word)


def test_compile_time_is_measured_for_the_processor(assay, llvm22):
    log = assay.folder / "calls"
    toolchain = wrap(assay.folder / "logging", llvm22, f'echo "$@" >>{log}; exec "$real" "$@"')
    done = assay(
        "bench",
        "compile",
        "--quick",
        "--toolchain",
        toolchain,
        "--filter",
        "vertex",
        "--arch",
        "gfx942",
        "--out",
        "b",
    )
    assert done.returncode == 0, done.stderr
    tests = json.loads((assay.folder / "b/results.json").read_text())["tests"]
    names = [test["name"].rpartition("/")[2] for test in tests]
    assert names == ["vertex-hip-gfx942", "vertex-openmp-amdgcn-gfx942"]
    assert ("--offload-arch=gfx942" in log.read_text(), "gfx90a" in log.read_text()) == (True, False)


def test_ctest_takes_the_same(configure):
    listed = configure("-DASSAY_TARGET=hip;cpu", "-DASSAY_ARCH=gfx1101")("-N").stdout
    assert [name in listed for name in ("fft/hip-gfx1101-O3", "fft/cpu-O3", "gfx90a", PRMT)] == [
        True,
        True,
        False,
        False,
    ]
    assert "no test for gfx999" in configure("-DASSAY_ARCH=gfx999")("-N").stderr
    assert "no test for sycl" in configure("-DASSAY_ARCH=", "-DASSAY_TARGET=hip;sycl")("-N").stderr


def test_only_what_failed_is_repeated_with_the_same_toolchain_and_cases(assay, cases):
    switch = assay.folder / "mended"
    cases.add("RUN: true", name="t-1-good.ll")
    cases.add(f"RUN: test -e {switch}", name="t-2-bad.ll")
    first = assay.run("--toolchain", "llvm-21.1.8", *cases.arguments)
    assert f"run --rerun-failed '{assay.out}'" in first.text
    assert_refused(assay("run", "--rerun-failed", assay.out, "--out", assay.out), "lost")
    assert assay("run", "--rerun-failed", assay.out).returncode == 1
    assert assay("run", "--rerun-failed", "assay-results/llvm-21.1.8-rerun").returncode == 1
    switch.touch()
    assert assay("run", "--rerun-failed", assay.out, "--out", "again").returncode == 0
    again = json.loads((assay.folder / "again/results.json").read_text())
    assert [test["name"] for test in again["tests"]] == ["Assay :: extra/own cases/t-2-bad.ll"]
    assert again["toolchain"]["name"] == "llvm-21.1.8"
    assert "nothing to repeat" in assay("run", "--rerun-failed", "again").stdout
    (cases.folder / "t-2-bad.ll").unlink()
    assert_refused(assay("run", "--rerun-failed", assay.out), "t-2-bad.ll", "no longer")


def test_a_run_that_failed_for_running_nothing_is_not_repeated_into_a_pass(assay, cases):
    cases.add("REQUIRES: dpcpp", "RUN: true")
    assert assay.run(*cases.arguments).status == 1
    assert_refused(assay("run", "--rerun-failed", assay.out), "no test was executed")
