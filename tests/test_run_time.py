"""`assay bench runtime`: what it times, what it leaves out, and what it records."""

import json
import re
import shutil

import pytest
from support import ROOT, wrap


def benchmarks_in(folder):
    return {
        test["name"].rpartition("/")[2]: test
        for test in json.loads((folder / "results.json").read_text())["tests"]
    }


def compiling_instead(assay, llvm, family, right, wrong):
    """A toolchain that compiles a changed copy of the family's kernels."""
    source = shutil.copytree(ROOT / "kernels", assay.folder / "kernels") / family / "kernel.h"
    assert right in source.read_text()
    source.write_text(source.read_text().replace(right, wrong))
    body = f"""changed='{source}'; exec "$real" "${{@/#*{family}\\/kernel.h/$changed}}\""""
    return wrap(assay.folder / "changed", llvm, body)


def bench(assay, selection, *options):
    return assay("bench", "runtime", "--filter", selection, "--out", assay.out, *options)


def test_the_benchmark_reports_rates_beside_a_peer(assay):
    done = bench(assay, "sort/cpu", "--repetitions", "3")
    assert done.returncode == 0
    assert re.search(r"radix_sort +[\d.]+ GB/s +[\d.]+ x Highway \([\d.]+\), from [\d.]+ to", done.stdout)
    test = benchmarks_in(assay.out)["radix_sort"]
    metrics = test["metrics"]
    assert metrics["gb_per_second"] == sorted(test["samples"]["gb_per_second"])[1]
    assert metrics["ratio_low.Highway"] < metrics["ratio.Highway"] < metrics["ratio_high.Highway"]
    runs = json.loads((assay.out / "benchmarks.json").read_text())["benchmarks"]
    name = "bench/runtime/sort/cpu-O3/radix_sort{}/min_time:0.050/repeats:3/manual_time"
    times = [run["real_time"] / 1e3 for run in runs if run["name"] == name.format("")]
    assert times == pytest.approx(test["samples"]["exec_time"])
    assert sum(run["name"] == name.format("/Highway") for run in runs) == 3


def test_only_the_kernel_that_changed_is_timed(assay, llvm22):
    """It does its work fifty times, which no noise can hide."""
    right = "crypto::sha256(messages"
    toolchain = compiling_instead(
        assay, llvm22, "crypto", right, "for (volatile int i = 0; i < 50; ++i) " + right
    )
    done = bench(
        assay, "crypto/cpu", "--toolchain", toolchain, "--baseline", "llvm-22.1.0", "--repetitions", "4"
    )
    assert (done.returncode, "1 test slower to run" in done.stdout) == (1, True), done.stdout
    assert "1 benchmark has the same code, and was not timed." in done.stdout
    tests = benchmarks_in(assay.out)
    assert (tests["crypto_multiply"]["same_code"], "same_code" in tests["crypto_sha256"]) == (True, False)
    assert len(tests["crypto_sha256"]["samples"]["exec_time"]) in range(16, 33)  # Of 64 at most.
    old, new = (json.loads((assay.out / side / "benchmarks.json").read_text()) for side in ("baseline", "."))
    assert {run["name"] for run in old["benchmarks"]} == {run["name"] for run in new["benchmarks"]} != set()


def test_a_toolchain_beside_itself_passes_untimed_and_says_nothing_of_another_run(assay):
    done = bench(assay, "spmv/cpu", "--baseline", "llvm-22.1.0")
    assert (done.returncode, "run time: not compared" in done.stdout) == (0, False), done.stderr
    shutil.move(assay.out, assay.folder / "untimed")
    assert bench(assay, "spmv/cpu", "--repetitions", "1").returncode == 0
    assert "their code was that of another baseline" in assay("compare", assay.out, "untimed").stdout


@pytest.mark.parametrize("baseline", [[], ["--baseline", "llvm-22.1.0"]], ids=["alone", "beside a baseline"])
def test_the_benchmark_gives_no_time_for_wrong_code(assay, llvm22, baseline):
    toolchain = compiling_instead(assay, llvm22, "spmv", "T sum = 0;", "T sum = 1;")
    done = bench(assay, "spmv/cpu", "--toolchain", toolchain, "--repetitions", "1", *baseline)
    (test,) = benchmarks_in(assay.out).values()
    assert (done.returncode, test["outcome"], test["metrics"]) == (1, "fail", {})
    assert "wrong value" in test["reason"]
    if baseline:
        assert benchmarks_in(assay.out / "baseline")["spmv_teams_f64"]["outcome"] == "pass"
