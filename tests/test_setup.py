"""The launcher and the installer, against a stand-in for micromamba."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from support import ROOT, assert_refused, call, wait_until, write_script

PROVIDE = [ROOT / "tools/provide", "demo", "demo=1.0"]


@pytest.fixture
def machine(tmp_path):
    """An environment with an empty cache, and basic programs but no installer on its PATH."""
    (tmp_path / "bin").mkdir()
    basic = "awk bash cut dirname flock mkdir readlink realpath rm sed sha256sum sleep tee touch tr"
    for program in basic.split():
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    return {"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path / "my home")}


def add_installer(machine, body=":", name="micromamba"):
    script = f'prefix=$4; mkdir -p "$prefix"; echo "$*" >>"$HOME/calls"\n{body}\ntouch "$prefix/whole"'
    write_script(Path(machine["PATH"]) / name, script)
    return Path(machine["HOME"]) / "calls"


def test_without_an_installer_the_launcher_says_what_to_do(machine):
    assert_refused(call(ROOT / "assay", "run", env=machine), "micromamba", "plain CMake")


@pytest.mark.parametrize("installer", ["micromamba", "mamba", "conda"])
def test_an_environment_is_installed_once_from_conda_forge_alone(machine, installer):
    calls = add_installer(machine, name=installer)
    first, second = (call(*PROVIDE, env=machine) for _ in range(2))
    assert first.stdout == second.stdout
    assert first.stdout.startswith(machine["HOME"] + "/.cache/assay/")
    assert ("installing demo" in first.stderr, second.stderr) == (True, "")
    (only_call,) = calls.read_text().splitlines()
    assert only_call.endswith("--override-channels --channel conda-forge demo=1.0")


def test_removing_an_environment_takes_the_packages_that_only_it_has(machine):
    record = 'mkdir -p "$prefix/conda-meta" "$CONDA_PKGS_DIRS/$name"; : >"$prefix/conda-meta/$name.json"'
    add_installer(machine, f'for name in common "${{@: -1}}"; do {record}; done')
    machine["PATH"] += ":/usr/bin:/bin"
    kept, removed = (
        Path(call(PROVIDE[0], name, name, env=machine).stdout.strip()) for name in ("one", "two")
    )
    assert int(call(PROVIDE[0], "--size", "two", "two", env=machine).stdout) > 0
    assert call(PROVIDE[0], "--remove", "two", "two", env=machine).returncode == 0
    assert (kept.exists(), removed.exists()) == (True, False)
    assert sorted(path.name for path in (kept.parents[1] / "packages").iterdir()) == ["common", "one"]


def test_concurrent_installs_wait_for_one(machine):
    calls = add_installer(machine, "sleep 0.5")
    both = [subprocess.Popen(PROVIDE, env=machine, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    for running in both:
        assert Path(running.communicate()[0].strip(), "whole").exists()
    assert len(calls.read_text().splitlines()) == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_install_is_made_again_from_nothing(machine, stop):
    # bash ignores an interrupt that comes while a child is ending of its own accord, so it has no child.
    calls = add_installer(machine, ': >"$prefix/half"; : >"$HOME/busy"; exec sleep 600')
    with subprocess.Popen(PROVIDE, env=machine, start_new_session=True) as running:
        wait_until(calls.with_name("busy").exists)
        os.killpg(running.pid, stop)
    assert call(PROVIDE[0], "--if-installed", *PROVIDE[1:], env=machine).stdout == ""
    add_installer(machine)
    prefix = Path(call(*PROVIDE, env=machine).stdout.strip())
    assert sorted(entry.name for entry in prefix.iterdir()) == [".complete", "whole"]


def test_a_failed_install_leaves_only_its_log(machine):
    add_installer(machine, "echo no such package; exit 1")
    done = call(*PROVIDE, env=machine)
    log = Path(done.stderr.splitlines()[-1].partition("see ")[2])
    assert (done.returncode, done.stdout, log.read_text()) == (2, "", "no such package\n")
    assert not log.with_suffix("").exists()


@pytest.mark.parametrize(
    ("package", "maker"), [("cuda-nvcc=12.9", "NVIDIA"), ("dpcpp_linux-64=2025", "Intel")]
)
def test_a_vendors_licence_is_named_at_install(machine, package, maker):
    add_installer(machine)
    assert f"{maker}'s licence" in call(PROVIDE[0], "demo", package, env=machine).stderr
