"""The kernels' checks can fail, and the matrix reports what it did and did not do."""

import json
import re
import shutil
import tomllib

import pytest
from support import CACHE, ROOT, call, compile_for_cpu, succeed

FAULTS = {
    "a wrong twiddle": ("fft", "kernel.h", "* Span), k);", "* Span), k == 5 ? 4 : k);"),
    "a constant wrong in its sixth digit": ("fft", "butterflies.h", "0.951056516", "0.951046516"),
    "a dropped last element": ("reduce", "kernel.h", "i < end; i += kGroup", "i < end - 1; i += kGroup"),
    "an unwritten output": ("reduce", "kernel.h", "output >= outputs", "output >= outputs - 1"),
    "the last of equal maxima": ("reduce", "operations.h", "b.index < a.index", "b.index + 1 > a.index + 1"),
    "a NaN": ("nonbonded", "kernel.h", "float total = 0;", 'float total = i == 3 ? __builtin_nanf("") : 0;'),
    "a cut-off that is 1% short": (
        "nonbonded",
        "kernel.h",
        "r2 >= constants.cutoff2",
        "r2 >= 0.98F * constants.cutoff2",
    ),
    "no split": ("vertex", "kernel.h", "is_wide ?", "false ?"),
    "a tie that goes the other way": ("vertex", "cluster.h", "sorted.z[i] < gap", "sorted.z[i] <= gap"),
}

OF_THE_BENCH = tomllib.loads((ROOT / "bench/kernels/faults.toml").read_text())
FAULTS |= {f"one in {family}": (family, *kinds["anywhere"][0]) for family, kinds in OF_THE_BENCH.items()}


def plant(folder, family, file, right, wrong):
    kernels = shutil.copytree(ROOT / "kernels", folder / "kernels")
    text = (kernels / family / file).read_text()
    assert right in text
    (kernels / family / file).write_text(text.replace(right, wrong))
    return kernels / family


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(assay, llvm22, fault):
    family = plant(assay.folder, *FAULTS[fault])
    module = compile_for_cpu(llvm22, family / "kernel.h", "-xc++", "-std=c++17", "-fno-exceptions")
    done = assay("verify", family.name, module)
    assert done.returncode == 1
    assert "wrong value" in done.stderr or "past the end" in done.stderr


def test_every_fault_of_the_bench_has_its_place():
    assert [
        right
        for family, kinds in OF_THE_BENCH.items()
        for faults in kinds.values()
        for file, right, _ in faults
        if right not in (ROOT / "kernels" / family / file).read_text()
    ] == []


def test_a_family_outside_the_core_has_its_other_variants_in_a_full_run(assay):
    selection = ["--filter", "(nonbonded|spmv)/cpu-O2$"]
    assert list(assay.run(*selection).tests) == ["kernels/nonbonded/cpu-O2"]
    assert assay.run(*selection, "--full").outcomes["kernels/spmv/cpu-O2"] == "pass"


def test_a_built_in_that_is_wrong_in_one_address_space_is_caught(assay, llvm22):
    family = plant(assay.folder, "mathlib", "kernel.cl", "= *in_local;", "= *in_local + 1;")
    succeed(
        llvm22 / "bin/clang",
        "--target=spirv64",
        "-cl-std=CL2.0",
        "-O2",
        "-c",
        family / "kernel.cl",
        "-o",
        family / "spv",
    )
    assert "wrong value: stored[1536]" in assay("verify", "mathlib", family / "spv").stderr


