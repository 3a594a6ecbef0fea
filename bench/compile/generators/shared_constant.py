"""N additions of the same constant, each to an element of its own.

LLVM 20 wraps each use of the constant in pseudo-instructions, which machine CSE merges one at a time.
https://github.com/llvm/llvm-project/pull/130605
"""

import sys
from collections.abc import Iterator

PTR = "ptr addrspace(1)"


def generate(n: int) -> Iterator[str]:
    yield 'target triple = "spirv64-unknown-unknown"'
    yield f"define spir_kernel void @k({PTR} %data) {{"
    for i in range(n):
        yield f"  %p{i} = getelementptr i32, {PTR} %data, i64 {i}"
        yield f"  %old{i} = load i32, {PTR} %p{i}"
        yield f"  %new{i} = add i32 %old{i}, 1"
        yield f"  store i32 %new{i}, {PTR} %p{i}"
    yield "  ret void\n}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
