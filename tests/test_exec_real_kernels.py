"""`assay exec` on kernels as people write them, on both simulators."""

import struct

import pytest
from support import HARNESS, ROOT, assert_refused, succeed

SOURCE = r"""
#ifdef __HIP__
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>
#else
#include <cuda_fp16.h>
#endif
#include <assert.h>
#include <stdio.h>
__constant__ float weights[4] = {1, 2, 3, 4};
__device__ int calls;
__device__ float* sink;
struct alignas(16) Shape { char mode; float corner[2]; __half gain; float* out; };
namespace image {
template <typename T> __global__ void scale(T* data, T by) { data[threadIdx.x] = data[threadIdx.x] * by; }
template __global__ void scale(__half*, __half);
template __global__ void scale(double*, double);
}
__global__ void weigh(Shape shape) {
  shape.out[threadIdx.x] = weights[threadIdx.x] * shape.corner[1] + __half2float(shape.gain) + shape.mode;
  atomicAdd(&calls, 1);
}
__global__ void drain() { *sink = 5; }
__global__ void tell(const float* values, int limit) {
  printf("%u: %5.2f %s|%-4d|%lld%% %c %hhx\n", unsigned(threadIdx.x), values[threadIdx.x],
         "a text that is longer than the fifty-six bytes of one packet", -7, -(1LL << 40), 'x', 511);
  assert(threadIdx.x < limit);
}
__global__ void tell_unwritten() { volatile int never[2]; never[0] = 0; printf("%d\n", never[1]); }
__global__ void take_turns(int* last) { atomicExch(last, blockIdx.x * 1000 + threadIdx.x / 64); }
"""


@pytest.fixture(scope="module", params=["sm_80 -O2", "gfx90a -O0", "gfx1100 -O2"])
def module(request, tmp_path_factory, llvm22):

    processor, level = request.param.split()
    folder = tmp_path_factory.mktemp("real kernels")
    (folder / "k.cu").write_text(SOURCE)
    if processor.startswith("sm"):
        flags = ["-x", "cuda", f"--cuda-path={(HARNESS.parent.parent / 'libexec/assay/cuda-sdk').resolve()}"]
    else:
        hip, libraries = (
            succeed(HARNESS, "toolchains", "path", name).strip() for name in ("hip", "rocm-device-libs")
        )
        flags = ["-x", "hip", "--no-gpu-bundle-output", "-Xclang", "-emit-obj", f"--rocm-path={hip}"]
        flags += [
            f"--rocm-device-lib-path={libraries}/lib/amdgcn/bitcode",
            "-include",
            ROOT / "libraries/older_hip.h",
        ]
        flags += [f"-D__AMDGCN_WAVEFRONT_SIZE={64 if processor == 'gfx90a' else 32}"]
    host = ["--no-default-config", "--sysroot=/", "--gcc-toolchain=/usr", "--target=x86_64-linux-gnu", "-w"]
    device = [level, "--cuda-device-only", f"--offload-arch={processor}", "-S"]
    succeed(llvm22 / "bin/clang", *host, *device, *flags, "k.cu", "-o", "module", cwd=folder)
    return folder / "module"


@pytest.fixture
def run(assay, module):
    return lambda kernel, *arguments: assay("exec", module, "--kernel", kernel, *arguments)


def npy(code, shape, *values, order="False"):
    header = f"{{'descr': '{code}', 'fortran_order': {order}, 'shape': {shape}, }}".ljust(117) + "\n"
    return b"\x93NUMPY\x01\x00\x76\x00" + header.encode() + struct.pack(f"<{len(values)}d", *values)


def test_with_no_kernel_named_they_are_listed(assay, module):
    listing = assay("exec", module).stdout
    assert "kernel image::scale<__half>(__half*, __half)\n  symbol: _ZN5image5scaleI6__half" in listing
    assert "  arg0: __half*, 8 bytes\n  arg1: __half, 2 bytes\n" in listing
    assert "  arg0: Shape, 32 bytes\n" in listing
    variables = sorted(line for line in listing.splitlines() if line.startswith("variable"))
    assert variables == ["variable calls: 4 bytes", "variable sink: 8 bytes", "variable weights: 16 bytes"]
    assert_refused(assay("exec", module, "u32:1"), "--kernel")


def test_a_kernel_goes_by_as_much_of_its_name_as_tells_it_apart(run):
    for name in ("scale<__half>", "image::scale<__half>", "void image::scale<__half>(__half *, __half)"):
        assert run(name, "buf:f16:1.5", "f16:-3").stdout == "arg0: -4.5\n"
    done = run("scale", "buf:f16:1.5", "f16:-3")
    assert (done.returncode, "fits 2 names: image::scale<__half>" in done.stderr) == (2, True)


