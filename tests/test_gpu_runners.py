"""The cuda and hip devices, on mock drivers that are built from NVIDIA's and AMD's headers."""

import functools
from pathlib import Path

import pytest
from support import BUILD, CACHE, JUDGES, ROOT, succeed

KERNELS = """
%Values = type { i8, double, i32 }
define KERNEL void @describe(ptr addrspace(1) %out, i32 %value, VALUES %values) #0 { ret void }
attributes #0 = { "amdgpu-flat-work-group-size"="1,256" }
define KERNEL void @fault() { ret void }
"""
DESCRIBE = ["describe", "buf:i32:" + "0," * 11 + "9", "i32:-5", "struct:i8:-1/f64:20/i32:300"]


def mock_driver(folder, vendor):
    library, header = {
        "cuda": ("libcuda.so.1", BUILD / "libexec/assay/cuda-sdk/include/cuda.h"),
        "hip": ("libamdhip64.so.7", Path("/usr/include/hip")),
    }[vendor]
    if not header.exists():
        pytest.skip(f"needs {header} (on Debian, HIP's is in libamdhip64-dev)")
    # Last, so that the compiler's own C library is found before the system's.
    includes = ["-I", ROOT / "harness", "-idirafter", header.parent]
    compiler = [CACHE["CMAKE_CXX_COMPILER"], *CACHE["CMAKE_EXE_LINKER_FLAGS"].split(), "-std=c++20"]
    succeed(
        *compiler,
        "-shared",
        "-fPIC",
        *includes,
        ROOT / f"tests/mock_gpu/{vendor}.cpp",
        "-o",
        folder / library,
    )
    return {"LD_LIBRARY_PATH": str(folder)}


@pytest.fixture(scope="module")
def drivers(tmp_path_factory):
    return functools.cache(lambda vendor: mock_driver(tmp_path_factory.mktemp(vendor), vendor))


def module_for(llvm, folder, target):
    """`target` is a processor, which flags for llc, or "cubin" or "unlinked", may follow."""
    processor, *words = target.split()
    module = folder / processor
    llc = [llvm / "bin/llc", f"-mcpu={processor}", *(word for word in words if word.startswith("-"))]
    if processor.startswith("sm_"):
        source = KERNELS.replace("KERNEL", "ptx_kernel").replace("VALUES", "ptr byval(%Values)")
        succeed(*llc, "-mtriple=nvptx64", "-o", module, input=source)
        if "cubin" in words:
            succeed(JUDGES / "ptxas", f"-arch={processor}", module, "-o", module.with_suffix(".cubin"))
        return module.with_suffix(".cubin") if "cubin" in words else module
    source = KERNELS.replace("KERNEL", "amdgpu_kernel").replace("VALUES", "ptr addrspace(4) byref(%Values)")
    succeed(*llc, "-mtriple=amdgcn-amd-amdhsa", "-filetype=obj", "-o", f"{module}.o", input=source)
    succeed(JUDGES / "ld.lld", "-shared", f"{module}.o", "-o", module)
    return f"{module}.o" if "unlinked" in words else module


@pytest.fixture
def on_gpu(assay, llvm22, drivers):
    def run(target, *arguments, command=("exec",), **settings):
        vendor = "cuda" if target.startswith("sm_") else "hip"
        env = drivers(vendor) | {f"MOCK_{name.upper()}": str(value) for name, value in settings.items()}
        call = ["--kernel", *arguments] if arguments else []
        return assay(*command, module_for(llvm22, assay.folder, target), "--device", vendor, *call, env=env)

    return run


def assert_ends(done, status, words=""):
    assert (done.returncode, words in done.stderr) == (status, True), done.stderr


@pytest.mark.parametrize(
    ("target", "device", "fault", "shared", "too_many"),
    [
        ("sm_75", "cuda: Mock (sm_86)", "CUDA_ERROR_ILLEGAL_ADDRESS", 101376, "refuses this"),
        ("gfx90a", "hip: Mock (gfx90a)", "hipErrorIllegalAddress", 49152, "256 threads at most"),
    ],
)
def test_the_gpu_runners_keep_to_the_vendors_interfaces(on_gpu, target, device, fault, shared, too_many):
    done = on_gpu(target, *DESCRIBE, "--grid", "2,3,4", "--block", "5,6,7", "--shared", str(shared))
    assert done.stdout == f"arg0: 2 3 4 5 6 7 {shared} -5 -1 20 300 9\n"
    assert done.stderr == f"device: {device}\n"
    assert_ends(on_gpu(target, *DESCRIBE, "--block", "32,33"), 2, too_many)
    assert_ends(on_gpu(target, *DESCRIBE, "--shared", str(shared + 1)), 2, "gives a block")
    assert_ends(on_gpu(target, "fault"), 1, fault)
    assert_ends(on_gpu(target, "absent"), 2, "has no kernel absent")


