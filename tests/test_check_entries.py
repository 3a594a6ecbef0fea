"""`assay check` on entries as build systems write them."""

import json

import pytest
from projects import BARE, CUDA, HIP, launch

SOURCE = """
#include "size.h"
static_assert(sizeof NAME == 4 && SECOND == 2, "a definition was lost");
__constant__ float scale;
__global__ void stretch(float* values) { values[threadIdx.x] *= scale * SIZE; }
unsigned at_most_nine(unsigned count) { return min(count, 9u); }
"""
LAUNCH = launch("stretch", "rand:f32:8", block=8, variables=["scale=f32:3"])


@pytest.fixture
def built(project):
    """The folder of a build, beside the source."""
    project.write("src/k.cu", SOURCE)
    project.write("include dir/size.h", "#define SIZE 4\n")
    project.write("build/includes.rsp", '-I"../include dir" -DNAME=\\"a\\ b\\"\r\n')
    return project.folder / "build"


@pytest.mark.parametrize("toolchain", ["llvm-22.1.0", "nvcc-12.9"])
def test_nvcc_as_cmake_writes_it(project, built, toolchain):
    architectures = " ".join(f"--generate-code=arch=compute_{n},code=[compute_{n},sm_{n}]" for n in (75, 90))
    command = (
        "/usr/bin/ccache /opt/cuda/bin/nvcc -forward-unknown-to-host-compiler -ccbin=/usr/bin/g++ "
        f"-DFIRST,SECOND=2 --options-file includes.rsp {architectures} -Xcompiler=-fPIC -restrict "
        "--maxrregcount=24 -MD -MF k.d -x cu -rdc=true -c ../src/k.cu -o CMakeFiles/k.o"
    )
    project.enter({"directory": str(built), "file": "../src/k.cu", "command": command})
    before = project.contents()
    done = project.check("--toolchain", toolchain, launches=LAUNCH)
    assert done.outcomes == {"project/src/k.cu/cuda-sm_75": "pass", "project/src/k.cu/cuda-sm_90": "pass"}
    assert (done.status, done.values, project.contents()) == (0, {"stretch(float*)": "agrees"}, before)
    assert (
        "The flag -restrict could not be carried over, for src/k.cu" in done.text
    ) == toolchain.startswith("llvm")


def test_clang_as_bear_writes_it_goes_to_nvcc_and_is_held_against_clang(project, built):
    words = ["clang++", "@includes.rsp", "-D", "SECOND=2", "-O2", "-fwrapv", "--cuda-gpu-arch=sm_80", "-c"]
    project.write("src/k.cu", SOURCE.rsplit("unsigned at", 1)[0])
    for arguments in ([*words, "../src/k.cu"], ["clang", "-cc1", "-x", "cuda", "../src/k.cu"]):
        project.enter({"directory": "build", "file": "../src/k.cu", "arguments": arguments})
    done = project.check("--toolchain", "nvcc-12.9", "--baseline", "llvm-22.1.0", launches=LAUNCH)
    assert (done.only["outcome"], done.values) == ("pass", {"stretch(float*)": "agrees"})
    assert "The flag -fwrapv could not be carried over" in done.text


def test_hipcc_as_meson_writes_it_gets_the_pinned_rocm(project, built):
    project.write("src/k.cpp", "#include <hip/hip_runtime.h>\n" + SOURCE.rsplit("unsigned at", 1)[0])
    command = (
        "sccache hipcc @includes.rsp -DSECOND=2 -fdiagnostics-color=always --rocm-path=/gone "
        "--offload-arch=gfx90a:xnack-,gfx1100 -parallel-jobs=4 -mllvm -amdgpu-novelty=1 "
        "-MD -MQ k.o -MF k.o.d -o k.o -c ../src/k.cpp"
    )
    project.enter({"directory": str(built), "file": "../src/k.cpp", "command": command})
    done = project.check("--without-flags=--rocm-path=.*", launches=LAUNCH)
    assert done.outcomes == {
        "project/src/k.cpp/hip-gfx90a-xnack-": "pass",
        "project/src/k.cpp/hip-gfx1100": "pass",
    }
    assert [test["checks_run"] for test in done.tests.values()] == [1, 1]
    for flag in ("-parallel-jobs=4", "-mllvm -amdgpu-novelty=1"):
        assert f"The flag {flag} could not be carried over" in done.text


def test_an_entry_may_ask_the_front_end_for_an_object_itself(project):
    project.add("a.hip", BARE + "KERNEL k() {}", HIP + " -Xclang -emit-obj")
    assert project.check().outcomes == {"project/a.hip/hip-gfx90a": "pass"}


def test_what_cannot_be_checked_is_listed(project):
    project.add("a.cu", BARE + "KERNEL k() {}", CUDA + " --offload-arch=sm_999")
    project.add("a.cl", "kernel void k(global int* p) { *p = 1; }", "clang -c")
    project.add("sycl.cpp", "", "icpx -fsycl -fsycl-targets=spir64_gen,nvptx64-nvidia-cuda -c")
    project.add("omp.cpp", "", "clang++ -fopenmp --offload-arch=gfx90a -c")
    done = project.check()
    assert {name: test.get("reason", test.get("not_executed")) for name, test in done.tests.items()} == {
        "project/a.cu/cuda-sm_80": "for lack of a launch",
        "project/a.cu/cuda-sm_999": "needs support for sm_999",
        "project/a.cl/spirv": "there is no simulator for SPIR-V",
        "project/sycl.cpp/sycl-spir64": "needs a SYCL compiler",
        "project/sycl.cpp/sycl-nvptx64-nvidia-cuda": "check does not compile sycl for nvptx64-nvidia-cuda",
        "project/omp.cpp/openmp-gfx90a": "check does not compile OpenMP's target regions",
    }
    assert list(project.check("--arch", "sm_90").tests) == ["project/a.cu/cuda-sm_90"]


def test_a_database_as_windows_saves_it(project):
    project.add("a.cu", BARE + "KERNEL k(int* p) { *p = 1; }", CUDA)
    text = json.dumps(project.entries, indent=2).replace("\n", "\r\n")
    (project.folder / "compile_commands.json").write_bytes(text.encode("utf-8-sig"))
    done = project.check(launches="\ufeff\r\n" + launch("k", "out:i32:1").replace("\n", "\r\n\r\n"))
    assert (done.status, done.values) == (0, {"k(int*)": "agrees"})