def test_each_target_is_executed_without_a_gpu(assay):
    selection = ["--filter", "vertex/(cpu-O2|spirv-O3|hip-gfx942-O3)$"]
    run = assay.run(*selection, env={"HIP_VISIBLE_DEVICES": "-1"})
    cpu, hip, spirv = run.tests.values()
    assert [test["outcome"] for test in (cpu, hip, spirv)] == ["pass"] * 3
    assert (cpu["device"][:4], spirv["device"][:7], hip["device"]) == ("cpu:", "opencl:", "amdgpu-sim")
    assert not any("not_executed" in test for test in (cpu, hip, spirv))
    assert hip["metrics"]["shared_memory.vertex_find"] == 34828
    assert assay.run(*selection, "--require", "hip", env={"HIP_VISIBLE_DEVICES": "-1"}).status == 0


@pytest.mark.parametrize("processor", ["gfx942-O3", "gfx1100-O3"])
def test_resources_agree_with_what_the_compiler_says_of_its_own_code(assay, llvm22, processor):
    metrics = assay.run("--full", "--filter", f"fft/hip-{processor}$").only["metrics"]
    hip = [
        "--no-default-config",
        "-xhip",
        "--cuda-device-only",
        "-nogpuinc",
        "-nogpulib",
        "-std=c++17",
        "-O3",
    ]
    bitcode = assay.folder / "fft.bc"
    arch = processor.removesuffix("-O3")
    succeed(
        llvm22 / "bin/clang",
        *hip,
        f"--offload-arch={arch}",
        "--no-gpu-bundle-output",
        "-emit-llvm",
        "-c",
        ROOT / "kernels/fft/kernel.h",
        "-o",
        bitcode,
    )
    assembly = succeed(llvm22 / "bin/llc", "-O3", f"-mcpu={arch}", bitcode, "-o", "-")
    said = re.findall(
        r"\.amdhsa_kernel (\w+).*?; ScratchSize: (\d+).*?; Occupancy: (\d+)", assembly, re.DOTALL
    )
    assert len(said) == 14
    assert said == [
        (name, f"{metrics[f'scratch.{name}']:.0f}", f"{metrics[f'occupancy.{name}']:.0f}")
        for name, _, _ in said
    ]


def test_a_bundle_runs_elsewhere_with_no_compiler_and_catches_a_wrong_module(assay):
    made = assay("bundle", "--filter", "(vertex|nonbonded)/spirv-O3|vertex/hip-gfx942", "--out", "made")
    assert made.returncode == 0, made.stdout + made.stderr
    bundle = shutil.move(assay.folder / "made", assay.folder / "moved elsewhere")
    machine = {
        "PATH": "/usr/bin:/bin",
        "HOME": str(assay.folder),
        "HIP_VISIBLE_DEVICES": "-1",
        "OCL_ICD_VENDORS": CACHE["ASSAY_OPENCL_VENDORS"],
    }
    loaded = call("ldd", bundle / "bin/assay", env=machine | {"LD_LIBRARY_PATH": str(bundle / "lib")}).stdout
    assert "environments" not in loaded

    def outcomes(*command):
        status = call(bundle / "assay", *command, "--out", assay.out, env=machine).returncode
        tests = json.loads((assay.out / "results.json").read_text())["tests"]
        return status, [test["outcome"] for test in tests]

    assert outcomes("run") == (0, ["pass", "unsupported", "pass"])
    assert outcomes("bench", "runtime", "--filter", "vertex/spirv", "--repetitions", "1") == (0, ["pass"])
    shutil.copy(bundle / "modules/kernels/nonbonded/spirv-O3", bundle / "modules/kernels/vertex/spirv-O3")
    assert outcomes("run", "--filter", "vertex/spirv") == (1, ["fail"])


def test_a_bundle_of_every_target_has_only_what_it_can_run(assay):
    made = assay("bundle", "--filter", "^kernels/reduce/.*(O2|spirv-O3)$", "--out", "made")
    assert made.returncode == 0, made.stdout + made.stderr
    ran = assay("run", "--bundle", "made", "--out", assay.out)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    tests = json.loads((assay.out / "results.json").read_text())["tests"]
    assert {test["labels"][0] for test in tests} == {"cuda", "hip", "spirv", "llvm-spirv"}
