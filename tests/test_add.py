import os
import re
import shutil
import signal
import subprocess

import pytest
from support import HARNESS, ROOT, assert_refused, call, prefix_of, wrap, write_script

REPORT = "https://github.com/llvm/llvm-project/issues/7"
RELEASES = ["--releases", "llvm-21.1.8,llvm-22.1.0"]
LLC = ["--", "llc", "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_100"]
SWAP = (ROOT / "reduced/nvptx/unreported-15-bswap-v2i32.ll").read_text()
BYSTANDER = "define i32 @bystander(i32 %x) {\n  %y = mul i32 %x, %x\n  ret i32 %y\n}\n"
SOURCE = """
typedef unsigned Pair __attribute__((ext_vector_type(2)));
__attribute__((device)) Pair swapped(Pair) __asm("llvm.bswap.v2i32");
extern "C" __attribute__((global)) void swap(Pair *words) { *words = swapped(*words); }
"""


def add(assay, file, *arguments, **options):
    return assay("add", file, "--bug", REPORT, "--out", assay.folder / "new cases", *arguments, **options)


def written(assay, done):
    assert done.returncode == 0, done.stdout + done.stderr
    (file,) = (assay.folder / "new cases").iterdir()
    return file


def test_ir_becomes_a_proven_case_and_nothing_is_overwritten(assay, tmp_path):
    given = tmp_path / "my crash.ll"
    contents = b"\xef\xbb\xbf" + (SWAP + BYSTANDER).replace("\n", "\r\n").encode()
    given.write_bytes(contents)
    arguments = [*RELEASES, *LLC, given.name, "-o", "/dev/null"]
    case = written(assay, add(assay, given, *arguments))
    text = case.read_text()
    assert case.name == "llvm-7-cannot-select-v2i32-bswap.ll"
    assert "AFFECTS: llvm >=22\n" in text
    assert "bystander" not in text
    assert assay("prove", *RELEASES, "--cases", case.parent, "--filter", "^extra/").returncode == 0

    again = add(assay, given, *arguments)
    assert (again.returncode, "exists" in again.stderr) == (2, True)
    assert (given.read_bytes(), case.read_text()) == (contents, text)


@pytest.mark.parametrize("name", ["0", "f"], ids=["no name", "a name that is in any text"])
def test_the_check_of_a_new_case_can_fail(assay, llvm21, tmp_path, name):
    swap = "declare <2 x i32> @llvm.bswap.v2i32(<2 x i32>)\n"
    swap += f"define <2 x i32> @{name}(<2 x i32> %x) {{\n"
    swap += "  %y = call <2 x i32> @llvm.bswap.v2i32(<2 x i32> %x)\n  ret <2 x i32> %y\n}\n"
    (tmp_path / "a.ll").write_text(swap)
    case = written(assay, add(assay, "a.ll", "--budget", "0", *RELEASES, *LLC))
    # Valid PTX, with no function.
    body = f"""[[ $* == *{case.name}* ]] || exec "$real" "$@"
    printf '// from a faulty llc\\n.version 8.6\\n.target sm_100\\n.address_size 64\\n' >"${{@: -1}}" """
    selection = ["--cases", case.parent, "--filter", "^extra/"]
    assert (
        assay.run("--toolchain", wrap(tmp_path / "idle", llvm21, body), *selection).only["outcome"] == "fail"
    )


def test_a_ptxas_that_an_output_is_too_new_for_does_not_reject_it(configure, tmp_path):
    configure()
    build = tmp_path / "a build"
    (tmp_path / "a.ll").write_text(SWAP)
    releases = ["--releases", f"llvm-20.1.8,{RELEASES[1]}"]
    too_old = "{ echo 'assay: needs a later ptxas' >&2; exit 2; }"
    for judge, validates in [(f'! mkdir "$0.asked" || {too_old}', True), (too_old, False)]:
        write_script(build / "libexec/assay/judges/ptxas", judge)
        out = tmp_path / str(validates)
        arguments = ["--bug", REPORT, "--out", out, "--budget", "0", *releases, *LLC]
        done = call(build / "bin/assay", "add", "a.ll", *arguments, cwd=tmp_path)
        (case,) = out.iterdir()
        assert ("RUN: ptxas" in case.read_text(), "a later ptxas" in done.stderr) == (
            validates,
            not validates,
        )


