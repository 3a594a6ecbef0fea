"""`assay check`: what it says of a project's compiles, and what it keeps from one run to the next."""

import json

import pytest
from projects import BARE, CUDA, HIP, launch
from support import HARNESS, assert_refused, call, editing, succeed, wrap

FILL = BARE + "template <int N> KERNEL fill(int* out) { out[THREAD] = N; }\ntemplate KERNEL fill<7>(int*);\n"
NAME = "fill<7>(int*)"


def test_each_kernel_has_its_resources_and_none_is_fine_until_it_is_executed(project):
    shared = (
        "KERNEL stage(int* p) { static __attribute__((shared)) volatile int s[12000]; s[*p] = 1; *p = s[3]; }"
    )
    project.add("src/a.cu", FILL + shared, CUDA + " -fgpu-rdc")
    project.add("src/a.hip", FILL, HIP)
    project.add("src/host.cpp", "not even C++", "g++ -c")
    before = project.contents()
    done = project.check()
    cuda, hip = done.tests["project/src/a.cu/cuda-sm_80"], done.tests["project/src/a.hip/hip-gfx90a"]
    assert (done.status, len(done.tests), project.contents()) == (0, 2, before)
    assert (cuda["category"], cuda["checks"], cuda["checks_run"], "device" in cuda) == (
        "project",
        2,
        0,
        False,
    )
    assert [cuda["metrics"][f"{name}.stage(int*)"] for name in ("shared_memory", "spills", "scratch")] == [
        48000,
        0,
        0,
    ]
    assert (cuda["metrics"][f"occupancy.{NAME}"], hip["metrics"][f"occupancy.{NAME}"]) == (64, 8)
    assert (
        min(test["metrics"][name] for test in (cuda, hip) for name in (f"registers.{NAME}", "compile_time"))
        > 0
    )
    assert set(done.values.values()) == {"not executed"}
    assert "Verdict: PASS, but with 3 kernels not executed" in done.text
    assert "1 entry is for the host alone" in done.text
    assert project.check("--require-execution").status == 1


def test_by_default_nothing_is_written_where_it_is_called(project):
    project.write("a.cu", FILL)
    before = project.contents()
    done = call(HARNESS, "check", "a.cu", "--flags=-nocudainc", "--no-cache", cwd=project.folder)
    assert (done.returncode, project.contents()) == (0, before)
    assert "project/a.cu/cuda-sm_75" in done.stdout


def test_a_baseline_shows_whose_code_changed_and_compare_and_report_read_the_results(project, assay, llvm22):
    project.add("a.cu", BARE + "KERNEL one(int* p) { *p = ONE; }\nKERNEL two(int* p) { *p = 2; }", CUDA)
    old, new = (
        wrap(assay.folder / name, llvm22, f'[[ $1 == -cc1 ]] || set -- "$@" -DONE={value}; exec "$real" "$@"')
        for name, value in (("old", 1), ("new", "*p+3"))
    )
    done = project.check("--baseline", old, "--toolchain", new, "--rounds", "2")
    rows = {line.split("  ")[-2]: line for line in done.text.splitlines() if "[no launch]" in line}
    assert (" changed " in rows["one(int*)"], " same " in rows["two(int*)"]) == (True, True)
    assert len(done.only["samples"]["compile_time"]) == 2
    assert "ld.global" in assay("compare", assay.out / "baseline", assay.out, "--diff").stdout
    assert assay("report", assay.out, "--out", "page.html").returncode == 0
    assert "two(int*)" in (assay.folder / "page.html").read_text()


def test_a_crash_is_matched_to_its_case_and_its_command_reduces_it(project, assay):
    crash = """struct Bins { int at[4]; };
        KERNEL tally(Bins b, int* p) { *p = __atomic_fetch_add(&b.at[*p], STEP, 0); }"""
    project.add("a.cu", FILL + crash, CUDA + " -DSTEP=3")
    done = project.check()
    assert (done.status, done.only["outcome"], done.only["symptom"]) == (1, "fail", "crash")
    assert done.only["bug"]["id"] == "enzyme-2634-atomic-on-kernel-param"
    assert "Stack dump" in call("bash", "-c", done.only["reproduce"]).stderr
    assert done.only["reduce"] in done.text
    succeed("bash", "-c", done.only["reduce"].replace(" -- ", " --releases llvm-22.1.0 --budget 2 -- "))
    assert "atomicrmw" in next((assay.out / "cases").iterdir()).read_text()


