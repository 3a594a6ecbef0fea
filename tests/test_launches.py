"""Grids and blocks of three dimensions, dynamic shared memory and structs, on each kind of device."""

import itertools

import pytest
from ptx import HEAD, execute, values
from support import CACHE, ROOT, compile_for_cpu, succeed

# The tile's rows are padded, and the struct has padding in the middle and at the end.
TRANSPOSE = """
typedef struct { unsigned short rows; unsigned columns; double scale; int addend; } Shape;

KERNEL void transpose(GLOBAL const int* in, GLOBAL int* out, Shape shape TILE_PARAMETER) {
  TILE_ARRAY
  const unsigned x = THREAD(x, 0), y = THREAD(y, 1), width = SIZE(x, 0), height = SIZE(y, 1);
  const unsigned left = BLOCK(x, 0) * width, top = BLOCK(y, 1) * height;
  if (left + x < shape.columns && top + y < shape.rows)
    tile[y * (width + 1) + x] = in[(top + y) * shape.columns + left + x];
  BARRIER;
  const unsigned row = (y * width + x) % height, column = (y * width + x) / height;
  if (left + column < shape.columns && top + row < shape.rows)
    out[(left + column) * shape.rows + top + row] =
        tile[row * (width + 1) + column] * shape.scale + shape.addend;
}

KERNEL void place(GLOBAL unsigned* out) {
  unsigned block = (BLOCK(z, 2) * BLOCKS(y, 1) + BLOCK(y, 1)) * BLOCKS(x, 0) + BLOCK(x, 0);
  unsigned at = ((block * SIZE(z, 2) + THREAD(z, 2)) * SIZE(y, 1) + THREAD(y, 1)) * SIZE(x, 0) + THREAD(x, 0);
  out[at] = BLOCKS(z, 2) * 1000000 + BLOCK(z, 2) * 100000 + BLOCK(y, 1) * 10000 + BLOCK(x, 0) * 1000 +
            THREAD(z, 2) * 100 + THREAD(y, 1) * 10 + THREAD(x, 0);
}
"""
CUDA = """
#define KERNEL extern "C" __attribute__((global))
#define GLOBAL
#define TILE_PARAMETER
#define TILE_ARRAY extern __attribute__((shared)) int tile[];
#define THREAD(axis, number) __nvvm_read_ptx_sreg_tid_##axis()
#define SIZE(axis, number) __nvvm_read_ptx_sreg_ntid_##axis()
#define BLOCK(axis, number) __nvvm_read_ptx_sreg_ctaid_##axis()
#define BLOCKS(axis, number) __nvvm_read_ptx_sreg_nctaid_##axis()
#define BARRIER __syncthreads()
"""
OPENCL = """
#define KERNEL kernel
#define GLOBAL global
#define TILE_PARAMETER , local int* tile
#define TILE_ARRAY
#define THREAD(axis, number) get_local_id(number)
#define SIZE(axis, number) get_local_size(number)
#define BLOCK(axis, number) get_group_id(number)
#define BLOCKS(axis, number) get_num_groups(number)
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
"""
CUDA_FLAGS = (
    "-x cuda --cuda-device-only -nocudainc -nocudalib --cuda-path=/nonexistent --offload-arch=sm_75 -S"
    " -Xclang -target-feature -Xclang +ptx78"
)
ROWS, COLUMNS = 11, 37
SHAPE = f"struct:u16:{ROWS}/u32:{COLUMNS}/f64:2/i32:-5"
TILE_BYTES = 4 * (3 * 17 + 16)  # Up to the last element of four rows of sixteen.


@pytest.fixture(scope="module")
def modules(llvm22, tmp_path_factory):
    folder = tmp_path_factory.mktemp("launches")
    for device, macros, flags in [
        ("ptx-sim", CUDA, CUDA_FLAGS),
        ("pocl", OPENCL, "-x cl --target=spirv64 -c"),
    ]:
        clang = [llvm22 / "bin/clang", "--no-default-config", "-O2", *flags.split()]
        succeed(*clang, "-", "-o", folder / device, input=macros + TRANSPOSE)
    return folder


def transpose(assay, modules, device, shared=TILE_BYTES, shape=SHAPE):
    matrix = "buf:i32:" + ",".join(map(str, range(ROWS * COLUMNS)))
    launch = ["--kernel", "transpose", "--grid", "3,3", "--block", "16,4", "--shared", str(shared)]
    return assay(
        "exec", modules / device, "--device", device, *launch, matrix, f"out:i32:{ROWS * COLUMNS}", shape
    )


@pytest.mark.parametrize("device", ["ptx-sim", "pocl"])
def test_a_tiled_transpose(assay, modules, device):
    done = transpose(assay, modules, device)
    assert done.returncode == 0, done.stderr
    wanted = [2 * (row * COLUMNS + column) - 5 for column in range(COLUMNS) for row in range(ROWS)]
    assert done.stdout.splitlines()[1] == "arg1: " + " ".join(map(str, wanted))


def test_the_simulator_catches_too_little_shared_memory(assay, modules):
    done = transpose(assay, modules, "ptx-sim", shared=TILE_BYTES - 1)
    assert done.returncode == 1
    assert f"offset {TILE_BYTES - 4} of dynamic shared memory, which has {TILE_BYTES - 1}" in done.stderr


