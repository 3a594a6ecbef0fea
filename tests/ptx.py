"""Small kernels written in PTX, for the simulator's tests."""

HEAD = ".version 8.0\n.target sm_90\n.address_size 64\n"
REGISTERS = (
    ".reg .pred %p<9>; .reg .b16 %h<9>; .reg .b32 %r<9>; .reg .b64 %d<9>; .reg .b64 %out, %own; .reg .b32 %t;"
)
PROLOGUE = "ld.param.u64 %out, [out]; mov.u32 %t, %tid.x; mad.wide.u32 %own, %t, 4, %out;"


def module(body, before=""):
    """%out is the buffer, %t the thread's number, and %own its word of the buffer."""
    return (
        f"{HEAD}{before}\n.visible .entry k(.param .u64 out) {{\n{REGISTERS}\n{PROLOGUE}\n{body}\nret;\n}}\n"
    )


def execute(assay, body, buffer="out:u32:1", *options, before="", device="ptx-sim"):
    file = assay.folder / "a kernel.ptx"
    file.write_text(module(body, before))
    return assay("exec", file, "--kernel", "k", "--device", device, *options, buffer)


def values(done):
    assert done.returncode == 0, done.stderr
    return [int(word) for word in done.stdout.split()[1:]]


def line_of(text, assay):
    lines = (assay.folder / "a kernel.ptx").read_text().splitlines()
    return next(f"line {number}:" for number, line in enumerate(lines, 1) if text in line)
