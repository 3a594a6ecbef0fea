"""`assay bench compile`, on small inputs. The statistics have unit tests."""

import functools
import json
import re

import pytest
from compile_bench import QUICK, run_bench
from support import assert_refused, wrap, write_script


@pytest.fixture
def bench(assay):
    return functools.partial(run_bench, assay)


def counting_compiler(folder, steps):
    """An llc whose work is in a child process, and is `steps` long."""
    script = f"""
        [[ $1 == --version ]] && exec echo "LLVM version 22.1.0"
        awk 'BEGIN {{ for (i = 0; i < {steps}; ++i) sum += i }}'
        while (($#)); do [[ $1 == -o && $2 != - ]] && echo control >"$2"; shift; done; exit 0
    """
    return write_script(folder / "bin/llc", script).parents[1]


def test_two_percent_of_work_in_a_child_process_is_found_and_counts_are_cached(assay, bench, tmp_path):
    (tmp_path / "my input.ll").write_text("; anything\n")
    old, new = (
        counting_compiler(tmp_path / name, steps) for name, steps in [("old", 200_000), ("new", 204_400)]
    )
    arguments = ["--baseline", old, "--toolchain", new, "--source", "my input.ll"]
    private = {"env": {"ASSAY_CACHE": str(tmp_path / "cache")}}
    done, tests = bench(*arguments, **private)
    assert (done.returncode, "cached" in tests["my input.ll"]["metrics"]) == (1, False)
    assert re.search(r"my input.ll +slower .* \+[12]\.\d%", done.stdout)
    assert assay("compare", assay.out / "baseline", assay.out).returncode == 1

    done, again = bench(*arguments, "--threshold", "4", **private)
    assert (done.returncode, "unchanged" in done.stdout) == (0, True)
    if again["my input.ll"]["counter"] != "hardware counters":
        assert again["my input.ll"]["metrics"]["cached"] == 1
        (tmp_path / "my input.ll").write_text("; edited\n")
        assert "cached" not in bench(*arguments[2:], **private)[1]["my input.ll"]["metrics"]


def test_clang_is_counted_behind_a_wrapper(bench, llvm22, tmp_path):
    functions = (f"size_t f{n}(size_t x) {{ return x / {n + 3} + x * x; }}\n" for n in range(100))
    (tmp_path / "a.c").write_text("#include <stddef.h>\n" + "".join(functions))
    plain = wrap(tmp_path / "plain", llvm22, tools=["clang"])
    verify = '[[ $1 == -cc1 ]] || set -- -mllvm -verify-machineinstrs "$@"; exec "$real" "$@"'
    verifying = wrap(tmp_path / "verifying", llvm22, verify, tools=["clang"])
    done, tests = bench("--baseline", plain, "--toolchain", verifying, "--source", "a.c", "--no-cache")
    assert (done.returncode, "instructions" in tests["a.c"]["metrics"]) == (1, True)
    assert re.search(r"a\.c +slower", done.stdout)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [("echo 'error: no room'; exit 1", "no room"), (': >"$TMPDIR/counts/0"', "cut short")],
    ids=["the compile fails", "a count is lost"],
)
def test_a_counter_that_fails_is_neither_a_pass_nor_a_finding(assay, bench, tmp_path, mishap, cause):
    (tmp_path / "a.ll").write_text("; anything\n")
    good, bad = (counting_compiler(tmp_path / name, 1) for name in ("good", "bad"))
    arguments = [
        "--baseline",
        good,
        "--toolchain",
        bad,
        "--source",
        "a.ll",
        "--no-cache",
        "--counter",
        "cachegrind",
    ]
    script = (bad / "bin/llc").read_text()
    write_script(bad / "bin/llc", f"if [[ $LD_PRELOAD == *vgpreload* ]]; then {mishap}; fi\n{script}")
    done = assay("bench", "compile", *arguments)
    assert (done.returncode, "No regression" in done.stdout) == (2, False)
    assert re.search(f"cachegrind could not count a.ll with {bad}: .*{cause}", done.stderr)