@pytest.mark.parametrize(
    ("device", "change", "cause"),
    [
        ("ptx-sim", {"shape": "struct:u32:1/u32:2"}, "has 24 bytes, not 8"),
        ("ptx-sim", {"shared": 1 << 20}, "dynamic shared memory, not 1048576"),
        ("pocl", {"shared": 1 << 30}, "dynamic shared memory, not 1073741824"),
        ("pocl", {"shared": 0}, "give its size with --shared"),
        ("pocl", {"shape": "struct:u64:1/out:u8:1/u64:2"}, "cannot hold a buffer"),
    ],
)
def test_a_launch_that_does_not_fit(assay, modules, device, change, cause):
    done = transpose(assay, modules, device, **change)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("device", ["ptx-sim", "pocl"])
def test_every_thread_knows_its_place_in_three_dimensions(assay, modules, device):
    launch = ["--kernel", "place", "--grid", "2,3,4", "--block", "5,2,3", "out:u32:720"]
    places = itertools.product(*map(range, [4, 3, 2, 3, 2, 5]))
    wanted = [int("4" + "".join(map(str, place))) for place in places]
    assert values(assay("exec", modules / device, "--device", device, *launch)) == wanted


def test_opencl_does_not_drop_shared_memory_that_no_parameter_takes(assay, modules):
    done = assay("exec", modules / "pocl", "--kernel", "place", "--shared", "8")
    assert (done.returncode, "no local pointer" in done.stderr) == (2, True), done.stderr


def test_all_arrays_of_dynamic_shared_memory_are_one(assay):
    before = ".extern .shared .align 4 .b8 words[]; .extern .shared .align 16 .b8 vectors[];"
    body = "mov.u32 %r1, %dynamic_smem_size; st.shared.u32 [words+8], %r1; ld.shared.u32 %r0, [vectors+8];"
    assert values(
        execute(assay, f"{body} st.u32 [%out], %r0;", "out:u32:1", "--shared", "12", before=before)
    ) == [12]


@pytest.mark.parametrize(
    ("directive", "options", "cause"),
    [
        (".reqntid 2, 2", "--block 2,2", None),
        (".reqntid 2, 2", "--block 4", "exactly 2,2"),
        (".maxntid 64, 1, 1", "--block 8,8", None),
        (".maxntid 8, 8", "--block 13,5", "64 threads at most"),
        ("", "--block 32,33", "1024 threads at most"),
        ("", "--block 1,1,65", "1024,1024,64 at most"),
        ("", "--grid 1,65536", "65535,65535 at most"),
        ("", "--grid 2,0", "--grid takes one to three numbers"),
        ("", "--block 1,1,1,1", "--block takes one to three numbers"),
        ("", "--grid 65536,65536", "more than 2147483647 in all"),
        ("", "--shared -1", "--shared"),
        ("", "--shared 1,2", "--shared"),
    ],
)
def test_the_limits_of_a_launch(assay, directive, options, cause):
    file = assay.folder / "k.ptx"
    file.write_text(f"{HEAD}.entry k() {directive} {{ ret; }}")
    done = assay("exec", file, "--device", "ptx-sim", "--kernel", "k", *options.split())
    assert (done.returncode, (cause or "") in done.stderr) == (2 if cause else 0, True), done.stderr


HOST = """
static _Thread_local int group;
void assay_enter_group(int number) { group = number; }
struct Small { float scale; int addend; };
struct Large { char first; int* out; double step; };
void fill(struct Small small, struct Large large) {
  large.out[group] = (large.first + group * large.step) * small.scale + small.addend;
}
"""


def test_the_cpu_takes_structs_and_numbers_the_groups_of_a_grid(assay, llvm22):
    source = assay.folder / "host.c"
    source.write_text(HOST)
    call = ["exec", compile_for_cpu(llvm22, source), "--kernel", "fill", "--grid", "2,3"]
    call += ["struct:f32:2/i32:1", "struct:i8:5/out:i32:6/f64:10"]
    assert assay(*call).stdout == "arg1.1: 11 31 51 71 91 111\n"
    for option, value, cause in [
        ("--block", "1,2", "a group is one item"),
        ("--shared", "4", "0 bytes of dynamic"),
    ]:
        done = assay(*call, option, value)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


SYCL = """
#include "portable/sycl_interface.h"
extern "C" const assay::SyclRuntime* assay_sycl_runtime() {
  static const assay::SyclRuntime runtime{.open = [] { return assay::SyclDeviceInfo{"mock"}; },
                                          .last_error = [] { return ""; }};
  return &runtime;
}
extern "C" double k(const assay::SyclLaunch*) { return 0; }
extern "C" double cube(const assay::SyclLaunch*) { return 0; }
extern "C" void cube_has_three_dimensions() {}
"""


def test_sycl_refuses_what_its_kernels_are_not_compiled_for(assay):
    library = assay.folder / "mock.so"
    compiler = [CACHE["CMAKE_CXX_COMPILER"], *CACHE["CMAKE_EXE_LINKER_FLAGS"].split(), "-std=c++20"]
    succeed(*compiler, "-shared", "-fPIC", "-I", ROOT / "kernels", "-xc++", "-", "-o", library, input=SYCL)
    assert assay("exec", library, "--kernel", "k", "--grid", "2").stderr == "device: sycl: mock\n"
    assert assay("exec", library, "--kernel", "cube", "--grid", "2,2").returncode == 0
    for option, value, cause in [("--grid", "2,2", "one dimension"), ("--shared", "4", "0 bytes of dynamic")]:
        done = assay("exec", library, "--kernel", "k", option, value)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
