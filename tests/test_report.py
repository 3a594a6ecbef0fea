"""The HTML report, in a real browser."""

import html
import json
import os
import re
import shutil

import pytest
from support import assert_refused, made_up_bug, made_up_run, made_up_test, succeed

HOSTILE = "</pre><script>document.title = 'ran'</script><img src=x onerror=\"document.title = 'ran'\">"


def evaluate(page, expression):
    """The value of a JavaScript expression, once the page has loaded."""
    browser = shutil.which("chromium") or pytest.skip("needs chromium")
    probe = (
        f"<script>onload = () => document.body.replaceChildren('@@' + JSON.stringify({expression}))</script>"
    )
    probed = page.with_name("probed.html")
    probed.write_text(page.read_text() + probe)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync" + (" --no-sandbox" if os.geteuid() == 0 else "")
    dom = succeed(
        browser,
        *flags.split(),
        f"--user-data-dir={page.parent / 'profile'}",
        "--dump-dom",
        probed.as_uri(),
        timeout=120,
    )
    return json.loads(html.unescape(re.search("<body>@@(.*)</body>", dom, re.DOTALL)[1]))


@pytest.fixture
def runs(assay):
    def tests(is_new):
        curve = {f"instructions.{size}": size ** (1 + is_new) for size in (10, 20, 40)}
        curve |= {name.replace("instructions", "compile_time"): value for name, value in curve.items()}
        return [
            made_up_test(
                "reduced/a.ll",
                "known" if is_new else "pass",
                bug=made_up_bug(),
                output=HOSTILE,
                reproduce="llc a.ll",
            ),
            made_up_test(
                "reduced/b.ll",
                bug=made_up_bug(id="t-2-other", kind="crash", report="javascript:alert(1)", cause=HOSTILE),
            ),
            made_up_test("kernels/fft/cpu-O3", device="a CPU"),
            made_up_test("kernels/fft/hip-O3", not_executed="no AMD GPU"),
            made_up_test(
                "bench/compile/w",
                counter="cachegrind",
                metrics=curve | {"instructions": 1 + is_new},
                samples={"instructions": [1 + is_new]},
            ),
        ]

    return [
        made_up_run(assay.folder / name, *tests(name == "new"), toolchain=name, day=day)
        for day, name in [(1, "old"), (2, "new")]
    ]


def test_the_page_leads_with_the_verdict_filters_and_keeps_compiler_output_as_text(assay, runs):
    page = assay.folder / "the report.html"
    assert assay("report", *runs, "--out", page).returncode == 0
    seen = evaluate(
        page,
        """{
          title: document.title,
          first: document.body.innerText.split('\\n')[0],
          sections: [...document.querySelectorAll('h2')].map(heading => heading.textContent),
          links: [...document.querySelectorAll('main [href], [src]')].map(link => link.href),
          log: document.querySelector('pre').textContent,
          matrix: [...document.querySelectorAll('#Kernels-by-target td.pass')].map(c => c.textContent),
          curves: document.querySelectorAll('#Scaling circle').length,
          filtered: (box.value = 'T-1 wrong', box.dispatchEvent(new Event('input')),
            [...document.querySelectorAll('#Bugs-by-release tbody tr')].map(r => r.offsetHeight > 0)),
        }""",
    )
    assert seen == {
        "title": "Assay: new",
        "first": "✗ Do not ship",
        "sections": [
            "Bugs by release",
            "Kernels by target",
            "Changes",
            "Scaling",
            "Failures",
            "What was tested",
        ],
        "links": ["https://example.org/1"],
        "log": HOSTILE,
        "matrix": ["● executed", "○ compiled"],
        "curves": 6,
        "filtered": [True, False],
    }


def test_with_no_directory_the_history_is_reported(assay, runs):
    assert_refused(assay("report", "--out", "page.html"), "no history")
    assay("history", "import", *runs)
    assay("report", "--out", "page.html")
    text = (assay.folder / "page.html").read_text()
    for part in ("Do not ship", "When tests began to fail", "bench/compile/w: instructions"):
        assert part in text


def test_a_fix_ships_and_one_run_only_passes(assay, runs):
    for folders, verdict in [(runs[::-1], "✓ Ship"), (runs[:1], "✓ Pass")]:
        assay("report", *folders, "--out", "page.html")
        assert f"<h1>{verdict}</h1>" in (assay.folder / "page.html").read_text()
