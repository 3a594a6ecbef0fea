"""`assay check`: whether kernels compute the same, and who is blamed if they do not."""

import json
import tomllib

import pytest
from projects import BARE, CUDA, HIP, launch
from support import assert_refused, call, wrap

# The byte permute of intel-20103, in the middle of a filter.
BLUR = """
typedef signed char char4v __attribute__((ext_vector_type(4)));
__global__ void blur(const char* pixels, const float* weights, unsigned* out, int width) {
  __shared__ unsigned row[64];
  const char4v pixel = reinterpret_cast<const char4v*>(pixels)[threadIdx.x], zero = 0;
  const char4v green = __builtin_shufflevector(pixel, zero, 1, 4, 1, 5);
  row[threadIdx.x] = (__builtin_bit_cast(unsigned, green) + 240u) >> 3;
  __syncthreads();
  unsigned sum = 0;
  for (int tap = 0; tap < 5; ++tap) sum += row[(threadIdx.x + tap) % width] * unsigned(16 * weights[tap]);
  out[threadIdx.x] = sum;
}
"""
# The lane of a vector that each work-item chooses for itself, of llvm-168785.
SHADE = """
#include <hip/hip_runtime.h>
typedef int int4v __attribute__((ext_vector_type(4)));
__global__ void shade(const int* __restrict__ palette, const int* classes, int* __restrict__ out, int count) {
  const int4v colours = *reinterpret_cast<const int4v*>(palette);
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const int colour = colours[classes[index] / 16];
  out[index] = colour * count + __shfl_xor(colour, 1);
}
"""


@pytest.mark.parametrize(
    ("file", "source", "command"),
    [("blur.cu", BLUR, "nvcc -arch=sm_90 -c"), ("shade.cpp", SHADE, "hipcc --offload-arch=gfx90a -c")],
    ids=["intel-20103", "llvm-168785"],
)
def test_a_real_miscompile_is_laid_on_the_release_that_has_it(project, assay, file, source, command):
    project.add(file, source, command)
    project.check(cached=True)
    draft = (assay.out / "launches.toml").read_text()

    def check(*toolchains):
        return project.check(*toolchains, launches=draft, cached=True)

    old = check("--toolchain", "llvm-21.1.8")
    assert (old.status, old.only["symptom"], list(old.values.values())) == (1, "wrong-code", ["differs"])
    wrong, right = call("bash", "-c", old.only["reproduce"]).stdout.split("arg0:")[1:]
    assert wrong != right
    assert (check().status, list(check().values.values())) == (0, ["agrees"])
    assert check("--toolchain", "llvm-21.1.8", "--baseline", "llvm-22.1.0").status == 1
    upgrade = check("--baseline", "llvm-21.1.8")
    assert (upgrade.status, list(upgrade.values.values())) == (0, ["agrees"])
    assert "Fixed" in upgrade.text
    assert json.loads((assay.out / "baseline/results.json").read_text())["tests"][0]["outcome"] == "fail"


# Each of these is right, and may give other bits from one build to the next.
INNOCENT = """
KERNEL cancel(const float* a, const float* b, float* out) {
  const float product = a[THREAD] * b[THREAD];
  out[THREAD] = THREAD == 0 ? product - *(volatile const float*)&product : product + 1;
}
struct Padded { char small; int large; };
KERNEL pad(Padded* out) { Padded own; own.small = 1; own.large = THREAD; out[THREAD] = own; }
KERNEL point(const char* into, const char** out) {
  const char name[] = "a constant, which takes the place of a buffer unless it is optimised away";
  out[THREAD] = into + THREAD + name[1] - ' ';
}
KERNEL gather(int* count, int* out) {
  int own = THREAD;
  for (int step = 0; step < 300 * (THREAD < 64); ++step) own = own * 5 + *(volatile int*)(count + 1);
  out[__atomic_fetch_add(count, 1, __ATOMIC_RELAXED)] = own;
}
"""


@pytest.mark.parametrize(("file", "command"), [("a.cu", CUDA), ("a.hip", HIP)])
def test_rounding_padding_addresses_and_the_order_of_threads_are_not_blamed(project, file, command):
    project.add(file, BARE + INNOCENT, command)
    gather = ("gather", "zero:i32:2", "out:i32:128")
    others = launch("cancel", "rand:f32:8", "rand:f32:8", "out:f32:8", block=8) + launch(
        "pad", "rand:u32:8", block=4
    )
    others += launch("point", "zero:u8:4", "out:u64:4", block=4) + launch("pad", skip="another launch stands")
    done = project.check(launches=others + launch(*gather, block=128, unordered=["arg1"]))
    assert (done.status, set(done.values.values())) == (0, {"agrees"})
    done = project.check(launches=launch(*gather, block=128))
    assert (done.status, done.only["outcome"]) == (2, "pass")
    assert "arg1 depends on the order in which threads run" in done.errors


