"""N kernels; each fills a private table of byte vectors and reads the row that its thread index picks.

LLVM 21 promotes the table to one long vector and then selects each byte of the row separately.
https://github.com/llvm/llvm-project/pull/170327 describes this, and
https://github.com/llvm/llvm-project/pull/171253 is the fix.
"""

import sys
from collections.abc import Iterator

ROWS = 4
ROW = "<16 x i8>"
TABLE = f"[{ROWS} x {ROW}]"
PTR = f"{ROW} addrspace(1)*"  # typed-pointer spelling: parses in LLVM 12 through 23


def generate(n: int) -> Iterator[str]:
    row_at = f"getelementptr {TABLE}, {TABLE} addrspace(5)* %table, i32 0, i32"
    yield 'target triple = "amdgcn-amd-amdhsa"'
    yield "declare i32 @llvm.amdgcn.workitem.id.x()"
    for k in range(n):
        yield f"define amdgpu_kernel void @k{k}({PTR} %data) {{"
        yield f"  %table = alloca {TABLE}, align 16, addrspace(5)"
        for i in range(ROWS):
            yield f"  %from{i} = getelementptr {ROW}, {PTR} %data, i32 {i}"
            yield f"  %row{i} = load {ROW}, {PTR} %from{i}"
            yield f"  %to{i} = {row_at} {i}"
            yield f"  store {ROW} %row{i}, {ROW} addrspace(5)* %to{i}"
        yield "  %thread = call i32 @llvm.amdgcn.workitem.id.x()"
        yield f"  %index = urem i32 %thread, {ROWS}"
        yield f"  %chosen = {row_at} %index"
        yield f"  %row = load {ROW}, {ROW} addrspace(5)* %chosen"
        yield f"  store {ROW} %row, {PTR} %data"
        yield "  ret void\n}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