def test_reduction_does_not_drift_to_another_crash(assay, llvm22, tmp_path):
    # Without the bystander this llc crashes too, but elsewhere.
    body = """for word; do [[ $word == *.ll && -f $word ]] && input=$word; done
    [[ $real == */llc && $input ]] && ! grep -q control "$input" || exec "$real" "$@"
    grep -q 'mul ' "$input" && pass=Meant || pass=Other
    echo "0. Running pass '$pass' on function '@f'" >&2; kill -SEGV $$"""
    (tmp_path / "a.ll").write_text(SWAP + BYSTANDER)
    own = wrap(tmp_path / "own", llvm22, body)
    done = add(assay, "a.ll", "--toolchain", own, "--releases", "llvm-21.1.8", *LLC)
    text = written(assay, done).read_text()
    assert "AFFECTS: none" in text
    assert "Meant" in text
    assert "mul " in text
    assert "bswap" not in text


def test_source_and_clangs_reproducer_script_lead_to_device_ir(assay, llvm22, tmp_path):
    (tmp_path / "k.cu").write_text(SOURCE)
    flags = [
        "-x",
        "cuda",
        "--cuda-device-only",
        "-nocudainc",
        "-nocudalib",
        "--cuda-path=/nonexistent",
        "--offload-arch=sm_100",
        "-O2",
        "-S",
        "k.cu",
    ]
    flags += ["-Xclang", "-target-feature", "-Xclang", "+ptx87"]
    env = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    call(
        llvm22 / "bin/clang",
        "--no-default-config",
        *flags,
        "-fcrash-diagnostics-dir=dump",
        cwd=tmp_path,
        env=env,
    )
    (script,) = (tmp_path / "dump").glob("*.sh")
    for given, command in (("k.cu", ["--", "clang", *flags]), (script, [])):
        case = written(assay, add(assay, given, "--releases", "llvm-22.1.0", "--budget", "0", *command))
        assert "RUN: %llc -mtriple=nvptx64-nvidia-cuda" in case.read_text()
        case.unlink()


def test_bitcode_becomes_text(assay, llvm21, tmp_path):
    call(llvm21 / "bin/llvm-as", "-o", tmp_path / "a.bc", input=SWAP)
    case = written(assay, add(assay, "a.bc", "--releases", "llvm-22.1.0", "--budget", "0", *LLC))
    assert "@llvm.bswap" in case.read_text()


def test_a_front_end_crash_stays_source(assay, tmp_path):
    (tmp_path / "local.h").write_text("int unrelated(int x) { return x + 1; }\n")
    shutil.copy(ROOT / "suites/hip/llvm-198079-managed-address-in-initializer.hip", tmp_path / "b.hip")
    with (tmp_path / "b.hip").open("a") as source:
        source.write('#include "local.h"\n')
    flags = ["-x", "hip", "--cuda-host-only", "-nogpuinc", "-nogpulib", "--offload-arch=gfx906", "-c"]
    case = written(
        assay, add(assay, "b.hip", "--releases", "llvm-22.1.0", "--budget", "0", "--", "clang", *flags)
    )
    assert case.suffix == ".hip"
    assert "#include" not in case.read_text()


