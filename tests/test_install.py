import json
import tarfile

from support import BUILD, CACHE, PRMT, ROOT, call, succeed


def listing(folder):
    return {entry: entry.lstat().st_mtime_ns for entry in folder.rglob("*")}


def test_the_package_runs_from_anywhere_with_private_cases_and_is_never_written_to(assay, cases):
    succeed(
        CACHE["CMAKE_CPACK_COMMAND"], "--config", BUILD / "CPackConfig.cmake", "-B", assay.folder / "package"
    )
    (archive,) = (assay.folder / "package").glob("*.tar.gz")
    with tarfile.open(archive) as contents:
        contents.extractall(assay.folder / "opt dir", filter="tar")
    (prefix,) = (assay.folder / "opt dir").iterdir()
    before = listing(prefix)

    cases.add("RUN: %llc --version | FileCheck %s", "CHECK: LLVM version 22")
    selection = ["--cases", cases.folder, "--filter", f"{PRMT}|^extra/|vertex/cpu-O0"]
    done = call(prefix / "bin/assay", "run", *selection, "--out", assay.out, cwd=assay.folder)
    assert done.returncode == 0, done.stdout + done.stderr
    assert [test["outcome"] for test in json.loads((assay.out / "results.json").read_text())["tests"]] == [
        "pass"
    ] * 3
    succeed(prefix / "bin/assay", "report", "--out", assay.folder / "page.html")
    assert listing(prefix) == before
    assert str(ROOT) not in (assay.out / "assay-work/plan.json").read_text()
