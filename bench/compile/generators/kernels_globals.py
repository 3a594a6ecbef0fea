"""N one-line kernels and N initialised globals; kernel i stores to global i."""

import sys
from collections.abc import Iterator


def generate(n: int) -> Iterator[str]:
    yield 'target triple = "spirv64-unknown-unknown"'
    for i in range(n):
        yield f"@g{i} = addrspace(1) global i32 {i}"
    for i in range(n):
        yield f"define spir_kernel void @k{i}() {{"
        yield f"  store i32 1, ptr addrspace(1) @g{i}"
        yield "  ret void\n}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
