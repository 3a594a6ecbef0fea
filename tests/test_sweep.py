import json
import os

import pytest
from support import HARNESS, ROOT, assert_refused, succeed, wrap, write_script

SWAP = ROOT / "reduced/nvptx/unreported-15-bswap-v2i32.ll"
LLC = ["llc", "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_100", SWAP, "-o", os.devnull]


def sweep(assay, releases, *arguments):
    done = assay("sweep", "--json", "--releases", releases, *arguments)
    return done.returncode, json.loads(done.stdout)


def test_a_bug_that_comes_and_goes(assay):
    twice = ROOT / "reduced/amdgpu/llvm-123173-promote-alloca-self-index.ll"
    command = ["llc", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx906", twice, "-o", os.devnull]
    status, found = sweep(assay, "llvm-17.0.6,llvm-21.1.8,llvm-22.1.0,nvcc-12.9", "--", *command)
    assert status == 1
    assert list(found["results"].values()) == ["fail", "pass", "fail", "unsupported"]
    assert found["transitions"] == [
        "Fixed between llvm-17.0.6 and llvm-21.1.8",
        "Broken between llvm-21.1.8 and llvm-22.1.0",
    ]


def test_an_unknown_processor_is_unsupported_though_llc_only_warns(assay):
    _, found = sweep(assay, "llvm-17.0.6,llvm-23.1.3", "--", *LLC)
    assert found["results"] == {"llvm-17.0.6": "unsupported", "llvm-23.1.3": "fail"}
    assert "Cannot select" in found["details"]["llvm-23.1.3"]


def test_input_that_cannot_be_parsed_is_unsupported_and_a_failed_check_is_not(assay, tmp_path):
    (tmp_path / "new syntax.ll").write_text("; CHECK: absent\ndefine void @f(ptr %p) {\n  ret void\n}\n")
    pipeline = "llc -mtriple=nvptx64 <'new syntax.ll' | FileCheck 'new syntax.ll'"
    _, found = sweep(assay, "llvm-12.0.1,llvm-22.1.0", "--", "bash", "-o", "pipefail", "-c", pipeline)
    assert found["results"] == {"llvm-12.0.1": "unsupported", "llvm-22.1.0": "fail"}


@pytest.mark.parametrize(("comparison", "is_hinted"), [(">", True), ("<", False)])
def test_an_error_that_only_a_later_release_gives_comes_with_a_hint(assay, tmp_path, comparison, is_hinted):
    (tmp_path / "a.c").write_text(f"#if __clang_major__ {comparison} 21\nint int;\n#endif\n")
    done = assay("sweep", "--releases", "llvm-17.0.6,llvm-22.1.0", "--", "clang", "-fsyntax-only", "a.c")
    assert (done.returncode, done.stdout.count("unsupported")) == (0, 1)
    assert ("compiled what llvm-22.1.0 rejected" in done.stderr) == is_hinted


def test_a_tool_that_a_release_lacks_is_not_taken_from_path(assay, tmp_path):
    write_script(tmp_path / "bin/llvm-spirv", "exit 0")
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    done = assay("sweep", "--releases", "llvm-22.1.0", "--", "sh", "-c", "llvm-spirv || true", env=env)
    assert (done.returncode, "it has no llvm-spirv" in done.stdout) == (2, True)
    assert_refused(assay("sweep", "--releases", "llvm-22.1.0", "--", "no-such-program"), "no-such-program")
    assert_refused(assay("sweep"), "--")


def test_a_hang_is_a_failure(assay):
    _, found = sweep(assay, "llvm-22.1.0", "--timeout", "0.2", "--", "sleep", "60")
    assert "time limit" in found["details"]["llvm-22.1.0"]


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], 1),
        (["--find-fix"], 0),
        (["--signature", "another bug"], 125),
        (["--build", "false"], 125),
        (["--typo"], 128),
    ],
)
def test_the_predicate_speaks_gits_language(assay, llvm22, options, status):
    assert assay("predicate", "--toolchain", llvm22, *options, "--", *LLC).returncode == status


