import pytest
from support import PRMT, ROOT, with_assertions

RELEASES = ["--releases", "llvm-21.1.8,llvm-22.1.0"]


def test_a_true_claim_is_proven_and_tabulated(assay):
    done = assay("prove", *RELEASES, "--filter", PRMT)
    assert done.returncode == 0
    assert f"|  K  .  {PRMT}" in done.stdout


@pytest.mark.parametrize(
    ("true", "false", "complaint"),
    [
        ("llvm >=21 <22", "llvm >=21", "On llvm-22.1.0, fixed"),
        ("llvm >=21 <22", "llvm >=20 <21", "On llvm-21.1.8, fail"),
        ("llvm >=21 <22", "llvm >=20 <21", "Its SIGNATURE matches, but AFFECTS leaves this release out"),
        ("arg1: 30", "arg1: 31", "On llvm-21.1.8, changed"),
    ],
)
def test_a_false_claim_is_found(assay, cases, true, false, complaint):
    text = (ROOT / PRMT).read_text()
    assert true in text
    (cases.folder / "case.ll").write_text(text.replace(true, false))
    done = assay("prove", *RELEASES, *cases.arguments)
    assert done.returncode == 1
    assert complaint in done.stdout


def test_a_claim_that_no_release_can_bear_out_is_found(assay, cases):
    cases.add("SIGNATURE: boom", "RUN: true", affects="llvm <5")
    done = assay("prove", *RELEASES, *cases.arguments)
    assert done.returncode == 1
    assert "no release fails it" in done.stdout


def test_a_claim_about_a_release_that_was_left_out_is_shown_as_unchecked(assay):
    done = assay("prove", *RELEASES, "--filter", "reduced/spirv/llvm-56986")
    assert done.returncode == 0
    assert "Not checked without them: reduced/spirv/llvm-56986" in done.stdout


def test_the_list_of_bugs_is_up_to_date(assay):
    assert assay("bugs").stdout == (ROOT / "docs/bugs.md").read_text(), "run ./assay bugs --out docs/bugs.md"


def test_a_case_of_a_product_with_no_release_is_not_checked(assay, cases):
    cases.add("SIGNATURE: boom", "RUN: %gcc --version", affects="gcc >=12")
    done = assay("prove", *cases.arguments, "--releases", "llvm-22.1.0")
    assert (done.returncode, "Not checked without them: extra/" in done.stdout) == (0, True)
    cases.add("SIGNATURE: boom", "RUN: true", affects="gcc >=12, llvm >=99")
    assert assay("prove", *cases.arguments, "--releases", "llvm-22.1.0").returncode == 1


def add_case_of_an_assertion(cases, signature="Width == 32", affects="llvm >=21 with assertions"):
    cases.add(f"SIGNATURE: {signature}", "RUN: %llc -mtriple=nvptx64 %s -o %t.tripping", affects=affects)


def test_a_bug_that_only_an_assertion_shows_is_proven_on_a_given_build(assay, cases, llvm21, tmp_path):
    add_case_of_an_assertion(cases)
    done = assay("prove", *RELEASES, *cases.arguments)
    assert (done.returncode, "Not checked without them: extra/" in done.stdout) == (0, True)

    build = with_assertions(tmp_path / "a build", llvm21, "tripping")
    done = assay("prove", *RELEASES, *cases.arguments, "--toolchain", build)
    assert (done.returncode, "Not checked" in done.stdout) == (0, False)
    assert "|  .  .|  K  extra/" in done.stdout


@pytest.mark.parametrize(
    ("claim", "tripped_by", "complaint"),
    [
        ({"signature": "Width == 16"}, "tripping", "an assertion that the case does not record"),
        ({"affects": "llvm >=22 with assertions"}, "tripping", "fail: extra/"),
        ({}, "nothing", "fixed: extra/"),
    ],
)
def test_a_false_claim_about_assertions_is_found(
    assay, cases, llvm21, tmp_path, claim, tripped_by, complaint
):
    add_case_of_an_assertion(cases, **claim)
    build = with_assertions(tmp_path / "build", llvm21, tripped_by)
    done = assay("prove", "--releases", "llvm-22.1.0", *cases.arguments, "--toolchain", build)
    assert (done.returncode, complaint in done.stdout) == (1, True)


def test_a_bug_of_a_back_end_that_its_releases_were_built_without_is_not_checked(assay, cases):
    releases = ["--releases", "llvm-19.1.7,llvm-22.1.0"]
    cases.add("SIGNATURE: boom", "RUN: %llc -mtriple=spirv64 %s -o %t", affects="llvm >=19 <20")
    done = assay("prove", *releases, *cases.arguments)
    assert (done.returncode, "Not checked without them: extra/" in done.stdout) == (0, True)
    cases.add("SIGNATURE: boom", "RUN: %llc -mtriple=nvptx64 -mcpu=sm_999 %s -o %t", affects="llvm >=19 <20")
    assert assay("prove", *releases, *cases.arguments).returncode == 1
