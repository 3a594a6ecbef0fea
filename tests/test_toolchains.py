"""The layouts that a toolchain may have, and what is found out about it."""

import re
import shutil

import pytest
from support import FOUNDING, PRMT, assert_refused, prefix_of, with_assertions, wrap, write_script


def hash_of(assay, toolchain):
    return re.search(r"\b[0-9a-f]{32}\b", assay("toolchains", "show", toolchain).stdout)[0]


def copy_of(prefix, folder, *patterns):
    for file in (file for pattern in patterns for file in prefix.glob(pattern)):
        (folder / file.relative_to(prefix)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, folder / file.relative_to(prefix))
    return folder


def rebuild(file):
    with file.open("ab") as binary:
        binary.write(b"\0")


def test_results_name_the_toolchain_and_its_hash_follows_the_binaries(assay, llvm21, tmp_path):
    toolchain = wrap(tmp_path / "a toolchain", llvm21)
    before = assay.run("--toolchain", toolchain, "--filter", PRMT).results
    assert before["format_version"] == 1
    assert before["host"]["cores"] >= 1
    record = before["toolchain"]
    assert (record["version"], record["vendor"], record["assertions"]) == ("21.1.8", "LLVM", False)
    assert len(record["revision"]) == 40
    assert assay.run("--toolchain", toolchain, "--filter", PRMT).results["toolchain"] == record
    wrap(toolchain, llvm21, ': rebuilt; exec "$real" "$@"')
    assert (
        assay.run("--toolchain", toolchain, "--filter", PRMT).results["toolchain"]["hash"] != record["hash"]
    )


@pytest.mark.parametrize("call", ["exec", "nice", "cat </dev/null |"])
def test_the_hash_covers_the_compiler_and_the_flags_behind_a_wrapper(assay, llvm22, tmp_path, call):
    def wrapper(name, flags=""):
        real = copy_of(llvm22, tmp_path / name / "real", "bin/llc")
        (real / "lib").symlink_to(llvm22 / "lib")
        (real / "flags").write_text(flags)
        body = f'real=$(dirname "$0")/../real; {call} "$real/bin/llc" $(cat "$real/flags") "$@"'
        return write_script(tmp_path / name / "bin/llc", body).parents[1]

    one, twin, flagged = wrapper("one"), wrapper("twin"), wrapper("flagged", "-verify-machineinstrs")
    before = hash_of(assay, one)
    assert hash_of(assay, twin) == before
    rebuild(twin / "real/bin/llc")
    assert len({before, hash_of(assay, twin), hash_of(assay, flagged)}) == 3


def test_the_hash_covers_the_libraries_that_a_wrapper_chooses(assay, llvm22, tmp_path):
    own = copy_of(llvm22, tmp_path / "own", "lib/libLLVM.so.22*")
    body = f'LD_LIBRARY_PATH={llvm22}/lib LD_PRELOAD=$(echo {own}/lib/*) exec "$real" "$@"'
    toolchain = wrap(tmp_path / "wrapper", llvm22, body, tools=["llc"])
    before = hash_of(assay, toolchain)
    rebuild(next(own.glob("lib/*")))
    assert hash_of(assay, toolchain) != before


def test_the_hash_of_nvcc_covers_what_it_calls_and_not_where_it_lies(assay, tmp_path):
    parts = ["nvvm/bin/cicc", "bin/cudafe++", "nvvm/libdevice/libdevice.10.bc", "nvvm/lib64/libnvvm.so.4"]
    for place in ("here", "there"):
        toolkit = copy_of(prefix_of("nvcc-12.9"), tmp_path / place, "bin/nvcc", "bin/nvcc.profile")
        for part in parts:
            write_script(toolkit / part, part)
    wrapper = wrap(tmp_path / "wrapper", toolkit, tools=["nvcc"])
    hashes = [hash_of(assay, toolkit), hash_of(assay, wrapper)]
    assert hash_of(assay, tmp_path / "here") == hashes[0]
    for part in parts:
        rebuild(toolkit / part)
        hashes.append(hash_of(assay, toolkit))
    hashes.append(hash_of(assay, wrapper))
    assert len(set(hashes)) == len(hashes)


def test_with_only_clang_ir_cases_give_the_same_verdicts(assay, llvm21, tmp_path):
    whole = assay.run("--toolchain", llvm21, "--filter", FOUNDING).outcomes
    only_clang = wrap(tmp_path / "only clang", llvm21, tools=["clang"])
    assert assay.run("--toolchain", only_clang, "--filter", FOUNDING).outcomes == whole
    assert whole[PRMT] == "known"


def test_a_missing_tool_is_never_taken_from_path(assay, llvm21, llvm22, tmp_path):
    only_llc = wrap(tmp_path / "only llc", llvm21, tools=["llc"])
    path = {"PATH": f"{llvm22}/bin:/usr/bin:/bin"}
    run = assay.run("--toolchain", only_llc, "--filter", "(nvptx|cuda)/intel-20103", env=path)
    assert [(test["outcome"], test.get("reason")) for test in run.tests.values()] == [
        ("known", None),
        ("unsupported", "needs clang"),
    ]