def test_structs_and_variables(run):
    shape = "struct:i8:1/f32:0,10/f16:0.5/out:f32:4/pad:8"
    done = run("weigh", "--block", "4", shape, "--var", "weights=buf:f32:7,8", "--var", "calls=i32")
    assert done.stdout == "arg0.3: 71.5 81.5 31.5 41.5\nweights: 7 8\ncalls: 4\n"
    assert run("drain", "--var", "sink=struct:zero:f32:2").stdout == "sink.0: 5 0\n"
    for variable, cause in (("calls=i64:1", "4 bytes, too few for 8"), ("gain=i32", "no variable gain")):
        done = run("drain", "--var", variable)
        assert (done.returncode, cause in done.stderr) == (2, True)


def test_printf_and_assert(run):
    rest = "a text that is longer than the fifty-six bytes of one packet|-7  |-1099511627776% x ff"
    lines = [f"0:  1.25 {rest}", f"1: -3.00 {rest}"]
    done = run("tell", "--block", "2", "buf:f32:1.25,-3", "i32:2")
    assert (done.returncode, done.stdout.splitlines()) == (0, [*lines, "arg0: 1.25 -3"])
    done = run("tell", "--block", "2", "buf:f32:1.25,-3", "i32:1")
    assert (done.returncode, done.stdout.splitlines()) == (1, lines)
    assert "k.cu:27: " in done.stderr
    assert "`threadIdx.x < limit' failed" in done.stderr
    assert len(run("tell", "--block", "200", "zero:f32:200", "i32:200").stdout.splitlines()) == 201
    done = run("tell_unwritten")
    assert (done.returncode, "poison" in done.stderr) == (1, True)


def test_threads_can_take_their_turns_in_reverse(run, module):
    simulator = "amdgpu-sim" if module.read_bytes().startswith(b"\x7fELF") else "ptx-sim"
    launch = ["take_turns", "--grid", "3", "--block", "128", "zero:i32:1", "--device"]
    assert (run(*launch, simulator).stdout, run(*launch, f"{simulator}:reverse").stdout) == (
        "arg0: 2001\n",
        "arg0: 0\n",
    )


def test_buffers_come_from_files_and_go_to_them(assay, run):
    (assay.folder / "in dir").mkdir()
    (assay.folder / "in dir/a.npy").write_bytes(npy("<f8", (2, 2), 1, 2, 3, 4))
    launch = ["scale<double>", "--block", "4"]
    done = run(*launch, "npy:in dir/a.npy", "f64:2", "--save", "arg0=b.npy")
    assert (done.returncode, done.stdout) == (0, "")
    assert (assay.folder / "b.npy").read_bytes() == npy("<f8", "(2, 2,)", 2, 4, 6, 8)
    run(*launch, "npy:b.npy", "f64:2", "--save", "arg0=c.bin")
    assert run(*launch, "raw:f64:c.bin", "f64:1").stdout == "arg0: 4 8 12 16\n"
    assert_refused(run(*launch, "npy:b.npy", "f64:2", "--save", "arg1=c.bin"), "which has: arg0")


def test_a_seed_fixes_the_random_buffers(run):
    one, same, other = (
        run("scale<double>", "rand:f64:2", "f64:1", *seed).stdout for seed in ([], ["--seed=1"], ["--seed=2"])
    )
    assert one == same == "arg0: 0.22989206339419854 -0.1779279664354707\n" != other


@pytest.mark.parametrize(
    ("contents", "form", "cause"),
    [
        (b"1,2,3,4,5,6,7,8", "npy", "not a .npy file"),
        (npy("<f8", (3,), 1, 2), "npy", "promises 3 elements"),
        (npy(">f8", (1,), 1), "npy", "little-endian"),
        (npy("<c16", (1,), 1, 2), "npy", "real numbers"),
        (npy("<f8", (2, 1), 1, 2, order="True"), "npy", "Fortran"),
        (npy("<f8", (1,), 1), "raw:f64", "write npy:FILE"),
        (b"12345", "raw:f32", "no whole number of f32"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(assay, contents, form, cause):
    (assay.folder / "data").write_bytes(contents)
    assert_refused(assay("exec", "k.ptx", "--kernel", "k", f"{form}:data"), "data", cause)


def test_the_reserved_shared_memory_is_apart_from_a_kernels_own(assay):
    (assay.folder / "k.ptx").write_text(""".version 7.8
        .target sm_80
        .address_size 64
        .visible .entry k(.param .u64 out) {
          .reg .b32 %r<3>; .reg .b64 %rd<1>; .shared .align 4 .b8 own[4];
          mov.u32 %r0, %reserved_smem_offset_1;
          st.shared.u32 [%r0], 5; st.shared.u32 [own], 7;
          ld.shared.u32 %r1, [%r0]; ld.shared.u32 %r2, [own];
          ld.param.u64 %rd0, [out]; st.global.v2.u32 [%rd0], {%r1, %r2};
          ret;
        }""")
    assert assay("exec", "k.ptx", "--device", "ptx-sim", "--kernel", "k", "out:u32:2").stdout == "arg0: 5 7\n"
