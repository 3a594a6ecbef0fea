"""Logs are of crashes that the tests provoke. Property tests are in harness/toolchain/crashes."""

import json
import os
import re
from pathlib import Path

import pytest
from support import ROOT, assert_refused, call

SWAP = "reduced/nvptx/unreported-15-bswap-v2i32.ll"
NULL_PHI = "reduced/nvptx/llvm-171890-infer-as-null-phi.ll"
UNSYMBOLISED = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}


def crash(llvm, text, *flags):
    done = call(llvm / "bin/llc", *flags, "-o", os.devnull, input=text, env=UNSYMBOLISED)
    assert done.returncode < 0
    return done.stderr


@pytest.fixture(scope="module")
def swap(llvm22):
    return crash(llvm22, (ROOT / SWAP).read_text(), "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_100")


def triage(assay, log):
    done = assay("triage", "--json", "-", input=log)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_crash_finds_its_case_with_the_releases(assay, swap):
    found = triage(assay, swap)
    assert (found["tool"], found["version"][:2], found["triple"]) == ("llc", "22", "nvptx64-nvidia-cuda")
    assert (found["cpu"], found["function"], found["matches"]) == ("sm_100", "swap", [SWAP])
    assert found["pass"] == "NVPTX DAG->DAG Pattern Instruction Selection"
    assert "CannotYetSelect" in found["frames"][0]
    assert "llvm-22.1.0" in found["cases"][SWAP]["bad"]
    assert f"Matches {SWAP}" in assay("triage", input=swap).stdout


def test_crashes_in_a_build_log_are_grouped(assay, swap, llvm22):
    other = crash(llvm22, (ROOT / NULL_PHI).read_text(), "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_75")
    filler = "[1/9] Building CXX object a.o\n" * 5000
    found = triage(assay, filler + swap + other + filler + swap.replace("@swap", "@other"))
    assert [(group["count"], group["matches"] + group["similar"]) for group in found["crashes"]] == [
        (2, [SWAP]),
        (1, [NULL_PHI]),
    ]
    assert found["line"] == 5001


def test_what_many_bugs_share_is_no_match(assay, swap):
    cast = "opt: Casting.h:1: [X = llvm::PointerType]: "
    cast += 'Assertion `isa<X>(Val) && "cast<Ty>() argument of incompatible type!"\' failed.'
    selection = (
        "Stack dump:\n0.\tRunning pass 'NVPTX DAG->DAG Pattern Instruction Selection' on function '@mine'\n"
    )
    for log in (cast, selection, re.sub("(?i)nvptx|sm_", "amdgcn", swap)):
        assert triage(assay, log)["matches"] == []
    assert "No case matches" in assay("triage", input=cast).stdout
    frame = " #5 0x0000000000001234 llvm::AMDGPU::replaceConstantUsesInFunction() Utils.cpp:0:0"
    assert "rocfft-lds" in triage(assay, f"{cast}\n{frame}")["matches"][0]


def test_a_distinctive_crash_matches_whatever_its_function_is_called(assay):
    log = "0.\tRunning pass 'Straight line strength reduction' on function '@mine'\nSegmentation fault"
    assert triage(assay, log)["matches"] == ["reduced/passes/llvm-140802-infer-as-variable-ptrmask.ll"]


def test_of_two_bugs_in_one_pass_the_closer_is_the_match(assay):
    found = triage(assay, "0.\tRunning pass 'Infer address spaces' on function '@mine'\nSegmentation fault")
    assert (found["matches"], found["similar"]) == (
        ["suites/cuda/enzyme-2634-atomic-on-kernel-param.cu"],
        [NULL_PHI],
    )


def test_no_crash_of_the_corpus_matches_another_bug(assay):
    run = assay.run("--filter", "^reduced/(spirv|amdgpu)/llvm-(1[2-9]|20)", "--no-history")
    matched = {
        (test["bug"]["id"], Path(match).stem)
        for test in run.tests.values()
        if test["outcome"] == "known"
        for match in triage(assay, test["output"])["matches"]
    }
    assert len(matched) >= 8
    # These two end in the same check of the back end, so nothing in a log tells them apart.
    twins = ("llvm-187960-bitcast-bool-vector", "unreported-87-bitcast-bool-to-itself")
    assert [(own, other) for own, other in matched if own != other] == [twins]


def test_nothing_in_a_log_is_run(assay, tmp_path):
    mark = tmp_path / "ran"
    assert (
        triage(assay, f"0. Program arguments: llc $(touch {mark}) `touch {mark}`; touch {mark}")["tool"]
        == "llc"
    )
    assert not mark.exists()


def test_odd_files_get_an_answer(assay, swap, tmp_path):
    log = tmp_path / "my log"
    log.write_text("x" * 5_000_000 + "\n" + swap)
    assert SWAP in assay("triage", log).stdout
    log.write_text("all went well\n")
    assert "No crash" in assay("triage", log).stdout
    log.write_text(swap, encoding="utf-16")
    assert_refused(assay("triage", log), "UTF-16")
    assert_refused(assay("triage", tmp_path / "absent"), "absent")


LOGS = ROOT / "tests/inputs/logs"


@pytest.mark.parametrize(
    "row", (LOGS / "expected.tsv").read_text().splitlines()[1:], ids=lambda row: row.split()[0]
)
@pytest.mark.parametrize("prefix", ["", "2026-01-02T03:04:05.678Z "], ids=["bare", "from CI"])
def test_each_compiler_s_way_of_failing_is_read(assay, row, prefix):
    file, tool, cpu, stage, message, frame, rejection = row.split("\t")
    found = triage(assay, "".join(f"{prefix}{line}\r\n" for line in (LOGS / file).read_text().splitlines()))
    assert (len(found["crashes"]), found["tool"], found["cpu"], found["pass"]) == (1, tool, cpu, stage)
    assert message in found["message"]
    assert [each[: len(frame)] for each in found["frames"][:1]] == ([frame] if frame else [])
    assert found["rejection"] == (rejection == "yes")


def test_a_log_may_follow_a_folder_of_cases(assay, cases):
    cases.add("RUN: true")
    done = assay("triage", "--cases", cases.folder, LOGS / "cicc-windows.txt", input="")
    assert (done.returncode, "cicc" in done.stdout) == (0, True), done.stderr