def test_a_fault_or_a_hang_in_one_build_alone_is_blamed_and_so_is_a_variable(project, assay, llvm22):
    project.add(
        "a.cu",
        BARE
        + """DEVICE int total;
        KERNEL overrun(int* p) { p[PLANTED] = 1; }
        KERNEL spin(volatile int* p) { do *p = 1; while (PLANTED); }
        KERNEL count() { total += 1 + PLANTED; }
        KERNEL sound(int* p) { *p = 1; }""",
        CUDA,
    )
    planting = '[[ $1 == -cc1 ]] || set -- "$@" -DPLANTED=$([[ " $* " == *" -O0 "* ]] && echo 0 || echo 1)'
    faulty = wrap(assay.folder / "faulty", llvm22, planting + '; exec "$real" "$@"')
    launches = "".join(launch(name, "out:i32:1") for name in ("overrun", "spin", "sound"))
    done = project.check(
        "--toolchain", faulty, launches=launches + launch("count", variables=["total=i32:5"])
    )
    assert done.status == 1
    assert "out of bounds" in done.kernels["overrun(int*)"]["detail"]
    assert "step limit" in done.kernels["spin(int volatile*)"]["detail"]
    assert "total[0] is 7, not 6" in done.kernels["count()"]["detail"]
    assert [name for name, values in done.values.items() if values != "differs"] == ["sound(int*)"]


def test_a_launch_that_shows_nothing_is_the_users_mistake_and_never_agreement(project):
    project.add("a.cu", BARE + "KERNEL k(int* p, int n) { if (n > 0) p[n] = 1; }", CUDA)
    mistakes = {
        "changes no buffer": launch("k", "out:i32:4", "i32:0"),
        "faults in both builds": launch("k", "out:i32:4", "i32:4"),
        "takes 2 arguments, not 1": launch("k", "out:i32:4"),
        "'arg9' is none of its buffers": launch("k", "out:i32:4", "i32:1", ignore=["arg9"]),
        "has no variable gain": launch("k", "out:i32:4", "i32:1", variables=["gain=f32:1"]),
        "no kernel is named kk": launch("kk"),
    }
    done = project.check(launches=launch("k", "out:i32:4", "i32:1") + "".join(mistakes.values()))
    assert (done.status, done.only["outcome"], done.values) == (2, "pass", {"k(int*, int)": "not executed"})
    for cause in mistakes:
        assert cause in done.errors
    assert "my launches.toml:4: " in done.errors


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (launch("k", blok=4), ":4: unknown key 'blok'"),
        (launch("k", block=0), ":4: block takes"),
        (launch("k", tolerance="1%"), ":4: tolerance takes"),
        (launch("k", args="u32:1"), ":3: args takes a list"),
        (launch("k", "npy:absent.npy"), "absent.npy"),
        ("[[launch]]\nblock = 4", ":1: a launch needs a kernel"),
        ('[launch]\nkernel = "k"', ":1: each launch begins"),
    ],
)
def test_a_malformed_file_of_launches(project, assay, text, cause):
    project.add("a.cu", "", CUDA)
    (assay.folder / "l.toml").write_text(text)
    assert_refused(assay("check", project.folder, "--launches", "l.toml"), "l.toml", cause)


def test_the_draft_guesses_only_what_the_signature_tells_and_is_never_replaced(project, assay):
    project.add(
        "a.cu",
        BARE
        + """struct Shape { int a, b; };
        struct float2 { float x, y; };
        KERNEL known(const float2* in, unsigned char* out, double by, unsigned long n, bool) {
          out[THREAD] = by;
        }
        KERNEL unknown(Shape shape, Shape* out) { *out = shape; }""",
        CUDA,
    )
    project.check()
    draft = assay.out / "launches.toml"
    known, unknown = tomllib.loads(draft.read_text())["launch"]
    assert known["args"] == ["rand:f32:8192:0.1..1", "rand:u8:4096", "f64:0.75", "u64:64", "u8:1"]
    assert (known["tolerance"], "skip" in known, "arg0, arg1" in unknown["skip"]) == (1e-4, False, True)
    draft.write_text(edited := draft.read_text() + "# Mine.\n")
    assert "launches-2.toml" in project.check().text
    done = project.check("--launches", draft)
    assert (done.status, list(done.values.values()), draft.read_text()) == (
        0,
        ["agrees", "not executed"],
        edited,
    )
