"""ptx-sim's shortcuts do what its instructions do in full, which is how it takes one with a guard."""

import itertools
import struct

import pytest
from ptx import HEAD, execute, values

INTEGERS = [
    0,
    1,
    15,
    16,
    31,
    32,
    64,
    0x80,
    0x8000,
    0x7FFFFFFF,
    0x80000000,
    2**63,
    2**64 - 1,
    0x123456789ABCDEF,
]
REALS = [0.0, -0.0, 1.0, -1.5, 1 + 2**-23, 3e38, 1e-45, float("inf"), -float("inf"), float("nan")]
WORDS = INTEGERS + [
    int.from_bytes(struct.pack(form, real), "little") for form in ("<f", "<d") for real in REALS
]
ORDERS = ["eq", "ne", "lt", "le", "gt", "ge"]


def forms():
    """An opcode, and the widths of its operands."""
    for w in (16, 32, 64):
        for t in (f"u{w}", f"s{w}"):
            yield from ((f"{name}.{t}", [w] * 3) for name in ("add", "sub", "mul.lo", "min", "max"))
            yield from ((f"setp.{order}.{t}", [1, w, w]) for order in ORDERS)
            yield from [(f"mad.lo.{t}", [w] * 4), (f"shr.{t}", [w, w, 32]), (f"selp.{t}", [w, w, w, 1])]
        yield from ((f"{name}.b{w}", [w] * 3) for name in ("and", "or", "xor"))
        yield from [(f"not.b{w}", [w, w]), (f"mov.b{w}", [w, w]), (f"shl.b{w}", [w, w, 32])]
    for w in (32, 64):
        yield from ((f"{name}.f{w}", [w] * 3) for name in ("add", "sub.rn", "mul"))
        yield from ((f"setp.{order}.f{w}", [1, w, w]) for order in ORDERS)
        yield from [(f"fma.rn.f{w}", [w] * 4), (f"neg.f{w}", [w, w]), (f"selp.f{w}", [w, w, w, 1])]
    for t in ("u32", "s32"):
        yield from [(f"mul.wide.{t}", [64, 32, 32]), (f"mad.wide.{t}", [64, 32, 32, 64])]
    yield from ((f"{name}.pred", [1] * 3) for name in ("and", "or", "xor"))
    yield from [("not.pred", [1, 1]), ("cvt.f64.f32", [64, 32]), ("cvt.rn.f32.s32", [32, 32])]
    # Their registers may be wider than their types.
    for types in (
        "u64.u32",
        "u32.u64",
        "u32.u16",
        "u16.u32",
        "u16.u64",
        "s64.s32",
        "s32.s16",
        "s16.s8",
        "s32.s8",
    ):
        yield f"cvt.{types}", [64, 64]


def test_each_form_gives_the_same_bits_either_way(assay):
    every = list(forms())
    body = ""
    for number, (opcode, (width, *widths)) in enumerate(every):
        sources = ", ".join(f"%w{each}_{index}" for index, each in enumerate(widths))
        first, second = f"%w{width}_3", f"%w{width}_4"
        differ = "xor.pred" if width == 1 else f"setp.ne.b{width}"
        body += f"{opcode} {first}, {sources}; @%yes {opcode} {second}, {sources};\n"
        body += f"@%yes {differ} %differ, {first}, {second}; @%differ st.u8 [%out+{number}], 1;\n"
    loads = "".join(
        f"ld.b64 %w64_{index}, [%at+{8 * index}]; ld.b32 %w32_{index}, [%at+{8 * index}];"
        f"ld.b16 %w16_{index}, [%at+{8 * index}]; setp.lt.s16 %w1_{index}, %w16_{index}, 1;\n"
        for index in range(3)
    )
    (assay.folder / "k.ptx").write_text(
        f"{HEAD}.visible .entry k(.param .u64 in, .param .u64 out) {{\n"
        ".reg .pred %yes, %differ, %w1_<5>; .reg .b16 %w16_<5>;"
        ".reg .b32 %t, %w32_<5>; .reg .b64 %at, %out, %w64_<5>;\n"
        "ld.param.u64 %at, [in]; ld.param.u64 %out, [out];"
        "mov.u32 %t, %ctaid.x; mad.wide.u32 %at, %t, 24, %at;\n"
        f"setp.eq.u32 %yes, %t, %t;\n{loads}{body}ret;\n}}\n"
    )
    pairs = list(itertools.product(WORDS, repeat=2))
    operands = [
        word for index, pair in enumerate(pairs) for word in (*pair, WORDS[index * 5 // 3 % len(WORDS)])
    ]
    buffers = ["buf:u64:" + ",".join(map(str, operands)), "buf:u8:" + ",".join("0" * len(every))]
    done = assay("exec", "k.ptx", "--device", "ptx-sim", "--kernel", "k", "--grid", len(pairs), *buffers)
    assert done.returncode == 0, done.stderr
    marks = done.stdout.splitlines()[-1].split()[1:]
    assert [opcode for (opcode, _), mark in zip(every, marks, strict=True) if mark != "0"] == []


# In a second call the register, or the variable, still holds what the first left in it.
SKIPS = {
    "a guard": "@%set mov.u32 %v, 7;",
    "a branch": "@!%set bra over; mov.u32 %v, 7; over:",
    "a later write": "mov.u32 %w, %v; mov.u32 %v, 7; selp.u32 %v, %v, %w, %set;",
    "a variable": "@%set st.local.u32 [kept], 7; ld.local.u32 %v, [kept];",
}


@pytest.mark.parametrize("skip", SKIPS)
def test_what_a_call_never_wrote_is_poison_whatever_the_last_call_wrote(assay, skip):
    function = (
        ".func (.reg .b32 %result) f(.reg .b32 %flag) { .reg .pred %set; .reg .b32 %v, %w; .local .b32 kept;"
        f"setp.ne.u32 %set, %flag, 0; {SKIPS[skip]} mov.u32 %result, %v; ret; }}"
    )
    body = "call (%r0), f, (1); call (%r1), f, (0); st.u32 [%out], %r0; st.u32 [%out+4], %r1;"
    assert values(execute(assay, body, "buf:u32:0,0", before=function)) == [7, 0xFFF5FFF5]