def test_versioned_names_are_found_and_several_versions_need_a_choice(assay, llvm21, llvm22, tmp_path):
    usr = wrap(tmp_path / "usr", llvm21, suffix="-21")
    assert assay.run("--toolchain", usr / "bin", "--filter", PRMT).only["outcome"] == "known"
    wrap(usr, llvm22, suffix="-22")
    assert_refused(assay("run", "--toolchain", usr), "several LLVM versions", "clang-22")
    assert assay.run("--toolchain", usr / "bin/clang-22", "--filter", PRMT).only["outcome"] == "pass"


def test_tools_of_different_versions_are_refused(assay, llvm21, llvm22, tmp_path):
    mixed = wrap(wrap(tmp_path / "mixed", llvm21), llvm22, tools=["llc"])
    assert_refused(assay("run", "--toolchain", mixed), "mixes versions")


def test_the_layout_and_numbering_of_dpcpp(assay, llvm21, tmp_path):
    banner = "Intel(R) oneAPI DPC++/C++ Compiler 2025.3.2 (2025.3.2.20260112)"
    staged = wrap(
        tmp_path / "staged", llvm21, f'[[ $1 == --version ]] && exec echo "{banner}"; exec "$real" "$@"'
    )
    shutil.move(staged / "bin", (tmp_path / "oneapi/bin/compiler"))
    run = assay.run("--toolchain", tmp_path / "oneapi", "--filter", PRMT)
    assert run.results["toolchain"]["products"] == {"dpcpp": "2025.3.2"}
    assert run.only["outcome"] == "known"


def test_a_back_end_that_is_not_built_is_reported_as_not_covered(assay, llvm22, tmp_path):
    body = 'if [[ $1 == --version ]]; then "$real" "$@" | grep -v amdgcn; else exec "$real" "$@"; fi'
    run = assay.run("--toolchain", wrap(tmp_path / "partial", llvm22, body), "--filter", FOUNDING)
    assert run.status == 0
    assert "needs the amdgpu back end: 2 hip" in run.text


def test_a_clang_that_was_built_for_no_host_is_told_one(assay, llvm22, tmp_path):
    body = """
        [[ $1 == --version ]] && { "$real" "$@" | sed 's/^Target: .*/Target: unknown/; /x86/d'; exit; }
        [[ $1 == -cc1 ]] && exec "$real" -cc1 -triple unknown "${@:2}"
        [[ $real == */clang ]] && exec "$real" --target=unknown "$@"
        exec "$real" "$@"
    """
    tests = "suites/cuda/intel-20103|suites/hip/rocfft-lds|vertex/(cpu|spirv)-O3"
    run = assay.run("--toolchain", wrap(tmp_path / "gpus only", llvm22, body), "--filter", tests)
    assert sorted(run.outcomes.values()) == ["pass", "pass", "pass", "unsupported"]
    assert "needs the host back end: 1 cpu" in run.text


def test_with_assertions_an_unrecorded_one_is_known_and_shown(assay, llvm21, tmp_path):
    build = with_assertions(tmp_path / "debug", llvm21, "prmt")
    run = assay.run("--toolchain", build, "--filter", PRMT, "-v")
    assert (run.only["outcome"], run.results["toolchain"]["assertions"]) == ("known", True)
    assert "Width == 32" in run.text
    for script in build.glob("bin/*"):
        script.write_text(script.read_text().replace(" with assertions", ""))
    assert assay.run("--toolchain", build, "--filter", PRMT).only["outcome"] == "changed"


def test_features_reach_lit(assay, cases):
    cases.add("REQUIRES: llvm-22+ && (gfx942 || asserts)", "RUN: true", name="a.ll")
    cases.add("REQUIRES: llvm-23+", "RUN: true", name="b.ll")
    cases.add("UNSUPPORTED: nvptx", "RUN: true", name="c.ll")
    cases.add("DEFINE: %{yes} = true", "RUN: %if sm_90 %{ %{yes} %} %else %{ false %}", name="d.ll")
    reasons = [test.get("reason") for test in assay.run(*cases.arguments).tests.values()]
    assert reasons == [None, "needs llvm 23 or later", "does not apply to nvptx", None]


def test_the_catalog_is_listed(assay):
    lines = assay("toolchains").stdout.splitlines()
    assert len(lines) == 29
    assert [line.split()[0] for line in lines if "default" in line] == ["llvm-22.1.0"]
    opt_in = {line.split()[0] for line in lines if "opt-in" in line}
    assert opt_in == {line.split()[0] for line in lines if line.startswith(("dpcpp", "nvcc"))} - {"nvcc-12.9"}


def test_a_case_may_name_any_processor_that_the_toolchain_lists(assay, cases):
    for processor in ["gfx1152", "gfx9999"]:
        run_line = f"RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu={processor} %s -o - | FileCheck %s"
        cases.add(run_line, f"CHECK: amdhsa--{processor}", name=f"test-1-{processor}.ll")
    new, unknown = assay.run(*cases.arguments).results["tests"]
    assert (new["outcome"], new["labels"][0], new["processor"]) == ("pass", "hip", "gfx1152")
    assert (unknown["outcome"], unknown["reason"]) == ("unsupported", "needs support for gfx9999")
