"""A kernel with N small LDS (__shared__) arrays, each written once and read once."""

import sys
from collections.abc import Iterator

ARR = "[2 x i32]"  # typed-pointer spelling below: parses in LLVM 12 through 23


def generate(n: int) -> Iterator[str]:
    yield 'target triple = "amdgcn-amd-amdhsa"'
    for i in range(n):
        yield f"@s{i} = internal addrspace(3) global {ARR} undef, align 4"
    yield "define amdgpu_kernel void @k(i32 addrspace(1)* %p, i32 %i, i32 %j) {"
    for i in range(n):
        yield f"  %a{i} = getelementptr {ARR}, {ARR} addrspace(3)* @s{i}, i32 0, i32 %i"
        yield f"  store i32 {i}, i32 addrspace(3)* %a{i}"
    yield "  %r0 = add i32 %i, 1"
    for i in range(n):
        yield f"  %b{i} = getelementptr {ARR}, {ARR} addrspace(3)* @s{i}, i32 0, i32 %j"
        yield f"  %v{i} = load i32, i32 addrspace(3)* %b{i}"
        yield f"  %r{i + 1} = xor i32 %r{i}, %v{i}"
    yield f"  store i32 %r{n}, i32 addrspace(1)* %p"
    yield "  ret void\n}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
