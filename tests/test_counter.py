"""assay-count, and what `bench compile` makes of its counts, on programs whose instructions are known."""

import functools
import platform
import re
import shutil
import struct

import pytest
from compile_bench import measured, run_bench
from support import BUILD, CACHE, ROOT, assert_refused, made_up_run, made_up_test, succeed, write_script

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="the counter is for x86-64")

INPUTS = ROOT / "tests/inputs/counter"
OWN = ["--counter", "assay-count"]


@pytest.fixture(scope="module")
def compiler(tmp_path_factory):
    @functools.cache
    def with_macros(*macros):
        prefix = tmp_path_factory.mktemp("compiler")
        (prefix / "bin").mkdir()
        flags = [f"-D{macro}" for macro in macros] + [
            "-O0",
            "-pthread",
            "-static-libstdc++",
            "-static-libgcc",
        ]
        succeed(CACHE["CMAKE_CXX_COMPILER"], *flags, INPUTS / "compiler.cpp", "-o", prefix / "bin/llc")
        return prefix

    return with_macros


@pytest.fixture
def duel(assay):
    (assay.folder / "a.ll").write_text("; anything\n")

    def run(old, new, *options):
        done, tests = run_bench(
            assay, "--baseline", old, "--toolchain", new, "--source", "a.ll", "--no-cache", *options
        )
        return done, measured(assay.out / "baseline")["a.ll"], tests["a.ll"]

    return run


@pytest.mark.parametrize("rounds", [1, 100_000])
def test_the_count_is_exact_and_the_program_is_undisturbed(tmp_path, rounds):
    program, records = tmp_path / "exact", tmp_path / "records"
    flags = ["-static", "-nostdlib", f"-Wa,--defsym,ROUNDS={rounds}"]
    succeed(CACHE["CMAKE_CXX_COMPILER"], *flags, INPUTS / "exact.s", "-o", program)
    records.mkdir()
    succeed(BUILD / "libexec/assay/assay-count", records, "0", "--", program, "exact")
    assert [struct.unpack_from("Q", file.read_bytes())[0] for file in records.iterdir()] == [30 * rounds + 5]


def test_threads_children_and_what_precedes_exec_are_counted_once(compiler, duel):
    _, old, new = duel(compiler(), compiler("ELSEWHERE=3000000"), *OWN)
    more = new["metrics"]["instructions"] - old["metrics"]["instructions"]
    assert more == pytest.approx(5 * 2 * 3_000_000, abs=5000)


def test_a_copy_at_another_path_has_the_same_count(compiler, duel, tmp_path):
    copy = shutil.copytree(compiler(), tmp_path / ("a much longer path " * 8))
    done, old, new = duel(compiler(), copy, *OWN, "--threshold", "0.1")
    assert done.returncode == 0
    # Threads wait for each other in a few instructions more or fewer.
    assert new["metrics"]["instructions"] == pytest.approx(old["metrics"]["instructions"], abs=1000)


def test_a_fifth_of_a_percent_is_confirmed_in_other_layouts_and_its_pass_is_named(assay, compiler, duel):
    done, _, new = duel(compiler(), compiler("SLOW=102000"), *OWN, "--threshold", "0.1")
    assert done.returncode == 1
    assert re.search(r"a\.ll +slower .* \+0\.20% .* Suspect \+0\.[12]\d%\n", done.stdout)
    assert re.search(r"80\.0 M +80\.2 M +\+0\.20% +function helper\n", done.stdout)
    counts = new["samples"]["instructions"]
    assert (len(counts), max(counts) - min(counts) > 2000) == (3, True)
    assert new["profile"]["stacks"]["Steady;helper"] == pytest.approx(80e6, rel=0.001)
    assert "Suspect +0." in assay("compare", assay.out / "baseline", assay.out, "--threshold", "0.1").stdout


def test_a_slowdown_at_the_threshold_is_left_open_after_twenty_layouts(compiler, duel):
    done, _, new = duel(compiler(), compiler("SLOW=102000"), *OWN, "--threshold", "0.2")
    assert (done.returncode, "inconclusive" in done.stdout) == (0, True)
    assert len(new["samples"]["instructions"]) == 20


def test_the_report_draws_the_difference(assay, compiler, duel):
    duel(compiler(), compiler("SLOW=5000000"), *OWN)
    assay("report", assay.out, "--out", "report.html")
    page = (assay.folder / "report.html").read_text()
    boxes = dict(re.findall(r'width="([\d.]+)%" height="16"><title>([^<]*)', page))
    widths = {title: round(float(width)) for width, title in boxes.items()}
    assert [
        width
        for title, width in widths.items()
        if re.fullmatch(r"\+9\.\d+% Suspect: 20.0 M to 30.0 M", title)
    ] == [27]


def test_another_counter_gives_the_verdict_and_ours_explains_it(compiler, duel):
    done, _, new = duel(compiler(), compiler("SLOW=5000000"), "--counter", "cachegrind")
    assert (done.returncode, new["counter"], len(new["samples"]["instructions"])) == (1, "cachegrind", 1)
    assert re.search(r"a\.ll +slower .* Suspect \+9\.\d+%", done.stdout)


