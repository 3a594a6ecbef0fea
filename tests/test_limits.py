"""Hangs, runaways and interruptions leave no process behind, and no result half-written."""

import os
import signal
import subprocess
import uuid

import pytest
from support import HARNESS, PRMT, assert_refused, processes_mentioning, wait_until


@pytest.fixture
def sleeper():
    """A command that sleeps under a name which no other process has."""
    name = f"sleeper-{uuid.uuid4().hex}"
    return name, f"bash -c 'exec -a {name} sleep 600'"


def test_a_hang_is_killed_with_children_that_left_its_session(assay, cases, sleeper):
    name, sleep = sleeper
    cases.add("TIMEOUT: 1", f"RUN: (setsid {sleep} &); trap '' TERM; {sleep}")
    run = assay.run(*cases.arguments)
    assert (run.status, run.only["reason"]) == (1, "assay: killed at the time limit of 1 s")
    assert processes_mentioning(name) == []


def test_a_known_hang_is_known(assay, cases):
    cases.add(
        "TIMEOUT: 1", "SIGNATURE: killed at the time limit", "RUN: sleep 600", affects="llvm", kind="hang"
    )
    assert assay.run(*cases.arguments).only["outcome"] == "known"


def test_limits_can_be_stretched_for_a_slow_build(assay, cases):
    cases.add("TIMEOUT: 1", "RUN: sleep 1.2")
    assert assay.run(*cases.arguments, env={"ASSAY_LIMIT_FACTOR": "60"}).only["outcome"] == "pass"
    assert_refused(assay("run", *cases.arguments, env={"ASSAY_LIMIT_FACTOR": "nan"}), "ASSAY_LIMIT_FACTOR")


def test_a_runaway_is_killed_at_the_memory_limit(assay, cases):
    cases.add("MEMORY: 100", "RUN: (head -c 400M /dev/zero; sleep 600) | tail")
    assert assay.run(*cases.arguments).only["reason"] == "assay: killed at the memory limit of 100 MB"


def test_a_flood_of_output_is_cut(assay, cases):
    cases.add("TIMEOUT: 1", "RUN: echo first; yes")
    output = assay.run(*cases.arguments).only["output"]
    assert output.startswith("first\n")
    assert "bytes left out" in output
    assert len(output) < 300_000


def test_a_passing_test_leaves_no_background_process(assay, cases, sleeper):
    name, sleep = sleeper
    cases.add(f"RUN: (setsid {sleep} &)")
    assert assay.run(*cases.arguments).only["outcome"] == "pass"
    assert processes_mentioning(name) == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_leaves_no_process_and_earlier_results_whole(assay, cases, sleeper, stop):
    assay.run("--filter", PRMT)
    earlier = (assay.out / "results.json").read_bytes()
    name, sleep = sleeper
    started = assay.folder / "started"
    cases.add(f"RUN: (setsid {sleep} &); touch '{started}'; {sleep}")
    command = [HARNESS, "run", "--out", assay.out, *cases.arguments]
    with subprocess.Popen(command, start_new_session=True) as running:
        wait_until(started.exists)
        assert_refused(assay("run", "--out", assay.out), "another run")
        os.killpg(running.pid, stop)
    assert running.returncode == -stop
    assert processes_mentioning(name) == processes_mentioning(str(assay.folder)) == []
    assert (assay.out / "results.json").read_bytes() == earlier
