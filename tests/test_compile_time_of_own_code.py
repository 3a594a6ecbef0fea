"""`assay bench compile` on a user's own sources and compilation databases."""

import pytest
from compile_bench import QUICK, measured, run_bench
from support import assert_refused, wrap

SOURCES = {
    "a.cu": "#include <climits>\n__global__ void k(int* p) { p[threadIdx.x] = INT_MAX; }\n",
    "a.hip": "#include <climits>\n__attribute__((global)) void k(int* p) { *p = INT_MAX; }\n",
    "a.cpp": "#include <climits>\nint f() { return INT_MAX; }\n",
    "a.cl": "#ifndef __SPIRV__\n#error\n#endif\nkernel void k(global int* p) { p[get_global_id(0)] = 1; }\n",
}
WITHOUT_SDK = "-nogpuinc -nogpulib"


@pytest.mark.parametrize("name", SOURCES)
def test_a_source_compiles_with_no_flags(assay, name):
    (assay.folder / name).write_text(SOURCES[name])
    done, tests = run_bench(assay, *QUICK, "--source", name)
    assert (done.returncode, tests[name]["outcome"]) == (0, "pass")


def test_cuda_goes_to_nvcc_where_there_is_no_clang(assay):
    (assay.folder / "a.cu").write_text(SOURCES["a.cu"])
    _, tests = run_bench(assay, *QUICK, "--toolchain", "nvcc-12.9", "--source", "a.cu", "--flags=-ptx")
    assert tests["a.cu"]["outcome"] == "pass"


def test_a_source_that_cannot_compile_is_the_fault_of_the_call(assay, llvm22, tmp_path):
    def bench(text, *arguments):
        (tmp_path / "a.c").write_text(text)
        return assay("bench", "compile", *QUICK, "--out", assay.out, "--source", "a.c", *arguments)

    assert_refused(bench("int f() { return x; }"), "a.c does not compile", "undeclared identifier")
    assert_refused(bench("int f() { return x; }", "--baseline", llvm22), "neither", "undeclared identifier")
    (tmp_path / "own.h").write_text("")
    body = f'[[ $1 == -cc1 ]] || set -- "$@" -I{tmp_path}; exec "$real" "$@"'
    with_header = wrap(tmp_path / "with header", llvm22, body)
    assert_refused(bench("#include <own.h>", "--baseline", with_header), "lacks a header", "own.h")


@pytest.mark.parametrize(
    ("fault", "has_baseline"), [("kill -SEGV $$", False), ("{ echo 'error: no'; exit 1; }", True)]
)
def test_a_crash_or_a_new_error_on_a_source_is_still_a_finding(assay, llvm22, tmp_path, fault, has_baseline):
    (tmp_path / "a.cpp").write_text(SOURCES["a.cpp"])
    faulty = wrap(tmp_path / "faulty", llvm22, f'[[ $* == *a.cpp* ]] && {fault}; exec "$real" "$@"')
    baseline = ["--baseline", llvm22] * has_baseline
    done, tests = run_bench(assay, *QUICK, "--toolchain", faulty, *baseline, "--source", "a.cpp")
    assert (done.returncode, tests["a.cpp"]["outcome"]) == (1, "fail")


@pytest.mark.parametrize("has_baseline", [False, True])
def test_an_entry_that_cannot_compile_leaves_the_others_measured(assay, project, llvm22, has_baseline):
    project.add("good.c", "int f;", "cc -c")
    project.add("bad.c", '#include "generated.h"', "cc -c")
    baseline = ["--baseline", llvm22, "--threshold", "1000"] * has_baseline
    done = assay(
        "bench", "compile", "--out", assay.out, *QUICK, "--compile-commands", project.folder, *baseline
    )
    assert_refused(done, "bad.c lacks a header", "generated.h")
    assert ("good.c" in done.stdout, "Verdict" in done.stdout) == (True, False)
    assert [test["outcome"] for test in measured(assay.out).values()] == ["pass", "unsupported"]


