import signal

import pytest
from support import Assay, Cases, prefix_of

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


@pytest.fixture(scope="session")
def llvm21():
    return prefix_of("llvm-21.1.8")


@pytest.fixture(scope="session")
def llvm22():
    return prefix_of("llvm-22.1.0")