@pytest.mark.parametrize(
    "target", ["sm_75", "sm_86 cubin", "gfx90a", "gfx90a --amdhsa-code-object-version=4"]
)
def test_arguments_are_checked_against_the_kernels(on_gpu, target):
    assert_ends(on_gpu(target, *DESCRIBE), 0)
    assert_ends(on_gpu(target, *DESCRIBE[:3]), 2, "describe takes 3 arguments, not 2")
    assert_ends(on_gpu(target, *DESCRIBE, "u8:1"), 2, "describe takes 3 arguments, not 4")
    assert_ends(on_gpu(target, *DESCRIBE[:3], "struct:i8:1/f64:2"), 2, "has 24 bytes, not 16")


@pytest.mark.parametrize(
    ("target", "settings", "cause"),
    [
        ("sm_90", {"sm": 86}, "built for sm_90,"),
        ("sm_90", {"sm": 120}, None),
        ("sm_90a", {"sm": 90}, None),
        ("sm_90a", {"sm": 100}, "built for sm_90a, and the GPU is sm_100"),
        ("sm_100a", {"sm": 103}, "built for sm_100a"),
        ("sm_100f", {"sm": 103}, None),
        ("sm_100f", {"sm": 101}, "built for sm_100f"),
        ("sm_100f", {"sm": 120}, "built for sm_100f"),
        ("sm_103f", {"sm": 100}, "built for sm_103f"),
        ("gfx942", {}, "built for gfx942"),
        ("gfx90a -mattr=-xnack,+sramecc", {}, None),
        ("gfx90a -mattr=+xnack", {}, "built for gfx90a:xnack+"),
        ("gfx90a unlinked", {}, "link it"),
        (
            "gfx90a --amdhsa-code-object-version=6",
            {"rocm": 60241134},
            "needs ROCm 6.3 or later, and this is 6.2",
        ),
        ("gfx90a --amdhsa-code-object-version=6", {"rocm": 70051831}, None),
        ("gfx90a --amdhsa-code-object-version=5", {"rocm": 60032830}, None),
    ],
)
def test_a_module_runs_only_where_it_can(on_gpu, target, settings, cause):
    assert_ends(on_gpu(target, *DESCRIBE, **settings), 2 if cause else 0, cause or "")


@pytest.mark.parametrize("target", ["sm_75", "gfx90a"])
@pytest.mark.parametrize("moment", ["load_error", "launch_error"])
def test_an_error_is_the_machines_unless_the_module_caused_it(on_gpu, target, moment):
    # No memory, an old driver, no code for this GPU, bad memory, no JIT in three ways, and mixed drivers.
    for error in [2, 35, 209, 214, 221, 222, 223, 803]:
        assert_ends(on_gpu(target, *DESCRIBE, **{moment: error}), 2, "the GPU or its driver cannot run")
    for error in [200, 218, 700, 719]:
        assert_ends(on_gpu(target, *DESCRIBE, **{moment: error}), 1, "failed with")


def test_verify_does_not_blame_the_toolchain_for_a_missing_jit(on_gpu):
    assert_ends(on_gpu("sm_75", command=("verify", "vertex"), load_error=221), 2, "error 221")
    assert_ends(on_gpu("sm_75", command=("verify", "vertex"), load_error=218), 1, "error 218")


@pytest.mark.parametrize("target", ["sm_75", "gfx90a"])
def test_a_variable_is_set_and_read_back(on_gpu, target):
    assert on_gpu(target, *DESCRIBE, "--var", "launches=i32:41").stdout.endswith("launches: 42\n")
    assert_ends(on_gpu(target, *DESCRIBE, "--var", "absent=i32"), 2, "no variable absent")