def test_a_heap_that_grows_is_a_regression_that_can_be_waived(assay, compiler, duel):
    done, old, new = duel(compiler(), compiler("MEGABYTES=12"), *OWN, "--threshold", "20")
    assert (done.returncode, "Loses\n  1 workload needing more memory to compile" in done.stdout) == (1, True)
    assert (new["metrics"]["peak_heap"] - old["metrics"]["peak_heap"]) / 2**20 == pytest.approx(4, abs=0.2)
    assert assay("compare", assay.out, assay.out / "baseline", "--threshold", "20").returncode == 0
    waiver = "[[waiver]]\ntests = 'a.ll'\nmetric = 'peak_memory'\nreason = 'known'\nexpires = 2999-01-01\n"
    for policy in (waiver, "[thresholds]\npeak_memory = 80\n"):
        (assay.folder / "policy.toml").write_text(policy)
        judged = assay(
            "compare", assay.out / "baseline", assay.out, "--threshold", "20", "--policy", "policy.toml"
        )
        assert judged.returncode == 0


@pytest.mark.parametrize(("megabytes", "status"), [(160, 0), (200, 1)])
def test_resident_memory_is_judged_with_a_wide_allowance(assay, tmp_path, megabytes, status):
    old, new = (
        made_up_run(
            tmp_path / str(size), made_up_test("bench/compile/w", metrics={"peak_memory": size << 20})
        )
        for size in (100, megabytes)
    )
    assert assay("compare", old, new).returncode == status


def test_what_it_cannot_follow_is_left_to_cachegrind(assay, compiler, duel):
    done, old, new = duel(compiler(), compiler("JIT"))
    assert (done.returncode, old["counter"] == new["counter"] != "assay-count") == (0, True)
    refused = assay(
        "bench", "compile", "--toolchain", compiler("JIT"), "--source", "a.ll", "--no-cache", *OWN
    )
    assert_refused(refused, "assay-count could not count a.ll", "maps code")


def test_a_process_that_is_killed_gives_no_count(assay, compiler, tmp_path):
    (assay.folder / "a.ll").write_text("; anything\n")
    write_script(tmp_path / "lossy/bin/llc", f"sh -c 'kill -PIPE $$'; exec {compiler()}/bin/llc \"$@\"")
    done = assay(
        "bench", "compile", "--toolchain", tmp_path / "lossy", "--source", "a.ll", "--no-cache", *OWN
    )
    assert_refused(done, "cut short")


def test_a_wrapper_may_leave_its_folder(compiler, duel, tmp_path):
    shutil.copytree(compiler(), tmp_path / "real")
    script = 'here=$(dirname "$0"); exec "$(dirname "$(dirname "$here")")/real/bin/llc" "$@"'
    write_script(tmp_path / "wrapper/bin/llc", script)
    _, direct, wrapped = duel(compiler(), tmp_path / "wrapper", *OWN, "--threshold", "50")
    assert 1 < wrapped["metrics"]["instructions"] / direct["metrics"]["instructions"] < 1.1


def test_the_passes_of_both_managers_and_the_front_end_are_named_in_a_real_compiler(assay):
    _, tests = run_bench(assay, "--filter", "^vertex-openmp-nvptx$", "--no-cache", *OWN)
    test = tests["vertex-openmp-nvptx"]
    passes, whole = test["profile"]["passes"], test["metrics"]["instructions"]
    wanted = ["InstCombine", "OpenMPOpt", "SelectionDAGISel", "template instantiation", "start-up"]
    assert [name for name in wanted if passes.get(name, 0) < 0.005 * whole] == []
    assert (sum(passes.values()), test["labels"][0]) == (pytest.approx(whole, rel=0.01), "openmp")


@pytest.mark.parametrize("workload", ["reduce-hip", "reduce-openmp-amdgcn"])
def test_a_second_run_finds_the_count_and_its_profile_in_the_cache(assay, llvm22, tmp_path, workload):
    arguments = ["--toolchain", llvm22, "--filter", f"^{workload}$", *OWN]
    first, second = (
        run_bench(assay, *arguments, env={"ASSAY_CACHE": str(tmp_path / "cache")})[1][workload]
        for _ in range(2)
    )
    assert ("cached" in first["metrics"], "cached" in second["metrics"]) == (False, True)
    assert (first["hash"], first["profile"]) == (second["hash"], second["profile"])


def test_the_predicate_bisects_on_a_count(assay, compiler, tmp_path):
    (assay.folder / "a.ll").write_text("; anything\n")
    broken = write_script(
        tmp_path / "broken/bin/llc", '[[ $1 == --version ]] && echo "LLVM version 22.1.0"'
    ).parents[1]

    def status(toolchain, *options, workload="a.ll"):
        asked = ["--toolchain", toolchain, "--slower-than", compiler(), "--workload", workload, *options]
        return assay("predicate", *asked, env={"ASSAY_CACHE": str(tmp_path / "cache")}).returncode

    slow = compiler("SLOW=5000000")
    assert [status(compiler()), status(slow), status(broken)] == [0, 1, 125]
    assert [status(slow, "--threshold", "15"), status(slow, "--find-fix")] == [0, 0]
    assert status(slow, workload="no-such-workload") == 128


def test_a_history_shows_steps_and_drift_apart(assay, tmp_path):
    def counted(name, count):
        figures = {"metrics": {"instructions": count}, "samples": {"instructions": [count]}}
        return made_up_test(f"bench/compile/{name}", counter="assay-count", **figures)

    for day in range(1, 11):
        tests = [counted("creeping", 1e9 * 1.002**day), counted("stepping", 1e9 + 2e7 * (day > 6))]
        assert assay("history", "import", made_up_run(tmp_path / str(day), *tests, day=day)).returncode == 0
    assert re.findall(r"compile/(\w+) +instructions +(\S+)", assay("history", "drift").stdout) == [
        ("creeping", "+1.8%")
    ]
    assert re.findall(r"compile/(\w+)", assay("history", "steps").stdout) == ["stepping"]
    assert assay("history", "steps", "--threshold", "0.1").stdout.count("creeping") == 9
