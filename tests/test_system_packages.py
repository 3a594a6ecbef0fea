"""A plain CMake build has the machine's judges and headers. What they lack is not the compiler's fault."""

import functools
import json
import shutil

import pytest
from support import BUILD, Run, call, prefix_of, succeed, wrap

SYSTEM_SPIRV_VAL = shutil.which("spirv-val", path="/usr/bin")
needs_old_spirv_val = pytest.mark.skipif(
    not SYSTEM_SPIRV_VAL or "v2023." not in succeed(SYSTEM_SPIRV_VAL, "--version"),
    reason="needs the spirv-val of Debian 12",
)
needs_system_gcc = pytest.mark.skipif(
    not shutil.which("g++", path="/usr/bin"), reason="needs the machine's GCC"
)


@pytest.fixture
def built_with(assay, configure, tmp_path):
    """Gives a function that runs the tests of a filter, in a build with these CMake options."""

    def run(options, selection, *arguments):
        configure(*options)
        done = call(
            tmp_path / "a build/bin/assay", "run", "--out", assay.out, "--filter", selection, *arguments
        )
        return Run(done.returncode, done.stdout, json.loads((assay.out / "results.json").read_text()))

    return lambda *options: functools.partial(run, options)


def test_a_disassembler_that_drops_the_halves_of_registers_is_not_believed(built_with):
    run = built_with(f"-DASSAY_JUDGE_llvm-objdump={prefix_of('llvm-19.1.7')}/bin/llvm-objdump")
    tests = run("kernels/reduce/hip-gfx1100-O2-g|kernels/vertex/hip-gfx90a-O0").tests
    newer, older = tests["kernels/reduce/hip-gfx1100-O2-g"], tests["kernels/vertex/hip-gfx90a-O0"]
    assert (newer["outcome"], newer.get("checks_run", 0)) == ("pass", 0)
    assert "needs the llvm-objdump of LLVM 20 or later" in json.dumps(newer)
    assert (older["outcome"], older["checks_run"]) == ("pass", older["checks"])


@needs_old_spirv_val
def test_an_old_validator_has_no_opinion_of_what_later_ones_judge_otherwise(built_with):
    run = built_with(f"-DASSAY_JUDGE_spirv-val={SYSTEM_SPIRV_VAL}")
    done = run("kernels/vertex/spirv-O[03]$|chipstar-1419")
    assert done.outcomes == {
        "kernels/vertex/spirv-O0": "unsupported",
        "kernels/vertex/spirv-O3": "pass",
        "suites/opencl/chipstar-1419-debug-pointer-to-void.cl": "unsupported",
    }
    assert "needs spirv-val 2024.1 or later" in done.tests["kernels/vertex/spirv-O0"]["reason"]


@needs_old_spirv_val
def test_an_old_validator_still_rejects_an_index_that_is_not_constant(configure, tmp_path):
    configure(f"-DASSAY_JUDGE_spirv-val={SYSTEM_SPIRV_VAL}")
    source = """
        OpCapability Kernel
        OpCapability Addresses
        OpCapability Linkage
        OpMemoryModel Physical32 OpenCL
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %struct = OpTypeStruct %uint
        %to_struct = OpTypePointer Function %struct
        %to_uint = OpTypePointer Function %uint
        %type = OpTypeFunction %void %to_struct %uint
        %function = OpFunction %void None %type
        %whole = OpFunctionParameter %to_struct
        %index = OpFunctionParameter %uint
        %entry = OpLabel
        %member = OpInBoundsAccessChain %to_uint %whole %index
        OpReturn
        OpFunctionEnd
    """
    succeed("/usr/bin/spirv-as", "-", "-o", tmp_path / "my.spv", input=source)
    done = call(tmp_path / "a build/libexec/assay/judges/spirv-val", tmp_path / "my.spv")
    assert (done.returncode, "must be an OpConstant" in done.stderr) == (1, True)


@pytest.fixture
def bare_sdk(tmp_path):
    """The option for a toolkit laid out like CUDA 13: with no GCC, and with CCCL in a folder of its own."""
    sdk, pinned = tmp_path / "usr/local/cuda", BUILD / "libexec/assay/cuda-sdk"
    (sdk / "include/cccl").mkdir(parents=True)
    for part in ("bin", "lib", "nvvm"):
        (sdk / part).symlink_to(pinned / part)
    for header in (pinned / "include").iterdir():
        (sdk / ("include/cccl" if header.name in ("cuda", "nv") else "include") / header.name).symlink_to(
            header
        )
    return f"-DASSAY_CUDA_SDK={sdk}"


NEED_A_LIBRARY = "kernels/vertex/cuda-sdk-sm_90-O2$|libraries/rocm-device-libs/wave-functions/.*gfx90a-O3"


@needs_system_gcc
def test_a_clang_with_no_library_of_its_own_gets_the_machines(built_with, bare_sdk):
    assert list(built_with(bare_sdk)(NEED_A_LIBRARY).outcomes.values()) == ["pass"] * 2


@needs_system_gcc
def test_the_toolkits_own_cccl_is_found(built_with, bare_sdk, cases):
    cases.add("RUN: %cuda-sdk --offload-arch=sm_80 -include cuda/std/cstdint -fsyntax-only /dev/null")
    assert built_with(bare_sdk)("^extra/", "--cases", cases.folder).only["outcome"] == "pass"


def test_a_clang_that_finds_no_library_at_all_is_not_blamed(built_with, bare_sdk, llvm22, tmp_path):
    toolchain = wrap(tmp_path / "llvm", llvm22, 'exec "$real" "$@" -nostdinc++', ["clang"])
    tests = built_with(bare_sdk)(NEED_A_LIBRARY, "--toolchain", toolchain).tests.values()
    assert [(test["outcome"], "C++ library" in test["reason"]) for test in tests] == [
        ("unsupported", True)
    ] * 2


def test_the_profiling_headers_of_a_whole_toolkit_stay_out_of_the_library_tests(assay, tmp_path):
    (tmp_path / "nvtx3").mkdir()
    (tmp_path / "nvtx3/nvToolsExt.h").touch()
    (tmp_path / "nvtx3/nvtx3.hpp").write_text("#error NVTX was included\n")
    run = assay.run("--filter", "libraries/thrust/sequential-algorithms/cuda-sm_80", f"--flags=-I{tmp_path}")
    assert run.only["outcome"] == "pass"
