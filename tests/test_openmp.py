"""OpenMP offload, with Debian's compilers."""

import pathlib
import shutil

import pytest
from support import ROOT, succeed, wrap

CLANG = pathlib.Path("/usr/lib/llvm-22")
GCC = pathlib.Path("/usr/bin/g++-12")
needs_runtime = pytest.mark.skipif(
    not (CLANG / "lib/libomptarget.so").exists(), reason="see .ci/install-packages"
)
needs_gcc = pytest.mark.skipif(not shutil.which("nvptx-none-as"), reason="see .ci/install-packages")


def module_of(kernels, folder, *flags):
    source = ["-xc++", "-std=c++17", "-DASSAY_OPENMP_TARGET", "-fno-exceptions", kernels / "vertex/kernel.h"]
    succeed(CLANG / "bin/clang", "-fopenmp", *flags, "-fPIC", "-shared", *source, "-o", folder / "module.so")
    return folder / "module.so"


@needs_runtime
@pytest.mark.parametrize("family", ["vertex", "nonbonded"])  # The second calls the maths library.
def test_a_kernel_is_executed_through_the_offload_runtime(assay, family):
    test = assay.run("--toolchain", CLANG, "--filter", f"{family}/openmp-O2", "--require", "openmp").only
    assert (test["outcome"], test["device"], test["labels"][0]) == ("pass", "openmp: device 0", "openmp")


@needs_runtime
def test_a_wrong_value_on_the_device_alone_is_caught(assay, tmp_path):
    kernels = shutil.copytree(ROOT / "kernels", tmp_path / "kernels")
    layer = kernels / "portable/one_item.h"
    right = "DEVICE void shared_min(int* place, int value) { *place = value < *place ? value : *place; }"
    assert right in layer.read_text()
    layer.write_text(layer.read_text().replace(right, right.replace("<", "WRONG")))
    flags = ["-fopenmp-targets=x86_64-pc-linux-gnu", "-Xarch_host", "-DWRONG=<", "-Xarch_device", "-DWRONG=>"]
    done = assay("verify", "vertex", module_of(kernels, tmp_path, *flags))
    assert (done.returncode, "wrong value" in done.stderr) == (1, True)


@needs_runtime
def test_regions_that_fall_back_on_the_host_fail(assay, tmp_path):
    done = assay("verify", "vertex", module_of(ROOT / "kernels", tmp_path))
    assert (done.returncode, "was not offloaded" in done.stderr) == (1, True)


def test_clang_s_code_for_gpus_is_validated_and_counted_as_not_executed(assay):
    run = assay.run("--filter", "vertex/openmp-(nvptx|amdgcn|O2)")
    assert sorted(run.outcomes.values()) == ["pass", "pass", "unsupported"]
    assert "needs its runtime library: 2 openmp" in run.text
    assert all(
        test["metrics"]["registers.vertex_find"] > 0
        for test in run.tests.values()
        if test["outcome"] == "pass"
    )


@needs_gcc
def test_gcc_s_code_for_gpus_is_validated(assay, tmp_path):
    run = assay.run("--toolchain", GCC, "--filter", "vertex/.*gcc.*O2")
    assert set(run.outcomes.values()) == {"pass"}
    assert {test.get("processor") for test in run.tests.values()} == {"sm_75", "gfx906", None}

    body = """"$real" "$@" || exit; for file in *nvptx*.mkoffload.o; do
      [[ ! -e $file ]] || sed -i 's/add\\.u32/add.u33/' "$file"; done"""
    spoiler = wrap(tmp_path / "spoiler", pathlib.Path("/usr"), body, tools=["g++"])
    assert assay.run("--toolchain", spoiler, "--filter", "vertex/openmp-gcc-nvptx-sm_75-O2").status == 1


@needs_runtime
def test_added_flags_reach_a_command_that_has_flags_for_the_linker(assay):
    chosen = ["--toolchain", CLANG, "--filter", "vertex/openmp-O2"]
    assert assay.run(*chosen, "--flags=-fno-unroll-loops").only["outcome"] == "pass"
    assert assay.run(*chosen, "--flags=-Dgpu=1").only["outcome"] == "fail"
