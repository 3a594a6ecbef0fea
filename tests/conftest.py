import shutil
import signal

import pytest
from projects import Project
from support import CACHE, HARNESS, ROOT, Assay, Cases, call, prefix_of

# A background job or nohup ignores these, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def history(tmp_path, monkeypatch):
    """Keeps the tests' runs out of the user's history."""
    file = tmp_path / "the history.db"
    monkeypatch.setenv("ASSAY_HISTORY", str(file))
    return file


@pytest.fixture
def assay(tmp_path):
    return Assay(tmp_path)


@pytest.fixture
def cases(tmp_path):
    return Cases(tmp_path / "own cases")


@pytest.fixture
def project(tmp_path, assay):
    return Project(tmp_path / "my project", assay)


@pytest.fixture(scope="session")
def llvm21():
    return prefix_of("llvm-21.1.8")


@pytest.fixture(scope="session")
def llvm22():
    return prefix_of("llvm-22.1.0")


@pytest.fixture
def configure(tmp_path):
    """Configures a build tree, and lends it the harness that is already built."""

    def configured(*options):
        build = tmp_path / "a build"
        names = ["CMAKE_PREFIX_PATH", "CMAKE_CXX_COMPILER", "CMAKE_MAKE_PROGRAM", "CMAKE_EXE_LINKER_FLAGS"]
        same = [f"-D{name}={CACHE[name]}" for name in names if name in CACHE] + [
            "-G",
            CACHE["CMAKE_GENERATOR"],
        ]
        done = call(CACHE["CMAKE_COMMAND"], "-S", ROOT, "-B", build, *same, *options)
        assert done.returncode == 0, done.stderr
        (build / "bin").mkdir(exist_ok=True)
        shutil.copy(HARNESS, build / "bin")
        return lambda *arguments: call(CACHE["CMAKE_CTEST_COMMAND"], "--test-dir", build, "-j2", *arguments)

    return configured