def test_no_flag_writes_into_the_project(assay, project):
    (project.folder / "x.d").write_text("precious")
    (project.folder / "flags.rsp").write_text("-DFROM_FILE -MD -MF x.d")
    writers = """-Wp,-MMD,x.d -Xclang -header-include-file -Xclang x.h -Xclang -stats-file=x.stats -MJ x.json
        -fstack-usage --coverage -g -gsplit-dwarf -foptimization-record-file=x.yaml -save-stats -save-temps
        -fproc-stat-report=x.csv -ftime-report -mllvm -info-output-file=x.txt -gen-cdb-fragment-path x.cdb
        -fmodules -fmodules-cache-path=x.modules @flags.rsp"""
    project.add(
        "a.c", "#include <stddef.h>\nint f() { return FROM_FILE; }", f"cc {' '.join(writers.split())} -c"
    )
    offloading = f"{WITHOUT_SDK} -g -gsplit-dwarf -fsave-optimization-record -fstack-usage"
    project.add("a.hip", "__attribute__((device)) void f() {}", f"clang++ {offloading} -c")
    before = project.contents()
    done, _ = run_bench(assay, *QUICK, "--compile-commands", project.folder)
    assert (done.returncode, project.contents()) == (0, before)


def test_no_flag_of_nvcc_writes_into_the_project(assay, project):
    (project.folder / "flags.rsp").write_text("-DFROM_FILE --time x.csv")
    writers = "--keep --options-file flags.rsp -Xcompiler=-MMD,-MF,x.d"
    project.add("a.cu", "__global__ void k(int* p) { *p = FROM_FILE; }", f"nvcc {writers} -ptx")
    before = project.contents()
    done, _ = run_bench(assay, *QUICK, "--compile-commands", project.folder, "--toolchain", "nvcc-12.9")
    assert (done.returncode, project.contents()) == (0, before)


def test_a_command_reaches_the_compiler_as_it_was_meant(assay, project):
    text = 'static_assert(sizeof(ORIGIN) == sizeof("$ORIGIN") && F(2) == 2);'
    project.add("macros.cpp", text, r"c++ -DORIGIN=\"$ORIGIN\" -DF(x)=x -c")
    is_hip = "#ifndef __HIP__\n#error\n#endif\n"
    project.add("implied.cpp", is_hip, f"/opt/rocm/bin/hipcc {WITHOUT_SDK} -c")
    project.add("stated.cpp", is_hip, f"hipcc {WITHOUT_SDK} --amdgpu-target=gfx908 -x hip -c")
    done, tests = run_bench(assay, *QUICK, "--compile-commands", project.folder)
    assert (done.returncode, [test["labels"][0] for test in tests.values()]) == (0, ["cpu", "hip", "hip"])
    assert tests["stated.cpp"]["processor"] == "gfx908"


def test_hip_without_device_libraries_is_compiled_as_far_as_assembly(assay, project):
    text = "__attribute__((device)) float from_a_library(); "
    text += "__attribute__((global)) void k(float* p) { *p = from_a_library(); }"
    project.add("a.hip", text, "hipcc -nogpuinc --offload-arch=gfx908,gfx90a -c")
    done, tests = run_bench(assay, *QUICK, "--compile-commands", project.folder)
    assert (tests["a.hip"]["outcome"], "a.hip: device code only" in done.stdout) == ("pass", True)


def test_host_and_device_are_both_traced(assay, project):
    # A trace leaves out what is brief, so the function is long.
    body = "".join(f"x = x / {n + 3} + x * x;\n" for n in range(500))
    text = f"__attribute__((host, device)) int f(int x) {{ {body} return x; }}"
    project.add("a.cu", text, f"clang++ {WITHOUT_SDK} --offload-arch=sm_75 -c")
    _, tests = run_bench(assay, *QUICK, "--compile-commands", project.folder)
    selectors = [name for name in tests["a.cu"]["metrics"] if "Instruction Selection" in name]
    assert sorted("NVPTX" in name for name in selectors) == [False, True]