def test_an_interruption_keeps_the_best_so_far(tmp_path):
    prefix_of("llvm-22.1.0")
    (tmp_path / "a.ll").write_text(SWAP + BYSTANDER)
    command = [HARNESS, "add", "a.ll", "--bug", REPORT, "--out", "new", "--releases", "llvm-22.1.0", *LLC]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as adding:
        next(line for line in adding.stderr if "budget left" in line and int(line.split()[0]) < 10)
        adding.send_signal(signal.SIGINT)
        assert adding.wait() == -signal.SIGINT
    (kept,) = tmp_path.glob("*.reduced-1.ll")
    assert "bswap" in kept.read_text()
    assert "bystander" not in kept.read_text()
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--releases", "llvm-21.1.8", *LLC], "neither crashes nor hangs"),
        (["--", "make"], "cannot call 'make'"),
        ([], "a case already"),
        (["--cause", "RUN: false", *LLC], "--cause"),
    ],
)
@pytest.mark.usefixtures("llvm21")
def test_what_cannot_become_a_case_is_refused(assay, tmp_path, arguments, words):
    (tmp_path / "a.ll").write_text(SWAP)
    assert_refused(add(assay, "a.ll", *arguments), words)
    assert not (tmp_path / "new cases").exists()


def test_a_file_with_no_run_line_needs_a_command(assay, tmp_path):
    (tmp_path / "a.ll").write_text("declare void @nothing()\n")
    assert_refused(add(assay, "a.ll"), "after --")


def without_comments(case, folder):
    lines = (ROOT / case).read_text().splitlines(keepends=True)
    file = folder / ("given" + (ROOT / case).suffix)
    file.write_text("".join(line for line in lines if not line.startswith((";", "//"))))
    return file


OF_EACH_KIND = {
    "a hang": (
        "reduced/nvptx/llvm-37865-vectorizer-load-cycle.ll",
        "--timeout 1 --releases llvm-22.1.0 -- llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75",
        ["KIND: hang", "TIMEOUT: 1", "chase"],
    ),
    "OpenCL": (
        "suites/opencl/llvm-143507-amd-media-builtins.cl",
        "--signature amd_bitalign --releases llvm-17.0.6,llvm-22.1.0 -- "
        "clang --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -O2 -c",
        ["KIND: rejects-valid", "AFFECTS: llvm <22", "CHECK: funnel"],
    ),
    "nvcc": (
        "suites/cuda/kokkos-8126-no-unique-address-constructor.cu",
        "--releases nvcc-12.9 -- nvcc -std=c++20 -arch=sm_75 -ptx",
        ["KIND: crash", "RUN: %nvcc", "CHECK: mark"],
    ),
    "SYCL": (
        "suites/sycl/intel-6479-constexpr-recursion.cpp",
        "--signature recursive --releases dpcpp-2024.2.1,dpcpp-2025.3.2 -- "
        "icpx -fsycl -fsycl-device-only -O2",
        ["AFFECTS: dpcpp <2025", "RUN: %sycl", "CHECK: _ZTS"],
    ),
}


@pytest.mark.parametrize("kind", OF_EACH_KIND)
def test_each_kind_of_input_becomes_a_proven_case(assay, tmp_path, kind):
    case, options, expected = OF_EACH_KIND[kind]
    if kind == "SYCL" and len(re.findall(r"dpcpp-202[45].* installed", assay("toolchains").stdout)) < 2:
        pytest.skip("DPC++ is installed only on request")
    text = written(
        assay, add(assay, without_comments(case, tmp_path), "--budget", "0", *options.split())
    ).read_text()
    assert [part for part in expected if part not in text] == []


def test_with_no_good_release_the_check_is_of_a_name_that_a_fix_must_keep(assay, tmp_path):
    given = without_comments("reduced/amdgpu/rocm-5826-dead-wavefront-shift.ll", tmp_path)
    command = ["--", "llc", "-O0", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100"]
    text = written(assay, add(assay, given, "--budget", "0", *RELEASES, *command)).read_text()
    assert ("CHECK: from_neighbour" in text, "never been seen to hold" in text) == (True, True)