@pytest.mark.parametrize(
    ("file", "command", "plant"),
    [
        ("a.cu", CUDA, lambda folder, real: editing(folder, real, ".o", "s/st.global/st.nowhere/")),
        ("a.hip", HIP + " -DCALL", lambda _, real: real),
        ("a.cu", CUDA + " -DSTATIC -fgpu-rdc", lambda _, real: real),
    ],
)
def test_output_that_does_not_assemble_or_link_is_invalid(project, llvm22, file, command, plant):
    unlinkable = """
        #if CALL
        DEVICE void absent();
        KERNEL k() { absent(); }
        #elif STATIC
        static DEVICE int count;
        KERNEL k() { ++count; }
        void* for_the_host() { return &count; }
        #endif"""
    project.add(file, FILL + unlinkable, command)
    done = project.check("--toolchain", plant(project.assay.folder / "faulty", llvm22))
    assert (done.status, done.only["symptom"]) == (1, "invalid-output")
    assert call("bash", "-c", done.only["reproduce"]).returncode != 0


@pytest.mark.parametrize(("file", "command"), [("a.cu", CUDA), ("a.hip", HIP)])
def test_a_call_into_another_unit_is_no_fault_in_relocatable_code(project, file, command):
    project.add(
        file, BARE + "DEVICE int elsewhere();\nKERNEL k(int* p) { *p = elsewhere(); }", command + " -fgpu-rdc"
    )
    done = project.check(launches=launch("k", "out:i32:1"))
    assert (done.status, done.values) == (0, {"k(int*)": "not executed"})


def test_an_error_counts_against_a_toolchain_only_if_the_other_accepts_the_source(project):
    project.add("a.cu", FILL + "#if __clang_major__ > 21\n#error too new\n#endif", CUDA)
    alone = project.check()
    assert (alone.status, alone.only["outcome"]) == (2, "unsupported")
    assert "a.cu does not compile: " in alone.errors
    assert "too new" in alone.errors
    against = project.check("--baseline", "llvm-21.1.8")
    assert (against.status, against.only["symptom"]) == (1, "rejects-valid")
    assert project.check("--toolchain", "llvm-21.1.8", "--baseline", "llvm-22.1.0").status == 0


def test_broken_entries_are_named_and_do_not_stop_the_rest(project):
    project.enter({"directory": str(project.folder), "file": "no-command.cu"})
    project.enter({"directory": str(project.folder), "file": "gone.cu", "command": "nvcc -c gone.cu"})
    project.enter({"directory": "/nowhere", "file": "far.cu", "command": "nvcc -c far.cu"})
    project.enter(7)
    project.add("quote.cu", FILL, CUDA + ' -DX="open')
    project.add("wrong.cu", "int x = y;", CUDA)
    project.add("right.cu", FILL, CUDA)
    done = project.check()
    assert (done.status, done.outcomes["project/right.cu/cuda-sm_80"]) == (2, "pass")
    for name in ("no-command.cu", "gone.cu", "far.cu", "entry 4 ", "quote.cu", "wrong.cu", "6 mistakes"):
        assert name in done.errors
    assert "wrong.cu" not in project.check("--exclude", "wrong").errors


def test_a_unit_is_compiled_again_when_anything_that_it_read_has_changed(project):
    project.write("inc dir/value.h", "#define VALUE 1\n")
    project.write("flags.rsp", '"-Iinc dir" -DMORE=0')
    source = BARE + '#include "value.h"\nKERNEL k(int* p) { *p = VALUE + MORE; }'
    project.add("a.cu", source, CUDA + " @flags.rsp")
    project.add("a.hip", source, HIP + " @flags.rsp")
    seen = []

    def compiled_anew(*arguments):
        done = project.check(*arguments, cached=True, launches=launch("k", "out:i32:1"))
        assert done.values == {"k(int*)": "agrees"}
        seen.append(json.dumps([test["kernel_hashes"] for test in done.tests.values()]))
        return ["cached" not in test["metrics"] for test in done.tests.values()]

    assert (compiled_anew(), compiled_anew()) == ([True, True], [False, False])
    project.write("inc dir/value.h", "#define VALUE 2\n")
    assert compiled_anew() == [True, True]
    project.write("flags.rsp", '"-Iinc dir" -DMORE=5')
    assert compiled_anew() == [True, True]
    assert (seen[0] == seen[1], len(set(seen))) == (True, 3)
    assert compiled_anew("--toolchain", "llvm-21.1.8") == [True, True]


def test_a_bad_call(project, assay):
    assert_refused(assay("check", "absent.json"), "absent.json")
    assert_refused(assay("check", "absent.cu"), "absent.cu does not exist")
    project.add("host.cpp", "", "g++ -c")
    assert_refused(assay("check", project.folder), "compiles device code")
    assert_refused(assay("check", project.folder / "host.cpp"), "--flags='-x hip'")
    assert_refused(assay("check", project.folder, "a.cu"), "one compilation database")
    project.write("compile_commands.json", "{}")
    assert_refused(assay("check", project.folder), "no list of entries")