def test_a_kernel_is_split_into_stages_and_passes(bench):
    _, tests = bench(*QUICK, "--filter", "^vertex-cuda$")
    test = tests["vertex-cuda"]
    wanted = ["compile_time", "wall_time", "peak_memory", "size", "pass_time.InstCombinePass"]
    wanted += [f"{stage}_time" for stage in ("frontend", "optimizer", "backend", "assembler")]
    assert [metric for metric in wanted if not test["metrics"].get(metric)] == []
    assert (len(test["hash"]), len(test["samples"]["compile_time"])) == (32, 3)


@pytest.mark.parametrize("behaviour", ["exit 0", "exit 3"], ids=["writes nothing", "fails"])
def test_a_failed_compile_yields_no_figure(bench, llvm22, tmp_path, behaviour):
    toolchain = wrap(tmp_path / "bad", llvm22, f'[[ $* == *kernel.h* ]] && {behaviour}; exec "$real" "$@"')
    done, tests = bench(*QUICK, "--toolchain", toolchain, "--filter", "^vertex-cuda$")
    assert (done.returncode, tests["vertex-cuda"]["outcome"], tests["vertex-cuda"]["metrics"]) == (
        1,
        "fail",
        {},
    )


def test_a_size_that_blows_up_is_cut_off_and_is_a_regression(bench, llvm22, tmp_path):
    toolchain = wrap(tmp_path / "slow", llvm22, '[[ $* == *-1000.ll* ]] && sleep 600; exec "$real" "$@"')
    done, tests = bench(*QUICK, "--baseline", llvm22, "--toolchain", toolchain, "--filter", "byval")
    assert done.returncode == 1
    assert "cut off, at size 1000" in done.stdout.partition("Newly failing")[2]
    assert "compile_time.500" in tests["byval-param-cuda"]["metrics"]


def test_ir_goes_through_clang_on_both_sides_if_one_has_no_llc(assay, bench, llvm22, tmp_path):
    only_clang = wrap(tmp_path / "only clang", llvm22, tools=["clang"])
    bench(*QUICK, "--baseline", llvm22, "--toolchain", only_clang, "--filter", "byval")
    for folder in (assay.out, assay.out / "baseline"):
        assert json.loads((folder / "results.json").read_text())["tests"][0]["driver"] == "clang"


def test_entries_of_a_compilation_database_are_measured_and_its_build_tree_is_left_alone(assay, bench):
    project = assay.folder / "my project"
    project.mkdir()
    (project / "a b.cpp").write_text("#include <value.h>\nint f() { return VALUE + EXTRA; }\n")
    (project / "value.h").write_text("#define VALUE 1\n")
    entry = {"directory": str(project), "file": "a b.cpp"}
    entries = [
        entry | {"command": 'ccache /no/such/g++ -I. "-DEXTRA=1 + 1" -MD -MF a.d -o a.o -c "a b.cpp"'},
        entry | {"arguments": ["c++", "-I.", "-DEXTRA=3", "-c", "a b.cpp", "-ob.o"]},
    ]
    (project / "compile_commands.json").write_text(
        json.dumps(entries, indent=1).replace("\n", "\r\n"), "utf-8-sig"
    )
    done, tests = bench(*QUICK, "--compile-commands", project)
    assert (done.returncode, list(tests)) == (0, ["a b.cpp", "a b.cpp#2"])
    assert len(list(project.iterdir())) == 3

    entries[0]["command"] += ' "-DOPEN'
    (project / "compile_commands.json").write_text(json.dumps(entries))
    assert_refused(assay("bench", "compile", "--compile-commands", project), "cannot split")


def test_bad_calls(assay):
    assert_refused(assay("bench", "compile", "--filter", "nothing"), "matches the filter")
    assert_refused(assay("bench", "compile", "--source", "absent.cu"), "absent.cu does not exist")
