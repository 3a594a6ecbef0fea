"""A user's project, for `assay check` and `assay bench compile`."""

import json
from dataclasses import dataclass

from support import Run

# Sources that begin so need no SDK, and compile in a tenth of the time.
BARE = """
#define KERNEL __attribute__((global)) void
#define DEVICE __attribute__((device))
#ifdef __HIP__
#define THREAD __builtin_amdgcn_workitem_id_x()
#else
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#endif
"""
CUDA = "clang++ -O2 -nocudainc -nocudalib --offload-arch=sm_80 -c"
HIP = "clang++ -O2 -nogpuinc -nogpulib --offload-arch=gfx90a -c"


@dataclass
class Check(Run):
    errors: str

    @property
    def kernels(self):
        return {
            kernel["name"]: kernel for test in self.results["tests"] for kernel in test.get("kernels", [])
        }

    @property
    def values(self):
        return {name: kernel["values"] for name, kernel in self.kernels.items()}


class Project:
    def __init__(self, folder, assay):
        self.folder = folder
        self.assay = assay
        self.entries = []
        folder.mkdir()

    def write(self, file, text):
        (self.folder / file).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / file).write_text(text)

    def enter(self, entry):
        self.entries.append(entry)
        self.write("compile_commands.json", json.dumps(self.entries))

    def add(self, file, text, command):
        self.write(file, text)
        self.enter({"directory": str(self.folder), "file": file, "command": f"{command} {file}"})

    def contents(self):
        return {file.name: file.is_file() and file.read_bytes() for file in self.folder.rglob("*")}

    def check(self, *arguments, launches=None, cached=False):
        """`launches` is the text of their file."""
        options = [] if cached else ["--no-cache"]
        if launches is not None:
            (self.assay.folder / "my launches.toml").write_text(launches)
            options += ["--launches", "my launches.toml"]
        done = self.assay("check", self.folder, "--out", self.assay.out, *options, *arguments)
        assert (self.assay.out / "results.json").exists(), done.stderr
        results = json.loads((self.assay.out / "results.json").read_text())
        return Check(done.returncode, done.stdout, results, done.stderr)


def launch(kernel, *arguments, **keys):
    lines = [
        f"{key} = {json.dumps(value)}"
        for key, value in ({"kernel": kernel, "args": arguments} | keys).items()
    ]
    return "\n".join(["[[launch]]", *lines, ""])