def test_a_build_that_does_not_start_is_skipped_and_a_wrong_path_stops_the_bisection(assay, tmp_path):
    write_script(tmp_path / "build/bin/llc", "exit 1")
    assert assay("predicate", "--toolchain", "build", "--", *LLC).returncode == 125
    assert assay("predicate", "--toolchain", "./biuld", "--", *LLC).returncode == 128


def test_git_bisect_finds_the_commit_past_one_that_does_not_build(llvm21, llvm22, tmp_path):
    def git(*arguments):
        return succeed("git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments, cwd=tmp_path)

    git("init", "-q")
    for number, real in enumerate([llvm21, llvm21, llvm21, llvm21, llvm22, llvm22]):
        wrap(tmp_path / "build", real, tools=["llc"])
        write_script(tmp_path / "make", f"exit {int(number == 2)}")
        git("add", ".")
        git("commit", "-q", "--allow-empty", "-m", f"change {number}")
    git("bisect", "start", "HEAD", "HEAD~5")
    output = git(
        "bisect", "run", HARNESS, "predicate", "--toolchain", "build", "--build", "./make", "--", *LLC
    )
    assert "cannot tell" in output
    assert git("log", "-1", "--format=%s", "refs/bisect/bad") == "change 4\n"


def test_a_processor_that_a_release_does_not_know_is_unsupported_in_anyone_s_words(assay, tmp_path):
    (tmp_path / "k.cu").write_text("__global__ void k() {}\n")
    _, found = sweep(
        assay,
        "llvm-12.0.1,llvm-22.1.0",
        "--",
        "clang",
        "--target=amdgcn-amd-amdhsa",
        "-mcpu=gfx1100",
        "-nogpulib",
        "-c",
        "-xc",
        os.devnull,
    )
    assert list(found["results"].values()) == ["unsupported", "pass"]
    done = assay("sweep", "--releases", "nvcc-12.9", "--", "nvcc", "-arch=sm_30", "-c", "k.cu")
    assert (done.returncode, "unsupported" in done.stdout) == (2, True)


def test_hip_code_that_the_linker_would_generate_is_the_release_s(assay, tmp_path):
    (tmp_path / "k.hip").write_text(
        "struct dim3 { unsigned x, y, z; };\n"
        'extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, unsigned long, void*);\n'
        '__attribute__((device)) int prmt(int, int, int) __asm("llvm.nvvm.prmt");\n'
        "__attribute__((global)) void k(int* p) { *p = BODY; }\n"
    )
    hip = [
        "clang",
        "-xhip",
        "-nogpuinc",
        "-nogpulib",
        "--offload-arch=gfx942",
        "-O2",
        "-foffload-lto",
        "-c",
        "k.hip",
    ]
    releases = "llvm-17.0.6,llvm-22.1.0"
    _, found = sweep(assay, releases, "--", *hip, "-DBODY=1")
    assert set(found["results"].values()) == {"pass"}, found
    _, found = sweep(assay, releases, "--", *hip, "-DBODY=prmt(p[0], p[1], p[2])")
    assert all("error in backend: Cannot select" in detail for detail in found["details"].values()), found
    done = assay("sweep", "--releases", "llvm-23.1.3", "--", *hip, "-DBODY=1")
    assert (done.returncode, "unable to execute command" in done.stdout) == (2, True)


def test_a_build_of_one_s_own_comes_after_the_releases(assay, llvm21, tmp_path):
    build = wrap(tmp_path / "my build", llvm21)
    _, found = sweep(assay, "llvm-22.1.0", "--toolchain", build, "--", *LLC)
    assert found["transitions"] == [f"Fixed between llvm-22.1.0 and {build}"]
    assert_refused(assay("sweep", "--toolchain", "./biuld", "--", *LLC), "biuld")
